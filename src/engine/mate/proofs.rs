//! The mates that are proved. With a position, all those that its proof rests on are here too.

use rustc_hash::FxHashMap;

use crate::chess::{Chess, Move};
use crate::game::Game;

/// The map then takes 9 MB.
const CAPACITY: usize = 450_000;

/// Whose turn it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Party {
    Attacker,
    Defender,
}

impl Party {
    /// One engine may seek mates for both colours, so a position has a key for each part that its mover may play.
    #[inline(always)]
    pub fn key(self, position_key: u64) -> u64 {
        if self == Party::Attacker { position_key } else { !position_key }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Proof {
    /// The attacker needs at most so many more moves.
    pub moves: u8,
    /// The first of them, if it is the attacker's turn.
    pub first: Move,
}

#[derive(Default)]
pub(super) struct Proofs(FxHashMap<u64, Proof>);

impl Proofs {
    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<Proof> {
        self.0.get(&key).copied()
    }

    /// Keeps the shorter of two proofs, so that following them never leads in a circle.
    pub fn put(&mut self, key: u64, proof: Proof) {
        let known = self.0.entry(key).or_insert(proof);
        if proof.moves < known.moves {
            *known = proof;
        }
    }

    pub fn is_full(&self) -> bool {
        self.0.len() >= CAPACITY
    }

    pub fn moves_to_mate(&self, root: &Chess) -> Option<u8> {
        self.get(root.key()).map(|proof| proof.moves)
    }

    /// Once it is full, drops all that the proof of `root` does not need.
    pub fn make_room(&mut self, root: &Chess) {
        if self.is_full() {
            let all = std::mem::take(self);
            self.copy_proof(&all, root, Party::Attacker);
        }
    }

    fn copy_proof(&mut self, source: &Proofs, position: &Chess, party: Party) {
        let key = party.key(position.key());
        let Some(proof) = source.get(key) else { return };
        if self.0.insert(key, proof).is_some() {
            return;
        }
        if party == Party::Attacker {
            return self.copy_proof(source, &position.after(proof.first), Party::Defender);
        }
        for reply in position.legal_moves() {
            self.copy_proof(source, &position.after(reply), Party::Attacker);
        }
    }

    /// False only if the position with that key is no part of the proof of `root`.
    pub fn may_pass_through(&self, root: &Chess, position_key: u64) -> bool {
        let mut proofs =
            [Party::Attacker, Party::Defender].into_iter().filter_map(|party| self.get(party.key(position_key)));
        proofs.any(|proof| Some(proof.moves) < self.moves_to_mate(root))
    }

    /// The way to mate against the longest defence. It shortens the proofs whose parts have since become shorter.
    pub fn line(&mut self, position: &Chess) -> Option<Vec<Move>> {
        let first = self.get(position.key())?.first;
        let next = position.after(first);
        let mut line = vec![first];
        let length_after = |proofs: &Proofs, reply: Move| proofs.moves_to_mate(&next.after(reply));
        while let Some(reply) = next.legal_moves().into_iter().max_by_key(|&reply| length_after(self, reply)) {
            let expected = length_after(self, reply)?;
            let rest = self.line(&next.after(reply))?;
            if rest.len().div_ceil(2) == usize::from(expected) {
                self.put(Party::Defender.key(next.key()), Proof { moves: expected, first: Move::NONE });
                line.push(reply);
                line.extend(rest);
                break;
            }
        }
        self.put(position.key(), Proof { moves: line.len().div_ceil(2) as u8, first });
        Some(line)
    }
}
