//! A match as its user asked for it.

use std::path::PathBuf;
use std::time::Duration;

use serde::Serialize;

use super::PgnStyle;
use super::adjudication::Adjudication;
use super::book::Openings;
use super::convention::{Convention, is_default};
use super::encounters::EncounterRules;
use super::schedule::Grouping;
use super::stats::Sprt;
use super::time_control::MoveLimits;
use crate::catalogue::GameInfo;
use crate::game::shard::Shard;
use crate::testing::client::Setup;

/// One engine as it takes part.
#[derive(Clone, Debug, Serialize)]
pub struct Entrant {
    /// `None` takes the name that the engine gives.
    pub name: Option<String>,
    pub setup: Setup,
    pub pace: MoveLimits,
    pub ponders: bool,
    /// Whether each game gets a new process.
    pub restarts: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub manners: Manners,
    /// What its standard error is added to.
    #[serde(skip)]
    pub errors_file: Option<PathBuf>,
}

/// The keys of cutechess-cli that say how to treat an engine.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Manners {
    /// A Polyglot book that moves for it.
    pub book: Option<PathBuf>,
    /// The last move that may come from the book.
    pub book_moves: Option<usize>,
    pub scores_for_white: bool,
    /// Whether its word on the result stands.
    pub is_trusted: bool,
}

/// The settings that shape the games and their statistics. Runs that differ in any are different matches.
///
/// A saved match is known by a checksum of their JSON, so no field in them may be renamed or moved.
#[derive(Clone, Debug, Serialize)]
pub struct MatchTerms {
    #[serde(serialize_with = "game_id")]
    pub game: &'static GameInfo,
    pub entrants: Vec<Entrant>,
    /// How many engines play a gauntlet against the rest; `None` is a round robin.
    pub leaders: Option<usize>,
    pub rounds: Option<u64>,
    pub games_per_round: u64,
    pub grouping: Grouping,
    pub openings: Openings,
    pub adjudication: Adjudication,
    pub sprt: Option<Sprt>,
    pub counts_pairs: bool,
    /// `None` draws one.
    pub seed: Option<u64>,
    #[serde(skip_serializing_if = "is_default")]
    pub encounters: Option<EncounterRules>,
    #[serde(skip_serializing_if = "is_default")]
    pub convention: Convention,
}

fn game_id<S: serde::Serializer>(game: &&'static GameInfo, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(game.id)
}

/// Where the match is kept while it runs.
#[derive(Clone, Debug, Default)]
pub struct Storage {
    pub pgn: Option<PathBuf>,
    pub pgn_style: PgnStyle,
    /// Whether a new match empties the PGN file first.
    pub replaces_pgn: bool,
    /// The state file. `None` picks a name in `folder`, and removes the file when the match is over.
    pub state: Option<PathBuf>,
    pub folder: PathBuf,
    /// Whether it is an error if there is nothing to resume.
    pub must_resume: bool,
    /// Whether to start anew although there is a saved state.
    pub is_fresh: bool,
    /// The command line, saved so that the state file alone can resume the match.
    pub arguments: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Config {
    pub terms: MatchTerms,
    pub storage: Storage,
    pub shard: Shard,
    pub concurrency: usize,
    /// A rest after each game.
    pub pause: Duration,
    /// Whether each line that an engine prints is played through.
    pub checks_lines: bool,
    /// The processors to bind the boards to, in turn.
    pub processors: Vec<usize>,
}

impl MatchTerms {
    /// The time control, threads, table and book, as fastchess heads its results.
    pub(super) fn conditions(&self) -> String {
        let mut parts = Vec::new();
        parts.extend(self.of_each_entrant(&|entrant| Some(entrant.pace.to_string())));
        parts.extend(self.of_each_entrant(&|entrant| Some(format!("{}t", entrant.setup.option("Threads")?))));
        parts.extend(self.of_each_entrant(&|entrant| Some(format!("{}MB", entrant.setup.option("Hash")?))));
        parts.push(self.openings.title(self.game));
        parts.join(", ")
    }

    /// The entrants' values, each run of equal ones once; `None` unless all have one.
    fn of_each_entrant(&self, show: &dyn Fn(&Entrant) -> Option<String>) -> Option<String> {
        let mut values: Vec<String> = self.entrants.iter().map(show).collect::<Option<_>>()?;
        values.dedup();
        Some(values.join(" - "))
    }
}
