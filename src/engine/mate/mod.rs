//! The mate search of standard chess, which takes turns with the main one.
//!
//! It has no evaluation and no depth. Each of the attacker's moves has a cost, which is low if it leaves few replies,
//! and a pass follows every line whose costs fit a budget. All replies are tried, so what it finds is proved. It then
//! looks for a shorter mate.

mod cost;
mod failures;
mod pass;
mod proofs;

use self::cost::BIT;
use self::failures::Failures;
use self::pass::{ANY_LENGTH, Finding, MatePass};
use self::proofs::Proofs;
use super::thread::ThreadData;
use crate::chess::{Chess, Move};
use crate::game::score::{MATE, MATE_BOUND, Value};
use crate::support::cpu::with_best_cpu;

/// From this value on it gets as many nodes as the main search, since the game is won anyway.
const CLEAR_WIN: Value = 450;
/// Otherwise it gets one node for this many.
const RARE_SHARE: u64 = 64;
/// A shorter search is not worth the making of the tables.
const FIRST_NODE: u64 = 8_000;
const BUDGET_STEP: i32 = 3 * BIT / 2;
/// A budget that no pass could use up, unless it is going round in circles.
const LAST_BUDGET: i32 = 200 * BIT;

/// What lasts from move to move: a sacrifice must not be made for a mate that is then forgotten.
#[derive(Default)]
pub(super) struct MateMemory {
    proofs: Proofs,
    failures: Failures,
}

pub(super) struct MateSearch<'a> {
    memory: &'a mut MateMemory,
    root: &'a Chess,
    /// The positions that would be drawn if they came again.
    repeated_keys: Vec<u64>,
    budget: i32,
    pub nodes: u64,
}

impl<'a> MateSearch<'a> {
    pub fn new(memory: &'a mut MateMemory, root: &'a Chess, earlier_keys: &[u64]) -> MateSearch<'a> {
        let mut keys = earlier_keys.to_vec();
        keys.sort_unstable();
        let repeated_keys = keys.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]).collect();
        MateSearch { memory, root, repeated_keys, budget: 2 * BIT, nodes: 0 }
    }

    /// Uses up its share of the thread's nodes. `value` is what the main search has made of the root so far.
    pub fn take_turn(&mut self, thread: &mut ThreadData<'_>, value: Value) {
        let main_nodes = thread.nodes - self.nodes;
        let wanted = thread.shared.control.limits.mate;
        let share = if value >= CLEAR_WIN || wanted.is_some() { main_nodes } else { main_nodes / RARE_SHARE };
        if main_nodes >= FIRST_NODE && share > self.nodes {
            let shorter = (value >= MATE_BOUND).then_some((MATE - value) as u32 / 2);
            let moves = shorter.into_iter().chain(wanted).fold(ANY_LENGTH.into(), u32::min);
            self.advance(thread, moves as u8, share - self.nodes);
        }
    }

    /// Spends `nodes` on seeking a mate in at most `moves`, and shorter than any that it has.
    fn advance(&mut self, thread: &mut ThreadData<'_>, moves: u8, nodes: u64) {
        self.memory.proofs.make_room(self.root);
        self.memory.failures.allocate();
        let first_node = thread.nodes;
        while self.budget <= LAST_BUDGET {
            let limit = self.memory.proofs.moves_to_mate(self.root).map_or(moves, |known| moves.min(known - 1));
            if limit == 0 {
                break;
            }
            let finding = with_best_cpu!(cpu => {
                MatePass::new(cpu, self.memory, thread, first_node + nodes).run(self.root, limit, self.budget)
            });
            match finding {
                Some(Finding::Mate(_)) => {}
                Some(Finding::Needs(budget)) => self.budget = budget.max(self.budget + BUDGET_STEP),
                None => break,
            }
        }
        self.nodes += thread.nodes - first_node;
    }

    /// The shortest mate that is proved, against the longest defence, unless a draw by rule might come first.
    pub fn line(&mut self) -> Option<Vec<Move>> {
        let proofs = &mut self.memory.proofs;
        let line = proofs.line(self.root)?;
        let is_in_time = line.len() + self.root.halfmove_clock().min(100) as usize <= 100;
        let may_repeat = self.repeated_keys.iter().any(|&key| proofs.may_pass_through(self.root, key));
        (is_in_time && !may_repeat).then_some(line)
    }
}
