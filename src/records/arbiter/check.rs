//! Checking one game: its notation, its moves, how it stands, and its result.

use std::cmp::Reverse;

use super::board::{self, ReplayBoard};
use super::letters::{Evidence, settle_notation};
use super::report::{CheckReport, Fault, MovePlace, Problem, Warning, WarningKind};
use super::walk::{WalkStep, Walked, walk};
use super::{FileItem, MoveFormat, NOTATION_TAG, Options, epd};
use crate::catalogue::{self, GameInfo};
use crate::records::notation::Notation;
use crate::records::read::{GameResult, Sheet, TokenKind};
use crate::records::rulings::{Penalty, Rules};
use crate::records::suggest::SUGGESTIONS;

/// How far the moves after a fault are tried behind each move that may have been meant.
const LOOKAHEAD_PLIES: usize = 60;

pub fn check(item: &FileItem, options: &Options) -> CheckReport {
    match item {
        FileItem::Game(sheet) => check_game(sheet, options),
        FileItem::Position(number, record) => epd::check(*number, record, options),
    }
}

/// A game's main line in the protocols' spelling.
#[derive(Clone, Debug)]
pub struct MainLine {
    pub game: &'static GameInfo,
    pub start: String,
    pub moves: Vec<String>,
}

/// The main line of a game that can be read to its end. A null move is `0000`.
pub fn main_line(sheet: &Sheet, options: &Options) -> Result<MainLine, Box<Fault>> {
    let report = check_game(sheet, options);
    let mut board = board_for(sheet, &report)?;
    let mut line = MainLine { game: report.game, start: board.fen(), moves: Vec::new() };
    walk(sheet, board.as_mut(), report.notation, &mut |step, board| {
        if let WalkStep::Move { is_main: true, .. } = step {
            line.moves.push(board.last_move(MoveFormat::Uci));
        }
    });
    Ok(line)
}

/// A board at the start of a checked game, or the fault for which the game is refused.
pub(super) fn board_for(sheet: &Sheet, report: &CheckReport) -> Result<Box<dyn ReplayBoard>, Box<Fault>> {
    match report.refusal() {
        Some(fault) => Err(Box::new(fault.clone())),
        None => set_up(report.game, sheet.tag("FEN"), sheet.line, &mut Vec::new()),
    }
}

pub(super) fn set_up(
    game: &GameInfo,
    fen: Option<&str>,
    line: u64,
    warnings: &mut Vec<Warning>,
) -> Result<Box<dyn ReplayBoard>, Box<Fault>> {
    let (board, repairs) = board::open(game, fen)
        .map_err(|error| Fault::new(Problem::BadFen(error.to_string()), line, MovePlace::FIRST, ""))?;
    warnings.extend(repairs.into_iter().map(|repair| Warning { kind: WarningKind::FenRepaired(repair), line }));
    Ok(board)
}

fn check_game(sheet: &Sheet, options: &Options) -> CheckReport {
    let mut report = CheckReport::new(sheet.number, sheet.line, options.game);
    report.fault = judge(sheet, options, &mut report).err().map(|fault| *fault);
    report
}

fn is_blank(tag_value: &str) -> bool {
    matches!(tag_value.trim(), "" | "?")
}

fn judge(sheet: &Sheet, options: &Options, report: &mut CheckReport) -> Result<(), Box<Fault>> {
    let tagged = sheet.tag("Result").and_then(GameResult::parse);
    let mut stated = [tagged, sheet.result].into_iter().flatten().filter(|&result| result != GameResult::Unfinished);
    report.result = stated.next().unwrap_or(GameResult::Unfinished);
    if let Some(name) = sheet.tag("Variant")
        && !is_blank(name)
    {
        let unknown = |_| Fault::new(Problem::UnknownVariant(name.to_owned()), sheet.line, MovePlace::FIRST, "");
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
    if let Some(event) = report.standing.ended_early.clone() {
        report.warn(WarningKind::PlayedOn(event), last_line);
    }
    if let Some(text) = sheet.tag("Result")
        && tagged.is_none()
        && !is_blank(text)
    {
        report.warn(WarningKind::UnreadableResult(text.to_owned()), sheet.line);
    }
    if let Some((index, problem)) = stop {
        return Err(move_fault(sheet, index, problem, board, report, options.rules).into());
    }
    if let Some(flaw) = &sheet.flaw {
        return Err(Fault::of_flaw(flaw, board.next()).into());
    }
    let problem = match stated.next().filter(|&second| second != report.result) {
        Some(second) => Some(Problem::TwoResults(report.result, second)),
        None => wrong_result(sheet, board, report, options.rules),
    };
    let Some(problem) = problem else { return Ok(()) };
    board.take_back();
    Err(Fault::new(problem, last_line, MovePlace { ply: report.plies, ..board.next() }, report.result.text()).into())
}

/// Walks the game in the notation that it turns out to have.
fn read(sheet: &Sheet, board: &mut dyn ReplayBoard, options: &Options, report: &mut CheckReport) -> Walked {
    let moves = sheet.tokens.iter().filter(|token| token.kind == TokenKind::Move);
    let evidence = Evidence {
        tag: sheet.tag(NOTATION_TAG),
        main_line: &mut sheet.main_line(),
        all_moves: &mut moves.map(|token| sheet.text(token)),
    };
    let mut walk_in = |notation| {
        board.rewind();
        walk(sheet, board, notation, &mut |_, _| {})
    };
    let mut last_walk = None;
    settle_notation(evidence, options, report, &mut |notation| {
        let walked = walk_in(notation);
        let stop = walked.stop.as_ref().map(|(index, _)| *index);
        last_walk = Some((notation, walked));
        stop
    });
    match last_walk {
        Some((notation, walked)) if notation == report.notation => walked,
        _ => walk_in(report.notation),
    }
}

fn move_fault(
    sheet: &Sheet,
    index: usize,
    problem: Problem,
    board: &mut dyn ReplayBoard,
    report: &CheckReport,
    rules: Rules,
) -> Fault {
    let token = &sheet.tokens[index];
    let at = board.next();
    let is_penalised = rules == Rules::School && matches!(problem, Problem::Move(why) if why.is_illegal_move());
    let following: Vec<&str> = sheet.main_line().skip(at.ply).take(LOOKAHEAD_PLIES).collect();
    Fault {
        meant: probably_meant(board, sheet.text(token), &following, report.notation),
        penalty: is_penalised.then_some(Penalty::TakenBack { offender: at.side, costs_point: true }),
        ..Fault::new(problem, token.line, at, sheet.text(token))
    }
}

/// The moves like `text`; first those after which more of the `following` moves are legal.
pub(super) fn probably_meant(
    board: &mut dyn ReplayBoard,
    text: &str,
    following: &[&str],
    notation: Notation,
) -> Vec<String> {
    let mut meant = board.meant(text, notation);
    meant.sort_by_cached_key(|mv| {
        let line = std::iter::once(mv.as_str()).chain(following.iter().copied());
        let plies = line.take_while(|text| board.play(text, notation).is_ok()).count();
        board.take_back_plies(plies);
        Reverse(plies)
    });
    meant.truncate(SUGGESTIONS);
    meant
}

fn wrong_result(sheet: &Sheet, board: &dyn ReplayBoard, report: &CheckReport, rules: Rules) -> Option<Problem> {
    let is_on_time = sheet.tag("Termination").is_some_and(|text| text.eq_ignore_ascii_case("time forfeit"));
    let ruling = match (report.result, report.standing.ruling) {
        (GameResult::Unfinished, _) => return None,
        (GameResult::Win(winner), None) if is_on_time => board.flag_fall(rules, !winner),
        (_, ruling) => ruling?,
    };
    let is_wrong = GameResult::of_winner(ruling.winner) != report.result;
    is_wrong.then_some(Problem::WrongResult(report.result, ruling))
}
