//! The rules of Ko No in words.

use super::{Geometry, KoNo};
use crate::boards::kit::words::*;
use crate::boards::kit::*;

pub(super) const RULES: Rulebook = Rulebook {
    summary: ["Two in a row capture a third.", "Yan yana iki taş üçüncüyü alır."],
    rules: &[STEP, CAPTURE, LOSS],
};

const STEP: Rule = Rule::new(
    "Step up, down or sideways to an empty point.",
    "Taş yatay ya da dikey olarak yanındaki boş noktaya gider.",
)
.tells(START, "c1c2", GOES)
.forbids(START, "c1d2");
const CAPTURE: Rule = Rule::new(
    "If your step makes a line read own, own, enemy, with no gap and nothing else on it, you capture.",
    "Hamlenle bir çizgide yalnızca iki taşın ve ardından bir rakip taş boşluksuz dizilirse o taşı alırsın.",
)
.tells(
    "b3b/5/1b3/1w3/w4 w 0",
    "a1b1",
    ["Two in a row capture the third on their line: {0}.", "Yan yana iki taş, çizgilerindeki üçüncüyü alır: {0}."],
);
const LOSS: Rule = Rule::new(
    "You lose with one stone left, or when you cannot move.",
    "Tek taşı kalan ya da hamle yapamayan kaybeder.",
)
.allows("4b/5/1b3/1w3/w4 w 0", "a1b1")
.ends(&[TOO_FEW_PIECES, NO_MOVE]);

impl<S: Size<Geometry>> Explained for KoNo<S> {
    fn narrate(&self, mv: Move) -> Vec<Message> {
        let mut told = vec![STEP.moved(self.grid(), mv, 0)];
        told.extend(CAPTURE.took(self.grid(), self.victims(mv)));
        told
    }

    fn object(&self, attempt: &Attempt) -> Option<Message> {
        STEP.bars(attempt, self.grid(), self.board)
    }
}
