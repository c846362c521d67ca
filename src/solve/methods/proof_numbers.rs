//! Depth-first proof-number search, for games with cycles.
//!
//! The numbers guess the work that a proof or a disproof still needs, and only steer the search. A number is 0 only
//! where finished games and tables settle the matter: a repetition on the path makes a line look dear, and no more.

use crate::solve::Proved;
use crate::solve::memo::{Memo, Note, Saved, hash, weight_of};
use crate::solve::meter::{Stint, Ticker};
use crate::solve::rules::{Child, Code, Order, Rules};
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
struct Numbers {
    proof: u32,
    disproof: u32,
}

impl Numbers {
    const UNSEEN: Numbers = Numbers { proof: 0, disproof: 0 };
    const PROVED: Numbers = Numbers { proof: 0, disproof: NEVER };
    const DISPROVED: Numbers = Numbers { proof: NEVER, disproof: 0 };

    fn settled(is_proved: bool) -> Numbers {
        if is_proved { Numbers::PROVED } else { Numbers::DISPROVED }
    }

    fn is_settled(self) -> bool {
        self.proof == NEVER || self.disproof == NEVER
    }

    fn turned(self, is_same_side: bool) -> Numbers {
        if is_same_side { self } else { Numbers { proof: self.disproof, disproof: self.proof } }
    }
}

#[derive(Clone, Copy, Default)]
pub struct ProofNote {
    /// For the targets 0 and 1: not to lose, and to win.
    numbers: [Numbers; 2],
    /// Where the game is won or lost, the length of the proof.
    within: u16,
    weight: u8,
}

impl ProofNote {
    pub fn proved(&self) -> Proved {
        let [holds, wins] = self.numbers;
        match (wins == Numbers::PROVED, holds == Numbers::DISPROVED) {
            (true, _) => Proved { within: Some(self.within), ..Proved::exactly(1) },
            (_, true) => Proved { within: Some(self.within), ..Proved::exactly(-1) },
            _ => Proved::between(-i16::from(holds != Numbers::PROVED), i16::from(wins != Numbers::DISPROVED)),
        }
    }
}

impl Note for ProofNote {
    fn weight(&self) -> u8 {
        self.weight
    }

    fn merge(&mut self, newer: ProofNote) {
        self.within = self.proved().and(newer.proved()).within.unwrap_or(0);
        self.weight = self.weight.max(newer.weight);
        for (old, new) in self.numbers.iter_mut().zip(newer.numbers) {
            if !old.is_settled() && new != Numbers::UNSEEN {
                *old = new;
            }
        }
    }
}

impl Saved for ProofNote {
    fn to_word(self) -> Option<u64> {
        let [holds, wins] =
            self.numbers.map(|numbers| u64::from(numbers.is_settled()) + u64::from(numbers == Numbers::PROVED));
        (holds + wins > 0).then_some(holds | wins << 8 | u64::from(self.weight) << 16 | u64::from(self.within) << 32)
    }

    fn from_word(word: u64) -> ProofNote {
        let [holds, wins, weight, ..] = word.to_le_bytes();
        let numbers =
            [holds, wins].map(|state| if state == 0 { Numbers::UNSEEN } else { Numbers::settled(state == 2) });
        ProofNote { numbers, within: (word >> 32) as u16, weight }
    }
}

/// A move, as the player who makes it sees it.
#[derive(Clone, Copy)]
struct Choice<C> {
    code: C,
    hash: u64,
    keeps_turn: bool,
    repeats: bool,
    numbers: Numbers,
    within: u16,
}

struct Search<'a, C> {
    rules: &'a dyn Rules<C>,
    tables: &'a Tables,
    memo: &'a Memo<C, ProofNote>,
    ticker: Ticker<'a>,
    path: Vec<u64>,
    children: Vec<Child<C>>,
    /// The moves of every position on the path.
    choices: Vec<Choice<C>>,
}

/// Proves whether the score of an unfinished position reaches `target`, which is 0 or 1.
pub fn test<C: Code>(
    code: &C,
    target: i16,
    rules: &dyn Rules<C>,
    tables: &Tables,
    memo: &Memo<C, ProofNote>,
    stint: &Stint<'_>,
) -> Option<Proved> {
    let (path, children, choices) = Default::default();
    let mut search = Search { rules, tables, memo, ticker: stint.ticker(), path, children, choices };
    let note = search.node(code, hash(code), target, Numbers { proof: MOST, disproof: MOST })?;
    Some(note.proved()).filter(|proved| proved.reaches(target).is_some())
}

impl<C: Code> Search<'_, C> {
    fn list_choices(&mut self, code: &C, target: i16) -> Option<()> {
        self.children.clear();
        self.rules.expand(code, self.tables, Order::Bold, &mut self.children);
        self.ticker.tick(self.children.len() + 1)?;
        self.children.sort_by_key(|child| std::cmp::Reverse(child.appeal));
        let first = self.choices.len();
        for child in &self.children {
            let hash = hash(&child.code);
            self.memo.prefetch(hash);
            let numbers = child.proved.reaches(target).map_or_else(|| first_guess(child.appeal), Numbers::settled);
            let (code, keeps_turn, within) = (child.code, child.keeps_turn, child.proved.within.unwrap_or(0));
            self.choices.push(Choice { code, hash, keeps_turn, repeats: false, numbers, within });
        }
        for choice in self.choices[first..].iter_mut().filter(|choice| !choice.numbers.is_settled()) {
            if let Some(note) = self.memo.get(&choice.code, choice.hash) {
                choice.learn(&note, target);
            }
            choice.repeats = self.path.len() >= LONGEST_PATH || self.path.contains(&choice.hash);
        }
        Some(())
    }

    /// The position's numbers from those of its moves; the best move to try, and the proof number of the next best.
    fn sum_up(&self, first: usize) -> (Numbers, Option<usize>, u32) {
        let (mut best, mut least, mut second) = (None, NEVER, MOST);
        let (mut proof, mut dearest, mut rest) = (NEVER, 0, 0_u64);
        for (index, choice) in self.choices.iter().enumerate().skip(first) {
            match choice.numbers {
                Numbers::PROVED => return (Numbers::PROVED, None, 0),
                Numbers::DISPROVED => {}
                _ if choice.repeats => rest += u64::from(REPETITION),
                numbers => {
                    // Lines transpose, so a full sum would count the same work many times over.
                    rest += u64::from(dearest.min(numbers.disproof).isqrt());
                    (proof, dearest) = (proof.min(numbers.proof), dearest.max(numbers.disproof));
                    let cost = numbers.proof << u32::from(self.ticker.stint.is_busy(choice.hash));
                    second = second.min(cost.max(least));
                    if cost < least {
                        (best, least) = (Some(index), cost);
                    }
                }
            }
        }
        let disproof = (u64::from(dearest) + rest).min(MOST.into()) as u32;
        (Numbers { proof, disproof }, best, second)
    }

    /// Searches until a number reaches its limit.
    fn node(&mut self, code: &C, hash: u64, target: i16, limits: Numbers) -> Option<ProofNote> {
        let (first, nodes) = (self.choices.len(), self.ticker.nodes);
        self.path.push(hash);
        self.list_choices(code, target)?;
        let numbers = loop {
            let (numbers, best, second) = self.sum_up(first);
            let Some(best) = best else {
                if numbers.proof == 0 || numbers.disproof == 0 {
                    break numbers;
                }
                // Only repetitions are left: each return here makes the line dearer.
                let before = self.memo.get(code, hash).map_or(0, |note| note.numbers[target as usize].proof);
                let dear = before.saturating_mul(2).saturating_add(8 * REPETITION).min(MOST);
                break Numbers { proof: dear, disproof: dear };
            };
            if numbers.proof >= limits.proof || numbers.disproof >= limits.disproof {
                break numbers;
            }
            let choice = self.choices[best];
            // Going a little past the next best move saves switching to and fro.
            let proof = limits.proof.min(second + second / 4 + 1).max(choice.numbers.proof + 1);
            let onward = Numbers { proof, disproof: limits.disproof - numbers.disproof + choice.numbers.disproof };
            let child_target = if choice.keeps_turn { target } else { 1 - target };
            self.ticker.stint.set_busy(choice.hash, true);
            let found = self.node(&choice.code, choice.hash, child_target, onward.turned(choice.keeps_turn))?;
            self.ticker.stint.set_busy(choice.hash, false);
            self.choices[best].learn(&found, target);
        };
        let choices = &self.choices[first..];
        let within = match numbers {
            Numbers::PROVED => {
                choices.iter().filter(|choice| choice.numbers == numbers).map(|choice| choice.within).min()
            }
            _ => choices.iter().map(|choice| choice.within).max(),
        };
        let weight = weight_of(self.ticker.nodes - nodes) + PROOF_BONUS * u8::from(numbers.is_settled());
        let mut note = ProofNote { within: within.unwrap_or(0), weight, ..ProofNote::default() };
        note.numbers[target as usize] = numbers;
        self.memo.store(code, hash, note);
        self.choices.truncate(first);
        self.path.pop();
        Some(note)
    }
}

/// The numbers of a move that has not been searched: the better it looks, the cheaper its proof.
fn first_guess(appeal: i32) -> Numbers {
    let cost = |lack: i32| 1 + (lack.clamp(0, 2_000) / 25).unsigned_abs().pow(2) / 4;
    Numbers { proof: cost(100 - appeal), disproof: cost(100 + appeal) }
}

impl<C> Choice<C> {
    fn learn(&mut self, note: &ProofNote, target: i16) {
        let proved = note.proved().before(self.keeps_turn);
        let noted = note.numbers[if self.keeps_turn { target } else { 1 - target } as usize];
        if let Some(is_proved) = proved.reaches(target) {
            (self.numbers, self.within) = (Numbers::settled(is_proved), proved.within.unwrap_or(u16::MAX));
        } else if noted != Numbers::UNSEEN {
            self.numbers = noted.turned(self.keeps_turn);
        }
    }
}
