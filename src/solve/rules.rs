//! What the solver needs of a game, and the same with the game's type erased.

use std::hash::Hash;
use std::sync::Arc;

use super::Proved;
use super::ending_cache::EndingCache;
use super::memo::Memo;
use super::meter::Quota;
use super::methods::alphabeta::{self, ScoreNote};
use super::tables::{Expansion, Slice, Spot, Symmetries, TableLink, Tables, Tiering};
use crate::game::{Game, after_cold};
use crate::support::cpu::{Cpu, with_best_cpu};

/// A whole position in a few words. It is no hash: different positions have different codes.
pub trait Code: Copy + Eq + Hash + Default + Send + Sync + AsRef<[u64]> + AsMut<[u64]> + 'static {}

impl Code for [u64; 2] {}
impl Code for [u64; 3] {}
impl Code for [u64; 8] {}
impl Code for [u64; 21] {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Positions may recur, and endless play is a draw.
    Cyclic,
    /// No position recurs.
    Finite,
    /// No position recurs, and the final lead counts.
    Scored,
}

/// A game that can be solved. Scores leave out what is [`Solvable::banked`].
///
/// In `decode`, `symmetries`, `at` and `tiering`, `self` is any position on the board, and only gives its size.
pub trait Solvable: Game {
    type Code: Code;
    const KIND: Kind = Kind::Cyclic;
    /// A rule that the solution leaves out.
    const CAVEAT: Option<&'static str> = None;
    /// The work of building one entry of a table, in moves made.
    const ENTRY_COST: u64 = 8;
    /// Multiplies the effort that goes into fortresses, for a game in which they are the likeliest proof.
    const FORTRESS_SHARE: u64 = 1;
    /// In a game with cycles: no position without a [`Solvable::spot`] recurs, so alpha-beta can search to the tables.
    const HAS_OPENING: bool = false;

    /// All that decides the play from here on. Where the rules treat both sides alike, the turn is left out.
    fn encode(&self) -> Self::Code;

    fn decode(&self, code: &Self::Code) -> Self;

    /// In a game with a [`Solvable::CAVEAT`]: whether the side that has just moved can be made to lose, that rule included.
    fn is_trapped(&self, _should_stop: &dyn Fn() -> bool) -> Option<bool> {
        None
    }

    fn symmetries(&self) -> Symmetries {
        Symmetries::none()
    }

    /// The code of this position or of a symmetric one, where looking for it pays.
    #[inline(always)]
    fn canonical(&self, _symmetries: &Symmetries) -> Self::Code {
        self.encode()
    }

    /// Whether there is no legal move.
    fn is_finished(&self) -> bool;

    /// Orders the moves: the likeliest to win is highest.
    fn priority(&self, mv: Self::Move, child: &Self) -> i32;

    /// Orders the moves for alpha-beta, which only wants to reach `target` with the smallest proof.
    /// A search of its own is added to `nodes`.
    #[inline(always)]
    fn priority_for(&self, mv: Self::Move, child: &Self, _target: i16, _tables: &Tables, _nodes: &mut u64) -> i32 {
        self.priority(mv, child)
    }

    /// Orders the moves of a side that only wants not to lose.
    fn defence_priority(&self, mv: Self::Move, child: &Self) -> i32 {
        self.priority(mv, child)
    }

    /// What df-pn expects to pay for proving a move of this `priority` good, and for proving it bad.
    #[inline(always)]
    fn proof_costs(_child: &Self, priority: i32) -> [u32; 2] {
        [100 - priority, 100 + priority].map(|lack| 1 + (lack.clamp(0, 2_000) / 25).unsigned_abs().pow(2) / 4)
    }

    /// Where the search for an exact margin begins, in a game that can tell.
    fn likely_score(&self) -> Option<i16> {
        None
    }

    /// The part of the mover's final lead that no later move changes.
    #[inline(always)]
    fn banked(&self) -> i16 {
        0
    }

    /// Bounds on the score that hold without any search.
    #[inline(always)]
    fn range(&self) -> (i16, i16) {
        (-i16::from(self.can_win(!self.turn())), i16::from(self.can_win(self.turn())))
    }

    /// Near the end, a quicker way than alpha-beta's to a bound on the right side of `target`.
    #[inline(always)]
    fn finish(&self, _target: i16, _cache: &mut EndingCache, _nodes: &mut u64) -> Option<i16> {
        None
    }

    /// Whether so much search lies ahead that it pays to look up every child first, and to share them among threads.
    #[inline(always)]
    fn is_deep(&self) -> bool {
        true
    }

    /// The position's place in the tables. Every child of a position that has one has one too, or is finished.
    #[inline(always)]
    fn spot(&self) -> Option<Spot> {
        None
    }

    /// The position at a spot, unless it is illegal.
    #[inline(always)]
    fn at(&self, _spot: Spot) -> Option<Self> {
        None
    }

    /// The slices whose tables would help here.
    fn endings(&self) -> Vec<Slice> {
        self.spot().map(|spot| spot.slice).into_iter().collect()
    }

    /// The game's index and un-moves, if it has tables.
    fn tiering(&self, _symmetries: &Arc<Symmetries>) -> Option<Box<dyn Tiering>> {
        None
    }
}

/// The score of a finished game for the side to move, with what it has banked.
#[inline(always)]
pub fn final_score<G: Solvable>(position: &G) -> i16 {
    let outcome = position.result();
    let size = if G::KIND == Kind::Scored { outcome.margin.into() } else { 1 };
    outcome.winner.map_or(0, |winner| if winner == position.turn() { size } else { -size })
}

#[derive(Clone, Copy)]
pub struct Child<C> {
    pub code: C,
    pub keeps_turn: bool,
    /// What the rules and the tables say of the move, for the player who makes it.
    pub proved: Proved,
    pub priority: i32,
    /// See [`Solvable::proof_costs`]. Only [`Order::Costed`] asks for them.
    pub costs: [u32; 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Any,
    Bold,
    Costed,
    Cautious,
}

/// How tables see a game's moves.
pub trait Linking: Sync {
    /// Appends where the moves lead.
    fn links(&self, spot: Spot, out: &mut Vec<TableLink>) -> Expansion;
    fn fen(&self, spot: Spot) -> String;
}

/// A game's rules over codes.
pub trait CodeRules<C>: Linking + Send {
    /// What the rules and the tables say of a position.
    fn known(&self, code: &C, tables: &Tables) -> Proved;
    /// Appends the children, under canonical codes.
    fn expand(&self, code: &C, tables: &Tables, order: Order, out: &mut Vec<Child<C>>);
    /// Visits the children's own codes, and whether the turn is kept.
    fn for_each_child(&self, code: &C, visit: &mut dyn FnMut(C, bool));
    /// See [`Solvable::HAS_OPENING`].
    fn is_opening(&self, code: &C) -> bool;
    /// See [`Solvable::likely_score`].
    fn likely_score(&self, code: &C) -> Option<i16>;
    /// See [`alphabeta::test`]. Only for games without cycles, and for openings.
    fn test(&self, code: &C, target: i16, tables: &Tables, memo: &Memo<C, ScoreNote>, quota: &Quota<'_>)
    -> Option<i16>;
}

pub struct GameRules<G> {
    pub symmetries: Arc<Symmetries>,
    /// Any position on the board.
    pub game: G,
}

#[inline(always)]
fn known<G: Solvable>(position: &G, tables: &Tables) -> Proved {
    if Solvable::is_finished(position) {
        let score = final_score(position) - position.banked();
        return if G::KIND == Kind::Scored { Proved::exactly(score) } else { Proved::after_plies(score, 0) };
    }
    tables.probe(position).unwrap_or_else(|| {
        let (low, high) = position.range();
        Proved::between(low, high)
    })
}

impl<G: Solvable> Linking for GameRules<G> {
    fn links(&self, spot: Spot, out: &mut Vec<TableLink>) -> Expansion {
        with_best_cpu!(cpu => cpu.run(#[inline(always)] || {
            let Some(position) = self.game.at(spot) else { return Expansion::Illegal };
            let mut moves = G::Moves::default();
            position.moves(&mut moves);
            if moves.is_empty() {
                return Expansion::Finished(final_score(&position));
            }
            for &mv in moves.iter() {
                let child = position.after(mv);
                let spot = child.spot();
                let score = if spot.is_some() { child.banked() } else { final_score(&child) };
                out.push(TableLink { spot, score, keeps_turn: child.turn() == position.turn() });
            }
            Expansion::Open
        }))
    }

    fn fen(&self, spot: Spot) -> String {
        self.game.at(spot).map_or_else(|| "an illegal position".to_owned(), |position| position.fen())
    }
}

impl<G: Solvable> CodeRules<G::Code> for GameRules<G> {
    fn known(&self, code: &G::Code, tables: &Tables) -> Proved {
        known(&self.game.decode(code), tables)
    }

    fn expand(&self, code: &G::Code, tables: &Tables, order: Order, out: &mut Vec<Child<G::Code>>) {
        let position = self.game.decode(code);
        for &mv in position.legal_moves().iter() {
            let child = after_cold(&position, mv);
            let keeps_turn = child.turn() == position.turn();
            let proved = known(&child, tables).shifted(child.banked()).before(keeps_turn);
            let order = if proved.score().is_none() { order } else { Order::Any };
            let priority = match order {
                Order::Any => 0,
                Order::Bold | Order::Costed => position.priority(mv, &child),
                Order::Cautious => position.defence_priority(mv, &child),
            };
            let costs = if order == Order::Costed { G::proof_costs(&child, priority) } else { [0; 2] };
            out.push(Child { code: child.canonical(&self.symmetries), keeps_turn, proved, priority, costs });
        }
    }

    fn for_each_child(&self, code: &G::Code, visit: &mut dyn FnMut(G::Code, bool)) {
        let position = self.game.decode(code);
        for &mv in position.legal_moves().iter() {
            let child = after_cold(&position, mv);
            visit(child.encode(), child.turn() == position.turn());
        }
    }

    fn is_opening(&self, code: &G::Code) -> bool {
        G::HAS_OPENING && self.game.decode(code).spot().is_none()
    }

    fn likely_score(&self, code: &G::Code) -> Option<i16> {
        self.game.decode(code).likely_score()
    }

    fn test(
        &self,
        code: &G::Code,
        target: i16,
        tables: &Tables,
        memo: &Memo<G::Code, ScoreNote>,
        quota: &Quota<'_>,
    ) -> Option<i16> {
        // The constant keeps the search from being compiled for games that cannot use it.
        if const { matches!(G::KIND, Kind::Cyclic) && !G::HAS_OPENING } {
            return None;
        }
        alphabeta::test(&self.game.decode(code), target, &self.symmetries, tables, memo, quota)
    }
}

/// A position as the user sees it.
pub trait SolverPosition<C>: Send {
    fn code(&self, symmetries: &Symmetries) -> C;
    fn banked(&self) -> i16;
    fn is_finished(&self) -> bool;
    fn slice(&self) -> Option<Slice>;
    fn endings(&self) -> Vec<Slice>;
    fn steps(&self) -> Vec<PositionMove<C>>;
}

/// A legal move.
pub struct PositionMove<C> {
    pub text: String,
    pub notation: String,
    pub keeps_turn: bool,
    pub priority: i32,
    pub node: Box<dyn SolverPosition<C>>,
}

impl<G: Solvable> SolverPosition<G::Code> for G {
    fn code(&self, symmetries: &Symmetries) -> G::Code {
        self.canonical(symmetries)
    }

    fn banked(&self) -> i16 {
        Solvable::banked(self)
    }

    fn is_finished(&self) -> bool {
        Solvable::is_finished(self)
    }

    fn slice(&self) -> Option<Slice> {
        self.spot().map(|spot| spot.slice)
    }

    fn endings(&self) -> Vec<Slice> {
        Solvable::endings(self)
    }

    fn steps(&self) -> Vec<PositionMove<G::Code>> {
        let step = |&mv: &G::Move| {
            let child = after_cold(self, mv);
            PositionMove {
                text: self.move_text(mv),
                notation: self.notation(mv),
                keeps_turn: child.turn() == self.turn(),
                priority: self.priority(mv, &child),
                node: Box::new(child) as Box<dyn SolverPosition<G::Code>>,
            }
        };
        self.legal_moves().iter().map(step).collect()
    }
}
