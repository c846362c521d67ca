//! A command line means what it means to fastchess or to cutechess-cli. The expected values are those programs'.

use pretty_assertions::assert_eq;
use zeka::testing::matches::stats::{EloModel, Sample, Sprt};

use crate::support::{Folder, ZEKA, assert_has, engine, tag, tags};

const FIRST_MOVES: [&str; 8] = ["a3", "b3", "c3", "d3", "e3", "f3", "g3", "h3"];

fn pair(first: &str, second: &str) -> String {
    format!("match {} {}", engine("a", first), engine("b", second))
}

fn folder_with_book() -> Folder {
    let folder = Folder::new();
    folder.write("book.pgn", FIRST_MOVES.map(|mv| format!("1. {mv} *\n\n")).concat());
    folder
}

/// Each game as its round, White, Black and first move.
fn schedule(engines: &str, flags: &str) -> String {
    let folder = folder_with_book();
    let engines: Vec<String> = engines.split(' ').map(|name| engine(name, "")).collect();
    folder.succeed(&format!("match {} -each proto=uci nodes=1 -maxmoves 1 {flags}", engines.join(" ")));
    let games = folder.games("g.pgn");
    let outline = |game| {
        format!(
            "{}{}{}:{}",
            tag(game, "Round"),
            tag(game, "White"),
            tag(game, "Black"),
            &game.main_line().next().unwrap()[..1]
        )
    };
    games.iter().map(outline).collect::<Vec<_>>().join(" ")
}

#[test]
fn games_follow_each_programs_order() {
    let cute = |engines, flags: &str| schedule(engines, &format!("-pgnout g.pgn -openings file=book.pgn {flags}"));
    assert_eq!(cute("a b", "-games 6"), "1ab:a 1ba:b 1ab:c 1ba:d 1ab:e 1ba:f");
    assert_eq!(cute("a b", "-rounds 3 -repeat -reverse"), "1ba:a 2ab:a 3ba:b");
    assert_eq!(cute("a b", "policy=round -games 3 -rounds 2"), "1ab:a 1ba:a 1ab:a 2ba:b 2ab:b 2ba:b");
    assert_eq!(cute("a b c d", "policy=round"), "1ad:a 1bc:a 2ac:b 2db:b 3ab:c 3cd:c");
    let fast = |engines, flags: &str| schedule(engines, &format!("-pgnout file=g.pgn -openings file=book.pgn {flags}"));
    assert_eq!(fast("a b", ""), "1ab:a 1ba:a 2ab:b 2ba:b");
    assert_eq!(fast("a b", "-games 3 -noswap"), "1ab:a 1ab:a 2ab:b 2ab:b 3ab:c 3ab:c");
    assert_eq!(fast("a b c", "-games 1 -rounds 2"), "1ab:a 2ca:b 3bc:a 4ba:b 5ac:a 6cb:b");
}

#[test]
fn one_seed_shuffles_a_book_as_in_each_program() {
    let order = |flags: &str| -> String {
        let games =
            schedule("a b", &format!("-openings file=book.pgn order=random -srand 42 -games 1 -rounds 8 {flags}"));
        games.split(' ').map(|game| game.chars().last().unwrap()).collect()
    };
    assert_eq!([order("-pgnout file=g.pgn"), order("-pgnout g.pgn")], ["geafdhcb", "gedabhcf"]);
}

#[test]
fn without_a_book_chess_begins_at_the_start() {
    let folder = Folder::new();
    folder.succeed(&format!("{} -each nodes=1 -rounds 1 -pgnout file=g.pgn", pair("", "")));
    assert!(!folder.read("g.pgn").contains("{book}") && !folder.read("g.pgn").contains("[FEN"));
}

#[test]
fn a_line_that_both_take_says_whose_it_is_and_a_flag_or_a_link_chooses() {
    let folder = Folder::new();
    let line = format!("{} -each proto=uci nodes=1 -rounds 3", pair("", ""));
    let out = folder.succeed(&line).out;
    assert_has(out.lines().next().unwrap(), "as fastchess");
    assert_eq!(out.matches("Finished game").count(), 6);
    assert_eq!(folder.succeed(&format!("{line} -like cutechess-cli")).out.matches("Finished game").count(), 3);
    #[cfg(unix)]
    for (name, games) in [("cutechess-cli", 3), ("fastchess-ob", 6)] {
        std::os::unix::fs::symlink(ZEKA, folder.path(name)).unwrap();
        let mut command = std::process::Command::new(folder.path(name));
        let output = command.args(&shlex::split(&line).unwrap()[1..]).current_dir(folder.path("")).output().unwrap();
        let out = String::from_utf8(output.stdout).unwrap();
        assert_eq!((out.starts_with("Started game 1 of"), out.matches("Finished game").count()), (true, games));
    }
}

#[test]
fn each_wins_over_an_engines_own_key() {
    let folder = Folder::new();
    let engines = format!("{} tc=90+1 {}", engine("a", ""), engine("b", ""));
    folder.succeed(&format!("match {engines} -each tc=inf/30+1 -rounds 1 -maxmoves 1 -pgnout file=g.pgn"));
    assert_eq!(tags(&folder.games("g.pgn"), "TimeControl"), ["30+1"; 2]);
}

#[test]
fn a_capture_or_a_pawn_move_starts_the_count_for_a_draw_again() {
    for output in ["-pgnout g.pgn", "-pgnout file=g.pgn"] {
        let folder = Folder::new();
        let draw = "-draw movenumber=1 movecount=2 score=30";
        folder.succeed(&format!("{} -each proto=uci nodes=1 -games 1 -rounds 1 {draw} {output}", pair("", "")));
        let game = &folder.games("g.pgn")[0];
        let is_quiet = |mv: &str| mv.starts_with(char::is_uppercase) && !mv.contains('x');
        let quiet: Vec<bool> = game.main_line().map(is_quiet).collect();
        // The capture or the pawn move is itself the first of the four plies.
        let end = quiet.windows(4).position(|four| four[1..] == [true; 3]).unwrap() + 4;
        assert_eq!((quiet.len(), tag(game, "Termination")), (end, "adjudication"));
        assert!(end > 4);
    }
}

#[test]
fn a_bound_is_no_reason_to_resign() {
    let ending = |orders: &str| {
        let flags = "-each nodes=1 -games 1 -rounds 1 -maxmoves 5 -resign movecount=1 score=500";
        Folder::new().succeed(&format!("{} {flags}", pair(orders, ""))).out
    };
    assert_has(&ending("bound=-900"), "{Draw by adjudication}");
    assert_has(&ending("score=-900"), "{Black wins by adjudication}");
}

#[test]
fn the_sprt_of_a_cutechess_line_is_that_programs() {
    let sprt = Sprt { elo0: 0.0, elo1: 10.0, alpha: 0.05, beta: 0.05, model: EloModel::Cutechess };
    assert_eq!(format!("{:.3}", sprt.llr(&Sample::Games([5, 7, 8]))), "0.120");
    let folder = folder_with_book();
    let flags = "-each proto=uci nodes=1 -rounds 8 -repeat -openings file=book.pgn -pgnout g.pgn -json s.json";
    let out =
        folder.succeed(&format!("{} {flags} -sprt elo0=0 elo1=10 alpha=0.05 beta=0.05", pair("style=greedy", ""))).out;
    let summary = folder.json("s.json");
    let games = ["losses", "draws", "wins"].map(|name| summary[name].as_u64().unwrap());
    assert!((summary["llr"].as_f64().unwrap() - sprt.llr(&Sample::Games(games))).abs() < 1e-9);
    for line in
        ["\n...      a playing White: ", "\nElo difference: ", "\nSPRT: llr ", "\nPlayer: b\n", "\nFinished match\n"]
    {
        assert_has(&out, line);
    }
}

#[test]
fn fishtests_worker_gets_whole_pairs_a_checksum_and_the_end() {
    let folder = Folder::new();
    let flags = "-testEnv -recover -repeat -games 2 -rounds 3 -ratinginterval 1 -scoreinterval 1 -autosaveinterval 0 \
                 -report penta=true -pgnout file=g.pgn -crc32 pgn=true -check-mate-pvs -each proto=uci nodes=1";
    let out = folder.succeed(&format!("{} {flags}", pair("style=greedy", ""))).out;
    let games: Vec<&str> = out.lines().filter_map(|line| line.strip_prefix("Games: ")?.split(',').next()).collect();
    assert_eq!(games, ["2", "4", "6"]);
    assert!(!out.contains("Score of") && !out.contains("Warning"), "{out}");
    assert_has(&out, &format!("File g.pgn has CRC32: {:#x}\n", crc32fast::hash(folder.read("g.pgn").as_bytes())));
    assert_has(&out, "\nFinished match\n");
}

#[test]
fn openbenchs_worker_gets_the_lines_that_it_asks_for() {
    let folder = Folder::new();
    let output =
        "-pgnout file=g.pgn seldepth=true nodes=true pv=true notation=lan 'match_line=^info string pgncomment .*'";
    folder.succeed(&format!(
        "{} -each nodes=1 -testEnv -rounds 1 -maxmoves 4 {output} -epdout file=e.epd",
        pair("says=pgncomment", "")
    ));
    assert_has(&folder.read("g.pgn"), r#", line="info string pgncomment {x ""#);
    assert_has(&folder.read("g.pgn"), "n=9, sd=0, pv=\"");
    assert_eq!(folder.read("e.epd").matches("; fmvn 5;\n").count(), 2);
    folder.succeed("pgn check g.pgn e.epd --strict");
}

#[test]
fn a_false_mate_is_named_and_ends_a_strict_match() {
    let folder = Folder::new();
    let line = format!("{} -each nodes=1 -rounds 5 -maxmoves 1", pair("mate=2", ""));
    let out = folder.succeed(&format!("{line} -check-mate-pvs -testEnv")).out;
    assert_has(&out, "Warning; Incomplete mating PV - from a :: Info; info depth 3 score mate 2");
    let ran = folder.run(&format!("{line} -strict"));
    assert_eq!((ran.code, ran.out.matches("Finished game").count()), (Some(1), 1));
}

#[test]
fn a_clean_sweep_has_an_error_and_a_tournament_is_fitted_together() {
    assert!(Sample::Games([0, 0, 10]).estimate().elo_error > 100.0);
    assert!(Sample::Pairs([0, 0, 0, 0, 5]).estimate().elo_error > 100.0);
    let folder = folder_with_book();
    let engines = format!("{} {}", pair("style=greedy", ""), engine("c", "style=other"));
    let flags = "-each proto=uci nodes=1 -games 8 -openings file=book.pgn -pgnout g.pgn -json s.json";
    let out = folder.succeed(&format!("{engines} {flags} -resultformat Rank,Name,wW,Terminations")).out;
    assert_has(&out, "Rank Name                           wW    Time Illegal  Discon   Stall WrClaim");
    let rated: serde_json::Value = serde_json::from_str(&folder.succeed("rate g.pgn --json").out).unwrap();
    for place in 0..3 {
        let [own, alone] =
            [&folder.json("s.json")["standings"], &rated].map(|list| list[place]["elo"].as_f64().unwrap());
        assert!((own - alone).abs() < 15.0, "{own} {alone}");
    }
}

#[test]
fn cute_chess_can_read_the_records_of_chess960_and_suicide() {
    let folder = Folder::new();
    folder.write("suicide.epd", "r3k2r/8/8/8/8/8/1P6/R3K2R w KQkq - 0 1\n");
    let line = format!("match '{ZEKA}' '{ZEKA}' -each depth=1 -games 1 -maxmoves 3 -pgnout g.pgn");
    folder.succeed(&format!("{line} -variant chess960"));
    assert_has(&folder.read("g.pgn"), "[Variant \"fischerandom\"]");
    folder.succeed(&format!("{line} -variant suicide -openings file=suicide.epd"));
    assert_has(&folder.read("g.pgn"), "R3K2R w - - 0 1\"]");
    folder.succeed("pgn check g.pgn --strict");
}
