//! What it takes to be a game's engine.

use super::{Game, Record};
use crate::game::limits::{Limits, Signals};
use crate::game::report::{Best, Report};
use crate::game::settings::{Notice, Settings};

/// One request to find a move.
pub struct Search<'a, G: Game> {
    pub record: &'a Record<G>,
    /// The legal moves to choose from; never empty.
    pub root_moves: &'a [G::Move],
    pub limits: &'a Limits,
    pub signals: &'a Signals,
}

/// An engine for `G`. `default` must be cheap: tables wait for `configure`, which precedes the first search.
pub trait Searcher<G: Game>: Default + Send + 'static {
    /// Like `default`, where one type has several sets of rules: for those of `start`.
    fn for_game(_start: &G) -> Self {
        Self::default()
    }

    /// Applies the options. Repeating the same ones must cost nothing.
    fn configure(&mut self, settings: &Settings) -> Vec<Notice>;

    /// Forgets all that earlier searches learned, so that a search by nodes repeats exactly.
    fn forget(&mut self);

    /// Returns as soon as a limit or a signal says so, always with a move.
    ///
    /// It reports at least one line, and the last of rank 1 begins with the answer. Each completed
    /// iteration reports exact lines of ranks 1, 2, .. in order and of one depth.
    fn think(&mut self, search: &Search<'_, G>, report: &mut dyn FnMut(&Report<G::Move>)) -> Best<G::Move>;

    /// What the user should hear about the searches so far, such as a table found damaged.
    fn take_notices(&mut self) -> Vec<Notice> {
        Vec::new()
    }

    /// The static evaluation as lines for a person to read.
    fn describe_evaluation(&mut self, position: &G) -> String;
}
