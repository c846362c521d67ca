//! A match between zeka and one opponent, as a row of a table. Every game is played to its end.

use std::collections::HashSet;

use anyhow::Context;
use zeka::catalogue::{self, Driver};
use zeka::game::Side;
use zeka::game::limits::{Limits, Signals};
use zeka::learn::boards::LearnedGame;
use zeka::records::opening::{MoveOrder, play_random_moves};

use crate::peer::Peer;

pub const HEADER: &str = "\
| game | wins | draws | losses | score | zeka's ms a move | the opponent's |
| --- | ---: | ---: | ---: | ---: | ---: | ---: |";
const OPENING_NODES: u64 = 10_000;
/// In a game whose score is a margin, an opening with a lead of two points is still open.
const LARGEST_LEAD: i32 = 200;

#[derive(clap::Args)]
pub struct Duel {
    /// The opponent's program
    opponent: String,
    /// The program to measure
    #[arg(long, default_value = env!("CARGO_BIN_EXE_zeka"))]
    zeka: String,
    /// Openings, each of which is played from both sides
    #[arg(long, default_value_t = 50)]
    pairs: usize,
    /// The time for a move
    #[arg(long, default_value_t = 100)]
    ms: u64,
    /// Chooses the openings
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Duel {
    pub fn play(&self, id: &str) -> anyhow::Result<String> {
        let mut game = catalogue::find(id)?.driver();
        let logit = LearnedGame::find(zeka::catalogue::find(id)?)
            .with_context(|| format!("{id} has no learned evaluation"))?
            .features
            .logit;
        let mut engines = [Peer::start(&self.zeka, id)?, Peer::start(&self.opponent, id)?];
        let mut tally = [0; 3];
        for opening in self.openings(&mut *game, (logit / 2).min(LARGEST_LEAD)) {
            for side in Side::BOTH {
                let winner = self.finish(&mut *game, opening.clone(), side, &mut engines)?;
                tally[winner.map_or(1, |winner| 2 * usize::from(winner != side))] += 1;
            }
            eprint!("{id}: {tally:?}\r");
        }
        let [wins, draws, losses] = tally;
        let score = 100.0 * (f64::from(wins) + f64::from(draws) / 2.0) / f64::from(wins + draws + losses);
        let [ours, theirs] = engines.each_ref().map(Peer::mean_ms);
        Ok(format!("| `{id}` | {wins} | {draws} | {losses} | {score:.1} % | {ours:.1} | {theirs:.1} |"))
    }

    /// Different positions after four to eight random plies, in which a short search sees no more than `largest_lead`.
    fn openings(&self, game: &mut dyn Driver, largest_lead: i32) -> Vec<Vec<String>> {
        let mut rng = fastrand::Rng::with_seed(self.seed);
        let mut seen = HashSet::new();
        let attempt = |_| {
            game.reset();
            let moves = play_random_moves(game, rng.usize(4..=8), MoveOrder::Sorted, &mut rng)?;
            seen.insert(game.key()).then_some(())?;
            let best = game.think(Some(&game.legal()), &Limits::nodes(OPENING_NODES), &Signals::start(), &mut |_| {});
            (best.score.to_value().abs() <= largest_lead).then_some(moves)
        };
        (0..1_000 * self.pairs).filter_map(attempt).take(self.pairs).collect()
    }

    /// The winner of the game that goes on from `moves`, with the first of `engines` as `side`.
    fn finish(
        &self,
        game: &mut dyn Driver,
        mut moves: Vec<String>,
        side: Side,
        engines: &mut [Peer; 2],
    ) -> anyhow::Result<Option<Side>> {
        engines.iter_mut().try_for_each(Peer::new_game)?;
        game.reset();
        moves.iter().try_for_each(|mv| game.play(mv))?;
        loop {
            if let Some(outcome) = game.outcome() {
                return Ok(outcome.winner);
            }
            let mut legal = game.legal();
            let engine = &mut engines[usize::from(game.turn() != side)];
            let mv =
                if legal.len() == 1 { legal.remove(0) } else { game.spell(&engine.choose(&moves, self.ms)?)?.text };
            game.play(&mv)?;
            moves.push(mv);
        }
    }
}
