//! What the games of two sets of pieces on a board have in common, where positions can recur.

use std::marker::PhantomData;
use std::sync::Arc;

use crate::boards::kit::*;
use crate::solve::Solvable;
use crate::solve::tables::{Numbering, Placements, Slice, Spot, Symmetries, Tiering};
use crate::support::cpu::{Cpu, with_best_cpu};

/// The mover's pieces, the other side's, and whatever else decides the play.
pub type Packed = [u64; 3];

/// A slice: the two numbers of pieces, and the last word of [`Packed`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub own: u8,
    pub enemy: u8,
    pub state: u32,
}

impl Shape {
    #[inline(always)]
    fn of([own, enemy, state]: Packed) -> Shape {
        Shape { own: count(own) as u8, enemy: count(enemy) as u8, state: state as u32 }
    }

    #[inline(always)]
    fn slice(self) -> Slice {
        u64::from(self.state) << 16 | u64::from(self.enemy) << 8 | u64::from(self.own)
    }

    fn of_slice(slice: Slice) -> Shape {
        Shape { own: slice as u8, enemy: (slice >> 8) as u8, state: (slice >> 16) as u32 }
    }

    /// The shape once the mover has `gained` pieces, has `taken` some, and has passed the turn.
    pub fn after(self, gained: u8, taken: u8, state: u32) -> Shape {
        Shape { own: self.enemy - taken, enemy: self.own + gained, state }
    }

    /// The shapes after a move that takes up to `most` pieces, in a game without other state.
    pub fn after_taking(self, most: u8) -> Vec<Shape> {
        (0..=most.min(self.enemy)).map(|taken| self.after(0, taken, 0)).collect()
    }
}

/// A board game that can be solved. `pack` and `unpack` are enough for the searches; the rest gives it tables.
pub trait BoardGame: Strategy {
    /// See [`Solvable::CAVEAT`].
    const CAVEAT: Option<&'static str> = None;
    /// Whether the search meets many positions that are symmetric to each other.
    const MEETS_IMAGES: bool = false;
    /// See [`Solvable::FORTRESS_SHARE`].
    const FORTRESS_SHARE: u64 = 1;
    /// See [`Solvable::HAS_OPENING`].
    const HAS_OPENING: bool = false;

    fn pack(&self) -> Packed;

    fn unpack(packed: Packed) -> Self;

    /// The maps of the two sets of pieces that keep the rules.
    fn symmetries() -> Symmetries {
        Symmetries::none()
    }

    /// Where this is true, it is true of all that follows until the game is over.
    #[inline(always)]
    fn has_table(_shape: Shape) -> bool {
        false
    }

    /// The shape whose table helps a position that has none itself.
    fn ending(_shape: Shape) -> Option<Shape> {
        None
    }

    /// Every shape that a move may lead to.
    fn successors(_shape: Shape) -> Vec<Shape> {
        Vec::new()
    }

    /// See [`Tiering::parents`].
    fn unmove(_packed: Packed, _visit: impl FnMut(Packed)) {}

    /// See [`Solvable::caution`].
    fn caution(&self, _mv: Self::Move, child: &Self) -> i32 {
        worth(self, child)
    }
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

/// What a move seems to be worth to the player who makes it. A capture that must follow is counted as made.
fn worth<G: Strategy>(position: &G, child: &G) -> i32 {
    let reply = if child.is_forced() {
        child.legal_moves().iter().map(|&mv| child.after(mv)).max_by_key(|next| -next.material())
    } else {
        None
    };
    let last = reply.unwrap_or(*child);
    if last.turn() == position.turn() { last.evaluate() } else { -last.evaluate() }
}

impl<G: BoardGame> Solvable for G {
    type Code = Packed;
    const CAVEAT: Option<&'static str> = <G as BoardGame>::CAVEAT;
    const FORTRESS_SHARE: u64 = <G as BoardGame>::FORTRESS_SHARE;
    const HAS_OPENING: bool = <G as BoardGame>::HAS_OPENING;

    #[inline(always)]
    fn encode(&self) -> Packed {
        self.pack()
    }

    fn decode(code: &Packed) -> G {
        G::unpack(*code)
    }

    fn symmetries() -> Symmetries {
        <G as BoardGame>::symmetries()
    }

    #[inline(always)]
    fn canonical(&self, symmetries: &Symmetries) -> Packed {
        let [own, enemy, state] = self.pack();
        let [own, enemy] = if G::MEETS_IMAGES { symmetries.least([own, enemy]) } else { [own, enemy] };
        [own, enemy, state]
    }

    #[inline(always)]
    fn is_finished(&self) -> bool {
        self.is_over()
    }

    fn appeal(&self, _mv: G::Move, child: &G) -> i32 {
        worth(self, child)
    }

    fn caution(&self, mv: G::Move, child: &G) -> i32 {
        BoardGame::caution(self, mv, child)
    }

    #[inline(always)]
    fn spot(&self) -> Option<Spot> {
        let packed = self.pack();
        G::has_table(Shape::of(packed)).then(|| spot_of(packed))
    }

    #[inline(always)]
    fn at(spot: Spot) -> Option<G> {
        Some(G::unpack(packed_at(spot)))
    }

    fn endings(&self) -> Vec<Slice> {
        let shape = Shape::of(self.pack());
        [shape]
            .into_iter()
            .chain(G::ending(shape))
            .filter(|&shape| G::has_table(shape))
            .map(Shape::slice)
            .take(1)
            .collect()
    }

    fn tiering(symmetries: &Arc<Symmetries>) -> Option<Box<dyn Tiering>> {
        Some(Box::new(Shapes::<G>(symmetries.clone(), PhantomData)))
    }
}

#[inline(always)]
fn spot_of(packed: Packed) -> Spot {
    Spot { slice: Shape::of(packed).slice(), pieces: [packed[0], packed[1]] }
}

#[inline(always)]
fn packed_at(Spot { slice, pieces: [own, enemy] }: Spot) -> Packed {
    [own, enemy, slice >> 16]
}

struct Shapes<G>(Arc<Symmetries>, PhantomData<G>);

fn placements(symmetries: &Arc<Symmetries>, slice: Slice) -> Placements {
    let shape = Shape::of_slice(slice);
    Placements::new(symmetries, [shape.own.into(), shape.enemy.into()])
}

fn name(slice: Slice) -> String {
    match Shape::of_slice(slice) {
        Shape { own, enemy, state: 0 } => format!("{own}-{enemy}"),
        Shape { own, enemy, state } => format!("{own}-{enemy}-{state:04x}"),
    }
}

impl<G: BoardGame> Tiering for Shapes<G> {
    fn name(&self, slice: Slice) -> String {
        name(slice)
    }

    fn estimate(&self, slice: Slice) -> u64 {
        placements(&self.0, slice).estimate()
    }

    fn numbering(&self, slice: Slice) -> Box<dyn Numbering> {
        Box::new(placements(&self.0, slice))
    }

    fn successors(&self, slice: Slice) -> Vec<Slice> {
        let fits = |shape: &Shape| i32::from(shape.own + shape.enemy) <= count(self.0.points) && G::has_table(*shape);
        G::successors(Shape::of_slice(slice)).into_iter().filter(fits).map(Shape::slice).collect()
    }

    fn parents(&self, spot: Spot, out: &mut Vec<Spot>) {
        with_best_cpu!(cpu => cpu.run(#[inline(always)] || G::unmove(packed_at(spot), |parent| out.push(spot_of(parent)))))
    }
}
