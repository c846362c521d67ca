//! Why a FEN or a move was refused.

use std::fmt::Display;

use super::Game;
use super::messages::{Lang, Message, Say, Text};
use crate::support::text::quoted;

/// A FEN that is malformed, or that describes an impossible position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{english}")]
pub struct FenError {
    english: String,
    turkish: String,
}

impl FenError {
    /// `reason` names the field and what is wrong with it.
    pub fn new(reason: impl Into<String>) -> FenError {
        let english = reason.into();
        FenError { turkish: english.clone(), english }
    }

    pub(crate) fn of(text: Text, values: &[&dyn Display]) -> FenError {
        let message = Message::of(text, values);
        FenError::worded(&|lang| message.say(lang))
    }

    pub(crate) fn worded(say: &dyn Fn(Lang) -> String) -> FenError {
        FenError { english: say(Lang::English), turkish: say(Lang::Turkish) }
    }
}

impl Say for FenError {
    fn say(&self, lang: Lang) -> String {
        [&self.english, &self.turkish][lang as usize].clone()
    }
}

/// Text that is not a legal move in its position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {quoted_text} {reason}")]
pub struct MoveError {
    quoted_text: String,
    reason: String,
}

impl MoveError {
    /// `reason` goes on from the move: "is not legal".
    pub fn new(text: &str, reason: impl Into<String>) -> MoveError {
        MoveError { quoted_text: quoted(text), reason: reason.into() }
    }

    /// The message without the move.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// Names the position and the legal moves that are spelled most like `text`.
    pub fn not_legal<G: Game>(position: &G, text: &str) -> MoveError {
        let legal = position.legal_moves().iter().map(|&mv| position.move_text(mv)).collect();
        Self::with_suggestions(text, &position.fen(), legal)
    }

    fn with_suggestions(text: &str, fen: &str, mut legal: Vec<String>) -> MoveError {
        const SHOWN: usize = 4;
        if legal.is_empty() {
            return MoveError::new(text, format!("is not legal: the game is over in {fen}"));
        }
        let start: String = text.chars().take(40).collect();
        legal.sort_by_cached_key(|candidate| strsim::levenshtein(candidate, &start));
        let verb = if legal.len() > SHOWN { "include" } else { "are" };
        legal.truncate(SHOWN);
        MoveError::new(text, format!("is not legal in {fen}; the legal moves {verb} {}", legal.join(" ")))
    }
}
