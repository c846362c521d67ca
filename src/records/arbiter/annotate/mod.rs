//! Annotating games: the engine's view of every position, and the moves that threw something away.

mod diagram;
mod figures;
mod graph;
pub mod html;
mod marks;
mod puzzles;
mod search;

pub use marks::{Assessment, Mark};
pub use search::{Analyst, Analysts, OwnAnalyst};

use super::MoveFormat;
use super::board::ReplayBoard;
use super::check::board_for;
use super::convert::{aside, write_game};
use super::report::{CheckReport, Fault, MovePlace};
use super::walk::{WalkStep, walk};
use crate::game::Side;
use crate::game::messages::{Lang, Say, Text};
use crate::records::notation::Notation;
use crate::records::read::{GameResult, Sheet};
use search::SearchedPosition;

/// How much of the better line is shown.
const SHOWN_PLIES: usize = 6;

/// A move of the main line.
struct MainMove {
    at: MovePlace,
    /// As the protocols spell it.
    uci: String,
    text: String,
    /// The record's own comments on it.
    remarks: Vec<String>,
}

/// A legal game that waits for the engine.
pub struct PendingGame {
    sheet: Sheet,
    report: CheckReport,
    format: MoveFormat,
    plies: Vec<MainMove>,
    /// The position before each move, and the last.
    fens: Vec<String>,
}

/// A move that was marked.
struct MarkedMove {
    mark: Mark,
    /// The engine's line in its place; never empty.
    better: Vec<(MovePlace, String)>,
    better_uci: String,
}

pub struct Annotated {
    pending: PendingGame,
    /// One for each of the game's positions.
    evaluations: Vec<Assessment>,
    /// Likewise, where there is a move.
    best_moves: Vec<Option<String>>,
    /// One for each ply.
    marks: Vec<Option<MarkedMove>>,
}

impl PendingGame {
    /// `report` is the check of `sheet`.
    pub fn new(sheet: Sheet, report: CheckReport, format: MoveFormat) -> Result<PendingGame, Box<Fault>> {
        let mut board = board_for(&sheet, &report)?;
        let mut plies: Vec<MainMove> = Vec::new();
        let mut fens = vec![board.fen()];
        let mut depth = 0;
        walk(&sheet, board.as_mut(), report.notation, &mut |step, board| {
            let mut remark = |text: String| {
                if let Some(ply) = plies.last_mut() {
                    ply.remarks.push(text);
                }
            };
            match step {
                WalkStep::Move { at, is_main: true } => {
                    let uci = board.last_move(MoveFormat::Uci);
                    let text = board.last_move(format);
                    plies.push(MainMove { at, uci, text, remarks: Vec::new() });
                    fens.push(board.fen());
                }
                WalkStep::Comment { text, is_main: true } => remark(text.to_owned()),
                WalkStep::Aside(tokens) if depth == 0 => remark(aside(&sheet, tokens)),
                WalkStep::Open => depth += 1,
                WalkStep::Close => depth -= 1,
                _ => {}
            }
        });
        Ok(PendingGame { sheet, report, format, plies, fens })
    }

    /// How many positions the engine has to search.
    pub fn positions(&self) -> usize {
        self.fens.len()
    }

    fn conclude(self, findings: &[SearchedPosition]) -> Result<Annotated, Box<Fault>> {
        let mut evaluations: Vec<Assessment> = findings.iter().map(|finding| finding.evaluation).collect();
        if let Some(ruling) = self.report.standing.on_board
            && let Some(last) = evaluations.last_mut()
        {
            *last = Assessment::Over(ruling.winner.map(|colour| self.report.game.colour(colour)));
        }
        for (index, ply) in self.plies.iter().enumerate().rev() {
            let was_best = findings[index].line.first() == Some(&ply.uci);
            evaluations[index] = evaluations[index].with_hindsight(evaluations[index + 1], ply.at.side, was_best);
        }
        let mut board = board_for(&self.sheet, &self.report)?;
        let mut marks = Vec::new();
        for (index, ply) in self.plies.iter().enumerate() {
            let line = &findings[index].line;
            let marked = match Mark::of(evaluations[index], evaluations[index + 1], ply.at.side) {
                Some(mark) if line.first() != Some(&ply.uci) => {
                    MarkedMove::new(mark, line, board.as_mut(), self.format)
                }
                _ => None,
            };
            marks.push(marked);
            let played = board.play(&ply.uci, Notation::English);
            played.map_err(|problem| Fault::new(problem, self.sheet.line, ply.at, &ply.uci))?;
        }
        let best_moves = findings.iter().map(|finding| finding.line.first().cloned()).collect();
        let mut annotated = Annotated { pending: self, evaluations, best_moves, marks };
        for (name, value) in annotated.figure_tags() {
            let tags = &mut annotated.pending.sheet.tags;
            tags.retain(|(old, _)| *old != name);
            tags.push((name, value));
        }
        Ok(annotated)
    }
}

impl MarkedMove {
    /// `None` if not even the first move of the engine's `line` can be played. The board ends as it began.
    fn new(mark: Mark, line: &[String], board: &mut dyn ReplayBoard, format: MoveFormat) -> Option<MarkedMove> {
        let mut better = Vec::new();
        for mv in line.iter().take(SHOWN_PLIES) {
            let at = board.next();
            if board.play(mv, Notation::English).is_err() {
                break;
            }
            better.push((at, board.last_move(format)));
        }
        board.take_back_plies(better.len());
        if better.is_empty() { None } else { Some(MarkedMove { mark, better, better_uci: line[0].clone() }) }
    }

    fn say(&self, lang: Lang) -> String {
        lang.fill(Text::WasBetter, &[&lang.capitalised(&self.mark.say(lang)), &self.better[0].1])
    }
}

impl Annotated {
    /// How many moves of `side` have this mark.
    pub fn count(&self, side: Side, mark: Mark) -> usize {
        self.marked().filter(|(ply, marked)| ply.at.side == side && marked.mark == mark).count()
    }

    fn marked(&self) -> impl Iterator<Item = (&MainMove, &MarkedMove)> {
        self.pending.plies.iter().zip(&self.marks).filter_map(|(ply, marked)| Some((ply, marked.as_ref()?)))
    }

    /// The loser's move after which the game stayed lost.
    fn losing_move(&self) -> Option<&MainMove> {
        let last = self.evaluations.last()?;
        let loser = Side::BOTH.into_iter().find(|&side| last.is_lost_for(side))?;
        let CheckReport { game, result, .. } = self.pending.report;
        if ![GameResult::Win(game.colour(!loser)), GameResult::Unfinished].contains(&result.plain()) {
            return None;
        }
        let last_hope = self.evaluations.iter().rposition(|evaluation| !evaluation.is_lost_for(loser))?;
        self.pending.plies[..=last_hope].iter().rfind(|ply| ply.at.side == loser)
    }

    /// The game as PGN, with the marks, evaluations and better lines added.
    pub fn pgn(&self, lang: Lang) -> Result<String, Box<Fault>> {
        let PendingGame { sheet, report, format, .. } = &self.pending;
        let losing_ply = self.losing_move().map(|ply| ply.at.ply);
        write_game(sheet, report, *format, &mut |ply, writer| {
            let marked = self.marks[ply - 1].as_ref();
            if let Some(marked) = marked {
                writer.glyph(marked.mark.glyph());
            }
            let sentences = [
                self.evaluations[ply].figure(report.game).map(|figure| format!("[%eval {figure}]")),
                marked.map(|marked| marked.say(lang)),
                (losing_ply == Some(ply)).then(|| Text::LostHere.say(lang)),
            ];
            writer.comment(&sentences.into_iter().flatten().collect::<Vec<_>>().join(" "));
            if let Some(marked) = marked {
                writer.open_variation();
                for (at, text) in &marked.better {
                    writer.play(at.number, at.side, text);
                }
                writer.close_variation();
            }
        })
    }
}
