//! Plays through the lines that an engine prints, and names what is wrong in the words that fishtest looks for.

use crate::catalogue::Driver;
use crate::game::Ending;
use crate::game::score::Score;
use crate::testing::client::{Info, principal_variation};

/// A search can print thousands.
const MOST_WARNINGS: usize = 4;

/// What is wrong with one `info` line. The board ends as it began.
fn fault(board: &mut dyn Driver, line: &str) -> Option<String> {
    let mut played = 0;
    let mut fault = None;
    for mv in principal_variation(line) {
        let what = match board.outcome().map(|outcome| outcome.ending) {
            Some(Ending::Checkmate) => "PV continues after checkmate",
            Some(Ending::Stalemate) => "PV continues after stalemate",
            Some(Ending::Repetition) => "PV continues after threefold repetition",
            Some(Ending::NoProgress) => "PV continues after fifty-move rule",
            _ if board.play(mv).is_err() => "Illegal PV move",
            _ => {
                played += 1;
                continue;
            }
        };
        fault = Some(format!("{what} - move {mv}"));
        break;
    }
    if let Some(Info { score: Some(Score::Mate(moves)), is_bound: false, .. }) = Info::of_line(line)
        && fault.is_none()
        && played > 0
    {
        let plies = 2 * i64::from(moves).abs() - i64::from(moves > 0);
        let what = match played.cmp(&plies) {
            std::cmp::Ordering::Less => Some("Incomplete mating PV -"),
            std::cmp::Ordering::Greater => Some("Too long mating PV -"),
            _ if board.outcome().is_some_and(|outcome| outcome.winner.is_some()) => None,
            _ => Some("Mating PV does not end with checkmate -"),
        };
        fault = what.map(str::to_owned);
    }
    for _ in 0..played {
        board.undo();
    }
    fault
}

/// Each fault with its line, for a search that ended in `best`.
pub(super) fn faults<'a>(board: &mut dyn Driver, lines: &'a [String], best: &str) -> Vec<(String, &'a str)> {
    let found = lines.iter().filter_map(|line| Some((fault(board, line)?, line.as_str())));
    let mut faults: Vec<(String, &str)> = found.take(MOST_WARNINGS).collect();
    let last =
        lines.iter().rev().find_map(|line| Some((line, Info::of_line(line)?, principal_variation(line).next()?)));
    if let Some((line, info, first)) = last
        && !info.is_bound
        && first != best
    {
        faults.push((format!("Bestmove does not match beginning of last PV - move {best}"), line));
    }
    faults
}
