//! The table of results in `docs/solving.md` is complete, and its quick rows come out again.

use std::ops::Range;

use pretty_assertions::assert_eq;
use zeka::catalogue::Family;

use super::*;

struct Row {
    game: &'static str,
    value: &'static str,
    best_moves: &'static str,
    seconds: f64,
}

fn page() -> &'static str {
    std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/solving.md")).unwrap().leak()
}

fn rows() -> Vec<Row> {
    let mut rows = Vec::new();
    for line in page().lines().filter(|line| line.starts_with("| `")) {
        let cells: Vec<&str> = line.trim_matches('|').split('|').map(|cell| cell.trim().trim_matches('`')).collect();
        if let [game, value, best_moves, _method, _positions, seconds, _memory, _published] = cells[..] {
            rows.push(Row { game, value, best_moves, seconds: seconds.replace(',', "").parse().unwrap() });
        }
    }
    rows
}

fn solve_again(seconds: Range<f64>) {
    let rows: Vec<Row> = rows().into_iter().filter(|row| seconds.contains(&row.seconds)).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let mut board = board(row.game, None);
        let solution = solve(&mut *board, &request());
        let score = solution.proved.score().unwrap();
        let manner = match solution.proved.plies() {
            _ if solution.has_margin => format!(" by {}", score.abs()),
            // A search finds the distance only as far as its effort allows.
            Some(plies) if row.value.contains(" in ") => format!(" in {plies}"),
            _ => String::new(),
        };
        let value = if score == 0 {
            "draw".to_owned()
        } else {
            let winner = if score > 0 { board.turn() } else { !board.turn() };
            format!("{} wins{manner}", board.game().colour(winner).pick("White", "Black"))
        };
        assert_eq!(value, row.value, "{}", row.game);
        let best: Vec<&str> = solution.moves[..solution.best].iter().map(|mv| mv.text.as_str()).collect();
        let listed: Vec<&str> = if row.best_moves == "all" {
            solution.moves.iter().map(|mv| mv.text.as_str()).collect()
        } else {
            row.best_moves.split(' ').collect()
        };
        match solution.method {
            Method::Search => assert!(listed.iter().any(|mv| best.contains(mv)), "{}: {best:?}", row.game),
            Method::Tables | Method::Graph => {
                assert!(
                    best.len() == listed.len() && listed.iter().all(|mv| best.contains(mv)),
                    "{}: {best:?}",
                    row.game
                )
            }
        }
        assert_line_is_played_out(&mut *board, &solution);
    }
}

#[test]
fn every_board_game_has_a_row_or_is_counted_as_unsolved() {
    let mut unsolved: Vec<&str> =
        catalogue::all().filter(|game| game.family == Family::Board).map(|game| game.id).collect();
    for row in rows() {
        let place = unsolved.iter().position(|&id| id == row.game);
        unsolved.remove(place.unwrap_or_else(|| panic!("{} is no board game, or has two rows", row.game)));
    }
    let sentence = format!("The other {} board games and sizes are unsolved", unsolved.len());
    assert!(page().contains(&sentence), "{unsolved:?}");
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
