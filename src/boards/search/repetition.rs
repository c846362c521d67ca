//! The positions from the start of the game to the present node, for finding repetitions.

/// Small, since every node reads the filter at a random place.
const FILTER_SIZE: usize = 1 << 11;

/// How often a position has stood before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Repeats {
    pub count: u32,
    /// Whether it stood at the root or below, so that the players chose to come round to it.
    pub is_cycle: bool,
}

pub struct KeyHistory {
    keys: Vec<u64>,
    root: usize,
    /// How many of the keys end in these bits. Most lookups stop here, however long the game.
    filter: Vec<u32>,
}

impl Default for KeyHistory {
    fn default() -> KeyHistory {
        KeyHistory { keys: Vec::new(), root: 0, filter: vec![0; FILTER_SIZE] }
    }
}

impl KeyHistory {
    /// Starts afresh from another root.
    pub fn reset(&mut self, earlier_keys: &[u64], root_key: u64) {
        while !self.keys.is_empty() {
            self.pop();
        }
        self.root = earlier_keys.len();
        for &key in earlier_keys {
            self.push(key);
        }
        self.push(root_key);
    }

    #[inline]
    pub fn push(&mut self, key: u64) {
        self.filter[key as usize % FILTER_SIZE] += 1;
        self.keys.push(key);
    }

    #[inline]
    pub fn pop(&mut self) {
        if let Some(key) = self.keys.pop() {
            self.filter[key as usize % FILTER_SIZE] -= 1;
        }
    }

    #[inline]
    pub fn repeats(&self, key: u64) -> Repeats {
        if self.filter[key as usize % FILTER_SIZE] == 0 { Repeats::default() } else { self.scan(key) }
    }

    fn scan(&self, key: u64) -> Repeats {
        let count = self.keys.iter().filter(|&&earlier| earlier == key).count() as u32;
        Repeats { count, is_cycle: self.keys[self.root..].contains(&key) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_repetition_within_the_search_is_a_cycle() {
        let mut history = KeyHistory::default();
        history.reset(&[5], 6);
        history.reset(&[5, 6, 5], 7);
        history.push(6);
        assert_eq!(history.repeats(5), Repeats { count: 2, is_cycle: false });
        assert_eq!(history.repeats(6), Repeats { count: 2, is_cycle: true });
        assert_eq!(history.repeats(5 + FILTER_SIZE as u64), Repeats::default());
        history.pop();
        assert_eq!(history.repeats(6), Repeats { count: 1, is_cycle: false });
    }
}
