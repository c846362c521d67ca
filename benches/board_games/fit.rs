//! Fits an evaluation's weights to zeka's own games, by logistic regression on results and search scores.

use zeka::boards::kit::fitted::{Fitted, PRECISION, START};
use zeka::boards::search::AlphaBeta;
use zeka::game::limits::{Limits, Signals};
use zeka::game::settings::Settings;
use zeka::game::{Record, Search, Searcher};

const NODES: u64 = 1_500;
/// A game opens with up to this many random moves.
const OPENING_PLIES: usize = 12;
/// The result's share of what a position should predict. The search's score has the rest.
const RESULT_SHARE: f64 = 0.5;
/// Keeps the weights of rare terms near where they were.
const STIFFNESS: f64 = 2e-6;
/// Without a floor, Newton's method overshoots where the old weights are sure and wrong.
const LEAST_CURVATURE: f64 = 0.06;
const ROUNDS: usize = 7;

struct Sample {
    /// What a change of 1 in each weight adds to the evaluation.
    slopes: Vec<f32>,
    evaluation: f64,
    score: f64,
    /// The mover's points.
    result: f64,
}

/// Prints each term with its new weights, to be copied into the game's file.
pub fn run<G: Fitted>(games: usize, seed: u64) {
    let (mut engine, mut random) = (AlphaBeta::<G>::default(), fastrand::Rng::with_seed(seed));
    engine.configure(&Settings { hash_mb: 1, ..Settings::default() });
    let samples: Vec<Sample> = (0..games).flat_map(|_| play(&mut engine, &mut random)).collect();
    let scale = best_scale(&samples);
    let mut changes = vec![0.0; samples[0].slopes.len()];
    for _ in 0..ROUNDS {
        let error = improve(&mut changes, &samples, scale);
        eprintln!("{} positions, scale {scale:.0}, mean squared error {error:.5}", samples.len());
    }
    let mut changes = changes.into_iter();
    G::start().terms(G::start().turn(), |name, _, weights| {
        println!("{name}: {:?}", weights.map(|weight| weight + changes.next().unwrap_or(0.0).round() as i32));
    });
}

/// The calm positions of one game.
fn play<G: Fitted>(engine: &mut AlphaBeta<G>, random: &mut fastrand::Rng) -> Vec<Sample> {
    let (mut record, mut calm, opening) = (Record::new(G::start()), Vec::new(), random.usize(4..=OPENING_PLIES));
    let outcome = loop {
        if let Some(outcome) = record.outcome() {
            break outcome;
        }
        let (position, moves) = (*record.position(), record.position().legal_moves());
        if record.past().len() < opening || moves.len() == 1 {
            record.play(moves[random.usize(..moves.len())]);
            continue;
        }
        let (limits, signals) = (&Limits::nodes(NODES), &Signals::start());
        let best = engine.think(&Search { record: &record, root_moves: &moves, limits, signals }, &mut |_| {});
        let mut sharp = G::Moves::default();
        position.sharp_moves(&mut sharp);
        if !position.is_forced() && !sharp.contains(&best.line[0]) {
            calm.push((position, best.score.to_value()));
        }
        record.play(best.line[0]);
    };
    let sample = |(position, score): (G, i32)| Sample {
        slopes: slopes(&position),
        evaluation: position.evaluate().into(),
        score: score.into(),
        result: outcome.winner.map_or(0.5, |winner| f64::from(winner == position.turn())),
    };
    calm.into_iter().map(sample).collect()
}

fn slopes<G: Fitted>(position: &G) -> Vec<f32> {
    let (mut own, mut enemy, early) = (Vec::new(), Vec::new(), position.earliness());
    position.terms(position.turn(), |_, amount, _| own.push(amount));
    position.terms(!position.turn(), |_, amount, _| enemy.push(-amount));
    let amounts = own.into_iter().zip(enemy).flat_map(<[i32; 2]>::from);
    amounts.flat_map(|amount| [early, START - early].map(|share| (amount * share) as f32 / PRECISION as f32)).collect()
}

fn expected_points(value: f64, scale: f64) -> f64 {
    1.0 / (1.0 + (-value / scale).exp())
}

/// The scale at which the present evaluation best predicts results. Holding it keeps the evaluation's units.
fn best_scale(samples: &[Sample]) -> f64 {
    let miss = |sample: &Sample, scale| (expected_points(sample.evaluation, scale) - sample.result).powi(2);
    let error = |scale| (samples.iter().map(|sample| miss(sample, scale)).sum::<f64>(), scale);
    let errors = (0..50).map(|step| error(20.0 * 1.1_f64.powi(step)));
    errors.min_by(|a, b| a.0.total_cmp(&b.0)).expect("some scales").1
}

/// One step of Newton's method. Returns the error before it.
fn improve(changes: &mut [f64], samples: &[Sample], scale: f64) -> f64 {
    let size = changes.len();
    let (mut rows, mut error) = (vec![vec![0.0; size + 1]; size], 0.0);
    for Sample { slopes, evaluation, score, result } in samples {
        let change: f64 = slopes.iter().zip(&*changes).map(|(&slope, change)| f64::from(slope) * change).sum();
        let predicted = expected_points(evaluation + change, scale);
        let miss = RESULT_SHARE * result + (1.0 - RESULT_SHARE) * expected_points(*score, scale) - predicted;
        error += miss * miss;
        for (row, &slope) in rows.iter_mut().zip(slopes).filter(|&(_, &slope)| slope != 0.0) {
            let curvature = f64::from(slope) * (predicted * (1.0 - predicted)).max(LEAST_CURVATURE) / (scale * scale);
            row.iter_mut().zip(slopes).for_each(|(cell, &other)| *cell += curvature * f64::from(other));
            row[size] += f64::from(slope) * miss / scale;
        }
    }
    let stiffness = STIFFNESS * samples.len() as f64 / (scale * scale);
    for (index, row) in rows.iter_mut().enumerate() {
        row[index] += stiffness;
        row[size] -= stiffness * changes[index];
    }
    changes.iter_mut().zip(solve(rows)).for_each(|(change, step)| *change += step);
    error / samples.len() as f64
}

/// Solves linear equations, each a row that ends in its right side. The matrix is positive definite.
fn solve(mut rows: Vec<Vec<f64>>) -> Vec<f64> {
    for index in 0..rows.len() {
        let pivot: Vec<f64> = rows[index].iter().map(|cell| cell / rows[index][index]).collect();
        for row in &mut rows {
            let factor = row[index];
            row.iter_mut().zip(&pivot).for_each(|(cell, unit)| *cell -= factor * unit);
        }
        rows[index] = pivot;
    }
    rows.iter().map(|row| row[rows.len()]).collect()
}
