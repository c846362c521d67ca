//! The rules of Fanorona in words.

use super::route::Route;
use super::rules::capturers;
use super::{Fanorona, Geometry};
use crate::boards::kit::words::*;
use crate::boards::kit::*;

pub(super) const RULES: Rulebook = Rulebook {
    summary: [
        "Capture whole rows by stepping towards them or away.",
        "Yaklaşarak ya da uzaklaşarak bütün bir sırayı al.",
    ],
    rules: &[STEP, APPROACH, WITHDRAWAL, DUTY, CHAIN, WIN],
};

pub(super) const HANDOUT_RULES: Rulebook = Rulebook {
    summary: [
        "Fanorona in which chains are finished and stones are counted.",
        "Serilerin bitirildiği, taşların sayıldığı Fanorona.",
    ],
    rules: &[STEP, APPROACH, WITHDRAWAL, DUTY, WHOLE_CHAIN, COUNT],
};

const CORNERED: &str = "8b/9/wb7/9/9 w 0";
const ROW_AHEAD: &str = "8b/9/2w1bb3/9/9 w 0";
const TWO_ROWS: &str = "3b4b/9/2w1bb3/9/9 w 0";
const CHAINS: Words = ["That is a chain of {0} captures, which takes {1} stones.", "Bu {0} alışlık seri {1} taş alır."];
const NEW_WAY: Words = [
    "Each further step must capture, in a new direction and on a point that the stone has not visited.",
    "Sonraki her adım yön değiştirmeli, uğranmamış bir noktaya gitmeli ve taş almalıdır.",
];

const STEP: Rule = Rule::new("Step along a line.", "Çizgi boyunca bir adım gidilir.")
    .tells(CORNERED, "a3a2", GOES)
    .forbids(CORNERED, "a3c4");
const APPROACH: Rule = Rule::new(
    "By approach you capture the enemy row straight ahead of where you land.",
    "Yaklaşarak, vardığın noktanın önündeki rakip sırayı alırsın.",
)
.tells(
    ROW_AHEAD,
    "c3d3A",
    ["The step to {0} captures by approach: {1}.", "{0} üzerine giden taş yaklaşarak alır: {1}."],
);
const WITHDRAWAL: Rule = Rule::new(
    "By withdrawal you capture the row straight behind where you left. One step never does both.",
    "Uzaklaşarak, ayrıldığın noktanın arkasındaki sırayı alırsın. Bir adımda ikisi birden olmaz.",
)
.tells(
    "8b/9/1bbw5/9/9 w 0",
    "d3e3W",
    ["The step to {0} captures by withdrawal: {1}.", "{0} üzerine giden taş uzaklaşarak alır: {1}."],
);
const DUTY: Rule = Rule::new("Capturing is compulsory.", "Taş almak zorunludur.").objects(
    ROW_AHEAD,
    "c3c4",
    [
        "A step captures by approaching an enemy row or by leaving it.",
        "Taş, rakip sıraya yaklaşarak ya da ondan uzaklaşarak alır.",
    ],
);
const CHAIN: Rule = Rule::new(
    "The same stone may capture again, in a new direction and on a point that it has not visited, or stop.",
    "Aynı taş yön değiştirip uğramadığı bir noktaya giderek yine alabilir; istediğin an durabilirsin.",
)
.tells(TWO_ROWS, "c3d3Ad4A", CHAINS)
.objects(TWO_ROWS, "c3d3c3", NEW_WAY);
const WHOLE_CHAIN: Rule = Rule {
    text: [
        "The same stone must go on while it can, in a new direction and on a point that it has not visited.",
        "Aynı taş, yön değiştirip uğramadığı bir noktaya giderek alabildiği sürece almaya devam eder.",
    ],
    ..CHAIN
};
const WIN: Rule = Rule::new(
    "You win when the other side has no stone or no move.",
    "Rakibin taşı ya da hamlesi kalmazsa kazanırsın.",
)
.allows("9/9/2w1bb3/9/9 w 0", "c3d3A")
.ends(&[TOO_FEW_PIECES, NO_MOVE]);
const COUNT: Rule = Rule::new(
    "As soon as neither side has a capture, more stones win.",
    "İki taraf da taş alamaz olunca taşı çok olan kazanır.",
)
.allows("8b/9/2w1bb3/9/w8 w 0", "c3d3A")
.ends(&[Ending::Rule("the count of pieces")]);

impl<S: Size<Geometry>, const HANDOUT: bool> Explained for Fanorona<S, HANDOUT> {
    fn narrate(&self, mv: Route) -> Vec<Message> {
        let Geometry { grid, lines, .. } = self.size.geometry();
        if mv.length == 0 {
            return vec![STEP.moved(grid, Move::step(mv.from, mv.to), 0)];
        }
        let mut told = Vec::new();
        let mut enemy = self.board.enemy;
        for (to, line, is_withdrawal) in mv.legs(self.size.geometry()) {
            // The opposite direction is two places on.
            let taken = if is_withdrawal {
                lines[line ^ 2].run(lines[line].behind(to), enemy)
            } else {
                lines[line].run(to, enemy)
            };
            enemy &= !taken;
            told.push(if is_withdrawal { WITHDRAWAL } else { APPROACH }.played(&[&grid.list(to), &grid.list(taken)]));
        }
        told.extend((mv.length > 1).then(|| CHAIN.played(&[&mv.length, &count(mv.victims)])));
        told
    }

    fn object(&self, attempt: &Attempt) -> Option<Message> {
        let rule = match capturers(self.size.geometry(), self.board) {
            0 => STEP,
            _ if attempt.wrong > 1 => CHAIN,
            _ => DUTY,
        };
        rule.bars(attempt, self.grid(), self.board)
    }
}
