//! Games saved at the terminal, and the game that the page keeps.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};
use zeka::game::limits::Signals;
use zeka::play::Solvers;
use zeka::play::web::api::Question;

use crate::{Folder, assert_has};

#[test]
fn a_saved_game_keeps_its_moves_side_clocks_and_penalties() {
    let folder = Folder::new();
    let printed = folder.run_with("play --load chess.pgn --lang en", "save again.pgn\n");
    assert_has(&printed.out, "White  !  10:10");
    assert_has(&printed.out, "Black  12:05");
    assert_eq!(folder.text("again.pgn"), folder.text("chess.pgn"));
}

#[test]
fn a_saved_set_keeps_the_level_and_the_score_of_the_match() {
    let printed = Folder::new().run_with("play --load mangala.pgn --lang en", "fen\nresign\n");
    assert_has(&printed.out, "Mangala: zeka at level 1 against you.");
    assert_has(&printed.out, "4,4,4,4,5,5/4,4,4,4,4,1 b 1 0");
    assert_has(&printed.out, "After set 2 of 5: you 0, zeka 2");
}

#[test]
fn the_engine_takes_the_record_that_the_page_kept() {
    let storage: Value = serde_json::from_str(include_str!("files/storage.json")).unwrap();
    let kept: Value = serde_json::from_str(storage["zeka.game.chess"].as_str().unwrap()).unwrap();
    let question = json!({ "op": "show", "record": kept["value"]["record"], "touched": ["b8"] });
    let question = Question::parse(question.to_string().as_bytes()).unwrap();
    let shown: Value = serde_json::from_str(&question.answer(&Solvers::new(None), &Signals::start()).unwrap()).unwrap();
    assert_eq!(shown["fen"], "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2");
    // Touch-move binds only under the school rules.
    assert_has(shown["obligation"].as_str().unwrap(), "b8");
}
