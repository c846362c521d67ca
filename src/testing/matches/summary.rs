//! A match's results as JSON, and the sum of several shards' results.

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};

use super::scores::{MatchPlan, ResultCounts, Scores, UNPLAYED};
use super::stats::{Estimate, Hypothesis};
use crate::game::shard::Shard;

pub const FORMAT: &str = "zeka match";
pub const VERSION: u32 = 1;

/// One engine's results against all its opponents.
#[derive(Serialize)]
struct Standing<'a> {
    name: &'a str,
    games: u64,
    wins: u64,
    losses: u64,
    draws: u64,
    elo: f64,
    elo_error: f64,
    nelo: f64,
    nelo_error: f64,
    los: f64,
    pentanomial: [u64; 5],
}

impl<'a> Standing<'a> {
    fn new(name: &'a str, tally: ResultCounts, estimate: Estimate) -> Standing<'a> {
        let [losses, draws, wins] = tally.games;
        Standing {
            name,
            games: tally.game_count(),
            wins,
            losses,
            draws,
            elo: estimate.elo,
            elo_error: estimate.elo_error,
            nelo: estimate.normalized_elo,
            nelo_error: estimate.normalized_error,
            los: estimate.los,
            pentanomial: tally.pairs,
        }
    }
}

/// What a merge needs of a shard.
#[derive(Serialize, Deserialize)]
pub struct Part {
    plan: MatchPlan,
    /// A letter a game: `w` or `b` for the winner, `=` for a draw, `.` for no result yet.
    results: String,
}

#[derive(Serialize)]
struct Summary<'a> {
    format: &'static str,
    version: u32,
    #[serde(flatten)]
    first: Standing<'a>,
    llr: Option<f64>,
    accepted: Option<Hypothesis>,
    finished: bool,
    standings: Vec<Standing<'a>>,
    run: &'a str,
    shard: String,
    #[serde(flatten)]
    part: Part,
}

/// One line of JSON, from the first engine's side.
pub fn to_json(scores: &Scores) -> serde_json::Result<String> {
    serde_json::to_string(&Summary {
        format: FORMAT,
        version: VERSION,
        first: Standing::new(&scores.plan.names[0], scores.tally(0), scores.estimate(&scores.tally(0))),
        llr: scores.llr(),
        accepted: scores.accepted(),
        finished: scores.is_finished(),
        standings: scores
            .ranking()
            .into_iter()
            .map(|rank| Standing::new(&scores.plan.names[rank.engine], rank.tally, rank.estimate))
            .collect(),
        run: &scores.plan.run,
        shard: scores.shard.to_string(),
        part: Part { plan: scores.plan.clone(), results: String::from_utf8_lossy(scores.results()).into_owned() },
    })
}

impl Part {
    /// The results of a shard that has played all its games.
    pub fn into_scores(self, shard: Shard) -> anyhow::Result<Scores> {
        let MatchPlan { names, schedule, sprt, .. } = &self.plan;
        let is_pairing = |&[first, second]: &[usize; 2]| first < second && second < names.len();
        let has_pairings = !schedule.pairings.is_empty() && schedule.pairings.iter().all(is_pairing);
        let has_sound_test = sprt.is_none_or(|sprt| sprt.check().is_ok());
        let has_order = schedule.encounters.as_ref().is_none_or(|encounters| encounters.fits(schedule));
        ensure!(has_pairings && has_order && has_sound_test && schedule.games_per_round > 0, "its plan is damaged");
        let mut scores = Scores::new(self.plan, shard);
        for (letter, place) in self.results.bytes().zip(0..).filter(|&(letter, _)| letter != UNPLAYED) {
            ensure!(scores.record(place, letter), "its result number {} is damaged", place + 1);
        }
        ensure!(scores.is_finished(), "it is not finished: run that shard's command again to resume it");
        Ok(scores)
    }
}

/// Adds up the finished shards of one run.
pub fn merge(shards: &[Scores]) -> anyhow::Result<Scores> {
    let first = shards.first().context("there is no shard")?;
    let mut whole = Scores::new(first.plan.clone(), Shard::WHOLE);
    for part in shards {
        ensure!(part.plan == whole.plan, "shard {} has other engines or settings than the first", part.shard);
    }
    for part in shards {
        for (&letter, place) in part.results().iter().zip(0..).filter(|&(&letter, _)| letter != UNPLAYED) {
            let place = whole.plan.schedule.place_in_whole(part.shard, place);
            ensure!(whole.record(place, letter), "shard {} repeats a game of another", part.shard);
        }
    }
    Ok(whole)
}
