//! The rules of Turkish draughts in words.

use crate::boards::draughts::words::*;
use crate::boards::kit::words::*;
use crate::boards::kit::*;

pub(super) const RULES: Rulebook = Rulebook {
    summary: ["Draughts along ranks and files, with sixteen men a side.", "On altışar taşla, düz oynanan dama."],
    rules: &[
        STEP,
        JUMP,
        duty(ONE_TO_TAKE, "a2a3"),
        CHAIN,
        MAJORITY.objects(ONE_OR_TWO, "a3a5", TAKES_FEWER),
        CROWNING,
        SLIDE,
        WIN.allows("8/8/8/3b4/3w4/8/w7/8 w 0", "d4d6"),
        ONE_EACH,
    ],
};

pub(super) const WORDS: DraughtsWords =
    DraughtsWords { step: STEP, jump: JUMP, chain: CHAIN, kings: Some([CROWNING, SLIDE]) };

const ONE_TO_TAKE: &str = "8/b7/8/3b4/3w4/8/w7/8 w 0";
const ONE_OR_TWO: &str = "8/7b/3b4/8/b2b4/w2w4/8/8 w 0";
const KING: &str = "8/7b/7b/8/8/8/w7/3W4 w 0";

const STEP: Rule = Rule::new("A man steps forward or sideways.", "Yoz taş ileri ya da yana bir kare gider.")
    .tells(START, "d3d4", GOES)
    .forbids(START, "d3e4");
const JUMP: Rule = Rule::new(
    "A man captures by jumping forward or sideways.",
    "Yoz taş ileri ya da yana atlayarak alır.",
)
.tells(ONE_TO_TAKE, "d4d6", JUMPS);
const CHAIN: Rule = Rule::new(
    "In a chain of jumps each piece leaves the board at once. A chain never turns straight back.",
    "Seride alınan taş hemen kalkar. Alırken tam geriye dönülemez.",
)
.tells(ONE_OR_TWO, "d3d5d7", TAKES_CHAIN)
.objects(ONE_OR_TWO, "d3d5e5", CHAIN_GOES_ON);
const CROWNING: Rule = Rule::new("On the far rank a man becomes a king.", "Son sıraya varan taş dama olur.").tells(
    "8/3w4/7b/8/8/8/w6b/8 w 0",
    "d7d8",
    CROWNS,
);
const SLIDE: Rule = Rule::new("A king slides any distance, like a rook.", "Dama, kale gibi istediği kadar gider.")
    .tells(KING, "d1d6", KING_GOES)
    .forbids(KING, "d1f3");
const ONE_EACH: Rule =
    Rule::new("One piece against one is a draw.", "Birer taş kalırsa oyun gayyım, yani berabere olur.")
        .allows("8/7b/8/3b4/3w4/8/8/8 w 0", "d4d6")
        .ends(&[Ending::InsufficientMaterial]);
