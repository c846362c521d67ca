//! Ending a game early, in a match or in self-play: by the engines' scores, by its length, or by endgame tables.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use serde::Serialize;
use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess, Position};
use shakmaty_syzygy::{Tablebase, Wdl};

use super::game_record::Conclusion;
use crate::catalogue::Driver;
use crate::engine::syzygy::mapped_tablebase;
use crate::game::Side;
use crate::game::score::Value;

/// An engine loses once its score has been at or below `-score` for `moves` of its moves in a row.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct ResignRule {
    pub moves: usize,
    pub score: Value,
    /// Whether the winner's scores must agree.
    pub is_two_sided: bool,
}

/// After move `from_move`, a game is drawn once both scores have been within `score` of 0 for `moves` moves.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct DrawRule {
    pub from_move: u32,
    pub moves: usize,
    pub score: Value,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Adjudication {
    pub resign: Option<ResignRule>,
    pub draw: Option<DrawRule>,
    pub max_moves: Option<usize>,
    pub table_folders: Vec<PathBuf>,
    pub table_pieces: Option<usize>,
    /// Whether a win in the tables counts although the fifty-move rule would spoil it.
    pub tables_ignore_fifty: bool,
}

/// Who made a move, and the score that came with it.
#[derive(Clone, Copy, Debug)]
pub struct MoveScore {
    pub side: Side,
    /// For `side`; `None` for a move that was not searched.
    pub value: Option<Value>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Win(Side),
    Draw,
}

impl Decision {
    pub fn winner(self) -> Option<Side> {
        match self {
            Decision::Win(side) => Some(side),
            Decision::Draw => None,
        }
    }
}

/// Whether `side` has reported a score within `range` with each of its last `moves` moves.
fn has_streak(scores: &[MoveScore], side: Side, moves: usize, range: RangeInclusive<Value>) -> bool {
    let own = scores.iter().rev().filter(|score| score.side == side).take(moves);
    own.take_while(|score| score.value.is_some_and(|value| range.contains(&value))).count() == moves
}

impl ResignRule {
    fn has_lost(self, scores: &[MoveScore], side: Side) -> bool {
        has_streak(scores, side, self.moves, Value::MIN..=-self.score)
            && (!self.is_two_sided || has_streak(scores, !side, self.moves, self.score..=Value::MAX))
    }
}

impl DrawRule {
    fn holds(self, scores: &[MoveScore], move_number: u32) -> bool {
        let is_level = |side| has_streak(scores, side, self.moves, -self.score..=self.score);
        move_number > self.from_move && is_level(Side::White) && is_level(Side::Black)
    }
}

impl Adjudication {
    /// Applies every rule but the tables to a game that is not over. `scores` has an entry for each of its plies.
    pub fn by_scores(&self, scores: &[MoveScore], first_move_number: u32) -> Option<Decision> {
        for side in Side::BOTH {
            if self.resign.is_some_and(|rule| rule.has_lost(scores, side)) {
                return Some(Decision::Win(!side));
            }
        }
        let moves = scores.len() / 2;
        let move_number = first_move_number.saturating_add(moves as u32);
        let is_too_long = self.max_moves.is_some_and(|most| moves >= most);
        let is_level = self.draw.is_some_and(|rule| rule.holds(scores, move_number));
        (is_too_long || is_level).then_some(Decision::Draw)
    }
}

/// An [`Adjudication`] with its tables open.
pub(super) struct Adjudicator {
    rules: Adjudication,
    tables: Option<Tablebase<Chess>>,
}

impl Adjudicator {
    pub fn new(rules: &Adjudication) -> anyhow::Result<Adjudicator> {
        let mut tables = mapped_tablebase();
        for folder in &rules.table_folders {
            let files = tables.add_directory(folder).with_context(|| format!("cannot read {}", folder.display()))?;
            ensure!(files > 0, "{} holds no Syzygy tables", folder.display());
        }
        Ok(Adjudicator { rules: rules.clone(), tables: (!rules.table_folders.is_empty()).then_some(tables) })
    }

    /// Judges a game that is not over, after an engine's move.
    pub fn judge(&self, board: &dyn Driver, scores: &[MoveScore], first_move_number: u32) -> Option<Conclusion> {
        if let Some(decision) = self.by_tables(board) {
            return Some(Conclusion::adjudicated(decision.winner(), board.game(), ": SyzygyTB"));
        }
        let decision = self.rules.by_scores(scores, first_move_number)?;
        Some(Conclusion::adjudicated(decision.winner(), board.game(), ""))
    }

    /// The tables are asked just after a capture or a pawn move, where their word on the fifty-move rule is exact.
    fn by_tables(&self, board: &dyn Driver) -> Option<Decision> {
        let tables = self.tables.as_ref()?;
        let position: Chess = board.fen().parse::<Fen>().ok()?.into_position(CastlingMode::Chess960).ok()?;
        let is_small = position.board().occupied().count() <= self.rules.table_pieces.unwrap_or(usize::MAX);
        let ignores_fifty = self.rules.tables_ignore_fifty;
        if !is_small || position.halfmoves() > 0 && !ignores_fifty {
            return None;
        }
        Some(match (tables.probe_wdl_after_zeroing(&position).ok()?, ignores_fifty) {
            (Wdl::Win, _) | (Wdl::CursedWin, true) => Decision::Win(board.turn()),
            (Wdl::Loss, _) | (Wdl::BlessedLoss, true) => Decision::Win(!board.turn()),
            _ => Decision::Draw,
        })
    }
}
