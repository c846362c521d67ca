//! A run of `datagen` or `train` goes on only as the very same run.

use std::process::Stdio;

use crate::support::{Folder, assert_has, wait_until};

const TRAIN: &str = "train g.zg -o n.net --hidden 32 --epochs 150 --batch 64";

fn folder_with_games() -> Folder {
    let folder = Folder::new();
    folder.succeed("datagen g.zg --games 20 --nodes 30 --seed 6");
    folder
}

fn kill_training(folder: &Folder) {
    let mut run = folder.command(TRAIN).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| folder.path("n.net.checkpoint").exists());
    run.kill().unwrap();
    run.wait().unwrap();
    assert!(!folder.path("n.net").exists());
}

#[test]
fn a_resumed_run_makes_the_network_of_an_unbroken_one() {
    let folder = folder_with_games();
    kill_training(&folder);
    assert_has(&folder.succeed(&format!("{TRAIN} --threads 3")).err, "resuming after epoch");
    folder.succeed(&TRAIN.replace("n.net", "whole.net"));
    assert!(folder.contents()["n.net"] == folder.contents()["whole.net"]);
}

#[test]
fn the_checkpoint_of_another_run_is_refused() {
    let folder = folder_with_games();
    folder.succeed("datagen other.zg --games 21 --nodes 40 --seed 6");
    kill_training(&folder);
    let others = ["--rate 0.01", "--seed 9", "--result-weight 0.9"].map(|more| format!("{TRAIN} {more}"));
    for line in others.iter().chain([&TRAIN.replace("g.zg", "other.zg")]) {
        folder.refuse(line, "other games or settings");
    }
    assert!(!folder.path("n.net").exists());
}

#[test]
fn games_of_other_settings_are_not_counted_as_done() {
    let folder = folder_with_games();
    let before = folder.contents();
    for flags in ["--nodes 60", "--nodes 30 --evaluation handwritten"] {
        folder.refuse(&format!("datagen g.zg --games 20 --seed 6 {flags}"), "settings");
    }
    folder.succeed("datagen g.zg --games 20 --nodes 30 --seed 6");
    assert!(folder.contents() == before);
}

#[test]
fn a_folder_as_the_output_is_refused_before_the_first_epoch() {
    let folder = folder_with_games();
    std::fs::create_dir(folder.path("n.net")).unwrap();
    let ran = folder.run(TRAIN);
    assert_has(&ran.err, "it is a folder");
    assert!(ran.code == Some(2) && !(ran.out + &ran.err).contains("epoch"));
}

#[test]
fn the_searchs_parameters_are_printed_for_openbench_and_are_options_only_in_a_tuning_build() {
    let folder = Folder::new();
    assert_has(
        &folder.succeed("spsa --openbench razor_margin=200").out,
        "\nrazor_margin, int, 200, 1, 1219, 50, 0.002\n",
    );
    assert_eq!(folder.succeed("uci uci").out.contains("option name razor_margin type spin"), cfg!(feature = "tuning"));
}

#[test]
fn a_variant_learns_a_network_that_serves_it_alone() {
    let folder = folder_with_games();
    folder.succeed("train g.zg -o chess.net --hidden 32 --motifs true --epochs 1");
    folder.succeed("datagen g.zg --game atomic --games 150 --nodes 20");
    let train = "train g.zg --game atomic --batch 64";
    let losses = training_losses(&folder.succeed(&format!("{train} -o a.net --epochs 4")).out);
    assert!(losses[3] < 0.8 * losses[0], "{losses:?}");
    folder.succeed(&format!("{train} -o wider.net --from a.net --hidden 96 --epochs 1"));
    folder.succeed(&format!("{train} -o alone.net --from chess.net --epochs 1"));
    folder.refuse(&format!("{train} -o chess.net"), "a variant's network");
    folder.refuse("train g.zg -o b.net --from a.net", "it is a network for atomic, not for chess");
    folder.refuse("datagen h.zg --game horde --eval-file a.net", "it is a network for atomic, not for horde");
    folder.refuse("datagen h.zg --game atomic --eval-file chess.net", "it is a network for chess, not for atomic");

    let score = |file: &str| {
        let lines = format!("setoption name EvalFile value {file}\nposition startpos moves g1f3\nisready\neval\n");
        folder.run_with("uci --game atomic", &lines).out
    };
    let scores = ["<empty>", "a.net", "alone.net"].map(score);
    assert!(scores[0] != scores[1] && scores[1] != scores[2] && !scores.concat().contains("error"), "{scores:?}");
    folder.write("cut.net", &folder.contents()["a.net"][..1_000]);
    assert_has(&score("cut.net"), "truncated");
}

const ROUNDS: &str = "--positions 600 --nodes 10 --batch 32 --threads 1";

fn training_losses(log: &str) -> Vec<f64> {
    log.lines().filter_map(|line| line.split("training ").nth(1)?.split(' ').next()?.parse().ok()).collect()
}

#[test]
fn every_board_game_learns_from_its_own_play() {
    let folder = Folder::new();
    for id in zeka::learn::boards::learned().iter().map(|game| game.features.id) {
        let losses =
            training_losses(&folder.succeed(&format!("train --game {id} -o {id}.eval --rounds 2 {ROUNDS}")).out);
        assert!(losses.len() == 2 && losses[1].is_finite(), "{id}: {losses:?}");
        assert_has(
            &folder.succeed(&format!("datagen g.zg --game {id} --games 2 --nodes 10 --eval-file {id}.eval")).out,
            "added 2 games",
        );
    }
}

#[test]
fn a_board_game_learns_from_files_and_its_weights_serve_that_game_alone() {
    let folder = Folder::new();
    folder.succeed("datagen g.zg --game othello --games 150 --nodes 10");
    let losses = training_losses(&folder.succeed("train g.zg --game othello -o o.eval --epochs 4").out);
    assert!(losses[3] < 0.8 * losses[0], "{losses:?}");
    folder.succeed("train g.zg --game othello -o wider.eval --from o.eval --hidden 32 --epochs 1");
    folder.refuse("datagen g.zg --game othello --games 150 --nodes 10 --eval-file o.eval", "another evaluation");
    folder.refuse("train --game reversi -o r.eval --from o.eval", "it is for othello, not for reversi");
    folder.refuse("train g.zg --game trap -o t.eval", "too few");
    folder.refuse("train --game trap -o t.eval --patterns true", "trap has no patterns");
    folder.refuse("train --game trap -o t.eval --hidden 0", "nothing to learn");
    folder.refuse("datagen g.zg --game othello-6x6", "its full size, othello");
    folder.refuse("train --game atomic -o a.net", "learns from files of games");

    let score = |game: &str, file: &str| {
        let set = format!("setoption name EvalFile value {file}");
        // Two evaluations may agree on one position by chance.
        let positions = ["f5 f6", "f5 d6 c3", "f5 f4 e3 f6", "f5 f6 e6 f4 g5", "f5 d6 c5 f4 e3 c6"];
        let mut command = folder.command(&format!("--game {game}"));
        command.args([&set, "isready"]);
        for moves in positions {
            command.args([&format!("position startpos moves {moves}"), "eval"]);
        }
        String::from_utf8(command.output().unwrap().stdout).unwrap()
    };
    let [embedded, own, wider] = ["<empty>", "o.eval", "wider.eval"].map(|file| score("othello", file));
    assert!(embedded != own && own != wider && !wider.contains("error"), "{embedded} {own} {wider}");
    assert_has(&score("reversi", "o.eval"), "it is for othello, not for reversi");
    std::fs::write(folder.path("cut.eval"), &folder.contents()["o.eval"][..1_000]).unwrap();
    assert_has(&score("othello", "cut.eval"), "truncated");
}
