//! Depth-first proof-number search (df-pn), for games with cycles.
//!
//! The numbers guess the work that a proof or a disproof still needs, and only steer the search. A number is 0 only
//! where finished games and tables settle the matter: a repetition on the path makes a line look dear, and no more.

use crate::solve::Proved;
use crate::solve::memo::{Memo, Note, Saved, hash, weight_of};
use crate::solve::meter::{Quota, Ticker};
use crate::solve::rules::{Child, Code, CodeRules, Order};
use crate::solve::tables::Tables;

/// The other number of a settled question.
const NEVER: u32 = u32::MAX;
const MOST: u32 = 1 << 30;
/// What a move that repeats a position adds to the cost of a disproof.
const REPETITION: u32 = 8;
/// A longer path is treated like a repetition, which keeps the stack small.
const LONGEST_PATH: usize = 400;
/// Settled notes outweigh others that took up to 2 to this power times more work.
const PROOF_BONUS: u8 = 3;

/// The cost of proving that the mover reaches a target, and of proving that it does not.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct ProofNumbers {
    proof: u32,
    disproof: u32,
}

impl ProofNumbers {
    const UNSEEN: ProofNumbers = ProofNumbers { proof: 0, disproof: 0 };
    const PROVED: ProofNumbers = ProofNumbers { proof: 0, disproof: NEVER };
    const DISPROVED: ProofNumbers = ProofNumbers { proof: NEVER, disproof: 0 };

    #[inline]
    fn settled(is_proved: bool) -> ProofNumbers {
        if is_proved { ProofNumbers::PROVED } else { ProofNumbers::DISPROVED }
    }

    #[inline]
    fn is_settled(self) -> bool {
        self.proof == NEVER || self.disproof == NEVER
    }

    #[inline]
    fn turned(self, is_same_side: bool) -> ProofNumbers {
        if is_same_side { self } else { ProofNumbers { proof: self.disproof, disproof: self.proof } }
    }
}

#[derive(Clone, Copy, Default)]
pub struct ProofNote {
    /// For the targets 0 and 1: not to lose, and to win.
    numbers: [ProofNumbers; 2],
    /// Where the game is won or lost, the length of the proof.
    within: u16,
    weight: u8,
}

impl ProofNote {
    #[inline]
    pub fn proved(&self) -> Proved {
        let [holds, wins] = self.numbers;
        if wins == ProofNumbers::PROVED {
            return Proved { within: Some(self.within), ..Proved::exactly(1) };
        }
        if holds == ProofNumbers::DISPROVED {
            return Proved { within: Some(self.within), ..Proved::exactly(-1) };
        }
        let low = if holds == ProofNumbers::PROVED { 0 } else { -1 };
        let high = if wins == ProofNumbers::DISPROVED { 0 } else { 1 };
        Proved::between(low, high)
    }

    pub fn keep_only_proofs(&mut self) {
        self.numbers = self.numbers.map(|numbers| if numbers.is_settled() { numbers } else { ProofNumbers::UNSEEN });
        if self.numbers == [ProofNumbers::UNSEEN; 2] {
            *self = ProofNote::default();
        }
    }
}

impl Note for ProofNote {
    #[inline]
    fn weight(&self) -> u8 {
        self.weight
    }

    #[inline]
    fn merge(&mut self, newer: ProofNote) {
        self.within = self.proved().and(newer.proved()).within.unwrap_or(0);
        self.weight = self.weight.max(newer.weight);
        for (old, new) in self.numbers.iter_mut().zip(newer.numbers) {
            if !old.is_settled() && new != ProofNumbers::UNSEEN {
                *old = new;
            }
        }
    }
}

/// A byte for each target (0 open, 1 disproved, 2 proved), then the weight; from bit 32 the length of the proof.
impl Saved for ProofNote {
    fn to_word(self) -> Option<u64> {
        let state =
            |numbers: ProofNumbers| u64::from(numbers.is_settled()) + u64::from(numbers == ProofNumbers::PROVED);
        let [holds, wins] = self.numbers.map(state);
        if holds == 0 && wins == 0 {
            return None;
        }
        Some(holds | wins << 8 | u64::from(self.weight) << 16 | u64::from(self.within) << 32)
    }

    fn from_word(word: u64) -> ProofNote {
        let [holds, wins, weight, ..] = word.to_le_bytes();
        let numbers = |state: u8| if state == 0 { ProofNumbers::UNSEEN } else { ProofNumbers::settled(state == 2) };
        ProofNote { numbers: [numbers(holds), numbers(wins)], within: (word >> 32) as u16, weight }
    }
}

/// A move, as the player who makes it sees it.
#[derive(Clone, Copy)]
struct DfpnMove<C> {
    code: C,
    hash: u64,
    keeps_turn: bool,
    repeats: bool,
    numbers: ProofNumbers,
    within: u16,
}

/// What the moves of a position add up to.
struct Backup {
    numbers: ProofNumbers,
    /// The most proving move, if any is left to try.
    best: Option<usize>,
    /// The proof number of the next best.
    second: u32,
}

struct DfpnSearch<'a, C> {
    rules: &'a dyn CodeRules<C>,
    tables: &'a Tables,
    memo: &'a Memo<C, ProofNote>,
    ticker: Ticker<'a>,
    path: Vec<u64>,
    children: Vec<Child<C>>,
    /// The moves of every position on the path.
    moves: Vec<DfpnMove<C>>,
}

/// Proves whether the score of an unfinished position reaches `target`, which is 0 or 1.
pub fn test<C: Code>(
    code: &C,
    target: i16,
    rules: &dyn CodeRules<C>,
    tables: &Tables,
    memo: &Memo<C, ProofNote>,
    quota: &Quota<'_>,
) -> Option<Proved> {
    let ticker = quota.ticker();
    let mut search =
        DfpnSearch { rules, tables, memo, ticker, path: Vec::new(), children: Vec::new(), moves: Vec::new() };
    let note = search.node(code, hash(code), target, ProofNumbers { proof: MOST, disproof: MOST })?;
    let proved = note.proved();
    proved.reaches(target).is_some().then_some(proved)
}

impl<C: Code> DfpnSearch<'_, C> {
    fn list_moves(&mut self, code: &C, target: i16) -> Option<()> {
        self.children.clear();
        self.rules.expand(code, self.tables, Order::Costed, &mut self.children);
        self.ticker.tick(self.children.len() + 1)?;
        self.children.sort_by_key(|child| std::cmp::Reverse(child.priority));
        let first = self.moves.len();
        for child in &self.children {
            let hash = hash(&child.code);
            self.memo.prefetch(hash);
            let Child { code, keeps_turn, costs: [proof, disproof], .. } = *child;
            let numbers = child.proved.reaches(target).map_or(ProofNumbers { proof, disproof }, ProofNumbers::settled);
            let within = child.proved.within.unwrap_or(0);
            self.moves.push(DfpnMove { code, hash, keeps_turn, repeats: false, numbers, within });
        }
        for mv in self.moves[first..].iter_mut().filter(|mv| !mv.numbers.is_settled()) {
            if let Some(note) = self.memo.get(&mv.code, mv.hash) {
                mv.learn(&note, target);
            }
            mv.repeats = self.path.len() >= LONGEST_PATH || self.path.contains(&mv.hash);
        }
        Some(())
    }

    /// Combines the moves from `first` on.
    fn back_up(&self, first: usize) -> Backup {
        let mut best = None;
        let mut least = NEVER;
        let mut second = MOST;
        let mut proof = NEVER;
        // The disproof number is the dearest move's, plus a little for each of the rest.
        let mut dearest = 0_u32;
        let mut rest = 0_u64;
        for (index, mv) in self.moves.iter().enumerate().skip(first) {
            match mv.numbers {
                ProofNumbers::PROVED => return Backup { numbers: ProofNumbers::PROVED, best: None, second: 0 },
                ProofNumbers::DISPROVED => {}
                _ if mv.repeats => rest += u64::from(REPETITION),
                numbers => {
                    // Lines transpose, so a full sum would count the same work many times over.
                    rest += u64::from(dearest.min(numbers.disproof).isqrt());
                    dearest = dearest.max(numbers.disproof);
                    proof = proof.min(numbers.proof);
                    let cost = numbers.proof << u32::from(self.ticker.quota.is_busy(mv.hash));
                    second = second.min(cost.max(least));
                    if cost < least {
                        best = Some(index);
                        least = cost;
                    }
                }
            }
        }
        let disproof = (u64::from(dearest) + rest).min(MOST.into()) as u32;
        Backup { numbers: ProofNumbers { proof, disproof }, best, second }
    }

    /// Searches until a number reaches its limit.
    fn node(&mut self, code: &C, hash: u64, target: i16, limits: ProofNumbers) -> Option<ProofNote> {
        let first = self.moves.len();
        let nodes = self.ticker.nodes;
        self.path.push(hash);
        self.list_moves(code, target)?;
        let numbers = loop {
            let Backup { numbers, best, second } = self.back_up(first);
            let Some(best) = best else {
                if numbers.proof == 0 || numbers.disproof == 0 {
                    break numbers;
                }
                // Only repetitions are left: each return here makes the line dearer.
                let before = self.memo.get(code, hash).map_or(0, |note| note.numbers[target as usize].proof);
                let dear = before.saturating_mul(2).saturating_add(8 * REPETITION).min(MOST);
                break ProofNumbers { proof: dear, disproof: dear };
            };
            if numbers.proof >= limits.proof || numbers.disproof >= limits.disproof {
                break numbers;
            }
            let mv = self.moves[best];
            // Going a little past the next best move saves switching to and fro.
            let proof = limits.proof.min(second + second / 4 + 1).max(mv.numbers.proof + 1);
            let onward = ProofNumbers { proof, disproof: limits.disproof - numbers.disproof + mv.numbers.disproof };
            let child_target = if mv.keeps_turn { target } else { 1 - target };
            self.ticker.quota.set_busy(mv.hash, true);
            let found = self.node(&mv.code, mv.hash, child_target, onward.turned(mv.keeps_turn))?;
            self.ticker.quota.set_busy(mv.hash, false);
            self.moves[best].learn(&found, target);
        };
        let moves = &self.moves[first..];
        let within = match numbers {
            ProofNumbers::PROVED => moves.iter().filter(|mv| mv.numbers == numbers).map(|mv| mv.within).min(),
            _ => moves.iter().map(|mv| mv.within).max(),
        };
        let weight = weight_of(self.ticker.nodes - nodes) + PROOF_BONUS * u8::from(numbers.is_settled());
        let mut note = ProofNote { within: within.unwrap_or(0), weight, ..ProofNote::default() };
        note.numbers[target as usize] = numbers;
        self.memo.store(code, hash, note);
        self.moves.truncate(first);
        self.path.pop();
        Some(note)
    }
}

impl<C> DfpnMove<C> {
    #[inline]
    fn learn(&mut self, note: &ProofNote, target: i16) {
        let proved = note.proved().before(self.keeps_turn);
        let child_target = if self.keeps_turn { target } else { 1 - target };
        let noted = note.numbers[child_target as usize];
        if let Some(is_proved) = proved.reaches(target) {
            self.numbers = ProofNumbers::settled(is_proved);
            self.within = proved.within.unwrap_or(u16::MAX);
        } else if noted != ProofNumbers::UNSEEN {
            self.numbers = noted.turned(self.keeps_turn);
        }
    }
}
