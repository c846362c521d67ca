//! Annotating games: the engine's view of every position, and the moves that threw something away.

mod diagram;
mod graph;
pub mod html;
mod marks;
mod search;

pub use marks::{Evaluation, Mark};
pub use search::Analysts;

use super::board::Spelling;
use super::check::board_for;
use super::convert::{aside, write_game};
use super::report::{Fault, Point, Report};
use super::walk::{Step, walk};
use crate::game::Side;
use crate::game::messages::{Lang, Say, Text};
use crate::records::notation::Notation;
use crate::records::read::{GameResult, Sheet};
use search::Finding;

/// How much of the better line is shown.
const SHOWN_PLIES: usize = 6;

/// A move of the main line.
struct Ply {
    at: Point,
    /// As the protocols spell it.
    uci: String,
    text: String,
    /// The record's own comments on it.
    remarks: Vec<String>,
}

/// A legal game that waits for the engine.
pub struct Study {
    sheet: Sheet,
    report: Report,
    spelling: Spelling,
    plies: Vec<Ply>,
    /// The position before each move, and the last.
    fens: Vec<String>,
}

/// A move that was marked.
struct Lapse {
    mark: Mark,
    /// The engine's line in its place; never empty.
    better: Vec<(Point, String)>,
    better_uci: String,
}

pub struct Annotated {
    study: Study,
    /// One for each of the study's positions.
    evaluations: Vec<Evaluation>,
    /// One for each ply.
    lapses: Vec<Option<Lapse>>,
}

impl Study {
    /// `report` is the check of `sheet`.
    pub fn new(sheet: Sheet, report: Report, spelling: Spelling) -> Result<Study, Box<Fault>> {
        let mut board = board_for(&sheet, &report)?;
        let (mut plies, mut fens, mut depth) = (Vec::<Ply>::new(), vec![board.fen()], 0);
        walk(&sheet, board.as_mut(), report.notation, |step, board| {
            let mut remark = |text: String| plies.last_mut().into_iter().for_each(|ply| ply.remarks.push(text.clone()));
            match step {
                Step::Move { at, is_main: true } => {
                    let (uci, text) = (board.last_move(Spelling::Uci), board.last_move(spelling));
                    plies.push(Ply { at, uci, text, remarks: Vec::new() });
                    fens.push(board.fen());
                }
                Step::Comment { text, is_main: true } => remark(text.to_owned()),
                Step::Aside(tokens) if depth == 0 => remark(aside(&sheet, tokens)),
                Step::Open => depth += 1,
                Step::Close => depth -= 1,
                _ => {}
            }
        });
        Ok(Study { sheet, report, spelling, plies, fens })
    }

    /// How many positions the engine has to search.
    pub fn positions(&self) -> usize {
        self.fens.len()
    }

    fn conclude(self, findings: &[Finding]) -> Result<Annotated, Box<Fault>> {
        let mut evaluations: Vec<Evaluation> = findings.iter().map(|finding| finding.evaluation).collect();
        if let (Some(last), Some(ruling)) = (evaluations.last_mut(), self.report.standing.ruling) {
            *last = Evaluation::Over(ruling.winner);
        }
        for (index, ply) in self.plies.iter().enumerate().rev() {
            let was_best = findings[index].line.first() == Some(&ply.uci);
            evaluations[index] = evaluations[index].with_hindsight(evaluations[index + 1], ply.at.side, was_best);
        }
        let mut board = board_for(&self.sheet, &self.report)?;
        let mut lapses = Vec::new();
        for (index, ply) in self.plies.iter().enumerate() {
            let line = &findings[index].line;
            let mark = Mark::of(evaluations[index], evaluations[index + 1], ply.at.side);
            let best = line.first().filter(|&best| *best != ply.uci);
            lapses.push(mark.zip(best).and_then(|(mark, best)| {
                let spell = |mv: &String| {
                    let at = board.next();
                    board.play(mv, Notation::English).ok().map(|()| (at, board.last_move(self.spelling)))
                };
                let better: Vec<_> = line.iter().take(SHOWN_PLIES).map_while(spell).collect();
                better.iter().for_each(|_| board.take_back());
                (!better.is_empty()).then(|| Lapse { mark, better, better_uci: best.clone() })
            }));
            board.play(&ply.uci, Notation::English).map_err(|p| Fault::new(p, self.sheet.line, ply.at, &ply.uci))?;
        }
        Ok(Annotated { study: self, evaluations, lapses })
    }
}

impl Lapse {
    fn say(&self, lang: Lang) -> String {
        lang.fill(Text::WasBetter, &[&lang.capitalised(&self.mark.say(lang)), &self.better[0].1])
    }
}

impl Annotated {
    /// How many moves of `side` have this mark.
    pub fn count(&self, side: Side, mark: Mark) -> usize {
        self.marked().filter(|(ply, lapse)| ply.at.side == side && lapse.mark == mark).count()
    }

    fn marked(&self) -> impl Iterator<Item = (&Ply, &Lapse)> {
        self.study.plies.iter().zip(&self.lapses).filter_map(|(ply, lapse)| Some((ply, lapse.as_ref()?)))
    }

    /// The loser's move after which the game stayed lost.
    fn losing_move(&self) -> Option<&Ply> {
        let last = self.evaluations.last()?;
        let loser = Side::BOTH.into_iter().find(|&side| last.is_lost_for(side))?;
        if ![GameResult::Win(!loser), GameResult::Unfinished].contains(&self.study.report.result) {
            return None;
        }
        let last_hope = self.evaluations.iter().rposition(|evaluation| !evaluation.is_lost_for(loser))?;
        self.study.plies[..=last_hope].iter().rfind(|ply| ply.at.side == loser)
    }

    /// The game as PGN, with the marks, evaluations and better lines added.
    pub fn pgn(&self, lang: Lang) -> Result<String, Box<Fault>> {
        let Study { sheet, report, spelling, .. } = &self.study;
        let losing_ply = self.losing_move().map(|ply| ply.at.ply);
        write_game(sheet, report, *spelling, |ply, writer| {
            let lapse = self.lapses[ply - 1].as_ref();
            lapse.into_iter().for_each(|lapse| writer.glyph(lapse.mark.glyph()));
            let sentences = [
                self.evaluations[ply].figure().map(|figure| format!("[%eval {figure}]")),
                lapse.map(|lapse| lapse.say(lang)),
                (losing_ply == Some(ply)).then(|| Text::LostHere.say(lang)),
            ];
            writer.comment(&sentences.into_iter().flatten().collect::<Vec<_>>().join(" "));
            if let Some(lapse) = lapse {
                writer.open_variation();
                lapse.better.iter().for_each(|(at, text)| writer.play(at.number, at.side, text));
                writer.close_variation();
            }
        })
    }
}
