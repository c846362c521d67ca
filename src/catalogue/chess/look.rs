//! How chess and its variants look.

use super::{variant_words, words};
use crate::boards::kit::look::{CASTLING_SWITCHES, Look, Surface, Tally, Zones};
use crate::boards::kit::scene::{Cell, Scene, SceneMan, Visible, cells_of};
use crate::boards::kit::setup::Setup;
use crate::boards::kit::words::Rulebook;
use crate::chess::variants::Extras;
use crate::chess::{Board, Position, Role, Variant};
use crate::game::Side;
use crate::support::grid::Grid;

/// In pawns, by role.
const VALUES: [u32; 6] = [1, 3, 3, 5, 9, 0];
const CHECKS_TO_WIN: u8 = 3;

const fn look(rules: &'static Rulebook, tally: Tally) -> Look {
    Look {
        tally,
        kinds: "kqrbnp",
        switches: &CASTLING_SWITCHES,
        ..Look::new(rules, Surface::Checkered, "walnut", "chess")
    }
}

pub static CHESS: Look = Look { has_touch_move: true, ..look(&words::CHESS, Tally::Material) };
pub static CHESS960: Look = look(&variant_words::CHESS960, Tally::Material);
pub static THREE_CHECK: Look = look(&variant_words::THREE_CHECK, Tally::Checks);
pub static KING_OF_THE_HILL: Look =
    Look { zones: Zones::Centre, ..look(&variant_words::KING_OF_THE_HILL, Tally::Material) };
pub static RACING_KINGS: Look = Look {
    zones: Zones::LastRank,
    kinds: "kqrbn",
    switches: &[],
    ..look(&variant_words::RACING_KINGS, Tally::Material)
};
pub static HORDE: Look = look(&variant_words::HORDE, Tally::Pieces);
pub static ATOMIC: Look = look(&variant_words::ATOMIC, Tally::Material);
pub static ANTICHESS: Look = Look { switches: &[], ..look(&variant_words::ANTICHESS, Tally::Pieces) };
pub static GIVEAWAY: Look = look(&variant_words::GIVEAWAY, Tally::Pieces);
pub static SUICIDE: Look = look(&variant_words::SUICIDE, Tally::Pieces);
pub static CRAZYHOUSE: Look = look(&variant_words::CRAZYHOUSE, Tally::None);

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

    fn fen_of(&self, setup: &Setup) -> String {
        setup.chess_fen(&self.cells())
    }

    fn switches(&self) -> Vec<bool> {
        let may_castle = |side: Side, is_short: bool| {
            self.board().castles(side).any(|castle| (castle.rook > castle.king) == is_short)
        };
        Side::BOTH.into_iter().flat_map(|side| [may_castle(side, true), may_castle(side, false)]).collect()
    }
}
