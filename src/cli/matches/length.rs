//! The flags that say which games are played, as each program means them.

use anyhow::{bail, ensure};

use super::words::Flag;
use crate::catalogue::GameInfo;
use crate::testing::matches::convention::Convention;
use crate::testing::matches::encounters::{EncounterRules, OpeningPolicy};
use crate::testing::matches::schedule::{Grouping, SETS};

const DEFAULT_ROUNDS: u64 = 50;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Format {
    #[default]
    RoundRobin,
    Gauntlet,
    Pyramid,
}

#[derive(Default)]
pub struct LengthFlags {
    format: Format,
    leaders: Option<usize>,
    pub rounds: Option<u64>,
    games: Option<u64>,
    repeats: Option<u64>,
    /// In fastchess `-repeat` is `-games`, and the later wins.
    games_or_repeats: Option<u64>,
    has_five_sets: bool,
    keeps_sides: bool,
    is_reversed: bool,
    pub policy: OpeningPolicy,
}

pub struct Length {
    pub leaders: Option<usize>,
    pub rounds: Option<u64>,
    pub games_per_round: u64,
    pub grouping: Grouping,
    pub encounters: Option<EncounterRules>,
}

impl LengthFlags {
    /// False if the flag is none of these.
    pub fn take(&mut self, flag: &Flag<'_>) -> anyhow::Result<bool> {
        match flag.name {
            "tournament" => {
                self.format = flag.single()?.choice(&[
                    ("roundrobin", Format::RoundRobin),
                    ("round-robin", Format::RoundRobin),
                    ("gauntlet", Format::Gauntlet),
                    ("pyramid", Format::Pyramid),
                ])?;
            }
            "seeds" => self.leaders = Some(flag.single()?.count::<usize>(0)?.max(1)),
            "rounds" => self.rounds = Some(flag.single()?.count(1)?),
            "games" => {
                self.games = Some(flag.single()?.count(1)?);
                self.games_or_repeats = self.games;
            }
            "repeat" => {
                self.repeats = Some(if flag.values.is_empty() { 2 } else { flag.single()?.count(1)? });
                self.games_or_repeats = self.repeats;
            }
            "sets" => self.has_five_sets = flag.single()?.choice(&[("5", true)])?,
            "noswap" => self.keeps_sides = flag.switch()?,
            "reverse" => self.is_reversed = flag.switch()?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// An SPRT whose length is not given goes on until it ends.
    pub fn settle(
        &self,
        convention: Convention,
        game: &GameInfo,
        engines: usize,
        has_sprt: bool,
    ) -> anyhow::Result<Length> {
        let leaders = (self.format == Format::Gauntlet).then(|| self.leaders.unwrap_or(1));
        ensure!(leaders.is_none_or(|leaders| leaders < engines), "-seeds leaves the gauntlet no opponent");
        if convention.is_zeka() || self.has_five_sets {
            return self.as_zeka(game, leaders, has_sprt);
        }
        let (rounds, games, repeats) = match (convention, self.games_or_repeats.unwrap_or(2)) {
            (Convention::Cutechess, _) => {
                let rounds = self.rounds.or((!has_sprt || self.games > Some(2)).then_some(1));
                (rounds, self.games.unwrap_or(1), self.repeats.unwrap_or(1))
            }
            // It takes a large -games for -rounds.
            (_, many @ 3..) if self.rounds <= Some(2) => {
                (Some(many), self.rounds.unwrap_or(2), self.rounds.unwrap_or(2))
            }
            (_, games) => (self.rounds.or((!has_sprt).then_some(2)), games, games),
        };
        let keeps_opening = repeats % 2 == 0 || self.policy != OpeningPolicy::Default;
        let has_pairs = keeps_opening && (games % 2 == 0 || (engines == 2 && convention == Convention::Cutechess));
        let encounters = EncounterRules {
            convention,
            is_pyramid: self.format == Format::Pyramid,
            repeats,
            policy: self.policy,
            swaps_sides: !self.keeps_sides,
            is_reversed: self.is_reversed,
        };
        let grouping = if has_pairs { Grouping::Pair } else { Grouping::Single };
        Ok(Length { leaders, rounds, games_per_round: games, grouping, encounters: Some(encounters) })
    }

    fn as_zeka(&self, game: &GameInfo, leaders: Option<usize>, has_sprt: bool) -> anyhow::Result<Length> {
        let is_foreign =
            self.keeps_sides || self.is_reversed || self.format == Format::Pyramid || self.repeats > Some(2);
        if is_foreign || self.policy == OpeningPolicy::Encounter {
            bail!("-noswap, -reverse, -repeat above 2, pyramid and policy=encounter need -like cutechess-cli");
        }
        let repeats = self.repeats == Some(2);
        let (games_per_round, grouping) = match self.games.unwrap_or(2) {
            _ if self.has_five_sets => {
                ensure!(game.look().sets > 1, "-sets is Mangala's form of match: it needs -variant mangala");
                ensure!(self.games.is_none() && !repeats, "-sets takes the place of -games and -repeat");
                (SETS, Grouping::FiveSets)
            }
            games if games % 2 == 0 || repeats => (games, Grouping::Pair),
            games => (games, Grouping::Single),
        };
        // -games alone is the length of the match.
        let default_rounds = match self.games {
            Some(3..) => Some(1),
            _ if has_sprt => None,
            Some(_) => Some(1),
            None => Some(DEFAULT_ROUNDS),
        };
        Ok(Length { leaders, rounds: self.rounds.or(default_rounds), games_per_round, grouping, encounters: None })
    }
}
