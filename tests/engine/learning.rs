//! The whole pipeline at toy size: games, weights, a network, and play with each.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use pretty_assertions::assert_eq;
use zeka::catalogue;
use zeka::chess::Chess;
use zeka::engine::eval::{ChessNetwork, Evaluator, features};
use zeka::engine::params::PARAMS;
use zeka::game::Game;
use zeka::learn::Model;
use zeka::learn::boards::FITTED;
use zeka::learn::data::read_games;
use zeka::learn::packed::PackedPosition;
use zeka::learn::spsa::{self, PairResult, Pairs, Spsa};
use zeka::learn::trainer::{Trainer, TrainingPosition, TrainingSchedule};
use zeka::support::nnue::{CENTIPAWNS_PER_LOGIT, Shape};
use zeka::testing::matches::book::{Book, Openings};

use crate::random_game;

fn run(folder: &Path, arguments: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_zeka")).current_dir(folder).args(arguments.split(' ')).output().unwrap()
}

fn succeed(folder: &Path, arguments: &str) -> String {
    let output = run(folder, arguments);
    assert!(output.status.success(), "{arguments}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn refusal(folder: &Path, arguments: &str) -> String {
    let output = run(folder, arguments);
    assert_eq!(output.status.code(), Some(2), "{arguments}: {output:?}");
    String::from_utf8(output.stderr).unwrap()
}

fn losses(log: &str, column: usize) -> Vec<f32> {
    log.lines()
        .filter(|line| line.starts_with("epoch") || line.starts_with("round"))
        .map(|line| line.split(' ').nth(column).unwrap().parse().unwrap())
        .collect()
}

#[test]
fn the_pipeline_lowers_the_loss_and_its_files_play() {
    let folder = tempfile::tempdir().unwrap();
    let at = folder.path();
    for seed in [1, 2] {
        succeed(at, &format!("datagen {seed}.zg --games 400 --nodes 30 --seed {seed}"));
    }
    fs::write(at.join("all.zg"), [1, 2, 1].map(|seed| fs::read(at.join(format!("{seed}.zg"))).unwrap()).concat())
        .unwrap();
    let log = succeed(at, "train all.zg -o toy.net --hidden 32 --epochs 4 --batch 128 --threads 2");
    assert!(log.starts_with("800 games"), "{log}");
    let training = losses(&log, 3);
    let held_out = losses(&log, 5);
    assert!(training[3] < 0.7 * training[0] && held_out[3] < held_out[0], "{log}");
    assert!(fs::read_to_string(at.join("toy.net.svg")).unwrap().contains("<polyline"));
    let widened = losses(
        &succeed(
            at,
            "train all.zg -o wide.net --from toy.net --hidden 64 --buckets 2 --king-buckets 2 --motifs true --epochs 1",
        ),
        3,
    );
    assert!(widened[0] < training[1], "{widened:?}");
    assert!(refusal(at, "train all.zg -o narrow.net --from wide.net --hidden 32").contains("cannot narrow"));
    assert!(refusal(at, "train all.zg -o atomic.net --game atomic --motifs true").contains("standard chess"));
    let tuning = losses(&succeed(at, "tune all.zg -o toy.txt --epochs 4"), 3);
    assert!(tuning[3] < tuning[0], "{tuning:?}");

    let count = |file: &str| succeed(at, &format!("bench 4{file}")).split(' ').next().unwrap().to_owned();
    for name in ["toy.net", "wide.net", "toy.txt"] {
        assert_ne!(count(&format!(" --eval-file {name}")), count(""));
        let bytes = fs::read(at.join(name)).unwrap();
        fs::write(at.join("cut"), &bytes[..bytes.len() - 9]).unwrap();
        assert!(refusal(at, "bench 4 --eval-file cut").contains("truncated"));
    }
}

#[test]
fn self_play_resumes_after_a_kill_to_the_same_games() {
    let folder = tempfile::tempdir().unwrap();
    let at = folder.path();
    let games = |name: &str| {
        let mut games = Vec::new();
        read_games(&mut fs::File::open(at.join(name)).unwrap(), &mut |game| games.push(game)).unwrap();
        games.sort_by_key(|game| game.number);
        games
    };
    succeed(at, "datagen whole --games 8 --nodes 30 --threads 2");
    let bytes = fs::read(at.join("whole")).unwrap();
    fs::write(at.join("torn"), &bytes[..bytes.len() / 2]).unwrap();
    assert!(games("torn").len() < 8);
    succeed(at, "datagen torn --games 8 --nodes 30 --threads 1");
    assert_eq!((games("torn"), games("whole").len()), (games("whole"), 8));
}

#[test]
fn a_foreign_file_is_refused_by_name_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("essay.txt"), "my essay").unwrap();
    for command in ["datagen essay.txt", "train essay.txt -o out", "tune essay.txt -o out"] {
        let refusal = refusal(folder.path(), command);
        assert!(refusal.contains("essay.txt") && refusal.contains("not a file of zeka's"), "{refusal}");
    }
    assert_eq!(fs::read(folder.path().join("essay.txt")).unwrap(), b"my essay");
}

#[test]
fn the_integer_network_stays_close_to_the_trainers() {
    let positions: Vec<Chess> =
        (0..40).flat_map(|seed| random_game(Chess::start(), seed)).map(|(position, _)| position).collect();
    let target = |position: &Chess| (0.5 + Evaluator::Material.evaluate(position) as f32 / 2_000.0).clamp(0.0, 1.0);
    let mut samples: Vec<_> =
        positions.iter().map(|position| PackedPosition::new(position, target(position))).collect();
    let held_out = samples[..50].to_vec();
    let schedule = TrainingSchedule { epochs: 3, batch: 64, rate: 0.003, decay: 0.0, seed: 1 };
    let shape = Shape { inputs: 4 * features::INPUTS, hidden: 64, buckets: 4 };
    let mut trainer = Trainer::new(Model::random(shape, 1));
    for _ in 0..schedule.epochs {
        trainer.epoch(&mut samples, &held_out, &schedule, &|_| {});
    }
    let integer = Evaluator::Network(ChessNetwork::new(trainer.model.to_network()).unwrap().into());
    let mut size = 0.0;
    let mut error = 0.0;
    for position in positions.iter().filter(|position| position.board().occupied().len() > 20) {
        let exact =
            trainer.model.logit(&PackedPosition::new(position, 0.0).example(shape)) * CENTIPAWNS_PER_LOGIT as f32;
        size += exact.abs();
        error += (integer.evaluate(position) as f32 - exact).abs();
    }
    assert!(error < 0.05 * size, "{error} in {size}");
}

#[test]
fn a_board_games_terms_are_tuned_on_its_own_games() {
    let folder = tempfile::tempdir().unwrap();
    let at = folder.path();
    let log = succeed(at, "tune --game mangala --games 100 --nodes 50 --epochs 4 -o mangala.txt");
    assert!(log.starts_with("100 games"), "{log}");
    let training = losses(&log, 3);
    assert!(training[3] < training[0], "{log}");
    let weights = fs::read_to_string(at.join("mangala.txt")).unwrap();
    assert!(weights.lines().any(|line| line.starts_with("stones in the store: [")), "{weights}");
    for game in FITTED {
        let log = succeed(at, &format!("tune --game {} --games 3 --nodes 10 --epochs 1 -o out", game.id));
        assert!(losses(&log, 5)[0].is_finite(), "{log}");
    }
    assert!(refusal(at, "tune --game mangala --games 1 -o out").contains("too few"));
    assert!(refusal(at, "tune games.zg --game mangala -o out").contains("plays its own games"));
    assert!(refusal(at, "tune --game atomic -o atomic.txt").contains("zeka datagen"));
    assert!(refusal(at, "tune --game trap -o out").contains("no weights to fit"));
}

#[test]
fn spsa_drifts_to_the_side_that_wins_unless_it_is_slower() {
    let start = spsa::built_in_values();
    let push = std::array::from_fn(|index| PARAMS[index].step);
    let first_after = |half_points, slowness| {
        let mut spsa = Spsa::new(start);
        for _ in 0..100 {
            spsa.learn(&push, PairResult { half_points, slowness });
        }
        spsa.values()[0]
    };
    assert!(first_after(3, 0.0) > start[0]);
    assert_eq!(first_after(2, 0.0), start[0]);
    assert!(first_after(1, 0.0) < start[0]);
    assert!(first_after(2, 1.0) < start[0]);

    let printed: Vec<_> = spsa::describe_values(&push).split(' ').map(str::to_owned).collect();
    assert_eq!(spsa::parse_values(&printed).unwrap(), push);
    assert!(spsa::parse_values(&["absent=1".to_owned()]).is_err());
}

#[test]
fn equal_parameters_split_every_pair() {
    let book = Book::load(catalogue::chess(), &Openings::default(), &mut |_| {}).unwrap();
    let pairs = Pairs { book, count: 4, nodes: 100, seed: 1, threads: 2 };
    let comparison = pairs.compare(spsa::built_in_values(), &|| {}).unwrap();
    assert_eq!(comparison.estimate.elo, 0.0);
    assert!(comparison.time_ratio.is_normal());
}

#[test]
fn spsa_runs_in_a_tuning_build_and_otherwise_says_how_to_get_one() {
    let folder = tempfile::tempdir().unwrap();
    let command = "spsa --pairs 2 --nodes 100";
    if cfg!(feature = "tuning") {
        assert!(succeed(folder.path(), command).starts_with(&format!("2 pairs: {}=", PARAMS[0].name)));
        assert!(succeed(folder.path(), &format!("{command} --compare")).starts_with("4 games: +0.0"));
    } else {
        assert!(refusal(folder.path(), command).contains("--features tuning"));
    }
}
