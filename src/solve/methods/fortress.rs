//! Proving that a side does not lose, by a set of positions that it can stay in for ever.
//!
//! The defender has one move in each of its positions, and the attacker all. When a position turns out to be lost, the
//! moves into it are chosen anew. Once no position is left to expand, the set is closed and that is the proof.

use std::collections::VecDeque;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::graph::peak_bytes;
use crate::solve::Limit;
use crate::solve::meter::{Quota, Ticker};
use crate::solve::rules::{Child, Code, CodeRules, Order};
use crate::solve::tables::Tables;

const NONE: u32 = u32::MAX;

/// A position of a fortress.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Member<C> {
    pub code: C,
    /// Whether the defender is to move.
    pub is_defending: bool,
}

impl<C: Code> Member<C> {
    #[inline]
    fn after(self, child: &Child<C>) -> Member<C> {
        Member { code: child.code, is_defending: self.is_defending == child.keeps_turn }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum NodeState {
    /// No move in use is known to lead here.
    Idle,
    Waiting,
    Expanded,
    Lost,
}

#[derive(Clone, Copy)]
struct FortressNode {
    state: NodeState,
    /// The head of the list of the moves that lead here.
    first_incoming: u32,
    /// Where its own moves start and end in `edges`.
    moves_start: u32,
    moves_end: u32,
}

impl FortressNode {
    #[inline]
    fn drop_moves(&mut self, state: NodeState) {
        self.state = state;
        self.moves_start = 0;
        self.moves_end = 0;
    }
}

struct FortressEdge {
    parent: u32,
    child: u32,
    next_incoming: u32,
}

struct FortressSearch<'a, C> {
    rules: &'a dyn CodeRules<C>,
    tables: &'a Tables,
    held: &'a FxHashSet<Member<C>>,
    ticker: Ticker<'a>,
    members: IndexSet<Member<C>, FxBuildHasher>,
    /// One for each of `members`.
    nodes: Vec<FortressNode>,
    edges: Vec<FortressEdge>,
    waiting: VecDeque<u32>,
    children: Vec<Child<C>>,
}

/// The positions of a fortress that holds `root`, which is unfinished; `None` if the defender loses.
///
/// It may lean on the positions that are already `held`.
pub fn find<C: Code>(
    root: Member<C>,
    rules: &dyn CodeRules<C>,
    tables: &Tables,
    held: &FxHashSet<Member<C>>,
    quota: &Quota<'_>,
    memory: u64,
) -> Result<Option<FxHashSet<Member<C>>>, Limit> {
    let mut search = FortressSearch {
        rules,
        tables,
        held,
        ticker: quota.ticker(),
        members: IndexSet::default(),
        nodes: Vec::new(),
        edges: Vec::new(),
        waiting: VecDeque::new(),
        children: Vec::new(),
    };
    search.insert(root);
    loop {
        // Abandoned moves leave positions behind; a fresh walk now and then stops them from being expanded.
        let in_use = search.walk();
        if search.nodes[0].state == NodeState::Lost {
            return Ok(None);
        }
        if search.waiting.is_empty() {
            return Ok(Some(in_use.into_iter().map(|index| search.members[index as usize]).collect()));
        }
        let expansions = in_use.len().max(search.nodes.len() / 16) / 2 + 1;
        for _ in 0..expansions {
            let Some(index) = search.waiting.pop_front() else { break };
            search.expand(index).ok_or(Limit::Time)?;
            if peak_bytes::<Member<C>>(search.members.len(), search.edges.len()) > memory
                || search.edges.len() > NONE as usize / 2
            {
                return Err(Limit::Memory);
            }
        }
    }
}

impl<C: Code> FortressSearch<'_, C> {
    fn insert(&mut self, member: Member<C>) -> u32 {
        let (index, is_new) = self.members.insert_full(member);
        if is_new {
            self.nodes.push(FortressNode {
                state: NodeState::Idle,
                first_incoming: NONE,
                moves_start: 0,
                moves_end: 0,
            });
        }
        index as u32
    }

    fn state(&self, member: Member<C>) -> Option<NodeState> {
        self.members.get_index_of(&member).map(|index| self.nodes[index].state)
    }

    /// The positions that the moves in use lead to. Those that are not expanded, and only those, then wait.
    fn walk(&mut self) -> Vec<u32> {
        for index in self.waiting.drain(..) {
            self.nodes[index as usize].state = NodeState::Idle;
        }
        let mut in_use = vec![0];
        let mut is_met = vec![false; self.nodes.len()];
        is_met[0] = true;
        let mut next = 0;
        while let Some(&index) = in_use.get(next) {
            next += 1;
            self.enqueue(index);
            let node = self.nodes[index as usize];
            for edge in &self.edges[node.moves_start as usize..node.moves_end as usize] {
                if !is_met[edge.child as usize] {
                    is_met[edge.child as usize] = true;
                    in_use.push(edge.child);
                }
            }
        }
        in_use
    }

    fn enqueue(&mut self, index: u32) {
        let node = &mut self.nodes[index as usize];
        if node.state == NodeState::Idle {
            node.state = NodeState::Waiting;
            self.waiting.push_back(index);
        }
    }

    fn expand(&mut self, index: u32) -> Option<()> {
        let member = self.members[index as usize];
        let order = if member.is_defending { Order::Cautious } else { Order::Any };
        let mut children = std::mem::take(&mut self.children);
        children.clear();
        self.rules.expand(&member.code, self.tables, order, &mut children);
        self.ticker.tick(2 * children.len())?;
        let moves_start = self.edges.len() as u32;
        let stands = if member.is_defending {
            self.link_defence(index, member, &children)
        } else {
            self.link_attacks(index, member, &children)
        };
        self.children = children;
        let node = &mut self.nodes[index as usize];
        node.state = NodeState::Expanded;
        node.moves_start = moves_start;
        node.moves_end = self.edges.len() as u32;
        if !stands {
            self.give_up(index);
        }
        Some(())
    }

    /// Whether the defender is already known not to lose after the move.
    fn is_safe(&self, parent: Member<C>, child: &Child<C>) -> bool {
        child.proved.turned(parent.is_defending).low >= 0 || self.held.contains(&parent.after(child))
    }

    /// Links every move of the attacker that is not harmless. False if one of them wins.
    fn link_attacks(&mut self, index: u32, member: Member<C>, children: &[Child<C>]) -> bool {
        for child in children {
            if child.proved.low > 0 || self.state(member.after(child)) == Some(NodeState::Lost) {
                return false;
            }
        }
        for child in children {
            if !self.is_safe(member, child) {
                self.link(index, member.after(child));
            }
        }
        true
    }

    /// Links the defender's likeliest move, unless one is safe already. False if all of them lose.
    fn link_defence(&mut self, index: u32, member: Member<C>, children: &[Child<C>]) -> bool {
        if children.iter().any(|child| self.is_safe(member, child)) {
            return true;
        }
        let mut best = None;
        let mut best_merit = (i32::MIN, false);
        for child in children.iter().filter(|child| child.proved.high >= 0) {
            let state = self.state(member.after(child));
            // A position that is already in the set costs nothing more.
            let merit = (child.priority, state.is_some());
            if state != Some(NodeState::Lost) && merit >= best_merit {
                best = Some(child);
                best_merit = merit;
            }
        }
        let Some(best) = best else { return false };
        self.link(index, member.after(best));
        true
    }

    fn link(&mut self, parent: u32, member: Member<C>) {
        let child = self.insert(member);
        let next_incoming = std::mem::replace(&mut self.nodes[child as usize].first_incoming, self.edges.len() as u32);
        self.edges.push(FortressEdge { parent, child, next_incoming });
        self.enqueue(child);
    }

    /// Marks a position as lost, and so those from which the attacker moves to it. The defender must choose again.
    fn give_up(&mut self, index: u32) {
        let mut lost = vec![index];
        while let Some(index) = lost.pop() {
            let node = &mut self.nodes[index as usize];
            node.drop_moves(NodeState::Lost);
            let mut incoming = std::mem::replace(&mut node.first_incoming, NONE);
            while let Some(&FortressEdge { parent, next_incoming, .. }) = self.edges.get(incoming as usize) {
                incoming = next_incoming;
                let node = &mut self.nodes[parent as usize];
                if node.state != NodeState::Expanded {
                    continue;
                }
                if self.members[parent as usize].is_defending {
                    node.drop_moves(NodeState::Waiting);
                    self.waiting.push_front(parent);
                } else {
                    lost.push(parent);
                }
            }
        }
    }
}
