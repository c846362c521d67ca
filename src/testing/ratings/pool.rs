//! The results in PGN files: who met whom, and which games were pairs from one opening.

use std::collections::VecDeque;
use std::io::Read;

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::Meeting;
use crate::game::Side;
use crate::game::messages::{Lang, Say};
use crate::records::named_game;
use crate::records::read::{GameResult, Games, MoveDialect, ReadError, Sheet};

/// One of the games of two players, as much as pairing it needs.
#[derive(Clone, Copy)]
struct DuelGame {
    white: usize,
    /// For White.
    half_points: usize,
    start: u32,
    /// What the two games of a pair should share beside their start.
    round: u32,
}

#[derive(Default)]
pub struct Pool {
    pub names: IndexSet<String>,
    /// White's results, by White and Black.
    results: FxHashMap<[usize; 2], [u64; 3]>,
    /// Every game, for as long as there are only two players.
    duel: Vec<DuelGame>,
    /// Those that are unfinished, or were forfeited unplayed.
    pub left_out: u64,
}

impl Pool {
    /// `refuse` hears of each game that cannot be rated.
    pub fn read(&mut self, input: impl Read, refuse: &mut dyn FnMut(String)) -> Result<(), ReadError> {
        for sheet in Games::new(input, MoveDialect::Chess).with_variants(named_game::dialect).without_moves() {
            let mut sheet = sheet?;
            named_game::migrate(&mut sheet);
            if let Err(reason) = self.add(&sheet) {
                refuse(format!("line {}: {reason}", sheet.flaw.as_ref().map_or(sheet.line, |flaw| flaw.line)));
            }
        }
        Ok(())
    }

    fn add(&mut self, sheet: &Sheet) -> Result<(), String> {
        if let Some(flaw) = &sheet.flaw {
            return Err(flaw.kind.say(Lang::English));
        }
        let read = |text| {
            [MoveDialect::Chess, MoveDialect::Pdn, MoveDialect::Transcript]
                .into_iter()
                .find_map(|dialect| GameResult::parse_in(text, dialect))
        };
        let result = match (sheet.tag("Result").map(read), sheet.result) {
            (Some(Some(result)), _) | (_, Some(result)) => result,
            _ => return Err("the game has no result that can be read".to_owned()),
        };
        if matches!(result, GameResult::Unfinished | GameResult::Forfeit(_)) {
            self.left_out += 1;
            return Ok(());
        }
        let name = |tag| sheet.tag(tag).map(str::trim).filter(|name| !["", "?"].contains(name));
        let (Some(white), Some(black)) = (name("White"), name("Black")) else {
            return Err("the game does not name both players".to_owned());
        };
        if white == black {
            return Err("both players have one name".to_owned());
        }
        let players = [white, black]
            .map(|name| self.names.get_index_of(name).unwrap_or_else(|| self.names.insert_full(name.to_owned()).0));
        let half_points = result.winner().map_or(1, |winner| if winner == Side::White { 2 } else { 0 });
        self.results.entry(players).or_default()[half_points] += 1;
        if self.names.len() == 2 {
            let hash = |tag| crc32fast::hash(sheet.tag(tag).unwrap_or_default().as_bytes());
            let pair =
                sheet.tag("GameNumber").and_then(|number| number.parse().ok()).map(|number: u32| number.div_ceil(2));
            self.duel.push(DuelGame {
                white: players[0],
                half_points,
                start: hash("FEN"),
                round: pair.unwrap_or(hash("Round")),
            });
        }
        Ok(())
    }

    pub fn meetings(&self) -> Vec<Meeting> {
        let mut meetings: Vec<Meeting> =
            self.results.iter().map(|(&players, &results)| Meeting { players, results }).collect();
        meetings.sort_unstable_by_key(|meeting| meeting.players);
        meetings
    }

    /// Each player's losses, draws and wins.
    pub fn totals(&self) -> Vec<[u64; 3]> {
        let mut totals = vec![[0; 3]; self.names.len()];
        for (&[white, black], results) in &self.results {
            for (half_points, count) in results.iter().enumerate() {
                totals[white][half_points] += count;
                totals[black][2 - half_points] += count;
            }
        }
        totals
    }

    /// The losses, draws and wins of `player` against `opponent`.
    pub fn results_between(&self, player: usize, opponent: usize) -> [u64; 3] {
        let [white, black] = [[player, opponent], [opponent, player]]
            .map(|players| self.results.get(&players).copied().unwrap_or_default());
        std::array::from_fn(|half_points| white[half_points] + black[2 - half_points])
    }

    /// The pairs in which the first of exactly two players scored 0, ½, 1, 1½ and 2.
    ///
    /// Games from one start with the colours swapped are paired within a round, and those that are left in their order.
    pub fn pentanomial(&self) -> Option<[u64; 5]> {
        let mut counts = [0; 5];
        let mut is_paired = vec![false; self.duel.len()];
        for heeds_round in [true, false] {
            let mut waiting: FxHashMap<_, VecDeque<usize>> = FxHashMap::default();
            for (index, game) in self.duel.iter().enumerate() {
                let key = |white: usize| (white, game.start, heeds_round.then_some(game.round));
                if is_paired[index] {
                    continue;
                }
                let Some(other) = waiting.get_mut(&key(1 - game.white)).and_then(VecDeque::pop_front) else {
                    waiting.entry(key(game.white)).or_default().push_back(index);
                    continue;
                };
                let for_first = |game: DuelGame| if game.white == 0 { game.half_points } else { 2 - game.half_points };
                counts[for_first(*game) + for_first(self.duel[other])] += 1;
                is_paired[index] = true;
                is_paired[other] = true;
            }
        }
        (self.names.len() == 2 && counts != [0; 5]).then_some(counts)
    }
}
