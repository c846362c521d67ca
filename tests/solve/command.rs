//! `zeka solve` as scripts and people use it.

use std::process::{Command, Output};

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

fn run(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_zeka")).arg("solve").args(arguments).output().unwrap()
}

fn text(arguments: &[&str]) -> String {
    let output = run(arguments);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn json(arguments: &[&str]) -> Value {
    serde_json::from_str(&text(&[arguments, &["--json"]].concat())).unwrap()
}

#[test]
fn each_move_is_valued_for_the_player_who_makes_it() {
    let fen = "7k/8/6K1/8/8/8/8/5Q2 w - - 0 1";
    let solution = json(&["chess", "--fen", fen, "--all-moves"]);
    let fields = ["game", "fen", "value", "plies", "margin", "line"].map(|field| solution.get(field).unwrap().clone());
    assert_eq!(json!(fields), json!(["chess", fen, "win", 1, null, ["f1f8"]]));
    assert_eq!(solution["best"][0], "f1f8");
    assert_eq!(solution["moves"]["f1f8"], json!({"value": "win", "plies": 1, "margin": null}));
    assert_eq!(solution["moves"]["f1f7"], json!({"value": "draw", "plies": null, "margin": null}));
    let wins = solution["moves"].as_object().unwrap().values().filter(|mv| mv["value"] == "win");
    assert_eq!(wins.count(), solution["best"].as_array().unwrap().len());
}

#[test]
fn people_get_words() {
    let words = text(&["chess", "--fen", "7k/8/6K1/8/8/8/8/5Q2 w"]);
    assert!(words.contains("White wins in 1 ply") && words.contains("Best line: Qf8#"), "{words}");
    let over = text(&["chess", "--moves", "f2f3 e7e5 g2g4 d8h4"]);
    assert!(over.contains("The game is over: Black wins."), "{over}");
    let caveat = text(&["four-stones", "--fen", "--b--/-3-/5/-1w1-/--w-- w 0 0 0"]);
    assert!(caveat.contains("without its back-and-forth rule"), "{caveat}");
}

#[test]
fn a_limit_gives_unknown_and_exit_0() {
    for limit in [&["--time", "0.2"][..], &["--memory", "1"]] {
        let solution = json(&[&["international-draughts"], limit].concat());
        assert_eq!((&solution["value"], &solution["best"]), (&json!("unknown"), &json!([])));
        assert_eq!(solution["limit"], format!("out of {}", &limit[0][2..]));
    }
    let solution = json(&["mangala", "--time", "0"]);
    assert_eq!((&solution["value"], &solution["margin"]), (&json!("unknown"), &json!(null)));
    assert!(solution["bounds"][0].as_i64() < Some(0) && solution["bounds"][1].as_i64() > Some(0));
}

#[test]
fn bad_usage_names_its_cause() {
    let cases: [(&[&str], &str); 8] = [
        (&["mangla"], "did you mean 'mangala'"),
        (&["othello", "--fen", "8/8 w"], "bad FEN"),
        (&["chess", "--moves", "e2e5"], "e2e5"),
        (&["chess", "--time", "-1"], "--time"),
        (&["chess", "--time", "nan"], "--time"),
        (&["chess", "--threads", "0"], "--threads"),
        (&["chess", "--stats"], "has no table"),
        (&["ko-no", "--tables", env!("CARGO_BIN_EXE_zeka")], "cannot use the folder"),
    ];
    for (arguments, cause) in cases {
        let output = run(arguments);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{output:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}

#[test]
fn a_damaged_table_is_unreadable_input_and_fails_a_check() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = ["fanorona-3x3", "--tables", folder.path().to_str().unwrap(), "--verify"];
    text(&arguments);
    std::fs::write(folder.path().join("fanorona-3x3.2-1.table"), "junk").unwrap();
    for (arguments, code) in [(&arguments[..3], 2), (&arguments[..], 1)] {
        let output = run(arguments);
        assert_eq!(output.status.code(), Some(code));
        assert!(String::from_utf8_lossy(&output.stderr).contains("fanorona-3x3.2-1.table"), "{output:?}");
    }
}

#[test]
fn turkish_is_read_and_written() {
    let words = text(&["chess", "--moves", "e4 e5 Fc4 Ac6 Vh5 Af6", "--lang", "tr"]);
    assert!(words.contains("Beyaz") && words.contains("Vxf7#") && !words.contains("wins"), "{words}");
}

#[test]
fn othello_is_won_by_its_real_colour() {
    let words = text(&["othello-4x4"]);
    assert!(words.contains("White wins by 10"), "{words}");
}
