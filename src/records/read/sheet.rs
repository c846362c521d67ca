//! One game as it was written, before any rules are applied to it.

use std::fmt;
use std::ops::Range;

use super::{GameResult, MAX_GAME_BYTES, MAX_PLIES, MAX_TAGS, MAX_TOKENS, MAX_VARIATION_DEPTH};
use crate::game::messages::{Lang, Say, Text};
use crate::support::text::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// Any word that is nothing else. It need not be a move at all.
    Move,
    Number(u32),
    Glyph(u8),
    DrawOffer,
    Comment,
    Open,
    Close,
}

impl TokenKind {
    /// By how many variations it leads in or out.
    pub fn depth_change(self) -> i32 {
        match self {
            TokenKind::Open => 1,
            TokenKind::Close => -1,
            _ => 0,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub line: u64,
    pub(super) span: Range<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FlawKind {
    BadTag(String),
    OpenComment,
    LongComment,
    OpenVariation,
    /// In EPD.
    OpenQuote,
    StrayClose,
    LongLine,
    DeepVariations,
    TooManyPlies,
    TooLarge,
}

/// What stopped the reading of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    pub kind: FlawKind,
    pub line: u64,
}

/// A game's tags and movetext. With a flaw it holds what came before the flaw, and must be refused.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sheet {
    /// Its place in the file, from 1.
    pub number: u64,
    /// The line on which it begins.
    pub line: u64,
    pub tags: Vec<(String, String)>,
    pub tokens: Vec<Token>,
    /// The result that ends the movetext.
    pub result: Option<GameResult>,
    pub flaw: Option<Flaw>,
    /// The text of all moves and comments.
    pub(super) text: String,
}

impl Sheet {
    /// A tag's value, whatever the letter case of its name.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    /// The text of a move or a comment.
    pub fn text(&self, token: &Token) -> &str {
        &self.text[token.span.start as usize..token.span.end as usize]
    }

    /// The moves outside all variations.
    pub fn main_line(&self) -> impl Iterator<Item = &str> + Clone {
        let mut depth = 0;
        self.tokens.iter().filter_map(move |token| {
            depth += token.kind.depth_change();
            (depth == 0 && token.kind == TokenKind::Move).then(|| self.text(token))
        })
    }
}

impl Say for FlawKind {
    fn say(&self, lang: Lang) -> String {
        match self {
            FlawKind::BadTag(text) => lang.fill(Text::BadTag, &[&quoted(text)]),
            FlawKind::OpenComment => Text::OpenComment.say(lang),
            FlawKind::LongComment => lang.fill(Text::LongComment, &[&(MAX_GAME_BYTES >> 20)]),
            FlawKind::OpenVariation => Text::OpenVariation.say(lang),
            FlawKind::OpenQuote => Text::OpenQuote.say(lang),
            FlawKind::StrayClose => Text::StrayClose.say(lang),
            FlawKind::LongLine => Text::LongLine.say(lang),
            FlawKind::DeepVariations => lang.fill(Text::DeepVariations, &[&MAX_VARIATION_DEPTH]),
            FlawKind::TooManyPlies => lang.fill(Text::TooManyPlies, &[&MAX_PLIES]),
            FlawKind::TooLarge => lang.fill(Text::TooLarge, &[&(MAX_GAME_BYTES >> 20), &MAX_TOKENS, &MAX_TAGS]),
        }
    }
}

impl Say for Flaw {
    fn say(&self, lang: Lang) -> String {
        format!("{}: {}", lang.fill(Text::LinePlace, &[&self.line]), self.kind.say(lang))
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.say(Lang::English))
    }
}
