//! Runs zeka in a folder of its own, and reads what it leaves there.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use zeka::records::read::{Games, MoveDialect, Sheet};

use crate::puppet;

pub const ZEKA: &str = env!("CARGO_BIN_EXE_zeka");

pub struct Folder(tempfile::TempDir);

pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

/// The flag for a puppet with a name and orders.
pub fn engine(name: &str, orders: &str) -> String {
    format!("-engine name={name} {}", shlex::try_quote(&format!("cmd={}", puppet::command(orders))).unwrap())
}

/// The start of a match between two sound puppets, `a` the stronger.
pub fn sound_match() -> String {
    format!("match {} {} -like zeka -each nodes=1", engine("a", "style=greedy"), engine("b", ""))
}

impl Folder {
    pub fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    /// Empty if there is no such file.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// Every file by its name.
    pub fn contents(&self) -> BTreeMap<String, Vec<u8>> {
        let entries = fs::read_dir(self.0.path()).unwrap().map(Result::unwrap);
        entries
            .map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap_or_default()))
            .collect()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub fn games(&self, name: &str) -> Vec<Sheet> {
        self.games_in(name, MoveDialect::Chess)
    }

    /// The games of a PGN file, in the order of their numbers.
    pub fn games_in(&self, name: &str, dialect: MoveDialect) -> Vec<Sheet> {
        let mut games: Vec<Sheet> = Games::new(self.read(name).as_bytes(), dialect).map(Result::unwrap).collect();
        assert!(games.iter().all(|game| game.flaw.is_none() && game.result.is_some()), "{}", self.read(name));
        games.sort_by_key(|game| tag(game, "GameNumber").parse::<u64>().unwrap());
        games
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(ZEKA);
        command.args(shlex::split(line).unwrap()).current_dir(self.0.path()).stdin(Stdio::null());
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        self.run_with(line, "")
    }

    pub fn run_with(&self, line: &str, typed: &str) -> Ran {
        let mut command = self.command(line);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(typed.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Ran { code: output.status.code(), out: text(&output.stdout), err: text(&output.stderr) }
    }

    #[track_caller]
    pub fn succeed(&self, line: &str) -> Ran {
        let ran = self.run(line);
        assert_eq!(ran.code, Some(0), "{}", ran.err);
        ran
    }

    /// Checks that `line` is refused as bad usage, with `cause` in the message.
    #[track_caller]
    pub fn refuse(&self, line: &str, cause: &str) {
        let ran = self.run(line);
        assert_eq!(ran.code, Some(2), "{line}: {}", ran.err);
        assert_has(&ran.err, cause);
    }
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

pub fn tag<'a>(game: &'a Sheet, name: &str) -> &'a str {
    game.tag(name).unwrap_or_default()
}

pub fn tags<'a>(games: &'a [Sheet], name: &str) -> Vec<&'a str> {
    games.iter().map(|game| tag(game, name)).collect()
}

/// All that repeats when a game is played again: not its times.
pub fn outlines(games: &[Sheet]) -> Vec<String> {
    let outline = |game: &Sheet| {
        let head = ["GameNumber", "Round", "White", "Black", "FEN", "Result"].map(|name| tag(game, name));
        head.into_iter().chain(game.main_line()).collect::<Vec<_>>().join(" ")
    };
    games.iter().map(outline).collect()
}

#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !condition() {
        assert!(Instant::now() < deadline, "it never came true");
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// An outside program, or `None` with a word that the test is skipped.
pub fn outside_program(name: &str) -> Option<PathBuf> {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let found = std::env::split_paths(&path)
        .chain(["/usr/games".into()])
        .map(|folder| folder.join(name))
        .find(|file| file.is_file());
    if found.is_none() {
        eprintln!("skipped: {name} is not installed");
    }
    found
}
