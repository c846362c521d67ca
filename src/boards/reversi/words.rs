//! The rules of Reversi and Othello in words.

use super::{Discs, Geometry};
use crate::boards::kit::words::*;
use crate::boards::kit::*;

pub(super) const RULES: Rulebook = Rulebook {
    summary: [
        "The handout's rule: only single discs turn. The usual game is Othello.",
        "Kitapçıktaki kural: yalnızca tek pullar döner. Bilinen oyun Othello'dur.",
    ],
    rules: &[SINGLE, PASS, COUNT],
};

pub(super) const OTHELLO_RULES: Rulebook = Rulebook {
    summary: ["Enclose whole rows of discs and turn them over.", "Pul sıralarını kıstır ve hepsini çevir."],
    rules: &[ROWS, PASS, COUNT],
};

const LONG_ROW: &str = "8/8/8/2wbb3/3bw3/8/8/8 w";
const TURNS: Words = ["The disc on {0} encloses and turns {1}.", "{0} üzerine konan pul kıstırdıklarını çevirir: {1}."];

const SINGLE: Rule = Rule::new(
    "Place a disc so that exactly one enemy disc lies between it and another of yours. That disc turns.",
    "Pulunu, başka bir pulunla arasında tam bir rakip pul kalacak biçimde koy. O pul döner.",
)
.tells(START, "f5", TURNS)
.objects(
    LONG_ROW,
    "f5",
    [
        "Only single discs turn in the school handout's reversi; the usual game is othello.",
        "Okul kitapçığındaki reversi oyununda yalnız tek pullar döner; bilinen oyun othello.",
    ],
);
const ROWS: Rule = Rule::new(
    "Place a disc so that a row of enemy discs lies between it and another of yours. They all turn.",
    "Pulunu, başka bir pulunla arasında rakip pullar kalacak biçimde koy. Aradakilerin hepsi döner.",
)
.tells(LONG_ROW, "f5", TURNS)
.forbids(START, "f6");
const PASS: Rule =
    Rule::new("You pass only if no move turns a disc.", "Ancak pul çeviren bir hamlen yoksa pas geçersin.")
        .tells(
            "8/8/8/8/8/8/8/wb6 b",
            "0000",
            ["No move turns a disc, so the turn is passed.", "Pul çeviren bir hamle olmadığı için pas geçilir."],
        )
        .forbids(START, "0000");
const COUNT: Rule =
    Rule::new("When neither side can move, more discs win.", "İki taraf da oynayamayınca pulu çok olan kazanır.")
        .allows("8/8/8/8/8/8/8/wb6 w", "c1")
        .ends(&[Ending::Rule("the count of discs")]);

impl<S: Size<Geometry>, const LONG_RUNS: bool> Explained for Discs<S, LONG_RUNS> {
    fn narrate(&self, mv: Move) -> Vec<Message> {
        vec![if mv == Move::PASS { PASS } else { ROWS }.moved(&self.geometry().grid, mv, self.turned(mv.to()))]
    }

    fn object(&self, attempt: &Attempt) -> Option<Message> {
        if attempt.is_pass() {
            return Some(PASS.refused(&[]));
        }
        let is_empty = attempt.at(0, &self.geometry().grid) & self.empty() != 0;
        is_empty.then(|| if LONG_RUNS { ROWS } else { SINGLE }.refused(&[]))
    }
}
