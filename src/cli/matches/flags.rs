//! From the command line of cutechess-cli or fastchess to a match.

use std::collections::HashMap;
use std::path::{self, Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Error, bail, ensure};
use once_cell::unsync::OnceCell;

use super::display::Display;
use super::engines_json::EngineList;
use super::entrant::{entrant, name_as_fastchess};
use super::length::{Length, LengthFlags};
use super::words::{self, Field, Flag};
use super::{detect, groups};
use crate::catalogue::{self, Family, GameInfo};
use crate::game::shard::Shard;
use crate::support::files::is_stream;
use crate::support::system::{self, core_count};
use crate::support::text::quoted;
use crate::testing::matches::adjudication::{Adjudication, DrawRule};
use crate::testing::matches::book::Openings;
use crate::testing::matches::config::{Config, Entrant, MatchTerms, Storage};
use crate::testing::matches::convention::Convention;
use crate::testing::matches::schedule::Grouping;
use crate::testing::matches::stats::{EloModel, Sprt};
use crate::testing::matches::text::TextLayout;

const MAX_CONCURRENCY: i64 = 4_096;
const CONVENTIONS: [(&str, Convention); 4] = [
    ("zeka", Convention::Zeka),
    ("fastchess", Convention::Fastchess),
    ("cutechess-cli", Convention::Cutechess),
    ("cutechess", Convention::Cutechess),
];

/// A command line as it was written, before the defaults.
#[derive(Default)]
pub struct Flags<'a> {
    convention: Convention,
    engines: Vec<Vec<Field<'a>>>,
    each: Vec<Field<'a>>,
    /// Whether the engines were named without `-engine`.
    is_short: bool,
    game: Option<&'static GameInfo>,
    length: LengthFlags,
    counts_games: bool,
    openings: Openings,
    adjudication: Adjudication,
    sprt: Option<Sprt>,
    seed: Option<u64>,
    shard: Option<Shard>,
    concurrency: Option<usize>,
    pause: Duration,
    patience: Option<Duration>,
    checks_lines: bool,
    processors: Vec<usize>,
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
        let chosen = flags.iter().rfind(|flag| flag.name == "like");
        (parsed.convention, parsed.display.is_ambiguous) = match chosen {
            Some(flag) => (flag.single().and_then(|name| name.choice(&CONVENTIONS)).context("-like")?, false),
            None if parsed.is_short => (Convention::Zeka, false),
            None => detect::convention(&flags),
        };
        parsed.display.follow(parsed.convention);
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
        Ok(self.length.take(flag)?
            || self.take_play(flag)?
            || self.take_running(flag)?
            || self.take_files(flag)?
            || self.display.take(flag, &mut self.counts_games)?)
    }

    /// Takes in a flag about the games. False if it is none.
    fn take_play(&mut self, flag: &Flag<'a>) -> anyhow::Result<bool> {
        match flag.name {
            "engine" => self.engines.push(flag.fields().collect()),
            "each" => self.each.extend(flag.fields()),
            "variant" | "game" => self.game = Some(catalogue::find(flag.single()?.text()?)?),
            "like" => {}
            "quick" => self.take_quick(flag)?,
            "openings" => self.openings = groups::openings(flag, &mut self.length.policy)?,
            "srand" | "seed" => self.seed = Some(flag.single()?.count(0)?),
            "sprt" if self.convention == Convention::Cutechess => {
                self.sprt = Some(groups::sprt(flag, EloModel::Cutechess)?)
            }
            "sprt" => self.sprt = Some(groups::sprt(flag, EloModel::Normalized)?),
            "resign" => self.adjudication.resign = Some(groups::resign(flag)?),
            "draw" => self.adjudication.draw = Some(groups::draw(flag)?),
            "maxmoves" => self.adjudication.max_moves = Some(flag.single()?.count(0)?).filter(|&moves| moves > 0),
            "tb" => {
                self.adjudication.table_folders = flag.single()?.text()?.split(';').flat_map(env::split_paths).collect()
            }
            "tbpieces" => self.adjudication.table_pieces = Some(flag.single()?.count(0)?).filter(|&pieces| pieces > 0),
            "tbadjudicate" => {
                let results = [("BOTH", None), ("WIN_LOSS", Some(false)), ("DRAW", Some(true))];
                self.adjudication.tables_only_draws = flag.single()?.choice(&results)?;
            }
            "tbignore50" => self.adjudication.tables_ignore_fifty = flag.switch()?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// fastchess's shortcut for a long match between two engines.
    fn take_quick(&mut self, flag: &Flag<'a>) -> anyhow::Result<()> {
        for field in flag.fields() {
            match field.key {
                "cmd" => self.engines.push(vec![field, Field { key: "name", ..field }, Field::of("tc=10+0.1")]),
                "book" => {
                    self.openings =
                        Openings { file: Some(field.text()?.into()), is_shuffled: true, ..Openings::default() }
                }
                _ => return Err(field.unsupported("cmd and book")),
            }
        }
        self.length.rounds = Some(25_000);
        self.concurrency = Some(core_count().saturating_sub(2).max(1));
        self.adjudication.draw = Some(DrawRule { from_move: 30, moves: 8, score: 8 });
        self.display.layout = TextLayout::Cutechess;
        Ok(())
    }

    /// Takes in a flag about how the engines are run. False if it is none.
    fn take_running(&mut self, flag: &Flag<'a>) -> anyhow::Result<bool> {
        let milliseconds = || Ok::<_, Error>(Duration::from_millis(flag.single()?.count::<u32>(0)?.into()));
        match flag.name {
            "shard" => self.shard = Some(flag.single()?.text()?.parse().map_err(Error::msg)?),
            "concurrency" => {
                // To fastchess, 0 or less is so many fewer than there are cores.
                let cores = if self.convention == Convention::Fastchess { core_count() as i64 } else { 0 };
                let read = |text: &str| {
                    let count = text.parse().ok().map(|count: i64| if count > 0 { count } else { cores + count })?;
                    (1..=MAX_CONCURRENCY).contains(&count).then_some(count as usize)
                };
                self.concurrency =
                    Some(flag.single()?.read(format!("a whole number from 1 to {MAX_CONCURRENCY}"), read)?);
            }
            "wait" => self.pause = milliseconds()?,
            "startup-ms" | "ucinewgame-ms" | "ping-ms" => self.patience = self.patience.max(Some(milliseconds()?)),
            "check-mate-pvs" => self.checks_lines = flag.switch()?,
            "strict" => (self.checks_lines, self.display.is_strict) = (flag.switch()?, true),
            "use-affinity" if flag.values.is_empty() => self.processors = system::processors(),
            "use-affinity" => {
                let is_usable =
                    |list: &Vec<usize>| list.iter().all(|processor| system::processors().contains(processor));
                let read = |text: &str| groups::processors(text).filter(is_usable);
                self.processors = flag.single()?.read("a list of this machine's processors, such as 0,2-5", read)?;
            }
            // A failed engine is always replaced, any concurrency is allowed, a seed is drawn, and a book is held in memory.
            "recover" | "force-concurrency" | "randomseed" => _ = flag.switch()?,
            "bookmode" => flag.single()?.choice(&[("ram", ()), ("disk", ())])?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Takes in a flag about the PGN or the state file. False if it is none.
    fn take_files(&mut self, flag: &Flag<'a>) -> anyhow::Result<bool> {
        match flag.name {
            "pgnout" => groups::pgn_output(flag, &mut self.storage)?,
            "event" => self.storage.pgn_style.event = Some(flag.values.join(" ")),
            "site" => self.storage.pgn_style.site = Some(flag.values.join(" ")),
            "resume" => self.storage.must_resume = flag.switch()?,
            "fresh" => self.storage.is_fresh = flag.switch()?,
            "config" => {
                let (file, fields) = flag.file_and_fields();
                self.saved_state = file.map(Into::into).or(self.saved_state.take());
                for field in fields {
                    match field.key {
                        "outname" => self.storage.state = Some(field.text()?.into()),
                        "discard" => self.storage.is_fresh = field.is_on()?,
                        "stats" => self.storage.is_fresh |= !field.is_on()?,
                        _ => return Err(field.unsupported("file, outname, discard and stats")),
                    }
                }
            }
            // Every game is saved as it ends.
            "autosaveinterval" => _ = flag.single()?.count::<u64>(0)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn entrants(&self) -> anyhow::Result<Vec<Entrant>> {
        ensure!(self.engines.len() >= 2, "a match needs two engines: zeka match ENGINE_A ENGINE_B");
        let list = OnceCell::new();
        let settle = |own: &[Field<'a>]| {
            let given = if self.convention.is_zeka() { [&self.each, own].concat() } else { [own, &self.each].concat() };
            let stored = match given.iter().rfind(|field| field.key == "conf") {
                Some(field) => list.get_or_try_init(EngineList::load)?.words(field.text()?)?,
                None => Vec::new(),
            };
            let mut entrant = entrant(&stored.iter().map(|word| Field::of(word)).chain(given).collect::<Vec<_>>())?;
            entrant.pace.patience = self.patience.or(entrant.pace.patience);
            Ok::<_, Error>(entrant)
        };
        let mut entrants = Vec::new();
        for (own, number) in self.engines.iter().zip(1..) {
            entrants.push(settle(own).with_context(|| format!("engine {number}"))?);
        }
        if self.convention == Convention::Fastchess {
            name_as_fastchess(&mut entrants);
        }
        Ok(entrants)
    }

    fn terms(&self) -> anyhow::Result<MatchTerms> {
        let entrants = self.entrants()?;
        let is_set_for_chess960 =
            |entrant: &Entrant| entrant.setup.option("UCI_Chess960").is_some_and(|on| on.eq_ignore_ascii_case("true"));
        let usual = if entrants.iter().all(is_set_for_chess960) { catalogue::chess960() } else { catalogue::chess() };
        let game = self.game.unwrap_or(usual);
        let convention = self.convention;
        let Length { leaders, rounds, games_per_round, grouping, encounters } =
            self.length.settle(convention, game, entrants.len(), self.sprt.is_some())?;
        let mut openings = self.openings.clone();
        // Neither of the other programs plays the board games, which keep their random openings.
        if !convention.is_zeka() && openings.file.is_none() && game.family == Family::Chess {
            openings.plies.get_or_insert(0);
        }
        let counts_games = self.counts_games || (!convention.is_zeka() && self.display.layout == TextLayout::Cutechess);
        let has_own_book = entrants.iter().any(|entrant| entrant.manners.book.is_some());
        ensure!(game.is_standard_chess() || !has_own_book, "book= is for standard chess");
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
            openings,
            adjudication: self.adjudication.clone(),
            sprt: self.sprt,
            counts_pairs: grouping == Grouping::Pair && !counts_games,
            seed: self.seed,
            encounters,
            convention,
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
            ("-epdout", self.display.epd.as_ref().map(|(path, _)| path)),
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
        let Flags { pause, checks_lines, processors, display, .. } = self;
        Ok((Config { terms, storage, shard, concurrency, pause, checks_lines, processors }, display))
    }
}
