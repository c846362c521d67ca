//! The rules of Corners in words.

use super::{Corners, Geometry};
use crate::boards::kit::words::*;
use crate::boards::kit::*;

pub(super) const RULES: Rulebook = Rulebook {
    summary: ["Race your pieces into the opposite corner.", "Taşlarını karşı köşeye ilk sen taşı."],
    rules: &[STEP, JUMP, WIN, PASS, COUNT],
};

const HOMES_LEFT: &str = "ww6/8/8/3w4/4b3/8/8/7b w 0";

const STEP: Rule = Rule::new(
    "A piece steps forward, sideways or diagonally, always towards its target.",
    "Taş hep hedefine doğru; ileri, yana ya da çapraz bir kare gider.",
)
.tells(START, "f3e4", GOES)
.forbids(START, "f3e2");
const JUMP: Rule = Rule::new(
    "It may instead jump pieces of either colour the same ways, as often as it likes. Nothing is captured.",
    "Bunun yerine aynı yönlerde, iki rengin taşları üzerinden de dilediği kadar atlayabilir. Taş alınmaz.",
)
.tells(
    START,
    "g2e4",
    ["The piece on {0} jumps to {1}, and captures nothing.", "{0} üzerindeki taş {1} üzerine atlar; taş alınmaz."],
)
.objects(
    START,
    "g2e4d5",
    [
        "After a jump a piece can only jump on, towards its target.",
        "Atlayan taş ancak hedefine doğru yeniden atlayabilir.",
    ],
);
const WIN: Rule = Rule::new(
    "The first to fill the target with their own pieces wins.",
    "Hedefini kendi taşlarıyla ilk dolduran kazanır.",
)
.allows("www5/www5/ww1w4/8/8/8/8/5b2 w 0", "d6c6")
.ends(&[Ending::Rule("a full target")]);
const PASS: Rule = Rule::new(
    "You may pass once your home is empty, or if you cannot move.",
    "Evin boşaldıysa ya da hamlen yoksa pas geçebilirsin.",
)
.allows(HOMES_LEFT, "0000")
.forbids(START, "0000");
const COUNT: Rule = Rule::new(
    "After two passes, the side whose target has more pieces of any colour in it wins.",
    "İki pastan sonra, rengine bakılmadan hedefinde daha çok taş olan kazanır.",
)
.allows(HOMES_LEFT, "0000 0000")
.ends(&[Ending::Rule("the count after two passes")]);

impl<S: Size<Geometry>> Explained for Corners<S> {
    fn narrate(&self, mv: Move) -> Vec<Message> {
        let rule = match spread(&self.size.geometry().ways[self.board.turn], mv.from()) & mv.to() {
            _ if mv == Move::PASS => PASS,
            0 => JUMP,
            _ => STEP,
        };
        vec![rule.moved(self.grid(), mv, 0)]
    }

    fn object(&self, attempt: &Attempt) -> Option<Message> {
        if attempt.is_pass() {
            return Some(PASS.refused(&[]));
        }
        let steps = spread(&self.size.geometry().ways[self.board.turn], attempt.at(0, self.grid()));
        let has_jumped = attempt.wrong > 1 && steps & attempt.at(1, self.grid()) == 0;
        if has_jumped { JUMP } else { STEP }.bars(attempt, self.grid(), self.board)
    }
}
