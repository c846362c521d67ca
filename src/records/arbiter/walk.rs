//! Playing through a game's tokens, into each variation and out again.

use std::borrow::Cow;

use super::board::{LOOKAHEAD_PLIES, ReplayBoard};
use super::report::{MovePlace, Problem, Warning, WarningKind};
use crate::records::board_moves::PASS;
use crate::records::notation::Notation;
use crate::records::read::{FlawKind, MAX_PLIES, Sheet, Token, TokenKind};
use crate::records::resolve::BadMove;

/// More of them in one game would tell nothing new.
const MAX_WARNINGS: usize = 20;

/// What the walk meets, in the order of the text.
#[derive(Clone, Copy)]
pub(super) enum WalkStep<'a> {
    /// It has just been played on the board.
    Move {
        at: MovePlace,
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
    last_move: Option<Cow<'a, str>>,
    plies: usize,
}

struct Walker<'a, 'b> {
    sheet: &'a Sheet,
    board: &'b mut dyn ReplayBoard,
    notation: Notation,
    branch: Branch<'a>,
    /// The lines that the present one branches from, outermost first.
    parents: Vec<Branch<'a>>,
    numbering: MoveNumbering,
    warnings: Vec<Warning>,
}

/// Leaves `board` after the last legal move of the main line.
pub(super) fn walk<'a>(
    sheet: &'a Sheet,
    board: &mut dyn ReplayBoard,
    notation: Notation,
    visit: &mut dyn FnMut(WalkStep<'a>, &dyn ReplayBoard),
) -> Walked {
    let numbering = MoveNumbering { written: None, offset: sheet.tag("FEN").is_none().then_some(0), is_lost: false };
    let mut walker = Walker {
        sheet,
        board,
        notation,
        branch: Branch::default(),
        parents: Vec::new(),
        numbering,
        warnings: Vec::new(),
    };
    let mut index = 0;
    let mut stop = None;
    while index < sheet.tokens.len() && stop.is_none() {
        match walker.take(&sheet.tokens[index..]) {
            Ok((step, length)) => {
                if let Some(step) = step {
                    visit(step, walker.board);
                }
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
    for (index, token) in tokens.iter().enumerate() {
        depth += token.kind.depth_change();
        if depth < 0 {
            return index;
        }
    }
    tokens.len()
}

impl<'a> Walker<'a, '_> {
    /// The step that `tokens` begin with, and how many of them it takes.
    fn take(&mut self, tokens: &'a [Token]) -> Result<(Option<WalkStep<'a>>, usize), Problem> {
        let token = &tokens[0];
        let is_main = self.parents.is_empty();
        let step = match token.kind {
            TokenKind::Number(number) => {
                self.numbering.written = is_main.then_some(number);
                return Ok((None, 1));
            }
            TokenKind::Move => match self.play(token, self.sheet.text(token).into()) {
                Ok(at) => WalkStep::Move { at, is_main },
                Err(_) if self.board.must_pass() => {
                    // A record that leaves its passes out numbers its moves without them.
                    self.numbering.is_lost = true;
                    return Ok((Some(WalkStep::Move { at: self.play(token, PASS.into())?, is_main }), 0));
                }
                Err(problem) if is_main => {
                    let chain = self.only_chain_that_fits(&problem).ok_or(problem)?;
                    self.warn(WarningKind::ChainDeduced(self.board.next(), self.sheet.text(token).to_owned()), token);
                    WalkStep::Move { at: self.play(token, chain.into())?, is_main }
                }
                Err(problem) => {
                    self.warn_in_variation(token, problem);
                    let length = length_to_close(tokens);
                    return Ok((Some(WalkStep::Aside(&tokens[..length])), length));
                }
            },
            TokenKind::Open if self.open(&tokens[1..]) => WalkStep::Open,
            TokenKind::Open => {
                let length = length_to_close(&tokens[1..]);
                return Ok((Some(WalkStep::Aside(&tokens[1..=length])), length + 2));
            }
            TokenKind::Close => {
                self.close();
                WalkStep::Close
            }
            TokenKind::Glyph(glyph) => WalkStep::Glyph(glyph),
            TokenKind::DrawOffer => WalkStep::DrawOffer,
            TokenKind::Comment => WalkStep::Comment { text: self.sheet.text(token), is_main },
        };
        Ok((Some(step), 1))
    }

    fn play(&mut self, token: &Token, text: Cow<'a, str>) -> Result<MovePlace, Problem> {
        let at = self.board.next();
        if let Some(written) = self.numbering.mismatch(at)
            && !self.board.must_pass()
        {
            self.warn(WarningKind::Misnumbered(written, at), token);
        }
        if at.ply > MAX_PLIES {
            return Err(Problem::Flaw(FlawKind::TooManyPlies));
        }
        self.board.play(&text, self.notation)?;
        if self.board.lacks_capture(&text) {
            self.warn(WarningKind::NoCapture(at, text.to_string()), token);
        }
        self.branch = Branch { last_move: Some(text), plies: self.branch.plies + 1 };
        Ok(at)
    }

    /// Older programs write a capture by its ends even where two have the same. The later moves may rule out all but one.
    fn only_chain_that_fits(&mut self, problem: &Problem) -> Option<String> {
        let Problem::BoardMove(why) = problem else { return None };
        let following: Vec<&str> = self.sheet.main_line().skip(self.board.next().ply).take(LOOKAHEAD_PLIES).collect();
        let mut chains = why.rival_chains().to_vec();
        chains.retain(|chain| self.board.legal_plies(chain, &following, self.notation) > following.len());
        chains.pop().filter(|_| chains.is_empty())
    }

    /// Enters the variation that `inside` begins, if its first move can stand in for the last one played.
    fn open(&mut self, inside: &[Token]) -> bool {
        let first =
            inside.iter().find(|token| matches!(token.kind, TokenKind::Move | TokenKind::Open | TokenKind::Close));
        let Some(first) = first else { return false };
        if first.kind != TokenKind::Move || self.branch.plies == 0 {
            return false;
        }
        self.board.take_back();
        self.parents.push(std::mem::take(&mut self.branch));
        let Err(problem) = self.board.play(self.sheet.text(first), self.notation) else {
            self.board.take_back();
            return true;
        };
        let is_remark = match &problem {
            Problem::BoardMove(why) => why.is_unreadable(),
            other => *other == Problem::Move(BadMove::NotAMove),
        };
        if !is_remark {
            self.warn_in_variation(first, problem);
        }
        self.close();
        false
    }

    fn close(&mut self) {
        let Some(parent) = self.parents.pop() else { return };
        self.board.take_back_plies(self.branch.plies);
        let replayed = parent.last_move.as_ref().map(|text| self.board.play(text, self.notation));
        debug_assert_eq!(replayed, Some(Ok(())));
        self.branch = parent;
    }

    fn warn_in_variation(&mut self, token: &Token, problem: Problem) {
        self.warn(WarningKind::InVariation(self.board.next(), self.sheet.text(token).to_owned(), problem), token);
    }

    fn warn(&mut self, kind: WarningKind, token: &Token) {
        if self.warnings.len() < MAX_WARNINGS {
            self.warnings.push(Warning { kind, line: token.line });
        }
    }
}

/// Holds the written move numbers against the board's, since a move left out shifts all that follow.
struct MoveNumbering {
    /// The number that stands before the next move.
    written: Option<u32>,
    /// A game from a FEN may be numbered from anywhere.
    offset: Option<i64>,
    is_lost: bool,
}

impl MoveNumbering {
    /// The written number, the first time that it is not the one due.
    fn mismatch(&mut self, due: MovePlace) -> Option<u32> {
        let written = self.written.take()?;
        if self.is_lost {
            return None;
        }
        let offset = i64::from(written) - i64::from(due.number);
        self.is_lost = *self.offset.get_or_insert(offset) != offset;
        self.is_lost.then_some(written)
    }
}
