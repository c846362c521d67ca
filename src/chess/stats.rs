//! Perft's last ply by kind of move.

use std::iter::Sum;

use super::{Move, Position, Variant};
use crate::game::Game;

/// Counts of the moves of the last ply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    pub nodes: u64,
    /// In the order of [`Stats::KINDS`].
    pub by_kind: [u64; 6],
}

impl Stats {
    pub const KINDS: [&str; 6] = ["captures", "en-passant", "castles", "promotions", "checks", "checkmates"];

    pub fn count<V: Variant>(position: &Position<V>, depth: u32) -> Stats {
        if depth == 0 {
            return Stats { nodes: 1, ..Stats::default() };
        }
        let below = |&mv: &Move| match depth {
            1 => Stats::of_move(position, mv),
            _ => Stats::count(&position.after(mv), depth - 1),
        };
        position.legal_moves().iter().map(below).sum()
    }

    pub fn of_move<V: Variant>(position: &Position<V>, mv: Move) -> Stats {
        let next = position.after(mv);
        let is_capture = position.captured(mv).is_some();
        let is_promotion = mv.promotion().is_some();
        let kinds =
            [is_capture, mv.is_en_passant(), mv.is_castle(), is_promotion, next.is_check(), next.is_checkmate()];
        Stats { nodes: 1, by_kind: kinds.map(u64::from) }
    }
}

impl Sum for Stats {
    fn sum<I: Iterator<Item = Stats>>(parts: I) -> Stats {
        let mut all = Stats::default();
        for part in parts {
            all.nodes += part.nodes;
            for (total, count) in all.by_kind.iter_mut().zip(part.by_kind) {
                *total += count;
            }
        }
        all
    }
}
