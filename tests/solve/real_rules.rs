//! Tables leave out counters, repetition and the back-and-forth rule. Play keeps them, and `solve` says when they matter.

use pretty_assertions::assert_eq;
use zeka::catalogue::real_rules::caveat;
use zeka::game::limits::{Limits, Signals};
use zeka::game::messages::Lang;
use zeka::solve::Wdl;

use super::*;

fn note(board: &mut dyn Driver) -> Option<String> {
    let solution = solve(board, &request());
    caveat(board, &solution, false, &Unwatched, Lang::English)
}

#[test]
fn a_win_that_the_counter_spoils_says_so() {
    let with_clock = |clock: u32| note(&mut *board("chess", Some(&format!("8/8/8/4k3/8/8/8/R3K3 w - - {clock} 90"))));
    assert_eq!(with_clock(0), None);
    assert!(with_clock(90).unwrap().contains("fifty-move rule"));
}

#[test]
fn a_win_that_a_repetition_spoils_says_so() {
    // Black's only move brings the position back for the third time.
    let mut board = board("chess", Some("7k/8/5K2/8/8/8/8/6R1 w - - 0 1"));
    for mv in "g1g2 h8h7 g2g1 h7h8 g1g2 h8h7 g2g1".split(' ') {
        board.play(mv).unwrap();
    }
    assert!(note(&mut *board).unwrap().contains("repetition"));
}

fn engine_move(board: &mut dyn Driver, depth: u8) -> String {
    board.think(None, &Limits::depth(depth.into()), &Signals::start(), &mut |_| {}).line.remove(0)
}

fn safe_moves(board: &mut dyn Driver) -> Vec<String> {
    let mut moves = board.legal();
    moves.retain(|mv| {
        board.play(mv).unwrap();
        let is_safe = board.is_trapped(&|| false) == Some(false);
        board.undo();
        is_safe
    });
    moves
}

/// By induction, then, a side that makes only safe moves never loses.
#[test]
fn in_four_stones_every_reply_to_a_safe_move_leaves_another() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut board = board("four-stones", None);
    let mut forced = 0;
    for _ in 0..12 {
        board.reset();
        let side = board.turn();
        while board.outcome().is_none() {
            let safe = safe_moves(&mut *board);
            forced += u32::from(safe.len() == 1);
            board.play(&rng.choice(safe).unwrap()).unwrap();
            let mut hardest = Vec::new();
            for reply in board.legal() {
                board.play(&reply).unwrap();
                let choices = safe_moves(&mut *board).len();
                assert!(choices > 0 || board.outcome().is_some_and(|end| end.winner != Some(!side)), "{}", board.fen());
                hardest.push((choices, rng.u8(..), reply));
                board.undo();
            }
            if let Some((_, _, reply)) = hardest.into_iter().min().filter(|_| board.outcome().is_none()) {
                board.play(&reply).unwrap();
            }
        }
        assert_ne!(board.outcome().unwrap().winner, Some(!side));
    }
    assert!(forced > 10, "{forced}");
}

/// The opponent is the deep search without tables, which knows the back-and-forth rule and plays for it.
#[test]
fn four_stones_is_never_lost_from_a_drawn_position() {
    let mut rng = fastrand::Rng::with_seed(4);
    let [mut zeka, mut opponent] = [(); 2].map(|()| board("four-stones", None));
    opponent.configure(&zeka::game::settings::Settings { multi_pv: 2, ..Default::default() });
    // Few pieces in reserve keep the games short, and lead soonest to the endings in which the rule matters.
    let start = zeka.fen().replace("6 6", "1 1");
    let mut games = 0;
    while games < 54 {
        zeka.load(&start).unwrap();
        for _ in 0..rng.usize(8..30) {
            if zeka.outcome().is_none() {
                zeka.play(&rng.choice(zeka.legal()).unwrap()).unwrap();
            }
        }
        let fen = zeka.fen();
        zeka.load(&fen).unwrap();
        if zeka.outcome().is_some() || solve(&mut *zeka, &request()).proved.value() != Wdl::Draw {
            continue;
        }
        if safe_moves(&mut *zeka).is_empty() {
            continue;
        }
        opponent.load(&fen).unwrap();
        let side = zeka.turn();
        while zeka.outcome().is_none() {
            let mv = if zeka.turn() == side { engine_move(&mut *zeka, 1) } else { engine_move(&mut *opponent, 6) };
            zeka.play(&mv).unwrap();
            opponent.play(&mv).unwrap();
        }
        assert_ne!(zeka.outcome().unwrap().winner, Some(!side), "{fen}");
        games += 1;
    }
}
