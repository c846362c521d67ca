//! What the solver can prove of a position's moves while a person waits.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use serde::Serialize;

use super::LiveGame;
use crate::catalogue::{Driver, Spelling, real_rules};
use crate::game::limits::Signals;
use crate::game::messages::Lang;
use crate::records::notation::Notation;
use crate::solve::{self, Request, Watcher, Wdl};

/// About as many moves as the solver makes in [`TIME_LIMIT`]. It begins no table that needs more.
const WORK: u64 = 25_000_000;
const TIME_LIMIT: Duration = Duration::from_secs(4);
/// Tables that someone has built and named may be larger than those built on the way.
const MEMORY_FOR_TABLES: u64 = 2 << 30;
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

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ProvedMoves {
    /// The moves whose value is proved, best first.
    moves: Vec<ProvedMove>,
    /// Whether nothing is left to prove.
    is_complete: bool,
    /// A rule that the values leave out.
    caveat: Option<String>,
}

struct SolveTimer<'a>(&'a Signals);

impl Watcher for SolveTimer<'_> {
    fn should_stop(&self) -> bool {
        self.0.is_stopped() || self.0.elapsed() > TIME_LIMIT
    }
}

pub struct Solvers {
    /// Where `zeka solve --tables` has left tables.
    folder: Option<PathBuf>,
    /// By game id, the one last used last.
    idle: Mutex<Vec<(&'static str, Box<dyn Driver>)>>,
}

impl Solvers {
    pub const fn new(folder: Option<PathBuf>) -> Solvers {
        Solvers { folder, idle: Mutex::new(Vec::new()) }
    }

    /// A question that is asked again goes on from where the last one stopped.
    pub fn values(
        &self,
        live: &LiveGame,
        notation: Notation,
        lang: Lang,
        signals: &Signals,
    ) -> anyhow::Result<ProvedMoves> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = idle().extract_if(.., |(id, _)| *id == live.game.id).next();
        let mut driver = kept.map_or_else(|| live.game.driver(), |(_, driver)| driver);
        driver.reset();
        if let Some(start) = live.start() {
            driver.load(start)?;
        }
        for ply in live.plies() {
            driver.play(&ply.spelling.text)?;
        }
        let mut request = Request { all_moves: true, work: WORK, folder: self.folder.clone(), ..Request::default() };
        if self.folder.is_some() {
            request.memory = MEMORY_FOR_TABLES;
        }
        let solution = driver.solver().solve(&request, &SolveTimer(signals))?;
        let caveat = real_rules::caveat(&mut *driver, &solution, true, signals, lang);
        let mut idle = idle();
        idle.push((live.game.id, driver));
        if idle.len() > KEPT {
            idle.remove(0);
        }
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
            caveat,
        })
    }
}
