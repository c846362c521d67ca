//! The rules of Trap in words.

use super::rules::passed;
use super::{Geometry, Trap};
use crate::boards::kit::words::*;
use crate::boards::kit::*;

pub(super) const RULES: Rulebook = Rulebook {
    summary: ["Hawaii's jumping game: make the last move.", "Hawaii'nin atlama oyunu: son hamleyi sen yap."],
    rules: &[OPENING, JUMP, LOSS],
};

const ROW: &str = "8/8/8/8/b7/1b6/b7/wb1b1b2 w";

const OPENING: Rule = Rule::new(
    "White removes one of their own stones from a corner or the centre, and Black one next to the hole.",
    "Beyaz köşeden ya da merkezden, siyah da açılan boşluğun yanından kendi taşlarından birini kaldırır.",
)
.tells(
    START,
    "xd4",
    [
        "To open the game, the player's own stone on {0} is removed.",
        "Oyunu açmak için oyuncu {0} üzerindeki kendi taşını kaldırır.",
    ],
)
.forbids(START, "xc3");
const JUMP: Rule = Rule::new(
    "Every later move jumps an enemy stone along a rank or file, and may jump on in the same direction.",
    "Sonraki her hamlede yatay ya da dikey olarak bir rakip taş atlanır; aynı yönde sürdürülebilir.",
)
.tells(ROW, "a1c1e1", JUMPS)
.forbids(ROW, "a1c1c3");
const LOSS: Rule = Rule::new("Whoever cannot jump loses.", "Atlayamayan kaybeder.")
    .allows("7b/8/8/8/8/8/8/wb6 w", "a1c1")
    .ends(&[Ending::Rule("the last jump")]);

impl<S: Size<Geometry>> Explained for Trap<S> {
    fn narrate(&self, mv: Move) -> Vec<Message> {
        let victims = passed(self.size.geometry(), mv) & self.board.enemy;
        vec![OPENING.took(self.grid(), mv.removed()).unwrap_or_else(|| JUMP.moved(self.grid(), mv, victims))]
    }

    fn object(&self, attempt: &Attempt) -> Option<Message> {
        if attempt.is_removal { Some(OPENING.refused(&[])) } else { JUMP.bars(attempt, self.grid(), self.board) }
    }
}
