//! Splitting a file into games, one at a time.

use std::io::Read;

use super::lexer::{self, Lexeme};
use super::lines::Lines;
use super::{
    Dialect, Flaw, FlawKind, MAX_GAME_BYTES, MAX_PLIES, MAX_TAGS, MAX_TOKENS, MAX_VARIATION_DEPTH, ReadError, Sheet,
    Token, TokenKind, columns, is_dash, is_space, tags,
};

/// The games of a PGN file or of bare scoresheets. An error is the last item.
pub struct Games<'a> {
    lines: Lines<'a>,
    dialect: Dialect,
    variants: Variants,
    line: String,
    line_number: u64,
    /// How much of `line` has been read.
    offset: usize,
    /// Text to read again, and how much of it has been: what an unclosed comment swallowed.
    replay: (String, usize),
    count: u64,
    /// Where a refused game was given up. Its rest is skipped only when the next game is asked for.
    abandoned: Option<Stage>,
    is_over: bool,
}

/// The dialect of the game that a `Variant` tag names.
type Variants = fn(&str) -> Option<Dialect>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    #[default]
    Before,
    Tags,
    Moves,
    /// The result has been read; comments that touch it still belong to the game.
    After,
}

/// The game being read.
#[derive(Default)]
struct Draft {
    sheet: Sheet,
    stage: Stage,
    /// What its `Variant` tag has set.
    dialect: Option<Dialect>,
    /// Whether this is the rest of a refused game, of which nothing is kept.
    is_discarded: bool,
    /// The lines on which the open variations began.
    variations: Vec<u64>,
    /// The line on which the open comment began, and where its text starts.
    comment: Option<(u64, usize)>,
    plies: usize,
    tag_bytes: usize,
    follows_blank_line: bool,
}

impl<'a> Games<'a> {
    pub fn new(input: impl Read + 'a, dialect: Dialect) -> Games<'a> {
        Games {
            lines: Lines::new(input),
            dialect,
            variants: |_| None,
            line: String::new(),
            line_number: 0,
            offset: 0,
            replay: (String::new(), 0),
            count: 0,
            abandoned: None,
            is_over: false,
        }
    }

    /// Lets a game's `Variant` tag choose its dialect.
    #[must_use]
    pub fn with_variants(self, variants: Variants) -> Games<'a> {
        Games { variants, ..self }
    }

    fn next_game(&mut self) -> Result<Option<Sheet>, ReadError> {
        if let Some(stage) = self.abandoned.take() {
            self.fill(&mut Draft { stage, is_discarded: true, ..Draft::default() })?;
        }
        let mut draft = Draft::default();
        self.fill(&mut draft)?;
        if draft.stage == Stage::Before && draft.sheet.flaw.is_none() {
            return match (self.count, self.lines.has_text) {
                (0, false) => Err(ReadError::Empty),
                (0, true) => Err(ReadError::NoGames),
                _ => Ok(None),
            };
        }
        self.count += 1;
        draft.sheet.number = self.count;
        columns::put_in_order(&mut draft.sheet.tokens);
        Ok(Some(draft.sheet))
    }

    /// Reads up to the end of a game, or to its first flaw.
    fn fill(&mut self, draft: &mut Draft) -> Result<(), ReadError> {
        loop {
            if self.offset == self.line.len() {
                match self.next_line(draft.comment.is_some()) {
                    Ok(true) => {}
                    Ok(false) => return self.end_of_input(draft),
                    Err(ReadError::LongLine(line)) => draft.refuse(FlawKind::LongLine, line),
                    Err(error) => return Err(error),
                }
            }
            let mut rest = &self.line[self.offset..];
            let is_whole = draft.sheet.flaw.is_none() && {
                let place = Place { line: self.line_number, dialect: self.dialect, variants: self.variants };
                draft.take_line(&mut rest, self.offset == 0, place)
            };
            self.offset = self.line.len() - rest.len();
            if is_whole {
                draft.close_variations();
                return Ok(());
            }
            if draft.sheet.flaw.is_some() {
                self.abandoned = Some(draft.stage);
                return Ok(());
            }
        }
    }

    fn next_line(&mut self, is_in_comment: bool) -> Result<bool, ReadError> {
        self.offset = 0;
        self.line_number += 1;
        let (text, start) = &mut self.replay;
        match text[*start..].split_inclusive('\n').next() {
            Some(line) => {
                line.trim_end_matches('\n').clone_into(&mut self.line);
                *start += line.len();
            }
            None if self.lines.read_into(&mut self.line)? => {}
            None => return Ok(false),
        }
        if !is_in_comment && columns::is_spreadsheet_row(&self.line) {
            self.line = self.line.replace(columns::CELL_MARKS, " ");
        }
        Ok(true)
    }

    /// A comment that is never closed may have swallowed whole games, and they are read after all.
    fn end_of_input(&mut self, draft: &mut Draft) -> Result<(), ReadError> {
        if let Some((line, start)) = draft.comment {
            let comment = draft.sheet.text.split_off(start);
            let is_tag =
                |&(index, _): &(usize, &str)| comment[index + 1..].lines().next().and_then(tags::read).is_some();
            // Only once, or each of many unclosed comments would read the rest again.
            if let Some((index, _)) = comment.match_indices("\n[").find(is_tag).filter(|_| self.replay.0.is_empty()) {
                self.line_number = line + comment[..index].matches('\n').count() as u64;
                self.replay = (comment, index + 1);
            }
            draft.refuse(FlawKind::OpenComment, line);
        }
        draft.close_variations();
        Ok(())
    }
}

impl Iterator for Games<'_> {
    type Item = Result<Sheet, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_over {
            return None;
        }
        let item = self.next_game().transpose();
        self.is_over = !matches!(item, Some(Ok(_)));
        item
    }
}

#[derive(Clone, Copy)]
struct Place {
    line: u64,
    dialect: Dialect,
    variants: Variants,
}

impl Draft {
    /// Takes what belongs to this game from the start of `rest`. True if the game ends there.
    fn take_line(&mut self, rest: &mut &str, is_line_start: bool, place: Place) -> bool {
        let whole = *rest;
        if self.comment.is_some() {
            self.take_comment(rest, place.line);
        } else if rest.trim_start_matches(is_space).is_empty() {
            *rest = "";
            self.follows_blank_line = true;
            return self.stage == Stage::After;
        } else if self.is_skipped(rest, is_line_start, place.dialect) {
            *rest = "";
        }
        while self.sheet.flaw.is_none() {
            let Some((lexeme, after)) = lexer::next(rest, self.dialect.unwrap_or(place.dialect)) else {
                *rest = "";
                break;
            };
            if self.stage == Stage::After && !matches!(lexeme, Lexeme::Bracket('{' | ';')) {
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

    fn is_skipped(&self, line: &str, is_line_start: bool, dialect: Dialect) -> bool {
        (is_line_start && line.starts_with('%'))
            || (self.stage == Stage::Before && lexer::is_title(line, dialect))
            || (self.plies == 0 && !line.starts_with(['[', '1']) && lexer::is_column_heading(line))
    }

    fn take(&mut self, lexeme: Lexeme<'_>, rest: &mut &str, line: u64) {
        match lexeme {
            Lexeme::Noise => return,
            Lexeme::Bracket('{') => {
                self.comment = Some((line, self.sheet.text.len()));
                return self.take_comment(rest, line);
            }
            Lexeme::Bracket(';') => {
                let text = std::mem::take(rest).trim_matches(is_space);
                return self.push(TokenKind::Comment, text, line);
            }
            _ => self.enter(Stage::Moves, line),
        }
        match lexeme {
            Lexeme::Word(word) => self.take_word(word, line),
            Lexeme::Number(number) => self.push(TokenKind::Number(number), "", line),
            Lexeme::Glyph(glyph) => self.push(TokenKind::Glyph(glyph), "", line),
            Lexeme::DrawOffer => self.push(TokenKind::DrawOffer, "", line),
            Lexeme::Result(result) if self.variations.is_empty() => {
                self.sheet.result = Some(result);
                self.stage = Stage::After;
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
        } else {
            self.push(TokenKind::Move, &if word == "—" { "--".to_owned() } else { word.replace(is_dash, "-") }, line);
        }
    }

    fn take_comment(&mut self, rest: &mut &str, line: u64) {
        let end = rest.split_once('}');
        let text = end.map_or(*rest, |(text, _)| text);
        *rest = end.map_or("", |(_, after)| after);
        if !self.is_discarded {
            self.sheet.text.push_str(text);
            self.sheet.text.extend(end.is_none().then_some('\n'));
        }
        if let Some((first_line, start)) = self.comment.take_if(|_| end.is_some()) {
            self.push_from(TokenKind::Comment, start, first_line);
        }
        self.check_size(line);
    }

    /// True, with nothing taken, if the tag begins the next game.
    fn take_tag(&mut self, rest: &mut &str, Place { line, variants, .. }: Place) -> bool {
        let tag = tags::read(rest);
        let begins_game = match &tag {
            _ if self.stage == Stage::Moves => {
                tag.as_ref().is_some_and(|_| rest.contains(super::is_quote)) || !rest.contains(']')
            }
            Some((name, ..)) if self.is_discarded => *name == "Event" && self.follows_blank_line,
            Some((name, ..)) => self.sheet.tag(name).is_some() && (self.follows_blank_line || *name == "Event"),
            None => false,
        };
        if begins_game {
            return true;
        }
        self.follows_blank_line = false;
        self.enter(Stage::Tags, line);
        match tag.filter(|_| self.stage == Stage::Tags) {
            Some((name, mut value, after)) => {
                if name.eq_ignore_ascii_case("FEN") {
                    value = value.replace(is_dash, "-").replace(is_space, " ");
                }
                if name.eq_ignore_ascii_case("Variant") && self.dialect.is_none() {
                    self.dialect = variants(&value);
                }
                self.tag_bytes += name.len() + value.len();
                self.sheet.tags.extend((!self.is_discarded).then(|| (name.to_owned(), value)));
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

    fn enter(&mut self, stage: Stage, line: u64) {
        if self.stage == Stage::Before {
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
        let span = start as u32..self.sheet.text.len() as u32;
        self.sheet.tokens.extend((!self.is_discarded).then_some(Token { kind, line, span }));
    }

    fn check_size(&mut self, line: u64) {
        let Sheet { text, tokens, tags, .. } = &self.sheet;
        if text.len() + self.tag_bytes > MAX_GAME_BYTES || tokens.len() > MAX_TOKENS || tags.len() > MAX_TAGS {
            match self.comment {
                Some((first_line, _)) => self.refuse(FlawKind::OpenComment, first_line),
                None => self.refuse(FlawKind::TooLarge, line),
            }
        }
    }

    fn close_variations(&mut self) {
        if let Some(&line) = self.variations.first() {
            self.refuse(FlawKind::OpenVariation, line);
        }
    }

    /// The first flaw stands.
    fn refuse(&mut self, kind: FlawKind, line: u64) {
        if !self.is_discarded {
            self.enter(self.stage, line);
            self.sheet.flaw.get_or_insert(Flaw { kind, line });
        }
    }
}
