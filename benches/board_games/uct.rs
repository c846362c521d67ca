//! Textbook UCT on zeka's own move generators: uniform random playouts, and the most visited move.

use std::ops::Range;
use std::time::Duration;

use cpu_time::ThreadTime;
use zeka::game::{Game, Outcome, Record, Side};
use zeka::support::cpu::{Avx2, Cpu};

use crate::players::Player;

const EXPLORATION: f32 = 1.4;
/// Playouts between looks at the clock, which is a system call.
const BATCH: u64 = 16;

struct Node<M> {
    /// The move that leads here and who made it; `None` at the root.
    arrival: Option<(M, Side)>,
    /// Empty until the node is expanded.
    children: Range<u32>,
    visits: u32,
    /// For the side that moved here: 1 for a win, a half for a draw.
    points: f32,
}

pub struct Uct<G: Game> {
    record: Record<G>,
    time: Duration,
    random: fastrand::Rng,
    tree: Vec<Node<G::Move>>,
    path: Vec<usize>,
    /// The keys of the game and of the path, for repetitions inside the tree.
    keys: Vec<u64>,
}

impl<G: Game> Uct<G> {
    pub fn new(time: Duration) -> Uct<G> {
        let record = Record::new(G::start());
        let random = fastrand::Rng::with_seed(1);
        Uct { record, time, random, tree: Vec::new(), path: Vec::new(), keys: Vec::new() }
    }

    fn simulate(&mut self) {
        let earlier = self.keys.len();
        self.path.clear();
        let outcome = self.descend();
        self.keys.truncate(earlier);
        for &index in &self.path {
            let node = &mut self.tree[index];
            node.visits += 1;
            if let Some((_, mover)) = node.arrival {
                node.points += outcome.winner.map_or(0.5, |winner| f32::from(winner == mover));
            }
        }
    }

    /// Walks down to a node that has not been visited, and plays the game out from there.
    fn descend(&mut self) -> Outcome {
        let mut index = 0;
        let mut position = *self.record.position();
        loop {
            self.path.push(index);
            let key = position.key();
            let repeats = self.keys.iter().filter(|&&earlier| earlier == key).count() as u32;
            self.keys.push(key);
            if let Some(outcome) = position.adjudge(repeats) {
                return if position.count_moves() == 0 { position.result() } else { outcome };
            }
            if self.tree[index].visits == 0 {
                return self.play_out(position);
            }
            if self.tree[index].children.is_empty() && !self.expand(index, &position) {
                return position.result();
            }
            index = self.most_urgent_child(index);
            position = position.after(self.tree[index].arrival.expect("a child has a move").0);
        }
    }

    /// False if there is no move.
    fn expand(&mut self, index: usize, position: &G) -> bool {
        let mut moves = position.legal_moves();
        let start = self.tree.len() as u32;
        self.random.shuffle(&mut moves);
        let child = |&mv| Node { arrival: Some((mv, position.turn())), children: 0..0, visits: 0, points: 0.0 };
        self.tree.extend(moves.iter().map(child));
        self.tree[index].children = start..self.tree.len() as u32;
        !moves.is_empty()
    }

    fn most_urgent_child(&self, index: usize) -> usize {
        let log_visits = (self.tree[index].visits as f32).ln();
        let mut best = 0;
        let mut best_urgency = f32::MIN;
        for child in self.tree[index].children.clone().map(|child| child as usize) {
            let Node { visits, points, .. } = self.tree[child];
            if visits == 0 {
                return child;
            }
            let urgency = points / visits as f32 + EXPLORATION * (log_visits / visits as f32).sqrt();
            if urgency > best_urgency {
                best = child;
                best_urgency = urgency;
            }
        }
        best
    }

    /// Uses the same processor instructions as zeka's search.
    fn play_out(&mut self, position: G) -> Outcome {
        let random = &mut self.random;
        match Avx2::detect() {
            Some(cpu) => cpu.run(
                #[inline(always)]
                || play_randomly(position, random),
            ),
            None => play_randomly(position, random),
        }
    }
}

/// Repetitions are not looked for: the no-progress counters end the games that could go on for ever.
#[inline(always)]
fn play_randomly<G: Game>(mut position: G, random: &mut fastrand::Rng) -> Outcome {
    loop {
        let mut moves = G::Moves::default();
        position.moves(&mut moves);
        if moves.is_empty() {
            return position.result();
        }
        if let Some(outcome) = position.adjudge(0) {
            return outcome;
        }
        position = position.after(moves[random.usize(..moves.len())]);
    }
}

impl<G: Game> Player for Uct<G> {
    fn new_game(&mut self) {
        self.record = Record::new(G::start());
    }

    fn observe(&mut self, mv: &str) {
        self.record.play(self.record.position().parse_move(mv).expect("a legal move"));
    }

    fn choose(&mut self) -> (String, u64) {
        let started = ThreadTime::now();
        self.keys = self.record.recent_keys().collect();
        self.tree.clear();
        self.tree.push(Node { arrival: None, children: 0..0, visits: 1, points: 0.0 });
        let mut playouts = 0;
        while playouts == 0 || started.elapsed() < self.time {
            for _ in 0..BATCH {
                self.simulate();
            }
            playouts += BATCH;
        }
        let children = self.tree[0].children.clone().map(|child| &self.tree[child as usize]);
        let (mv, _) = children.max_by_key(|child| child.visits).and_then(|child| child.arrival).expect("a move");
        (self.record.position().move_text(mv), playouts)
    }
}
