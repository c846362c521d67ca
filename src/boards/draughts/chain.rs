//! Chains of jumps: finding them, and finding a chain's route again in order to write it.

use smallvec::SmallVec;

use crate::boards::kit::{Bitboard, Direction, Grid, HistoryMove, Point, bit, count, first, points};
use crate::support::list::List;

/// A step, a slide or a whole capture. Routes with the same ends and victims are one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Chain {
    pub from: Point,
    pub to: Point,
    pub victims: Bitboard,
}

/// Captures have no useful bound on their number, but hardly ever spill onto the heap.
pub type Chains = SmallVec<[Chain; 96]>;

impl HistoryMove for Chain {
    #[inline(always)]
    fn slot(self) -> u16 {
        u16::from(self.from) * 64 + u16::from(self.to)
    }
}

/// The way that one kind of piece captures.
#[derive(Clone, Copy)]
pub(super) struct Jumper {
    pub directions: &'static [Direction],
    /// Whether it crosses empty points before and after a victim.
    pub flies: bool,
    /// Whether victims stay on the board until the move ends.
    pub victims_block: bool,
}

/// A chain in the making.
#[derive(Clone, Copy)]
struct Trail<'a> {
    before: Option<&'a Trail<'a>>,
    at: Bitboard,
    /// The point just behind the piece: it may not turn back.
    wake: Bitboard,
    victims: Bitboard,
    /// The enemy pieces that are left.
    enemy: Bitboard,
    empty: Bitboard,
}

impl Trail<'_> {
    fn text(&self, grid: &Grid) -> String {
        self.before.map_or_else(String::new, |before| before.text(grid)) + &grid.name(first(self.at))
    }
}

impl Jumper {
    /// The enemy pieces that one of `pieces` could jump first in `direction`.
    #[inline(always)]
    fn targets(self, direction: Direction, pieces: Bitboard, enemy: Bitboard, empty: Bitboard) -> Bitboard {
        let reach = if self.flies { pieces | direction.run(pieces, empty) } else { pieces };
        direction.ahead(reach) & enemy & direction.behind(empty)
    }

    /// The enemy pieces that one of `pieces` could jump first.
    #[inline(always)]
    pub fn threatened(self, pieces: Bitboard, enemy: Bitboard, empty: Bitboard) -> Bitboard {
        let mut threatened = 0;
        for &direction in self.directions {
            threatened |= self.targets(direction, pieces, enemy, empty);
        }
        threatened
    }

    /// For pieces that do not fly: those that can jump, and where their first jumps land.
    #[inline(always)]
    pub fn first_jumps(self, pieces: Bitboard, enemy: Bitboard, empty: Bitboard) -> (Bitboard, Bitboard) {
        let mut starters = 0;
        let mut landings = 0;
        for &direction in self.directions {
            let targets = self.targets(direction, pieces, enemy, empty);
            starters |= direction.behind(targets);
            landings |= direction.ahead(targets);
        }
        (starters, landings)
    }

    /// For pieces that do not fly: the number of first jumps.
    #[inline(always)]
    pub fn count_first_jumps(self, pieces: Bitboard, enemy: Bitboard, empty: Bitboard) -> i32 {
        let mut jumps = 0;
        for &direction in self.directions {
            jumps += count(self.targets(direction, pieces, enemy, empty));
        }
        jumps
    }

    /// What [`Jumper::add_chains`] does for pieces that do not fly, where no jump can be followed by another.
    #[inline(always)]
    pub fn add_single_jumps(self, pieces: Bitboard, enemy: Bitboard, empty: Bitboard, out: &mut Chains) {
        for from in points(pieces) {
            for &direction in self.directions {
                let victims = self.targets(direction, bit(from), enemy, empty);
                if victims != 0 {
                    out.add(Chain { from, to: first(direction.ahead(victims)), victims });
                }
            }
        }
    }

    /// Adds the finished chains of `pieces`. With `only_longest`, `out` keeps just those with the most victims.
    pub fn add_chains(self, pieces: Bitboard, enemy: Bitboard, empty: Bitboard, only_longest: bool, out: &mut Chains) {
        for from in points(pieces) {
            self.walk_from(from, enemy, empty, &mut |trail| {
                let chain = Chain { from, to: first(trail.at), victims: trail.victims };
                if only_longest && let Some(longest) = out.first() {
                    match count(chain.victims) - count(longest.victims) {
                        ..0 => return,
                        0 => {}
                        1.. => out.clear(),
                    }
                }
                if !out.contains(&chain) {
                    out.add(chain);
                }
            });
        }
    }

    /// Every route of `chain`, as its origin and each landing point, in ASCII order. There is at least one.
    pub fn routes(self, grid: &Grid, chain: Chain, enemy: Bitboard, empty: Bitboard) -> Vec<String> {
        let mut routes = Vec::new();
        // No other piece may be jumped on the way, which also keeps the walk short.
        self.walk_from(chain.from, enemy & chain.victims, empty, &mut |trail| {
            if (trail.at, trail.victims) == (bit(chain.to), chain.victims) {
                routes.push(trail.text(grid));
            }
        });
        routes.sort_unstable();
        if routes.is_empty() { vec![grid.route_text(&[chain.from, chain.to])] } else { routes }
    }

    fn walk_from(self, from: Point, enemy: Bitboard, empty: Bitboard, finish: &mut dyn FnMut(&Trail<'_>)) {
        let at = bit(from);
        self.walk(&Trail { before: None, at, wake: 0, victims: 0, enemy, empty: empty | at }, finish);
    }

    fn walk(&self, trail: &Trail<'_>, finish: &mut dyn FnMut(&Trail<'_>)) {
        let mut goes_on = false;
        for &direction in self.directions {
            let victim = self.targets(direction, trail.at, trail.enemy, trail.empty);
            if victim == 0 || direction.ahead(trail.at) == trail.wake {
                continue;
            }
            goes_on = true;
            let landings = if self.flies { direction.run(victim, trail.empty) } else { direction.ahead(victim) };
            let victims = trail.victims | victim;
            let enemy = trail.enemy ^ victim;
            let empty = if self.victims_block { trail.empty } else { trail.empty | victim };
            for at in points(landings).map(bit) {
                self.walk(
                    &Trail { before: Some(trail), at, wake: direction.behind(at), victims, enemy, empty },
                    finish,
                );
            }
        }
        if !goes_on && trail.victims != 0 {
            finish(trail);
        }
    }
}
