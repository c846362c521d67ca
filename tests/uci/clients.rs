//! The exchanges that particular clients are known to have.

use pretty_assertions::assert_eq;

use crate::session::*;

/// Both rooks can castle, and the king stands next to one.
const SHUFFLED: &str = "1r3kr1/pppppppp/8/8/8/8/PPPPPPPP/1R3KR1 w";
const CASTLING: &str = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";

fn fen_after(setup: &str) -> String {
    let lines = run(format!("{setup}\nd"));
    assert!(errors(&lines).is_empty(), "{lines:?}");
    starting(&lines, "Fen: ")[0][5..].to_owned()
}

#[test]
fn the_handshake_declares_what_clients_look_for() {
    let lines = run("uci");
    assert!(lines[0].starts_with("id name zeka") && lines[1].starts_with("id author "));
    assert_eq!(lines.last().unwrap(), "uciok");
    for option in [
        "Hash type spin",
        "Threads type spin",
        "Move Overhead type spin default 10 min 0",
        "SyzygyPath type string default <empty>",
        "UCI_ShowWDL type check",
        "Ponder type check",
        "MultiPV type spin",
        "UCI_Chess960 type check",
        "UCI_Variant type combo default chess var chess var ",
        "UCI_LimitStrength type check",
        "UCI_Elo type spin default 1500 min 600",
    ] {
        assert_eq!(starting(&lines, &format!("option name {option}")).len(), 1, "{option}");
    }
    assert!(!lines.concat().contains("fischerandom") && !lines.concat().contains("var chess960"));
}

#[test]
fn cute_chess_plays_with_pondering_and_a_clock_below_zero() {
    let mut engine = Session::start();
    engine.send("uci");
    engine.until("uciok");
    assert!(
        engine
            .ask("setoption name Hash value 8\nsetoption name Ponder value true\nucinewgame\nposition startpos")
            .is_empty()
    );
    let lines = engine.search("go wtime 2000 btime 2000 movestogo 40");
    let answer = after(lines.last().unwrap(), "bestmove");
    assert_eq!(answer[1], "ponder");
    let position = format!("position startpos moves {} {}", answer[0], answer[2]);
    let fen = fen_after(&position);
    for ending in ["ponderhit", "stop"] {
        engine.send(&format!("{position}\ngo ponder wtime 900 btime -1500 winc 10 binc 10"));
        let thought = engine.ask("");
        checked_best(&fen, &[thought, engine.search(ending)].concat());
    }
    checked_best(&fen, &engine.search("go wtime -2300 btime 5000"));
    engine.send("quit");
    assert!(engine.exit().is_empty());
}

#[test]
fn cute_chess_castles_in_chess960_by_taking_the_rook() {
    let setup = format!("setoption name UCI_Chess960 value true\nucinewgame\nposition fen {SHUFFLED} GBgb - 0 1");
    assert_eq!(fen_after(&format!("{setup} moves f1g1")), "1r3kr1/pppppppp/8/8/8/8/PPPPPPPP/1R3RK1 b gb - 1 1");
    assert_eq!(best(&run(format!("{setup}\ngo depth 2 searchmoves f1b1"))), "f1b1");
}

#[test]
fn cute_chess_sets_the_variant_first_and_python_chess_last() {
    let start = "8/8/8/8/8/8/krbnNBRK/qrbnNBRQ w - - 0 1";
    assert_eq!(fen_after("setoption name UCI_Variant value racingkings\nucinewgame\nposition startpos"), start);
    assert_eq!(
        fen_after(&format!("ucinewgame\nsetoption name UCI_Variant value racingkings\nposition fen {start}")),
        start
    );
}

#[test]
fn arena_castles_in_letters_and_ponders_by_move_time() {
    let position = format!("position fen {SHUFFLED} KQkq - 0 1");
    assert_eq!(
        fen_after(&format!("setoption name UCI_Chess960 value true\n{position} moves O-O O-O-O")),
        "2kr2r1/pppppppp/8/8/8/8/PPPPPPPP/1R3RK1 w - - 2 2"
    );
    let mut engine = Session::start();
    engine.send(&format!("uci\nsetoption name Castling As O-O value true\nucinewgame\n{position}"));
    assert_eq!(best(&engine.search("go depth 2 searchmoves O-O-O")), "O-O-O");
    engine.send("position startpos\ngo ponder movetime 1");
    engine.until("info depth 7");
    assert!(starting(&engine.ask(""), "bestmove").is_empty());
    assert_ne!(best(&engine.search("ponderhit")), "(none)");
}

#[test]
fn every_castling_spelling_is_read_and_the_option_decides_what_is_written() {
    for (is_chess960, written) in [(false, "e1g1"), (true, "e1h1")] {
        let setup = format!("setoption name UCI_Chess960 value {is_chess960}\nposition fen {CASTLING}");
        for spelling in ["e1g1", "e1h1", "O-O", "0-0"] {
            assert!(fen_after(&format!("{setup} moves {spelling}")).contains("/R4RK1 b"));
            assert_eq!(best(&run(format!("{setup}\ngo depth 1 searchmoves {spelling}"))), written);
        }
    }
}

#[test]
fn lichess_bots_stock_options_are_accepted() {
    let options = [
        "Threads value 4",
        "Hash value 512",
        "Move Overhead value 100",
        "SyzygyPath value ./syzygy/",
        "UCI_ShowWDL value true",
    ];
    let lines = run(format!("uci\nsetoption name {}\ngo depth 5", options.join("\nsetoption name ")));
    assert!(errors(&lines).is_empty(), "{lines:?}");
    checked_best(START, &lines);
}

#[test]
fn a_search_needs_no_handshake_and_prints_only_info_and_bestmove() {
    let options = "setoption name Use NNUE value true\nsetoption name UCI_AnalyseMode value true\nsetoption name UCI_Chess960 value true";
    let lines = run(format!(
        "{options}\nposition fen {START} moves\ngo movetime 500 depth 5 wtime 9000 btime 9000 winc 0 binc 0"
    ));
    assert!(
        lines.iter().all(|line| (line.starts_with("info ") || line.starts_with("bestmove ")) && !line.contains("  "))
    );
    let names: Vec<_> =
        starting(&lines, "info depth")[0].split(' ').filter(|word| word.parse::<i64>().is_err()).collect();
    assert_eq!(names[..12].join(" "), "info depth seldepth multipv score cp nodes nps hashfull tbhits time pv");
    checked_best(START, &lines);
}

#[test]
fn cutegames_gets_answers_of_exactly_two_words() {
    let mut engine = Session::start();
    assert_eq!(engine.ask("ugi\nsetoption name hash value 4\nuginewgame").last().unwrap(), "ugiok");
    assert_eq!(
        engine.ask("position startpos moves f2f3 e7e5 g2g4\nquery p1turn\nquery gameover"),
        ["response false"; 2]
    );
    assert_eq!(engine.search("go p1time 900 p2time 900 p1inc 0 p2inc 0").last().unwrap(), "bestmove d8h4");
    assert_eq!(engine.ask("position startpos moves f2f3 e7e5 g2g4 d8h4\nquery result"), ["response p2win"]);
    assert_eq!(engine.search("position startpos\ngo depth 4").last().unwrap().split(' ').count(), 2);
}

#[test]
fn openbench_gets_seeded_openings_from_arguments() {
    let openings = |seed| Session::of(zeka().args([&format!("genfens 4 seed {seed} book None"), "quit"])).exit();
    let first = openings(7);
    assert_eq!(first.iter().map(|line| after(line, "genfens").len()).collect::<Vec<_>>(), [6; 4]);
    assert!(first == openings(7) && first != openings(8));
    assert_eq!(errors(&run("genfens 1 seed 1 book missing.epd")).len(), 1);
}
