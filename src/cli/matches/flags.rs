//! From the command line of cutechess-cli or fastchess to a match.

use std::collections::HashMap;
use std::path::{self, Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Error, bail, ensure};

use super::console::Display;
use super::entrant::entrant;
use super::groups;
use super::words::{self, Field, Flag};
use crate::catalogue::{self, GameInfo};
use crate::game::shard::Shard;
use crate::support::files::is_stream;
use crate::support::system::core_count;
use crate::support::text::quoted;
use crate::testing::matches::adjudication::Adjudication;
use crate::testing::matches::book::Openings;
use crate::testing::matches::config::{Config, Entrant, MatchTerms, Storage};
use crate::testing::matches::schedule::{Grouping, SETS};
use crate::testing::matches::stats::Sprt;
use crate::testing::matches::text::TextLayout;

const DEFAULT_ROUNDS: u64 = 50;
const MAX_CONCURRENCY: u64 = 4_096;

/// A command line as it was written, before the defaults.
#[derive(Default)]
pub struct Flags<'a> {
    engines: Vec<Vec<Field<'a>>>,
    each: Vec<Field<'a>>,
    /// Whether the engines were named without `-engine`.
    is_short: bool,
    game: Option<&'static GameInfo>,
    is_gauntlet: bool,
    leaders: Option<usize>,
    rounds: Option<u64>,
    games: Option<u64>,
    repeats: bool,
    has_five_sets: bool,
    counts_games: bool,
    openings: Openings,
    adjudication: Adjudication,
    sprt: Option<Sprt>,
    seed: Option<u64>,
    shard: Option<Shard>,
    concurrency: Option<usize>,
    pause: Duration,
    /// The state file to read from, where that is named apart from the one to write.
    pub saved_state: Option<PathBuf>,
    pub storage: Storage,
    pub display: Display,
}

fn is_plain(path: &&PathBuf) -> bool {
    !is_stream(path)
}

/// An engine that ponders runs beside its opponent.
fn cores_needed(entrant: &Entrant) -> usize {
    let threads: usize = entrant.setup.option("Threads").and_then(|value| value.parse().ok()).unwrap_or(1);
    threads.max(1).saturating_mul(if entrant.ponders { 2 } else { 1 })
}

impl<'a> Flags<'a> {
    pub fn parse(words: &'a [String]) -> anyhow::Result<Flags<'a>> {
        let (commands, flags) = words::split(words);
        let engines = commands.iter().map(|command| vec![Field { key: "cmd", value: Some(command) }]).collect();
        let mut parsed = Flags { engines, is_short: !commands.is_empty(), ..Flags::default() };
        for flag in flags {
            let is_known = parsed.take(&flag).with_context(|| format!("-{}", flag.name))?;
            ensure!(
                is_known,
                "{} is not supported; 'zeka match --help' lists the flags",
                quoted(&format!("-{}", flag.name))
            );
        }
        parsed.storage.arguments = words.to_vec();
        Ok(parsed)
    }

    pub fn has_engines(&self) -> bool {
        !self.engines.is_empty()
    }

    /// False if the flag is unknown.
    fn take(&mut self, flag: &Flag<'a>) -> anyhow::Result<bool> {
        Ok(self.take_play(flag)? || self.take_files(flag)? || self.take_display(flag)?)
    }

    /// Takes in a flag about the games. False if it is none.
    fn take_play(&mut self, flag: &Flag<'a>) -> anyhow::Result<bool> {
        match flag.name {
            "engine" => self.engines.push(flag.fields().collect()),
            "each" => self.each.extend(flag.fields()),
            "variant" | "game" => self.game = Some(catalogue::find(flag.single()?.text()?)?),
            "tournament" => {
                let kinds = [("roundrobin", false), ("round-robin", false), ("gauntlet", true)];
                self.is_gauntlet = flag.single()?.choice(&kinds)?;
            }
            "seeds" => self.leaders = Some(flag.single()?.count(1)?),
            "rounds" => self.rounds = Some(flag.single()?.count(1)?),
            "games" => self.games = Some(flag.single()?.count(1)?),
            "repeat" if flag.values.is_empty() => self.repeats = true,
            "repeat" => self.repeats = flag.single()?.choice(&[("1", false), ("2", true)])?,
            "sets" => self.has_five_sets = flag.single()?.choice(&[("5", true)])?,
            "openings" => self.openings = groups::openings(flag)?,
            "srand" | "seed" => self.seed = Some(flag.single()?.count(0)?),
            "sprt" => self.sprt = Some(groups::sprt(flag)?),
            "resign" => self.adjudication.resign = Some(groups::resign(flag)?),
            "draw" => self.adjudication.draw = Some(groups::draw(flag)?),
            "maxmoves" => self.adjudication.max_moves = Some(flag.single()?.count(0)?).filter(|&moves| moves > 0),
            "tb" => {
                self.adjudication.table_folders = flag.single()?.text()?.split(';').flat_map(env::split_paths).collect()
            }
            "tbpieces" => self.adjudication.table_pieces = Some(flag.single()?.count(3)?),
            "tbignore50" => self.adjudication.tables_ignore_fifty = flag.switch()?,
            "shard" => self.shard = Some(flag.single()?.text()?.parse().map_err(Error::msg)?),
            "concurrency" => {
                let wanted = format!("a whole number from 1 to {MAX_CONCURRENCY}");
                self.concurrency = Some(flag.single()?.count_in(1..=MAX_CONCURRENCY, wanted)?);
            }
            "wait" => self.pause = Duration::from_millis(flag.single()?.count::<u32>(0)?.into()),
            // A failed engine is always replaced, and any concurrency is allowed.
            "recover" | "force-concurrency" => _ = flag.switch()?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Takes in a flag about the PGN or the state file. False if it is none.
    fn take_files(&mut self, flag: &Flag<'a>) -> anyhow::Result<bool> {
        match flag.name {
            "pgnout" => groups::pgn_output(flag, &mut self.storage)?,
            "event" => self.storage.pgn_style.event = Some(flag.single()?.text()?.to_owned()),
            "site" => self.storage.pgn_style.site = Some(flag.single()?.text()?.to_owned()),
            "resume" => self.storage.must_resume = flag.switch()?,
            "fresh" => self.storage.is_fresh = flag.switch()?,
            "config" => {
                let (file, fields) = flag.file_and_fields();
                self.saved_state = file.map(Into::into).or(self.saved_state.take());
                for field in fields {
                    match field.key {
                        "outname" => self.storage.state = Some(field.text()?.into()),
                        "discard" => self.storage.is_fresh = field.is_on()?,
                        _ => return Err(field.unsupported("file, outname and discard")),
                    }
                }
            }
            // Every game is saved as it ends.
            "autosaveinterval" => _ = flag.single()?.count::<u64>(0)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Takes in a flag about what is shown. False if it is none.
    fn take_display(&mut self, flag: &Flag<'a>) -> anyhow::Result<bool> {
        let display = &mut self.display;
        let (file, fields) = flag.file_and_fields();
        match flag.name {
            "json" => display.json = Some(file.filter(|_| fields.is_empty()).context("it takes one file")?.into()),
            "report" => {
                ensure!(!flag.values.is_empty(), "a file is missing");
                display.report = file.map(Into::into).or(display.report.take());
                for field in fields {
                    ensure!(field.key == "penta", field.unsupported("file and penta"));
                    self.counts_games = !field.is_on()?;
                }
            }
            "log" => {
                display.log = Some(file.context("file= is missing")?.into());
                for field in fields {
                    match field.key {
                        "engine" => display.logs_all_lines |= field.is_on()?,
                        "level" => display.logs_all_lines |= field.text()? == "trace",
                        "realtime" => _ = field.is_on()?,
                        _ => return Err(field.unsupported("file, engine, level and realtime")),
                    }
                }
            }
            "debug" => display.logs_all_lines = flag.values == ["all"] || flag.switch()?,
            "output" => {
                for field in flag.fields() {
                    ensure!(field.key == "format", field.unsupported("format"));
                    display.layout =
                        field.choice(&[("fastchess", TextLayout::Fastchess), ("cutechess", TextLayout::Cutechess)])?;
                }
            }
            "ratinginterval" => display.rating_interval = Some(flag.single()?.count(0)?),
            "scoreinterval" => display.score_interval = Some(flag.single()?.count(0)?),
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn entrants(&self) -> anyhow::Result<Vec<Entrant>> {
        ensure!(self.engines.len() >= 2, "a match needs two engines: zeka match ENGINE_A ENGINE_B");
        let mut entrants = Vec::new();
        for (own_fields, number) in self.engines.iter().zip(1..) {
            let fields = [self.each.as_slice(), own_fields].concat();
            entrants.push(entrant(&fields).with_context(|| format!("engine {number}"))?);
        }
        Ok(entrants)
    }

    /// The rounds, the games in each, and how they are grouped.
    fn length(&self, game: &GameInfo) -> anyhow::Result<(Option<u64>, u64, Grouping)> {
        let (games, grouping) = match self.games.unwrap_or(2) {
            _ if self.has_five_sets => {
                ensure!(game.look().sets > 1, "-sets is Mangala's form of match: it needs -variant mangala");
                ensure!(self.games.is_none() && !self.repeats, "-sets takes the place of -games and -repeat");
                (SETS, Grouping::FiveSets)
            }
            games if games % 2 == 0 || self.repeats => (games, Grouping::Pair),
            games => (games, Grouping::Single),
        };
        // For cutechess-cli, -games alone is the length of the match.
        let default_rounds = match self.games {
            Some(3..) => Some(1),
            _ if self.sprt.is_some() => None,
            Some(_) => Some(1),
            None => Some(DEFAULT_ROUNDS),
        };
        Ok((self.rounds.or(default_rounds), games, grouping))
    }

    fn terms(&self) -> anyhow::Result<MatchTerms> {
        let entrants = self.entrants()?;
        let is_set_for_chess960 =
            |entrant: &Entrant| entrant.setup.option("UCI_Chess960").is_some_and(|on| on.eq_ignore_ascii_case("true"));
        let usual = if entrants.iter().all(is_set_for_chess960) { catalogue::chess960() } else { catalogue::chess() };
        let game = self.game.unwrap_or(usual);
        let (rounds, games_per_round, grouping) = self.length(game)?;
        let leaders = self.is_gauntlet.then(|| self.leaders.unwrap_or(1));
        ensure!(leaders.is_none_or(|leaders| leaders < entrants.len()), "-seeds leaves the gauntlet no opponent");
        ensure!(self.sprt.is_none() || entrants.len() == 2, "-sprt compares exactly two engines");
        ensure!(
            game.has_fide_rules() || self.adjudication.table_folders.is_empty(),
            "-tb is for chess and chess960 only"
        );
        if rounds.is_none() && self.shard.is_some_and(|shard| shard != Shard::WHOLE) {
            bail!("-shard needs -rounds: no shard can tell when the whole SPRT has reached a bound");
        }
        Ok(MatchTerms {
            game,
            entrants,
            leaders,
            rounds,
            games_per_round,
            grouping,
            openings: self.openings.clone(),
            adjudication: self.adjudication.clone(),
            sprt: self.sprt,
            counts_pairs: grouping == Grouping::Pair && !self.counts_games,
            seed: self.seed,
        })
    }

    /// Refuses a file that two flags name, since one would destroy what the other keeps there.
    fn check_files_differ(&self) -> anyhow::Result<()> {
        let files = [
            ("-openings", self.openings.file.as_ref()),
            ("-pgnout", self.storage.pgn.as_ref()),
            ("-config", self.saved_state.as_ref().or(self.storage.state.as_ref())),
            ("-json", self.display.json.as_ref()),
            ("-report", self.display.report.as_ref()),
            ("-log", self.display.log.as_ref()),
        ];
        let mut flags_by_file = HashMap::new();
        for (flag, path) in files {
            let Some(path) = path.filter(is_plain) else { continue };
            let full = fs::canonicalize(path).or_else(|_| path::absolute(path))?;
            if let Some(other) = flags_by_file.insert(full, flag) {
                bail!("{other} and {flag} both name the file {}", path.display());
            }
        }
        Ok(())
    }

    pub fn into_config(self) -> anyhow::Result<(Config, Display)> {
        self.check_files_differ()?;
        let terms = self.terms()?;
        let cores_per_board = terms.entrants.iter().map(cores_needed).max().unwrap_or(1);
        let boards_that_fit = (core_count() / cores_per_board).max(1);
        let concurrency = self.concurrency.unwrap_or(if self.is_short { boards_that_fit } else { 1 });
        let outputs = [&self.storage.pgn, &self.display.json, &self.display.report];
        let first_file = outputs.into_iter().flatten().find(is_plain);
        let folder = first_file.and_then(|path| path.parent()).unwrap_or(Path::new(""));
        let storage = Storage {
            folder: folder.to_owned(),
            state: self.saved_state.or(self.storage.state.clone()),
            ..self.storage.clone()
        };
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        Ok((Config { terms, storage, shard, concurrency, pause: self.pause }, self.display))
    }
}
