//! Checking one game: its notation, its moves, how it stands, and its result.

use std::cmp::Reverse;

use super::board::{self, LOOKAHEAD_PLIES, ReplayBoard};
use super::letters::{Evidence, settle_notation};
use super::report::{CheckReport, Fault, MovePlace, Problem, Warning, WarningKind};
use super::walk::{WalkStep, Walked, walk};
use super::{FileItem, MoveFormat, NOTATION_TAG, Options, epd};
use crate::catalogue::GameInfo;
use crate::records::board_moves::{PASS, is_pass};
use crate::records::named_game;
use crate::records::notation::Notation;
use crate::records::read::{GameResult, MoveDialect, Sheet, TokenKind, moves_in};
use crate::records::rulings::{EXTRA_TIME, Penalty, Rules};
use crate::records::suggest::SUGGESTIONS;

pub fn check(item: &FileItem, options: &Options) -> CheckReport {
    match item {
        FileItem::Game(sheet) => check_game(sheet, options),
        FileItem::Position(position) => epd::check(position, options),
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
    main_line_of(sheet, &check_game(sheet, options))
}

pub(super) fn main_line_of(sheet: &Sheet, report: &CheckReport) -> Result<MainLine, Box<Fault>> {
    let mut board = board_for(sheet, report)?;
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
    let (board, repairs) =
        board::open(game, fen).map_err(|error| Fault::new(Problem::BadFen(error), line, MovePlace::FIRST, ""))?;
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
    let named = named_game::named(sheet, MoveDialect::of(options.game));
    report.game = named.clone().ok().flatten().unwrap_or(options.game);
    let tagged = sheet.tag("Result").and_then(|text| GameResult::parse_in(text, MoveDialect::of(report.game)));
    let mut stated = [tagged, sheet.result].into_iter().flatten().filter(|&result| result != GameResult::Unfinished);
    report.result = stated.next().unwrap_or(GameResult::Unfinished);
    named.map_err(|tag| Fault::new(Problem::UnknownGame(tag), sheet.line, MovePlace::FIRST, ""))?;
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
    let problem = match stated.next().filter(|second| second.winner() != report.result.winner()) {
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
        penalty: is_penalised.then_some(Penalty::TakenBack {
            offender: at.side,
            costs_point: true,
            extra_time: EXTRA_TIME,
        }),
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
    meant.sort_by_cached_key(|mv| Reverse(board.legal_plies(mv, following, notation)));
    meant.truncate(SUGGESTIONS);
    meant
}

fn wrong_result(sheet: &Sheet, board: &dyn ReplayBoard, report: &CheckReport, rules: Rules) -> Option<Problem> {
    let termination = sheet.tag("Termination").unwrap_or_default().to_lowercase();
    let is_on_time = termination == "time forfeit" || termination.ends_with("on time");
    // Any other termination is an arbiter's decision, which the board does not bind.
    let is_resignation =
        is_blank(&termination) || termination == "normal" || termination.contains("resign") || termination == "terk";
    let ruling = match (report.result, report.standing.ruling()) {
        (GameResult::Unfinished | GameResult::Forfeit(_), _) => return None,
        (GameResult::Win(winner), None) if is_on_time => board.flag_fall(rules, !winner),
        (GameResult::Win(winner), None) if is_resignation => board.resignation(rules, !winner)?,
        (_, ruling) => ruling?,
    };
    if ruling.winner != report.result.winner() {
        return Some(Problem::WrongResult(report.result, ruling));
    }
    let GameResult::Discs(black, white) = report.result else { return None };
    let counted = board.tally()?;
    let stated = [black, white].map(i32::from);
    // The empty squares go to the winner, or are left out.
    let is_right = stated == counted || stated.iter().min() == counted.iter().min() || black == white;
    (!is_right).then(|| Problem::WrongCount(format!("{black}-{white}"), format!("{}-{}", counted[0], counted[1])))
}

/// The protocols' spelling of `text`, which is moves from `fen` as a person writes them.
pub fn read_moves(game: &GameInfo, fen: &str, text: &str) -> Result<Vec<String>, Box<Fault>> {
    let words: Vec<&str> = moves_in(text, MoveDialect::of(game)).collect();
    let read_in = |notation: Notation| {
        let mut board = set_up(game, Some(fen), 1, &mut Vec::new())?;
        let mut moves = Vec::new();
        for word in &words {
            if board.must_pass() && !is_pass(word) && board.play(PASS, notation).is_ok() {
                moves.push(PASS.to_owned());
            }
            if let Err(problem) = board.play(word, notation) {
                let meant = probably_meant(&mut *board, word, &[], notation);
                return Err(Box::new(Fault { meant, ..Fault::new(problem, 1, board.next(), word) }));
            }
            moves.push(board.last_move(MoveFormat::Uci));
        }
        Ok(moves)
    };
    match words.iter().find_map(|word| Notation::shown_by(word)) {
        Some(notation) => read_in(notation),
        None => read_in(Notation::English).or_else(|fault| read_in(Notation::Turkish).map_err(|_| fault)),
    }
}
