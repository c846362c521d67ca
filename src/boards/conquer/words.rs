//! The rules of Conquer in words.

use super::{Conquer, Geometry};
use crate::boards::kit::words::*;
use crate::boards::kit::*;

pub(super) const RULES: Rulebook = Rulebook {
    summary: [
        "Turn the enemy's pieces and wall off half of the board.",
        "Rakibin taşlarını çevir, tahtanın yarısını kuşat.",
    ],
    rules: &[SLIDE, TURN, WIN, PASS, TWO_PASSES],
};

const SLIDE: Rule =
    Rule::new("A piece slides like a rook.", "Taş kale gibi gider.").tells(START, "a3e3", GOES).forbids(START, "a3b4");
const TURN: Rule = Rule::new(
    "An enemy row that your move closes between two of yours changes colour. Corners are safe.",
    "İki taşının arasına kıstırdığın rakip taşlar renk değiştirir. Köşeler güvenlidir.",
)
.tells(
    "7b/8/8/1wbb4/8/4w3/8/8 w 0 0",
    "e3e5",
    ["Closed in between two pieces, these change colour: {0}.", "İki taş arasında kalanlar renk değiştirir: {0}."],
);
const WIN: Rule = Rule::new(
    "You win when your pieces, with the empty regions that only they touch, cover over half of the board.",
    "Taşların ve yalnızca onların değdiği boş bölgeler tahtanın yarısını geçtiği anda kazanırsın.",
)
.allows("4w2b/4w3/4w3/4w3/4w3/4w3/4w2b/w7 w 0 0", "a1e1")
.ends(&[Ending::Rule("holding most of the board")]);
const PASS: Rule = Rule::new("You may always pass.", "Her zaman pas geçebilirsin.").tells(
    START,
    "0000",
    ["The turn is passed, as it always may be.", "Pas geçilir; bu her zaman serbesttir."],
);
const TWO_PASSES: Rule = Rule::new("Two passes in a row are a draw.", "Art arda iki pas beraberliktir.")
    .allows(START, "0000 0000")
    .ends(&[Ending::Rule("two passes")]);

impl<S: Size<Geometry>> Explained for Conquer<S> {
    fn narrate(&self, mv: Move) -> Vec<Message> {
        let mut told = vec![if mv == Move::PASS { PASS } else { SLIDE }.moved(self.grid(), mv, 0)];
        told.extend(TURN.took(self.grid(), self.turned(mv)));
        told
    }

    fn object(&self, attempt: &Attempt) -> Option<Message> {
        SLIDE.bars(attempt, self.grid(), self.board)
    }
}
