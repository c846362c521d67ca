//! The rules of Victorious in words.

use super::{Geometry, Phase, Victorious};
use crate::boards::kit::words::*;
use crate::boards::kit::*;
use crate::game::after_cold;

pub(super) const RULES: Rulebook = Rulebook {
    summary: ["Build squares of four to take the enemy's stones.", "Dört taşla kare kur, rakibin taşlarını al."],
    rules: &[PLACE, FULL, CLEAR, SLIDE, SQUARE, TWO_SQUARES, SAFE, PASS, LOSS],
};

const MOVING: &str = "b5b/7/b5b/b6/7/7/w3w2/ww5 w m 0 0 0";

const PLACE: Rule = Rule::new("Place stones in turn until the board is full.", "Tahta dolana dek sırayla taş konur.")
    .tells(START, "d4", PLACES)
    .forbids("7/7/7/3b3/3w3/7/7/7 w p 0 0 0", "d4e4");
const FULL: Rule = Rule::new(
    "Then each side removes an enemy stone for each of its squares of four, or one if neither has any.",
    "Sonra herkes kurduğu her kare için bir rakip taş alır; hiç kare yoksa birer taş alınır.",
)
.tells(
    "wbwbwbw/bwbwbwb/wbwbwbw/bwb1bwb/wbwbwbw/bwbwbwb/wwbbwbw/wwbbbwb w p 0 0 0",
    "d5",
    ["The board is full, so White removes {0} and Black {1}.", "Tahta dolduğu için beyaz {0}, siyah {1} taş alır."],
);
const CLEAR: Rule = Rule::new(
    "White makes all its removals first, and Black then makes the first slide.",
    "Önce beyaz bütün taşlarını alır; ilk kaydırmayı siyah yapar.",
)
.tells(
    "wbwbwbw/bwbwbwb/wbwbwbw/bwbwbwb/wbwbwbw/bwbwbwb/wwbbwbw/wwbbbwb w c 1 1 0",
    "xf8",
    [
        "The stone on {0} is removed. Removals still to make: {1}.",
        "{0} üzerindeki taş alınır. Daha alınacak taş sayısı: {1}.",
    ],
);
const SLIDE: Rule =
    Rule::new("Once the board is cleared, stones slide like rooks.", "Bundan sonra taşlar kale gibi gider.")
        .tells(MOVING, "e2e5", GOES)
        .forbids(MOVING, "e2f3");
const SQUARE: Rule =
    Rule::new("Each new square removes another enemy stone.", "Her yeni kare bir rakip taş daha aldırır.").tells(
        MOVING,
        "e2b2xa8",
        ["That makes a square, which removes {0}.", "Kare kurulduğu için {0} üzerindeki taş alınır."],
    );
const TWO_SQUARES: Rule = Rule::new(
    "Two squares at once earn a second removal, so the same player moves again.",
    "Aynı anda iki kare ikinci bir taş aldırır; bunun için aynı oyuncu bir daha oynar.",
)
.allows("b5b/7/b5b/b5b/1w5/7/w1w4/www4 w m 0 0 0", "b4b2xa8");
const SAFE: Rule =
    Rule::new("Stones in a square are safe while there are others.", "Başka taş varken karedeki taş alınamaz.")
        .objects(
            "b6/7/5bb/5bb/7/7/w3w2/ww5 w m 0 0 0",
            "e2b2xg6",
            [
                "The stone on {0} is in a square, and safe while others are in none. Their number is {1}.",
                "{0} üzerindeki taş bir karede; kare dışında {1} taş varken alınamaz.",
            ],
        );
const PASS: Rule = Rule::new("Whoever cannot move passes.", "Hamlesi olmayan pas geçer.")
    .allows("7/7/7/7/7/bb5/wwb4/wwb4 w m 0 0 0", "0000");
const LOSS: Rule = Rule::new("You lose with three stones left.", "Üç taşı kalan kaybeder.")
    .allows("b5b/7/b5b/7/7/7/w3w2/ww5 w m 0 0 0", "e2b2xa8")
    .ends(&[TOO_FEW_PIECES]);

impl<S: Size<Geometry>> Explained for Victorious<S> {
    fn narrate(&self, mv: Move) -> Vec<Message> {
        let grid = self.grid();
        let next = after_cold(self, mv);
        let owed = next.owed[self.board.turn];
        let mut told = vec![match (mv.from(), mv.to()) {
            _ if mv == Move::PASS => PASS.played(&[]),
            (_, 0) => return vec![CLEAR.played(&[&grid.list(mv.removed()), &owed])],
            (0, _) => PLACE.moved(grid, mv, 0),
            _ => SLIDE.moved(grid, mv, 0),
        }];
        told.extend(SQUARE.took(grid, mv.removed()));
        match (self.phase, next.phase) {
            (Phase::Placing, Phase::Clearing) => told.push(FULL.played(&[&next.owed[0], &next.owed[1]])),
            (Phase::Moving, _) if owed > 0 => told.push(TWO_SQUARES.played(&[])),
            _ => {}
        }
        told
    }

    fn object(&self, attempt: &Attempt) -> Option<Message> {
        if attempt.is_removal {
            let victim = attempt.at(attempt.wrong, self.grid()) & self.board.enemy;
            return (victim != 0).then(|| SAFE.refused(&[&self.grid().list(victim), &count(self.removable())]));
        }
        if self.phase == Phase::Placing { PLACE } else { SLIDE }.bars(attempt, self.grid(), self.board)
    }
}
