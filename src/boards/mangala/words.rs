//! The rules of Mangala in words.

use super::{Geometry, Mangala, Pit, stones, total};
use crate::boards::kit::words::*;
use crate::boards::kit::*;

pub(super) const RULES: Rulebook = Rulebook {
    summary: ["Sow stones round the pits and fill your store.", "Taşları kuyulara dağıt, hazineni doldur."],
    rules: &[SOWING, LONE_STONE, STORE, EVEN_PIT, EMPTY_PIT, SWEEP, COUNT],
};

const LAST_STONE: &str = "0,3,0,2,0,1/0,0,0,0,0,1 w 20 21";

const SOWING: Rule = Rule::new(
    "Lift a pit's stones, drop one back, and sow the rest anticlockwise, through your own store.",
    "Bir kuyunun taşlarını al, birini yerine bırak, kalanını saatin tersi yönünde, hazinene de koyarak dağıt.",
)
.tells(START, "5", ["The {1} stones of pit {0} are sown.", "{0}. kuyunun {1} taşı dağıtılır."]);
const LONE_STONE: Rule = Rule::new("A lone stone moves on to the next pit.", "Tek taş yandaki kuyuya geçer.").tells(
    "4,4,4,4,4,4/1,4,4,4,4,4 w 3 0",
    "1",
    ["The lone stone of pit {0} moves on.", "{0}. kuyunun tek taşı yana geçer."],
);
const STORE: Rule =
    Rule::new("If the last stone falls in your store, move again.", "Son taş hazinene düşerse yine oynarsın.").tells(
        START,
        "4",
        [
            "The last stone falls in the store, so the same player moves again.",
            "Son taş hazineye düştüğü için aynı oyuncu bir daha oynar.",
        ],
    );
const EVEN_PIT: Rule = Rule::new(
    "If the last stone makes an enemy pit even, take that pit.",
    "Son taş rakibin bir kuyusunu çift yaparsa o kuyuyu alırsın.",
)
.tells(
    "4,4,4,4,3,4/4,4,4,4,4,4 w 0 1",
    "6",
    [
        "The last stone makes the other side's pit {0} even, so its {1} stones are captured.",
        "Son taş rakibin {0}. kuyusunu çift yaptığı için oradaki {1} taş alınır.",
    ],
);
const EMPTY_PIT: Rule = Rule::new(
    "If the last stone falls in an empty pit of yours that faces stones, take both pits.",
    "Son taş, karşısı dolu olan boş bir kuyuna düşerse iki kuyuyu da alırsın.",
)
.tells(
    "4,4,4,4,4,4/3,4,0,4,4,4 w 5 0",
    "1",
    [
        "The last stone falls in the empty pit {0}, so it is captured with those opposite: {1} stones.",
        "Son taş boş olan {0}. kuyuya düştüğü için karşısındakilerle birlikte alınır: {1} taş.",
    ],
);
const SWEEP: Rule = Rule::new(
    "Whoever's row is empty first takes the stones left in the other.",
    "Kendi sırası ilk boşalan, rakibin kuyularındaki taşları alır.",
)
.tells(
    LAST_STONE,
    "6",
    [
        "A row is empty, so its owner takes the stones left in the other: {0}.",
        "Sırası boşalan oyuncu, öteki sırada kalan taşları alır: {0}.",
    ],
);
const COUNT: Rule = Rule::new(
    "The fuller store wins the set, and a match is five sets.",
    "Hazinesi çok olan seti kazanır; maç beş settir.",
)
.allows(LAST_STONE, "6")
.ends(&[Ending::Rule("the count of stones")]);

impl<S: Size<Geometry>> Explained for Mangala<S> {
    fn narrate(&self, mv: Pit) -> Vec<Message> {
        let &Geometry { pits, ring, .. } = self.size.geometry();
        let lifted = stones(self.rows[0], mv.0);
        let (start, last) = self.span(mv);
        let sown = self.sown(mv);
        let dropped = (start..start + lifted).filter(|cell| cell % ring == pits).count() as u8;
        let captured = sown.stores[0] - self.stores[0] - dropped;
        let mut told = vec![if lifted == 1 { LONE_STONE } else { SOWING }.played(&[&(mv.0 + 1), &lifted])];
        if captured > 0 && last > pits {
            told.push(EVEN_PIT.played(&[&(last - pits), &captured]));
        } else if captured > 0 {
            told.push(EMPTY_PIT.played(&[&(last + 1), &captured]));
        }
        if sown.rows.contains(&0) {
            told.push(SWEEP.played(&[&(total(sown.rows[0]) + total(sown.rows[1]))]));
        } else if last == pits {
            told.push(STORE.played(&[]));
        }
        told
    }
}
