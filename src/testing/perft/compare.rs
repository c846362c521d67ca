//! Compares another generator's counts with ours, and walks a mismatch down to one position.

use anyhow::Context;

use super::diagnosis::{Cause, Diagnosis, WrongMove};
use super::generator::{MoveCounts, NoCount, TestedGenerator};
use super::rule;
use crate::catalogue::{Driver, GameInfo};
use crate::game::perft::Perft;

/// Where a comparison starts.
#[derive(Clone, Copy)]
pub struct Origin<'a> {
    /// `None` for the start position.
    pub fen: Option<&'a str>,
    pub moves: &'a [String],
}

/// A move on the way down.
#[derive(Clone)]
struct LineMove {
    text: String,
    /// As the generator spells it, which may differ in castling or in letter case.
    spelled: String,
}

/// A legal move in the generator's answer.
struct ListedMove {
    step: LineMove,
    count: u64,
}

/// A move under which the counts differ.
struct Mismatch {
    step: LineMove,
    counted: u64,
    expected: u64,
}

/// How the generator's answer for one position differs from ours.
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
    generator: &'a mut TestedGenerator,
    perft: Perft<'a>,
    game: &'static GameInfo,
    board: Box<dyn Driver>,
    /// The FEN before the first step and after each.
    fens: Vec<String>,
    line: Vec<LineMove>,
}

impl<'a> Comparison<'a> {
    pub fn new(
        generator: &'a mut TestedGenerator,
        origin: Origin<'_>,
        perft: Perft<'a>,
    ) -> anyhow::Result<Comparison<'a>> {
        let game = generator.game();
        let mut board = game.driver();
        let mut en_passant = None;
        if let Some(fen) = origin.fen {
            let repairs = board.load(fen)?;
            if repairs.is_empty() && game.has_chess_pieces() {
                en_passant = fen.split_whitespace().nth(3);
            }
        }
        // The generator gets the en passant square as it was given, where zeka would drop one that cannot be used.
        let fen = match en_passant {
            Some(square) => rule::with_square(&board.fen(), square),
            None => board.fen(),
        };
        let mut comparison = Comparison { generator, perft, game, board, fens: vec![fen], line: Vec::new() };
        for text in origin.moves {
            let text = comparison.board.spell(text)?.text;
            comparison.descend(LineMove { spelled: text.clone(), text })?;
        }
        Ok(comparison)
    }

    /// The total at `depth` if the two agree, else where they first differ.
    ///
    /// Call it with rising depths: that finds the shallowest fault, and soonest.
    pub fn at_depth(&mut self, depth: u32) -> anyhow::Result<Result<u64, Diagnosis>> {
        match self.compare(0, depth)? {
            Difference::None { total } => Ok(Ok(total)),
            difference => self.narrow(difference, depth).map(Err),
        }
    }

    fn descend(&mut self, step: LineMove) -> anyhow::Result<()> {
        self.board.play(&step.text)?;
        let fen = self.board.fen();
        let marked = if self.game.has_chess_pieces() { rule::with_double_step(&fen, &step.text) } else { None };
        self.fens.push(marked.unwrap_or(fen));
        self.line.push(step);
        Ok(())
    }

    fn ascend(&mut self) {
        self.board.undo();
        self.fens.pop();
        self.line.pop();
    }

    /// Compares the present position, given to the generator as the FEN after `given` steps and the steps since.
    fn compare(&mut self, given: usize, depth: u32) -> anyhow::Result<Difference> {
        let ours = self.board.divide(depth, &self.perft).context("the count does not fit in 64 bits")?;
        let expected = ours.iter().map(|&(_, count)| count).sum();
        let moves: Vec<String> = self.line[given..].iter().map(|step| step.spelled.clone()).collect();
        Ok(match self.generator.divide(&self.fens[given], &moves, depth, expected)? {
            Ok(theirs) => self.difference(&ours, &theirs, depth, expected),
            Err(NoCount(what)) => Difference::Failure(what),
        })
    }

    /// Sorts the generator's moves into the legal and the illegal ones.
    fn sort_out(&self, theirs: &MoveCounts) -> (Vec<ListedMove>, Vec<WrongMove>) {
        let board = self.board.as_ref();
        let mut legal: Vec<ListedMove> = Vec::new();
        let mut illegal = Vec::new();
        for (spelled, count) in &theirs.moves {
            let reason = match board.spell(spelled).map(|spelling| spelling.text) {
                Ok(text) if legal.iter().any(|earlier| earlier.step.text == text) => "generated twice".to_owned(),
                Ok(text) => {
                    legal.push(ListedMove { step: LineMove { text, spelled: spelled.clone() }, count: *count });
                    continue;
                }
                // Some generators list a move before they test it.
                Err(_) if *count == 0 => continue,
                Err(_) => rule::broken_by(board, self.game, spelled),
            };
            let wrong = WrongMove::Illegal { text: spelled.replace(char::is_control, "?"), reason };
            if !illegal.contains(&wrong) {
                illegal.push(wrong);
            }
        }
        (legal, illegal)
    }

    fn difference(&self, ours: &[(String, u64)], theirs: &MoveCounts, depth: u32, expected: u64) -> Difference {
        let (listed, illegal) = self.sort_out(theirs);
        let mut missing = Vec::new();
        let mut mismatches = Vec::new();
        for (text, expected) in ours.iter().cloned() {
            match listed.iter().find(|mv| mv.step.text == text && (depth > 1 || mv.count > 0)) {
                Some(mv) if mv.count != expected => {
                    mismatches.push(Mismatch { step: mv.step.clone(), counted: mv.count, expected });
                }
                None if expected > 0 => {
                    let rule = rule::allowing(self.board.as_ref(), self.game, &text);
                    missing.push(WrongMove::Missing { text, rule });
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
    fn first_differing(&mut self, steps: Vec<LineMove>, depth: u32) -> anyhow::Result<Option<Difference>> {
        if depth == 0 {
            return Ok(None);
        }
        for step in steps {
            self.descend(step)?;
            match self.compare(0, depth)? {
                Difference::None { .. } => self.ascend(),
                difference => return Ok(Some(difference)),
            }
        }
        Ok(None)
    }

    fn narrow(&mut self, difference: Difference, depth: u32) -> anyhow::Result<Diagnosis> {
        let steps = match &difference {
            Difference::Counts(mismatches) => mismatches.iter().map(|mismatch| mismatch.step.clone()).collect(),
            Difference::Failure(_) => {
                self.board.legal().into_iter().map(|text| LineMove { spelled: text.clone(), text }).collect()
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
        Ok(Diagnosis { drawing: self.board.drawing(), fen: self.fens[self.line.len()].clone(), line, moves, cause })
    }

    /// Gives the generator ever more of the line, starting from the bare FEN, until one of the wrong moves shows.
    fn cause_of(&mut self, wrong: &[WrongMove], depth: u32) -> anyhow::Result<Cause> {
        for given in (0..=self.line.len()).rev() {
            if let Difference::Moves(moves) = self.compare(given, 1)?
                && moves.iter().any(|mv| wrong.contains(mv))
            {
                return Ok(match self.line.get(given) {
                    Some(step) => Cause::Making { culprit: step.text.clone(), fen: self.fens[given].clone() },
                    None => Cause::Generating,
                });
            }
        }
        Ok(Cause::Unmaking { depth })
    }
}
