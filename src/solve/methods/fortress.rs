//! Proving that a side does not lose, by a set of positions that it can stay in for ever.
//!
//! The defender has one move in each of its positions, and the attacker all. When a position turns out to be lost, the
//! moves into it are chosen anew. Once no position is left to expand, the set is closed and that is the proof.

use std::collections::VecDeque;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::graph::peak_bytes;
use crate::solve::Limit;
use crate::solve::meter::{Stint, Ticker};
use crate::solve::rules::{Child, Code, Order, Rules};
use crate::solve::tables::Tables;

const NONE: u32 = u32::MAX;

/// A position, and whether the defender is to move in it.
pub type Post<C> = (C, bool);

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// No move in use is known to lead here.
    Idle,
    Waiting,
    Expanded,
    Lost,
}

#[derive(Clone, Copy)]
struct Vertex {
    state: State,
    /// The head of the list of the moves that lead here.
    first_entry: u32,
    /// Where its own moves lie in `edges`.
    moves: (u32, u32),
}

struct Edge {
    parent: u32,
    child: u32,
    next_entry: u32,
}

struct Search<'a, C> {
    rules: &'a dyn Rules<C>,
    tables: &'a Tables,
    held: &'a FxHashSet<Post<C>>,
    ticker: Ticker<'a>,
    posts: IndexSet<Post<C>, FxBuildHasher>,
    vertices: Vec<Vertex>,
    edges: Vec<Edge>,
    waiting: VecDeque<u32>,
    children: Vec<Child<C>>,
}

/// The positions of a fortress that holds `root`, which is unfinished; `None` if the defender loses.
///
/// It may lean on the positions that are already `held`.
pub fn find<C: Code>(
    root: Post<C>,
    rules: &dyn Rules<C>,
    tables: &Tables,
    held: &FxHashSet<Post<C>>,
    stint: &Stint<'_>,
    memory: u64,
) -> Result<Option<FxHashSet<Post<C>>>, Limit> {
    let (posts, vertices, edges, waiting, children) = Default::default();
    let mut search = Search { rules, tables, held, ticker: stint.ticker(), posts, vertices, edges, waiting, children };
    search.enter(root);
    loop {
        // Abandoned moves leave positions behind; a fresh walk now and then stops them from being expanded.
        let in_use = search.walk();
        if search.vertices[0].state == State::Lost {
            return Ok(None);
        }
        if search.waiting.is_empty() {
            return Ok(Some(in_use.into_iter().map(|index| search.posts[index as usize]).collect()));
        }
        for _ in 0..in_use.len().max(search.vertices.len() / 16) / 2 + 1 {
            let Some(index) = search.waiting.pop_front() else { break };
            search.expand(index).ok_or(Limit::Time)?;
            if peak_bytes::<Post<C>>(search.posts.len(), search.edges.len()) > memory
                || search.edges.len() > NONE as usize / 2
            {
                return Err(Limit::Memory);
            }
        }
    }
}

impl<C: Code> Search<'_, C> {
    fn enter(&mut self, post: Post<C>) -> u32 {
        let (index, is_new) = self.posts.insert_full(post);
        if is_new {
            self.vertices.push(Vertex { state: State::Idle, first_entry: NONE, moves: (0, 0) });
        }
        index as u32
    }

    fn state(&self, post: &Post<C>) -> Option<State> {
        self.posts.get_index_of(post).map(|index| self.vertices[index].state)
    }

    /// The positions that the moves in use lead to. Those that are not expanded, and only those, then wait.
    fn walk(&mut self) -> Vec<u32> {
        for index in self.waiting.drain(..) {
            self.vertices[index as usize].state = State::Idle;
        }
        let (mut in_use, mut is_met, mut next) = (vec![0], vec![false; self.vertices.len()], 0);
        is_met[0] = true;
        while let Some(&index) = in_use.get(next) {
            next += 1;
            self.summon(index);
            let (start, end) = self.vertices[index as usize].moves;
            let children = self.edges[start as usize..end as usize].iter().map(|edge| edge.child);
            in_use.extend(children.filter(|&child| !std::mem::replace(&mut is_met[child as usize], true)));
        }
        in_use
    }

    fn summon(&mut self, index: u32) {
        let state = &mut self.vertices[index as usize].state;
        if *state == State::Idle {
            *state = State::Waiting;
            self.waiting.push_back(index);
        }
    }

    fn expand(&mut self, index: u32) -> Option<()> {
        let (code, is_defending) = self.posts[index as usize];
        let mut children = std::mem::take(&mut self.children);
        children.clear();
        self.rules.expand(&code, self.tables, if is_defending { Order::Cautious } else { Order::Any }, &mut children);
        self.ticker.tick(2 * children.len())?;
        let post = |child: &Child<C>| (child.code, is_defending == child.keeps_turn);
        let held = self.held;
        let is_safe = |child: &Child<C>| child.proved.turned(is_defending).low >= 0 || held.contains(&post(child));
        let is_lost = |child: &Child<C>| child.proved.turned(is_defending).high < 0;
        let start = self.edges.len() as u32;
        let stands = if !is_defending {
            let falls = children.iter().any(|child| is_lost(child) || self.state(&post(child)) == Some(State::Lost));
            children.iter().filter(|child| !falls && !is_safe(child)).for_each(|child| self.link(index, post(child)));
            !falls
        } else if children.iter().any(is_safe) {
            true
        } else {
            // A position that is already in the set costs nothing more.
            let options =
                children.iter().filter(|child| !is_lost(child)).map(|child| (self.state(&post(child)), child));
            let open = options.filter(|&(state, _)| state != Some(State::Lost));
            let best = open.max_by_key(|&(state, child)| (child.appeal, state.is_some())).map(|(_, child)| post(child));
            best.map(|post| self.link(index, post)).is_some()
        };
        self.children = children;
        let vertex = &mut self.vertices[index as usize];
        (vertex.state, vertex.moves) = (State::Expanded, (start, self.edges.len() as u32));
        if !stands {
            self.give_up(index);
        }
        Some(())
    }

    fn link(&mut self, parent: u32, post: Post<C>) {
        let child = self.enter(post);
        let next_entry = std::mem::replace(&mut self.vertices[child as usize].first_entry, self.edges.len() as u32);
        self.edges.push(Edge { parent, child, next_entry });
        self.summon(child);
    }

    /// Marks a position as lost, and so those from which the attacker moves to it. The defender must choose again.
    fn give_up(&mut self, index: u32) {
        let mut lost = vec![index];
        while let Some(index) = lost.pop() {
            let vertex = &mut self.vertices[index as usize];
            (vertex.state, vertex.moves) = (State::Lost, (0, 0));
            let mut entry = std::mem::replace(&mut vertex.first_entry, NONE);
            while let Some(&Edge { parent, next_entry, .. }) = self.edges.get(entry as usize) {
                entry = next_entry;
                let vertex = &mut self.vertices[parent as usize];
                if vertex.state != State::Expanded {
                    continue;
                }
                if self.posts[parent as usize].1 {
                    (vertex.state, vertex.moves) = (State::Waiting, (0, 0));
                    self.waiting.push_front(parent);
                } else {
                    lost.push(parent);
                }
            }
        }
    }
}
