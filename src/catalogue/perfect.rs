//! Perfect play: where a solver's table exists or is quick to build, the engine chooses only among its best moves.

use std::time::Duration;

use super::Driver;
use crate::game::limits::{Limits, Signals};
use crate::game::report::Report;
use crate::game::score::{Bound, Score};
use crate::game::settings::{Evaluation, Settings};
use crate::solve::{Error, Method, Request, Solution, Watcher, Wdl};
use crate::support::system::available_memory;

const LONGEST_BUILD: Duration = Duration::from_secs(1);
/// With less time than this for a move, nothing is built.
const SHORTEST_BUILD: Duration = Duration::from_millis(20);
const WORK_PER_MILLISECOND: u64 = 12_000;
/// Finished tiers are kept, so tables are begun that may take this many moves' time.
const MOVES_TO_BUILD_IN: u32 = 4;
/// Building takes no more than this part of the time on the clock.
const CLOCK_SHARE: u32 = 20;

/// What a table says.
pub(super) struct Advice {
    /// Never empty.
    pub moves: Vec<String>,
    /// The true score, unless the search knows it better.
    score: Option<Score>,
    /// The whole way to the end of a won or lost game.
    line: Option<Vec<String>>,
}

impl Advice {
    /// Puts what the table knows in place of what the search guesses.
    pub fn amend(&self, score: &mut Score, line: &mut Vec<String>) {
        *score = self.score.unwrap_or(*score);
        if let Some(whole) = &self.line {
            line.clone_from(whole);
        }
    }

    pub fn amended(&self, mut report: Report<String>) -> Report<String> {
        self.amend(&mut report.score, &mut report.line);
        if let Some(score) = self.score {
            let chances = [1, 0, -1].map(|sign| 1000 * u32::from(score.to_value().signum() == sign));
            report.bound = Bound::Exact;
            report.wdl = report.wdl.and(Some(chances));
        }
        report
    }
}

struct Deadline<'a> {
    signals: &'a Signals,
    time: Option<Duration>,
}

impl Watcher for Deadline<'_> {
    fn should_stop(&self) -> bool {
        self.signals.is_stopped() || self.time.is_some_and(|time| self.signals.elapsed() >= time)
    }
}

/// Only a file that cannot be used is an error.
pub(super) fn consult(
    board: &mut dyn Driver,
    settings: &Settings,
    limits: &Limits,
    signals: &Signals,
) -> Result<Option<Advice>, Error> {
    let is_at_full_strength = settings.elo.is_none() && settings.evaluation != Evaluation::Material;
    if !is_at_full_strength || settings.multi_pv > 1 {
        return Ok(None);
    }
    let on_clock = limits.time_left.map(|left| Duration::from_millis(left.max(0).unsigned_abs()) / CLOCK_SHARE);
    let time = on_clock.into_iter().chain(limits.move_time.map(|time| time / 2)).min();
    let building = time.map_or(LONGEST_BUILD, |time| time.saturating_mul(MOVES_TO_BUILD_IN).min(LONGEST_BUILD));
    let is_hurried = time.is_some_and(|time| time < SHORTEST_BUILD);
    let mut request = Request {
        work: if is_hurried { 0 } else { building.as_millis() as u64 * WORK_PER_MILLISECOND },
        method: Some(Method::Tables),
        ..Request::default()
    };
    if !settings.table_path.is_empty() {
        request.folder = Some(settings.table_path.clone().into());
        request.memory = request.memory.max(available_memory().unwrap_or(0) / 2);
    }
    let solver = board.solver();
    let deadline = Deadline { signals, time };
    match solver.look_up(&request, &deadline).and_then(|_| solver.solve(&request, &deadline)) {
        Ok(solution) => Ok(advice(board, &solution)),
        Err(Error::Limit(_) | Error::NoTable(_)) => Ok(None),
        Err(error) => Err(error),
    }
}

/// Tables know nothing of repetition, counters or the like, so this tries their moves in the game as it stands.
fn advice(board: &mut dyn Driver, solution: &Solution) -> Option<Advice> {
    let value = solution.proved.value();
    let line: Vec<String> = solution.line.iter().map(|mv| mv.text.clone()).collect();
    if let Some(plies) = solution.proved.plies()
        && can_play_out(board, &line)
        && line.len() == usize::from(plies)
    {
        let score = Score::Mate(i32::from(plies.div_ceil(2)) * if value == Wdl::Win { 1 } else { -1 });
        return Some(Advice { moves: vec![line.first()?.clone()], score: Some(score), line: Some(line) });
    }
    let mut moves: Vec<String> = solution.moves[..solution.best].iter().map(|mv| mv.text.clone()).collect();
    moves.retain(|mv| !loses_at_once(board, mv));
    let score = (value == Wdl::Draw && !solution.has_margin).then_some(Score::Centipawns(0));
    (!moves.is_empty()).then_some(Advice { moves, score, line: None })
}

fn loses_at_once(board: &mut dyn Driver, mv: &str) -> bool {
    let mover = board.turn();
    if board.play(mv).is_err() {
        return false;
    }
    let winner = board.outcome().and_then(|outcome| outcome.winner);
    board.undo();
    winner == Some(!mover)
}

fn can_play_out(board: &mut dyn Driver, line: &[String]) -> bool {
    let mut played = 0;
    while played < line.len() && board.outcome().is_none() && board.play(&line[played]).is_ok() {
        played += 1;
    }
    for _ in 0..played {
        board.undo();
    }
    played == line.len()
}
