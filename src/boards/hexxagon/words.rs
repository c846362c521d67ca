//! The rules of Hexxagon in words.

use super::Hexxagon;
use crate::boards::kit::words::*;
use crate::boards::kit::*;

pub(super) const RULES: Rulebook = Rulebook {
    summary: [
        "Spread over the hexagons and convert your neighbours.",
        "Altıgenlere yayıl, komşularını kendi rengine çevir.",
    ],
    rules: &[CLONE, JUMP, TURN, COUNT],
};

const CLONE: Rule = Rule::new("Add a new piece next to one of yours.", "Bir taşının yanına yeni bir taş koy.")
    .tells(START, "b1", ["A new piece grows on {0}.", "{0} üzerinde yeni bir taş çoğalır."])
    .forbids(START, "c3");
const JUMP: Rule = Rule::new(
    "Or jump a piece exactly two cells away, which leaves its cell empty.",
    "Ya da bir taşını tam iki hücre öteye sıçrat; eski hücresi boş kalır.",
)
.tells(START, "a1c1", ["The piece on {0} jumps to {1}.", "{0} üzerindeki taş {1} üzerine sıçrar."])
.objects(
    START,
    "a1d1",
    [
        "A piece grows into the next cell, or jumps exactly two.",
        "Taş yandaki hücreye çoğalır ya da tam iki hücre öteye sıçrar.",
    ],
);
const TURN: Rule = Rule::new(
    "Every enemy piece next to the cell that you fill becomes yours.",
    "Doldurduğun hücreye komşu bütün rakip taşlar senin olur.",
)
.tells(START, "a1c1 d1", ["Its neighbours change colour: {0}.", "Komşuları renk değiştirir: {0}."]);
const COUNT: Rule = Rule::new(
    "When a player cannot move, the empty cells go to the other, and the larger total wins.",
    "Bir oyuncu oynayamayınca boş hücreler rakibine yazılır; toplamı büyük olan kazanır.",
)
.allows("----5/---6/--7/-4-3/3-5/4-3-/7--/6---/w1b2---- w 0", "b1")
.ends(&[Ending::Rule("the count of cells")]);

impl Explained for Hexxagon {
    fn narrate(&self, mv: Move) -> Vec<Message> {
        let mut told = vec![if mv.from() == 0 { CLONE } else { JUMP }.moved(self.grid(), mv, 0)];
        told.extend(TURN.took(self.grid(), self.near(first(mv.to())) & self.board.enemy));
        told
    }

    fn object(&self, attempt: &Attempt) -> Option<Message> {
        let is_empty = attempt.at(0, self.grid()) & self.board.empty(self.grid()) != 0;
        if is_empty { Some(CLONE.refused(&[])) } else { JUMP.bars(attempt, self.grid(), self.board) }
    }
}
