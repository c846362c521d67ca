//! GRhino, an Othello program, driven over the Go Text Protocol.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use anyhow::Context;
use zeka::game::Side;

use crate::players::Player;

pub struct Rhino {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    turn: Side,
    /// Whether it has made the move that it is about to be told of.
    has_moved: bool,
}

impl Rhino {
    /// Its opening book and its deeper search of endings stay as they come.
    pub fn start(program: &str) -> anyhow::Result<Rhino> {
        let mut process = Command::new(program)
            .arg("--mid=4")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .with_context(|| format!("cannot start {program}, which is in Debian's package grhino"))?;
        let input = process.stdin.take().expect("a pipe was asked for");
        let output = process.stdout.take().expect("a pipe was asked for");
        Ok(Rhino { process, input, output: BufReader::new(output), turn: Side::White, has_moved: false })
    }

    fn ask(&mut self, command: &str) -> String {
        writeln!(self.input, "{command}").expect("GRhino reads");
        let mut lines = (&mut self.output).lines().map(|line| line.expect("GRhino writes text"));
        let answer = lines.find(|line| !line.is_empty()).expect("GRhino answers");
        let accepted = answer.strip_prefix('=').unwrap_or_else(|| panic!("GRhino refused '{command}': {answer}"));
        accepted.trim().to_ascii_lowercase()
    }

    /// zeka's White moves first, as Othello's Black does.
    fn colour(&self) -> &'static str {
        self.turn.pick("black", "white")
    }
}

impl Player for Rhino {
    fn new_game(&mut self) {
        self.ask("boardsize 8");
        self.ask("clear_board");
        self.turn = Side::White;
    }

    /// GRhino passes without being told.
    fn observe(&mut self, mv: &str) {
        if !std::mem::take(&mut self.has_moved) && mv != "0000" {
            self.ask(&format!("play {} {mv}", self.colour()));
        }
        self.turn = !self.turn;
    }

    fn choose(&mut self) -> (String, u64) {
        self.has_moved = true;
        (self.ask(&format!("genmove {}", self.colour())), 0)
    }
}

impl Drop for Rhino {
    fn drop(&mut self) {
        // It may be gone already, and then there is nothing to do.
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
