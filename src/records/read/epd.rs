//! EPD: one position a line, with operations such as `bm Nf3;` or `;D1 20`.

use std::io::Read;

use super::lines::LineReader;
use super::{MoveDialect, ReadError, headings, is_dash, is_quote, is_space};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Operation {
    pub opcode: String,
    /// Without their quotes.
    pub operands: Vec<String>,
}

/// One line. Whether its FEN is valid is for the game to say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EpdRecord {
    pub line: u64,
    /// In chess, with the counters of `hmvc` and `fmvn` if it had none of its own.
    pub fen: String,
    pub operations: Vec<Operation>,
}

impl EpdRecord {
    /// The first operand of the first operation with this opcode.
    pub fn operand(&self, opcode: &str) -> Option<&str> {
        self.operations.iter().find(|operation| operation.opcode == opcode)?.operands.first().map(String::as_str)
    }
}

/// The words of a line, parted at its semicolons.
type Clauses = Vec<Vec<String>>;

/// The records of an EPD file. `#` starts a comment. It goes on after an error that [`ReadError::is_in_one_line`].
///
/// python-chess's blocks of `id`, `epd FEN` and `perft DEPTH COUNT` lines are records too.
pub struct Records<'a> {
    lines: LineReader<'a>,
    dialect: MoveDialect,
    /// The line that ended a block, with its number.
    ahead: Option<(Clauses, u64)>,
    has_records: bool,
    is_over: bool,
}

impl<'a> Records<'a> {
    pub fn new(input: impl Read + 'a, dialect: MoveDialect) -> Records<'a> {
        Records { lines: LineReader::new(Box::new(input)), dialect, ahead: None, has_records: false, is_over: false }
    }

    /// The words of the next line that has any, and its number.
    fn next_line(&mut self) -> Result<Option<(Clauses, u64)>, ReadError> {
        let mut line = String::new();
        while self.ahead.is_none() && self.lines.read_into(&mut line)? {
            let clauses = split_clauses(&line).ok_or(ReadError::OpenQuote(self.lines.number))?;
            let is_skipped = line.starts_with('%') || clauses[0].first().is_some_and(|word| word == "id");
            if !is_skipped && clauses.iter().any(|words| !words.is_empty()) {
                return Ok(Some((clauses, self.lines.number)));
            }
        }
        Ok(self.ahead.take())
    }

    /// Adds the `perft` lines that follow to the `clauses` of an `epd` line.
    fn complete_block(&mut self, clauses: &mut Vec<Vec<String>>) -> Result<(), ReadError> {
        clauses[0].remove(0);
        while let Some((mut next, line)) = self.next_line()? {
            if next[0].first().is_none_or(|word| word != "perft") {
                self.ahead = Some((next, line));
                break;
            }
            clauses.append(&mut next);
        }
        Ok(())
    }

    fn next_record(&mut self) -> Result<Option<EpdRecord>, ReadError> {
        if let Some((mut clauses, line)) = self.next_line()? {
            if clauses[0].first().is_some_and(|word| word == "epd") {
                self.complete_block(&mut clauses)?;
            }
            return Ok(Some(record(clauses, line, self.dialect)));
        }
        match (self.has_records, self.lines.has_text) {
            (true, _) => Ok(None),
            (false, true) => Err(ReadError::NoPositions),
            (false, false) => Err(ReadError::Empty),
        }
    }
}

impl Iterator for Records<'_> {
    type Item = Result<EpdRecord, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_over {
            return None;
        }
        let item = self.next_record().transpose();
        self.has_records = true;
        self.is_over = match &item {
            Some(Ok(_)) => false,
            Some(Err(error)) => !error.is_in_one_line(),
            None => true,
        };
        item
    }
}

/// Whether a file that begins with `head` holds chess positions or games, if that can be told.
pub fn looks_like_epd(head: &[u8]) -> Option<bool> {
    let mut lines = LineReader::new(Box::new(head));
    let mut line = String::new();
    while lines.read_into(&mut line).ok()? {
        let text = line.trim_start_matches(is_space);
        let first = text.split(is_space).next().unwrap_or_default();
        if text.starts_with(['[', '{']) || (text.starts_with("1.") && !headings::is_title(text, MoveDialect::Chess)) {
            return Some(false);
        }
        if first.matches('/').count() >= 7 && first.starts_with(char::is_alphanumeric) && !first.contains(':') {
            return Some(true);
        }
    }
    None
}

/// The words between semicolons, or `None` if a quotation is left open.
fn split_clauses(line: &str) -> Option<Vec<Vec<String>>> {
    let mut clauses = vec![Vec::<String>::new()];
    let mut rest = line.trim_start_matches(is_space);
    while let Some(first) = rest.chars().next() {
        // Some suites give a mate's distance as `bm #3`.
        if first == '#' && clauses.last()?.last().is_none_or(|word| word != "bm") {
            break;
        }
        let mut chars = rest[first.len_utf8()..].chars();
        if first == ';' {
            clauses.push(Vec::new());
        } else if is_quote(first) {
            let mut text = String::new();
            loop {
                match chars.next()? {
                    '\\' if chars.as_str().starts_with(['"', '\\']) => text.extend(chars.next()),
                    c if c == '"' || (is_quote(c) && first != '"') => break,
                    c => text.push(c),
                }
            }
            clauses.last_mut()?.push(text);
        } else {
            let (word, after) = rest.split_at(rest.find(|c| is_space(c) || c == ';').unwrap_or(rest.len()));
            clauses.last_mut()?.push(word.replace(is_dash, "-"));
            chars = after.chars();
        }
        rest = chars.as_str().trim_start_matches(is_space);
    }
    Some(clauses)
}

fn record(mut clauses: Vec<Vec<String>>, line: u64, dialect: MoveDialect) -> EpdRecord {
    let fields = fen_length(&clauses[0], dialect);
    let fen = clauses[0].drain(..fields).collect::<Vec<_>>().join(" ");
    let operation = |words: Vec<String>| {
        let mut words = words.into_iter();
        Some(Operation { opcode: words.next()?, operands: words.collect() })
    };
    let mut record = EpdRecord { line, fen, operations: clauses.into_iter().filter_map(operation).collect() };
    let clock = record.operand("hmvc");
    let number = record.operand("fmvn");
    if dialect == MoveDialect::Chess && fields == 4 && clock.or(number).is_some() {
        record.fen = format!("{} {} {}", record.fen, clock.unwrap_or("0"), number.unwrap_or("1"));
    }
    record
}

/// How many of a line's first words are its FEN: the first operation needs no semicolon before it.
fn fen_length(words: &[String], dialect: MoveDialect) -> usize {
    let is_opcode = |index: usize| {
        let word = &words[index];
        match dialect {
            // A lone word here is more likely a mistyped counter than an operation without operands.
            MoveDialect::Chess => index >= 4 && word.starts_with(char::is_alphabetic) && (word.len() > 1 || index >= 6),
            _ => {
                let is_depth = word.strip_prefix('D').is_some_and(|depth| depth.parse::<u32>().is_ok());
                let is_name = word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_lowercase());
                index >= 1 && index + 1 < words.len() && (is_depth || is_name || word == "c0")
            }
        }
    };
    (0..words.len()).find(|&index| is_opcode(index)).unwrap_or(words.len())
}
