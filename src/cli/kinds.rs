//! The kinds of file that the commands write, and how each is told from a file that must not be replaced.

use crate::records::write;
use crate::support::files::FileKind;

pub const NETWORK: FileKind = FileKind { name: "a zeka network", is_start: |head| head.starts_with("ZEKA-NET") };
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
