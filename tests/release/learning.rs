//! Networks, weights, self-play games and checkpoints.

use pretty_assertions::assert_eq;

use crate::{Folder, assert_has, number_after};

fn evaluation(file: &str) -> String {
    let commands = format!("setoption name EvalFile value {file}\nposition startpos moves e2e4 d7d5 e4d5\neval\n");
    Folder::new().run_with("", &commands).out
}

#[test]
fn a_network_gives_the_same_score() {
    assert_has(&evaluation("small.net"), "Static score: -0.12 for White (network)");
}

#[test]
fn weights_give_the_same_score() {
    assert_has(&evaluation("weights.txt"), "Static score: +0.58 for White (handwritten)");
}

#[test]
fn self_play_goes_on_after_the_stored_games() {
    let folder = Folder::new();
    let before = folder.bytes("games.zg");
    let printed = folder.run("datagen games.zg --games 7 --nodes 50 --seed 6");
    assert_has(&printed.out, "added 1 games");
    assert_has(&printed.out, "seed 6 now has 7 of 7 games");
    assert!(folder.bytes("games.zg").starts_with(&before));
}

#[test]
fn self_play_games_train_to_the_same_losses() {
    let printed = Folder::new().run("train games.zg --output new.net --hidden 32 --epochs 1 --threads 1");
    assert!((number_after(&printed.out, "training ") - 0.082_462).abs() < 1e-5, "{}", printed.out);
    assert!((number_after(&printed.out, "held-out ") - 0.079_924).abs() < 1e-5, "{}", printed.out);
}

#[test]
fn a_checkpoint_after_the_last_epoch_becomes_the_same_network_without_training() {
    let folder = Folder::new();
    let printed = folder.run("train games.zg --output run.net --hidden 32 --epochs 2");
    assert_has(&printed.err, "resuming after epoch 2");
    assert!(!printed.out.contains("epoch"), "{}", printed.out);
    assert!(folder.bytes("run.net") == folder.bytes("small.net"));
}

/// The step depends on the optimiser's state as well as on the weights.
#[test]
fn a_checkpoint_goes_on_to_the_same_losses() {
    let printed = Folder::new().run("train games.zg --output run.net --hidden 32 --epochs 4 --threads 1");
    assert_eq!(printed.out.matches("epoch ").count(), 2, "{}", printed.out);
    assert!((number_after(&printed.out, "epoch 4 training ") - 0.072_010).abs() < 1e-5, "{}", printed.out);
}

#[test]
fn the_networks_of_reversi_and_alquerque_are_used_and_trained_further() {
    for game in ["reversi", "alquerque"] {
        let folder = Folder::new();
        let stored = zeka::support::nnue::Network::from_bytes(&folder.bytes(&format!("{game}.net"))).unwrap();
        folder.run(&format!(
            "train --game {game} --from {game}.net -o new.eval --rounds 1 --positions 200 --nodes 10 --rate 0"
        ));
        assert!(
            zeka::boards::learned::BoardWeights::from_bytes(&folder.bytes("new.eval")).unwrap().network == Some(stored)
        );
        let commands = format!("setoption name EvalFile value {game}.net\nisready\ngo depth 2\n");
        let printed = folder.run_with(&format!("--game {game}"), &commands).out;
        assert!(printed.contains("bestmove") && !printed.contains("error"), "{printed}");
    }
}
