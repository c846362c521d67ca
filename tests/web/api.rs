//! The page's questions, asked without a server.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};
use zeka::game::limits::Signals;
use zeka::play::Solvers;
use zeka::play::web::api::Question;

fn try_ask(question: &Value) -> Result<Value, String> {
    let answer = Question::parse(question.to_string().as_bytes())
        .and_then(|question| question.answer(&Solvers::new(None), &Signals::start()));
    answer.map(|text| serde_json::from_str(&text).unwrap()).map_err(|error| error.to_string())
}

fn ask(question: Value) -> Value {
    try_ask(&question).unwrap()
}

fn moves_shown(shown: &Value) -> Vec<&str> {
    let mut moves: Vec<&str> =
        shown["ways"].as_array().unwrap().iter().map(|way| way["move"].as_str().unwrap()).collect();
    moves.sort_unstable();
    moves.dedup();
    moves
}

#[test]
fn the_gallery_reaches_every_game_by_its_name() {
    let cards = ask(json!({"op": "games", "lang": "tr-TR"}));
    let sizes = cards.as_array().unwrap().iter().flat_map(|card| card["sizes"].as_array().unwrap());
    let mut names: Vec<&str> = sizes.map(|size| size["name"].as_str().unwrap()).collect();
    let mut expected: Vec<&str> = zeka::catalogue::all().map(|game| game.name_tr).collect();
    names.sort_unstable();
    expected.sort_unstable();
    assert_eq!(names, expected);
}

#[test]
fn touch_move_narrows_the_moves_under_the_school_rules_alone() {
    let show = |game, fen, school, touched: &[&str]| {
        ask(json!({"op": "show", "record": {"game": game, "fen": fen, "school": school}, "touched": touched}))
    };
    let rook_first = |school| show("chess", Some("4k3/8/8/8/8/8/7P/4K2R w K - 0 1"), school, &["h1", "e1"]);
    assert_eq!(moves_shown(&rook_first(true)), ["h1f1", "h1g1"]);
    assert!(moves_shown(&rook_first(false)).contains(&"e1g1"));
    // The man on a2 has no move, so the next one touched is bound.
    let draughts = show("turkish-draughts", None, true, &["a2", "c3", "d3"]);
    assert_eq!(moves_shown(&draughts), ["c3c4"]);
    assert_eq!(draughts["obligation"], "the piece on c3 was touched and must be moved");
}

#[test]
fn only_an_illegal_move_under_the_school_rules_is_penalised() {
    let explain = |school, cells: [&str; 2], touched: &[&str]| {
        let record = json!({"game": "chess", "school": school});
        ask(json!({"op": "explain", "record": record, "cells": cells, "touched": touched}))["extraSeconds"].clone()
    };
    assert_eq!(explain(true, ["e2", "e5"], &["e2"]), json!(120));
    assert_eq!(explain(false, ["e2", "e5"], &["e2"]), Value::Null);
    assert_eq!(explain(true, ["d2", "d4"], &["e2"]), Value::Null);
}

#[test]
fn the_two_rule_sets_end_games_differently() {
    let score = |fen, school, stop: Value| {
        let record = json!({"game": "chess", "fen": fen, "school": school, "stop": stop});
        ask(json!({"op": "show", "record": record}))["result"]["score"].clone()
    };
    let knights = "4k3/8/8/8/8/8/8/1N2K1N1 w - - 0 1";
    assert_eq!([false, true].map(|school| score(knights, school, Value::Null)), [Value::Null, json!("1/2-1/2")]);
    let flag = |school| score("4k3/4b3/8/8/8/8/8/R3K3 w - - 0 1", school, json!({"why": "flag", "side": 0}));
    assert_eq!([false, true].map(flag), [json!("1/2-1/2"), json!("0-1")]);
}

#[test]
fn the_engine_takes_a_draw_only_when_it_is_not_winning() {
    let record = json!({"game": "chess", "fen": "4k3/8/8/8/8/8/8/3QK3 w - - 0 1"});
    let accepted = |side| ask(json!({"op": "offer", "record": record, "side": side}))["accepted"].clone();
    assert_eq!([0, 1].map(accepted), [json!(true), json!(false)]);
}

#[test]
fn analysis_scores_for_white_and_writes_in_the_chosen_notation() {
    let record = json!({"game": "chess", "moves": ["f2f3", "e7e5", "g2g4"]});
    let analysis = ask(json!({"op": "analyse", "record": record, "milliseconds": 500, "notation": "tr"}));
    let best = &analysis["lines"][0];
    assert_eq!([&best["score"], &best["text"]], ["#-1", "2... Vh4#"]);
    assert!(best["share"].as_f64().unwrap() < 0.01);
}

#[test]
fn solved_moves_have_their_distance_or_their_margin() {
    let values = |game, fen| ask(json!({"op": "values", "record": {"game": game, "fen": fen}}));
    let morris = values("three-mens-morris", "1b1/bw1/w2 w 1 1 0");
    assert_eq!(morris["moves"][0], json!({"move": "c3", "text": "c3", "value": "win", "plies": 1, "margin": null}));
    assert_eq!((morris["moves"].as_array().unwrap().len(), &morris["isComplete"]), (5, &json!(true)));
    let mangala = &values("mangala", "2,0,4,0,1,3/0,0,0,0,0,1 w 18 19")["moves"][0];
    assert_eq!((&mangala["value"], &mangala["margin"]), (&json!("win"), &json!(10)));
}

#[test]
fn refusals_name_their_cause() {
    let refusals = [
        (json!({"op": "card", "game": "mangla"}), "did you mean 'mangala'"),
        (json!({"op": "show", "record": {"game": "chess", "moves": ["e2e5"]}}), "'e2e5' is illegal"),
        (json!({"op": "load", "game": "chess", "text": "8/8/8 w"}), "bad FEN"),
        (json!({"op": "load", "game": "chess", "text": "1. e4 e5 2. Ke3"}), "2. Ke3"),
        (json!({"op": "think", "record": {"game": "chess"}, "level": 9}), "from 1 to 8"),
        (json!({"op": "show", "record": {"game": "conquer", "moves": vec!["0000"; 20_001]}}), "at most 20000 plies"),
    ];
    for (question, cause) in refusals {
        let error = try_ask(&question).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn odd_cells_and_text_are_never_taken_for_a_move() {
    let words =
        ["", "x", "@", "w@", "w@ş", "a0", "z99", "a99999999999", "ş1", "xx", "-", "0", "51", "ws", "a1a1", "a1xa1A"];
    for game in zeka::catalogue::all() {
        let record = json!({"game": game.id, "school": true});
        for pair in words.windows(2) {
            let read = ask(json!({"op": "read", "record": record, "text": pair[0]}));
            assert!(read["move"].is_null() && read["text"].is_string(), "{} in {}: {read}", pair[0], game.id);
            assert!(ask(json!({"op": "explain", "record": record, "cells": pair, "touched": pair})).is_object());
        }
    }
}

#[test]
fn study_ends_when_its_tab_is_closed() {
    let question = json!({"op": "values", "record": {"game": "mangala", "fen": "2,3,4,5,6,4/4,6,5,4,3,2 w 0 0"}});
    let signals = Signals::start();
    let answer = std::thread::scope(|scope| {
        let study =
            scope.spawn(|| Question::parse(question.to_string().as_bytes())?.answer(&Solvers::new(None), &signals));
        std::thread::sleep(std::time::Duration::from_millis(200));
        signals.stop();
        study.join().unwrap().unwrap()
    });
    assert!(answer.contains(r#""isComplete":false"#) && signals.elapsed().as_secs() < 20, "{answer}");
}

#[test]
fn the_gallery_tells_reversi_from_othello() {
    let cards = ask(json!({"op": "games", "lang": "en"}));
    let reversi = cards.as_array().unwrap().iter().find(|card| card["id"] == "reversi").unwrap();
    assert!(reversi["summary"].as_str().unwrap().contains("Othello"), "{reversi}");
}
