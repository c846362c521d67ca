//! The rules of Alquerque in words.

use crate::boards::draughts::words::*;
use crate::boards::kit::words::*;

pub(super) const RULES: Rulebook = Rulebook {
    summary: ["The ancestor of draughts, played along lines.", "Damanın çizgiler üzerinde oynanan atası."],
    rules: &[STEP, JUMP, duty(ONE_TO_TAKE, "a1a2"), CHAIN, WIN.allows("5/5/2b2/2w2/5 w 0", "c2c4")],
};

pub(super) const WORDS: DraughtsWords = DraughtsWords { step: STEP, jump: JUMP, chain: CHAIN, kings: None };

const APART: &str = "b4/5/5/5/1w3 w 0";
const ONE_TO_TAKE: &str = "b4/5/2b2/2w2/w4 w 0";
const TWO_TO_TAKE: &str = "4b/5/1b3/1bb2/w1w2 w 0";

const STEP: Rule =
    Rule::new("Step along any line, backwards too.", "Çizgiler boyunca her yöne, geriye de bir adım gidilir.")
        .tells(APART, "b1b2", GOES)
        .forbids(APART, "b1c2");
const JUMP: Rule = Rule::new("Capture by jumping an enemy stone.", "Rakip taş, üzerinden atlanarak alınır.").tells(
    ONE_TO_TAKE,
    "c2c4",
    JUMPS,
);
const CHAIN: Rule = Rule::new(
    "A chain of jumps must be finished, but you need not choose the longest.",
    "Başlanan seriyi bitirmek zorunludur; ama en uzun seriyi seçmek gerekmez.",
)
.tells(TWO_TO_TAKE, "a1c3a3", TAKES_CHAIN)
.objects(TWO_TO_TAKE, "a1c3d3", CHAIN_GOES_ON);
