//! Every format that release 6ff0eb9 stored still opens, and what it holds is used.
//!
//! That release wrote `files/`, so they must never be made again by a later one. The values asserted are those that
//! it printed for them. `reversi.net` and `alquerque.net` are those that it embedded. `engine.sh` was written by hand,
//! and `ZEKA` named the release's binary:
//!
//! ```sh
//! zeka datagen games.zg --games 6 --nodes 50 --seed 6 --threads 1
//! zeka tune games.zg --output weights.txt --epochs 1
//! zeka train games.zg --output small.net --hidden 32 --epochs 2 --threads 1
//! # A folder in the network's place makes the last step fail, which leaves the checkpoint.
//! mkdir run.net; zeka train games.zg --output run.net --hidden 32 --epochs 2 --threads 1; rmdir run.net; rm *.svg
//!
//! zeka solve fanorona-3x3 --tables .
//! zeka solve othello --fen '8/4b2w/3bbbbw/bbbbbbww/bbwbbbww/bwwwbbbw/wwwwwwww/b2bbbbw b' \
//!     --all-moves --memory 1 --threads 1 --tables .
//!
//! match='zeka match -engine cmd=./engine.sh name=a depth=1 -engine cmd=./engine.sh name=b depth=3
//!     -variant three-mens-morris -rounds 3 -srand 5 -concurrency 1'
//! for shard in 1 2; do
//!     zeka perft 3 --shard $shard/2 --json perft-$shard.json
//!     $match -shard $shard/2 -json match-$shard.json
//! done
//! # A folder whose name is not UTF-8 is left out of the state. The state is then cut as by a kill after four games.
//! mkdir $'\xff'; cp engine.sh $'\xff'; (cd $'\xff'; $match -config file=state -pgnout match.pgn)
//! head -n 5 $'\xff'/state > match.state; mv $'\xff'/match.pgn .; rm -r $'\xff'
//!
//! printf 'e4\ne5\nKe3\nNf3\nsave chess.pgn\n' | zeka play --friend --side second --rules school --clock 10+5 --lang en
//! printf 'resign\nnew\nsave mangala.pgn\n' | zeka play mangala --level 1 --lang en
//! ```
//!
//! `storage.json` is the `localStorage` of its page after 1. e4 e5 2. Nf3 between friends, under the school rules on a
//! clock of 5+0, with one illegal move, in Turkish with English notation. `tests/clients/browser/table.test.js` gives
//! it to a browser.

mod learning;
mod playing;
mod solving;
mod testing;

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use tempfile::TempDir;

const ZEKA: &str = env!("CARGO_BIN_EXE_zeka");

/// A copy of the release's files, for one test to work in.
struct Folder(TempDir);

/// What a command printed.
struct Printed {
    out: String,
    err: String,
}

impl Folder {
    fn new() -> Folder {
        let folder = tempfile::tempdir().unwrap();
        for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/release/files")).unwrap() {
            let entry = entry.unwrap();
            fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
        }
        Folder(folder)
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    /// Runs zeka with the shell's words of `line`, and with `input` typed in. It must succeed.
    #[track_caller]
    fn run_with(&self, line: &str, input: &str) -> Printed {
        let mut child = Command::new(ZEKA)
            .args(shlex::split(line).unwrap())
            .current_dir(self.0.path())
            .env("ZEKA", ZEKA)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let out = String::from_utf8(output.stdout).unwrap();
        let err = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "zeka {line}\n{out}{err}");
        Printed { out, err }
    }

    #[track_caller]
    fn run(&self, line: &str) -> Printed {
        self.run_with(line, "")
    }
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

/// The number that follows the first `label` in `text`.
#[track_caller]
fn number_after(text: &str, label: &str) -> f64 {
    let (_, rest) = text.split_once(label).unwrap_or_else(|| panic!("{label:?} is not in:\n{text}"));
    rest.split_whitespace().next().unwrap().replace(',', "").parse().unwrap()
}
