//! The engine plays perfectly where a table exists or is quick to build.

use pretty_assertions::assert_eq;
use zeka::game::limits::{Limits, Signals};
use zeka::game::report::Best;
use zeka::game::score::Score;
use zeka::game::settings::{Notice, Settings};

use super::*;

fn think(board: &mut dyn Driver) -> Best<String> {
    board.think(None, &Limits::depth(1), &Signals::start(), &mut |_| {})
}

/// Lets the engine play both sides at depth 1; the game must end just as the table says.
fn assert_plays_out(board: &mut dyn Driver, plies: u16) {
    let winner = board.turn();
    for left in (1..=i32::from(plies)).rev() {
        let best = think(board);
        assert_eq!(best.score, Score::Mate((left + 1) / 2 * if board.turn() == winner { 1 } else { -1 }));
        board.play(&best.line[0]).unwrap();
    }
    assert_eq!(board.outcome().unwrap().winner, Some(winner));
}

#[test]
fn small_tables_are_built_during_play() {
    for (id, fen) in [("chess", Some("8/8/8/4k3/8/8/8/R3K3 w")), ("fanorona-3x3", None)] {
        let plies = solve(&mut *board(id, fen), &request()).proved.plies().unwrap();
        assert_plays_out(&mut *board(id, fen), plies);
    }
}

#[test]
fn no_mate_is_announced_that_the_fifty_move_rule_prevents() {
    let best = think(&mut *board("chess", Some("8/8/8/4k3/8/8/8/R3K3 w - - 90 100")));
    assert!(matches!(best.score, Score::Centipawns(_)), "{best:?}");
}

#[test]
fn larger_tables_are_read_from_a_folder_and_a_damaged_one_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    let kept = Request { folder: Some(folder.path().to_owned()), ..request() };
    let plies = solve(&mut *board("fanorona-3x5", None), &kept).proved.plies().unwrap();
    let configured = || {
        let mut board = board("fanorona-3x5", None);
        board.configure(&Settings { table_path: folder.path().to_str().unwrap().to_owned(), ..Settings::default() });
        board
    };
    assert_plays_out(&mut *configured(), plies);
    std::fs::write(folder.path().join("fanorona-3x5.1-1.table"), "junk").unwrap();
    let mut board = configured();
    assert!(board.legal().contains(&think(&mut *board).line[0]));
    assert!(matches!(&board.take_notices()[..], [Notice::Error(text)] if text.contains("fanorona-3x5.1-1.table")));
}

#[test]
fn the_draughts_search_looks_up_the_tables_that_lie_below_its_position() {
    let folder = tempfile::tempdir().unwrap();
    let request = Request { folder: Some(folder.path().into()), ..by(Method::Tables) };
    solve(&mut *board("international-draughts", Some("W:W32,33:B9")), &request);
    // White must take, and then has two men against one, who is crowned and catches both.
    let mut game = board("international-draughts", Some("W:W46,47:B41,40"));
    let mut last = |table_path: String| {
        assert_eq!(game.configure(&Settings { table_path, ..Settings::default() }), []);
        let mut reports = Vec::new();
        game.think(Some(&game.legal()), &Limits::depth(1), &Signals::start(), &mut |report| reports.push(report));
        reports.pop().unwrap()
    };
    let (without, with) = (last(String::new()), last(folder.path().display().to_string()));
    assert!(without.tablebase_hits == 0 && without.score.to_value().abs() < 1_000, "{without:?}");
    assert!(with.tablebase_hits > 0 && with.score.to_value() < -9_000, "{with:?}");
}
