//! The results so far, and their counts for each pairing.

use std::cmp::Ordering;
use std::ops::{Add, Not};

use serde::{Deserialize, Serialize};

use super::schedule::{Grouping, SETS, Schedule};
use super::stats::{Estimate, Hypothesis, Sample, Sprt};
use crate::game::Side;
use crate::game::shard::Shard;
use crate::testing::ratings::{self, Meeting};

/// Marks a game that has no result yet.
pub(super) const UNPLAYED: u8 = b'.';

/// What the results belong to: all that is needed to count and present them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchPlan {
    /// A checksum of every setting that shapes the games. The shards of one run share it.
    pub run: String,
    pub game: String,
    pub names: Vec<String>,
    /// The time control, threads, table and book, for headings.
    pub conditions: String,
    pub schedule: Schedule,
    pub sprt: Option<Sprt>,
    /// Whether the statistics count pairs rather than single games.
    pub counts_pairs: bool,
}

/// Counts from one engine's side, each list with the worst result first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ResultCounts {
    pub games: [u64; 3],
    /// The same by the side that it had.
    pub by_side: [[u64; 3]; 2],
    pub pairs: [u64; 5],
    /// The even pairs that were a win and a loss rather than two draws.
    pub split_pairs: u64,
    pub five_set_matches: [u64; 3],
}

impl ResultCounts {
    pub fn game_count(&self) -> u64 {
        self.games.iter().sum()
    }

    pub fn points(&self) -> f64 {
        self.games[2] as f64 + self.games[1] as f64 / 2.0
    }

    fn sample(&self, counts_pairs: bool) -> Sample {
        if counts_pairs { Sample::Pairs(self.pairs) } else { Sample::Games(self.games) }
    }

    /// Points a game; one half before the first.
    pub fn score(&self) -> f64 {
        if self.game_count() == 0 { 0.5 } else { self.points() / self.game_count() as f64 }
    }
}

fn sum<const N: usize>(left: [u64; N], right: [u64; N]) -> [u64; N] {
    std::array::from_fn(|index| left[index] + right[index])
}

impl Add for ResultCounts {
    type Output = ResultCounts;

    fn add(self, other: ResultCounts) -> ResultCounts {
        ResultCounts {
            games: sum(self.games, other.games),
            by_side: Side::BOTH.map(|side| sum(self.by_side[side], other.by_side[side])),
            pairs: sum(self.pairs, other.pairs),
            split_pairs: self.split_pairs + other.split_pairs,
            five_set_matches: sum(self.five_set_matches, other.five_set_matches),
        }
    }
}

/// The opponent's view.
impl Not for ResultCounts {
    type Output = ResultCounts;

    fn not(mut self) -> ResultCounts {
        self.games.reverse();
        self.by_side.as_flattened_mut().reverse();
        self.pairs.reverse();
        self.five_set_matches.reverse();
        self
    }
}

/// The letter under which a result is stored.
pub(super) fn result_letter(winner: Option<Side>) -> u8 {
    winner.map_or(b'=', |side| side.letter() as u8)
}

pub struct Rank {
    pub engine: usize,
    pub tally: ResultCounts,
    pub estimate: Estimate,
}

#[derive(Clone, Debug)]
pub struct Scores {
    pub plan: MatchPlan,
    pub shard: Shard,
    /// A letter for each place in the shard's list: a match's memory grows by this byte a game and no more.
    results: Vec<u8>,
    /// For each pairing, from its first engine's side.
    tallies: Vec<ResultCounts>,
}

impl Scores {
    pub fn new(plan: MatchPlan, shard: Shard) -> Scores {
        Scores {
            tallies: vec![ResultCounts::default(); plan.schedule.pairings.len()],
            plan,
            shard,
            results: Vec::new(),
        }
    }

    pub(super) fn results(&self) -> &[u8] {
        &self.results
    }

    /// Half points for the first engine of the game's pairing.
    fn half_points(&self, place: u64) -> Option<usize> {
        let letter = *self.results.get(place as usize).filter(|&&letter| letter != UNPLAYED)?;
        let [white, black] = self.plan.schedule.fixture(self.shard, place)?.players;
        let first_engines_win = if white < black { b'w' } else { b'b' };
        Some(match letter {
            b'=' => 1,
            _ if letter == first_engines_win => 2,
            _ => 0,
        })
    }

    pub(super) fn is_played(&self, place: u64) -> bool {
        self.half_points(place).is_some()
    }

    /// Enters a result. False if there is no such game or result, or the game has one already.
    pub(super) fn record(&mut self, place: u64, letter: u8) -> bool {
        let Some(fixture) = self.plan.schedule.fixture(self.shard, place) else { return false };
        if !b"wb=".contains(&letter) || self.is_played(place) {
            return false;
        }
        self.results.resize(self.results.len().max(place as usize + 1), UNPLAYED);
        self.results[place as usize] = letter;
        let size = self.plan.schedule.group_size();
        let group: Vec<_> = (0..size).map(|leg| self.half_points(place - place % size + leg)).collect();
        let tally = &mut self.tallies[fixture.pairing];
        if let Some(half_points) = group[(place % size) as usize] {
            tally.games[half_points] += 1;
            tally.by_side[usize::from(fixture.players[0] > fixture.players[1])][half_points] += 1;
        }
        let group_total: Option<usize> = group.into_iter().sum();
        match (self.plan.schedule.grouping, group_total) {
            (Grouping::Pair, Some(total)) => {
                tally.pairs[total] += 1;
                tally.split_pairs += u64::from(total == 2 && letter != b'=');
            }
            (Grouping::FiveSets, Some(total)) => match total.cmp(&(SETS as usize)) {
                Ordering::Less => tally.five_set_matches[0] += 1,
                Ordering::Equal => tally.five_set_matches[1] += 1,
                Ordering::Greater => tally.five_set_matches[2] += 1,
            },
            _ => {}
        }
        true
    }

    pub fn game_count(&self) -> u64 {
        self.tallies.iter().map(ResultCounts::game_count).sum()
    }

    /// Each pairing with its first engine's results.
    pub fn pairings(&self) -> impl Iterator<Item = ([usize; 2], ResultCounts)> {
        self.plan.schedule.pairings.iter().copied().zip(self.tallies.iter().copied())
    }

    /// An engine's results against all its opponents.
    pub fn tally(&self, engine: usize) -> ResultCounts {
        let mut total = ResultCounts::default();
        for ([first, second], tally) in self.pairings() {
            if first == engine {
                total = total + tally;
            } else if second == engine {
                total = total + !tally;
            }
        }
        total
    }

    pub fn estimate(&self, tally: &ResultCounts) -> Estimate {
        let has_pairs = self.plan.counts_pairs && tally.pairs != [0; 5];
        tally.sample(has_pairs).estimate()
    }

    /// The strongest engine first. The ratings of more than two are fitted together, around 0.
    pub fn ranking(&self) -> Vec<Rank> {
        let engines = self.plan.names.len();
        let meeting = |(players, tally): ([usize; 2], ResultCounts)| Meeting { players, results: tally.games };
        let meetings: Vec<Meeting> = self.pairings().map(meeting).collect();
        let fitted = (engines > 2).then(|| ratings::fit(engines, &meetings, None, false).ratings);
        let rank = |engine: usize| {
            let tally = self.tally(engine);
            let mut estimate = self.estimate(&tally);
            if let Some(ratings) = &fitted {
                estimate = Estimate { elo: ratings[engine].elo, elo_error: ratings[engine].error, ..estimate };
            }
            Rank { engine, tally, estimate }
        };
        let mut ranks: Vec<Rank> = (0..engines).map(rank).collect();
        ranks.sort_by(|left, right| right.estimate.elo.total_cmp(&left.estimate.elo));
        ranks
    }

    pub fn sprt_counts_pairs(&self) -> bool {
        self.plan.counts_pairs && self.plan.sprt.is_some_and(|sprt| sprt.model.can_count_pairs())
    }

    /// The first engine's log-likelihood ratio, if there is an SPRT.
    pub fn llr(&self) -> Option<f64> {
        Some(self.plan.sprt?.llr(&self.tally(0).sample(self.sprt_counts_pairs())))
    }

    /// What the SPRT accepts. A shard decides nothing: stopping on a part of the games would bias the whole.
    pub fn accepted(&self) -> Option<Hypothesis> {
        if self.shard != Shard::WHOLE {
            return None;
        }
        self.plan.sprt?.accepted(self.llr()?)
    }

    /// After how many games at a time the SPRT may end the match.
    pub(super) fn stride(&self) -> u64 {
        let schedule = &self.plan.schedule;
        if self.plan.counts_pairs || schedule.convention().is_zeka() { schedule.group_size() } else { 1 }
    }

    /// Whether both games of the pair with this game's number are played.
    pub fn has_whole_pair(&self, number: u64) -> bool {
        let group = (number - 1) / 2 / self.shard.count();
        self.is_played(2 * group) && self.is_played(2 * group + 1)
    }

    /// Whether no game is left to play.
    pub fn is_finished(&self) -> bool {
        let size = self.stride();
        let is_whole = |group: &[u8]| group.iter().filter(|&&letter| letter != UNPLAYED).count() as u64 == size;
        Some(self.game_count()) == self.plan.schedule.game_count(self.shard)
            || self.accepted().is_some() && self.results.chunks(size as usize).all(is_whole)
    }
}
