//! The positions that the tables call drawn, and that are lost because only going back and forth would hold them.
//!
//! For each position this finds the defender's [`Shuttle`]s with which it is lost. The attacker may go back and forth
//! at will and the counter is left out, so a position that is called safe is safe. The defender is White here.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

use once_cell::sync::Lazy;
use rustc_hash::FxHashMap;

use super::rules::{LOSING_STEPS, victim};
use super::sets::{Set, Sets};
use super::{FourStones, ON_BOARD, Shuttle};
use crate::boards::kit::*;

/// A set of shuttles: for each edge of the board a bit for each count of steps, and [`FRESH`].
type Shuttles = u128;
const COUNTS: usize = LOSING_STEPS as usize - 1;
/// The last move was no step.
const FRESH: Shuttles = 1 << 127;
const ALL: Shuttles = Shuttles::MAX;
/// How many totals stay solved in full, at 2 MB each. A few games at once must not push out each other's.
const KEPT: usize = 16;

/// The defender's pieces and the attacker's, with the reserves.
type Totals = [i32; 2];

static SETS: Lazy<Sets> = Lazy::new(Sets::new);
static TRAPS: Lazy<Mutex<Traps>> = Lazy::new(Mutex::default);

#[derive(Default)]
struct Traps {
    /// A bit for each [`index`]: whether it is lost with no shuttle begun. That is all that a capture needs to know.
    lost_afresh: FxHashMap<Totals, Vec<u8>>,
    /// All that is known of the totals that were solved last, the newest first.
    latest: VecDeque<(Totals, Vec<Shuttles>)>,
}

/// Whether the side that has just moved can be made to lose. `None` if the work was stopped; what is done is kept.
pub(super) fn is_trapped(position: &FourStones, should_stop: &dyn Fn() -> bool) -> Option<bool> {
    let defender = !position.board.turn;
    let board = Board::new(position.board.enemy, position.board.own, Side::Black);
    let seen = FourStones::new(board, [position.reserves[defender], position.reserves[!defender]]);
    let shuttle = position.shuttles[defender];
    let [own, enemy] = totals(&seen);
    // Only a FEN can leave a side with more than one piece to place.
    if count(board.enemy) < on_board(own) || count(board.own) < on_board(enemy) - 1 {
        return None;
    }
    if shuttle.steps >= LOSING_STEPS || own == 0 || enemy == 0 {
        return Some(enemy > 0);
    }
    let mut traps = TRAPS.lock().unwrap_or_else(PoisonError::into_inner);
    for totals in (1..=own).flat_map(|fewer| (1..=enemy).map(move |theirs| [fewer, theirs])) {
        if !traps.lost_afresh.contains_key(&totals) {
            if should_stop() {
                return None;
            }
            traps.solve(totals);
        }
    }
    Some(traps.is_lost_with(&seen, shuttle))
}

fn totals(position: &FourStones) -> Totals {
    Side::BOTH.map(|side| position.pieces(side))
}

fn on_board(total: i32) -> i32 {
    total.min(ON_BOARD.into())
}

/// Symmetric positions share it. It comes with the symmetry that leads to the one that is stored.
#[inline(always)]
fn index(defenders: &Set, attackers: &Set, turn: Side) -> (usize, usize) {
    let attackers = usize::from(attackers.images[defenders.symmetry]);
    (2 * (defenders.class * Sets::MOST + attackers) + turn.pick(0, 1), defenders.symmetry)
}

fn index_of(position: &FourStones) -> (usize, usize) {
    let [defenders, attackers] = Side::BOTH.map(|side| SETS.find(position.board.of(side)));
    index(defenders, attackers, position.board.turn)
}

/// The shuttles with which a step along `edge` loses, if `counts` are that edge's counts with which it is lost then.
#[inline(always)]
fn before_step(edge: usize, counts: Shuttles) -> Shuttles {
    let own = ((1 << COUNTS) - 1) << (COUNTS * edge);
    let one_fewer = (counts % (1 << COUNTS)) >> 1 | 1 << (COUNTS - 1);
    (if counts & 1 == 1 { !own } else { 0 }) | one_fewer << (COUNTS * edge)
}

impl Traps {
    fn is_lost_with(&mut self, position: &FourStones, shuttle: Shuttle) -> bool {
        let Some(edge) = SETS.edge(shuttle.ends.into()).filter(|_| !position.must_place()) else {
            return self.is_lost_afresh(position);
        };
        let place = self.latest.iter().position(|(known, _)| *known == totals(position)).unwrap_or_else(|| {
            self.solve(totals(position));
            0
        });
        let (index, symmetry) = index_of(position);
        self.latest[place].1[index] >> (COUNTS * SETS.edge_image(edge, symmetry) + usize::from(shuttle.steps) - 1) & 1
            == 1
    }

    fn is_lost_afresh(&self, position: &FourStones) -> bool {
        let totals = totals(position);
        if totals.contains(&0) {
            return totals[0] == 0;
        }
        if position.must_place() {
            return self.best_of(position, position.legal_moves().iter().copied());
        }
        let (index, _) = index_of(position);
        self.lost_afresh[&totals][index / 8] >> (index % 8) & 1 == 1
    }

    /// Whether the defender is lost after the mover's best of `moves`, none of which is a step.
    fn best_of(&self, position: &FourStones, mut moves: impl Iterator<Item = Move>) -> bool {
        let loses = |mv| self.is_lost_afresh(&position.after(mv));
        if position.board.turn == Side::White { moves.all(loses) } else { moves.any(loses) }
    }

    /// Needs all smaller totals.
    fn solve(&mut self, totals: Totals) {
        let [defenders, attackers] = totals.map(|total| SETS.of_size(on_board(total)));
        let reserves = totals.map(|total| (total - on_board(total)) as u8);
        let classes = defenders.iter().filter(|set| set.symmetry == 0);
        let mut lost: Vec<Shuttles> = vec![0; 2 * classes.clone().count() * Sets::MOST];
        // The positions that no capture decides.
        let mut open = Vec::new();
        for own in classes {
            for enemy in attackers.iter().filter(|enemy| enemy.men & own.men == 0) {
                for turn in Side::BOTH {
                    let position = FourStones::new(Board::new(own.men, enemy.men, turn), reserves);
                    let captures = position.legal_moves().into_iter().filter(|&mv| victim(mv) != 0);
                    match (turn, self.best_of(&position, captures)) {
                        (Side::White, false) => {}
                        (Side::Black, true) => lost[index(own, enemy, turn).0] = ALL,
                        _ => open.push((own, enemy, turn)),
                    }
                }
            }
        }
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            open.retain(|&(own, enemy, turn)| {
                let shuttles = after_steps(&lost, [defenders, attackers], own, enemy, turn);
                has_changed |= std::mem::replace(&mut lost[index(own, enemy, turn).0], shuttles) != shuttles;
                shuttles != ALL
            });
        }
        let bits = |eight: &[Shuttles]| eight.iter().rfold(0, |byte, lost| byte << 1 | u8::from(lost & FRESH != 0));
        self.lost_afresh.insert(totals, lost.chunks(8).map(bits).collect());
        self.latest.push_front((totals, lost));
        self.latest.truncate(KEPT);
    }
}

/// The shuttles with which the defender is lost after the mover's best step, as far as `lost` knows.
fn after_steps(lost: &[Shuttles], [defenders, attackers]: [&[Set]; 2], own: &Set, enemy: &Set, turn: Side) -> Shuttles {
    let mut shuttles = turn.pick(ALL, 0);
    if turn == Side::White {
        for step in own.steps.iter().filter(|step| step.to & enemy.men == 0) {
            let (index, symmetry) = index(&defenders[step.set], enemy, Side::Black);
            shuttles &= before_step(step.edge, lost[index] >> (COUNTS * SETS.edge_image(step.edge, symmetry)));
            if shuttles == 0 {
                break;
            }
        }
    } else {
        for step in enemy.steps.iter().filter(|step| step.to & own.men == 0) {
            shuttles |= lost[index(own, &attackers[step.set], Side::White).0];
        }
    }
    shuttles
}
