//! The arbiter's board for chess and its variants.

use std::mem::discriminant;

use super::MoveFormat;
use super::board::ReplayBoard;
use super::report::{Event, FinalState, MovePlace, Problem};
use crate::chess::Move;
use crate::game::Side;
use crate::records::chess_game::ChessGame;
use crate::records::notation::Notation;
use crate::records::position::AnyPosition;
use crate::records::rulings::{Claim, PositionHistory, Reason, Rules, Ruling};
use crate::records::{resolve, suggest};

pub(super) struct ChessBoard(pub ChessGame);

/// `None` is a null move.
fn spell(position: &dyn AnyPosition, mv: Option<Move>, format: MoveFormat) -> String {
    match (mv, format) {
        (Some(mv), MoveFormat::Algebraic(notation)) => notation.write(position, mv),
        (Some(mv), MoveFormat::Uci) => position.move_text(mv),
        (None, MoveFormat::Algebraic(_)) => "--".to_owned(),
        (None, MoveFormat::Uci) => "0000".to_owned(),
    }
}

/// Whether none of `events` has this kind of reason.
fn is_new(reason: Reason, events: &[Event]) -> bool {
    events.iter().all(|event| discriminant(&event.reason) != discriminant(&reason))
}

impl ChessBoard {
    fn plies(&self) -> usize {
        self.0.moves().len()
    }

    fn place_after(&self, plies: usize) -> MovePlace {
        let position = self.0.position_after(plies);
        MovePlace { ply: plies + 1, number: position.move_number(), side: position.turn() }
    }

    /// The last move, with the position in which it was made.
    fn last(&self) -> Option<(&dyn AnyPosition, Option<Move>)> {
        let before = self.plies().checked_sub(1)?;
        Some((self.0.position_after(before), self.0.moves()[before]))
    }

    /// What the position after `plies` shows or, with a move `instead` of the next one, would have shown.
    fn event(&self, reason: Reason, plies: usize, instead: Option<Move>, notation: Notation) -> Event {
        let named = |before: usize, mv: Option<Move>| {
            let text = spell(self.0.position_after(before), mv, MoveFormat::Algebraic(notation));
            (self.place_after(before), text)
        };
        let by = match instead {
            Some(mv) => Some(named(plies, Some(mv))),
            None if plies > 0 => Some(named(plies - 1, self.0.moves()[plies - 1])),
            None => None,
        };
        Event { reason, by, is_played: instead.is_none() }
    }

    /// Adds to `events` the draws that can be claimed for the first time after `plies`, where `history` ends.
    fn note_claims(&self, plies: usize, history: &PositionHistory, notation: Notation, events: &mut Vec<Event>) {
        let position = self.0.position_after(plies);
        for reason in [Reason::Threefold, Reason::FiftyMoves] {
            let claim = match reason {
                _ if !is_new(reason, events) => None,
                Reason::Threefold => Claim::threefold(position, history),
                _ => Claim::fifty_moves(position, history),
            };
            let Some(claim) = claim else { continue };
            // If the move that was played does as well as the one found, the next position tells of it.
            let is_told_next = claim.with.is_some()
                && plies < self.plies()
                && claim.holds_after(self.0.position_after(plies + 1), history);
            if !is_told_next {
                events.push(self.event(reason, plies, claim.with, notation));
            }
        }
    }
}

impl ReplayBoard for ChessBoard {
    fn next(&self) -> MovePlace {
        self.place_after(self.plies())
    }

    fn fen(&self) -> String {
        self.0.position().fen()
    }

    fn play(&mut self, text: &str, notation: Notation) -> Result<(), Problem> {
        let mv = resolve::find(self.0.position(), text, notation).map_err(Problem::Move)?;
        self.0.play(mv);
        Ok(())
    }

    fn take_back(&mut self) {
        self.0.take_back();
    }

    fn last_move(&self, format: MoveFormat) -> String {
        self.last().map(|(position, mv)| spell(position, mv, format)).unwrap_or_default()
    }

    fn lacks_capture(&self, text: &str) -> bool {
        if !text.bytes().any(|byte| byte == b'x') {
            return false;
        }
        let Some((position, mv)) = self.last() else { return false };
        mv.is_none_or(|mv| position.captured(mv).is_none())
    }

    fn meant(&self, text: &str, notation: Notation) -> Vec<String> {
        suggest::probably_meant(self.0.position(), text, notation)
    }

    fn standing(&self, rules: Rules, notation: Notation) -> FinalState {
        let mut history = PositionHistory::new(self.0.position_after(0));
        let mut events = Vec::new();
        let mut ended_early = None;
        for plies in 0..=self.plies() {
            let position = self.0.position_after(plies);
            if plies > 0 {
                history.push(position);
            }
            let is_last = plies == self.plies();
            if is_last && position.count_moves() == 0 {
                break;
            }
            let draw = rules.automatic_draw(position, &history);
            if let Some(reason) = draw
                && !is_last
                && ended_early.is_none()
            {
                ended_early = Some(self.event(reason, plies, None, notation));
            }
            let perpetual = history.perpetual_checker().map(Reason::PerpetualCheck);
            for reason in [perpetual, draw].into_iter().flatten() {
                if is_new(reason, &events) {
                    events.push(self.event(reason, plies, None, notation));
                }
            }
            self.note_claims(plies, &history, notation, &mut events);
        }
        let claim = Claim::find(self.0.position(), &history).filter(|claim| claim.with.is_none());
        let on_board = rules.ending(self.0.position(), &history);
        FinalState { on_board, claim: claim.map(|claim| claim.reason), ended_early, events }
    }

    fn flag_fall(&self, rules: Rules, side: Side) -> Ruling {
        rules.flag_fall(self.0.position(), side)
    }

    fn resignation(&self, rules: Rules, side: Side) -> Option<Ruling> {
        Some(rules.resignation(self.0.position(), side))
    }
}
