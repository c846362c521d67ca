//! What the page knows of a game before it is played.

use serde::Serialize;

use crate::catalogue::view::{Brief, Layout, Scene, View};
use crate::catalogue::{self, GameInfo};
use crate::game::messages::Lang;
use crate::records::pdn;

const PICTURE_PLIES: usize = 18;

#[derive(Serialize)]
struct SizeLink {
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
    /// Of its files.
    extension: &'static str,
    /// For setting a position up.
    kinds: &'static str,
    switches: Vec<&'static str>,
    sizes: Vec<SizeLink>,
    layout: Layout,
    /// For the gallery.
    scene: Scene,
}

/// The start; or, where that shows little or looks like chess, a position a few moves on.
fn picture(game: &GameInfo, view: &View, start: Scene) -> Scene {
    let is_bare = start.men.len() + start.stones.len() <= view.cells.len() / 8;
    let looks_like_chess = !game.is_standard_chess() && start.men == catalogue::chess().driver().scene().men;
    if !is_bare && !looks_like_chess {
        return start;
    }
    let mut driver = game.driver();
    let mut random = fastrand::Rng::with_seed(game.id.bytes().map(u64::from).sum());
    for _ in 0..(view.cells.len() / 2).min(PICTURE_PLIES) {
        if random.choice(driver.legal()).is_none_or(|text| driver.play(&text).is_err()) {
            break;
        }
    }
    driver.scene()
}

impl Card {
    pub fn of(game: &GameInfo, lang: Lang) -> Card {
        let view = View::of(game);
        let start = game.driver().scene();
        let sizes = catalogue::all().filter(|other| other.full_size() == game.full_size());
        Card {
            id: game.id,
            name: game.name_in(lang),
            is_chess: view.is_chess,
            brief: view.look.brief(lang),
            sets: view.look.sets,
            has_touch_move: view.look.has_touch_move,
            extension: if pdn::is_used_by(game) { "pdn" } else { "pgn" },
            kinds: view.look.kinds,
            switches: view.look.switches.iter().map(|&text| lang.text(text)).collect(),
            sizes: sizes.map(|size| SizeLink { id: size.id, name: size.name_in(lang) }).collect(),
            layout: view.layout(&start),
            scene: picture(game, &view, start),
        }
    }

    /// A card for each game but the other sizes, which their cards list.
    pub fn gallery(lang: Lang) -> Vec<Card> {
        catalogue::all().filter(|&game| game.full_size() == game).map(|game| Card::of(game, lang)).collect()
    }
}
