//! Null-window alpha-beta to the end of the game, or to the tables, where no position recurs before that.
//!
//! Threads run the same search, and each puts off the moves that another is in (ABDADA).

use crate::solve::Solvable;
use crate::solve::ending_cache::EndingCache;
use crate::solve::memo::{Memo, Note, Saved, hash, weight_of};
use crate::solve::meter::{Quota, Ticker};
use crate::solve::rules::final_score;
use crate::solve::tables::{Symmetries, Tables};
use crate::support::cpu::{Cpu, with_best_cpu};

const NO_MOVE: u8 = u8::MAX;

/// Bounds on the score that is still to come.
#[derive(Clone, Copy, Default)]
pub struct ScoreNote {
    pub low: i8,
    pub high: i8,
    /// The place of a good move in the list of moves. It only orders them.
    hint: u8,
    weight: u8,
}

impl Note for ScoreNote {
    #[inline(always)]
    fn weight(&self) -> u8 {
        self.weight
    }

    #[inline(always)]
    fn merge(&mut self, newer: ScoreNote) {
        let hint = if newer.hint == NO_MOVE { self.hint } else { newer.hint };
        let weight = self.weight.max(newer.weight);
        *self = ScoreNote { low: self.low.max(newer.low), high: self.high.min(newer.high), hint, weight };
    }
}

impl Saved for ScoreNote {
    fn to_word(self) -> Option<u64> {
        Some(u32::from_le_bytes([self.low.cast_unsigned(), self.high.cast_unsigned(), self.hint, self.weight]).into())
    }

    fn from_word(word: u64) -> ScoreNote {
        let [low, high, hint, weight, ..] = word.to_le_bytes();
        ScoreNote { low: low.cast_signed(), high: high.cast_signed(), hint, weight }
    }
}

#[derive(Clone, Copy)]
struct ListedChild<G: Solvable> {
    position: G,
    code: G::Code,
    hash: u64,
    priority: i32,
    place: u16,
}

struct NullWindowSearch<'a, G: Solvable> {
    symmetries: &'a Symmetries,
    tables: &'a Tables,
    memo: &'a Memo<G::Code, ScoreNote>,
    ending_cache: EndingCache,
    ticker: Ticker<'a>,
    /// The children of every position on the path.
    children: Vec<ListedChild<G>>,
}

/// Whether the score reaches `target`: a lower bound that does, or an upper bound that does not.
pub fn test<G: Solvable>(
    position: &G,
    target: i16,
    symmetries: &Symmetries,
    tables: &Tables,
    memo: &Memo<G::Code, ScoreNote>,
    quota: &Quota<'_>,
) -> Option<i16> {
    let mut search = NullWindowSearch {
        symmetries,
        tables,
        memo,
        ending_cache: EndingCache::default(),
        ticker: quota.ticker(),
        children: Vec::new(),
    };
    let code = position.canonical(symmetries);
    let root = ListedChild { position: *position, code, hash: hash(&code), priority: 0, place: 0 };
    search.at_once(position, target).or_else(|| with_best_cpu!(cpu => search.node(cpu, &root, target)))
}

#[inline(always)]
fn bound_past(low: i16, high: i16, target: i16) -> Option<i16> {
    if low >= target { Some(low) } else { (high < target).then_some(high) }
}

/// The target for the side to move after a move: it must fall short of this, unless it is the same side.
#[inline(always)]
fn onward(target: i16, keeps_turn: bool) -> i16 {
    if keeps_turn { target } else { 1 - target }
}

impl<G: Solvable> NullWindowSearch<'_, G> {
    /// The answer from the range or the tables. Here scores include what is banked.
    #[inline(always)]
    fn at_once(&self, position: &G, target: i16) -> Option<i16> {
        let (low, high) = position.range();
        let banked = position.banked();
        bound_past(banked + low, banked + high, target).or_else(|| Some(banked + self.tables.probe(position)?.low))
    }

    #[inline(always)]
    fn recall(&self, child: &ListedChild<G>, target: i16) -> Result<i16, u8> {
        let note = self.memo.get(&child.code, child.hash).ok_or(NO_MOVE)?;
        let banked = child.position.banked();
        bound_past(banked + i16::from(note.low), banked + i16::from(note.high), target).ok_or(note.hint)
    }

    fn node<C: Cpu>(&mut self, cpu: C, node: &ListedChild<G>, target: i16) -> Option<i16> {
        cpu.run(
            #[inline(always)]
            || {
                let position = &node.position;
                if let Some(bound) = position.finish(target, &mut self.ending_cache, &mut self.ticker.nodes) {
                    return Some(bound);
                }
                let hint = match self.recall(node, target) {
                    Ok(bound) => return Some(bound),
                    Err(hint) => hint,
                };
                let listed = self.children.len();
                let nodes = self.ticker.nodes;
                let outcome = self.choose(cpu, position, target, hint);
                self.children.truncate(listed);
                let (bound, place) = outcome?;
                let score = (bound - position.banked()) as i8;
                let weight = weight_of(self.ticker.nodes - nodes);
                let note = if bound >= target {
                    ScoreNote { low: score, high: i8::MAX, hint: u8::try_from(place).unwrap_or(NO_MOVE), weight }
                } else {
                    ScoreNote { low: i8::MIN, high: score, hint: NO_MOVE, weight }
                };
                self.memo.store(&node.code, node.hash, note);
                Some(bound)
            },
        )
    }

    /// The bound, and the place of the move that gives it.
    #[inline(always)]
    fn choose<C: Cpu>(&mut self, cpu: C, position: &G, target: i16, hint: u8) -> Option<(i16, u16)> {
        let mut moves = G::Moves::default();
        position.moves(&mut moves);
        if moves.is_empty() {
            return Some((final_score(position), 0));
        }
        self.ticker.tick(moves.len())?;
        let first = self.children.len();
        let is_deep = position.is_deep();
        let mut best = i16::MIN;
        // Takes in a child's bound, and leaves the search if that settles the matter.
        macro_rules! weigh {
            ($bound:expr, $keeps_turn:expr, $place:expr) => {{
                best = best.max(if $keeps_turn { $bound } else { -$bound });
                if best >= target {
                    return Some((best, $place));
                }
            }};
        }
        for (place, &mv) in moves.iter().enumerate() {
            let place = place as u16;
            let child = position.after(mv);
            let keeps_turn = child.turn() == position.turn();
            if let Some(bound) = self.at_once(&child, onward(target, keeps_turn)) {
                weigh!(bound, keeps_turn, place);
                continue;
            }
            let code = child.canonical(self.symmetries);
            let hash = hash(&code);
            self.memo.prefetch(hash);
            self.children.push(ListedChild { position: child, code, hash, priority: 0, place });
        }
        // Enhanced transposition cutoffs, and an insertion sort of the children that are left.
        let mut open = first;
        for index in first..self.children.len() {
            let mut child = self.children[index];
            let keeps_turn = child.position.turn() == position.turn();
            if is_deep && let Ok(bound) = self.recall(&child, onward(target, keeps_turn)) {
                weigh!(bound, keeps_turn, child.place);
                continue;
            }
            let is_hinted = child.place == u16::from(hint) || moves.len() == 1;
            let mv = moves[usize::from(child.place)];
            child.priority = if is_hinted {
                i32::MAX
            } else {
                position.priority_for(mv, &child.position, target, self.tables, &mut self.ticker.nodes)
            };
            let mut slot = open;
            while slot > first && self.children[slot - 1].priority < child.priority {
                self.children[slot] = self.children[slot - 1];
                slot -= 1;
            }
            self.children[slot] = child;
            open += 1;
        }
        self.children.truncate(open);
        let quota = self.ticker.quota;
        let mut index = first;
        let is_shared = is_deep && quota.is_shared();
        while let Some(&child) = self.children.get(index) {
            index += 1;
            // All threads help with the first move, which is likely to make the others needless.
            if is_shared && (first + 2..=open).contains(&index) && quota.is_busy(child.hash) {
                self.children.push(child);
                continue;
            }
            let keeps_turn = child.position.turn() == position.turn();
            if is_shared {
                quota.set_busy(child.hash, true);
            }
            let bound = self.node(cpu, &child, onward(target, keeps_turn))?;
            if is_shared {
                quota.set_busy(child.hash, false);
            }
            weigh!(bound, keeps_turn, child.place);
        }
        Some((best, 0))
    }
}
