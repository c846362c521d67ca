//! `zeka suite`, and the review of games by another engine.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::puppet;
use crate::support::{Folder, ZEKA, assert_has};

const MATE_IN_ONE: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - -";
const MATE_IN_TWO: &str = "3r2k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - -";

fn suite() -> String {
    [
        format!("{MATE_IN_ONE} bm Ra8#; dm -9; id \"found\";"),
        format!("{MATE_IN_ONE} bm Kd1 Ke2; id \"missed\";"),
        format!("{MATE_IN_ONE} am a1a8;"),
        format!("{MATE_IN_ONE} am Kd1; c0 \"a remark, with x=y\";"),
        format!("{MATE_IN_TWO} dm 2;"),
        format!("{MATE_IN_TWO} bm #1; id \"too short\";"),
        format!("{MATE_IN_ONE} bm Ra7; id \"STS\"; c0 \"Ra7=10, Ra8#=4, Kd1=1\";"),
        format!("{MATE_IN_ONE} bm Ra8; c8 \"10 3\"; c9 \"a1a8 a1a7\";"),
    ]
    .join("\n")
}

#[test]
fn every_kind_of_operation_is_marked() {
    let folder = Folder::new();
    folder.write("s.epd", suite());
    for flags in ["--depth 6", &format!("--engine '{ZEKA}' --option Hash=1 --nodes 20000 --threads 3")] {
        let summary: Value = serde_json::from_str(&folder.succeed(&format!("suite s.epd {flags} --json")).out).unwrap();
        let failed = ["missed", "3", "too short", "STS"];
        assert_eq!(summary, json!({"positions": 8, "solved": 4, "points": 14, "max_points": 20, "failed": failed}));
    }
    let out = folder.succeed("suite s.epd --depth 6").out;
    assert_has(&out, "missed: wanted Kd1 Ke2, but it played Ra8# (mate 1)\n");
    assert!(out.ends_with("solved 4 of 8, 14 of 20 points\n"), "{out}");
}

#[test]
fn a_bad_line_is_named_and_the_others_run() {
    let folder = Folder::new();
    folder.write(
        "s.epd",
        format!(
            "8/8 w - - bm e4;\n{MATE_IN_ONE} bm Qh5;\n{MATE_IN_ONE} id \"cut\n{MATE_IN_ONE}\n{MATE_IN_ONE} bm Ra8;"
        ),
    );
    let ran = folder.run("suite s.epd --depth 2");
    assert_eq!((ran.code, ran.out.as_str()), (Some(1), "solved 1 of 1\n"));
    (1..=4).for_each(|line| assert_has(&ran.err, &format!("line {line}")));
    folder.refuse("suite s.epd --option Hahs=1", "Hahs");
    folder.refuse("suite absent.epd", "absent.epd");
}

#[test]
fn an_engine_that_crashes_fails_that_position_alone() {
    let folder = Folder::new();
    folder.write("s.epd", format!("{MATE_IN_ONE} bm Ra8;\n").repeat(3));
    let engine = shlex::try_quote(&puppet::command("style=greedy fault=crash at=2")).unwrap().into_owned();
    let out = folder.succeed(&format!("suite s.epd --engine {engine} --nodes 1 --threads 1")).out;
    assert!(out.starts_with("2: wanted Ra8#, but it exited") && out.ends_with("solved 2 of 3\n"), "{out}");
}

const SCHOLARS_MATE: &str = "[White \"Ann\"]\n[Black \"Can\"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n";

#[test]
fn a_review_has_figures_for_each_player_and_puzzles_that_the_suite_solves() {
    let folder = Folder::new();
    folder.write("g.pgn", SCHOLARS_MATE);
    for engine in [String::new(), format!("--engine '{ZEKA}'")] {
        let out = folder.succeed(&format!("pgn annotate g.pgn --nodes 5000 --json --puzzles p.epd {engine}")).out;
        let review: Value = serde_json::from_str(&out).unwrap();
        let figure = |name: &str| ["white", "black"].map(|side| review[name][side].as_f64().unwrap());
        assert!(figure("accuracy")[0] > 80.0 && figure("accuracy")[1] < 60.0, "{out}");
        assert!(figure("centipawn_loss")[0] < 50.0 && figure("centipawn_loss")[1] > 300.0, "{out}");
        // Black has several ways to guard f7, so only the mate is a puzzle.
        assert_eq!(folder.read("p.epd").lines().count(), 1);
        assert_has(&folder.read("p.epd"), " w KQkq - bm Qxf7#; hmvc 4; fmvn 4; id \"Ann - Can, game 1, ply 7\";");
        assert_eq!(folder.succeed("suite p.epd --depth 3").out, "solved 1 of 1\n");
    }
    assert_has(&folder.succeed("pgn annotate g.pgn --nodes 500").out, "[BlackAccuracy \"");
}

#[test_with::path(../shared/data/syzygy)]
#[test]
fn with_tables_a_review_sees_a_won_ending_thrown_away() {
    let folder = Folder::new();
    folder.write("g.pgn", "[FEN \"8/8/8/4k3/8/8/1r6/Q3K3 w - - 0 1\"]\n\n1. Kd1 *\n".replace("1r6/Q3K3", "7r/1Q2K3"));
    let tables = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/data/syzygy");
    let out = folder.succeed(&format!("pgn annotate g.pgn --depth 1 --json --syzygy '{tables}'")).out;
    let review: Value = serde_json::from_str(&out).unwrap();
    assert_eq!(
        (&review["moves"][0]["mark"], &review["centipawn_loss"]["white"]),
        (&json!("blunder"), &json!(1000.0)),
        "{out}"
    );
    folder.refuse("pgn annotate g.pgn --syzygy absent", "absent");
}
