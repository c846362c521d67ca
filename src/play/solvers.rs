//! What the solver can prove of a position's moves while a person waits.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, ensure};
use serde::Serialize;

use super::LiveGame;
use crate::catalogue::{Driver, GameInfo, Spelling, real_rules};
use crate::game::limits::Signals;
use crate::game::messages::{Lang, Say, Text};
use crate::records::notation::Notation;
use crate::solve::{self, Progress, Request, Solution, Watcher, Wdl};
use crate::support::system::{available_memory, core_count};

/// About as many moves as the solver makes in [`TIME_LIMIT`]. It begins no table that needs more.
const WORK: u64 = 25_000_000;
const TIME_LIMIT: Duration = Duration::from_secs(4);
/// Tables that someone has built and named may be larger than those built on the way.
const MEMORY_FOR_TABLES: u64 = 2 << 30;
/// An ending with more positions in its tables is not offered.
const MOST_POSITIONS: u64 = 400_000_000;
const POSITIONS_A_SECOND: u64 = 400_000;
/// How many games keep their tables and proofs between questions.
const KEPT: usize = 2;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct ProvedMove {
    #[serde(rename = "move")]
    legal: String,
    text: String,
    value: Wdl,
    plies: Option<u16>,
    margin: Option<i16>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ProvedMoves {
    /// The moves whose value is proved, best first.
    moves: Vec<ProvedMove>,
    /// Who wins, if that is proved.
    verdict: Option<String>,
    /// The first player's score by that verdict.
    share: Option<f64>,
    /// Whether nothing is left to prove.
    is_complete: bool,
    /// A rule that the values leave out.
    caveat: Option<String>,
    /// Where there is no verdict: why, and how to get one.
    outlook: Option<String>,
    can_build: bool,
}

struct SolveTimer<'a>(&'a Signals);

impl Watcher for SolveTimer<'_> {
    fn should_stop(&self) -> bool {
        self.0.is_stopped() || self.0.elapsed() > TIME_LIMIT
    }
}

/// Tells the page how far a build has come.
struct BuildWatcher<'a> {
    signals: &'a Signals,
    expected: Duration,
    share: &'a Mutex<Option<f64>>,
}

impl Watcher for BuildWatcher<'_> {
    fn should_stop(&self) -> bool {
        self.signals.is_stopped()
    }

    /// A search does not know how much is left, so the bar goes by the time, ever more slowly.
    fn progress(&self, progress: Progress<'_>) {
        let by_time = (self.signals.elapsed().as_secs_f64() / self.expected.as_secs_f64()).tanh();
        let by_work = match progress {
            Progress::Building { done, planned, .. } => done as f64 / planned.max(1) as f64,
            Progress::Searching { .. } => 0.0,
        };
        let mut share = lock(self.share);
        *share = share.map(|share| share.max(by_time).max(by_work).min(0.99));
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The processor seconds that it takes to solve the driver's position, if that is within reach.
fn seconds_to_solve(driver: &mut dyn Driver) -> Option<u64> {
    let of_tables =
        driver.solver().jobs().ok().map(|jobs| jobs.iter().map(|job| job.positions).fold(0, u64::saturating_add));
    // Unless the position has a table itself, the tables below it decide nothing.
    let has_table = !matches!(
        driver.solver().look_up(&Request { work: 0, memory: 0, ..Request::default() }, &solve::Unwatched),
        Err(solve::Error::NoTable(_))
    );
    let of_ending = of_tables.filter(|&positions| has_table && positions <= MOST_POSITIONS);
    of_ending
        .map(|positions| positions / POSITIONS_A_SECOND + 1)
        .or(driver.game().solving.map(|effort| effort.seconds.into()))
}

/// Who wins, from a named side.
fn verdict(live: &LiveGame, solution: &Solution, lang: Lang) -> Option<(String, f64)> {
    let (winner, won) = match solution.proved.value() {
        Wdl::Unknown => return None,
        Wdl::Draw => return Some((format!("{}: {}", Text::PerfectPlay.say(lang), Text::ADraw.say(lang)), 0.5)),
        Wdl::Win => (live.turn(), solution.proved),
        Wdl::Loss => (!live.turn(), solution.proved.turned(false)),
    };
    let win = solution.win_in_words(&live.side_name(winner, lang), won, lang);
    Some((format!("{}: {win}", Text::PerfectPlay.say(lang)), winner.pick(1.0, 0.0)))
}

pub struct Solvers {
    /// Where `zeka solve --tables` has left tables.
    folder: Option<PathBuf>,
    /// Without that, this has a folder for each game whose tables were asked for.
    cache: Option<PathBuf>,
    /// By game id, the one last used last.
    idle: Mutex<Vec<(&'static str, Box<dyn Driver>)>>,
    /// How far the build has come, if there is one.
    building: Mutex<Option<f64>>,
}

impl Solvers {
    pub const fn new(folder: Option<PathBuf>) -> Solvers {
        Solvers { folder, cache: None, idle: Mutex::new(Vec::new()), building: Mutex::new(None) }
    }

    #[must_use]
    pub fn with_cache(self, cache: Option<PathBuf>) -> Solvers {
        Solvers { cache, ..self }
    }

    fn folder_for(&self, game: &GameInfo) -> Option<PathBuf> {
        self.folder.clone().or_else(|| Some(self.cache.as_ref()?.join(game.id)))
    }

    /// The solver that the last question left, or a new one, at the position of `live`.
    fn take(&self, live: &LiveGame) -> anyhow::Result<Box<dyn Driver>> {
        let kept = lock(&self.idle).extract_if(.., |(id, _)| *id == live.game.id).next();
        let mut driver = kept.map_or_else(|| live.game.driver(), |(_, driver)| driver);
        driver.reset();
        if let Some(start) = live.start() {
            driver.load(start)?;
        }
        for ply in live.plies() {
            driver.play(&ply.spelling.text)?;
        }
        Ok(driver)
    }

    fn keep(&self, driver: Box<dyn Driver>) {
        let mut idle = lock(&self.idle);
        idle.retain(|(id, _)| *id != driver.game().id);
        idle.push((driver.game().id, driver));
        if idle.len() > KEPT {
            idle.remove(0);
        }
    }

    /// Enough for the game's own tables, if the machine has that.
    fn memory_for(game: &GameInfo) -> u64 {
        let wanted = game.solving.map_or(0, |effort| u64::from(effort.megabytes) << 20).max(MEMORY_FOR_TABLES);
        wanted.min(available_memory().map_or(wanted, |free| free / 4 * 3))
    }

    pub fn build_progress(&self) -> Option<f64> {
        *lock(&self.building)
    }

    /// Solves the position however long that takes, and keeps the tables and proofs. False if it was stopped.
    pub fn build(&self, live: &LiveGame, lang: Lang, signals: &Signals) -> anyhow::Result<bool> {
        let mut driver = self.take(live)?;
        let seconds = seconds_to_solve(&mut *driver).with_context(|| Text::CannotSolve.say(lang))?;
        let folder = self.folder_for(live.game).with_context(|| Text::NeedsProgram.say(lang))?;
        let threads = core_count();
        let request =
            Request { threads, memory: Solvers::memory_for(live.game), folder: Some(folder), ..Request::default() };
        let is_busy = lock(&self.building).replace(0.0).is_some();
        ensure!(!is_busy, Text::BusyBuilding.say(lang));
        let expected = Duration::from_secs(seconds).div_f64(threads as f64);
        let solution = driver.solver().solve(&request, &BuildWatcher { signals, expected, share: &self.building });
        *lock(&self.building) = None;
        let solution = solution?;
        self.keep(driver);
        let is_solved = solution.proved.value() != Wdl::Unknown;
        ensure!(is_solved || signals.is_stopped(), Text::RanOutOfMemory.say(lang));
        Ok(is_solved)
    }

    /// Why a position has no verdict, and whether a build would give one.
    fn outlook(&self, driver: &mut dyn Driver, lang: Lang) -> (String, bool) {
        match seconds_to_solve(driver) {
            None => (Text::CannotSolve.say(lang), false),
            Some(_) if self.folder_for(driver.game()).is_none() => (Text::NeedsProgram.say(lang), false),
            Some(seconds) => (lang.fill(Text::CanBuild, &[&seconds.div_ceil(60 * core_count() as u64)]), true),
        }
    }

    /// A question that is asked again goes on from where the last one stopped.
    pub fn values(
        &self,
        live: &LiveGame,
        notation: Notation,
        lang: Lang,
        signals: &Signals,
    ) -> anyhow::Result<ProvedMoves> {
        let mut driver = self.take(live)?;
        let folder = self.folder_for(live.game).filter(|folder| folder.is_dir());
        let memory = if folder.is_some() { Solvers::memory_for(live.game) } else { Request::default().memory };
        let request = Request { all_moves: true, work: WORK, folder, memory, ..Request::default() };
        let solution = driver.solver().solve(&request, &SolveTimer(signals))?;
        let caveat = real_rules::caveat(&mut *driver, &solution, true, signals, lang);
        let (verdict, share) = verdict(live, &solution, lang).unzip();
        let (outlook, can_build) = verdict.is_none().then(|| self.outlook(&mut *driver, lang)).unzip();
        self.keep(driver);
        let shown = |solve::MoveValue { text, notation: written, proved }: solve::MoveValue| {
            let spelling = Spelling { text, notation: written };
            ProvedMove {
                text: live.written(&spelling, notation, lang),
                legal: spelling.text,
                value: proved.value(),
                plies: proved.plies(),
                margin: proved.score().filter(|_| solution.has_margin),
            }
        };
        Ok(ProvedMoves {
            moves: solution.moves.into_iter().map(shown).filter(|shown| shown.value != Wdl::Unknown).collect(),
            is_complete: solution.limit.is_none(),
            verdict,
            share,
            caveat,
            outlook,
            can_build: can_build == Some(true),
        })
    }
}
