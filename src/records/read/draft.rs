//! One game while it is being read: its lines become tags and tokens, within the limits on its size.

use super::lexer::{self, Lexeme};
use super::{
    Flaw, FlawKind, GameResult, MAX_GAME_BYTES, MAX_PLIES, MAX_TAGS, MAX_TOKENS, MAX_VARIATION_DEPTH, MoveDialect,
    Sheet, Token, TokenKind, headings, is_dash, is_space, labels, result, tags,
};

/// The dialect of the game that a sheet's tags name, in a file of another dialect.
pub(super) type DialectLookup = fn(&Sheet, MoveDialect) -> MoveDialect;

/// ChessBase's glyph for a novelty.
const NOVELTY: u8 = 146;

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
    /// What its tags have set.
    dialect: Option<MoveDialect>,
    /// Whether its tags were written as labels, among which any title may stand.
    has_labels: bool,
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
        } else if is_line_start && let Some(tags) = labels::read(rest) {
            if self.take_labels(tags, place.line) {
                return true;
            }
            *rest = "";
        } else if self.is_skipped(rest, is_line_start, place.dialect) {
            *rest = "";
        } else if is_line_start && self.is_next_transcript(rest, place.dialect) {
            return true;
        }
        while self.sheet.flaw.is_none() {
            self.take_forfeit(rest, place.line);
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
            || ((self.stage == GamePart::Before || (self.has_labels && self.stage == GamePart::Tags))
                && result::take_forfeit(line.trim_matches(is_space)).is_none()
                && headings::is_title(line, dialect))
            || (self.plies == 0 && !line.starts_with(['[', '1']) && headings::is_column_heading(line))
    }

    /// True, with nothing taken, if the labels begin the next game.
    fn take_labels(&mut self, tags: Vec<(&str, String)>, line: u64) -> bool {
        let is_known = |name: &str| self.sheet.tag(name).is_some();
        let is_closing = tags.iter().all(|(name, _)| matches!(*name, "Result" | "Termination"));
        let has_moves = self.stage >= GamePart::Moves;
        if (has_moves && !is_closing) || (!has_moves && tags.iter().any(|(name, _)| is_known(name))) {
            return true;
        }
        self.has_labels = true;
        self.enter(GamePart::Tags, line);
        for (name, value) in tags {
            match GameResult::parse(&value) {
                Some(result) if has_moves && self.sheet.result.is_none() => self.sheet.result = Some(result),
                _ if value.is_empty() => {}
                _ => self.sheet.tags.push((name.to_owned(), value)),
            }
        }
        self.check_size(line);
        false
    }

    /// Bare transcripts come one to a line, but a long one may be wrapped. No square is played twice in a game.
    fn is_next_transcript(&self, line: &str, dialect: MoveDialect) -> bool {
        let line = line.trim_start_matches(is_space);
        let is_bare =
            dialect == MoveDialect::Transcript && self.sheet.tags.is_empty() && lexer::begins_transcript(line);
        if !is_bare || self.is_discarded {
            return is_bare;
        }
        let is_played = |square: &str| self.sheet.main_line().any(|played| played.eq_ignore_ascii_case(square));
        let is_opening = ["c4", "d3", "e6", "f5"].iter().any(|square| square.eq_ignore_ascii_case(&line[..2]));
        // A wrapped line is followed by nothing longer.
        is_played(&line[..2]) || (is_opening && self.plies > 0 && line.len() > 2 * self.plies)
    }

    fn tagged_result(&self) -> Option<GameResult> {
        self.sheet.tag("Result").and_then(GameResult::parse)
    }

    /// Takes a forfeit's mark where it cannot be anything else. [`Draft::finish`] sees to `0-0` after moves.
    fn take_forfeit(&mut self, rest: &mut &str, line: u64) {
        let text = rest.trim_start_matches(lexer::is_separator);
        if self.stage == GamePart::After
            || !self.variations.is_empty()
            || !text.starts_with(|c| c == '0' || c == '+' || is_dash(c))
        {
            return;
        }
        let Some((result, after)) = result::take_forfeit(text) else { return };
        let is_tagged = self.tagged_result() == Some(result);
        let is_at_start = self.plies == 0 && (self.sheet.tag("FEN").is_none() || is_tagged) && !self.is_discarded;
        let is_alone = after.trim_matches(is_space).is_empty();
        if (is_at_start && is_alone) || (is_tagged && !text.starts_with('0')) {
            self.enter(GamePart::After, line);
            self.sheet.result = Some(result);
            *rest = after;
        }
    }

    /// The last `0-0` of a game whose tag says so is its result, and no castling.
    pub fn finish(&mut self) {
        let last = self.sheet.tokens.iter().rposition(|token| token.kind != TokenKind::Comment);
        let forfeit = Some(GameResult::Forfeit(None));
        if self.sheet.result.is_none()
            && self.tagged_result() == forfeit
            && let Some(index) = last.filter(|&index| self.sheet.text(&self.sheet.tokens[index]) == "0-0")
        {
            self.sheet.tokens.remove(index);
            self.sheet.result = forfeit;
        }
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
        let follows_move =
            self.sheet.tokens.last().is_some_and(|last| matches!(last.kind, TokenKind::Move | TokenKind::Glyph(_)));
        if follows_move && matches!(word, "N" | "TN") {
            return self.push(TokenKind::Glyph(NOVELTY), "", line);
        }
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
    fn take_tag(&mut self, rest: &mut &str, LineContext { line, variants, dialect }: LineContext) -> bool {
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
                self.tag_bytes += name.len() + value.len();
                if !self.is_discarded {
                    self.sheet.tags.push((name.to_owned(), value));
                }
                if ["Variant", "GameType", "Result"].iter().any(|known| known.eq_ignore_ascii_case(name)) {
                    self.dialect = Some(variants(&self.sheet, dialect));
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
                Some(comment) => self.refuse(FlawKind::LongComment, comment.line),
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
