//! The arbiter's board for chess and its variants.

use std::mem::discriminant;

use super::board::{Board, Opened, Spelling};
use super::report::{Event, Point, Problem, Standing};
use crate::catalogue::Entry;
use crate::chess::variants::{self, Visitor};
use crate::chess::{Move, Position, Variant};
use crate::game::{CastlingStyle, Game, Side};
use crate::records::notation::Notation;
use crate::records::resolve;
use crate::records::rulings::{Claim, History, Reason, Rules, Ruling};

/// Room for most games.
const USUAL_PLIES: usize = 200;

struct ChessBoard<V: Variant> {
    /// Every earlier position with the move made in it; `None` is a null move.
    past: Vec<(Position<V>, Option<Move>)>,
    position: Position<V>,
}

struct Opener<'a> {
    fen: Option<&'a str>,
    style: CastlingStyle,
}

impl Visitor for Opener<'_> {
    type Output = Opened;

    fn visit<V: Variant>(self) -> Opened {
        let (start, repairs) = Position::<V>::from_fen_with_repairs(self.fen.unwrap_or(V::START))?;
        let position = start.with_castling_style(self.style);
        Ok((Box::new(ChessBoard { past: Vec::with_capacity(USUAL_PLIES), position }), repairs))
    }
}

/// `None` for a game that is no kind of chess.
pub(super) fn open(game: &Entry, fen: Option<&str>) -> Option<Opened> {
    variants::visit(game.id, Opener { fen, style: game.castling_style })
}

fn spell<V: Variant>(position: &Position<V>, mv: Option<Move>, spelling: Spelling) -> String {
    match (mv, spelling) {
        (Some(mv), Spelling::Algebraic(notation)) => notation.write(position, mv),
        (Some(mv), Spelling::Uci) => position.move_text(mv),
        (None, Spelling::Algebraic(_)) => "--".to_owned(),
        (None, Spelling::Uci) => "0000".to_owned(),
    }
}

impl<V: Variant> ChessBoard<V> {
    fn after_plies(&self, plies: usize) -> &Position<V> {
        self.past.get(plies).map_or(&self.position, |(position, _)| position)
    }

    fn point_after(&self, plies: usize) -> Point {
        let position = self.after_plies(plies);
        Point { ply: plies + 1, number: position.move_number(), side: position.turn() }
    }

    /// What the position after `plies` shows or, with a move `instead` of the next one, would have shown.
    fn event(&self, reason: Reason, plies: usize, instead: Option<Move>, notation: Notation) -> Event {
        let cause = match instead {
            Some(mv) => Some((plies, Some(mv))),
            None => plies.checked_sub(1).map(|before| (before, self.past[before].1)),
        };
        let named = |(before, mv)| {
            (self.point_after(before), spell(self.after_plies(before), mv, Spelling::Algebraic(notation)))
        };
        Event { reason, by: cause.map(named), is_played: instead.is_none() }
    }
}

impl<V: Variant> Board for ChessBoard<V> {
    fn next(&self) -> Point {
        self.point_after(self.past.len())
    }

    fn fen(&self) -> String {
        self.position.fen()
    }

    fn play(&mut self, text: &str, notation: Notation) -> Result<(), Problem> {
        let mv = resolve::find(&self.position, text, notation).map_err(Problem::Move)?;
        self.past.push((self.position, mv));
        match mv {
            Some(mv) => self.position.play(mv),
            None => self.position.play_null(),
        }
        Ok(())
    }

    fn take_back(&mut self) {
        if let Some((position, _)) = self.past.pop() {
            self.position = position;
        }
    }

    fn last_move(&self, spelling: Spelling) -> String {
        self.past.last().map(|(position, mv)| spell(position, *mv, spelling)).unwrap_or_default()
    }

    fn lacks_capture(&self, text: &str) -> bool {
        let is_quiet = |(position, mv): &(Position<V>, Option<Move>)| mv.and_then(|mv| position.captured(mv)).is_none();
        text.bytes().any(|byte| byte == b'x') && self.past.last().is_some_and(is_quiet)
    }

    fn meant(&self, text: &str, notation: Notation) -> Vec<String> {
        resolve::probably_meant(&self.position, text, notation)
    }

    fn standing(&self, rules: Rules, notation: Notation) -> Standing {
        let mut history = History::new(self.after_plies(0));
        let mut events: Vec<Event> = Vec::new();
        let mut ended_early = None;
        for plies in 0..=self.past.len() {
            let position = self.after_plies(plies);
            if plies > 0 {
                history.push(position);
            }
            let is_last = plies == self.past.len();
            if is_last && position.count_moves() == 0 {
                break;
            }
            let draw = rules.automatic_draw(position, &history);
            if let Some(reason) = draw.filter(|_| ended_early.is_none() && !is_last) {
                ended_early = Some(self.event(reason, plies, None, notation));
            }
            let is_new = |reason: &Reason| events.iter().all(|old| discriminant(&old.reason) != discriminant(reason));
            let claims = [
                is_new(&Reason::Threefold).then(|| Claim::threefold(position, &history)).flatten(),
                is_new(&Reason::FiftyMoves).then(|| Claim::fifty_moves(position)).flatten(),
            ];
            let perpetual = history.perpetual_checker().map(Reason::PerpetualCheck).filter(|&r| Some(r) != draw);
            for reason in [perpetual.filter(is_new), draw.filter(is_new)].into_iter().flatten() {
                events.push(self.event(reason, plies, None, notation));
            }
            for claim in claims.into_iter().flatten() {
                // If the move that was played does as well as the one found, the next position tells of it.
                if is_last || claim.with.is_none() || !claim.holds_after(self.after_plies(plies + 1), &history) {
                    events.push(self.event(claim.reason, plies, claim.with, notation));
                }
            }
        }
        let claim = Claim::find(&self.position, &history).filter(|claim| claim.with.is_none());
        let ruling = rules.ending(&self.position, &history);
        Standing { ruling, claim: claim.map(|claim| claim.reason), ended_early, events }
    }

    fn flag_fall(&self, rules: Rules, side: Side) -> Ruling {
        rules.flag_fall(&self.position, side)
    }
}
