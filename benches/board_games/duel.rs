//! A match between zeka and one opponent, printed as a row of a table. Every game is played to its end.

use std::time::Duration;

use cpu_time::ThreadTime;
use zeka::catalogue::{Driver, GameInfo};
use zeka::game::{Outcome, Side};
use zeka::records::opening::{MoveOrder, play_random_moves};
use zeka::solve::{Request, Unwatched, Wdl};

use crate::players::Player;

pub const HEADER: &str = "\
| game | wins | draws | losses | score | plies a game | zeka's ms a move | its nodes | the opponent's playouts |
| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: | ---: |";

/// The games whose openings are solved, so that each result can be held against the true value.
const SOLVED: [&str; 2] = ["three-mens-morris", "four-stones"];

pub struct Duel {
    pub entry: &'static GameInfo,
    /// Each opening is played twice, with the sides changed.
    pub games: usize,
    pub opening_plies: usize,
    pub seed: u64,
    pub logs: bool,
}

/// What a player has spent on the moves at which it had a choice.
#[derive(Default)]
struct Effort {
    moves: u32,
    work: u64,
    time: Duration,
}

impl Effort {
    /// Asks `player` for a move, and adds what that took.
    fn choose(&mut self, player: &mut dyn Player) -> String {
        let started = ThreadTime::now();
        let (mv, work) = player.choose();
        self.moves += 1;
        self.work += work;
        self.time += started.elapsed();
        mv
    }
}

impl Duel {
    pub fn play(&self, zeka: &mut dyn Player, opponent: &mut dyn Player) {
        let mut game = self.entry.driver();
        let mut efforts = <[Effort; 2]>::default();
        let mut wins = 0;
        let mut losses = 0;
        let mut plies = 0;
        let mut shortfalls = 0;
        let is_solved = self.opening_plies > 0 && SOLVED.contains(&self.entry.id);
        for number in 0..self.games {
            let side = Side::BOTH[number % 2];
            let mut moves = self.opening(&mut *game, number / 2);
            let due = is_solved.then(|| half_points(true_winner(&mut *game), side));
            let outcome = finish(&mut *game, &mut moves, side, [&mut *zeka, &mut *opponent], &mut efforts);
            wins += usize::from(outcome.winner == Some(side));
            losses += usize::from(outcome.winner == Some(!side));
            shortfalls += usize::from(due.is_some_and(|due| half_points(outcome.winner, side) < due));
            plies += moves.len();
            if self.logs {
                let result = outcome.score_text();
                let ending = outcome.ending;
                eprintln!("{} zeka={side} {result} {ending:?} [{}] {}", self.entry.id, game.fen(), moves.join(" "));
            }
        }
        let draws = self.games - wins - losses;
        let score = 100.0 * (wins as f64 + draws as f64 / 2.0) / self.games as f64;
        let [nodes, playouts] = efforts.each_ref().map(|effort| effort.work / u64::from(effort.moves.max(1)));
        let ms = 1000.0 * efforts[0].time.as_secs_f64() / f64::from(efforts[0].moves);
        let id = self.entry.id;
        let plies = plies / self.games.max(1);
        let note = if is_solved { format!("; {shortfalls} below the true value") } else { String::new() };
        println!(
            "| `{id}` | {wins} | {draws} | {losses} | {score:.0} %{note} | {plies} | {ms:.1} | {nodes} | {playouts} |"
        );
    }

    /// Starts `game` afresh with random moves.
    fn opening(&self, game: &mut dyn Driver, number: usize) -> Vec<String> {
        let mut random = fastrand::Rng::with_seed(zeka::support::zobrist::mix(self.seed << 32 | number as u64));
        game.reset();
        play_random_moves(game, self.opening_plies, MoveOrder::Generated, &mut random)
            .expect("no game ends in its opening")
    }
}

fn half_points(winner: Option<Side>, side: Side) -> u8 {
    winner.map_or(1, |winner| 2 * u8::from(winner == side))
}

fn true_winner(game: &mut dyn Driver) -> Option<Side> {
    match game.solver().solve(&Request::default(), &Unwatched).expect("the solver works").proved.value() {
        Wdl::Win => Some(game.turn()),
        Wdl::Loss => Some(!game.turn()),
        Wdl::Draw => None,
        Wdl::Unknown => panic!("the solver has no value for {}", game.fen()),
    }
}

/// Plays on from `moves`, with the first of `players` as `side`.
fn finish(
    game: &mut dyn Driver,
    moves: &mut Vec<String>,
    side: Side,
    mut players: [&mut dyn Player; 2],
    efforts: &mut [Effort; 2],
) -> Outcome {
    for player in &mut players {
        player.new_game();
        moves.iter().for_each(|mv| player.observe(mv));
    }
    loop {
        if let Some(outcome) = game.outcome() {
            return outcome;
        }
        let mover = usize::from(game.turn() != side);
        let mut legal = game.legal();
        let mv = if legal.len() == 1 { legal.remove(0) } else { efforts[mover].choose(players[mover]) };
        game.play(&mv).expect("a legal move");
        players.iter_mut().for_each(|player| player.observe(&mv));
        moves.push(mv);
    }
}
