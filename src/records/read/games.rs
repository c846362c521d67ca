//! Splitting a file into games, one at a time.

use std::io::Read;

use super::draft::{DialectLookup, Draft, GamePart, LineContext, UnclosedComment};
use super::lines::LineReader;
use super::{FlawKind, MoveDialect, ReadError, Sheet, columns, tags};

/// The games of a PGN file or of bare scoresheets. An error is the last item.
pub struct Games<'a> {
    lines: LineReader<'a>,
    dialect: MoveDialect,
    variants: DialectLookup,
    line: String,
    line_number: u64,
    /// How much of `line` has been read.
    offset: usize,
    /// What an unclosed comment swallowed, which is read again.
    swallowed: String,
    /// How much of `swallowed` has been read.
    swallowed_offset: usize,
    count: u64,
    /// Where a refused game was given up. Its rest is skipped only when the next game is asked for.
    abandoned: Option<GamePart>,
    is_over: bool,
    skips_moves: bool,
}

impl<'a> Games<'a> {
    pub fn new(input: impl Read + 'a, dialect: MoveDialect) -> Games<'a> {
        Games {
            lines: LineReader::new(Box::new(input)),
            dialect,
            variants: |_, dialect| dialect,
            line: String::new(),
            line_number: 0,
            offset: 0,
            swallowed: String::new(),
            swallowed_offset: 0,
            count: 0,
            abandoned: None,
            is_over: false,
            skips_moves: false,
        }
    }

    /// Lets a game's tags choose its dialect.
    #[must_use]
    pub fn with_variants(self, variants: DialectLookup) -> Games<'a> {
        Games { variants, ..self }
    }

    /// Passes quickly over the moves of a game that has a `Result` tag.
    #[must_use]
    pub fn without_moves(self) -> Games<'a> {
        Games { skips_moves: true, ..self }
    }

    /// Goes on to the next line that begins with a tag. One in a comment, such as `[%clk 0:01]`, is no tag.
    fn skip_moves(&mut self) -> Result<(), ReadError> {
        loop {
            match self.next_line(true) {
                Ok(true) if self.line.starts_with('[') && self.line.contains('"') => return Ok(()),
                Ok(true) | Err(ReadError::LongLine(_)) => {}
                other => return other.map(drop),
            }
        }
    }

    fn next_game(&mut self) -> Result<Option<Sheet>, ReadError> {
        if let Some(stage) = self.abandoned.take() {
            self.fill(&mut Draft::discarded(stage))?;
        }
        let mut draft = Draft::default();
        self.fill(&mut draft)?;
        if draft.stage == GamePart::Before && draft.sheet.flaw.is_none() {
            return match (self.count, self.lines.has_text) {
                (0, false) => Err(ReadError::Empty),
                (0, true) => Err(ReadError::NoGames),
                _ => Ok(None),
            };
        }
        self.count += 1;
        draft.finish();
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
            let has_moves = || self.line.starts_with(|c: char| c.is_ascii_digit() || c == '{');
            if self.skips_moves && self.offset == 0 && has_moves() && draft.sheet.tag("Result").is_some() {
                return self.skip_moves();
            }
            let mut rest = &self.line[self.offset..];
            let place = LineContext { line: self.line_number, dialect: self.dialect, variants: self.variants };
            let is_whole = draft.sheet.flaw.is_none() && draft.take_line(&mut rest, self.offset == 0, place);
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
        match self.swallowed[self.swallowed_offset..].split_inclusive('\n').next() {
            Some(line) => {
                line.trim_end_matches('\n').clone_into(&mut self.line);
                self.swallowed_offset += line.len();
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
        if let Some(UnclosedComment { line, start }) = draft.comment {
            let comment = draft.sheet.text.split_off(start);
            let is_tag = |index: usize| comment[index..].lines().next().and_then(tags::read).is_some();
            let first_tag = comment.match_indices("\n[").map(|(index, _)| index + 1).find(|&index| is_tag(index));
            // Only once, or each of many unclosed comments would read the rest again.
            if self.swallowed.is_empty()
                && let Some(index) = first_tag
            {
                self.line_number = line + comment[..index - 1].matches('\n').count() as u64;
                self.swallowed = comment;
                self.swallowed_offset = index;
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
