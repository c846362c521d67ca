//! The rules of chess in words, and what is said of a move in it or in a variant.

use crate::boards::kit::words::*;
use crate::chess::{Move, Position, Role, Variant};
use crate::game::{Ending, Game, after_cold};

pub(super) const CHESS: Rulebook = Rulebook {
    summary: ["Attack the king so that it has no escape.", "Şahı, kaçacak yeri kalmayacak biçimde tehdit et."],
    rules: &[PIECES, CAPTURE, PAWN, EN_PASSANT, PROMOTION, CHECK, CASTLING, MATE, DRAWS],
};

const DROPS: Words = ["A {0} from the hand is dropped on {1}.", "Eldeki {0} {1} karesine konur."];
const EXPLODES: Words = ["The explosion removes {0} pieces.", "Patlama {0} taşı yok eder."];

const PIECES: Rule = Rule::new(
    "The rook goes straight, the bishop diagonally, the queen both ways, the king one square, the knight in an L.",
    "Kale düz, fil çapraz, vezir hem düz hem çapraz, şah ise bir kare gider. At L çizerek sıçrar.",
)
.tells(START, "g1f3", ["The {0} on {1} goes to {2}.", "{1} karesindeki {0} {2} karesine gider."]);
const CAPTURE: Rule =
    Rule::new("A piece captures by moving onto an enemy's square.", "Taş, rakip taşın karesine giderek onu alır.")
        .tells(
            START,
            "g1f3 e7e5 f3e5",
            ["The {0} on {1} takes the {3} on {2}.", "{1} karesindeki {0} {2} karesinde {3} alır."],
        );
const PAWN: Rule = Rule::new(
    "A pawn steps forward, two squares on its first move if it likes, and captures diagonally.",
    "Piyon bir kare, ilk hamlesinde isterse iki kare ilerler ve çapraz alır.",
)
.tells(START, "e2e4", ["The pawn on {1} advances to {2}.", "{1} karesindeki piyon {2} karesine ilerler."]);
const EN_PASSANT: Rule = Rule::new(
    "A pawn that has just stepped two squares may be taken en passant, as if it had stepped one.",
    "İki kare sürülen piyon, hemen ardından bir kare sürülmüş gibi geçerken alınabilir.",
)
.tells(
    "4k3/3p4/8/4P3/8/8/8/4K3 b - -",
    "d7d5 e5d6",
    ["The pawn on {1} takes en passant.", "{1} karesindeki piyon geçerken alır."],
);
const PROMOTION: Rule = Rule::new(
    "On the last rank a pawn becomes another piece.",
    "Piyon son yatayda başka bir taşa terfi eder.",
)
.tells("8/P7/7k/8/8/8/8/4K3 w - -", "a7a8q", ["On the last rank it becomes a {0}.", "Son yatayda {0} olur."]);
const CHECK: Rule =
    Rule::new("No move may leave your own king attacked.", "Hiçbir hamle kendi şahını tehdit altında bırakamaz.")
        .tells(START, "e2e4 d7d5 f1b5", ["It gives check.", "Şah çeker."])
        .forbids("4k3/4r3/8/8/8/8/4N3/4K3 w - -", "e2c3");
const CASTLING: Rule =
    Rule::new("To castle, move the king two squares towards its rook.", "Rok için şahı kalesine doğru iki kare oyna.")
        .tells("4k3/8/8/8/8/8/5PPP/4K2R w K -", "e1g1", ["The king castles.", "Şah rok yapar."]);
const MATE: Rule = Rule::new("Checkmate wins.", "Mat eden kazanır.")
    .allows("6k1/5ppp/8/8/8/8/8/R3K3 w - -", "a1a8")
    .ends(&[Ending::Checkmate]);
const DRAWS: Rule = Rule::new(
    "Stalemate, a third repetition, fifty moves without progress, and too few pieces to mate are draws.",
    "Pat, üç tekrar, taş alınmadan ve piyon sürülmeden elli hamle ve mata yetmeyen taşlar beraberliktir.",
)
.allows("7k/8/8/6Q1/8/8/8/4K3 w - -", "g5g6")
.ends(&[Ending::Stalemate, Ending::Repetition, Ending::NoProgress, Ending::InsufficientMaterial]);

/// A refusal is explained by [`crate::chess::explain`].
impl<V: Variant> Explained for Position<V> {
    fn narrate(&self, mv: Move) -> Vec<Message> {
        let next = after_cold(self, mv);
        let role = self.mover(mv).role();
        let captured = self.captured(mv);
        let rule = match captured {
            _ if mv.is_castle() => CASTLING,
            _ if mv.is_en_passant() => EN_PASSANT,
            Some(_) => CAPTURE,
            None if role == Role::Pawn => PAWN,
            None => PIECES,
        };
        let mut told = vec![match mv.dropped() {
            Some(role) => Message::new(DROPS, &[&role.name(), &mv.to()]),
            None => rule.played(&[&role.name(), &mv.from(), &mv.to(), &captured.unwrap_or(role).name()]),
        }];
        let gone =
            (self.board().occupied().into_iter().count()).saturating_sub(next.board().occupied().into_iter().count());
        told.extend((gone > 1).then(|| Message::new(EXPLODES, &[&gone])));
        told.extend(mv.promotion().filter(|_| gone < 2).map(|role| PROMOTION.played(&[&role.name()])));
        told.extend((next.is_check() && next.count_moves() > 0).then(|| CHECK.played(&[])));
        told
    }
}
