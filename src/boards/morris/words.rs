//! The rules of nine and six men's morris in words.

use super::Morris;
use crate::boards::kit::words::*;
use crate::boards::kit::*;

pub(super) const RULES: Rulebook = Rulebook {
    summary: ["Line up three stones and take one of the enemy's.", "Üç taşı diz, rakibin bir taşını al."],
    rules: &[PLACE, STEP, FLY, MILL, SAFE, LOSS],
};

pub(super) const SIX_MENS_RULES: Rulebook = Rulebook {
    summary: ["Morris on two rings, with six stones each.", "İki halkada, altışar taşla oynanır."],
    rules: &[
        PLACE.tells(START, "c2", PLACES).forbids(SIX_PLACING, "a1c1"),
        SIX_STEP,
        SIX_MILL,
        SAFE.objects("1-w-1/-2b-/w1-2/-bbb-/w-1-1 w 2 2 0", "a5xc2", IS_IN_MILL),
        LOSS.allows("1-w-1/-2b-/w1-2/-bb1-/w-1-1 w 1 0 0", "a5xd4"),
    ],
};

const PLACING: &str = "1--w--w/-1-1-1-/--2b--/w2-1b1/--3--/-b-b-1-/w--1--1 w 5 5 0";
const MOVING: &str = "1--w--w/-1-1-1-/--2b--/w2-1b1/--3--/-b-b-1-/w--1--1 w 0 0 0";
const SIX_PLACING: &str = "1-w-1/-2b-/w1-2/-bb1-/w-1-1 w 3 3 0";
const SIX_MOVING: &str = "1-w-1/-2b-/w1-2/-bb1-/w-1-1 w 0 0 0";
const CLOSES_MILL: Words = ["That closes a mill, which removes {0}.", "Üçlü yapıldığı için {0} üzerindeki taş alınır."];
const IS_IN_MILL: Words = [
    "The stone on {0} is in a mill, and safe while others are in none. Their number is {1}.",
    "{0} üzerindeki taş üçlüde; üçlü dışında {1} taş varken alınamaz.",
];

const PLACE: Rule =
    Rule::new("First place all your stones, one in each turn.", "Önce bütün taşlar sırayla, birer birer konur.")
        .tells(START, "d2", PLACES)
        .forbids(PLACING, "a1d1");
const STEP: Rule = Rule::new(
    "Once all are placed, a stone steps along a line to the next point.",
    "Hepsi konunca taşlar çizgiler boyunca birer adım oynanır.",
)
.tells(MOVING, "a1d1", GOES)
.forbids(MOVING, "a1g1");
const FLY: Rule = Rule::new("With only three left, you may fly to any point.", "Üç taşı kalan istediği noktaya uçar.")
    .tells(
        "1--w--1/-1-1-1-/--2b--/w2-1b1/--3--/-b-b-1-/w--1--1 w 0 0 0",
        "a1g1",
        [
            "With only three left, the stone on {0} flies to {1}.",
            "Üç taş kaldığı için {0} üzerindeki taş {1} üzerine uçar.",
        ],
    );
const MILL: Rule = Rule::new(
    "Three on one line make a mill: remove an enemy stone.",
    "Bir çizgide üçlü yapan, rakibin bir taşını alır.",
)
.tells(PLACING, "a7xe5", CLOSES_MILL);
const SAFE: Rule =
    Rule::new("A stone in a mill is removed only if there is no other.", "Üçlüdeki taş ancak başka taş yoksa alınır.")
        .objects("1--w--w/-1-1-1-/--2b--/w2-3/--3--/-b-b-b-/w--1--1 w 5 5 0", "a7xd2", IS_IN_MILL);
const LOSS: Rule =
    Rule::new("You lose with two stones, or when you cannot move.", "İki taşı kalan ya da hamle yapamayan kaybeder.")
        .allows("1--w--w/-1-1-1-/--2b--/w2-3/--3--/-b-b-1-/w--1--1 w 1 0 0", "a7xe5")
        .ends(&[TOO_FEW_PIECES, NO_MOVE]);
const SIX_STEP: Rule = Rule::new(
    "Once all are placed, a stone steps along a line to the next point. There is no flying.",
    "Hepsi konunca taşlar çizgiler boyunca birer adım oynanır. Uçmak yoktur.",
)
.tells(SIX_MOVING, "a1c1", GOES)
.forbids(SIX_MOVING, "a1e1");
const SIX_MILL: Rule = Rule::new(
    "Three on one side of a ring make a mill: remove an enemy stone.",
    "Halkanın bir kenarında üçlü yapan, rakibin bir taşını alır.",
)
.tells(SIX_PLACING, "a5xd4", CLOSES_MILL);

impl<const MEN: u8> Explained for Morris<MEN> {
    fn narrate(&self, mv: Move) -> Vec<Message> {
        let rule = match Self::neighbours(mv.from()) & mv.to() {
            _ if mv.from() == 0 => PLACE,
            0 => FLY,
            _ => STEP,
        };
        let mut told = vec![rule.moved(Self::GRID, mv, 0)];
        told.extend(MILL.took(Self::GRID, mv.removed()));
        told
    }

    fn object(&self, attempt: &Attempt) -> Option<Message> {
        let Board { enemy, turn, .. } = self.board;
        if attempt.is_removal {
            let victim = attempt.at(attempt.wrong, Self::GRID) & enemy;
            let loose = count(enemy & !Self::closers(enemy));
            return (victim != 0).then(|| SAFE.refused(&[&Self::GRID.list(victim), &loose]));
        }
        let rule = match self.hands[turn] {
            0 if self.flies(turn) => return None,
            0 if Self::HAS_THREE_RINGS => STEP,
            0 => SIX_STEP,
            _ => PLACE,
        };
        rule.bars(attempt, Self::GRID, self.board)
    }
}
