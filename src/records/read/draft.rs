//! One game while it is being read: its lines become tags and tokens, within the limits on its size.

use super::lexer::{self, Lexeme};
use super::{
    Flaw, FlawKind, MAX_GAME_BYTES, MAX_PLIES, MAX_TAGS, MAX_TOKENS, MAX_VARIATION_DEPTH, MoveDialect, Sheet, Token,
    TokenKind, headings, is_dash, is_space, tags,
};

/// The dialect of the game that a `Variant` tag names.
pub(super) type DialectLookup = fn(&str) -> Option<MoveDialect>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum GamePart {
    #[default]
    Before,
    Tags,
    Moves,
    /// The result has been read; comments that touch it still belong to the game.
    After,
}

/// The game being read.
#[derive(Default)]
pub(super) struct Draft {
    pub sheet: Sheet,
    pub stage: GamePart,
    /// What its `Variant` tag has set.
    dialect: Option<MoveDialect>,
    /// Whether this is the rest of a refused game, of which nothing is kept.
    is_discarded: bool,
    /// The lines on which the open variations began.
    variations: Vec<u64>,
    pub comment: Option<UnclosedComment>,
    plies: usize,
    tag_bytes: usize,
    follows_blank_line: bool,
}

/// A comment whose end has not come yet.
#[derive(Clone, Copy)]
pub(super) struct UnclosedComment {
    pub line: u64,
    /// Where it starts in the sheet's text.
    pub start: usize,
}

/// A line's number, and how its file is read.
#[derive(Clone, Copy)]
pub(super) struct LineContext {
    pub line: u64,
    pub dialect: MoveDialect,
    pub variants: DialectLookup,
}

impl Draft {
    /// For the rest of a game that was refused at `stage`.
    pub fn discarded(stage: GamePart) -> Draft {
        Draft { stage, is_discarded: true, ..Draft::default() }
    }

    /// Takes what belongs to this game from the start of `rest`. True if the game ends there.
    pub fn take_line(&mut self, rest: &mut &str, is_line_start: bool, place: LineContext) -> bool {
        let whole = *rest;
        if self.comment.is_some() {
            self.take_comment(rest, place.line);
        } else if rest.trim_start_matches(is_space).is_empty() {
            *rest = "";
            self.follows_blank_line = true;
            return self.stage == GamePart::After;
        } else if self.is_skipped(rest, is_line_start, place.dialect) {
            *rest = "";
        }
        while self.sheet.flaw.is_none() {
            let Some((lexeme, after)) = lexer::next(rest, self.dialect.unwrap_or(place.dialect)) else {
                *rest = "";
                break;
            };
            if self.stage == GamePart::After && !matches!(lexeme, Lexeme::Bracket('{' | ';')) {
                return true;
            }
            if lexeme == Lexeme::Bracket('[') {
                *rest = &whole[whole.len() - after.len() - 1..];
                if self.take_tag(rest, place) {
                    return true;
                }
            } else {
                *rest = after;
                self.take(lexeme, rest, place.line);
            }
        }
        false
    }

    fn is_skipped(&self, line: &str, is_line_start: bool, dialect: MoveDialect) -> bool {
        (is_line_start && line.starts_with('%'))
            || (self.stage == GamePart::Before && headings::is_title(line, dialect))
            || (self.plies == 0 && !line.starts_with(['[', '1']) && headings::is_column_heading(line))
    }

    fn take(&mut self, lexeme: Lexeme<'_>, rest: &mut &str, line: u64) {
        match lexeme {
            Lexeme::Noise => return,
            Lexeme::Bracket('{') => {
                self.comment = Some(UnclosedComment { line, start: self.sheet.text.len() });
                return self.take_comment(rest, line);
            }
            Lexeme::Bracket(';') => {
                let text = std::mem::take(rest).trim_matches(is_space);
                return self.push(TokenKind::Comment, text, line);
            }
            _ => self.enter(GamePart::Moves, line),
        }
        match lexeme {
            Lexeme::Word(word) => self.take_word(word, line),
            Lexeme::Number(number) => self.push(TokenKind::Number(number), "", line),
            Lexeme::Glyph(glyph) => self.push(TokenKind::Glyph(glyph), "", line),
            Lexeme::DrawOffer => self.push(TokenKind::DrawOffer, "", line),
            Lexeme::Result(result) if self.variations.is_empty() => {
                self.sheet.result = Some(result);
                self.stage = GamePart::After;
            }
            Lexeme::Bracket('(') if self.variations.len() == MAX_VARIATION_DEPTH => {
                self.refuse(FlawKind::DeepVariations, line);
            }
            Lexeme::Bracket('(') => {
                self.variations.push(line);
                self.push(TokenKind::Open, "", line);
            }
            Lexeme::Bracket(_) => match self.variations.pop() {
                Some(_) => self.push(TokenKind::Close, "", line),
                None => self.refuse(FlawKind::StrayClose, line),
            },
            Lexeme::Result(_) | Lexeme::Noise => {}
        }
    }

    fn take_word(&mut self, word: &str, line: u64) {
        self.plies += usize::from(self.variations.is_empty());
        if self.plies > MAX_PLIES {
            self.refuse(FlawKind::TooManyPlies, line);
        } else if word.is_ascii() {
            self.push(TokenKind::Move, word, line);
        } else if word == "—" {
            self.push(TokenKind::Move, "--", line);
        } else {
            self.push(TokenKind::Move, &word.replace(is_dash, "-"), line);
        }
    }

    fn take_comment(&mut self, rest: &mut &str, line: u64) {
        if let Some((text, after)) = rest.split_once('}') {
            *rest = after;
            self.keep_text(text);
            if let Some(comment) = self.comment.take() {
                self.push_from(TokenKind::Comment, comment.start, comment.line);
            }
        } else {
            self.keep_text(std::mem::take(rest));
            self.keep_text("\n");
        }
        self.check_size(line);
    }

    fn keep_text(&mut self, text: &str) {
        if !self.is_discarded {
            self.sheet.text.push_str(text);
        }
    }

    /// True, with nothing taken, if the tag begins the next game.
    fn take_tag(&mut self, rest: &mut &str, LineContext { line, variants, .. }: LineContext) -> bool {
        let tag = tags::read(rest);
        let begins_game = match &tag {
            _ if self.stage == GamePart::Moves => {
                (tag.is_some() && rest.contains(super::is_quote)) || !rest.contains(']')
            }
            Some((name, ..)) if self.is_discarded => *name == "Event" && self.follows_blank_line,
            Some((name, ..)) => self.sheet.tag(name).is_some() && (self.follows_blank_line || *name == "Event"),
            None => false,
        };
        if begins_game {
            return true;
        }
        self.follows_blank_line = false;
        self.enter(GamePart::Tags, line);
        match tag.filter(|_| self.stage == GamePart::Tags) {
            Some((name, mut value, after)) => {
                if name.eq_ignore_ascii_case("FEN") {
                    value = value.replace(is_dash, "-").replace(is_space, " ");
                }
                if name.eq_ignore_ascii_case("Variant") && self.dialect.is_none() {
                    self.dialect = variants(&value);
                }
                self.tag_bytes += name.len() + value.len();
                if !self.is_discarded {
                    self.sheet.tags.push((name.to_owned(), value));
                }
                self.check_size(line);
                *rest = after;
            }
            None => {
                self.refuse(FlawKind::BadTag(rest.chars().take(200).collect()), line);
                *rest = rest.split_once(']').map_or("", |(_, after)| after);
            }
        }
        false
    }

    fn enter(&mut self, stage: GamePart, line: u64) {
        if self.stage == GamePart::Before {
            self.sheet.line = line;
        }
        self.stage = self.stage.max(stage);
    }

    fn push(&mut self, kind: TokenKind, text: &str, line: u64) {
        if !self.is_discarded {
            self.sheet.text.push_str(text);
            self.push_from(kind, self.sheet.text.len() - text.len(), line);
            self.check_size(line);
        }
    }

    fn push_from(&mut self, kind: TokenKind, start: usize, line: u64) {
        if !self.is_discarded {
            let span = start as u32..self.sheet.text.len() as u32;
            self.sheet.tokens.push(Token { kind, line, span });
        }
    }

    fn check_size(&mut self, line: u64) {
        let Sheet { text, tokens, tags, .. } = &self.sheet;
        if text.len() + self.tag_bytes > MAX_GAME_BYTES || tokens.len() > MAX_TOKENS || tags.len() > MAX_TAGS {
            match self.comment {
                Some(comment) => self.refuse(FlawKind::OpenComment, comment.line),
                None => self.refuse(FlawKind::TooLarge, line),
            }
        }
    }

    pub fn close_variations(&mut self) {
        if let Some(&line) = self.variations.first() {
            self.refuse(FlawKind::OpenVariation, line);
        }
    }

    /// The first flaw stands.
    pub fn refuse(&mut self, kind: FlawKind, line: u64) {
        if !self.is_discarded {
            self.enter(self.stage, line);
            self.sheet.flaw.get_or_insert(Flaw { kind, line });
        }
    }
}
