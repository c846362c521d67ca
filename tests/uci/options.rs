//! What the options do, and what bad ones do not.

use pretty_assertions::assert_eq;

use crate::session::*;

#[test]
fn a_bad_option_is_reported_and_the_old_value_stays() {
    let mut engine = Session::start();
    assert!(engine.ask("setoption name mULTIpv value 2").is_empty());
    for option in [
        "",
        "name",
        "name Use NNUE value true",
        "name MultiPV",
        "name MultiPV value",
        "name MultiPV value many",
        "name Ponder value perhaps",
        "name UCI_Variant value ludo",
        "name Evaluation value tarot",
        "name EvalFile value no such file",
        concat!("name EvalFile value ", env!("CARGO_MANIFEST_DIR"), "/Cargo.toml"),
    ] {
        let lines = engine.ask(&format!("setoption {option}"));
        assert_eq!((lines.len(), errors(&lines).len()), (1, 1), "{option}");
    }
    assert_eq!(starting(&engine.search("go depth 1"), "info depth").len(), 2);
    assert_eq!(warnings(&engine.ask("setoption name MultiPV value -4")).len(), 1);
    assert_eq!(starting(&engine.search("go depth 1"), "info depth").len(), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn more_memory_or_threads_than_there_are_is_reported() {
    use std::process::{Command, Stdio};
    for option in ["Hash value 500000", "Threads value 1024"] {
        let mut capped = Command::new("sh");
        capped.args(["-c", "ulimit -v 1000000; exec \"$0\"", env!("CARGO_BIN_EXE_zeka")]);
        let mut engine = Session::of(capped.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()));
        assert_eq!(warnings(&engine.ask(&format!("setoption name {option}"))).len(), 1, "{option}");
        checked_best(START, &engine.search("go depth 4"));
        assert!(engine.finish().is_empty());
    }
}

#[test]
fn material_evaluation_is_the_five_values_alone() {
    let lines =
        run("setoption name Evaluation value material\nposition fen 1nb1k3/8/8/8/8/8/P7/R2QK3 b - -\neval\ngo depth 1");
    assert!(lines[0].contains("White 15, Black 6, balance +9") && lines[1].contains("+9.00"), "{lines:?}");
    assert_eq!(score(&lines), "cp -900");
}

#[test]
fn chances_add_up_and_follow_the_score() {
    let chances = |fen: &str| {
        let lines = run(format!("setoption name UCI_ShowWDL value true\nposition fen {fen}\ngo depth 3"));
        let numbers: Vec<u32> = after(&lines[2], "wdl")[..3].iter().map(|word| word.parse().unwrap()).collect();
        assert_eq!(numbers.iter().sum::<u32>(), 1000);
        numbers
    };
    assert!(chances("4k3/pp6/8/8/8/8/PP6/3QK3 w - -")[0] > 900);
    assert!(chances("4k3/pp6/8/8/8/8/PP6/3QK3 b - -")[2] > 900);
    assert!(chances("4k3/pp6/8/8/8/8/PP6/4K3 b - -")[1] > 400);
    assert!(!run("go depth 3").concat().contains("wdl"));
}

#[test]
fn every_level_plays_legal_moves() {
    for option in ["Skill Level value -9", "Skill Level value 12", "UCI_Elo value 600", "UCI_Elo value 2800"] {
        let limit = option.starts_with("UCI_Elo");
        let setup = format!("setoption name UCI_LimitStrength value {limit}\nsetoption name {option}");
        checked_best(START, &run(format!("{setup}\ngo wtime 60000 btime 60000")));
    }
}

#[test]
fn an_evaluation_file_for_another_game_is_refused() {
    let file = |name: &str| format!("setoption name EvalFile value {}/src/{name}", env!("CARGO_MANIFEST_DIR"));
    for (game, name) in [
        ("atomic", "engine/eval/weights/chess.net"),
        ("mangala", "engine/eval/weights/chess.net"),
        ("reversi", "engine/eval/weights/chess.net"),
        ("chess", "engine/eval/weights/antichess.txt"),
        ("horde", "engine/eval/weights/atomic.txt"),
    ] {
        let options = [format!("setoption name UCI_Variant value {game}"), file(name)];
        for order in [[0, 1], [1, 0]] {
            let lines = Session::start().ask(&order.map(|place| options[place].as_str()).join("\n"));
            assert_eq!(errors(&lines).len(), 1, "{game}, {name}: {lines:?}");
        }
    }
    let fitting = format!("{}\nsetoption name UCI_Variant value atomic", file("engine/eval/weights/atomic.txt"));
    assert_eq!(errors(&Session::start().ask(&fitting)), [""; 0]);
}

#[test]
fn the_learned_games_have_a_handwritten_evaluation_too() {
    for game in ["reversi", "alquerque"] {
        let scores = ["best", "handwritten", "material"].map(|evaluation| {
            let lines = run(format!(
                "setoption name UCI_Variant value {game}\nsetoption name Evaluation value {evaluation}\ngo depth 6"
            ));
            starting(&lines, "info depth").iter().map(|info| after(info, "score")[1]).collect::<Vec<_>>().join(" ")
        });
        assert!(scores[0] != scores[1] && scores[1] != scores[2], "{game}: {scores:?}");
    }
}

#[test]
fn each_declared_default_is_the_value_in_use() {
    let fresh = zeka::protocol::EngineOptions::new(zeka::catalogue::chess());
    for line in fresh.declarations().lines().filter(|line| line.contains(" default ")) {
        let name = line.strip_prefix("option name ").unwrap().split(" type ").next().unwrap();
        let default = line.split(" default ").nth(1).unwrap().split(' ').next();
        let mut options = fresh.clone();
        assert_eq!(options.set(name, default), []);
        assert_eq!(format!("{options:?}"), format!("{fresh:?}"), "{name}");
    }
}
