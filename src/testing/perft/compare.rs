//! Compares another generator's counts with ours, and walks a mismatch down to one position.

use anyhow::Context;

use super::finding::{Cause, Finding, WrongMove};
use super::rule;
use super::suspect::{Divide, Failure, Suspect};
use crate::catalogue::{Driver, Entry, Family};
use crate::game::perft::Perft;

/// Where a comparison starts.
#[derive(Clone, Copy)]
pub struct Root<'a> {
    /// `None` for the start position.
    pub fen: Option<&'a str>,
    pub moves: &'a [String],
}

/// A move on the way down.
#[derive(Clone)]
struct Step {
    text: String,
    /// As the suspect spells it, which may differ in castling or in letter case.
    spelled: String,
}

/// A move under which the counts differ.
struct Mismatch {
    step: Step,
    counted: u64,
    expected: u64,
}

/// How the suspect's answer for one position differs from ours.
enum Difference {
    None {
        total: u64,
    },
    Moves(Vec<WrongMove>),
    /// The smallest subtree first.
    Counts(Vec<Mismatch>),
    Total {
        counted: u64,
        expected: u64,
    },
    Failure(String),
}

/// One position under comparison, and the walk from it.
pub struct Comparison<'a> {
    suspect: &'a mut Suspect,
    perft: Perft<'a>,
    game: &'static Entry,
    board: Box<dyn Driver>,
    /// The FEN before the first step and after each.
    fens: Vec<String>,
    line: Vec<Step>,
}

impl<'a> Comparison<'a> {
    pub fn new(suspect: &'a mut Suspect, root: Root<'_>, perft: Perft<'a>) -> anyhow::Result<Comparison<'a>> {
        let game = suspect.game();
        let mut board = game.driver();
        let is_sound = root.fen.map_or(Ok(Vec::new()), |fen| board.load(fen))?.is_empty();
        let square =
            root.fen.filter(|_| is_sound && game.family == Family::Chess).and_then(|fen| fen.split_whitespace().nth(3));
        let fen = square.map_or_else(|| board.fen(), |square| rule::with_square(&board.fen(), square));
        let mut comparison = Comparison { suspect, perft, game, board, fens: vec![fen], line: Vec::new() };
        for text in root.moves {
            let text = comparison.board.spell(text)?.text;
            comparison.descend(Step { spelled: text.clone(), text })?;
        }
        Ok(comparison)
    }

    /// The total at `depth` if the two agree, else where they first differ.
    ///
    /// Call it with rising depths: that finds the shallowest fault, and soonest.
    pub fn at_depth(&mut self, depth: u32) -> anyhow::Result<Result<u64, Finding>> {
        match self.compare(0, depth)? {
            Difference::None { total } => Ok(Ok(total)),
            difference => self.narrow(difference, depth).map(Err),
        }
    }

    fn descend(&mut self, step: Step) -> anyhow::Result<()> {
        self.board.play(&step.text)?;
        let fen = self.board.fen();
        let marked = (self.game.family == Family::Chess).then(|| rule::with_double_step(&fen, &step.text));
        self.fens.push(marked.flatten().unwrap_or(fen));
        self.line.push(step);
        Ok(())
    }

    fn ascend(&mut self) {
        self.board.undo();
        self.fens.pop();
        self.line.pop();
    }

    /// Compares the present position, given to the suspect as the FEN after `given` steps and the steps since.
    fn compare(&mut self, given: usize, depth: u32) -> anyhow::Result<Difference> {
        let ours = self.board.divide(depth, &self.perft).context("the count does not fit in 64 bits")?;
        let expected = ours.iter().map(|&(_, count)| count).sum();
        let moves: Vec<String> = self.line[given..].iter().map(|step| step.spelled.clone()).collect();
        Ok(match self.suspect.divide(&self.fens[given], &moves, depth, expected)? {
            Ok(theirs) => self.difference(&ours, &theirs, depth, expected),
            Err(Failure(what)) => Difference::Failure(what),
        })
    }

    fn difference(&self, ours: &[(String, u64)], theirs: &Divide, depth: u32, expected: u64) -> Difference {
        let board = self.board.as_ref();
        let (mut missing, mut illegal, mut mismatches) = (Vec::new(), Vec::new(), Vec::new());
        let mut listed: Vec<(String, &String, u64)> = Vec::new();
        for (spelled, count) in &theirs.moves {
            let reason = match board.spell(spelled).map(|spelling| spelling.text) {
                Ok(text) if listed.iter().any(|(earlier, ..)| *earlier == text) => "generated twice".to_owned(),
                Ok(text) => {
                    listed.push((text, spelled, *count));
                    continue;
                }
                // Some generators list a move before they test it.
                Err(_) if *count == 0 => continue,
                Err(_) => rule::broken_by(board, self.game, spelled),
            };
            let text = spelled.replace(char::is_control, "?");
            illegal.extend(Some(WrongMove::Illegal { text, reason }).filter(|wrong| !illegal.contains(wrong)));
        }
        for (text, expected) in ours.iter().cloned() {
            match listed.iter().find(|(other, _, count)| *other == text && (depth > 1 || *count > 0)) {
                Some(&(_, spelled, counted)) if counted != expected => {
                    mismatches.push(Mismatch { step: Step { text, spelled: spelled.clone() }, counted, expected });
                }
                None if expected > 0 => {
                    missing.push(WrongMove::Missing { rule: rule::allowing(board, self.game, &text), text })
                }
                _ => {}
            }
        }
        mismatches.sort_by_key(|mismatch| mismatch.expected);
        if !missing.is_empty() || !illegal.is_empty() {
            Difference::Moves([missing, illegal].concat())
        } else if !mismatches.is_empty() {
            Difference::Counts(mismatches)
        } else if theirs.total != expected {
            Difference::Total { counted: theirs.total, expected }
        } else {
            Difference::None { total: expected }
        }
    }

    /// Steps into the first of `steps` after which the two differ at `depth`.
    fn first_differing(&mut self, steps: Vec<Step>, depth: u32) -> anyhow::Result<Option<Difference>> {
        for step in steps.into_iter().filter(|_| depth > 0) {
            self.descend(step)?;
            match self.compare(0, depth)? {
                Difference::None { .. } => self.ascend(),
                difference => return Ok(Some(difference)),
            }
        }
        Ok(None)
    }

    fn narrow(&mut self, difference: Difference, depth: u32) -> anyhow::Result<Finding> {
        let steps = match &difference {
            Difference::Counts(mismatches) => mismatches.iter().map(|mismatch| mismatch.step.clone()).collect(),
            Difference::Failure(_) => {
                self.board.legal().into_iter().map(|text| Step { spelled: text.clone(), text }).collect()
            }
            _ => Vec::new(),
        };
        if let Some(deeper) = self.first_differing(steps, depth - 1)? {
            return self.narrow(deeper, depth - 1);
        }
        let (moves, cause) = match difference {
            Difference::Moves(moves) => {
                let cause = self.cause_of(&moves, depth)?;
                (moves, cause)
            }
            Difference::Counts(mut mismatches) => {
                let Mismatch { step, counted, expected } = mismatches.swap_remove(0);
                (Vec::new(), Cause::Subtree { text: step.text, depth, counted, expected })
            }
            Difference::Total { counted, expected } => (Vec::new(), Cause::Total { depth, counted, expected }),
            Difference::Failure(what) => (Vec::new(), Cause::Failure { depth, what }),
            Difference::None { .. } => unreachable!("only a difference is narrowed"),
        };
        let line = self.line.iter().map(|step| step.text.clone()).collect();
        Ok(Finding { drawing: self.board.drawing(), fen: self.fens[self.line.len()].clone(), line, moves, cause })
    }

    /// Gives the suspect ever more of the line, starting from the bare FEN, until one of the wrong moves shows.
    fn cause_of(&mut self, wrong: &[WrongMove], depth: u32) -> anyhow::Result<Cause> {
        for given in (0..=self.line.len()).rev() {
            if matches!(self.compare(given, 1)?, Difference::Moves(moves) if moves.iter().any(|mv| wrong.contains(mv)))
            {
                let making = |step: &Step| Cause::Making { culprit: step.text.clone(), fen: self.fens[given].clone() };
                return Ok(self.line.get(given).map_or(Cause::Generating, making));
            }
        }
        Ok(Cause::Unmaking { depth })
    }
}
