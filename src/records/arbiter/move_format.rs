//! The ways in which moves are written out, and their names in the `Notation` tag.

use crate::game::messages::{Lang, Say, Text};
use crate::records::notation::Notation;

/// How moves are written out. In a board game either notation stands for its own form of record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveFormat {
    Algebraic(Notation),
    Uci,
}

impl MoveFormat {
    /// The value of the `Notation` tag.
    pub(super) fn name(self) -> String {
        match self {
            MoveFormat::Algebraic(notation) => notation.say(Lang::English),
            MoveFormat::Uci => "UCI".to_owned(),
        }
    }

    /// The notation that reads what a tag of this value names.
    pub(super) fn notation_named(name: &str) -> Option<Notation> {
        let is_any = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name.trim()));
        if is_any(&["tr", "Turkish", Lang::Turkish.text(Text::Turkish)]) {
            Some(Notation::Turkish)
        } else if is_any(&["en", "English", "UCI"]) {
            Some(Notation::English)
        } else {
            None
        }
    }
}
