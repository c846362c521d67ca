//! A running engine, and the checks that every search must pass.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use shakmaty::fen::Fen;
use shakmaty::uci::UciMove;
use shakmaty::{CastlingMode, Chess, Position, PositionError};

pub const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
pub const MATE_IN_ONE: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";
pub const MATED: &str = "R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1";
/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub fn zeka() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_zeka"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// All that the engine says to `input` after its banner. It must exit quietly with status 0.
pub fn run(input: impl AsRef<[u8]>) -> Vec<String> {
    let mut session = Session::start();
    session.send_bytes(input.as_ref());
    session.finish()
}

pub struct Session {
    child: Child,
    lines: Receiver<String>,
}

impl Session {
    pub fn start() -> Session {
        Session::of(&mut zeka())
    }

    pub fn of(command: &mut Command) -> Session {
        let mut child = command.spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = channel();
        std::thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        let session = Session { child, lines };
        assert_eq!(session.until("zeka ").len(), 1);
        session
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.child.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn send(&mut self, lines: &str) {
        self.send_bytes(format!("{lines}\n").as_bytes());
    }

    /// The lines up to and with the first that begins with `start`.
    pub fn until(&self, start: &str) -> Vec<String> {
        let mut lines = Vec::<String>::new();
        while !lines.last().is_some_and(|line| line.starts_with(start)) {
            lines.push(self.lines.recv_timeout(PATIENCE).unwrap_or_else(|_| panic!("no '{start}' after {lines:#?}")));
        }
        lines
    }

    /// What the engine says to `lines` before it is ready again.
    pub fn ask(&mut self, lines: &str) -> Vec<String> {
        self.send(&format!("{lines}\nisready"));
        let mut answer = self.until("readyok");
        answer.pop();
        answer
    }

    pub fn search(&mut self, lines: &str) -> Vec<String> {
        self.send(lines);
        self.until("bestmove")
    }

    /// The remaining lines of an engine that ends without being closed.
    pub fn exit(mut self) -> Vec<String> {
        let lines = std::iter::from_fn(|| match self.lines.recv_timeout(PATIENCE) {
            Err(std::sync::mpsc::RecvTimeoutError::Timeout) => panic!("the engine does not exit"),
            line => line.ok(),
        });
        let lines = lines.collect();
        assert_eq!(std::io::read_to_string(self.child.stderr.take().unwrap()).unwrap(), "");
        assert!(self.child.wait().unwrap().success());
        lines
    }

    pub fn finish(mut self) -> Vec<String> {
        drop(self.child.stdin.take());
        self.exit()
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub fn starting<'a>(lines: &'a [String], start: &str) -> Vec<&'a str> {
    lines.iter().map(String::as_str).filter(|line| line.starts_with(start)).collect()
}

pub fn errors(lines: &[String]) -> Vec<&str> {
    starting(lines, "info string error: ")
}

pub fn warnings(lines: &[String]) -> Vec<&str> {
    starting(lines, "info string warning: ")
}

/// The words after the first `name` in `line`.
pub fn after<'a>(line: &'a str, name: &str) -> Vec<&'a str> {
    line.split(' ').skip_while(|&word| word != name).skip(1).collect()
}

/// The one `bestmove` among `lines`.
pub fn best(lines: &[String]) -> &str {
    let answers = starting(lines, "bestmove ");
    assert_eq!(answers.len(), 1, "{lines:#?}");
    after(answers[0], "bestmove")[0]
}

/// The last score, such as `mate 2`.
pub fn score(lines: &[String]) -> String {
    after(starting(lines, "info depth").last().unwrap(), "score")[..2].join(" ")
}

/// The `bestmove`, after another library has found every line legal, and every mate at its stated distance.
pub fn checked_best<'a>(fen: &str, lines: &'a [String]) -> &'a str {
    let root = fen.parse::<Fen>().unwrap().into_position(CastlingMode::Chess960);
    let root: Chess = root.or_else(PositionError::ignore_too_much_material).unwrap();
    let infos = starting(lines, "info depth");
    for info in &infos {
        let mut position = root.clone();
        let line = after(info, "pv");
        for text in &line {
            position.play_unchecked(text.parse::<UciMove>().unwrap().to_move(&position).expect(info));
        }
        if let Some(moves) = after(info, "mate").first().filter(|_| !info.contains("bound")) {
            let moves: i32 = moves.parse().unwrap();
            assert!(position.is_checkmate() && line.len() as i32 == (2 * moves - 1).max(-2 * moves), "{info}");
        }
    }
    let last = infos.iter().rfind(|info| info.contains(" multipv 1 ")).unwrap();
    assert_eq!(after(last, "pv")[0], best(lines));
    best(lines)
}
