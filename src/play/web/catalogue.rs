//! What the page knows of a game before it is played.

use serde::Serialize;

use crate::catalogue::{self, Entry};
use crate::game::messages::Lang;
use crate::play::view::{Brief, Layout, Look, Scene, View};

const PICTURE_PLIES: usize = 18;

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
    /// For the gallery.
    scene: Scene,
}

/// The start; or, where that shows little or looks like chess, a position a few moves on.
fn picture(game: &Entry, view: &View, start: Scene) -> Scene {
    let is_bare = start.men.len() + start.stones.len() <= view.points.len() / 8;
    let chess = catalogue::chess();
    let looks_like_chess = view.is_chess && game.id != chess.id && start.men == view.scene(&chess.driver().fen()).men;
    if !is_bare && !looks_like_chess {
        return start;
    }
    let (mut driver, mut dice) = (game.driver(), fastrand::Rng::with_seed(game.id.bytes().map(u64::from).sum()));
    for _ in 0..(view.points.len() / 2).min(PICTURE_PLIES) {
        if dice.choice(driver.legal()).is_none_or(|text| driver.play(&text).is_err()) {
            break;
        }
    }
    view.scene(&driver.fen())
}

impl Card {
    pub fn of(game: &Entry, lang: Lang) -> Card {
        let view = View::of(game);
        let start = view.scene(&game.driver().fen());
        let sizes = catalogue::all().filter(|other| Look::full_size_of(other) == Look::full_size_of(game));
        Card {
            id: game.id,
            name: game.name_in(lang),
            is_chess: view.is_chess,
            brief: Brief::of(game, lang),
            sets: view.look.sets,
            has_touch_move: view.look.has_touch_move,
            sizes: sizes.map(|size| Size { id: size.id, name: size.name_in(lang) }).collect(),
            layout: view.layout(&start),
            scene: picture(game, &view, start),
        }
    }

    /// A card for each game but the other sizes, which their cards list.
    pub fn gallery(lang: Lang) -> Vec<Card> {
        catalogue::all().filter(|game| Look::full_size_of(game) == game.id).map(|game| Card::of(game, lang)).collect()
    }
}
