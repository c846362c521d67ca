//! Elo and the SPRT against published cases, and the SPRT's error rates in a simulation.

use zeka::testing::matches::stats::Sample::{Games, Pairs};
use zeka::testing::matches::stats::{EloModel, Hypothesis, Sample, Sprt};

fn sprt(model: EloModel, elo0: f64, elo1: f64) -> Sprt {
    Sprt { elo0, elo1, alpha: 0.05, beta: 0.05, model }
}

#[track_caller]
fn assert_near(value: f64, published: f64) {
    assert!((value / published - 1.0).abs() < 0.005, "{value} is not {published}");
}

/// From fastchess's tests, and the last from a report on cutechess-cli.
#[test]
fn published_likelihood_ratios() {
    assert_near(sprt(EloModel::Normalized, 0.0, 2.0).llr(&Pairs([365, 16618, 36229, 16974, 390])), 2.25);
    assert_near(sprt(EloModel::Normalized, -1.75, 0.25).llr(&Pairs([127, 4883, 10712, 5150, 104])), 3.01);
    assert_near(sprt(EloModel::Normalized, 0.0, 5.0).llr(&Pairs([0, 0, 0, 0, 5550])), 111.8);
    assert_near(sprt(EloModel::Logistic, 0.5, 2.5).llr(&Pairs([223, 9863, 21279, 10037, 246])), -3.07);
    assert_near(sprt(EloModel::Logistic, 0.0, 5.0).llr(&Games([759, 1863, 880])), 2.95);
}

/// From fastchess's tests.
#[test]
fn published_elo_estimates() {
    let cases = [
        (Pairs([34, 54, 63, 64, 75]), [55.58, 27.65, 57.94, 28.28]),
        (Games([96, 111, 136]), [40.70, 30.43, 49.77, 36.77]),
    ];
    for (sample, published) in cases {
        let found = sample.estimate();
        let figures = [found.elo, found.elo_error, found.normalized_elo, found.normalized_error];
        figures.into_iter().zip(published).for_each(|(value, published)| assert_near(value, published));
    }
    assert_eq!(format!("{:.2}", 100.0 * Games([96, 111, 136]).estimate().los), "99.60");
}

#[test]
fn without_draws_bayes_elo_is_logistic_elo() {
    let sample = Games([4_000, 0, 4_400]);
    assert_near(sprt(EloModel::Bayesian, 0.0, 10.0).llr(&sample), sprt(EloModel::Logistic, 0.0, 10.0).llr(&sample));
}

#[test]
fn extreme_counts_give_finite_numbers() {
    let sizes = [0, 1, 1_000_000_000_000];
    let pairs = (0..243).map(|code: usize| Pairs([1, 3, 9, 27, 81].map(|place| sizes[code / place % 3])));
    let games = (0..27).map(|code: usize| Games([1, 3, 9].map(|place| sizes[code / place % 3])));
    for sample in pairs.chain(games) {
        let found = sample.estimate();
        let mut figures = vec![found.elo, found.elo_error, found.normalized_elo, found.normalized_error, found.los];
        for model in [EloModel::Normalized, EloModel::Logistic, EloModel::Bayesian] {
            figures.extend([(0.0, 5.0), (-1_000.0, 1_000.0)].map(|(elo0, elo1)| sprt(model, elo0, elo1).llr(&sample)));
        }
        assert!(figures.iter().all(|figure| figure.is_finite()), "{sample:?}: {figures:?}");
    }
}

#[test]
fn one_sided_results_reach_the_right_bound() {
    for test in [
        sprt(EloModel::Normalized, 0.0, 5.0),
        sprt(EloModel::Logistic, 0.0, 5.0),
        sprt(EloModel::Normalized, 0.0, 600.0),
    ] {
        let accepted = |sample: Sample| test.accepted(test.llr(&sample));
        assert_eq!(accepted(Pairs([0, 0, 0, 0, 900])), Some(Hypothesis::H1), "{test:?}");
        assert_eq!(accepted(Pairs([900, 0, 0, 0, 0])), Some(Hypothesis::H0), "{test:?}");
        assert_eq!(accepted(Pairs([0, 0, 90_000, 0, 0])), Some(Hypothesis::H0), "{test:?}");
    }
}

/// The chances of a loss, a draw and a win for an engine that is `elo` ahead in the test's unit, with 40% draws.
fn chances(model: EloModel, elo: f64) -> [f64; 3] {
    let lead = elo * std::f64::consts::LN_10 / 800.0;
    let edge = match model {
        EloModel::Normalized => lead * (0.15 / (1.0 + lead * lead)).sqrt(),
        _ => 1.0 / (1.0 + 10_f64.powf(-elo / 400.0)) - 0.5,
    };
    [0.3 - edge, 0.4, 0.3 + edge]
}

fn simulate(test: &Sprt, [loss, draw, _]: [f64; 3], random: &mut fastrand::Rng) -> Hypothesis {
    let mut game = || {
        let roll = random.f64();
        usize::from(roll >= loss) + usize::from(roll >= loss + draw)
    };
    let mut pairs = [0; 5];
    loop {
        pairs[game() + game()] += 1;
        if let Some(accepted) = test.accepted(test.llr(&Pairs(pairs))) {
            return accepted;
        }
    }
}

/// Simulates `runs` tests at each bound of each model. A rate may lie `slack` standard errors above the allowed one.
fn check_false_accepts(runs: usize, slack: f64) {
    let mut random = fastrand::Rng::with_seed(1);
    for model in [EloModel::Normalized, EloModel::Logistic] {
        let test = Sprt { beta: 0.1, ..sprt(model, 0.0, 40.0) };
        for (truth, wrong, allowed) in [(test.elo0, Hypothesis::H1, test.alpha), (test.elo1, Hypothesis::H0, test.beta)]
        {
            let errors = (0..runs).filter(|_| simulate(&test, chances(model, truth), &mut random) == wrong).count();
            let rate = errors as f64 / runs as f64;
            let standard_error = (allowed * (1.0 - allowed) / runs as f64).sqrt();
            println!("{model}, true Elo {truth}: {errors} of {runs} accept {wrong:?}; {allowed} is allowed");
            // Far fewer errors would mean that the test wastes games.
            assert!(0.75 * allowed < rate && rate <= allowed + slack * standard_error, "{model} at {truth}: {rate}");
        }
    }
}

/// A sound SPRT errs at nearly the allowed rate, so a sample of this size can lie a little above it.
#[test]
fn false_accepts_stay_within_alpha_and_beta_up_to_sampling_error() {
    check_false_accepts(4_000, 2.0);
}

#[test]
#[ignore = "takes two minutes"]
fn false_accepts_stay_strictly_within_alpha_and_beta() {
    check_false_accepts(100_000, 0.0);
}
