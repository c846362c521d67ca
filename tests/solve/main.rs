//! The solver: its methods against each other, published results, its files, and its command.
//!
//! The ignored tests take up to some minutes each: `cargo test --release --test solve -- --ignored`.

mod agreement;
mod chess;
mod command;
mod documented;
mod files;
mod playing;
mod progress;
mod published;
mod real_rules;

use zeka::catalogue::{self, Driver};
use zeka::solve::{Method, Request, Solution, Unwatched};

fn board(id: &str, fen: Option<&str>) -> Box<dyn Driver> {
    let mut board = catalogue::find(id).unwrap().driver();
    if let Some(fen) = fen {
        board.load(fen).unwrap();
    }
    board
}

fn request() -> Request {
    Request { threads: 2, memory: 3 << 30, ..Request::default() }
}

fn by(method: Method) -> Request {
    Request { method: Some(method), ..request() }
}

fn solve(board: &mut dyn Driver, request: &Request) -> Solution {
    board.solver().solve(request, &Unwatched).unwrap()
}

/// Plays the line by the game's own rules, and checks that it ends as the solution says.
fn assert_line_is_played_out(board: &mut dyn Driver, solution: &Solution) {
    let (fen, mover, score) = (board.fen(), board.turn(), solution.proved.score().unwrap());
    solution.line.iter().for_each(|mv| board.play(&mv.text).unwrap());
    if score != 0 || board.legal().is_empty() {
        assert!(board.legal().is_empty(), "the line from {fen} stops short");
        let outcome = board.outcome().unwrap();
        assert_eq!(outcome.winner, (score != 0).then_some(if score > 0 { mover } else { !mover }), "{fen}");
        assert!(!solution.has_margin || u16::from(outcome.margin) == score.unsigned_abs(), "{fen}");
        assert!(solution.proved.plies().is_none_or(|plies| usize::from(plies) == solution.line.len()), "{fen}");
    }
    solution.line.iter().for_each(|_| assert!(board.undo()));
}
