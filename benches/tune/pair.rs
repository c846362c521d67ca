//! Two games of chess from one opening, between two settings of the search, on one thread.

use std::time::Duration;

use cpu_time::ThreadTime;
use zeka::chess::Chess;
use zeka::chess::variants::Standard;
use zeka::engine::Engine;
use zeka::engine::knobs::{self, Values};
use zeka::game::limits::{Limits, Signals};
use zeka::game::score::Value;
use zeka::game::settings::Settings;
use zeka::game::{Game, Record, Searcher};

const WIN_LEAD: Value = 450;
const WIN_PLIES: usize = 4;
const DRAW_LEAD: Value = 10;
const DRAW_PLIES: usize = 10;
const EARLIEST_DRAW: usize = 60;

/// How the first setting did against the second.
pub struct Pair {
    /// From 0 to 4.
    pub half_points: usize,
    /// The logarithm of its CPU time over the other's.
    pub slowness: f64,
}

struct Player {
    engine: Engine<Standard>,
    values: Values,
    time: Duration,
}

pub fn play(opening: Chess, settings: [Values; 2], nodes: u64) -> Pair {
    let mut players = settings.map(|values| {
        let mut engine = Engine::default();
        engine.configure(&Settings { hash_mb: 1 + nodes as usize / 10_000, ..Settings::default() });
        Player { engine, values, time: Duration::ZERO }
    });
    let wins: i32 = [0, 1].into_iter().map(|opener| game(opening, &mut players, opener, nodes)).sum();
    Pair { half_points: (2 + wins) as usize, slowness: players[0].time.div_duration_f64(players[1].time).ln() }
}

/// 1, 0 or -1 for the first of `players`.
fn game(opening: Chess, players: &mut [Player; 2], opener: usize, nodes: u64) -> i32 {
    players.iter_mut().for_each(|player| player.engine.forget());
    let (mut record, mut scores) = (Record::new(opening), Vec::new());
    loop {
        let turn = (opener + scores.len()) % 2;
        let (player, sign, mover) = (&mut players[turn], [1, -1][turn], record.position().turn());
        knobs::turn(player.values);
        let started = ThreadTime::now();
        let best = player.engine.best_move(&record, &Limits::nodes(nodes), &Signals::start());
        player.time += started.elapsed();
        scores.push(sign * best.score.to_value());
        record.play(best.line[0]);
        if let Some(outcome) = record.outcome() {
            return outcome.winner.map_or(0, |winner| if winner == mover { sign } else { -sign });
        }
        if let Some(result) = adjudicated(&scores) {
            return result;
        }
    }
}

fn adjudicated(scores: &[Value]) -> Option<i32> {
    let lasts = |plies: usize, holds: &dyn Fn(Value) -> bool| {
        scores.iter().rev().take_while(|&&score| holds(score)).count() >= plies
    };
    let is_level = scores.len() > EARLIEST_DRAW && lasts(DRAW_PLIES, &|score| score.abs() < DRAW_LEAD);
    [1, -1].into_iter().find(|sign| lasts(WIN_PLIES, &|score| sign * score > WIN_LEAD)).or(is_level.then_some(0))
}
