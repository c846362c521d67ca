//! How chess and its variants look.

use crate::boards::kit::look::{Look, RuleTexts, Surface, Tally, Zones, rule_texts};
use crate::boards::kit::scene::{Cell, Scene, SceneMan, Visible, cells_of};
use crate::chess::variants::Extras;
use crate::chess::{Board, Position, Role, Variant};
use crate::game::Side;
use crate::support::grid::Grid;

/// In pawns, by role.
const VALUES: [u32; 6] = [1, 3, 3, 5, 9, 0];
const CHECKS_TO_WIN: u8 = 3;

const fn look(rule_texts: RuleTexts, tally: Tally) -> Look {
    Look { tally, ..Look::new(rule_texts, Surface::Checkered, "walnut", "chess") }
}

pub static CHESS: Look = Look { has_touch_move: true, ..look(rule_texts!("texts/chess"), Tally::Material) };
pub static CHESS960: Look = look(rule_texts!("texts/chess960"), Tally::Material);
pub static THREE_CHECK: Look = look(rule_texts!("texts/3check"), Tally::Checks);
pub static KING_OF_THE_HILL: Look =
    Look { zones: Zones::Centre, ..look(rule_texts!("texts/kingofthehill"), Tally::Material) };
pub static RACING_KINGS: Look =
    Look { zones: Zones::LastRank, ..look(rule_texts!("texts/racingkings"), Tally::Material) };
pub static HORDE: Look = look(rule_texts!("texts/horde"), Tally::Pieces);
pub static ATOMIC: Look = look(rule_texts!("texts/atomic"), Tally::Material);
pub static ANTICHESS: Look = look(rule_texts!("texts/antichess"), Tally::Pieces);
pub static GIVEAWAY: Look = look(rule_texts!("texts/giveaway"), Tally::Pieces);
pub static SUICIDE: Look = look(rule_texts!("texts/suicide"), Tally::Pieces);
pub static CRAZYHOUSE: Look = look(rule_texts!("texts/crazyhouse"), Tally::None);

fn man(side: Side, role: Role) -> SceneMan {
    SceneMan { side, kind: role.letter().to_ascii_lowercase() }
}

fn scene(board: &Board, extras: Extras) -> Scene {
    let mut scene = Scene::default();
    let mut material = [0u32; 2];
    for side in Side::BOTH {
        for role in Role::ALL {
            for square in board.pieces(side, role) {
                scene.men.insert(square.to_string(), man(side, role));
                material[side] += VALUES[role.index()];
            }
        }
    }
    if let Some(pockets) = extras.pockets {
        let held = |side: Side| {
            let of_role = |role: Role| std::iter::repeat_n(man(side, role), pockets[side][role].into());
            Role::ALL.into_iter().rev().flat_map(of_role).collect()
        };
        scene.hands = Some(Side::BOTH.map(held));
    } else if let Some(left) = extras.checks_left {
        scene.tally = left.map(|left| CHECKS_TO_WIN.saturating_sub(left).into());
    } else {
        scene.tally = Side::BOTH.map(|side| material[side].saturating_sub(material[!side]));
    }
    scene
}

impl<V: Variant> Visible for Position<V> {
    fn cells(&self) -> Vec<Cell> {
        cells_of(&Grid::rectangle(8, 8))
    }

    fn scene(&self) -> Scene {
        scene(self.board(), self.variant().extras())
    }
}
