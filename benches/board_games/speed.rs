//! Speed in processor time: perft against the kish crate, and each game's search against chess's.

use std::hint::black_box;

use cpu_time::ThreadTime;
use zeka::boards::turkish_draughts::TurkishDraughts;
use zeka::catalogue::{self, Driver, GameInfo};
use zeka::game::Game;
use zeka::game::limits::{Limits, Signals};
use zeka::game::report::Best;
use zeka::learn::boards::LearnedGame;

const PERFT_DEPTH: u32 = 8;
const PERFT_ROUNDS: usize = 3;
/// A search is timed over this many nodes in all, in moves of a tenth as many.
const NODES: u64 = 1_000_000;

pub fn run() {
    compare_perft();
    compare_searches();
}

fn seconds(work: impl FnOnce() -> u64) -> (u64, f64) {
    let started = ThreadTime::now();
    (black_box(work()), started.elapsed().as_secs_f64())
}

/// The counts differ a little: kish counts every route of a capture, and zeka every distinct capture.
fn compare_perft() {
    let mut ours = 0.0;
    let mut theirs = 0.0;
    for _ in 0..PERFT_ROUNDS {
        let speed = |(leaves, time): (u64, f64)| leaves as f64 / time / 1e6;
        ours = speed(seconds(|| black_box(TurkishDraughts::start()).perft(PERFT_DEPTH))).max(ours);
        theirs = speed(seconds(|| black_box(kish::Board::new_default()).perft(PERFT_DEPTH.into()))).max(theirs);
    }
    let ratio = ours / theirs;
    println!(
        "Turkish draughts perft {PERFT_DEPTH}: zeka {ours:.0}, kish {theirs:.0} million leaves a second: {ratio:.2}\n"
    );
}

fn compare_searches() {
    println!("| game | million nodes a second | times chess |\n| --- | ---: | ---: |");
    for entry in catalogue::all().filter(|entry| entry.fairy.is_none() && LearnedGame::find(entry).is_some()) {
        // Chess is timed again beside each game, in case the machine's load changes.
        let speed = search_speed(entry);
        let chess = search_speed(catalogue::chess());
        println!("| `{}` | {:.1} | {:.2} |", entry.id, speed / 1e6, speed / chess);
    }
}

/// Naming the moves keeps the solver's tables from answering in the search's place.
fn search(game: &mut dyn Driver, nodes: u64) -> Best<String> {
    game.think(Some(&game.legal()), &Limits::nodes(nodes), &Signals::start(), &mut |_| {})
}

/// Nodes a second over positions from all through a game, in which every third move is random.
fn search_speed(entry: &GameInfo) -> f64 {
    let mut game = entry.driver();
    let mut random = fastrand::Rng::with_seed(1);
    let mut nodes = 0;
    let mut time = 0.0;
    while nodes < NODES {
        if game.outcome().is_some() {
            game.reset();
            game.forget();
        }
        let (searched, spent) = seconds(|| search(&mut *game, NODES / 10).nodes);
        nodes += searched;
        time += spent;
        for ply in 0..6 {
            if game.outcome().is_none() {
                let mut best = search(&mut *game, 500).line;
                let mv = if ply % 3 == 0 { random.choice(game.legal()).expect("a move") } else { best.swap_remove(0) };
                game.play(&mv).expect("a legal move");
            }
        }
    }
    nodes as f64 / time
}
