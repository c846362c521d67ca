//! `zeka pgn` as scripts and people use it.

use std::io::Read;
use std::process::Stdio;

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::support::{command, run, zeka};

const SHEETS: &str =
    "[White \"Ali\"]\n[Black \"Ece\"]\n\n1. e4 e5 2. Af3 Ac6\n3. Fb5 d6 4. 0-0 Ad4 *\n\n1. f3 e5 2. g4 Qh4# 0-1\n";

fn objects(out: &str) -> Vec<Value> {
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn check_names_the_game_move_and_line_and_goes_on() {
    let run = zeka(&["check", "-", "--rules", "school"], SHEETS);
    let expected = "\
game 1 (Ali - Ece), line 5, move 4... 'Ad4' (ply 8): the knight on c6 is pinned by the bishop on b5
  by the school rules, Black gets a penalty point, the move is taken back and White gets two more minutes
game 2, line 7: legal to the end (ply 4) in English notation; Black wins: checkmate
2 checked: 1 with a fault, 0 with a warning
";
    assert_eq!((run.status, run.out.as_str(), run.err.as_str()), (1, expected, ""));
}

#[test]
fn json_has_one_object_a_game() {
    let run = zeka(&["check", "--json", "-"], SHEETS);
    let [first, second] = &objects(&run.out)[..] else { panic!("{run:?}") };
    assert_eq!(json!([first["game"], first["plies"], first["ending"]]), json!([1, 7, null]));
    assert_eq!(first["fen"], "r1bqkbnr/ppp2ppp/2np4/1B2p3/4P3/5N2/PPPP1PPP/RNBQ1RK1 b kq - 1 4");
    let fault = &first["faults"][0];
    assert_eq!(json!([fault["ply"], fault["move"], fault["move_number"], fault["line"]]), json!([8, "Ad4", 4, 5]));
    assert!(fault["reason"].as_str().unwrap().contains("pinned"));
    assert_eq!(json!([second["game"], second["ending"], second["faults"]]), json!([2, "checkmate", []]));
}

#[test]
fn the_language_is_the_flags_or_else_the_locales() {
    assert!(zeka(&["check", "-", "--lang", "tr"], SHEETS).out.contains("oyun 1 (Ali - Ece), satır 5"));
    if cfg!(target_os = "linux") {
        for (args, word) in [(&["check", "-"][..], "açmazda"), (&["--lang", "en", "check", "-"], "pinned")] {
            let mut turkish = command(args);
            turkish.env("LC_ALL", "tr_TR.UTF-8");
            assert!(run(turkish, SHEETS).out.contains(word));
        }
    }
}

#[test]
fn quiet_shows_only_trouble_and_strict_counts_warnings() {
    let text = "1. e4 *\n1. e4 (1. e5) *";
    let quiet = zeka(&["check", "-q", "--json", "-"], text);
    assert_eq!((quiet.status, &objects(&quiet.out)[0]["game"]), (0, &json!(2)));
    assert_eq!(zeka(&["check", "--strict", "-"], text).status, 1);
}

#[test]
fn an_unreadable_file_among_others_is_named_and_the_rest_are_checked() {
    let run = zeka(&["check", "no-such.pgn", "-"], "1. e4 *");
    assert!(run.status == 2 && run.out.starts_with("-: game 1") && run.err.contains("no-such.pgn"), "{run:?}");
}

#[test]
fn convert_leaves_out_a_refused_game_and_names_its_notation() {
    let run = zeka(&["convert", "-", "--to", "tr"], SHEETS);
    let expected = "[Event \"?\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[White \"?\"]\n[Black \"?\"]\n\
                    [Result \"0-1\"]\n[Notation \"Turkish\"]\n\n1. f3 e5 2. g4 Vh4# 0-1\n\n";
    assert_eq!((run.status, run.out.as_str()), (1, expected));
    assert!(run.err.starts_with("game 1 (Ali - Ece), line 5, move 4... 'Ad4' (ply 8)"));
}

#[test]
fn converted_output_reads_back_one_way_only() {
    let turkish = zeka(&["convert", "-", "--to", "tr"], "[FEN \"4k3/p7/8/8/8/8/8/R3K3 w - - 0 1\"]\n1. Rd1 a6").out;
    assert!(turkish.contains("1. Kd1 a6"));
    let back = zeka(&["convert", "-", "--to", "uci"], &turkish);
    assert!(back.out.contains("1. a1d1 a7a6") && back.err.is_empty(), "{back:?}");
    let overruled = zeka(&["convert", "-", "--to", "uci", "--notation", "en"], &turkish);
    assert!(overruled.out.contains("1. e1d1") && overruled.err.contains("tag says Turkish"), "{overruled:?}");
}

#[test]
fn names_and_comments_stay_text_in_pgn_and_json() {
    let name = r#"<script>"a"] [Black "b"] {c} \"#;
    let escaped = name.replace('\\', "\\\\").replace('"', "\\\"");
    let text = format!("[White \"{escaped}\"]\n1. e4 ; }} 1... d5 {{ \"<script>\"\n{{ [Event \"x\"] ; % }} e5 *");
    let converted = zeka(&["convert", "-", "--to", "tr"], text).out;
    assert!(converted.contains("; } 1... d5 { \"<script>\"\n{[Event \"x\"] ; %} 1... e5 *"), "{converted}");
    let [game] = &objects(&zeka(&["check", "--json", "-"], &converted).out)[..] else { panic!("{converted}") };
    assert_eq!(json!([game["white"], game["black"], game["plies"], game["faults"]]), json!([name, null, 2, []]));
}

#[test]
fn control_codes_in_a_file_never_reach_the_terminal() {
    let text = "[White \"\x1b[2J\"]\n1. e4 (1. d4 \x1b]0) \x1bc";
    let run = zeka(&["check", "-"], text);
    assert!(run.status == 1 && !run.out.contains('\x1b'), "{run:?}");
}

#[test]
fn flag_gives_the_result_and_the_reason_under_either_rules() {
    let flag =
        |more: &[&str]| zeka(&[&["flag", "white", "--fen", "1n2k3/8/8/8/8/8/8/3QK3 w - -"], more].concat(), "").out;
    assert_eq!(flag(&[]), "1/2-1/2 (a draw: White's flag fell, but no series of legal moves lets Black win)\n");
    assert_eq!(flag(&["--rules", "school", "--lang", "tr"]), "0-1 (Siyah kazanır: Beyaz tarafın bayrağı düştü)\n");
    assert_eq!(objects(&flag(&["--json"]))[0]["rule"], "cannot-win");
    assert_eq!(zeka(&["flag", "black", "--fen", "8/8 w"], "").status, 2);
}

#[test]
fn a_perft_suite_is_checked_as_the_game_that_it_is_named_after() {
    for suite in ["mangala", "crazyhouse", "international-draughts", "castling"] {
        let run = zeka(&["check", &format!("{}/perft/{suite}.epd", env!("CARGO_MANIFEST_DIR"))], "");
        assert!(run.status == 0 && run.out.contains("a legal position"), "{run:?}");
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "1. e4 e5 *\n".repeat(50_000)).unwrap();
    for args in [&["check", "--json"][..], &["convert", "--to", "tr"], &["annotate", "--nodes", "10"]] {
        let mut child = command(args).arg(file.path()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
    }
}
