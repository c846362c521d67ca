//! The kinds of file that the commands write, and how each is told from a file that must not be replaced.

use crate::boards::learned::BoardWeights;
use crate::engine::eval::VariantNetwork;
use crate::records::write;
use crate::support::files::FileKind;

pub const NETWORK: FileKind = FileKind { name: "a zeka network", is_start: |head| head.starts_with("ZEKA-NET") };
pub const VARIANT_NETWORK: FileKind =
    FileKind { name: "a variant's network", is_start: |head| VariantNetwork::is_file(head.as_bytes()) };
pub const BOARD_EVALUATION: FileKind =
    FileKind { name: "a board game's evaluation", is_start: |head| BoardWeights::is_file(head.as_bytes()) };
pub const CHECKPOINT: FileKind = FileKind { name: "a zeka checkpoint", is_start: |head| head.starts_with("ZEKA-RUN") };
pub const WEIGHTS: FileKind = FileKind { name: "a file of weights", is_start: |head| head.starts_with("zeka-weights") };
pub const TERMS: FileKind = FileKind { name: "a list of terms", is_start: |head| head.starts_with("zeka-terms") };

pub const LOSS_PLOT: FileKind =
    FileKind { name: "a plot of losses", is_start: |head| head.starts_with("<svg") && head.contains("held-out") };

pub const MATCH_JSON: FileKind =
    FileKind { name: "the JSON of a match", is_start: |head| head.starts_with(r#"{"format":"zeka match","#) };
pub const PERFT_JSON: FileKind =
    FileKind { name: "the JSON of a perft", is_start: |head| head.starts_with(r#"{"format":"zeka perft","#) };

pub const MATCH_REPORT: FileKind = FileKind {
    name: "the report of a match",
    is_start: |head| head.starts_with("<!doctype html>") && head.contains(r#"<div class="wide"><table>"#),
};
pub const ANNOTATED_PAGE: FileKind = FileKind {
    name: "a page of annotated games",
    is_start: |head| {
        head.starts_with("<!doctype html>") && (head.contains("by zeka</title>") || head.contains("<title>zeka ile"))
    },
};

/// zeka's lines begin with the time, and those of fastchess with a level in brackets.
pub const LOG: FileKind = FileKind {
    name: "a log",
    is_start: |head| {
        let first = head.split_whitespace().next().unwrap_or_default();
        humantime::parse_rfc3339(first).is_ok()
            || (first.starts_with('[') && first.len() > 4 && !(write::PGN.is_start)(head))
    },
};

pub const POSITIONS: FileKind = FileKind {
    name: "a list of positions",
    is_start: |head| {
        let board = head.split(' ').next().unwrap_or_default();
        let is_fen = board.chars().all(|symbol| symbol.is_ascii_alphanumeric() || "/,-[]~".contains(symbol));
        (is_fen && board.contains('/')) || board.starts_with("W:W") || board.starts_with("B:W")
    },
};
/// Other EPD files are test suites and books, and must not be replaced.
pub const PUZZLES: FileKind = FileKind {
    name: "a file of zeka's puzzles",
    is_start: |head| head.lines().next().is_some_and(|line| line.contains(" bm ") && line.contains("c0 \"played ")),
};
pub const RATING_PLOT: FileKind =
    FileKind { name: "a plot of ratings", is_start: |head| head.starts_with("<svg") && head.contains(">Elo, with") };
