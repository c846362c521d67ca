//! The rules of Five Path and Five Field Kono in words.

use super::{FivePath, GRID};
use crate::boards::kit::words::*;
use crate::boards::kit::*;

pub(super) const RULES: Rulebook = Rulebook {
    summary: ["Change places with the other side's seven stones.", "Rakibin yedi taşıyla yer değiştir."],
    rules: &[STEP, WIN, BLOCKED],
};

pub(super) const KONO_RULES: Rulebook = Rulebook {
    summary: [
        "Korea's crossing game, on the diagonals alone.",
        "Kore'nin yalnızca çapraz oynanan karşıya geçme oyunu.",
    ],
    rules: &[KONO_STEP, KONO_WIN, BLOCKED],
};

const STEP: Rule = Rule::new(
    "Step one rank up or down, straight or diagonally, but never sideways. Nothing is jumped or captured.",
    "Taş düz ya da çapraz, bir sıra ileri veya geri gider; yana gitmez. Atlama ve taş alma yoktur.",
)
.tells(START, "b1b2", GOES)
.forbids(START, "a2b2");
const KONO_STEP: Rule = Rule::new(
    "Step diagonally, forward or back. Nothing is jumped or captured.",
    "Taş çapraz olarak ileri ya da geri gider. Atlama ve taş alma yoktur.",
)
.tells(START, "b1c2", GOES)
.forbids(START, "b1b2");
const WIN: Rule = Rule::new(
    "You win when the other side's seven starting points are all occupied, at least four of them by you.",
    "Rakibin yedi başlangıç noktası dolduğunda en az dördünde senin taşın varsa kazanırsın.",
)
.allows("wwwbb/4b/w4/5/5 w 0", "a3a4")
.ends(&[Ending::Rule("a full goal")]);
const KONO_WIN: Rule = Rule::new(
    "You win when your seven stones stand on the other side's starting points.",
    "Yedi taşını da rakibin başlangıç noktalarına yerleştiren kazanır.",
)
.allows("wwwww/4w/1w3/5/4b w 0", "b3a4")
.ends(&[Ending::Rule("a full goal")]);
const BLOCKED: Rule =
    Rule::new("If a player cannot move, it is a draw.", "Bir oyuncu hamle yapamazsa oyun berabere biter.")
        .allows("b4/w4/2w2/5/5 w 0", "c3b4")
        .ends(&[NO_MOVE]);

impl<const KONO: bool> Explained for FivePath<KONO> {
    fn narrate(&self, mv: Move) -> Vec<Message> {
        vec![STEP.moved(&GRID, mv, 0)]
    }

    fn object(&self, attempt: &Attempt) -> Option<Message> {
        if KONO { KONO_STEP } else { STEP }.bars(attempt, &GRID, self.board)
    }
}
