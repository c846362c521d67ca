//! Checking one game: its notation, its moves, how it stands, and its result.

use std::cmp::Reverse;

use super::board::{self, Board, Spelling};
use super::report::{Fault, Point, Problem, Report, Warning, WarningKind};
use super::walk::{Step, Walked, walk};
use super::{Item, NOTATION_TAG, Options, epd};
use crate::catalogue::{self, Entry, Family};
use crate::records::notation::Notation;
use crate::records::read::{GameResult, Sheet, TokenKind};
use crate::records::resolve::SUGGESTIONS;
use crate::records::rulings::{Penalty, Rules};

/// How far the moves after a fault are tried behind each move that may have been meant.
const LOOKAHEAD_PLIES: usize = 60;

pub fn check(item: &Item, options: &Options) -> Report {
    match item {
        Item::Game(sheet) => check_game(sheet, options),
        Item::Position(number, record) => epd::check(*number, record, options),
    }
}

/// A game's main line in the protocols' spelling.
#[derive(Clone, Debug)]
pub struct Line {
    pub game: &'static Entry,
    pub start: String,
    pub moves: Vec<String>,
}

/// The main line of a game that can be read to its end. A null move is `0000`.
pub fn main_line(sheet: &Sheet, options: &Options) -> Result<Line, Box<Fault>> {
    let report = check_game(sheet, options);
    let mut board = board_for(sheet, &report)?;
    let mut line = Line { game: report.game, start: board.fen(), moves: Vec::new() };
    walk(sheet, board.as_mut(), report.notation, |step, board| {
        line.moves.extend(matches!(step, Step::Move { is_main: true, .. }).then(|| board.last_move(Spelling::Uci)));
    });
    Ok(line)
}

/// A board at the start of a checked game, or the fault for which the game is refused.
pub(super) fn board_for(sheet: &Sheet, report: &Report) -> Result<Box<dyn Board>, Box<Fault>> {
    match report.refusal() {
        Some(fault) => Err(Box::new(fault.clone())),
        None => set_up(report.game, sheet.tag("FEN"), sheet.line, &mut Vec::new()),
    }
}

pub(super) fn set_up(
    game: &Entry,
    fen: Option<&str>,
    line: u64,
    warnings: &mut Vec<Warning>,
) -> Result<Box<dyn Board>, Box<Fault>> {
    let (board, repairs) = board::open(game, fen)
        .map_err(|error| Fault::new(Problem::BadFen(error.to_string()), line, Point::FIRST, ""))?;
    warnings.extend(repairs.into_iter().map(|repair| Warning { kind: WarningKind::FenRepaired(repair), line }));
    Ok(board)
}

fn check_game(sheet: &Sheet, options: &Options) -> Report {
    let mut report = Report::new(sheet.number, sheet.line, options.game);
    report.fault = judge(sheet, options, &mut report).err().map(|fault| *fault);
    report
}

fn judge(sheet: &Sheet, options: &Options, report: &mut Report) -> Result<(), Box<Fault>> {
    let tagged = sheet.tag("Result").and_then(GameResult::parse);
    let mut stated = [tagged, sheet.result].into_iter().flatten().filter(|&result| result != GameResult::Unfinished);
    report.result = stated.next().unwrap_or(GameResult::Unfinished);
    if let Some(name) = sheet.tag("Variant").filter(|name| !matches!(name.trim(), "" | "?")) {
        let unknown = |_| Fault::new(Problem::UnknownVariant(name.to_owned()), sheet.line, Point::FIRST, "");
        report.game = catalogue::find(name).map_err(unknown)?;
    }
    let mut board = set_up(report.game, sheet.tag("FEN"), sheet.line, &mut report.warnings)?;
    let board = board.as_mut();
    let Walked { stop, warnings } = read(sheet, board, options, report);
    report.warnings.extend(warnings);
    report.plies = board.next().ply - 1;
    report.fen = Some(board.fen());
    report.standing = board.standing(options.rules, report.notation);
    let last_line = sheet.tokens.last().map_or(sheet.line, |token| token.line);
    let played_on = report.standing.ended_early.clone().map(WarningKind::PlayedOn);
    let odd_result = sheet.tag("Result").filter(|text| tagged.is_none() && !matches!(text.trim(), "" | "?"));
    let odd_result = odd_result.map(|text| WarningKind::UnreadableResult(text.to_owned()));
    report.warnings.extend(played_on.map(|kind| Warning { kind, line: last_line }));
    report.warnings.extend(odd_result.map(|kind| Warning { kind, line: sheet.line }));
    if let Some((index, problem)) = stop {
        return Err(move_fault(sheet, index, problem, board, report, options.rules).into());
    }
    if let Some(flaw) = &sheet.flaw {
        return Err(Fault::new(Problem::Flaw(flaw.kind.clone()), flaw.line, board.next(), "").into());
    }
    let problem = match stated.next().filter(|&second| second != report.result) {
        Some(second) => Some(Problem::TwoResults(report.result, second)),
        None => wrong_result(sheet, board, report, options.rules),
    };
    let Some(problem) = problem else { return Ok(()) };
    board.take_back();
    Err(Fault::new(problem, last_line, Point { ply: report.plies, ..board.next() }, report.result.text()).into())
}

/// Walks the game in the notation that it turns out to have.
fn read(sheet: &Sheet, board: &mut dyn Board, options: &Options, report: &mut Report) -> Walked {
    let all_moves = sheet.tokens.iter().filter(|token| token.kind == TokenKind::Move).map(|token| sheet.text(token));
    let evidence = Evidence { tag: sheet.tag(NOTATION_TAG), main: sheet.main_line(), all: all_moves };
    let mut walk_in = |notation| {
        (1..board.next().ply).for_each(|_| board.take_back());
        walk(sheet, board, notation, |_, _| {})
    };
    let mut last = None;
    settle_notation(evidence, options, report, |notation| {
        let (_, walked) = last.insert((notation, walk_in(notation)));
        walked.stop.as_ref().map(|(index, _)| *index)
    });
    last.filter(|(notation, _)| *notation == report.notation).map_or_else(|| walk_in(report.notation), |last| last.1)
}

/// What a record shows of its notation: its tag, the moves of its main line, and all its moves.
pub(super) struct Evidence<'a, M, A> {
    pub tag: Option<&'a str>,
    pub main: M,
    pub all: A,
}

/// Sets `report.notation` for the game as a whole. `stop_in` says where a reading fails, if it does.
pub(super) fn settle_notation<'a>(
    Evidence { tag, main, all }: Evidence<'a, impl Iterator<Item = &'a str> + Clone, impl Iterator<Item = &'a str>>,
    options: &Options,
    report: &mut Report,
    mut stop_in: impl FnMut(Notation) -> Option<usize>,
) {
    if report.game.family != Family::Chess {
        return;
    }
    let (line, tagged) = (report.line, tag.and_then(Spelling::notation_named));
    if let Some(notation) = options.notation.or(tagged) {
        let overruled = tagged.filter(|&tagged| tagged != notation).map(WarningKind::TagOverruled);
        report.warnings.extend(overruled.map(|kind| Warning { kind, line }));
        report.notation = notation;
        return;
    }
    let mut letters = main.clone().filter_map(Notation::shown_by);
    let in_main = letters.next();
    let mut depends = false;
    let in_all = || {
        let mut all = all.inspect(|text| depends |= Notation::English.parse(text) != Notation::Turkish.parse(text));
        all.find_map(Notation::shown_by)
    };
    let shown = in_main.or_else(in_all);
    let first = shown.unwrap_or_default();
    let mut reach = |notation| stop_in(notation).unwrap_or(usize::MAX);
    let first_reach = reach(first);
    // A game with letters of both kinds is refused where the better of the two readings fails.
    let has_rival = match shown {
        None => depends,
        Some(_) => first_reach < usize::MAX && (in_main.is_none() || letters.any(|notation| notation != first)),
    };
    let rival_reach = has_rival.then(|| reach(first.other()));
    report.notation = if rival_reach > Some(first_reach) { first.other() } else { first };
    if first_reach == usize::MAX && rival_reach == Some(usize::MAX) {
        report.warnings.push(Warning { kind: WarningKind::LegalInBothNotations, line });
    }
}

fn move_fault(
    sheet: &Sheet,
    index: usize,
    problem: Problem,
    board: &mut dyn Board,
    report: &Report,
    rules: Rules,
) -> Fault {
    let (token, at) = (&sheet.tokens[index], board.next());
    let is_penalised = rules == Rules::School && matches!(problem, Problem::Move(why) if why.is_illegal_move());
    let following: Vec<&str> = sheet.main_line().skip(at.ply).take(LOOKAHEAD_PLIES).collect();
    Fault {
        meant: probably_meant(board, sheet.text(token), &following, report.notation),
        penalty: is_penalised.then_some(Penalty::TakenBack { offender: at.side, costs_point: true }),
        ..Fault::new(problem, token.line, at, sheet.text(token))
    }
}

/// The moves like `text`; first those after which more of the `following` moves are legal.
pub(super) fn probably_meant(board: &mut dyn Board, text: &str, following: &[&str], notation: Notation) -> Vec<String> {
    let mut meant = board.meant(text, notation);
    meant.sort_by_cached_key(|mv| {
        let line = std::iter::once(mv.as_str()).chain(following.iter().copied());
        let plies = line.take_while(|text| board.play(text, notation).is_ok()).count();
        (0..plies).for_each(|_| board.take_back());
        Reverse(plies)
    });
    meant.truncate(SUGGESTIONS);
    meant
}

fn wrong_result(sheet: &Sheet, board: &dyn Board, report: &Report, rules: Rules) -> Option<Problem> {
    let is_on_time = sheet.tag("Termination").is_some_and(|text| text.eq_ignore_ascii_case("time forfeit"));
    let ruling = match (report.result, report.standing.ruling) {
        (GameResult::Unfinished, _) => return None,
        (GameResult::Win(winner), None) if is_on_time => board.flag_fall(rules, !winner),
        (_, ruling) => ruling?,
    };
    (GameResult::of_winner(ruling.winner) != report.result).then_some(Problem::WrongResult(report.result, ruling))
}
