//! A plain release build against its peers, in one run: `make bench-peers`.
//!
//! This program and `cozy-chess` are built for the processor at hand, and so is the second zeka that it measures.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use cozy_chess::Board;

/// Each figure is the best of this many turns, which the contenders take alternately.
const ROUNDS: usize = 5;
const HASH_MB: u64 = 64;
const PERFTS: [(&str, &str, u32); 5] = [
    ("opening", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 6),
    ("tactical middlegame", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 5),
    ("quiet middlegame", "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 5),
    ("rook endgame", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 7),
    ("promotion endgame", "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - - 0 1", 6),
];

fn cozy_perft(board: &Board, depth: u32) -> u64 {
    let mut total = 0;
    board.generate_moves(|moves| {
        if depth == 1 {
            total += moves.len() as u64;
        } else {
            for mv in moves {
                let mut next = board.clone();
                next.play_unchecked(mv);
                total += cozy_perft(&next, depth - 1);
            }
        }
        false
    });
    total
}

fn output(program: &str, arguments: &[&str]) -> String {
    let output = Command::new(program).args(arguments).output().unwrap_or_else(|error| panic!("{program}: {error}"));
    assert!(output.status.success(), "{program}: {output:?}");
    String::from_utf8_lossy(&[output.stderr, output.stdout].concat()).into_owned()
}

/// The last whole number in `text`.
fn last_number(text: &str) -> u64 {
    text.split_whitespace().rev().find_map(|word| word.parse().ok()).expect("the output holds a number")
}

/// Nodes a second. zeka's figure includes starting the program.
fn speed(count: impl FnOnce() -> u64) -> (u64, f64) {
    let started = Instant::now();
    let nodes = count();
    (nodes, nodes as f64 / started.elapsed().as_secs_f64())
}

fn zeka_perft(zeka: &str, fen: &str, depth: u32, threads: &str) -> (u64, f64) {
    speed(|| {
        last_number(&output(zeka, &["perft", &depth.to_string(), "--fen", fen, "--hash", "0", "--threads", threads]))
    })
}

fn highest<const N: usize>(mut round: impl FnMut() -> [f64; N]) -> [f64; N] {
    let mut highest = [f64::MIN; N];
    for _ in 0..ROUNDS {
        for (best, new) in highest.iter_mut().zip(round()) {
            *best = best.max(new);
        }
    }
    highest
}

fn perft(zeka: &str) {
    let mut product = 1.0;
    for (name, fen, depth) in PERFTS {
        let board = Board::from_fen(fen, false).expect("the FEN is valid");
        let [ours, theirs] = highest(|| {
            let ours = zeka_perft(zeka, fen, depth, "1");
            let theirs = speed(|| cozy_perft(&board, depth));
            assert_eq!(ours.0, theirs.0, "{name}");
            [ours.1, theirs.1]
        });
        println!(
            "perft, {name}: zeka {:.0} M/s, cozy-chess {:.0} M/s, ratio {:.2}",
            ours / 1e6,
            theirs / 1e6,
            ours / theirs
        );
        product *= ours / theirs;
    }
    println!("perft, geometric mean of the ratios: {:.2}", product.powf(1.0 / PERFTS.len() as f64));
    let [one, two] = highest(|| ["1", "2"].map(|threads| zeka_perft(zeka, PERFTS[0].1, 7, threads).1));
    println!("perft, two threads to one: {:.2}", two / one);
}

/// Starts an engine, and returns it once it has answered `commands` with a line that begins with `last`.
fn talk(program: &str, commands: &str, last: &str) -> Child {
    let mut child = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("it starts");
    child.stdin.as_mut().expect("it is piped").write_all(commands.as_bytes()).expect("it listens");
    let lines = BufReader::new(child.stdout.as_mut().expect("it is piped")).lines();
    assert!(lines.map_while(Result::ok).any(|line| line.starts_with(last)), "{program} never said {last}");
    child
}

fn start_milliseconds(program: &str) -> f64 {
    let started = Instant::now();
    let mut child = talk(program, "uci\nisready\n", "readyok");
    let time = started.elapsed();
    child.wait().expect("it ends with its input");
    time.as_secs_f64() * 1e3
}

fn peak_megabytes(zeka: &str) -> Option<u64> {
    let commands = format!("setoption name Hash value {HASH_MB}\nsetoption name Threads value 2\ngo movetime 2000\n");
    let mut child = talk(zeka, &commands, "bestmove");
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id()));
    child.wait().expect("it ends with its input");
    Some(last_number(status.ok()?.lines().find(|line| line.starts_with("VmHWM"))?).div_ceil(1024))
}

fn search(zeka: &str, stockfish: &str) {
    let native = env!("CARGO_BIN_EXE_zeka");
    let bench = |program| {
        let is_total = |line: &&str| line.starts_with("Nodes/second") || line.ends_with(" nps");
        last_number(output(program, &["bench"]).lines().rfind(is_total).expect("a bench ends in its speed")) as f64
    };
    let [plain, native, peer] = highest(|| [zeka, native, stockfish].map(bench));
    println!("bench: zeka {plain} nps, Stockfish {peer} nps, ratio {:.2}", plain / peer);
    println!("bench: native zeka {native} nps, plain to native {:.3}", plain / native);
    let [ours, theirs] = highest(|| [zeka, stockfish].map(|program| -start_milliseconds(program)));
    println!("start to readyok: zeka {:.1} ms, Stockfish {:.1} ms", -ours, -theirs);
    if let Some(peak) = peak_megabytes(zeka) {
        println!("peak resident memory on two threads: Hash + {} MB", peak - HASH_MB);
    }
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let [zeka, stockfish] = arguments.as_slice() else {
        return println!("skipped: run 'make bench-peers', which builds the peers and names the programs");
    };
    perft(zeka);
    search(zeka, stockfish);
}
