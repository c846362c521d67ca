//! A match's state, and the shards of a match and of a perft.

use pretty_assertions::assert_eq;

use crate::{Folder, assert_has};

#[cfg(unix)]
#[test]
fn a_match_plays_only_the_games_that_its_state_lacks() {
    let folder = Folder::new();
    let stored = folder.text("match.pgn");
    let (fifth_game, _) = stored.match_indices("[Event ").nth(4).unwrap();
    std::fs::write(folder.0.path().join("match.pgn"), &stored[..fifth_game]).unwrap();
    let printed = folder.run("match -config file=match.state");
    assert_has(&printed.err, "resuming after 4 games");
    assert_eq!(printed.out.matches("Finished game ").count(), 2);
    assert_has(&printed.out, "Score of a vs b: 3 - 2 - 0  [0.600] 5");
    assert_has(&printed.out, "Games: 6, Wins: 3, Losses: 3, Draws: 0");
    let games = folder.text("match.pgn");
    assert!(games.starts_with(&stored[..fifth_game]));
    assert_eq!(games.matches("[Event ").count(), 6);
}

#[test]
fn the_shards_of_a_match_add_up() {
    let printed = Folder::new().run("merge match-1.json match-2.json");
    assert_has(&printed.out, "Games: 6, Wins: 3, Losses: 3, Draws: 0");
    assert_has(&printed.out, "Ptnml(0-2): [0, 0, 3, 0, 0]");
}

#[test]
fn the_shards_of_a_perft_add_up() {
    let printed = Folder::new().run("merge perft-1.json perft-2.json --divide");
    assert_has(&printed.out, "e2e4 600\n");
    assert_eq!(printed.out.lines().last(), Some("8902"));
}

/// A cluster may be upgraded while a run is half done.
#[test]
fn a_stored_shard_of_a_perft_fits_a_new_one() {
    let folder = Folder::new();
    folder.run("perft 3 --shard 2/2 --json new.json");
    assert_eq!(folder.run("merge perft-1.json new.json").out.lines().last(), Some("8902"));
}
