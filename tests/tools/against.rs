//! `zeka perft --against` names the position and the rule of each planted fault, and finds none in a sound engine.

use pretty_assertions::assert_eq;
use zeka::catalogue;

use crate::puppet;
use crate::support::{Folder, ZEKA, assert_has};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
const ROOK_ENDING: &str = "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1";
const CASTLES: &str = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";
const GENERATING: &str = "The fault is in generating moves";
const MAKING: &str = "The fault is in making moves, not in generating them";

fn against(orders: &str) -> String {
    format!("--against {}", shlex::try_quote(&puppet::command(orders)).unwrap())
}

fn field<'a>(out: &'a str, name: &str) -> &'a str {
    out.lines().find_map(|line| line.strip_prefix(name)).unwrap_or_else(|| panic!("no {name} in {out}")).trim()
}

/// Finds the fault, checks that its line leads to its position, and returns the output.
#[track_caller]
fn find(orders: &str, fen: &str, expected: &[&str]) -> String {
    let ran = Folder::new().run(&format!("perft 6 --fen '{fen}' {}", against(orders)));
    assert_eq!(ran.code, Some(1), "{}{}", ran.out, ran.err);
    expected.iter().for_each(|part| assert_has(&ran.out, part));
    let mut by_line = catalogue::chess().driver();
    let mut by_fen = catalogue::chess().driver();
    by_line.load(fen).unwrap();
    field(&ran.out, "line:").split_whitespace().for_each(|mv| by_line.play(mv).unwrap());
    by_fen.load(field(&ran.out, "fen:")).unwrap();
    assert_eq!(by_line.fen(), by_fen.fen());
    assert_has(&ran.out, &by_fen.drawing());
    ran.out
}

#[test]
fn castling_through_check() {
    find("rules=castles-through-check", KIWIPETE, &["illegal: e", "(castling through check", GENERATING]);
}

#[test]
fn en_passant_that_uncovers_the_king_shows_from_the_printed_fen() {
    let expected = ["illegal: f4", "(en passant uncovers the king to the rook on b4)", GENERATING];
    let out = find("rules=unsafe-en-passant", ROOK_ENDING, &expected);
    assert_eq!(field(&find("rules=unsafe-en-passant", field(&out, "fen:"), &expected), "line:"), "");
}

#[test]
fn no_under_promotion() {
    let out = find(
        "rules=queens-only",
        KIWIPETE,
        &["n (under-promotion to a knight", "r (under-promotion to a rook", GENERATING],
    );
    assert_eq!(out.matches("missing: ").count() % 3, 0);
}

#[test]
fn a_pinned_knight_that_moves() {
    find("rules=unpinned-knights", KIWIPETE, &["illegal: ", "is pinned by", GENERATING]);
}

#[test]
fn queenside_castling_refused_for_an_attack_on_the_b_file() {
    find(
        "rules=guards-b-file",
        CASTLES,
        &["missing: e8c8 (queenside castling; b8 is attacked", "line: a1b1\n", GENERATING],
    );
}

#[test]
fn a_castling_right_that_outlives_a_rook_move() {
    let out =
        find("rules=keeps-rights", "4k3/8/8/8/8/8/8/4K2R w K - 0 1", &["illegal: e1g1 (the right to castle", MAKING]);
    assert_has(field(&out, "culprit:"), "h1");
    assert_has(field(&out, "culprit:"), "from 4k3/8/8/8/8/8/8/4K2R w K - 0 1");
}

#[test]
fn a_double_step_that_is_forgotten() {
    find(
        "rules=forgets-double-step",
        KIWIPETE,
        &["missing: b4a3 (a pawn capture en passant)", MAKING, "culprit: a2a4"],
    );
}

#[test]
fn a_count_that_is_wrong_only_from_above() {
    find("rules=miscounts", START, &["line: \n", "counts 21 under g1f3, not 20"]);
}

#[test]
fn a_crash_is_narrowed_down_too() {
    find("rules=crashes", KIWIPETE, &["line: a2a4\n", "at depth 1 the engine exited"]);
}

#[test]
fn a_perftree_script_is_known_by_itself() {
    find("protocol=perftree rules=guards-b-file", CASTLES, &["missing: e8c8", GENERATING]);
    assert!(Folder::new().succeed(&format!("perft 3 {}", against("protocol=perftree"))).out.ends_with("\n8902\n"));
}

#[test]
fn a_suite_names_the_line_that_shows_the_fault() {
    let folder = Folder::new();
    folder.write("suite.epd", format!("{START} ;D1 20 ;D2 400\n{CASTLES} ;D1 26 ;D2 568\n"));
    folder.succeed(&format!("perft --suite suite.epd {}", against("")));
    let ran = folder.run(&format!("perft --suite suite.epd {}", against("rules=guards-b-file")));
    assert_eq!(ran.code, Some(1));
    assert_has(&ran.out, "suite.epd, line 2");
    assert_has(&ran.out, "missing: e8c8");
}

#[test]
fn the_built_in_suites_show_each_fault_without_a_position_from_the_user() {
    for (fault, rule, part) in [
        ("castles-through-check", "(castling through check", GENERATING),
        ("unsafe-en-passant", "(en passant uncovers the king", GENERATING),
        ("queens-only", "(under-promotion", GENERATING),
        ("unpinned-knights", "is pinned by", GENERATING),
        ("guards-b-file", "only the king's path must be safe", GENERATING),
        ("keeps-rights", "(the right to castle", MAKING),
        ("forgets-double-step", "en passant)", MAKING),
    ] {
        let ran = Folder::new().run(&format!("perft {}", against(&format!("rules={fault}"))));
        assert_eq!(ran.code, Some(1), "{fault}: {}", ran.err);
        [rule, part].iter().for_each(|expected| assert_has(&ran.out, expected));
    }
}

#[test]
fn what_cannot_count_is_refused() {
    let folder = Folder::new();
    folder.refuse("perft 2 --against ./absent", "cannot be started");
    folder.refuse("perft --against ./absent --game othello", "no built-in suite");
    folder.refuse("perft --against ./absent --moves e2e4", "need a DEPTH");
    folder.refuse(&format!("perft 2 --against '{ZEKA} games'"), "must print");
    folder.refuse(&format!("perft 2 --game atomic {}", against("")), "does not play atomic");
}

#[test]
fn zeka_agrees_with_itself_in_other_games() {
    for game in ["chess960", "crazyhouse", "mangala", "othello"] {
        let folder = Folder::new();
        let compared = folder.succeed(&format!("perft 3 --game {game} --against '{ZEKA}'")).out;
        assert_eq!(compared.lines().last(), folder.succeed(&format!("perft 3 --game {game}")).out.lines().last());
    }
}

#[test_with::file(/usr/games/stockfish)]
#[test]
fn stockfish_has_no_fault() {
    let suites = ["chess", "castling", "en-passant", "promotion", "chess960"]
        .map(|name| format!("'{}/perft/{name}.epd'", env!("CARGO_MANIFEST_DIR")));
    let line = format!("perft --suite {} --max-nodes 200000 --against /usr/games/stockfish", suites.join(" "));
    assert_has(&Folder::new().succeed(&line).out, "no difference");
}

#[test]
fn another_form_of_output_is_read_or_named_and_never_blamed_on_the_moves() {
    let folder = Folder::new();
    assert!(folder.succeed(&format!("perft 3 {}", against("form=labelled"))).out.ends_with("\n8902\n"));
    folder.refuse(&format!("perft 3 {}", against("form=total")), "no count for any move");
}

#[test]
fn an_engine_may_want_another_command() {
    let line = format!("perft 3 {} --perft-command 'divide {{depth}} now'", against("rules=guards-b-file"));
    assert_eq!(Folder::new().run(&format!("{line} --fen '{CASTLES}'")).code, Some(1));
    assert!(Folder::new().succeed(&line).out.ends_with("\n8902\n"));
}

#[test]
fn every_variant_has_a_built_in_suite() {
    for game in catalogue::all().filter(|game| game.family == catalogue::Family::Chess) {
        let line = format!("perft --game {} --max-nodes 1000 --against '{ZEKA}'", game.id);
        assert_has(&Folder::new().succeed(&line).out, "no difference");
    }
}
