//! Ending a game early, in a match or in self-play: by the engines' scores, by its length, or by endgame tables.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use serde::Serialize;
use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess, Position};
use shakmaty_syzygy::{Tablebase, Wdl};

use super::convention::{Convention, is_default};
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
    /// `Some(true)` takes only the tables' draws, and `Some(false)` only their wins.
    #[serde(skip_serializing_if = "is_default")]
    pub tables_only_draws: Option<bool>,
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
    /// Judges a game of self-play that is not over. `scores` has an entry for each of its plies.
    pub fn by_scores(&self, scores: &[MoveScore]) -> Option<Decision> {
        for side in Side::BOTH {
            if self.resign.is_some_and(|rule| rule.has_lost(scores, side)) {
                return Some(Decision::Win(!side));
            }
        }
        let moves = scores.len() / 2;
        let is_too_long = self.max_moves.is_some_and(|most| moves >= most);
        let is_level = self.draw.is_some_and(|rule| rule.holds(scores, moves as u32 + 1));
        (is_too_long || is_level).then_some(Decision::Draw)
    }
}

/// How far a game has come.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct GameProgress {
    /// The number of the move that is due.
    pub move_number: u32,
    pub opening_plies: usize,
    /// The plies before the last capture or pawn move.
    pub settled_plies: usize,
}

/// An [`Adjudication`] with its tables open.
pub(super) struct Adjudicator {
    rules: Adjudication,
    convention: Convention,
    tables: Option<Tablebase<Chess>>,
}

impl Adjudicator {
    pub fn new(rules: &Adjudication, convention: Convention) -> anyhow::Result<Adjudicator> {
        let mut tables = mapped_tablebase();
        for folder in &rules.table_folders {
            let files = tables.add_directory(folder).with_context(|| format!("cannot read {}", folder.display()))?;
            ensure!(files > 0, "{} holds no Syzygy tables", folder.display());
        }
        Ok(Adjudicator {
            rules: rules.clone(),
            convention,
            tables: (!rules.table_folders.is_empty()).then_some(tables),
        })
    }

    /// Judges a game that is not over, after an engine's move.
    pub fn judge(&self, board: &dyn Driver, scores: &[MoveScore], progress: GameProgress) -> Option<Conclusion> {
        let conclude = |winner, ground| Some(Conclusion::adjudicated(winner, board.game(), ground));
        let is_wanted = |decision: &Decision| self.rules.tables_only_draws != Some(*decision != Decision::Draw);
        if let Some(decision) = self.by_tables(board).filter(is_wanted) {
            return conclude(decision.winner(), ": SyzygyTB");
        }
        if let Some(loser) = self.loser(scores) {
            return conclude(Some(!loser), "");
        }
        let is_cutechess = self.convention == Convention::Cutechess;
        // cutechess-cli counts from the opening's first position, and takes movenumber=0 for no rule.
        let move_number = if is_cutechess { scores.len() as u32 / 2 + 1 } else { progress.move_number };
        let draw = self.rules.draw.filter(|rule| !is_cutechess || rule.from_move > 0);
        if draw.is_some_and(|rule| rule.holds(&scores[progress.settled_plies..], move_number)) {
            return conclude(None, "");
        }
        let uncounted = if self.convention == Convention::Fastchess { progress.opening_plies } else { 0 };
        self.rules.max_moves.filter(|&most| (scores.len() - uncounted) / 2 >= most)?;
        conclude(None, if is_cutechess { ": maximal game length" } else { "" })
    }

    /// The other programs resign only for the side that has just moved.
    fn loser(&self, scores: &[MoveScore]) -> Option<Side> {
        let rule = self.rules.resign?;
        let last = scores.last()?;
        let has_lost = match self.convention {
            Convention::Zeka => return Side::BOTH.into_iter().find(|&side| rule.has_lost(scores, side)),
            // It asks only that the scores be large, whoever they favour.
            Convention::Fastchess if rule.is_two_sided => {
                let is_large = |score: &&MoveScore| score.value.is_some_and(|value| value.abs() >= rule.score);
                last.value < Some(0) && scores.iter().rev().take_while(is_large).count() / 2 >= rule.moves
            }
            _ => rule.has_lost(scores, last.side),
        };
        has_lost.then_some(last.side)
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
