//! Methods that share no more than the rules must give the same values.

use std::collections::{BTreeSet, HashMap, HashSet};

use pretty_assertions::assert_eq;
use zeka::solve::Wdl;

use super::*;

/// The FEN with its counter at 0, for games that have one last.
fn place(board: &dyn Driver, has_counter: bool) -> String {
    let fen = board.fen();
    if has_counter { fen.rsplit_once(' ').unwrap().0.to_owned() + " 0" } else { fen }
}

fn every_position(id: &str, has_counter: bool) -> Vec<String> {
    let mut board = board(id, None);
    let mut positions = vec![place(&*board, has_counter)];
    let (mut seen, mut next): (HashSet<String>, _) = (positions.iter().cloned().collect(), 0);
    while let Some(fen) = positions.get(next) {
        board.load(fen).unwrap();
        next += 1;
        for mv in board.legal() {
            board.play(&mv).unwrap();
            positions.extend(Some(place(&*board, has_counter)).filter(|fen| seen.insert(fen.clone())));
            board.undo();
        }
    }
    positions
}

fn assert_agree_everywhere(id: &str, has_counter: bool, methods: [Method; 2]) {
    let mut solvers = methods.map(|method| (board(id, None), Request { threads: 1, ..by(method) }));
    let positions = every_position(id, has_counter);
    assert_eq!(positions.len() as u64, solvers[0].0.solver().count(&request(), &Unwatched).unwrap());
    for fen in positions {
        let [first, second] = solvers.each_mut().map(|(board, request)| {
            board.load(&fen).unwrap();
            let solution = solve(&mut **board, request);
            assert!(solution.moves.is_empty() || Some(solution.method) == request.method, "{fen}");
            (solution.proved.score().unwrap(), solution.proved.plies())
        });
        assert_eq!(first, second, "{id}: {fen}");
    }
}

#[test]
fn tables_and_graph_agree_on_all_of_three_mens_morris() {
    assert_agree_everywhere("three-mens-morris", true, [Method::Tables, Method::Graph]);
}

#[test]
fn tables_and_graph_agree_on_all_of_the_smallest_fanorona() {
    assert_agree_everywhere("fanorona-3x3", true, [Method::Tables, Method::Graph]);
}

#[test]
fn search_and_graph_agree_on_all_of_the_smallest_trap() {
    assert_agree_everywhere("trap-4x4", false, [Method::Search, Method::Graph]);
}

/// The searches for games with cycles must prove draws too, with no repetition taken for a proof.
#[test]
fn search_and_tables_agree_where_play_can_be_endless() {
    for id in ["three-mens-morris", "fanorona-3x3"] {
        let (mut tabled, mut searched) = (board(id, None), board(id, None));
        for fen in every_position(id, true).iter().step_by(23) {
            let [expected, found] =
                [(&mut tabled, Method::Tables), (&mut searched, Method::Search)].map(|(board, method)| {
                    board.load(fen).unwrap();
                    solve(&mut **board, &Request { all_moves: true, threads: 1, ..by(method) })
                });
            assert_eq!((found.proved, found.best), (expected.proved, expected.best), "{id}: {fen}");
            assert_line_is_played_out(&mut *searched, &found);
        }
    }
}

/// The forward pass uses no un-moves, so it finds any that is missing or wrong.
#[test]
fn every_kind_of_table_passes_the_forward_check() {
    let positions = [
        ("six-mens-morris", "w-w-b/-b2-/2-2/-b2-/w-1-1 w 1 1 0"),
        ("nine-mens-morris", "w--w--b/-1-1-1-/--3--/b2-2b/--3--/-1-1-1-/w--1--w w 0 0 0"),
        ("four-stones", "--b--/-bb1-/5/-1ww-/--w-- w 2 1 0"),
        ("ko-no-4x4", "bbb1/4/4/www1 w 0"),
        ("petteia-4x4", "bbb1/4/4/www1 w 0"),
        ("conquer-4x4", "bb2/b3/4/w1ww w 0 0"),
        ("fanorona-5x3", "bbb2/5/www2 w 0"),
        ("fanorona-handout", "b8/9/4b4/9/4w4 w 0"),
        ("surakarta", "b4b/6/6/6/6/ww4 w 0"),
        ("victorious-4x4", "bbb1/bb2/3w/wwww w m 0 0 0"),
        ("international-draughts", "W:W33,K40:B18"),
        ("turkish-draughts", "8/4b3/8/8/8/2w5/8/6W1 b 0"),
        ("mangala-4x3", "1,2,0,3/2,0,3,1 w 6 6"),
    ];
    for (id, fen) in positions {
        let mut board = board(id, Some(fen));
        let solution = solve(&mut *board, &Request { verify: true, ..by(Method::Tables) });
        assert!(solution.method == Method::Tables && solution.verified > 0, "{id}");
        assert_line_is_played_out(&mut *board, &solution);
    }
}

/// The shortest forced win for the mover, or the longest defence, if the game is decided within `plies`.
fn decided_within(board: &mut dyn Driver, plies: u16) -> Option<(i16, u16)> {
    let legal = board.legal();
    if legal.is_empty() {
        return board.outcome()?.winner.map(|winner| (if winner == board.turn() { 1 } else { -1 }, 0));
    }
    let mut replies = Vec::new();
    for index in 0..legal.len() {
        board.play_nth(index);
        replies.push(plies.checked_sub(1).and_then(|left| decided_within(board, left)));
        board.undo();
    }
    let win = replies.iter().flatten().filter(|reply| reply.0 < 0).map(|reply| (1, reply.1 + 1)).min();
    win.or_else(|| {
        replies.into_iter().map(|reply| Some((-1, reply?.1 + 1))).collect::<Option<Vec<_>>>()?.into_iter().max()
    })
}

#[test]
fn the_draughts_tables_agree_with_a_plain_search() {
    const PLIES: u16 = 3;
    let mut random = fastrand::Rng::with_seed(1);
    for id in ["international-draughts", "turkish-draughts"] {
        let mut board = board(id, None);
        let mut decided = 0;
        while decided < 25 {
            board.reset();
            while let Some(mv) = random.choice(board.legal()) {
                board.play(&mv).unwrap();
                if board.scene().men.len() <= 3 {
                    let proved = board.solver().look_up(&request(), &Unwatched).unwrap();
                    let near = proved.plies().filter(|&plies| plies <= PLIES).map(|plies| (proved.low, plies));
                    assert_eq!(decided_within(&mut *board, PLIES), near, "{}", board.fen());
                    decided += usize::from(near.is_some_and(|(_, plies)| plies > 1));
                }
                if board.outcome().is_some() {
                    break;
                }
            }
        }
    }
}

#[test]
fn a_nearly_full_hexxagon_passes_the_forward_check() {
    let (mut board, mut random) = (board("hexxagon-19", None), fastrand::Rng::with_seed(1));
    let pieces = |board: &dyn Driver| board.fen().split(' ').next().unwrap().matches(['w', 'b']).count();
    while pieces(&*board) < 18 || board.legal().is_empty() {
        match random.choice(board.legal()) {
            Some(mv) => board.play(&mv).unwrap(),
            None => board.reset(),
        }
    }
    assert!(solve(&mut *board, &Request { verify: true, ..by(Method::Tables) }).verified > 0);
}

/// Plain minimax through the driver, with positions told apart by their FENs.
fn minimax(board: &mut dyn Driver, has_margin: bool, known: &mut HashMap<String, i16>) -> i16 {
    let (fen, mover) = (board.fen(), board.turn());
    if let Some(&score) = known.get(&fen) {
        return score;
    }
    let mut best = None;
    for mv in board.legal() {
        board.play(&mv).unwrap();
        best = best.max(Some(minimax(board, has_margin, known) * if board.turn() == mover { 1 } else { -1 }));
        board.undo();
    }
    let score = best.unwrap_or_else(|| {
        let outcome = board.outcome().unwrap();
        let size = if has_margin { outcome.margin.into() } else { 1 };
        outcome.winner.map_or(0, |winner| if winner == mover { size } else { -size })
    });
    known.insert(fen, score);
    score
}

/// Plays a random game to its end or its 400th ply, and takes back the last `plies`.
fn go_near_the_end(board: &mut dyn Driver, plies: usize, random: &mut fastrand::Rng) {
    board.reset();
    for _ in 0..400 {
        random.choice(board.legal()).into_iter().for_each(|mv| board.play(&mv).unwrap());
    }
    (0..plies).for_each(|_| _ = board.undo());
}

#[test]
fn alpha_beta_agrees_with_plain_minimax() {
    let mut random = fastrand::Rng::with_seed(2);
    for (id, plies) in [
        ("othello", 9),
        ("reversi", 8),
        ("reversi-6x6", 8),
        ("othello-4x4", 10),
        ("mangala-4x3", 6),
        ("corners-4x4", 5),
        ("trap-5x5", 7),
    ] {
        let (mut board, mut known) = (board(id, None), HashMap::new());
        for _ in 0..6 {
            go_near_the_end(&mut *board, plies, &mut random);
            let solution = solve(&mut *board, &Request { all_moves: true, ..by(Method::Search) });
            let (fen, mover) = (board.fen(), board.turn());
            assert_eq!(
                solution.proved.score(),
                Some(minimax(&mut *board, solution.has_margin, &mut known)),
                "{id}: {fen}"
            );
            for mv in &solution.moves {
                board.play(&mv.text).unwrap();
                let sign = if board.turn() == mover { 1 } else { -1 };
                assert_eq!(
                    mv.proved.score(),
                    Some(sign * minimax(&mut *board, solution.has_margin, &mut known)),
                    "{id}: {fen}"
                );
                board.undo();
            }
            assert_line_is_played_out(&mut *board, &solution);
        }
    }
}

#[test]
fn in_othello_the_best_moves_are_those_that_all_the_values_show() {
    let (mut board, mut random) = (board("othello", None), fastrand::Rng::with_seed(3));
    let best = |solution: &Solution| -> BTreeSet<String> {
        solution.moves[..solution.best].iter().map(|mv| mv.text.clone()).collect()
    };
    for plies in (0..60).map(|game| game % 16) {
        go_near_the_end(&mut *board, plies, &mut random);
        let whole = solve(&mut *board, &Request { all_moves: true, ..request() });
        let brief = solve(&mut *board, &request());
        assert_eq!((brief.proved.score(), best(&brief)), (whole.proved.score(), best(&whole)), "{}", board.fen());
        assert_line_is_played_out(&mut *board, &brief);
    }
}

#[test]
fn bounds_under_a_limit_hold_the_true_score() {
    for id in ["mangala-4x3", "othello-4x4", "fanorona-3x3", "trap-5x5"] {
        let score = solve(&mut *board(id, None), &request()).proved.score().unwrap();
        let mut was_cut_short = false;
        for work in [1, 3_000, 30_000, 300_000] {
            let solution = solve(&mut *board(id, None), &Request { work, ..Request::default() });
            assert!((solution.proved.low..=solution.proved.high).contains(&score), "{id} after {work}");
            assert_eq!(solution.limit.is_some(), solution.proved.score().is_none(), "{id} after {work}");
            was_cut_short |= solution.proved.value() == Wdl::Unknown;
        }
        assert!(was_cut_short, "{id}");
    }
}

/// The solver sees a position only through its code, which must keep the result and the moves.
#[test]
fn every_game_proves_the_ends_of_random_games() {
    let mut random = fastrand::Rng::with_seed(3);
    let request = Request { work: 20_000, threads: 1, ..by(Method::Search) };
    for entry in catalogue::all() {
        let mut board = entry.driver();
        assert_eq!(solve(&mut *board, &Request { method: None, ..request.clone() }).moves.len(), board.legal().len());
        for _ in 0..4 {
            go_near_the_end(&mut *board, 0, &mut random);
            let Some(outcome) = board.outcome().filter(|_| board.legal().is_empty()) else { continue };
            let sign =
                |board: &dyn Driver| outcome.winner.map_or(0, |winner| if winner == board.turn() { 1 } else { -1 });
            assert_eq!(
                solve(&mut *board, &request).proved.score().map(i16::signum),
                Some(sign(&*board)),
                "{}",
                board.fen()
            );
            board.undo();
            assert!(solve(&mut *board, &request).proved.low.signum() >= sign(&*board), "{}: {}", entry.id, board.fen());
        }
    }
}

/// The placing of nine men's morris has no tables, so alpha-beta searches it down to those of the moving.
#[test]
fn the_search_of_an_opening_agrees_with_minimax_over_the_tables() {
    fn value(board: &mut dyn Driver) -> i16 {
        let moves = board.legal();
        if moves.is_empty() || board.fen().ends_with(" 0 0 0") {
            return board.solver().look_up(&request(), &Unwatched).unwrap().score().unwrap();
        }
        let after = |mv: &String| {
            board.play(mv).unwrap();
            let score = -value(board);
            board.undo();
            score
        };
        moves.iter().map(after).max().unwrap()
    }
    let (mut board, mut random, mut scores) =
        (board("nine-mens-morris", None), fastrand::Rng::with_seed(5), Vec::new());
    for _ in 0..12 {
        board.load("1--1--1/-1-1-1-/--3--/3-3/--3--/-1-1-1-/1--1--1 w 3 3 0").unwrap();
        (0..3).for_each(|_| board.play(&random.choice(board.legal()).unwrap()).unwrap());
        let expected = value(&mut *board);
        assert_eq!(solve(&mut *board, &request()).proved.score(), Some(expected), "{}", board.fen());
        scores.push(expected);
    }
    assert!(scores.contains(&1) && scores.contains(&-1));
}
