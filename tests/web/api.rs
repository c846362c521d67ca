//! The page's questions, asked without a server.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};
use zeka::game::limits::Signals;
use zeka::play::Solvers;
use zeka::play::web::api::Question;

pub fn try_ask(question: &Value) -> Result<Value, String> {
    let answer = Question::parse(question.to_string().as_bytes())
        .and_then(|question| question.answer(&Solvers::new(None), &Signals::start()));
    answer.map(|text| serde_json::from_str(&text).unwrap()).map_err(|error| error.to_string())
}

pub fn ask(question: Value) -> Value {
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
        let tree = json!({"game": "chess", "fen": fen, "school": school, "stop": stop});
        ask(json!({"op": "sheet", "tree": tree}))["result"]["score"].clone()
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

#[test]
fn refusals_are_in_the_pages_language() {
    let refusals = [
        (json!({"op": "card", "game": "mangla"}), "'mangla' adında bir oyun yok"),
        (json!({"op": "show", "record": {"game": "chess", "fen": "8/8 w"}}), "tahtada 8 değil, 2 yatay var"),
        (json!({"op": "show", "record": {"game": "chess", "moves": ["e2e5"]}}), "e2 karesindeki piyon böyle"),
        (json!({"op": "load", "game": "mangala", "text": "4,4,4,4,4,4/4,4,4,4,4,4 w"}), "beyazın hazinesi eksik"),
        (json!({"op": "load", "game": "chess", "text": "[FEN \"8/8/8/8/8/8/8/8 w\"] *"}), "Beyaz tarafın şahı yok"),
    ];
    for (mut question, cause) in refusals {
        question["lang"] = json!("tr");
        let error = try_ask(&question).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn every_position_can_be_set_up_by_hand() {
    for game in zeka::catalogue::all() {
        let (mut board, mut random) = (game.driver(), fastrand::Rng::with_seed(3));
        for _ in 0..6 {
            let shown = ask(json!({"op": "show", "record": {"game": game.id, "fen": board.fen()}}));
            let (scene, switches) = (&shown["scene"], &shown["switches"]);
            let arranged = ask(
                json!({"op": "arrange", "game": game.id, "scene": scene, "side": shown["turn"], "switches": switches}),
            );
            assert_eq!(arranged["fault"], Value::Null, "{}", board.fen());
            let again = ask(json!({"op": "show", "record": {"game": game.id, "fen": arranged["fen"]}}));
            let parts = |shown: &Value| {
                json!([
                    shown["scene"]["men"],
                    shown["scene"]["stones"],
                    shown["scene"]["hands"],
                    shown["switches"],
                    shown["turn"]
                ])
            };
            assert_eq!(parts(&again), parts(&shown), "{}", game.id);
            random.choice(board.legal()).inspect(|text| board.play(text).unwrap());
        }
    }
    let kingless = ask(json!({"op": "arrange", "game": "chess", "scene": {"men": {"e1": "wk"}}, "side": 0}));
    assert_eq!(kingless["fault"], "Black has no king");
}

#[test]
fn a_review_finds_the_blunder_and_the_better_move() {
    let moves = ["e2e4", "e7e5", "d1h5", "b8c6", "f1c4", "g8f6", "h5f7"];
    let mut plies: Vec<Value> = Vec::new();
    while plies.len() <= moves.len() {
        let last = plies.last().cloned().unwrap_or(json!({"ply": moves.len()}));
        let record = json!({"game": "chess", "moves": moves[..last["ply"].as_u64().unwrap() as usize]});
        plies.extend_from_slice(
            ask(json!({"op": "review", "record": record, "known": last["assessment"]}))["plies"].as_array().unwrap(),
        );
    }
    let blunders: Vec<&Value> = plies.iter().filter(|ply| ply["lapse"]["symbol"] == "??").collect();
    assert_eq!((blunders.len(), &blunders[0]["ply"], &plies[0]["share"]), (1, &json!(5), &json!(1.0)));
    assert!(["g6", "Qe7", "Qf6", "Nh6"].contains(&blunders[0]["lapse"]["text"].as_str().unwrap()));
}

#[test]
fn study_names_the_winner_or_says_how_to_get_one() {
    let values = |game, fen: Option<&str>| ask(json!({"op": "values", "record": {"game": game, "fen": fen}}));
    assert_eq!(values("othello-4x4", None)["verdict"], "With perfect play: White wins by 10");
    let outlook = |game| {
        let (signals, solvers) = (Signals::start(), Solvers::new(None).with_cache(Some("unused".into())));
        signals.stop();
        let question = Question::parse(json!({"op": "values", "record": {"game": game}}).to_string().as_bytes());
        let answer: Value = serde_json::from_str(&question.unwrap().answer(&solvers, &signals).unwrap()).unwrap();
        (answer["canBuild"] == true, answer["outlook"].as_str().unwrap().contains("cannot"))
    };
    assert_eq!(
        ["mangala", "ko-no", "chess", "othello", "petteia"].map(outlook),
        [(true, false), (true, false), (false, true), (false, true), (false, true)]
    );
    let record = json!({"game": "mangala-4x3"});
    let line = &ask(json!({"op": "analyse", "record": record, "milliseconds": 0}))["lines"][0];
    assert!(!line["score"].as_str().unwrap().contains('.'), "{line}");
}

#[test]
fn built_tables_are_kept_in_the_cache_folder() {
    let cache = tempfile::tempdir().unwrap();
    let answer = |op: &str| {
        let question = json!({"op": op, "record": {"game": "ko-no-4x4"}}).to_string();
        let solvers = Solvers::new(None).with_cache(Some(cache.path().to_owned()));
        Question::parse(question.as_bytes()).unwrap().answer(&solvers, &Signals::start()).unwrap()
    };
    assert_eq!(answer("build"), r#"{"isSolved":true}"#);
    assert!(cache.path().join("ko-no-4x4").read_dir().unwrap().count() > 1);
    assert!(answer("values").contains("With perfect play: a draw"));
    let refused = try_ask(&json!({"op": "build", "record": {"game": "ko-no"}})).unwrap_err();
    assert!(refused.contains("zeka serve"), "{refused}");
}

#[test]
fn a_loop_has_its_path_and_a_losing_step_its_warning() {
    let shown = ask(json!({"op": "show", "record": {"game": "surakarta", "fen": "6/6/6/6/w5/1b3b w 0"}}));
    let capture = shown["ways"].as_array().unwrap().iter().find(|way| way["trail"].is_array()).unwrap();
    assert!(capture["move"] == "a2b1" && capture["trail"].as_array().unwrap().len() > 20);
    let moves = ["d3e3", "b3a3", "e3d3", "a3b3"].repeat(3);
    let shown = ask(json!({"op": "show", "record": {"game": "four-stones", "moves": moves[..10]}}));
    assert_eq!(shown["pitfalls"], json!([["e3d3", "e3d3 would lose at once, by the back-and-forth rule"]]));
}
