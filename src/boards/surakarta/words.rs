//! The rules of Surakarta in words.

use super::{GRID, Surakarta};
use crate::boards::kit::words::*;
use crate::boards::kit::*;

pub(super) const RULES: Rulebook = Rulebook {
    summary: ["Captures swing round the loops.", "Taşlar halkalardan dönerek alınır."],
    rules: &[STEP, CAPTURE, WIN, COUNT],
};

const STEP: Rule = Rule::new(
    "Step to any of the eight neighbouring points.",
    "Taş, çevresindeki sekiz noktadan boş olan birine gider.",
)
.tells(START, "c2d3", GOES)
.forbids(START, "c2c4");
const CAPTURE: Rule = Rule::new(
    "You may capture along a coloured circuit, through at least one loop, the first stone that you meet.",
    "İstersen renkli bir yol boyunca en az bir halkadan geçip karşına çıkan ilk taşı alırsın.",
)
.tells(
    "6/6/6/6/w5/1b3b w 0",
    "a2b1",
    [
        "The stone on {0} goes round a loop and captures on {1}.",
        "{0} üzerindeki taş halkadan dönerek {1} üzerindeki taşı alır.",
    ],
)
.forbids("6/6/6/6/6/wb3b w 0", "a1b1");
const WIN: Rule = Rule::new("Take every stone to win.", "Bütün taşları alan kazanır.")
    .allows("6/6/6/6/w5/1b4 w 0", "a2b1")
    .ends(&[TOO_FEW_PIECES]);
const COUNT: Rule = Rule::new(
    "After a third repetition, or 25 moves each without a capture, more stones win.",
    "Üçüncü tekrarda ya da taş alınmadan geçen 25'er hamlede taşı çok olan kazanır.",
)
.allows("6/6/6/6/6/w1w2b w 49", "a1a2")
.ends(&[Ending::Repetition, Ending::NoProgress]);

impl Explained for Surakarta {
    fn narrate(&self, mv: Move) -> Vec<Message> {
        vec![if mv.to() & self.board.enemy == 0 { STEP } else { CAPTURE }.moved(&GRID, mv, 0)]
    }

    fn object(&self, attempt: &Attempt) -> Option<Message> {
        if attempt.at(1, &GRID) & self.board.enemy == 0 { STEP } else { CAPTURE }.bars(attempt, &GRID, self.board)
    }
}
