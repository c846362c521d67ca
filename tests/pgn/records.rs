//! The files that people have: other encodings, forfeits, scoresheets with names, PDN and Othello transcripts.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::support::zeka;

/// What `check --json` says of each game.
fn check(flags: &[&str], input: impl AsRef<[u8]>) -> Vec<Value> {
    let run = zeka(&[&["check", "-", "--json"], flags].concat(), input);
    run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The same for one game without a fault.
#[track_caller]
fn sound(flags: &[&str], input: impl AsRef<[u8]>) -> Value {
    let games = check(flags, input);
    assert_eq!((games.len(), &games[0]["faults"]), (1, &json!([])));
    games[0].clone()
}

#[track_caller]
fn convert(flags: &[&str], input: &str) -> String {
    let run = zeka(&[&["convert", "-", "--to"], flags].concat(), input);
    assert_eq!(run.status, 0, "{run:?}");
    run.out
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}

fn encoded(name: &str, encoding: &'static encoding_rs::Encoding) -> Vec<u8> {
    encoding.encode(&format!("[White \"{name}\"]\n\n1. e4 *\n")).0.into_owned()
}

#[test]
fn names_in_old_encodings_are_intact() {
    for (name, encoding) in [
        ("Novotný", encoding_rs::WINDOWS_1252),
        ("Hübner, Robert", encoding_rs::WINDOWS_1252),
        ("Иванов", encoding_rs::WINDOWS_1251),
        ("Işık, Çağrı", encoding_rs::WINDOWS_1254),
        ("Yılmaz", encoding_rs::WINDOWS_1254),
        ("Şule Doğan", encoding_rs::WINDOWS_1254),
        ("Świercz, Michał", encoding_rs::WINDOWS_1250),
    ] {
        assert_eq!(sound(&[], encoded(name, encoding))["white"], name);
    }
    assert_eq!(sound(&["--encoding", "cp1254"], encoded("Novotný", encoding_rs::WINDOWS_1252))["white"], "Novotnı");
}

#[test]
fn forfeits_are_results() {
    for result in ["0-0", "+/-", "-/+"] {
        let game = format!("[Result \"{result}\"]\n\n{result}\n");
        assert_eq!((&sound(&[], &game)["plies"], &sound(&[], &game)["result"]), (&json!(0), &json!(result)));
        assert_has(&convert(&["en"], &game), &format!("[Result \"{result}\"]"));
    }
    let opening = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5";
    assert_eq!(sound(&[], format!("[Result \"0-0\"]\n\n{opening} 0-0\n"))["plies"], 6);
    assert_eq!(sound(&[], format!("[Result \"0-0\"]\n\n{opening} 4. 0-0 0-0\n"))["plies"], 7);
    assert_eq!(sound(&[], format!("{opening} 4. 0-0\n"))["plies"], 7);
}

#[test]
fn a_novelty_is_a_glyph() {
    assert_has(&convert(&["en"], "1. e4 e5 2. Nf3 Nc6 3. a3 N Nf6 *"), "a3 $146");
}

#[test]
fn the_names_above_a_scoresheet_are_tags() {
    let sheets = "Masa 1\nBeyaz: Ali\nSiyah: Ece\nSonuç: 1-0 (hükmen)\n\n\
                  Masa 2\nBeyaz: Can\nSiyah: Elif\n1. e4 e5 2. Af3\n\nWhite: Ann\n1. d4 *\n";
    let games = check(&[], sheets);
    let outlines: Vec<Value> = games.iter().map(|game| json!([game["game"], game["white"], game["plies"]])).collect();
    assert_eq!(outlines, [json!([1, "Ali", 0]), json!([2, "Can", 3]), json!([3, "Ann", 1])]);
    assert_eq!((&games[0]["result"], &games[1]["black"]), (&json!("1-0"), &json!("Elif")));
    assert_has(&convert(&["tr"], sheets), "[Board \"2\"]");
}

#[test]
fn a_small_letter_is_a_slip_of_spelling() {
    let fault = &check(&["--rules", "school"], "1. e4 e5 2. af3 Ac6")[0]["faults"][0];
    assert_eq!((&fault["meant"][0], &fault["penalty"]), (&json!("Af3"), &Value::Null));
}

#[test]
fn the_notation_of_an_epd_file_is_that_of_all_its_lines() {
    let lines = "4k3/8/8/8/8/8/8/3QK3 w - - bm Qd2;\n4k3/8/8/8/8/8/8/R3K3 w - - bm Ka7;\n";
    assert_eq!(zeka(&["check", "-", "--strict"], lines).status, 1);
    assert_eq!(zeka(&["check", "-", "--strict"], lines.replace("Qd2", "Vd2")).status, 0);
}

const DRAUGHTS: &str = "1. 32-28 19-23 2. 28x19 14x23 3. 37-32 10-14 4. 41-37 05-10";
const DOUBLE_JUMP: &str = "[GameType \"20\"]\n[FEN \"W:W32:B27,17,1\"]\n\n1. 32x21x12 2-0\n";

#[test]
fn pdn_is_read_and_written() {
    let game = sound(&[], format!("[GameType \"20\"]\n[Result \"2-0\"]\n\n{DRAUGHTS} 2-0\n"));
    assert_eq!((&game["variant"], &game["plies"]), (&json!("international-draughts"), &json!(8)));
    assert_eq!(sound(&[], DOUBLE_JUMP)["plies"], 1);
    let written = convert(&["en"], &format!("[GameType \"20\"]\n\n{DRAUGHTS} 1-1\n"));
    for part in ["[GameType \"20\"]", "[Result \"1-1\"]", "2. 28x19 14x23", " 5-10"] {
        assert_has(&written, part);
    }
    assert_eq!(sound(&[], &written)["fen"], game["fen"]);
}

#[test]
fn a_file_named_pdn_holds_draughts() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("club.PDN");
    std::fs::write(&path, DRAUGHTS).unwrap();
    assert_eq!(zeka(&["check", path.to_str().unwrap()], "").status, 0);
}

const OTHELLO: [&str; 2] = ["--game", "othello"];
/// The shortest game: Black has all 13 discs.
const WIPE_OUT: &str = "d3c3b3d2e1d6d7e3f4";

#[test]
fn othello_transcripts_are_read_and_written() {
    assert_eq!(sound(&OTHELLO, "f5d6c3d3c4f4")["plies"], 6);
    assert_eq!(sound(&OTHELLO, "1. F5 D6 2. C3 D3 3. C4 F4 *")["fen"], sound(&OTHELLO, "f5d6c3d3c4f4")["fen"]);
    // Black cannot move after c1.
    let with_pass = "d3c3b3b2f5a3a1c1e3";
    assert_eq!(sound(&OTHELLO, with_pass)["plies"], 10);
    let pgn = convert(&["en", "--game", "othello"], with_pass);
    assert_eq!(convert(&["transcript"], &pgn).trim(), with_pass);
}

#[test]
fn othello_has_its_real_colours() {
    let game = sound(&OTHELLO, format!("[Black \"Ann\"]\n[Result \"64-0\"]\n\n{WIPE_OUT} 64-0\n"));
    assert_eq!((&game["black"], &game["ruling"]), (&json!("Ann"), &json!("0-1")));
    assert_has(&zeka(&["check", "-", "--game", "othello"], WIPE_OUT).out, "Black wins");
    assert_eq!(check(&OTHELLO, format!("{WIPE_OUT} 45-19"))[0]["faults"].as_array().unwrap().len(), 1);
}

#[test]
fn a_board_of_64_letters_is_an_othello_position() {
    let board = format!("{0}OX------XO{0}", "-".repeat(27));
    assert_eq!(sound(&OTHELLO, format!("[FEN \"{board} X\"]\n\nf5 *"))["fen"], sound(&OTHELLO, "f5")["fen"]);
    assert_eq!(sound(&OTHELLO, format!("[FEN \"{board} O\"]\n\nf4 *"))["plies"], 1);
}

#[test]
fn turkish_draughts_is_read_and_explained_as_in_play() {
    let flags = ["--game", "turkish-draughts"];
    assert_eq!(sound(&flags, "1. a3-a4 a6-a5")["plies"], 2);
    let reason = check(&flags, "1. a3-a4 a6-a5 2. h3-h4")[0]["faults"][0]["reason"].to_string();
    assert_has(&reason.to_lowercase(), "captur");
    assert!(!reason.contains('/'), "{reason}");
}

#[test]
fn an_othello_opening_in_reversi_is_sent_to_othello() {
    let said = zeka(&["check", "-", "--game", "reversi"], "f5 d6 c3 d3 c4 f4 f6 f3 e6 e7");
    assert_eq!(said.status, 1);
    assert_has(&said.out, "othello");
}

#[test]
fn of_two_captures_with_the_same_ends_the_one_that_fits_the_later_moves_is_read() {
    let game = |reply: &str| format!("[GameType \"20\"]\n[FEN \"W:WK4:B18,28,29,37\"]\n\n1. 4x24 {reply} *");
    for reply in ["28-32", "37-41"] {
        assert_eq!(sound(&[], game(reply))["warnings"].as_array().unwrap().len(), 1);
    }
    assert_eq!(check(&[], game(""))[0]["faults"][0]["meant"].as_array().unwrap().len(), 2);
}
