//! The ratings under which every player's expected points are those that it scored, found by Newton's method.

use std::f64::consts::LN_10;

use rayon::prelude::*;

use super::groups;
use crate::testing::matches::stats::Z95;

/// Elo for one unit of log-odds.
const SCALE: f64 = 400.0 / LN_10;
const MOST_STEPS: usize = 200;
/// Players times meetings. Beyond it, each player's error takes its opponents' ratings as known.
const MOST_WORK_FOR_JOINT_ERRORS: usize = 50_000_000;

/// The games between two players. If White's advantage is fitted, the first had White in all.
#[derive(Clone, Copy, Debug)]
pub struct Meeting {
    pub players: [usize; 2],
    /// The first player's losses, draws and wins.
    pub results: [u64; 3],
}

#[derive(Clone, Copy, Debug)]
pub struct Rating {
    pub elo: f64,
    /// Half the width of a 95% interval, for the distance from the anchor or else from the mean.
    pub error: f64,
    /// Ratings can be compared only within one group.
    pub group: usize,
}

pub struct Fit {
    pub ratings: Vec<Rating>,
    pub white_advantage: f64,
}

/// A meeting as the fit sees it.
struct Link {
    players: [usize; 2],
    counts: [f64; 3],
    /// The first player's expected score.
    chance: f64,
}

impl Link {
    fn games(&self) -> f64 {
        self.counts.iter().sum()
    }

    fn curvature(&self) -> f64 {
        self.games() * self.chance * (1.0 - self.chance)
    }

    /// The variance of its points. One game without draws is mixed in, so that equal results still have a spread.
    fn variance(&self) -> f64 {
        let squares: f64 =
            self.counts.iter().zip([0.0, 0.5, 1.0]).map(|(count, score)| count * (score - self.chance).powi(2)).sum();
        (squares + self.chance * (1.0 - self.chance)) * self.games() / (self.games() + 1.0)
    }
}

/// Its unknowns are the players' strengths, and last White's advantage.
struct Problem {
    links: Vec<Link>,
    players: usize,
    /// 1 if the advantage is fitted, else 0.
    white: f64,
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

impl Problem {
    /// Where all points have gone one way, the smaller party gets one draw, spread over its meetings.
    fn new(players: usize, meetings: &[Meeting], fits_white: bool) -> Problem {
        let parties = groups::by_points(players, meetings);
        let parties_of =
            |meeting: &Meeting| Some(meeting.players.map(|player| parties[player])).filter(|[one, other]| one != other);
        let mut crossings = vec![0.0_f64; players];
        meetings.iter().filter_map(parties_of).flatten().for_each(|party| crossings[party] += 1.0);
        let link = |meeting: &Meeting| {
            let mut counts = meeting.results.map(|count| count as f64);
            counts[1] += parties_of(meeting).map_or(0.0, |[one, other]| 1.0 / crossings[one].min(crossings[other]));
            Link { players: meeting.players, counts, chance: 0.5 }
        };
        Problem { links: meetings.iter().map(link).collect(), players, white: f64::from(u8::from(fits_white)) }
    }

    fn lead(&self, link: &Link, values: &[f64]) -> f64 {
        values[link.players[0]] - values[link.players[1]] + self.white * values[self.players]
    }

    /// Adds up an amount for each link: for its first player and for White, and `sign` times it for the second.
    fn gather(&self, sign: f64, amount: impl Fn(&Link) -> f64) -> Vec<f64> {
        let mut sums = vec![0.0; self.players + 1];
        for link in &self.links {
            let amount = amount(link);
            sums[link.players[0]] += amount;
            sums[link.players[1]] += sign * amount;
            sums[self.players] += self.white * amount;
        }
        sums
    }

    /// The change of strengths that changes the expected points by `points`, by conjugate gradients.
    fn solve(&self, points: Vec<f64>) -> Vec<f64> {
        let diagonal = self.gather(1.0, Link::curvature);
        let scaled = |values: &[f64]| -> Vec<f64> {
            values.iter().zip(&diagonal).map(|(value, own)| value / (own + 1e-9)).collect()
        };
        let mut left = points;
        let mut change = vec![0.0; left.len()];
        let mut direction = scaled(&left);
        let mut size = dot(&left, &direction);
        let enough = (size * 1e-14).max(1e-20);
        for _ in 0..2 * left.len() + 20 {
            let mut effect = self.gather(-1.0, |link| link.curvature() * self.lead(link, &direction));
            // This keeps the advantage finite where White wins every game.
            effect[self.players] += direction[self.players];
            let curvature = dot(&direction, &effect);
            if size <= enough || curvature <= 0.0 {
                break;
            }
            for index in 0..left.len() {
                change[index] += size / curvature * direction[index];
                left[index] -= size / curvature * effect[index];
            }
            let next = scaled(&left);
            let last_size = std::mem::replace(&mut size, dot(&left, &next));
            direction = next.iter().zip(&direction).map(|(next, last)| next + size / last_size * last).collect();
        }
        change
    }

    fn strengths(&mut self) -> Vec<f64> {
        let mut strengths = vec![0.0; self.players + 1];
        for _ in 0..MOST_STEPS {
            let mut surplus =
                self.gather(-1.0, |link| link.counts[2] + link.counts[1] / 2.0 - link.games() * link.chance);
            surplus[self.players] -= strengths[self.players];
            let change = self.solve(surplus);
            let largest = self.links.iter().map(|link| self.lead(link, &change).abs()).fold(0.0, f64::max);
            // Far from the fit, a whole step overshoots.
            strengths.iter_mut().zip(change).for_each(|(strength, change)| *strength += change / largest.max(1.0));
            for index in 0..self.links.len() {
                self.links[index].chance = 1.0 / (1.0 + (-self.lead(&self.links[index], &strengths)).exp());
            }
            if largest < 1e-6 {
                break;
            }
        }
        strengths
    }

    /// Of the strength of `player` less the mean of `reference`.
    fn variance(&self, player: usize, reference: &[usize]) -> f64 {
        let mut contrast = vec![0.0; self.players + 1];
        contrast[player] = 1.0;
        reference.iter().for_each(|&other| contrast[other] -= 1.0 / reference.len() as f64);
        let response = self.solve(contrast);
        self.links.iter().map(|link| link.variance() * self.lead(link, &response).powi(2)).sum()
    }
}

/// Each group's mean is 0, unless it has the `anchor`, who is given with its rating.
pub fn fit(players: usize, meetings: &[Meeting], anchor: Option<(usize, f64)>, fits_white: bool) -> Fit {
    let meetings: Vec<Meeting> = meetings.iter().copied().filter(|meeting| meeting.results != [0; 3]).collect();
    let mut problem = Problem::new(players, &meetings, fits_white);
    let strengths = problem.strengths();
    let groups = groups::by_games(players, &meetings);
    let mut references = vec![Vec::new(); players];
    (0..players).for_each(|player| references[groups[player]].push(player));
    let mut levels = vec![0.0; players];
    if let Some((player, elo)) = anchor {
        references[groups[player]] = vec![player];
        levels[groups[player]] = elo;
    }
    for (level, reference) in levels.iter_mut().zip(&references) {
        *level -=
            SCALE * reference.iter().map(|&player| strengths[player]).sum::<f64>() / reference.len().max(1) as f64;
    }
    let curvatures = problem.gather(1.0, Link::curvature);
    let variances = problem.gather(1.0, Link::variance);
    let alone = |player: usize| variances[player] / (curvatures[player] + 1e-9).powi(2);
    let rating = |player: usize| {
        let group = groups[player];
        let variance = match &references[group][..] {
            &[only] if only == player => 0.0,
            reference if players * meetings.len() <= MOST_WORK_FOR_JOINT_ERRORS => problem.variance(player, reference),
            &[anchor] => alone(player) + alone(anchor),
            _ => alone(player),
        };
        Rating { elo: levels[group] + SCALE * strengths[player], error: Z95 * SCALE * variance.sqrt(), group }
    };
    Fit { ratings: (0..players).into_par_iter().map(rating).collect(), white_advantage: SCALE * strengths[players] }
}
