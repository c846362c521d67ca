//! `zeka perft --stats`.

use anyhow::Context;

use super::counter::Counter;
use crate::catalogue::{Driver, GameInfo};
use crate::chess::stats::Stats;
use crate::chess::variants::{self, Visitor};
use crate::chess::{Position, Variant};
use crate::game::perft::Perft;
use crate::game::shard::Shard;
use crate::game::{CastlingStyle, FenError, Game};

/// Names with their counts.
type Figures = Vec<(String, u64)>;
/// From a FEN and a depth of at least 1 to the figures under each legal move.
type Walk = fn(&str, CastlingStyle, u32, &Perft<'_>) -> Result<Vec<(String, Stats)>, FenError>;

struct FindWalk;

impl Visitor for FindWalk {
    type Output = Walk;

    fn visit<V: Variant>(self) -> Walk {
        walk::<V>
    }
}

fn walk<V: Variant>(
    fen: &str,
    style: CastlingStyle,
    depth: u32,
    perft: &Perft<'_>,
) -> Result<Vec<(String, Stats)>, FenError> {
    let position = Position::<V>::from_fen(fen)?.with_castling_style(style);
    let moves = position.legal_moves();
    let parts = if depth == 1 {
        // These moves are the last ply themselves: the positions after them no longer show their kind.
        let owned = moves.iter().enumerate().filter(|&(root, _)| perft.shard.owns(root as u64));
        owned.map(|(root, &mv)| (root, Stats::of_move(&position, mv))).collect()
    } else {
        perft.map_subtrees(&position, depth, Stats::count)
    };
    let under = |root: usize| parts.iter().filter(|(index, _)| *index == root).map(|&(_, stats)| stats).sum();
    Ok(moves.iter().enumerate().map(|(root, &mv)| (position.move_text(mv), under(root))).collect())
}

/// The shard's count under each move, and that of each kind of last move.
pub fn count(
    game: &GameInfo,
    board: &dyn Driver,
    depth: u32,
    shard: Shard,
    counter: &Counter,
) -> anyhow::Result<(Figures, Figures)> {
    let walk = variants::visit(game.rules_id, FindWalk)
        .with_context(|| format!("--stats is for chess and the lichess variants, not for {}", game.id))?;
    let by_move = match depth {
        0 => Vec::new(),
        _ => counter.with_bar(|perft| walk(&board.fen(), game.castling_style, depth, &Perft { shard, ..perft }))?,
    };
    let all: Stats = by_move.iter().map(|&(_, stats)| stats).sum();
    let kinds = Stats::KINDS.map(str::to_owned).into_iter().zip(all.by_kind).collect();
    Ok((by_move.into_iter().map(|(mv, stats)| (mv, stats.nodes)).collect(), kinds))
}
