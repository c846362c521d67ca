//! A setting of another engine is used or refused, never ignored.

use pretty_assertions::assert_eq;

use crate::support::{Folder, ZEKA, assert_has};

const SHUFFLED: &str = "bqnb1rkr/pppppppp/8/8/8/8/PPPPPPPP/BQNB1RKR w KQkq - 0 1\n";

fn zeka_with(option: &str) -> String {
    format!("match -engine 'cmd={ZEKA}' name=new {option} -engine 'cmd={ZEKA}' name=old -each depth=1 -rounds 1")
}

#[test]
fn an_option_that_an_engine_refuses_stops_the_match() {
    let folder = Folder::new();
    folder.write("damaged.net", "ZEKA-NET and no more");
    for (option, cause) in [
        ("EvalFile=typo.net", "typo.net"),
        ("EvalFile=damaged.net", "damaged.net"),
        ("Hash=abc", "abc"),
        ("Hash=0", "Hash"),
        ("Ponder=maybe", "maybe"),
        ("Evaluation=psychic", "psychic"),
        ("Hahs=16", "Hahs"),
    ] {
        folder.refuse(&format!("{} -pgnout g.pgn", zeka_with(&format!("option.{option}"))), cause);
        assert_eq!(folder.read("g.pgn"), "");
    }
    folder.succeed(&zeka_with("option.Hash=2 option.Evaluation=material"));
}

#[test]
fn a_chess960_book_is_refused_unless_the_engines_are_set_for_it() {
    let folder = Folder::new();
    folder.write("book.epd", SHUFFLED);
    let line = format!("{} -openings file=book.epd", zeka_with(""));
    folder.refuse(&line, "-variant chess960");
    folder.succeed(&format!("{line} -variant chess960 -log file=log engine=true"));
    assert_has(&folder.read("log"), "old(1) < setoption name UCI_Chess960 value true");
}

#[test]
fn commands_follow_the_game_on_the_command_line() {
    assert_has(&Folder::new().succeed("--game mangala 'go depth 3'").out, "bestmove ");
}
