//! `zeka perft`: its output, its ways of counting, and its suites.

use pretty_assertions::assert_eq;
use zeka::catalogue;

use crate::support::{Folder, assert_has};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
const BARE_KINGS: &str = "8/8/2k5/8/8/5K2/8/8 w - - 0 1";

fn perft(flags: &str) -> String {
    Folder::new().succeed(&format!("perft {flags}")).out
}

fn total(flags: &str) -> u64 {
    perft(flags).lines().last().unwrap().parse().unwrap()
}

#[test]
fn threads_and_tables_change_no_count() {
    for flags in ["", "--threads 1 --hash 0", "--threads 3 --hash 0", "--threads 3 --hash 1"] {
        assert_eq!(perft(&format!("5 {flags}")), "4865609\n");
        assert_eq!(total(&format!("4 --fen '{KIWIPETE}' {flags}")), 4_085_603);
    }
    assert_eq!(perft("0"), "1\n");
}

#[test]
fn a_table_changes_no_count_in_any_game() {
    let cap = |flags| format!("--suite '{}/perft/{flags}.epd' --max-nodes 60000 --hash 1", env!("CARGO_MANIFEST_DIR"));
    let has_suite =
        |id: &&str| std::path::Path::new(&format!("{}/perft/{id}.epd", env!("CARGO_MANIFEST_DIR"))).exists();
    for id in catalogue::all().map(|game| game.id).filter(has_suite) {
        assert_has(&perft(&cap(id)), "wrong: 0,");
    }
}

#[test]
fn divide_prints_what_perftree_reads() {
    let divided = perft(&format!("2 --divide --fen '{START}' --moves 'e2e4 e7e5'"));
    assert_has(&divided, "g1f3 29\n");
    assert!(divided.ends_with("\n\n835\n") && divided.lines().count() == 29 + 2, "{divided}");
    assert_eq!(perft(&format!("2 '{START}' 'e2e4 e7e5'")), divided);
    assert_eq!(perft("3 --divide --moves 'f2f3 e7e5 g2g4 d8h4'"), "\n0\n");
    assert_has(&perft(&format!("1 '{KIWIPETE}'")), "e1g1 1\n");
    assert_has(&perft(&format!("1 '{KIWIPETE}' --game chess960")), "e1h1 1\n");
}

/// The figures are those of the Chess Programming Wiki's page "Perft Results".
#[test]
fn stats_count_the_last_ply() {
    let figures = |depth: u32| perft(&format!("{depth} --stats --fen '{KIWIPETE}'"));
    assert_eq!(figures(1), "captures 8\nen-passant 0\ncastles 2\npromotions 0\nchecks 0\ncheckmates 0\n48\n");
    assert_eq!(
        figures(4),
        "captures 757163\nen-passant 1929\ncastles 128013\npromotions 15172\nchecks 25523\ncheckmates 43\n4085603\n"
    );
    for game in catalogue::all().filter(|game| game.has_chess_pieces()) {
        let divided = perft(&format!("3 --divide --game {}", game.id));
        assert!(perft(&format!("3 --divide --stats --game {}", game.id)).ends_with(&divided), "{}", game.id);
    }
}

#[test]
fn shards_add_up_at_every_depth() {
    for flags in ["0", "1", "1 --stats", "2", "5", "7 --game mangala"] {
        let sum: u64 = (1..=3).map(|number| total(&format!("{flags} --shard {number}/3"))).sum();
        assert_eq!(sum, total(flags), "{flags}");
    }
}

#[test]
fn a_count_beyond_64_bits_is_refused() {
    assert!(total(&format!("20 --fen '{BARE_KINGS}'")) > 1 << 50);
    Folder::new().refuse(&format!("perft 40 --fen '{BARE_KINGS}'"), "does not fit in 64 bits");
}

#[test]
fn a_suite_names_each_wrong_count() {
    let folder = Folder::new();
    let lines =
        [";D1 20 ;D2 400 ;D9 2439530234167", ";D2 401 ;D1 20", ";D30 5"].map(|counts| format!("{START} {counts}"));
    folder.write("suite.epd", format!("# a comment\n{}\n", lines.join("\n")));
    let ran = folder.run("perft --suite suite.epd --max-nodes 1000");
    assert_eq!(ran.code, Some(1));
    assert_has(&ran.out, "suite.epd, line 2: ok to depth 2");
    assert_has(&ran.out, "suite.epd, line 3: MISMATCH at depth 2: counted 400, expected 401");
    assert_has(&ran.out, "suite.epd, line 4: MISMATCH at depth 30: counted over ");
    assert_has(&ran.out, "counts checked: 5, wrong: 2, left out: 1");
    folder.succeed("perft 1 --suite suite.epd");
    folder.refuse("perft --suite suite.epd --max-nodes 1", "nothing was checked");
}

#[test]
fn a_bad_line_of_a_suite_is_refused_alone() {
    let folder = Folder::new();
    folder.write("suite.epd", format!("8/8 w - - ;D1 3\n{START} ;D1 many\n{START}\n{START} ;D200 1\n{START} ;D1 20\n"));
    let ran = folder.run("perft --suite absent.epd suite.epd");
    assert_eq!(ran.code, Some(2));
    for cause in
        ["cannot read absent.epd", "line 1: bad FEN", "line 2: 'D1 many'", "line 3: it lists no", "line 4: 'D200"]
    {
        assert_has(&ran.err, cause);
    }
    assert_has(&ran.out, "line 5: ok");
}

#[test]
fn bad_usage_is_refused_with_its_cause() {
    let folder = Folder::new();
    for (flags, cause) in [
        ("", "DEPTH"),
        ("-1", "'-1'"),
        ("129", "'129'"),
        ("2 --fen 'no board'", "bad FEN"),
        ("2 --moves 'e2e4 e2e4'", "ply 2 of the moves: move 'e2e4'"),
        ("2 --game chses", "did you mean 'chess'"),
        ("2 --max-nodes 5", "--max-nodes is for suites"),
        ("2 --threads 0", "--threads"),
        ("2 --shard 0/2", "not a shard"),
        ("2 --stats --game mangala", "--stats is for chess"),
        ("2 --json absent/count.json", "cannot write absent/count.json"),
    ] {
        folder.refuse(&format!("perft {flags}"), cause);
    }
}

#[test]
fn suites_are_read_in_the_forms_that_circulate() {
    let folder = Folder::new();
    let blocks = "# From python-chess\n\nid start\nepd rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -\n";
    for suite in [format!("{START};20;400\n"), format!("{blocks}perft 1 20\nperft 2 400\n")] {
        folder.write("suite.txt", &suite);
        folder.succeed("perft --suite suite.txt");
        folder.write("suite.txt", suite.replace("400", "401"));
        assert_eq!(folder.run("perft --suite suite.txt").code, Some(1));
    }
}

#[test]
fn moves_may_be_algebraic_in_either_language() {
    for moves in ["e4 e5 Nf3", "1. e4 e5 2. Af3"] {
        assert_eq!(total(&format!("3 --moves '{moves}'")), total("3 --moves 'e2e4 e7e5 g1f3'"));
    }
}

#[test]
fn kqkq_may_be_the_rights_of_chess960() {
    assert_eq!(total("2 --fen 'r1k1r2q/p1ppp1pp/8/8/8/8/P1PPP1PP/R1K1R2Q w KQkq -'"), 522);
}
