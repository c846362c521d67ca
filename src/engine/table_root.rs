//! Choosing the root's move by the tablebases' distance to zeroing (DTZ).
//!
//! The quickest way to a capture is often to give a queen away, so DTZ alone would win in absurd ways.

use std::cmp::Reverse;

use super::root::RootPosition;
use super::see;
use super::syzygy::Tablebases;
use crate::chess::{Chess, Move, Role};
use crate::game::Game;
use crate::game::score::{TABLE_WIN, Value};

const FIFTY_MOVES: i32 = 100;
/// The search's own choice stands only while the counter leaves this many plies to spare.
const SPARE_PLIES: i32 = 30;

/// What a move leads to. A later one is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Loss,
    /// The fifty-move rule makes it a draw, as it does the cursed win.
    BlessedLoss,
    Draw,
    CursedWin,
    Win,
}

struct TableMove {
    mv: Move,
    verdict: Verdict,
    /// To the next capture, pawn move or mate.
    plies: i32,
    /// Whether the position after it has stood before.
    repeats: bool,
    /// The worth of the best piece that the opponent can take after it.
    offered: Value,
    gain: Value,
}

/// The root's moves as the tablebases know them.
pub(super) struct RootRanking {
    moves: Vec<TableMove>,
    clock: i32,
    /// Whether a bare king faces so much that DTZ leads to a sacrifice, where the search knows how to mate.
    has_spare_pieces: bool,
}

fn offered(position: &Chess) -> Value {
    let takes_piece = |&mv: &Move| position.captured(mv).is_some_and(|role| role != Role::Pawn);
    position.legal_moves().into_iter().filter(takes_piece).map(|mv| see::gain(position, mv)).max().unwrap_or(0)
}

impl TableMove {
    fn new(tables: &Tablebases, root: &RootPosition<'_>, mv: Move) -> Option<TableMove> {
        let next = root.position.after(mv);
        let occurrences = root.earlier_keys.iter().filter(|&&key| key == next.key()).count();
        let outcome = if next.count_moves() == 0 { Some(next.result()) } else { next.adjudge(occurrences as u32) };
        let (verdict, plies) = match outcome {
            Some(outcome) if outcome.winner.is_some() => (Verdict::Win, 0),
            Some(_) => (Verdict::Draw, 0),
            None => Self::probe(tables, &next)?,
        };
        let gain = see::gain(&root.position, mv);
        Some(TableMove { mv, verdict, plies, repeats: occurrences > 0, offered: offered(&next), gain })
    }

    /// For the move that led to `next`.
    fn probe(tables: &Tablebases, next: &Chess) -> Option<(Verdict, i32)> {
        let (dtz, is_rounded) = tables.dtz(next)?;
        let clock = next.halfmove_clock().min(FIFTY_MOVES as u32) as i32;
        // A rounded distance may be one ply short. The tables are exact where that would decide a fresh count.
        let is_in_time = clock + dtz.abs() + i32::from(is_rounded && clock > 0) <= FIFTY_MOVES;
        let verdict = match dtz.signum() {
            0 => Verdict::Draw,
            1 if is_in_time => Verdict::Loss,
            1 => Verdict::BlessedLoss,
            _ if is_in_time => Verdict::Win,
            _ => Verdict::CursedWin,
        };
        Some((verdict, if clock == 0 { 1 } else { dtz.abs() + 1 }))
    }

    fn value(&self) -> Value {
        match self.verdict {
            Verdict::Win => TABLE_WIN - self.plies,
            Verdict::Loss => self.plies - TABLE_WIN,
            _ => 0,
        }
    }
}

impl RootRanking {
    /// `None` unless the tables know every move.
    pub fn new(tables: &Tablebases, root: &RootPosition<'_>) -> Option<RootRanking> {
        let board = root.position.board();
        if !tables.covers(board) {
            return None;
        }
        let turn = root.position.turn();
        let has_major = board.straight_sliders().meets(board.side(turn));
        Some(RootRanking {
            moves: root.moves.iter().map(|&mv| TableMove::new(tables, root, mv)).collect::<Option<_>>()?,
            clock: root.position.halfmove_clock().min(FIFTY_MOVES as u32) as i32,
            has_spare_pieces: has_major && board.side(turn).len() > 2 && !board.side(!turn).has_several(),
        })
    }

    /// Every move with its value, best first. Among equals the order of `preferred`, the search's, decides.
    pub fn in_order(&self, preferred: &[Move]) -> Vec<(Move, Value)> {
        let mut moves: Vec<&TableMove> = self.moves.iter().collect();
        moves.sort_by_cached_key(|known| {
            let place = preferred.iter().position(|&mv| mv == known.mv);
            let has_time = self.clock + known.plies + SPARE_PLIES <= FIFTY_MOVES;
            let is_trusted = self.has_spare_pieces && has_time && place == Some(0);
            let merit = match known.verdict {
                Verdict::Win if known.plies == 0 => [Value::MAX; 5],
                Verdict::Win => {
                    [-known.offered, -i32::from(known.repeats), is_trusted.into(), -known.plies, known.gain]
                }
                Verdict::CursedWin => [-known.offered, -known.plies, 0, 0, 0],
                Verdict::Draw => [0; 5],
                Verdict::BlessedLoss | Verdict::Loss => [known.plies, 0, 0, 0, 0],
            };
            (Reverse(known.verdict), Reverse(merit), place)
        });
        // A move that was passed over for its manners must not show a better value than the one before it.
        let mut ceiling = TABLE_WIN;
        let capped = |known: &TableMove| {
            ceiling = ceiling.min(known.value());
            (known.mv, ceiling)
        };
        moves.into_iter().map(capped).collect()
    }
}
