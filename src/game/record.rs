//! A game so far: its positions and moves, which repetition rules need.

use super::{Game, Outcome, after_cold};

#[derive(Clone)]
pub struct Record<G: Game> {
    /// Every position before the present one, with the move made in it.
    past: Vec<(G, G::Move)>,
    position: G,
}

impl<G: Game> Record<G> {
    pub fn new(start: G) -> Record<G> {
        Record { past: Vec::new(), position: start }
    }

    pub fn position(&self) -> &G {
        &self.position
    }

    /// Every earlier position, oldest first, with the move made in it.
    pub fn past(&self) -> &[(G, G::Move)] {
        &self.past
    }

    /// Plays a legal move.
    pub fn play(&mut self, mv: G::Move) {
        self.past.push((self.position, mv));
        self.position = after_cold(&self.position, mv);
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<G::Move> {
        let (position, mv) = self.past.pop()?;
        self.position = position;
        Some(mv)
    }

    /// The keys of the earlier positions that could still recur, oldest first.
    pub fn recent_keys(&self) -> impl DoubleEndedIterator<Item = u64> {
        let oldest = self.past.len().saturating_sub(self.position.reversible_plies());
        self.past[oldest..].iter().map(|(position, _)| position.key())
    }

    /// How many times the present position has occurred before.
    pub fn repeats(&self) -> u32 {
        let key = self.position.key();
        self.recent_keys().filter(|&earlier| earlier == key).count() as u32
    }

    /// The result if the game is over, by the board, by repetition or by a counter.
    pub fn outcome(&self) -> Option<Outcome> {
        if self.position.count_moves() == 0 {
            Some(self.position.result())
        } else {
            self.position.adjudge(self.repeats())
        }
    }

    /// Cuts `line` after the move that ends the game. The first move always stays: a draw may go unclaimed.
    pub fn cut_at_end(&self, line: &mut Vec<G::Move>) {
        line.truncate(self.plies_to_end(line));
    }

    /// The length that [`Record::cut_at_end`] leaves.
    pub(crate) fn plies_to_end(&self, line: &[G::Move]) -> usize {
        let mut keys: Vec<u64> = self.recent_keys().collect();
        let mut position = self.position;
        for (index, &mv) in line.iter().enumerate() {
            keys.push(position.key());
            position = after_cold(&position, mv);
            if position.adjudge(occurrences(&keys, position.key())).is_some() {
                return index + 1;
            }
        }
        line.len()
    }
}

#[inline(never)]
fn occurrences(keys: &[u64], key: u64) -> u32 {
    keys.iter().filter(|&&earlier| earlier == key).count() as u32
}
