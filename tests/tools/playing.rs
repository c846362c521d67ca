//! Sound engines: pairs, scores, adjudication, tournaments, pondering, the SPRT, and games other than chess.

use pretty_assertions::assert_eq;
use serde_json::json;
use shakmaty::san::SanPlus;
use shakmaty::{Chess, Position};
use zeka::catalogue::{self, Family};
use zeka::records::read::{GameResult, MoveDialect};

use crate::support::{Folder, ZEKA, assert_has, engine, outlines, sound_match, tag, tags};

#[test]
fn the_summary_agrees_with_a_replay_of_the_pgn() {
    let folder = Folder::new();
    folder.succeed(&(sound_match() + " -rounds 12 -concurrency 2 -srand 5 -pgnout file=g.pgn nodes=true -json s.json"));
    let games = folder.games("g.pgn");
    let mut results = [0; 3];
    let mut pairs = [0; 5];
    for pair in games.chunks(2) {
        assert_eq!(tags(pair, "White"), ["a", "b"]);
        assert!(pair[0].main_line().take(4).eq(pair[1].main_line().take(4)));
        let mut pair_total = 0;
        for game in pair {
            let play = |position: Chess, san: &str| {
                position.clone().play(san.parse::<SanPlus>().unwrap().san.to_move(&position).unwrap()).unwrap()
            };
            let winner = game.main_line().fold(Chess::default(), play).outcome().winner();
            assert_eq!(tag(game, "Result"), winner.map_or("1/2-1/2", |color| color.fold_wb("1-0", "0-1")));
            let half_points =
                winner.map_or(1, |color| 2 * usize::from(color.is_white() == (tag(game, "White") == "a")));
            results[half_points] += 1;
            pair_total += half_points;
        }
        pairs[pair_total] += 1;
    }
    let summary = folder.json("s.json");
    assert_eq!(json!(["losses", "draws", "wins"].map(|key| &summary[key])), json!(results));
    assert_eq!((&summary["games"], &summary["pentanomial"]), (&json!(24), &json!(pairs)));
    assert!(summary["elo"].as_f64().unwrap() > 0.0);
    assert_eq!(tags(&games, "Termination"), ["normal"; 24]);
    let pgn = folder.read("g.pgn");
    assert_has(&pgn, "{+0.25/3 0.000s, n=9}");
    assert!(pgn.lines().all(|line| line.matches('{').count() == line.matches('}').count()), "{pgn}");
}

/// The result and length of a game from the start between engines that always report these scores.
fn adjudicate(white_score: i32, black_score: i32, flags: &str) -> String {
    let folder = Folder::new();
    let [white, black] = [white_score, black_score].map(|score| engine("e", &format!("score={score}")));
    folder.succeed(&format!(
        "match {white} {black} -like zeka -each depth=1 -games 1 -openings plies=0 -maxmoves 12 {flags} -pgnout g.pgn"
    ));
    let game = &folder.games("g.pgn")[0];
    assert_eq!(tag(game, "Termination"), "adjudication");
    format!("{} after {}", tag(game, "Result"), tag(game, "PlyCount"))
}

#[test]
fn games_are_adjudicated_only_as_asked() {
    assert_eq!(adjudicate(-900, 900, ""), "1/2-1/2 after 24");
    assert_eq!(adjudicate(-400, 0, "-resign movecount=3 score=400"), "0-1 after 5");
    assert_eq!(adjudicate(-399, 0, "-resign movecount=3 score=400"), "1/2-1/2 after 24");
    assert_eq!(adjudicate(0, -400, "-resign movecount=3 score=400 twosided=true"), "1/2-1/2 after 24");
    assert_eq!(adjudicate(400, -400, "-resign movecount=3 score=400 twosided=true"), "1-0 after 6");
    // Move 6 has a capture or a pawn move, which starts the count again.
    assert_eq!(adjudicate(10, -10, "-draw movenumber=6 movecount=1 score=10"), "1/2-1/2 after 14");
    assert_eq!(adjudicate(10, -11, "-draw movenumber=6 movecount=1 score=10"), "1/2-1/2 after 24");
}

#[test_with::path(../shared/data/syzygy)]
#[test]
fn endgame_tables_decide_a_game_at_the_capture() {
    let tables = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/data/syzygy");
    let folder = Folder::new();
    // The only move takes a rook. The first leaves a bishop against a rook, the second a bare king against a queen.
    folder.write("book.epd", "7k/6R1/8/8/8/8/b7/K6R b - -\n7k/6R1/8/8/8/8/8/K6Q b - -\n");
    folder
        .succeed(&format!("{} -games 1 -rounds 2 -openings file=book.epd -tb '{tables}' -pgnout g.pgn", sound_match()));
    let games = folder.games("g.pgn");
    assert_eq!(tags(&games, "Termination"), ["adjudication"; 2]);
    assert_eq!((tag(&games[1], "Result"), tags(&games, "PlyCount")), ("1-0", vec!["1"; 2]));
}

#[test]
fn an_sprt_without_rounds_runs_to_a_bound_with_whole_pairs() {
    let folder = Folder::new();
    let flags =
        "-like zeka -each nodes=1 -sprt elo0=0 elo1=100 alpha=0.05 beta=0.05 -srand 1 -concurrency 3 -json s.json";
    for (first, second, accepted) in [("style=greedy", "", "H1"), ("", "style=greedy", "H0")] {
        let ran = folder.succeed(&format!("match {} {} {flags}", engine("a", first), engine("b", second)));
        assert_has(&ran.out, &format!("SPRT ([0.00, 100.00]) completed - {accepted} was accepted"));
        assert_has(&ran.out, "SPRT model: normalized Elo over game pairs");
        let summary = folder.json("s.json");
        let pairs: u64 = summary["pentanomial"].as_array().unwrap().iter().map(|count| count.as_u64().unwrap()).sum();
        assert_eq!(summary["games"], 2 * pairs);
        assert!(summary["llr"].as_f64().unwrap().abs() >= 2.94);
    }
}

#[test]
fn tournaments_play_their_pairings_and_rank_the_engines() {
    let engines = [engine("a", ""), engine("b", "fault=illegal"), engine("c", "style=greedy")].join(" ");
    let play = |flags: &str| {
        let folder = Folder::new();
        let ran = folder.succeed(&format!("match {engines} -each nodes=1 -srand 1 -pgnout g.pgn {flags}"));
        let pairing = |game| [tag(game, "White"), tag(game, "Black")].concat();
        (folder.games("g.pgn").iter().map(pairing).collect::<Vec<_>>().join(" "), ran.out)
    };
    assert_eq!(play("-rounds 2 -tournament gauntlet").0, "ab ba ac ca ab ba ac ca");
    let (pairings, out) = play("-rounds 3 -concurrency 2");
    assert_eq!(pairings, ["ab ba ac ca bc cb"; 3].join(" "));
    let rows = out.lines().skip_while(|line| !line.starts_with("Rank")).skip(1).take(3);
    assert_eq!(rows.map(|row| row.split_whitespace().nth(1).unwrap()).collect::<String>(), "cab");
}

#[test]
fn pondering_changes_no_move_whether_the_guess_is_right_or_wrong() {
    for (style, sign) in [("", "< ponderhit"), ("style=other", "< stop")] {
        let [plain, pondered] = ["", "ponder"].map(|ponder| {
            let folder = Folder::new();
            let engines = engine("a", "") + " " + &engine("b", style);
            let flags = "-rounds 1 -maxmoves 20 -srand 1 -pgnout g.pgn -log file=log engine=true";
            folder.succeed(&format!("match {engines} -each tc=60 {ponder} {flags}"));
            (outlines(&folder.games("g.pgn")), folder.read("log").contains(sign))
        });
        assert_eq!((plain.1, pondered.1), (false, true));
        assert_eq!(plain.0, pondered.0);
    }
}

#[test]
fn each_engine_gets_its_own_options_limits_and_protocol() {
    let folder = Folder::new();
    let engines = format!("{} option.hash=4 tc=40/60+0.5 {} depth=2", engine("a", "protocol=ugi"), engine("b", ""));
    let flags = "-each option.Hash=16 'option.Move Overhead=50' -games 1 -maxmoves 3 -log file=log engine=true";
    let flags = format!("-like zeka {flags}");
    assert_has(&folder.succeed(&format!("match {engines} {flags}")).err, "b does not list the option 'Move Overhead'");
    for line in [
        "a(1) < setoption name Hash value 4",
        "a(1) < uginewgame",
        "a(1) < go p1time 60000 p2time 60000 p1inc 500 p2inc 500 movestogo 40\n",
        "b(1) < setoption name Hash value 16",
        "b(1) < setoption name Move Overhead value 50",
        "b(1) < go depth 2\n",
    ] {
        assert_has(&folder.read("log"), line);
    }
}

#[test]
fn names_stay_text_in_the_pgn_the_json_and_the_report() {
    let folder = Folder::new();
    let name = r#"<script>"Ş\]"#;
    let engines = engine(&format!("'{name}'"), "style=greedy") + " " + &engine("b", "");
    folder.succeed(&format!("match {engines} -each nodes=1 -rounds 4 -sprt -pgnout g.pgn -json s.json -report r.html"));
    assert_eq!((tag(&folder.games("g.pgn")[0], "White"), &folder.json("s.json")["name"]), (name, &json!(name)));
    let page = folder.read("r.html");
    assert_has(&page, "<td>&lt;script&gt;");
    assert!(!["<script", "http", "src=", "NaN"].iter().any(|part| page.contains(part)), "{page}");
    let points =
        |curve: &str| curve.split("points=\"").nth(1).unwrap().split('"').next().unwrap().split_whitespace().count();
    assert_eq!(page.split(r#"class="curve""#).skip(1).map(points).collect::<Vec<_>>(), [4, 4]);
}

#[test]
fn zeka_plays_every_game_against_itself_to_a_result_that_replays() {
    for game in catalogue::all() {
        let folder = Folder::new();
        let flags = "-each nodes=20 option.Hash=1 -games 1 -srand 1 -pgnout g.pgn notation=uci";
        folder.succeed(&format!("match '{ZEKA}' '{ZEKA}' -variant {} {flags}", game.id));
        let sheet = &folder
            .games_in("g.pgn", if game.family == Family::Chess { MoveDialect::Chess } else { MoveDialect::Board })[0];
        let mut board = game.driver();
        if let Some(fen) = sheet.tag("FEN") {
            board.load(fen).unwrap();
        }
        sheet.main_line().for_each(|mv| board.play(mv).unwrap());
        let result = GameResult::of_winner(board.outcome().unwrap().winner.map(|side| game.colour(side)));
        assert_eq!(Some(result.text()), sheet.tag("Result"), "{}", game.id);
    }
}

#[test]
fn a_mangala_match_is_five_sets_with_turns_at_starting() {
    let folder = Folder::new();
    let engines = format!("-engine name=a nodes=3000 -engine name=b nodes=3 -each 'cmd={ZEKA}'");
    let ran = folder.succeed(&format!("match {engines} -variant mangala -sets 5 -rounds 6 -srand 1 -pgnout g.pgn"));
    let games = folder.games_in("g.pgn", MoveDialect::Board);
    let mut orders: Vec<String> = games.chunks(5).map(|sets| tags(sets, "White").concat()).collect();
    orders.sort();
    orders.dedup();
    assert_eq!(orders, ["ababa", "babab"]);
    let lead = |set| match (tag(set, "Result"), tag(set, "White")) {
        ("1/2-1/2", _) => 0,
        ("1-0", "a") | ("0-1", "b") => 1,
        _ => -1,
    };
    let count = |sign| games.chunks(5).filter(|sets| sets.iter().map(lead).sum::<i32>().signum() == sign).count();
    assert_has(&ran.out, &format!("Five-set matches of a vs b: {} - {} - {}", count(1), count(-1), count(0)));
}
