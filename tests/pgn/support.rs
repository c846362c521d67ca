//! What the tests of the arbiter share.

use std::io::Write;
use std::process::{Command, Stdio};

use zeka::chess::{Chess, Square};
use zeka::game::Game;
use zeka::game::messages::{Lang, Say};
use zeka::records::arbiter::{self, CheckReport, MoveFormat, Options};
use zeka::records::notation::Notation;
use zeka::records::rulings::Rules;

pub const ENGLISH: MoveFormat = MoveFormat::Algebraic(Notation::English);
pub const TURKISH: MoveFormat = MoveFormat::Algebraic(Notation::Turkish);

pub fn reports_with(input: impl AsRef<[u8]>, options: &Options) -> Vec<CheckReport> {
    let items = arbiter::items(input.as_ref(), false, options.game).unwrap();
    items.map(|item| arbiter::check(&item.unwrap(), options)).collect()
}

pub fn reports(input: impl AsRef<[u8]>) -> Vec<CheckReport> {
    reports_with(input, &Options::default())
}

/// The report on an input that holds one game.
#[track_caller]
pub fn report_under(rules: Rules, input: impl AsRef<[u8]>) -> CheckReport {
    let mut reports = reports_with(input, &Options { rules, ..Options::default() });
    assert_eq!(reports.len(), 1, "{reports:?}");
    reports.remove(0)
}

#[track_caller]
pub fn report(input: impl AsRef<[u8]>) -> CheckReport {
    report_under(Rules::Fide, input)
}

/// The last position of a game that has no fault.
#[track_caller]
pub fn final_fen(input: &str) -> String {
    let report = report(input);
    assert_eq!(report.fault, None, "{input}");
    report.fen.unwrap()
}

/// The ply of a game's fault and its reason, without suggestions.
#[track_caller]
pub fn fault(input: &str) -> (usize, String) {
    let fault = report(input).fault.unwrap_or_else(|| panic!("no fault in {input}"));
    (fault.at.ply, fault.problem.say(Lang::English))
}

pub fn from(fen: &str, moves: &str) -> String {
    format!("[FEN \"{fen}\"]\n\n{moves}")
}

pub fn convert(input: &str, format: MoveFormat) -> String {
    let options = Options::default();
    let items = arbiter::items(input.as_bytes(), false, options.game).unwrap().map(Result::unwrap);
    items.map(|item| arbiter::convert(&item, &arbiter::check(&item, &options), format).unwrap()).collect()
}

/// The moves of a converted game on one line.
pub fn movetext(pgn: &str) -> String {
    pgn.split_once("\n\n").unwrap().1.split_whitespace().collect::<Vec<_>>().join(" ").replace(" )", ")")
}

pub fn position(fen: &str) -> Chess {
    Chess::from_fen(fen).unwrap()
}

pub fn square(name: &str) -> Square {
    Square::parse(name.as_bytes()).unwrap()
}

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_zeka"));
    command.arg("pgn").args(args).env_remove("LANGUAGE").env("LC_ALL", "en_US.UTF-8");
    command
}

pub fn run(mut command: Command, input: impl AsRef<[u8]>) -> Run {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = std::thread::scope(|scope| {
        // The program may rightly stop reading early.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap_or_else(|| panic!("killed: {err}")), out, err }
}

pub fn zeka(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    run(command(args), input)
}
