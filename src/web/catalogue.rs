//! What the page knows of a game before it is played.

use serde::Serialize;

use crate::base::messages::Lang;
use crate::registry::{self, Entry};
use crate::view::{Brief, Layout, Look, Scene, View};

#[derive(Serialize)]
struct Size {
    id: &'static str,
    name: &'static str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Card {
    id: &'static str,
    name: &'static str,
    is_chess: bool,
    #[serde(flatten)]
    brief: Brief,
    sets: u8,
    has_touch_move: bool,
    sizes: Vec<Size>,
    layout: Layout,
    scene: Scene,
}

impl Card {
    pub fn of(game: &Entry, lang: Lang) -> Card {
        let view = View::of(game);
        let scene = view.scene(&game.driver().fen());
        let sizes = registry::all().filter(|other| Look::full_size_of(other) == Look::full_size_of(game));
        Card {
            id: game.id,
            name: game.name_in(lang),
            is_chess: view.is_chess,
            brief: Brief::of(game, lang),
            sets: view.look.sets,
            has_touch_move: view.look.has_touch_move,
            sizes: sizes.map(|size| Size { id: size.id, name: size.name_in(lang) }).collect(),
            layout: view.layout(&scene),
            scene,
        }
    }

    /// A card for each game but the other sizes, which their cards list.
    pub fn gallery(lang: Lang) -> Vec<Card> {
        registry::all().filter(|game| Look::full_size_of(game) == game.id).map(|game| Card::of(game, lang)).collect()
    }
}
