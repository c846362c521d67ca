//! The first place where another move generator goes wrong, and how that is shown.

use std::fmt;

/// A move that the two generators disagree on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum WrongMove {
    Missing { text: String, rule: String },
    Illegal { text: String, reason: String },
}

/// Which part of the engine is at fault.
#[derive(Clone, Debug)]
pub(super) enum Cause {
    Generating,
    /// The bare FEN is handled rightly. `culprit` is the last move that has to be made for the fault to show, from `fen`.
    Making {
        culprit: String,
        fen: String,
    },
    /// The moves are right at depth 1, and wrong in a deeper count.
    Unmaking {
        depth: u32,
    },
    /// The count under a move is wrong, yet right when the position after it is asked for.
    Subtree {
        text: String,
        depth: u32,
        counted: u64,
        expected: u64,
    },
    /// The total is not the sum of the right counts above it.
    Total {
        depth: u32,
        counted: u64,
        expected: u64,
    },
    Failure {
        depth: u32,
        what: String,
    },
}

pub struct Diagnosis {
    pub(super) drawing: String,
    pub(super) fen: String,
    pub(super) line: Vec<String>,
    pub(super) moves: Vec<WrongMove>,
    pub(super) cause: Cause,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Cause::Generating => write!(f, "generating moves: the bare FEN shows it too"),
            Cause::Making { culprit, fen } => write!(
                f,
                "making moves, not in generating them: the bare FEN is right, and the fault shows only after the line\n\
                 culprit: {culprit} from {fen}"
            ),
            Cause::Unmaking { depth } => {
                write!(f, "making or unmaking moves: the moves are right at depth 1, and wrong at depth {depth}")
            }
            Cause::Subtree { text, depth, counted, expected } => write!(
                f,
                "making or unmaking moves, or in a table of counts: at depth {depth} the engine counts {counted} under \
                 {text}, not {expected}, although the position after that move gives the right count"
            ),
            Cause::Total { depth, counted, expected } => {
                write!(
                    f,
                    "adding up: at depth {depth} each move's count is right, but the total is {counted}, not {expected}"
                )
            }
            Cause::Failure { depth, what } => write!(f, "counting this position: at depth {depth} the engine {what}"),
        }
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\nfen: {}\nline: {}", self.drawing, self.fen, self.line.join(" "))?;
        for wrong in &self.moves {
            match wrong {
                WrongMove::Missing { text, rule } => writeln!(f, "missing: {text} ({rule})")?,
                WrongMove::Illegal { text, reason } => writeln!(f, "illegal: {text} ({reason})")?,
            }
        }
        writeln!(f, "The fault is in {}", self.cause)
    }
}
