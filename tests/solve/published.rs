//! Published results, computed again. `docs/solving.md` names their sources.

use std::fs;
use std::path::Path;

use pretty_assertions::assert_eq;
use zeka::boards::kit::{Board, Side, bit};
use zeka::boards::morris::Morris;
use zeka::game::Game;

use super::*;

fn score(id: &str) -> i16 {
    let mut board = board(id, None);
    let solution = solve(&mut *board, &request());
    assert_line_is_played_out(&mut *board, &solution);
    solution.proved.score().unwrap()
}

fn reachable(id: &str) -> u64 {
    board(id, None).solver().count(&Request { memory: 6 << 30, ..request() }, &Unwatched).unwrap()
}

#[test]
fn the_smallest_fanorona_boards_have_their_counts_and_are_won() {
    for (id, positions) in [("fanorona-3x3", 1_012), ("fanorona-3x5", 185_204), ("fanorona-5x3", 444_908)] {
        assert_eq!((reachable(id), score(id)), (positions, 1), "{id}");
    }
}

#[test]
fn the_second_player_wins_the_smallest_othello() {
    assert!(score("othello-4x4") < 0);
}

/// Gasser's 56,922 treats the three rings as interchangeable, which they are only while all pieces fly.
/// The shares are of all positions, without symmetry.
#[test]
fn three_against_three_in_nine_mens_morris_has_its_figures() {
    let triples: Vec<u64> =
        (0..24).flat_map(|c| (0..c).flat_map(move |b| (0..b).map(move |a| bit(a) | bit(b) | bit(c)))).collect();
    let image = |set: u64, map: usize| {
        let rings = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]][map / 8]
            .map(|ring| (set >> (8 * ring)) as u8);
        let mirrored = rings.map(|ring| if map.is_multiple_of(2) { ring } else { ring.reverse_bits().rotate_left(1) });
        mirrored.iter().fold(0, |set, ring| set << 8 | u64::from(ring.rotate_left(map as u32 & 6)))
    };
    let (mut board, mut classes, mut counts, mut longest) = (board("nine-mens-morris", None), 0, [0_u32; 3], 0);
    for (own, enemy) in triples.iter().flat_map(|&own| triples.iter().map(move |&enemy| (own, enemy))) {
        if own & enemy == 0 && (0..48).all(|map| (image(own, map), image(enemy, map)) >= (own, enemy)) {
            board.load(&Morris::<9> { board: Board::new(own, enemy, Side::White), hands: [0, 0] }.fen()).unwrap();
            let proved = board.solver().look_up(&Request::default(), &Unwatched).unwrap();
            let fixing =
                (0..48).filter(|&map| (image(own, map), image(enemy, map)) == (image(own, 0), image(enemy, 0)));
            counts[(1 - proved.score().unwrap()) as usize] += 48 / fixing.count() as u32;
            classes += 1;
            longest = longest.max(proved.plies().unwrap_or(0));
        }
    }
    let total: u32 = counts.iter().sum();
    let shares = counts.map(|count| format!("{:.2}", 100.0 * f64::from(count) / f64::from(total)));
    assert_eq!((classes, shares.join(" "), longest), (56_922, "82.92 0.15 16.93".to_owned(), 26));
}

#[test]
fn six_mens_morris_is_a_draw() {
    assert_eq!(score("six-mens-morris"), 0);
}

#[test_with::env(ZEKA_TABLES)]
#[test]
fn nine_mens_morris_is_a_draw() {
    let folder = std::env::var_os("ZEKA_TABLES").unwrap();
    let request = Request { memory: 12_000 << 20, folder: Some(folder.into()), ..request() };
    assert_eq!(solve(&mut *board("nine-mens-morris", None), &request).proved.score(), Some(0));
}

#[test]
#[ignore = "holds 42 million positions"]
fn six_mens_morris_has_its_count() {
    assert_eq!(reachable("six-mens-morris"), 42_372_745);
}

#[test]
#[ignore = "a long search"]
fn five_field_kono_is_a_draw() {
    assert_eq!(score("five-field-kono"), 0);
}

#[test]
#[ignore = "a long search"]
fn fanorona_on_five_by_five_is_a_draw() {
    assert_eq!(score("fanorona-5x5"), 0);
}

#[test]
#[ignore = "a long search"]
fn othello_on_six_by_six_ends_16_to_20() {
    assert_eq!(score("othello-6x6"), -4);
}

#[test]
#[ignore = "five long searches, and needs the file of problems"]
fn the_othello_problems_40_to_44_have_their_scores_and_moves() {
    let problems = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/othello-ffo.epd");
    let problems = fs::read_to_string(problems).unwrap();
    for problem in problems.lines().take(5) {
        let mut board = board("othello", problem.split(" ;").next());
        let solution = solve(&mut *board, &request());
        let mut best: Vec<&str> = solution.moves[..solution.best].iter().map(|mv| mv.text.as_str()).collect();
        best.sort_unstable();
        assert_eq!(
            format!("{} ;score {} ;bm {}", board.fen(), solution.proved.score().unwrap(), best.join(" ")),
            problem
        );
        assert_line_is_played_out(&mut *board, &solution);
    }
}

/// Schadd et al. 2008.
#[test]
#[ignore = "three long searches"]
fn white_wins_the_narrow_fanorona_boards() {
    for id in ["fanorona-7x3", "fanorona-3x7", "fanorona-3x9"] {
        assert_eq!(solve(&mut *board(id, None), &request()).proved.score(), Some(1), "{id}");
    }
}
