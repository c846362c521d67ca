//! Perfect play: where a solver's table exists or is quick to build, the engine chooses only among its best moves.

use std::time::Duration;

use super::real_rules::{self, LONGEST_LINE, RealGame, Undecided};
use super::{Driver, Family};
use crate::game::Side;
use crate::game::limits::{Limits, Signals};
use crate::game::report::Report;
use crate::game::score::{Bound, Score, TABLE_WIN};
use crate::game::settings::{Evaluation, Settings};
use crate::solve::{Error, Method, Request, Solution, Watcher, Wdl};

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
    let room = if settings.table_path.is_empty() {
        Request::default()
    } else {
        Request::for_stored_tables(&settings.table_path)
    };
    let request = Request {
        work: if is_hurried { 0 } else { building.as_millis() as u64 * WORK_PER_MILLISECOND },
        method: Some(Method::Tables),
        ..room
    };
    let solver = board.solver();
    let deadline = Deadline { signals, time };
    match solver.look_up(&request, &deadline).and_then(|_| solver.solve(&request, &deadline)) {
        Ok(solution) => {
            Ok(advice(board, &solution, &deadline).and_then(|advice| without_traps(board, advice, &deadline)))
        }
        Err(Error::Limit(_) | Error::NoTable(_)) => Ok(None),
        Err(error) => Err(error),
    }
}

/// Tables know nothing of repetition, counters or the like, so this tries their moves in the game as it stands.
fn advice(board: &mut dyn Driver, solution: &Solution, watcher: &dyn Watcher) -> Option<Advice> {
    let best: Vec<String> = solution.moves[..solution.best].iter().map(|mv| mv.text.clone()).collect();
    if let Some(winner) = real_rules::winner(board, solution.proved)
        && let Some(plies) = solution.proved.plies()
    {
        let advice = advice_for_win(board, solution, winner, plies, watcher);
        if advice.is_some() {
            return advice;
        }
    }
    let score = (solution.proved.value() == Wdl::Draw && !solution.has_margin).then_some(Score::Centipawns(0));
    (!best.is_empty()).then_some(Advice { moves: best, score, line: None })
}

/// Drops the moves that lose by a rule which the tables leave out. If all do, the search knows the rule better.
fn without_traps(board: &mut dyn Driver, mut advice: Advice, watcher: &dyn Watcher) -> Option<Advice> {
    let mut safe = Vec::new();
    for (index, mv) in board.legal().into_iter().enumerate() {
        board.play_nth(index);
        let is_trapped = board.is_trapped(&|| watcher.should_stop());
        board.undo();
        match is_trapped {
            None => return Some(advice),
            Some(false) => safe.push(mv),
            Some(true) => {}
        }
    }
    if safe.is_empty() {
        return Some(advice).filter(|advice| advice.line.is_some());
    }
    advice.moves.retain(|mv| safe.contains(mv));
    Some(if advice.moves.is_empty() { Advice { moves: safe, score: None, line: None } } else { advice })
}

/// For a game that `winner` wins in `plies` by the table. `None` leaves the choice among its best moves to the search.
fn advice_for_win(
    board: &mut dyn Driver,
    solution: &Solution,
    winner: Side,
    plies: u16,
    watcher: &dyn Watcher,
) -> Option<Advice> {
    let is_winning = winner == board.turn();
    let sign = if is_winning { 1 } else { -1 };
    let mate = Some(Score::Mate(sign * i32::from(plies.div_ceil(2))));
    let line: Vec<String> = solution.line.iter().map(|mv| mv.text.clone()).collect();
    let first = vec![line.first()?.clone()];
    let is_whole = line.len() == usize::from(plies) && real_rules::can_play_out(board, &line);
    if is_whole && real_rules::is_out_of_reach(board, plies) {
        return Some(Advice { moves: first, score: mate, line: Some(line) });
    }
    let legal = board.legal();
    // In chess a game that the rules cut short is a draw. Surakarta's goes to the count.
    let spoiled = (board.game().family == Family::Chess).then_some(Score::Centipawns(0));
    let mut game = RealGame::new(board, winner, watcher);
    for (limit, score) in [(plies, mate), (LONGEST_LINE, Some(Score::from_value(sign * TABLE_WIN)))] {
        match game.first_move_that(is_winning, limit) {
            Ok(Some(index)) if is_winning => {
                return Some(Advice { moves: vec![legal[index].clone()], score, line: None });
            }
            Ok(Some(index)) if limit > plies => {
                return Some(Advice { moves: vec![legal[index].clone()], score: spoiled, line: None });
            }
            Ok(None) if !is_winning => return Some(Advice { moves: first, score, line: None }),
            Ok(_) => {}
            // The quickest way is still the best try, though nothing is promised.
            Err(Undecided) => return is_whole.then_some(Advice { moves: first, score: None, line: None }),
        }
    }
    let safe = solution.moves.iter().filter(|mv| mv.proved.value() != Wdl::Loss);
    Some(Advice { moves: safe.map(|mv| mv.text.clone()).collect(), score: spoiled, line: None })
}
