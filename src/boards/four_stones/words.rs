//! The rules of Four Stones in words.

use super::rules::{LOSING_STEPS, victim};
use super::{FourStones, GRID};
use crate::boards::kit::words::*;
use crate::boards::kit::*;
use crate::game::after_cold;

pub(super) const RULES: Rulebook = Rulebook {
    summary: ["Four stones in play and six in reserve.", "Dört taş oyunda, altı taş yedekte."],
    rules: &[STEP, JUMP, PLACE, LOSS, SHUTTLE],
};

const ONE_SHORT: &str = "--b--/-bb1-/1b3/-1ww-/--w-- w 6 6 0";

const STEP: Rule = Rule::new(
    "Step along a line, or jump one enemy stone.",
    "Çizgi boyunca bir adım git ya da bir rakip taşın üzerinden atla.",
)
.tells(START, "d3c3", GOES)
.forbids(START, "d3b2");
const JUMP: Rule = Rule::new(
    "A jump captures. Capturing is optional, and there are no chains.",
    "Üzerinden atlanan taş alınır. Almak zorunlu değildir; bir hamlede tek taş alınır.",
)
.tells("--b--/-bb1-/2bw1/-1ww-/--w-- w 6 6 0", "d3b3", JUMPS);
const PLACE: Rule = Rule::new(
    "With fewer than four on the board you must spend your turn placing a reserve stone.",
    "Tahtada dörtten az taşın varsa sıranı yedekten taş koyarak kullanırsın.",
)
.tells(
    ONE_SHORT,
    "c3",
    [
        "Fewer than four are on the board, so a reserve stone goes on {0}.",
        "Tahtada dörtten az taş kaldığı için yedekten {0} üzerine taş konur.",
    ],
)
.forbids(ONE_SHORT, "c2c3");
const LOSS: Rule = Rule::new("You lose with no stone or no move.", "Taşı ya da hamlesi kalmayan kaybeder.")
    .allows("--1--/-3-/2bw1/-3-/--1-- w 0 0 0", "d3b3")
    .ends(&[TOO_FEW_PIECES, NO_MOVE]);
const SHUTTLE: Rule = Rule::new(
    "You lose by going back and forth between two points three times.",
    "Aynı iki nokta arasında üç kez git-gel yapan kaybeder.",
)
.tells(
    START,
    "d3e3 b3a3 e3d3 a3b3 d3e3 b3a3 e3d3",
    [
        "That is step {0} between the same two points, and step {1} loses.",
        "Bu, aynı iki nokta arasındaki {0}. adımdır; {1}. adım kaybettirir.",
    ],
)
.ends(&[Ending::Rule("the back-and-forth rule")]);

impl Explained for FourStones {
    fn narrate(&self, mv: Move) -> Vec<Message> {
        let rule = match victim(mv) {
            _ if mv.from() == 0 => PLACE,
            0 => STEP,
            _ => JUMP,
        };
        let mut told = vec![rule.moved(&GRID, mv, victim(mv))];
        let steps = after_cold(self, mv).shuttles[self.board.turn].steps;
        told.extend(
            (LOSING_STEPS - 2..LOSING_STEPS).contains(&steps).then(|| SHUTTLE.played(&[&steps, &LOSING_STEPS])),
        );
        told
    }

    fn object(&self, attempt: &Attempt) -> Option<Message> {
        if self.must_place() { PLACE } else { STEP }.bars(attempt, &GRID, self.board)
    }
}
