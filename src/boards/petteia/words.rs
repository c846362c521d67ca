//! The rules of Petteia in words.

use super::{Geometry, Petteia};
use crate::boards::kit::words::*;
use crate::boards::kit::*;

pub(super) const RULES: Rulebook = Rulebook {
    summary: ["The ancient Greek game of trapping from both sides.", "Eski Yunan'ın iki yandan kıstırma oyunu."],
    rules: &[SLIDE, CAPTURE, CORNER, SAFE, LOSS],
};

const SLIDE: Rule =
    Rule::new("A stone slides like a rook.", "Taş kale gibi gider.").tells(START, "d1d5", GOES).forbids(START, "d1f3");
const CAPTURE: Rule = Rule::new(
    "Close an unbroken row of enemy stones between two of yours to capture it.",
    "Bitişik rakip taşları iki taşının arasına kıstırırsan alırsın.",
)
.tells(
    "b6b/8/8/1wbb4/8/4w3/8/8 w 0",
    "e3e5",
    ["Closed in between two stones, these are captured: {0}.", "İki taş arasında kalanlar alınır: {0}."],
);
const CORNER: Rule = Rule::new(
    "A stone in a corner falls to the two squares beside it.",
    "Köşedeki taş, yanındaki iki kare tutulunca alınır.",
)
.tells(
    "bw5b/7b/8/8/w7/8/8/8 w 0",
    "a4a7",
    [
        "Both squares beside the corner are held, which captures {0}.",
        "Yanındaki iki kare tutulduğu için köşedeki taş alınır: {0}.",
    ],
);
const SAFE: Rule = Rule::new("Moving in between enemies is safe.", "Rakip taşların arasına girmek güvenlidir.")
    .allows("8/8/8/2b1b3/8/3w4/8/w7 w 0", "d3d5");
const LOSS: Rule = Rule::new(
    "You lose with one stone left, or when you cannot move.",
    "Tek taşı kalan ya da hamle yapamayan kaybeder.",
)
.allows("7b/8/8/1wbb4/8/4w3/8/8 w 0", "e3e5")
.ends(&[TOO_FEW_PIECES, NO_MOVE]);

impl<S: Size<Geometry>> Explained for Petteia<S> {
    fn narrate(&self, mv: Move) -> Vec<Message> {
        let Geometry { grid, corners, .. } = self.size.geometry();
        let victims = self.victims(mv);
        let enemy = self.board.enemy & !victims;
        let is_between = grid.straight.iter().any(|line| line.ahead(enemy) & line.behind(enemy) & mv.to() != 0);
        let mut told = vec![SLIDE.moved(grid, mv, 0)];
        told.extend(CAPTURE.took(grid, victims & !corners));
        told.extend(CORNER.took(grid, victims & corners));
        told.extend(is_between.then(|| SAFE.played(&[])));
        told
    }

    fn object(&self, attempt: &Attempt) -> Option<Message> {
        SLIDE.bars(attempt, self.grid(), self.board)
    }
}
