//! Chess endings, forced mates, and the variants.

use std::path::Path;

use pretty_assertions::assert_eq;
use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess};
use shakmaty_syzygy::Tablebase;
use zeka::solve::Wdl;

use super::*;

/// The moves of the longest mate by the side to move.
fn longest_mate(fen: &str) -> u16 {
    let census = board("chess", Some(fen)).solver().census(&request(), &Unwatched).unwrap();
    census[0].longest_win.unwrap().div_ceil(2)
}

#[test]
fn the_longest_mates_of_three_men_are_the_published_ones() {
    assert_eq!(longest_mate("4k3/8/8/8/8/8/8/Q3K3 w"), 10);
    assert_eq!(longest_mate("4k3/8/8/8/8/8/8/R3K3 w"), 16);
}

#[test]
#[ignore = "builds two tables of four men"]
fn the_longest_mates_of_four_men_are_the_published_ones() {
    assert_eq!(longest_mate("4k3/8/8/8/8/8/8/1NB1K3 w"), 33);
    assert_eq!(longest_mate("4k2r/8/8/8/8/8/8/3QK3 w"), 35);
}

/// Solves the position with its tables checked, and compares the positions of random games from it with Syzygy's.
fn assert_agrees_with_syzygy(fen: &str) {
    let (mut board, mut random) = (board("chess", Some(fen)), fastrand::Rng::with_seed(4));
    let solution = solve(&mut *board, &Request { verify: true, ..by(Method::Tables) });
    assert_line_is_played_out(&mut *board, &solution);
    let mut syzygy = Tablebase::<Chess>::new();
    syzygy.add_directory(Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data/syzygy")).unwrap();
    for ply in 0..1_000 {
        let position: Chess = board.fen().parse::<Fen>().unwrap().into_position(CastlingMode::Standard).unwrap();
        // Syzygy has no positions with castling rights.
        if !board.fen().split(' ').nth(2).unwrap().contains(['K', 'Q', 'k', 'q']) {
            let score = board.solver().look_up(&Request::default(), &Unwatched).unwrap().score();
            assert_eq!(
                score,
                Some(syzygy.probe_wdl_after_zeroing(&position).unwrap().signum() as i16),
                "{}",
                board.fen()
            );
        }
        match random.choice(board.legal()).filter(|_| ply % 20 != 19) {
            Some(mv) => board.play(&mv).unwrap(),
            None => _ = board.load(fen).unwrap(),
        }
    }
}

#[test_with::path(../shared/data/syzygy)]
#[test]
fn endings_of_three_men_agree_with_syzygy() {
    assert_agrees_with_syzygy("8/8/8/4k3/8/8/4P3/4K3 w");
    assert_agrees_with_syzygy("r3k3/8/8/8/8/8/8/4K3 b q");
}

#[test]
#[ignore = "builds a table of four men, and needs the Syzygy tables"]
fn twins_that_may_castle_agree_with_syzygy() {
    assert_agrees_with_syzygy("4k3/8/8/8/8/8/8/R3K2R w KQ");
}

#[test]
#[ignore = "builds every table that two pawns can promote to, and needs the Syzygy tables"]
fn pawns_that_may_take_en_passant_agree_with_syzygy() {
    assert_agrees_with_syzygy("8/3p4/8/4P3/8/8/k7/7K b");
}

#[test]
fn forced_mates_are_found_at_their_length() {
    let mates = [
        ("chess", "r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq - 4 4", "h5f7", 1),
        ("chess", "kbK5/pp6/1P6/8/8/8/8/R7 w", "a1a6", 3),
        ("chess", "r5k1/5Npp/8/8/2Q5/8/8/7K w", "f7h6", 5),
        ("crazyhouse", "6k1/5ppp/8/8/8/8/8/K7[R] w", "R@", 1),
        ("3check", "4k3/8/8/8/8/8/8/R3K3 w - - 1+3 0 1", "a1a8", 1),
        ("kingofthehill", "k7/8/8/8/8/8/4K3/8 w", "e2", 3),
        ("antichess", "8/8/8/8/8/2n5/8/R7 w", "a1", 2),
        ("atomic", "3qk3/8/8/8/8/8/8/3RK3 w", "d1d8", 1),
    ];
    for (id, fen, first, plies) in mates {
        let mut board = board(id, Some(fen));
        let solution = solve(&mut *board, &Request { threads: 1, work: 2_000_000, ..request() });
        assert_eq!((solution.proved.value(), solution.proved.plies()), (Wdl::Win, Some(plies)), "{id}: {fen}");
        assert!(solution.line[0].text.starts_with(first), "{id}: {fen}");
        assert_line_is_played_out(&mut *board, &solution);
    }
}

#[test]
fn a_locked_position_is_a_draw_and_an_open_one_unknown() {
    let locked = solve(&mut *board("chess", Some("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w")), &request());
    assert_eq!(locked.proved.value(), Wdl::Draw);
    let open = solve(&mut *board("chess", None), &Request { work: 200_000, ..request() });
    assert_eq!((open.proved.value(), open.best, open.line.len()), (Wdl::Unknown, 0, 0));
}

#[test]
fn the_evaluation_of_king_and_pawn_is_zero_just_where_the_solver_finds_a_draw() {
    use zeka::engine::eval::Evaluator;
    use zeka::game::Game;
    let evaluator = Evaluator::embedded::<zeka::chess::variants::Standard>(Default::default());
    let (mut board, mut random) = (board("chess", None), fastrand::Rng::with_seed(1));
    let mut draws = 0;
    for _ in 0..20_000 {
        let mut squares = ["1"; 64];
        squares[..3].copy_from_slice(&["K", "k", random.choice(["P", "p"]).unwrap()]);
        random.shuffle(&mut squares);
        let ranks = squares.chunks(8).map(<[_]>::concat).collect::<Vec<_>>().join("/");
        let ranks = (2..=8).rev().fold(ranks, |text, run| text.replace(&"1".repeat(run), &run.to_string()));
        let fen = format!("{ranks} {}", random.choice(["w", "b"]).unwrap());
        if let Ok(position) = zeka::chess::Chess::from_fen(&fen) {
            board.load(&fen).unwrap();
            let is_draw = board.solver().look_up(&request(), &Unwatched).unwrap().value() == Wdl::Draw;
            assert_eq!(evaluator.evaluate(&position) == 0, is_draw, "{fen}");
            draws += u32::from(is_draw);
        }
    }
    assert!(draws > 1_000);
}
