//! The solver's index for games of two sets of pieces on a board, in which positions can recur.

pub mod hands;
mod solvable;

use super::*;
use crate::boards::search::evaluate_cold;
use crate::game::after_cold;
pub use crate::solve::tables::Symmetries;

/// The mover's pieces, the other side's, and whatever else decides the play.
pub type Packed = [u64; 3];

/// What a slice's positions share: the two numbers of pieces, and the last word of [`Packed`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Material {
    pub own: u8,
    pub enemy: u8,
    pub state: u32,
}

impl Material {
    /// The material once the mover has `gained` pieces, has `taken` some, and has passed the turn.
    pub fn after(self, gained: u8, taken: u8, state: u32) -> Material {
        Material { own: self.enemy - taken, enemy: self.own + gained, state }
    }

    /// The material after each move that takes up to `most` pieces, in a game without other state.
    pub fn after_taking(self, most: u8) -> Vec<Material> {
        (0..=most.min(self.enemy)).map(|taken| self.after(0, taken, 0)).collect()
    }

    /// The smaller of the two numbers of pieces.
    #[inline(always)]
    pub fn fewer(self) -> u8 {
        self.own.min(self.enemy)
    }
}

/// See [`crate::solve::Solvable::is_trapped`].
pub type TrapTest<G> = fn(&G, &dyn Fn() -> bool) -> Option<bool>;

/// A board game that can be solved. `pack` and `unpack` are enough for the searches; the rest gives it tables.
///
/// Except in `pack` and `defence_priority`, `self` is any position on the board in question, and only gives its size.
pub trait Indexed: Strategy {
    /// See [`crate::solve::Solvable::CAVEAT`].
    const CAVEAT: Option<&'static str> = None;
    /// Whether the search meets many positions that are symmetric to each other.
    const MEETS_IMAGES: bool = false;
    const IS_TRAPPED: Option<TrapTest<Self>> = None;
    /// See [`crate::solve::Solvable::FORTRESS_SHARE`].
    const FORTRESS_SHARE: u64 = 1;
    /// See [`crate::solve::Solvable::HAS_OPENING`].
    const HAS_OPENING: bool = false;

    fn pack(&self) -> Packed;

    fn unpack(&self, packed: Packed) -> Self;

    /// The maps of the two sets of pieces that keep the rules.
    fn symmetries(&self) -> Symmetries {
        Symmetries::none()
    }

    /// Where this is true, it is true of all that follows until the game is over.
    #[inline(always)]
    fn has_table(&self, _material: Material) -> bool {
        false
    }

    /// The material whose table helps a position that has none itself.
    fn ending(&self, _material: Material) -> Option<Material> {
        None
    }

    /// All the material that a move may lead to.
    fn successors(&self, _material: Material) -> Vec<Material> {
        Vec::new()
    }

    /// The un-moves of retrograde analysis: see [`crate::solve::tables::Tiering::parents`].
    fn unmove(&self, _packed: Packed, _visit: impl FnMut(Packed)) {}

    /// See [`crate::solve::Solvable::defence_priority`].
    fn defence_priority(&self, _mv: Self::Move, child: &Self) -> i32 {
        move_value(self, child)
    }
}

/// What a move seems to be worth to the player who makes it. The next two captures that must follow count as made.
#[inline(never)]
pub fn move_value<G: Strategy>(position: &G, child: &G) -> i32 {
    /// What a third is taken to gain.
    const FURTHER_CAPTURE: Value = 60;
    let mut last = *child;
    let mut captures = 0;
    let mut is_forced = last.is_forced();
    while is_forced && captures < 2 {
        let before = last;
        let mut least = Value::MAX;
        for &mv in before.legal_moves().iter() {
            let next = after_cold(&before, mv);
            if next.material() <= least {
                least = next.material();
                last = next;
            }
        }
        captures += 1;
        is_forced = last.is_forced();
    }
    let value = evaluate_cold(&last) + if is_forced { FURTHER_CAPTURE } else { 0 };
    if last.turn() == position.turn() { value } else { -value }
}

/// See [`crate::solve::Solvable::proof_costs`]. The tables are reached by forcing lines, so few `replies` count for far
/// more than a good [`move_value`].
pub fn proof_costs(replies: usize, value: Value) -> [u32; 2] {
    /// A cost doubles with this much less value.
    const DOUBLING: u32 = 300;
    let cost = |value: Value| {
        let lack = (600 - value.clamp(-600, 600)).unsigned_abs();
        (DOUBLING + lack % DOUBLING) << (lack / DOUBLING)
    };
    let replies = replies.min(1_000) as u32;
    [1 + cost(value) * replies * (16 * replies).isqrt() / (8 * DOUBLING), 1 + 4 * cost(-value) / DOUBLING]
}

/// The board as White would see it in the mover's place.
#[inline(always)]
pub fn board_of([own, enemy, _]: Packed) -> Board {
    Board::new(own, enemy, Side::White)
}

/// Visits each step that the last mover may have made: the step, and the pieces before it with that side's first.
#[inline(always)]
pub fn unstep(grid: &Grid, lines: &[Direction], [own, enemy, _]: Packed, mut visit: impl FnMut(Move, [u64; 2])) {
    for_each_step(lines, enemy, grid.points & !own & !enemy, |to, from| {
        visit(Move::step(from, to), [enemy ^ bit(to) ^ bit(from), own]);
    });
}

/// Like [`unstep`], for slides along ranks and files.
#[inline(always)]
pub fn unslide(grid: &Grid, [own, enemy, _]: Packed, mut visit: impl FnMut(Move, [u64; 2])) {
    let empty = grid.points & !own & !enemy;
    for_each_slide(&grid.straight, enemy, empty, empty, |to, from| {
        visit(Move::step(from, to), [enemy ^ bit(to) ^ bit(from), own]);
    });
}

/// Visits the position before `mv`, unless that move would have captured.
#[inline(always)]
pub fn visit_if_quiet<G: Indexed<Move = Move>>(
    game: &G,
    mv: Move,
    [own, enemy]: [u64; 2],
    visit: &mut impl FnMut(Packed),
) {
    if game.unpack([own, enemy, 0]).after(mv).pack()[0] == enemy {
        visit([own, enemy, 0]);
    }
}

/// Every subset of `set`.
#[inline(always)]
pub fn subsets(set: Bitboard) -> impl Iterator<Item = Bitboard> {
    std::iter::successors(Some(set), move |&subset| (subset != 0).then(|| (subset - 1) & set))
}
