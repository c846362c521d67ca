//! Which games a match consists of. Any game can be worked out from its number, so nothing is listed.

use serde::{Deserialize, Serialize};

use super::convention::Convention;
use super::encounters::Encounters;
use crate::game::shard::Shard;
use crate::support::zobrist::mix;

/// Mangala's match.
pub const SETS: u64 = 5;
/// Keeps the numbers of an endless match far from overflow.
pub const MAX_GAMES: u64 = 1 << 40;

/// The games that belong together. A group is never split between shards, or left half played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Grouping {
    /// Each game has an opening of its own.
    Single,
    /// Two games from one opening, with the colours swapped.
    Pair,
    /// Five sets. Who starts the first is drawn by lot, and then they take turns.
    FiveSets,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Schedule {
    /// The engines that meet, the earlier one first.
    pub pairings: Vec<[usize; 2]>,
    /// `None` plays until the SPRT ends.
    pub rounds: Option<u64>,
    pub games_per_round: u64,
    pub grouping: Grouping,
    pub seed: u64,
    /// Without it the pairings take turns after each group.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub encounters: Option<Encounters>,
}

/// One planned game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    /// From 1, in the whole match.
    pub number: u64,
    pub round: u64,
    pub pairing: usize,
    /// The engines that have White and Black.
    pub players: [usize; 2],
    pub opening: u64,
}

/// Each of the first `leaders` engines against all others. `None` is a round robin.
pub fn pairings(engines: usize, leaders: Option<usize>) -> Vec<[usize; 2]> {
    let mut pairings = Vec::new();
    for first in 0..leaders.unwrap_or(engines) {
        for second in leaders.unwrap_or(first + 1)..engines {
            pairings.push([first, second]);
        }
    }
    pairings
}

impl Schedule {
    pub fn convention(&self) -> Convention {
        self.encounters.as_ref().map_or(Convention::Zeka, Encounters::convention)
    }

    pub fn group_size(&self) -> u64 {
        match self.grouping {
            Grouping::Single => 1,
            Grouping::Pair => 2,
            Grouping::FiveSets => SETS,
        }
    }

    fn games_per_pairing(&self) -> u64 {
        self.rounds.map_or(MAX_GAMES, |rounds| rounds.saturating_mul(self.games_per_round).min(MAX_GAMES))
    }

    /// The number of places in a shard's list of games.
    pub fn places(&self, shard: Shard) -> u64 {
        let groups = self.games_per_pairing().div_ceil(self.group_size()).saturating_mul(self.pairings.len() as u64);
        groups.saturating_sub(shard.number() - 1).div_ceil(shard.count()).saturating_mul(self.group_size())
    }

    /// The number of games that a shard plays; `None` if only the SPRT ends them.
    pub fn game_count(&self, shard: Shard) -> Option<u64> {
        let places = self.places(shard);
        let last_groups = places.saturating_sub(self.group_size() * self.pairings.len() as u64)..places;
        let empty = last_groups.filter(|&place| self.fixture(shard, place).is_none()).count();
        self.rounds.map(|_| places - empty as u64)
    }

    /// Where a place in a shard's list lies in the whole match's.
    pub fn place_in_whole(&self, shard: Shard, place: u64) -> u64 {
        let size = self.group_size();
        (place / size * shard.count() + shard.number() - 1) * size + place % size
    }

    /// The game at a place in a shard's list. An odd number of paired games leaves the last pairs' second places empty.
    pub fn fixture(&self, shard: Shard, place: u64) -> Option<Fixture> {
        if place >= self.places(shard) {
            return None;
        }
        let place = self.place_in_whole(shard, place);
        if let Some(encounters) = &self.encounters {
            let games = self.games_per_pairing().saturating_mul(self.pairings.len() as u64);
            return (place < games).then(|| encounters.fixture(self, place));
        }
        let size = self.group_size();
        let group = place / size;
        let leg = place % size;
        // A cycle has one group of each pairing.
        let cycle = group / self.pairings.len() as u64;
        let pairing = group % self.pairings.len() as u64;
        let earlier_games = cycle * size + leg;
        if earlier_games >= self.games_per_pairing() {
            return None;
        }
        let empty_in_group = ((cycle + 1) * size).saturating_sub(self.games_per_pairing());
        let (turn, opening) = match self.grouping {
            Grouping::FiveSets => (leg + mix(self.seed ^ mix(group)) % 2, cycle * SETS.div_ceil(2) + leg / 2),
            _ => (earlier_games, cycle),
        };
        let [first, second] = self.pairings[pairing as usize];
        Some(Fixture {
            number: place + 1 - pairing * empty_in_group,
            round: earlier_games / self.games_per_round + 1,
            pairing: pairing as usize,
            players: if turn % 2 == 0 { [first, second] } else { [second, first] },
            opening,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn games(schedule: &Schedule, shard: Shard) -> Vec<Fixture> {
        let games: Vec<_> =
            (0..schedule.places(shard) + 9).filter_map(|place| schedule.fixture(shard, place)).collect();
        assert_eq!(Some(games.len() as u64), schedule.game_count(shard));
        games
    }

    #[test]
    fn shards_share_out_every_game_once() {
        let shapes = [(Grouping::Single, 1), (Grouping::Pair, 2), (Grouping::Pair, 3), (Grouping::FiveSets, SETS)];
        for (grouping, games_per_round) in shapes {
            for pairings in [pairings(2, None), pairings(4, None), pairings(5, Some(2))] {
                let total = 7 * games_per_round * pairings.len() as u64;
                let schedule =
                    Schedule { pairings, rounds: Some(7), games_per_round, grouping, seed: 3, encounters: None };
                let whole = games(&schedule, Shard::WHOLE);
                assert!(whole.iter().map(|game| game.number).eq(1..=total), "{schedule:?}");
                for count in [2, 4, 9] {
                    let shard = |number| games(&schedule, format!("{number}/{count}").parse().unwrap());
                    let mut parts: Vec<_> = (1..=count).flat_map(shard).collect();
                    parts.sort_by_key(|game| game.number);
                    assert_eq!(parts, whole);
                }
            }
        }
    }

    #[test]
    fn a_gauntlet_pairs_only_its_leaders() {
        assert_eq!(pairings(3, Some(1)), [[0, 1], [0, 2]]);
        assert_eq!(pairings(3, None), [[0, 1], [0, 2], [1, 2]]);
    }
}
