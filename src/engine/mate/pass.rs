//! One pass of the mate search: the lines whose costs fit a budget.

use smallvec::SmallVec;

use super::MateMemory;
use super::cost::{BIT, Target, with_threat};
use super::failures::Failure;
use super::proofs::{Party, Proof};
use crate::chess::{Bitboard, Chess, Move, MoveList, Role, Wanted};
use crate::engine::see;
use crate::engine::thread::ThreadData;
use crate::game::Game;
use crate::support::cpu::Cpu;
use crate::support::list::List;

/// A limit that does not count down, so that what is learnt of a position holds at any ply.
pub(super) const ANY_LENGTH: u8 = u8::MAX;
/// The fifty-move rule leaves no time for more.
const LONGEST_MATE: u8 = 50;
const PLIES: usize = 2 * LONGEST_MATE as usize;
/// What a position needs once all its lines have failed.
const HOPELESS: i32 = 1 << 20;
/// Added to the budget once one reply is beaten, which speaks for the attacker's move.
const REFUND: i32 = BIT;

#[derive(Clone, Copy)]
pub(super) enum Finding {
    /// In at most so many of the attacker's moves.
    Mate(u8),
    /// No smaller budget will find one.
    Needs(i32),
}

/// What is left to the attacker at one node.
#[derive(Clone, Copy)]
struct Means {
    /// Moves.
    limit: u8,
    budget: i32,
    ply: usize,
}

impl Means {
    #[inline(always)]
    fn after_attack(self, cost: i32) -> Means {
        Means { limit: self.limit - u8::from(self.limit != ANY_LENGTH), budget: self.budget - cost, ply: self.ply + 1 }
    }
}

#[derive(Clone, Copy)]
struct Candidate {
    mv: Move,
    cost: i32,
}

pub(super) struct MatePass<'p, 't, C> {
    cpu: C,
    memory: &'p mut MateMemory,
    thread: &'p mut ThreadData<'t>,
    last_node: u64,
    is_cut_short: bool,
    /// By ply: the attacker's last move that won, or the last defence that held after another had lost.
    killers: [Move; PLIES + 2],
    /// By its squares, how well a defence has held.
    history: [i16; 64 * 64],
}

impl<'p, 't, C: Cpu> MatePass<'p, 't, C> {
    pub fn new(cpu: C, memory: &'p mut MateMemory, thread: &'p mut ThreadData<'t>, last_node: u64) -> Self {
        let killers = [Move::NONE; PLIES + 2];
        MatePass { cpu, memory, thread, last_node, is_cut_short: false, killers, history: [0; 64 * 64] }
    }

    /// `None` if it was cut short. The same pass then goes on where it left off.
    pub fn run(&mut self, root: &Chess, limit: u8, budget: i32) -> Option<Finding> {
        let finding = self.attack(root, Means { limit, budget, ply: 0 });
        (!self.is_cut_short).then_some(finding)
    }

    /// False if the pass must unwind.
    #[inline(always)]
    fn count_node(&mut self) -> bool {
        self.is_cut_short |=
            self.thread.enter::<false>(0) || self.thread.nodes >= self.last_node || self.memory.proofs.is_full();
        self.thread.nodes += u64::from(!self.is_cut_short);
        !self.is_cut_short
    }

    /// What is known of a position, or else the move that served there before.
    #[inline(always)]
    fn recall(&self, key: u64, means: Means) -> Result<Finding, Move> {
        let proof = self.memory.proofs.get(key);
        if let Some(Proof { moves, .. }) = proof
            && moves <= means.limit
        {
            return Ok(Finding::Mate(moves));
        }
        match self.memory.failures.get(key) {
            Some(failure) if failure.limit >= means.limit && failure.needs > means.budget => {
                Ok(Finding::Needs(failure.needs))
            }
            Some(failure) if failure.refutation != Move::NONE => Err(failure.refutation),
            _ => Err(proof.map_or(Move::NONE, |proof| proof.first)),
        }
    }

    #[inline(always)]
    fn fail(&mut self, key: u64, means: Means, needs: i32, refutation: Move) -> Finding {
        let needs = needs.max(means.budget + 1);
        let sure_need = if self.is_cut_short { 0 } else { needs };
        self.memory.failures.put(Failure { key, limit: means.limit, needs: sure_need, refutation });
        Finding::Needs(needs)
    }

    #[inline(always)]
    fn succeed(&mut self, key: u64, means: Means, proof: Proof) -> Finding {
        self.killers[means.ply] = proof.first;
        self.memory.proofs.put(key, proof);
        Finding::Mate(proof.moves)
    }

    #[inline(never)]
    fn attack(&mut self, position: &Chess, means: Means) -> Finding {
        self.cpu.run(
            #[inline(always)]
            || self.attacker_node(position, means),
        )
    }

    #[inline(always)]
    fn attacker_node(&mut self, position: &Chess, means: Means) -> Finding {
        let key = Party::Attacker.key(position.key());
        let former_move = match self.recall(key, means) {
            Ok(finding) => return finding,
            Err(mv) => mv,
        };
        if means.ply >= PLIES || !self.count_node() {
            return Finding::Needs(means.budget + 1);
        }
        let mut candidates = SmallVec::new();
        let mut needs = match list_candidates(position, means, &mut candidates) {
            Ok(needs) => needs,
            Err(mate) => return self.succeed(key, means, Proof { moves: 1, first: mate }),
        };
        let killer = self.killers[means.ply];
        candidates.sort_by_key(|candidate| (candidate.mv != former_move, candidate.mv != killer, candidate.cost));
        // A line that returns here has gained nothing.
        self.fail(key, means, 0, Move::NONE);
        for &Candidate { mv, mut cost } in &candidates {
            let mut next = *position;
            next.play(mv);
            if !next.is_check() && self.threatens_mate(&next, means) {
                cost = with_threat(cost);
            }
            let finding =
                if cost > means.budget { Finding::Needs(0) } else { self.defend(&next, means.after_attack(cost)) };
            match finding {
                Finding::Mate(LONGEST_MATE..) => needs = 0,
                Finding::Mate(moves) => return self.succeed(key, means, Proof { moves: moves + 1, first: mv }),
                Finding::Needs(rest) => needs = needs.min(cost + rest),
            }
        }
        self.fail(key, means, needs, Move::NONE)
    }

    /// Whether the attacker, who had `means` before the move to `next`, would mate if the defender passed.
    #[inline(always)]
    fn threatens_mate(&mut self, next: &Chess, means: Means) -> bool {
        let mut passed = *next;
        passed.play_null();
        let means = Means { limit: 1, budget: 0, ply: means.ply + 2 };
        matches!(self.attack(&passed, means), Finding::Mate(_))
    }

    #[inline(never)]
    fn defend(&mut self, position: &Chess, means: Means) -> Finding {
        self.cpu.run(
            #[inline(always)]
            || self.defender_node(position, means),
        )
    }

    /// The defender has a move.
    #[inline(always)]
    fn defender_node(&mut self, position: &Chess, means: Means) -> Finding {
        let key = Party::Defender.key(position.key());
        let refutation = match self.recall(key, means) {
            Ok(finding) => return finding,
            Err(mv) => mv,
        };
        if !self.count_node() {
            return Finding::Needs(means.budget + 1);
        }
        let mut replies = self.ranked_replies(position, refutation, means.ply);
        let mut longest = 0;
        while let Some(index) = (0..replies.len()).max_by_key(|&index| replies[index].0) {
            let (_, reply) = replies.swap_remove(index);
            let mut next = *position;
            next.play(reply);
            let refund = if longest > 0 { REFUND } else { 0 };
            let next_means = Means { budget: means.budget + refund, ply: means.ply + 1, ..means };
            let finding =
                if longest > 0 { self.attack_cheaply_first(&next, next_means) } else { self.attack(&next, next_means) };
            let history = &mut self.history[usize::from(reply.code()) % (64 * 64)];
            match finding {
                Finding::Mate(moves) => {
                    *history -= (*history + 1_024) / 16;
                    longest = longest.max(moves);
                }
                Finding::Needs(needs) => {
                    if longest > 0 {
                        *history += (1_024 - *history) / 8;
                        self.killers[means.ply] = reply;
                    }
                    return self.fail(key, means, needs - refund, reply);
                }
            }
        }
        self.memory.proofs.put(key, Proof { moves: longest, first: Move::NONE });
        Finding::Mate(longest)
    }

    /// Where a mate is likely, a large budget would be wasted on the wrong first move.
    #[inline(always)]
    fn attack_cheaply_first(&mut self, position: &Chess, means: Means) -> Finding {
        let mut budget = means.budget % (2 * BIT);
        loop {
            match self.attack(position, Means { budget, ..means }) {
                Finding::Needs(needs) if needs <= means.budget => {
                    budget = (budget + 2 * BIT).clamp(needs, means.budget)
                }
                finding => return finding,
            }
        }
    }

    /// Each with a rank, which is high if it is likely to hold.
    #[inline(always)]
    fn ranked_replies(&self, position: &Chess, refutation: Move, ply: usize) -> SmallVec<[(i32, Move); 48]> {
        let mut moves = MoveList::new();
        position.generate(Wanted::All, Bitboard::ALL, &mut moves);
        let target = Target::of(position);
        let mut replies = SmallVec::new();
        for &mv in &moves {
            let rank = 100_000 * i32::from(mv == refutation)
                + 400 * i32::from(mv == self.killers[ply])
                + 250 * i32::from(target.may_check(position, mv))
                + 50 * i32::from(position.mover(mv).role() == Role::King)
                + see::gain(position, mv)
                + i32::from(self.history[usize::from(mv.code()) % (64 * 64)]) / 4;
            replies.add((rank, mv));
        }
        replies
    }
}

/// Lists the moves that the budget may allow, and returns the least budget that would allow another. A mate at once
/// ends it early.
#[inline(always)]
fn list_candidates(position: &Chess, means: Means, candidates: &mut SmallVec<[Candidate; 48]>) -> Result<i32, Move> {
    let mut moves = MoveList::new();
    position.generate(Wanted::All, Bitboard::ALL, &mut moves);
    let target = Target::of(position);
    let mut needs = HOPELESS;
    for &mv in &moves {
        let may_check = target.may_check(position, mv);
        if !may_check && means.limit == 1 {
            continue;
        }
        let opening_cost = target.opening_cost(position, mv, moves.len());
        if !may_check && opening_cost > means.budget {
            needs = needs.min(opening_cost);
            continue;
        }
        let mut next = *position;
        next.play(mv);
        let replies = next.count_legal();
        if replies == 0 && next.is_check() {
            return Err(mv);
        }
        if replies == 0 || means.limit == 1 {
            continue;
        }
        let cost = target.cost(&next, opening_cost, replies);
        let least_cost = if next.is_check() { cost } else { with_threat(cost) };
        if least_cost > means.budget {
            needs = needs.min(least_cost);
        } else {
            candidates.add(Candidate { mv, cost });
        }
    }
    Ok(needs)
}
