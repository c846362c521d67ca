//! Playing through a game's tokens, into each variation and out again.

use super::board::Board;
use super::report::{Point, Problem, Warning, WarningKind};
use crate::records::notation::Notation;
use crate::records::read::{FlawKind, MAX_PLIES, Sheet, Token, TokenKind};
use crate::records::resolve::Why;

/// More of them in one game would tell nothing new.
const MAX_WARNINGS: usize = 20;

/// What the walk meets, in the order of the text.
#[derive(Clone, Copy)]
pub(super) enum Step<'a> {
    /// It has just been played on the board.
    Move {
        at: Point,
        is_main: bool,
    },
    Glyph(u8),
    DrawOffer,
    Comment {
        text: &'a str,
        is_main: bool,
    },
    Open,
    Close,
    /// What stands in brackets and cannot be played: a remark, or the rest of a variation from its illegal move.
    Aside(&'a [Token]),
}

pub(super) struct Walked {
    /// The index of the main line's first token that cannot be played, and why.
    pub stop: Option<(usize, Problem)>,
    pub warnings: Vec<Warning>,
}

/// The main line, or an open variation.
#[derive(Default)]
struct Branch<'a> {
    last_move: Option<&'a str>,
    plies: usize,
}

struct Walker<'a, 'b> {
    sheet: &'a Sheet,
    board: &'b mut dyn Board,
    notation: Notation,
    branch: Branch<'a>,
    /// The lines that the present one branches from, outermost first.
    parents: Vec<Branch<'a>>,
    numbering: Numbering,
    warnings: Vec<Warning>,
}

/// Leaves `board` after the last legal move of the main line.
pub(super) fn walk<'a>(
    sheet: &'a Sheet,
    board: &mut dyn Board,
    notation: Notation,
    mut visit: impl FnMut(Step<'a>, &dyn Board),
) -> Walked {
    let numbering = Numbering { written: None, offset: sheet.tag("FEN").is_none().then_some(0), is_lost: false };
    let (branch, parents, warnings) = Default::default();
    let mut walker = Walker { sheet, board, notation, branch, parents, numbering, warnings };
    let (mut index, mut stop) = (0, None);
    while index < sheet.tokens.len() && stop.is_none() {
        match walker.take(&sheet.tokens[index..]) {
            Ok((step, length)) => {
                step.into_iter().for_each(|step| visit(step, walker.board));
                index += length;
            }
            Err(problem) => stop = Some((index, problem)),
        }
    }
    while !walker.parents.is_empty() {
        walker.close();
    }
    Walked { stop, warnings: walker.warnings }
}

/// How many of `tokens` come before the end of the variation in which they stand.
fn length_to_close(tokens: &[Token]) -> usize {
    let mut depth = 0;
    let is_inside = |token: &&Token| {
        depth += i32::from(token.kind == TokenKind::Open) - i32::from(token.kind == TokenKind::Close);
        depth >= 0
    };
    tokens.iter().take_while(is_inside).count()
}

impl<'a> Walker<'a, '_> {
    /// The step that `tokens` begin with, and how many of them it takes.
    fn take(&mut self, tokens: &'a [Token]) -> Result<(Option<Step<'a>>, usize), Problem> {
        let (token, is_main) = (&tokens[0], self.parents.is_empty());
        let step = match token.kind {
            TokenKind::Number(number) => {
                self.numbering.written = is_main.then_some(number);
                return Ok((None, 1));
            }
            TokenKind::Move => match self.play(token) {
                Ok(at) => Step::Move { at, is_main },
                Err(problem) if is_main => return Err(problem),
                Err(problem) => {
                    self.warn_in_variation(token, problem);
                    let length = length_to_close(tokens);
                    return Ok((Some(Step::Aside(&tokens[..length])), length));
                }
            },
            TokenKind::Open if self.open(&tokens[1..]) => Step::Open,
            TokenKind::Open => {
                let length = length_to_close(&tokens[1..]);
                return Ok((Some(Step::Aside(&tokens[1..=length])), length + 2));
            }
            TokenKind::Close => {
                self.close();
                Step::Close
            }
            TokenKind::Glyph(glyph) => Step::Glyph(glyph),
            TokenKind::DrawOffer => Step::DrawOffer,
            TokenKind::Comment => Step::Comment { text: self.sheet.text(token), is_main },
        };
        Ok((Some(step), 1))
    }

    fn play(&mut self, token: &Token) -> Result<Point, Problem> {
        let (text, at) = (self.sheet.text(token), self.board.next());
        if let Some(written) = self.numbering.mismatch(at) {
            self.warn(WarningKind::Misnumbered(written, at), token);
        }
        if at.ply > MAX_PLIES {
            return Err(Problem::Flaw(FlawKind::TooManyPlies));
        }
        self.board.play(text, self.notation)?;
        if self.board.lacks_capture(text) {
            self.warn(WarningKind::NoCapture(at, text.to_owned()), token);
        }
        self.branch = Branch { last_move: Some(text), plies: self.branch.plies + 1 };
        Ok(at)
    }

    /// Enters the variation that `inside` begins, if its first move can stand in for the last one played.
    fn open(&mut self, inside: &[Token]) -> bool {
        let first =
            inside.iter().find(|token| matches!(token.kind, TokenKind::Move | TokenKind::Open | TokenKind::Close));
        let Some(first) = first.filter(|token| token.kind == TokenKind::Move && self.branch.plies > 0) else {
            return false;
        };
        self.board.take_back();
        self.parents.push(std::mem::take(&mut self.branch));
        let Err(problem) = self.board.play(self.sheet.text(first), self.notation) else {
            self.board.take_back();
            return true;
        };
        if problem != Problem::Move(Why::NotAMove) {
            self.warn_in_variation(first, problem);
        }
        self.close();
        false
    }

    fn close(&mut self) {
        let Some(parent) = self.parents.pop() else { return };
        (0..self.branch.plies).for_each(|_| self.board.take_back());
        let replayed = parent.last_move.map(|text| self.board.play(text, self.notation));
        debug_assert_eq!(replayed, Some(Ok(())));
        self.branch = parent;
    }

    fn warn_in_variation(&mut self, token: &Token, problem: Problem) {
        self.warn(WarningKind::InVariation(self.board.next(), self.sheet.text(token).to_owned(), problem), token);
    }

    fn warn(&mut self, kind: WarningKind, token: &Token) {
        self.warnings.extend((self.warnings.len() < MAX_WARNINGS).then_some(Warning { kind, line: token.line }));
    }
}

/// Holds the written move numbers against the board's, since a move left out shifts all that follow.
struct Numbering {
    /// The number that stands before the next move.
    written: Option<u32>,
    /// A game from a FEN may be numbered from anywhere.
    offset: Option<i64>,
    is_lost: bool,
}

impl Numbering {
    /// The written number, the first time that it is not the one due.
    fn mismatch(&mut self, due: Point) -> Option<u32> {
        let written = self.written.take().filter(|_| !self.is_lost)?;
        let offset = i64::from(written) - i64::from(due.number);
        self.is_lost = *self.offset.get_or_insert(offset) != offset;
        self.is_lost.then_some(written)
    }
}
