//! The order of games in fastchess and cutechess-cli: a pairing plays all its games of a round in one encounter.

use serde::{Deserialize, Serialize};

use super::convention::Convention;
use super::schedule::{Fixture, Schedule};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OpeningPolicy {
    /// A new opening when the last has been repeated enough, or the pairing changes.
    #[default]
    Default,
    Encounter,
    Round,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EncounterRules {
    pub convention: Convention,
    /// Whether each engine meets those before it, one engine a round.
    pub is_pyramid: bool,
    /// How many games an opening serves.
    pub repeats: u64,
    pub policy: OpeningPolicy,
    pub swaps_sides: bool,
    pub is_reversed: bool,
}

/// A pairing's place in each cycle of the tournament.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Slot {
    /// From 0.
    round: u64,
    later_engine_begins: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Encounters {
    rules: EncounterRules,
    /// One for each of [`Schedule::pairings`].
    slots: Vec<Slot>,
}

/// The circle method: the first engine stays, and the others go round it. Each item is a round, White and Black.
fn circle(engines: usize) -> Vec<(usize, usize, usize)> {
    let seats = engines.next_multiple_of(2);
    let mut games = Vec::new();
    for round in 0..seats - 1 {
        let seated = |seat: usize| if seat == 0 { 0 } else { 1 + (seat - 1 + seats - 1 - round) % (seats - 1) };
        games.extend((0..seats / 2).map(|table| (round, seated(table), seated(seats - 1 - table))));
    }
    games.retain(|&(_, white, black)| white.max(black) < engines);
    games
}

impl Encounters {
    /// With the pairings in their order of play. `leaders` makes a gauntlet.
    pub fn new(rules: EncounterRules, engines: usize, leaders: Option<usize>) -> (Encounters, Vec<[usize; 2]>) {
        let mut games = Vec::new();
        match (rules.convention, leaders) {
            _ if rules.is_pyramid => {
                (1..engines).for_each(|newest| games.extend((0..newest).map(|older| (newest - 1, newest, older))));
            }
            (Convention::Cutechess, None) => games = circle(engines),
            _ => {
                for first in 0..leaders.unwrap_or(engines) {
                    // In fastchess the leaders of a gauntlet meet each other too.
                    let second = leaders.filter(|_| rules.convention == Convention::Cutechess).unwrap_or(first + 1);
                    games.extend((second..engines).map(|second| (0, first, second)));
                }
            }
        }
        let slot = |&(round, white, black): &(usize, usize, usize)| Slot {
            round: round as u64,
            later_engine_begins: white > black,
        };
        let pairings = games.iter().map(|&(_, white, black)| [white.min(black), white.max(black)]).collect();
        (Encounters { rules, slots: games.iter().map(slot).collect() }, pairings)
    }

    pub fn convention(&self) -> Convention {
        self.rules.convention
    }

    pub(super) fn fits(&self, schedule: &Schedule) -> bool {
        self.slots.len() == schedule.pairings.len() && self.rules.repeats > 0
    }

    /// The game after `earlier` others.
    pub(super) fn fixture(&self, schedule: &Schedule, earlier: u64) -> Fixture {
        let EncounterRules { convention, repeats, policy, swaps_sides, is_reversed, .. } = self.rules;
        let games = schedule.games_per_round;
        let pairings = self.slots.len() as u64;
        let encounter = earlier / games;
        let leg = earlier % games;
        let cycle = encounter / pairings;
        let pairing = (encounter % pairings) as usize;
        let slot = self.slots[pairing];
        let (round, opening, swaps, reversals) = if convention == Convention::Cutechess {
            let round = cycle * self.slots.last().map_or(1, |last| last.round + 1) + slot.round;
            let opening = match policy {
                OpeningPolicy::Round => round,
                OpeningPolicy::Encounter if pairings == 1 => 0,
                OpeningPolicy::Encounter => encounter,
                OpeningPolicy::Default if pairings == 1 => earlier / repeats,
                OpeningPolicy::Default => encounter * games.div_ceil(repeats) + leg / repeats,
            };
            // It reverses a pairing each time that it comes up after another.
            (round, opening, cycle * games + leg, if pairings == 1 { 1 } else { cycle + 1 })
        } else {
            (encounter, encounter, earlier, 1)
        };
        let turns =
            u64::from(slot.later_engine_begins) + u64::from(swaps_sides) * swaps + u64::from(is_reversed) * reversals;
        let [first, second] = schedule.pairings[pairing];
        let players = if turns % 2 == 0 { [first, second] } else { [second, first] };
        Fixture { number: earlier + 1, round: round + 1, pairing, players, opening }
    }
}
