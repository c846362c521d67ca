//! The page's questions, in JSON. `page/types.d.ts` has the shapes of the answers.

use anyhow::{anyhow, ensure};
use serde::Deserialize;

use super::record::{PageRecord, PageTree};
use crate::catalogue::view::Scene;
use crate::game::Side;
use crate::game::messages::Lang;
use crate::play::OpponentLevel;
use crate::records::arbiter::annotate::Assessment;
use crate::records::notation::Notation;

/// More than any board has.
const MAX_CELLS: usize = 128;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Op {
    Games,
    Card,
    Rules,
    Start,
    Arrange,
    Show,
    Sheet,
    Read,
    Explain,
    Load,
    Write,
    Think,
    Hint,
    Offer,
    Analyse,
    Review,
    Values,
    Build,
    Progress,
}

/// Each operation reads the fields that it needs.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Question {
    pub(super) op: Option<Op>,
    lang: String,
    /// The language of chess notation.
    notation: String,
    pub(super) game: String,
    pub(super) record: PageRecord,
    pub(super) tree: PageTree,
    /// The cells touched in this turn, for touch-move.
    pub(super) touched: Vec<String>,
    /// The cells of an attempt at a move.
    pub(super) cells: Vec<String>,
    pub(super) text: String,
    /// Whether `text` is a file, with a character for each byte.
    pub(super) is_bytes: bool,
    pub(super) names: [String; 2],
    /// The near player's half points in the earlier sets of a match.
    pub(super) sets: Option<Vec<u8>>,
    /// The side that is to move, that offers, or that is near.
    pub(super) side: Option<Side>,
    pub(super) level: Option<OpponentLevel>,
    /// The mover's time and increment, in milliseconds.
    pub(super) clock: Option<[u32; 2]>,
    pub(super) milliseconds: u64,
    /// The ply at which a review ends, and what it has made of the last position.
    pub(super) first: usize,
    pub(super) known: Option<Assessment>,
    pub(super) scene: Scene,
    pub(super) switches: Vec<bool>,
}

impl Question {
    pub fn parse(body: &[u8]) -> anyhow::Result<Question> {
        let question: Question =
            serde_json::from_slice(body).map_err(|error| anyhow!("the request is unreadable: {error}"))?;
        ensure!(question.op.is_some(), "the request is unreadable: it has no op");
        ensure!(question.touched.len().max(question.cells.len()) <= MAX_CELLS, "too many cells are named");
        Ok(question)
    }

    /// Whether the answer takes time and a core.
    pub fn is_search(&self) -> bool {
        matches!(self.op, Some(Op::Think | Op::Hint | Op::Offer | Op::Analyse | Op::Review | Op::Values | Op::Build))
    }

    /// Whether it may take for as long as its tab waits.
    pub fn is_unhurried(&self) -> bool {
        self.op == Some(Op::Build)
    }

    pub(super) fn lang(&self) -> Lang {
        Lang::of_locale(&self.lang)
    }

    pub(super) fn notation(&self) -> Notation {
        Notation::of_lang(Lang::of_locale(&self.notation))
    }
}
