//! What is said of a move in the draughts games.

use super::{Chain, Chains, Draughts, DraughtsRules};
use crate::boards::kit::words::*;
use crate::boards::kit::*;

pub const TAKES_CHAIN: Words = ["One chain of jumps takes {0} pieces: {1}.", "Tek seride {0} taş alınır: {1}."];
pub const CHAIN_GOES_ON: Words =
    ["A chain is made to its end, and this one takes {0}.", "Başlanan seri bitirilir; bu seri {0} taş alır."];
pub const CROWNS: Words = ["It ends on the far row and becomes a king.", "Son sıraya vardığı için dama olur."];
pub const KING_GOES: Words = ["The king on {0} slides to {1}.", "{0} üzerindeki dama {1} üzerine gider."];
pub const TAKES_FEWER: Words = [
    "You must take as many pieces as you can: this way takes {0}, and {1} can be taken.",
    "En çok taşı alan yol seçilir: bu yol {0} taş alır, oysa {1} taş alınabilir.",
];
const MUST_TAKE: Words = ["A jump can take {0}.", "Atlanarak alınabilecek taşlar: {0}."];

const DUTY: Rule = Rule::new("Capturing is compulsory.", "Taş almak zorunludur.");
pub const MAJORITY: Rule = Rule::new("You must take as many pieces as you can.", "En çok taşı alan yol seçilir.");
pub const WIN: Rule = Rule::new(
    "You win when the other side has no piece or no move.",
    "Rakibin taşı ya da hamlesi kalmazsa kazanırsın.",
)
.ends(&[TOO_FEW_PIECES, NO_MOVE]);

/// The duty to capture, with a step that it forbids.
pub const fn duty(fen: &'static str, step: &'static str) -> Rule {
    DUTY.objects(fen, step, MUST_TAKE)
}

/// One game's rule for each thing that is said.
pub struct DraughtsWords {
    pub step: Rule,
    pub jump: Rule,
    pub chain: Rule,
    /// How a man is crowned and how a king slides, in a game with kings.
    pub kings: Option<[Rule; 2]>,
}

impl<R: DraughtsRules> Draughts<R> {
    fn names(set: Bitboard) -> String {
        let mut names: Vec<String> = points(set).map(R::point_name).collect();
        names.sort_by_key(|name| (name.len(), name.clone()));
        names.join(" ")
    }

    /// The most pieces that a chain takes which goes through `route`, or from its first point to its last.
    fn most_along(&self, route: &[Point]) -> i32 {
        let Some((&from, &to)) = route.first().zip(route.last()) else { return 0 };
        let mut chains = Chains::new();
        self.jumper(from).add_chains(bit(from), self.board.enemy, self.empty(), false, &mut chains);
        let begun = R::GRID.route_text(route);
        let follows = |text: &String| text.strip_prefix(&begun).is_some_and(|rest| !rest.starts_with(char::is_numeric));
        let is_meant =
            |chain: &&Chain| (route.len() == 2 && chain.to == to) || self.routes(**chain).iter().any(follows);
        chains.iter().filter(is_meant).map(|chain| count(chain.victims)).max().unwrap_or(0)
    }
}

impl<R: DraughtsRules> Explained for Draughts<R> {
    fn narrate(&self, mv: Chain) -> Vec<Message> {
        let DraughtsWords { step, jump, chain, kings } = R::WORDS;
        let [from, to] = [mv.from, mv.to].map(R::point_name);
        let was_king = self.kings & bit(mv.from) != 0;
        let mut told = vec![match (count(mv.victims), kings) {
            (0, Some([_, slide])) if was_king => slide.played(&[&from, &to]),
            (0, _) => step.played(&[&from, &to]),
            (1, _) => jump.played(&[&from, &to, &Self::names(mv.victims)]),
            (taken, _) => chain.played(&[&taken, &Self::names(mv.victims)]),
        }];
        let is_crowned = !was_king && R::FAR_RANKS[self.board.turn] & bit(mv.to) != 0;
        told.extend(kings.filter(|_| is_crowned).map(|[crowning, _]| crowning.played(&[])));
        told
    }

    fn object(&self, attempt: &Attempt) -> Option<Message> {
        if !attempt.lifts(R::GRID, self.board) {
            return None;
        }
        let route = attempt.points(R::GRID);
        let legal = self.legal_moves();
        let most = legal.iter().map(|chain| count(chain.victims)).max()?;
        let tried = self.most_along(&route).max(self.most_along(&route[..=attempt.wrong]));
        let is_step = attempt.wrong == 0 && route.len() > 1 && self.most_along(&route[..2]) == 0;
        Some(match R::WORDS.kings {
            Some([_, slide]) if most == 0 && self.kings & bit(route[0]) != 0 => slide.refused(&[]),
            _ if most == 0 => R::WORDS.step.refused(&[]),
            _ if R::MAJORITY_RULE && (1..most).contains(&tried) && !is_step => {
                Message::new(TAKES_FEWER, &[&tried, &most])
            }
            _ if attempt.wrong > 1 => R::WORDS.chain.refused(&[&self.most_along(&route[..attempt.wrong])]),
            _ => Message::new(MUST_TAKE, &[&Self::names(legal.iter().fold(0, |all, chain| all | chain.victims))]),
        })
    }
}
