//! The table of results in `docs/solving.md` is complete, and its quick rows come out again.

use std::ops::Range;

use pretty_assertions::assert_eq;
use zeka::catalogue::Family;

use super::*;

/// The cells of each row: game, value, best first moves, method, positions, seconds, memory, published value.
fn rows() -> Vec<Vec<&'static str>> {
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/solving.md")).unwrap();
    let lines = page.leak().lines().filter(|line| line.starts_with("| `"));
    let cells =
        |line: &'static str| line.trim_matches('|').split('|').map(|cell| cell.trim().trim_matches('`')).collect();
    lines.map(cells).filter(|row: &Vec<_>| row.len() == 8).collect()
}

fn solve_again(seconds: Range<f64>) {
    let rows: Vec<_> =
        rows().into_iter().filter(|row| row[5].parse().is_ok_and(|time| seconds.contains(&time))).collect();
    assert!(!rows.is_empty());
    for row in rows.into_iter().filter(|row| !row[1].starts_with("unsolved")) {
        let mut board = board(row[0], None);
        let solution = solve(&mut *board, &request());
        let score = solution.proved.score().unwrap();
        let manner = match solution.proved.plies() {
            _ if solution.has_margin => format!(" by {}", score.abs()),
            // A search finds the distance only as far as its effort allows.
            Some(plies) if row[1].contains(" in ") => format!(" in {plies}"),
            _ => String::new(),
        };
        let value = if score == 0 {
            "draw".to_owned()
        } else {
            format!("{} wins{manner}", if score > 0 { "White" } else { "Black" })
        };
        assert_eq!(value, row[1], "{}", row[0]);
        let best: Vec<&str> = solution.moves[..solution.best].iter().map(|mv| mv.text.as_str()).collect();
        let listed: Vec<&str> = if row[2] == "all" {
            solution.moves.iter().map(|mv| mv.text.as_str()).collect()
        } else {
            row[2].split(' ').collect()
        };
        match solution.method {
            Method::Search => assert!(listed.iter().any(|mv| best.contains(mv)), "{}: {best:?}", row[0]),
            Method::Tables | Method::Graph => {
                assert!(best.len() == listed.len() && listed.iter().all(|mv| best.contains(mv)), "{}: {best:?}", row[0])
            }
        }
        assert_line_is_played_out(&mut *board, &solution);
    }
}

#[test]
fn every_board_game_has_a_row() {
    let mut listed: Vec<&str> = rows().iter().map(|row| row[0]).collect();
    let mut games: Vec<&str> =
        catalogue::all().filter(|game| game.family == Family::Board).map(|game| game.id).collect();
    listed.sort_unstable();
    games.sort_unstable();
    assert_eq!(listed, games);
}

#[test]
fn the_quickest_rows_come_out_again() {
    solve_again(0.0..1.0);
}

#[test]
#[ignore = "solves each game that takes up to 20 seconds"]
fn the_quick_rows_come_out_again() {
    solve_again(1.0..20.0);
}
