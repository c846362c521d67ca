//! How a variant looks on the page and in the terminal.

use super::definition::PieceDefinition;
use super::definition::pieces::{BISHOP, COMMONER, KING, KNIGHT, PAWN, QUEEN, ROOK};
use super::library::Variant;
use super::position::Fairy;
use super::squares::{self, each, file_of, rank_of};
use super::words;
use crate::boards::kit::look::{CASTLING_SWITCHES, Look, Surface, Tally};
use crate::boards::kit::scene::{Cell, Scene, SceneMan, Visible};
use crate::boards::kit::setup::Setup;
use crate::game::Side;
use crate::game::messages::Words;

/// Whether a chess piece's figure would say what it is.
fn has_figure(piece: &PieceDefinition) -> bool {
    let usual = [(PAWN, 'p'), (KNIGHT, 'n'), (BISHOP, 'b'), (ROOK, 'r'), (QUEEN, 'q'), (KING, 'k'), (COMMONER, 'k')];
    usual.contains(&(piece.slot, piece.letter))
}

impl Variant {
    /// `summary` says in a sentence what is special about it.
    pub fn look(&self, summary: Words) -> Look {
        let d = &self.definition;
        let lettered = d.pieces.iter().filter(|piece| !has_figure(piece));
        let tally = match () {
            () if d.counts_checks => Tally::Checks,
            () if d.drops.are_allowed => Tally::None,
            () => Tally::Material,
        };
        Look {
            tally,
            kinds: d.pieces.iter().rev().map(|piece| piece.letter).collect::<String>().leak(),
            lettered: lettered.map(|piece| (piece.letter, words::name_of(piece))).collect::<Vec<_>>().leak(),
            switches: if self.castles() { &CASTLING_SWITCHES } else { &[] },
            castling_files: d.castling.landing_files,
            ..Look::new(Box::leak(Box::new(words::rulebook(d, summary))), Surface::Checkered, "walnut", "chess")
        }
    }
}

impl Visible for Fairy {
    fn cells(&self) -> Vec<Cell> {
        let cell = |at| Cell { name: squares::name(at), place: (file_of(at).into(), rank_of(at).into()) };
        each(self.rules.board).map(cell).collect()
    }

    fn scene(&self) -> Scene {
        let (rules, definition) = (self.rules, &self.rules.definition);
        let man = |side: Side, kind: usize| SceneMan { side, kind: definition.pieces[kind].letter };
        let men = each(self.occupied()).map(|at| (squares::name(at), man(self.side_on(at), self.kind_on(at))));
        let hand = |side: Side| {
            (0..rules.kind_count())
                .rev()
                .flat_map(|kind| std::iter::repeat_n(man(side, kind), self.hands[side][kind].into()))
                .collect()
        };
        let tally = |side: Side| match definition.counts_checks.then(|| Fairy::start_of(rules)) {
            Some(Ok(start)) => start.checks_left[side].saturating_sub(self.checks_left[side]).into(),
            _ => {
                let worth = |at| if self.side_on(at) == side { 1 } else { -1 } * rules.values.pieces[self.kind_on(at)];
                ((each(self.occupied()).map(worth).sum::<i32>() + 50) / 100).max(0) as u32
            }
        };
        let hands = definition.drops.are_allowed.then(|| Side::BOTH.map(hand));
        Scene { men: men.collect(), hands, tally: Side::BOTH.map(tally), ..Scene::default() }
    }

    fn fen_of(&self, setup: &Setup) -> String {
        setup.chess_fen(&self.cells())
    }

    fn switches(&self) -> Vec<bool> {
        self.castlers.iter().flat_map(|castlers| castlers.rooks.map(|rook| rook.is_some())).collect()
    }
}
