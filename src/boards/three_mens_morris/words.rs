//! The rules of three men's morris in words.

use super::{GRID, ThreeMensMorris};
use crate::boards::kit::words::*;
use crate::boards::kit::*;

pub(super) const RULES: Rulebook = Rulebook {
    summary: ["Three stones each: get them in a row.", "Üç taşını bir sıraya diz."],
    rules: &[PLACE, STEP, WIN],
};

const PLACING: &str = "1b1/bw1/w2 w 1 1 0";
const MOVING: &str = "1bb/bw1/w1w w 0 0 0";

const PLACE: Rule = Rule::new("First place your three stones, one in each turn.", "Önce üçer taş sırayla konur.")
    .tells(START, "b2", PLACES)
    .forbids(PLACING, "a1b1");
const STEP: Rule = Rule::new(
    "Once all are placed, a stone steps up, down or sideways, and never diagonally.",
    "Hepsi konunca taş yatay ya da dikey olarak bir adım gider; çapraz gitmez.",
)
.tells(MOVING, "b2c2", GOES)
.forbids(MOVING, "b2a3");
const WIN: Rule =
    Rule::new("Three on a rank, a file or a long diagonal win.", "Yatay, dikey ya da köşegen üçlü sıra kazandırır.")
        .allows(PLACING, "c3")
        .ends(&[Ending::Rule("three in a line")]);

impl Explained for ThreeMensMorris {
    fn narrate(&self, mv: Move) -> Vec<Message> {
        vec![if mv.from() == 0 { PLACE } else { STEP }.moved(&GRID, mv, 0)]
    }

    fn object(&self, attempt: &Attempt) -> Option<Message> {
        if self.hands[self.board.turn] > 0 { PLACE } else { STEP }.bars(attempt, &GRID, self.board)
    }
}
