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
        "\nrazor_margin, int, 200, 1, 1178, 50, 0.002\n",
    );
    assert_eq!(folder.succeed("uci uci").out.contains("option name razor_margin type spin"), cfg!(feature = "tuning"));
}
