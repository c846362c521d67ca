//! The rules of international draughts in words.

use crate::boards::draughts::words::*;
use crate::boards::kit::words::*;

pub(super) const RULES: Rulebook = Rulebook {
    summary: ["Diagonal draughts on a hundred squares, with flying kings.", "Yüz karede, uçan damalarla çapraz dama."],
    rules: &[
        STEP,
        JUMP,
        duty(ONE_TO_TAKE, "46-41"),
        CHAIN,
        MAJORITY.objects(ONE_OR_TWO, "36x27", TAKES_FEWER),
        CROWNING,
        SLIDE,
        WIN.allows("W:W28:B23", "28x19"),
    ],
};

pub(super) const WORDS: DraughtsWords =
    DraughtsWords { step: STEP, jump: JUMP, chain: CHAIN, kings: Some([CROWNING, SLIDE]) };

const ONE_TO_TAKE: &str = "W:W28,46:B5,23";
const ONE_OR_TWO: &str = "W:W28,36:B4,14,23,31";
const KING: &str = "W:WK46,50:B6";

const STEP: Rule = Rule::new("A man steps diagonally forward.", "Taş çapraz ileri bir kare gider.")
    .tells(START, "32-28", GOES)
    .forbids(START, "32-23");
const JUMP: Rule = Rule::new("A man captures by jumping forward or back.", "Taş ileri ya da geri atlayarak alır.")
    .tells(ONE_TO_TAKE, "28x19", JUMPS);
const CHAIN: Rule = Rule::new(
    "In a chain of jumps the pieces leave the board when the move is over.",
    "Seride alınan taşlar hamle bitince kalkar.",
)
.tells(ONE_OR_TWO, "28x10", TAKES_CHAIN)
.objects(ONE_OR_TWO, "28x19x13", CHAIN_GOES_ON);
const CROWNING: Rule = Rule::new(
    "A man whose move ends on the far row becomes a king.",
    "Hamlesi son sırada biten taş dama olur.",
)
.tells("W:W7,46:B25", "7-1", CROWNS);
const SLIDE: Rule =
    Rule::new("A king slides any distance along a diagonal.", "Dama, çapraz olarak istediği kadar gider.")
        .tells(KING, "46-19", KING_GOES)
        .forbids(KING, "46-47");
