//! The whole pipeline at toy size: games, weights, a network, and play with each.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use pretty_assertions::assert_eq;
use zeka::chess::Chess;
use zeka::engine::eval::{Evaluator, features};
use zeka::game::Game;
use zeka::learn::Model;
use zeka::learn::data::read_games;
use zeka::learn::packed::PackedPosition;
use zeka::learn::trainer::{Sample, Schedule, Trainer};
use zeka::support::nnue::{CENTIPAWNS_PER_LOGIT, Shape};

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
        .filter(|line| line.starts_with("epoch"))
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
    let (training, held_out) = (losses(&log, 3), losses(&log, 5));
    assert!(training[3] < 0.7 * training[0] && held_out[3] < held_out[0], "{log}");
    assert!(fs::read_to_string(at.join("toy.net.svg")).unwrap().contains("<polyline"));
    let widened = losses(&succeed(at, "train all.zg -o wide.net --from toy.net --hidden 64 --epochs 1"), 3);
    assert!(widened[0] < training[1], "{widened:?}");
    assert!(refusal(at, "train all.zg -o narrow.net --from wide.net --hidden 32").contains("cannot narrow"));
    let tuning = losses(&succeed(at, "tune all.zg -o toy.txt --epochs 4"), 3);
    assert!(tuning[3] < tuning[0], "{tuning:?}");

    let count = |file: &str| succeed(at, &format!("bench 4{file}")).split(' ').next().unwrap().to_owned();
    for name in ["toy.net", "toy.txt"] {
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
        read_games(fs::File::open(at.join(name)).unwrap(), |game| games.push(game)).unwrap();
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
        assert!(refusal(folder.path(), command).contains("essay.txt: it is not a file of zeka's"));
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
    let schedule = Schedule { epochs: 3, batch: 64, rate: 0.003, decay: 0.0, seed: 1 };
    let mut trainer = Trainer::new(Model::random(Shape { inputs: features::INPUTS, hidden: 64, buckets: 4 }, 1));
    (0..schedule.epochs).for_each(|_| _ = trainer.epoch(&mut samples, &held_out, &schedule, |_| {}));
    let integer = Evaluator::Network(trainer.model.to_network().into());
    let (mut size, mut error) = (0.0, 0.0);
    for position in positions.iter().filter(|position| position.board().occupied().len() > 20) {
        let exact = trainer.model.logit(&PackedPosition::new(position, 0.0).example(4)) * CENTIPAWNS_PER_LOGIT as f32;
        size += exact.abs();
        error += (integer.evaluate(position) as f32 - exact).abs();
    }
    assert!(error < 0.05 * size, "{error} in {size}");
}
