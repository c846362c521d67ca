//! Ending a game early: by the engines' scores, by its length, or by endgame tables.

use std::path::PathBuf;

use anyhow::{Context, ensure};
use serde::Serialize;
use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess, Position};
use shakmaty_syzygy::{Tablebase, Wdl};

use super::game_record::{Conclusion, Ply};
use crate::catalogue::Driver;
use crate::game::Side;
use crate::game::score::{Score, Value};

/// An engine loses once its score has been at or below `-score` for `moves` of its moves in a row.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Resign {
    pub moves: usize,
    pub score: Value,
    /// Whether the winner's scores must agree.
    pub is_two_sided: bool,
}

/// After move `from_move`, a game is drawn once both scores have been within `score` of 0 for `moves` moves.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Draw {
    pub from_move: u32,
    pub moves: usize,
    pub score: Value,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Adjudication {
    pub resign: Option<Resign>,
    pub draw: Option<Draw>,
    pub max_moves: Option<usize>,
    pub table_folders: Vec<PathBuf>,
    pub table_pieces: Option<usize>,
    /// Whether a win in the tables counts although the fifty-move rule would spoil it.
    pub tables_ignore_fifty: bool,
}

/// Applies the rules of an [`Adjudication`].
pub(super) struct Adjudicator {
    rules: Adjudication,
    tables: Option<Tablebase<Chess>>,
}

/// Whether `side` has reported a score that passes `test` with each of its last `moves` moves.
fn has_streak(plies: &[Ply], side: Side, moves: usize, test: impl Fn(Value) -> bool) -> bool {
    let value = |ply: &Ply| ply.thought.as_ref()?.info.score.map(Score::to_value);
    let own = plies.iter().rev().filter(|ply| ply.side == side).take(moves);
    own.take_while(|ply| value(ply).is_some_and(&test)).count() == moves
}

impl Adjudicator {
    pub fn new(rules: &Adjudication) -> anyhow::Result<Adjudicator> {
        let mut tables = Tablebase::new();
        for folder in &rules.table_folders {
            let files = tables.add_directory(folder).with_context(|| format!("cannot read {}", folder.display()))?;
            ensure!(files > 0, "{} holds no Syzygy tables", folder.display());
        }
        Ok(Adjudicator { rules: rules.clone(), tables: (!rules.table_folders.is_empty()).then_some(tables) })
    }

    /// Judges a game that is not over, after an engine's move.
    pub fn judge(&self, board: &dyn Driver, plies: &[Ply], first_move_number: u32) -> Option<Conclusion> {
        let resigns = |&loser: &Side| {
            self.rules.resign.is_some_and(|Resign { moves, score, is_two_sided }| {
                has_streak(plies, loser, moves, |value| value <= -score)
                    && (!is_two_sided || has_streak(plies, !loser, moves, |value| value >= score))
            })
        };
        let is_level = |Draw { from_move, moves, score }| {
            first_move_number.saturating_add(plies.len() as u32 / 2) > from_move
                && Side::BOTH.into_iter().all(|side| has_streak(plies, side, moves, |value| value.abs() <= score))
        };
        if let Some(winner) = self.winner_in_tables(board) {
            Some(Conclusion::adjudicated(winner, ": SyzygyTB"))
        } else if let Some(loser) = Side::BOTH.into_iter().find(resigns) {
            Some(Conclusion::adjudicated(Some(!loser), ""))
        } else {
            let is_too_long = self.rules.max_moves.is_some_and(|moves| plies.len() / 2 >= moves);
            (is_too_long || self.rules.draw.is_some_and(is_level)).then(|| Conclusion::adjudicated(None, ""))
        }
    }

    /// The tables are asked just after a capture or a pawn move, where their word on the fifty-move rule is exact.
    fn winner_in_tables(&self, board: &dyn Driver) -> Option<Option<Side>> {
        let tables = self.tables.as_ref()?;
        let position: Chess = board.fen().parse::<Fen>().ok()?.into_position(CastlingMode::Chess960).ok()?;
        let is_small = position.board().occupied().count() <= self.rules.table_pieces.unwrap_or(usize::MAX);
        let ignores_fifty = self.rules.tables_ignore_fifty;
        if !is_small || position.halfmoves() > 0 && !ignores_fifty {
            return None;
        }
        Some(match (tables.probe_wdl_after_zeroing(&position).ok()?, ignores_fifty) {
            (Wdl::Win, _) | (Wdl::CursedWin, true) => Some(board.turn()),
            (Wdl::Loss, _) | (Wdl::BlessedLoss, true) => Some(!board.turn()),
            _ => None,
        })
    }
}
