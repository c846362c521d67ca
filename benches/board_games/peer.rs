//! An engine in another process, driven over UCI.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, bail};

pub struct Peer {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    moves: u32,
    time: Duration,
}

impl Peer {
    pub fn start(program: &str, game: &str) -> anyhow::Result<Peer> {
        let started = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = started.with_context(|| format!("cannot start {program}"))?;
        let input = process.stdin.take().expect("a pipe was asked for");
        let output = BufReader::new(process.stdout.take().expect("a pipe was asked for"));
        let mut peer = Peer { process, input, output, moves: 0, time: Duration::ZERO };
        peer.ask("uci", "uciok")?;
        peer.ask(&format!("setoption name UCI_Variant value {game}\nisready"), "readyok")?;
        Ok(peer)
    }

    /// The rest of the first line that begins with `word`.
    fn ask(&mut self, commands: &str, word: &str) -> anyhow::Result<String> {
        self.input.write_all(format!("{commands}\n").as_bytes())?;
        for line in (&mut self.output).lines() {
            if let Some(rest) = line?.strip_prefix(word) {
                return Ok(rest.to_owned());
            }
        }
        bail!("an engine ended before its {word}")
    }

    pub fn new_game(&mut self) -> anyhow::Result<()> {
        self.ask("ucinewgame\nisready", "readyok").map(drop)
    }

    pub fn choose(&mut self, moves: &[String], ms: u64) -> anyhow::Result<String> {
        let started = Instant::now();
        let answer = self.ask(&format!("position startpos moves {}\ngo movetime {ms}", moves.join(" ")), "bestmove")?;
        self.moves += 1;
        self.time += started.elapsed();
        Ok(answer.split_whitespace().next().unwrap_or_default().to_owned())
    }

    /// What a move has taken on average, since not every engine keeps to its time.
    pub fn mean_ms(&self) -> f64 {
        1000.0 * self.time.as_secs_f64() / f64::from(self.moves)
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // It may be gone already, and then there is nothing to do.
        let _ = writeln!(self.input, "quit").and_then(|()| self.process.wait());
    }
}
