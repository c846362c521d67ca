//! The solver's values under the rules that it leaves out: counters and repetition.
//!
//! A search of the real game, which the tables guide, settles whether a side can force a win.

use rustc_hash::FxHashMap;

use super::{Driver, Family};
use crate::game::Side;
use crate::game::messages::{Lang, Text};
use crate::solve::{Proved, Request, Solution, Watcher, Wdl};

/// So many moves take about a fifth of a second.
const MOST_MOVES: u64 = 200_000;
/// No forced line is followed further, which bounds the stack.
pub const LONGEST_LINE: u16 = 400;

/// The budget ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Undecided;

/// Whether neither a counter nor a repetition can come before a win in `plies`, with which no position recurs.
pub fn is_out_of_reach(board: &dyn Driver, plies: u16) -> bool {
    let Some(counter) = board.move_counter() else {
        return board.game().family != Family::Chess || !has_repeated(board);
    };
    counter.plies.saturating_add(plies.into()) <= counter.limit && !has_repeated(board)
}

fn has_repeated(board: &dyn Driver) -> bool {
    let mut keys = board.recent_keys();
    keys.sort_unstable();
    keys.windows(2).any(|pair| pair[0] == pair[1])
}

pub struct RealGame<'a> {
    board: &'a mut dyn Driver,
    attacker: Side,
    watcher: &'a dyn Watcher,
    /// It lets the solver look values up, and build nothing.
    request: Request,
    moves_left: u64,
    /// By position and the state of the rules: the most plies that are known not to be enough, and the fewest that are.
    known: FxHashMap<[u64; 3], (u16, u16)>,
}

impl<'a> RealGame<'a> {
    pub fn new(board: &'a mut dyn Driver, attacker: Side, watcher: &'a dyn Watcher) -> RealGame<'a> {
        let request = Request { work: 0, memory: 0, ..Request::default() };
        RealGame { board, attacker, watcher, request, moves_left: MOST_MOVES, known: FxHashMap::default() }
    }

    /// Whether the attacker can force a win within `plies`. A win by the tables that no rule can spoil counts at once.
    pub fn wins(&mut self, plies: u16) -> Result<bool, Undecided> {
        if let Some(outcome) = self.board.outcome() {
            return Ok(outcome.winner == Some(self.attacker));
        }
        if let Some(answer) = self.by_tables(plies) {
            return Ok(answer);
        }
        if plies == 0 {
            return Ok(false);
        }
        let counter = self.board.move_counter().map_or(0, |counter| counter.plies);
        let key = [self.board.key(), counter.into(), has_repeated(self.board).into()];
        let (too_few, enough) = self.known.get(&key).copied().unwrap_or((0, u16::MAX));
        if plies <= too_few || plies >= enough {
            return Ok(plies >= enough);
        }
        let is_attackers_turn = self.board.turn() == self.attacker;
        let wins = self.first_move_that(is_attackers_turn, plies)?.is_some() == is_attackers_turn;
        self.known.insert(key, if wins { (too_few, plies) } else { (plies, enough) });
        Ok(wins)
    }

    /// The index of the first move after which the attacker `wins` within the rest of `plies`, or does not.
    pub fn first_move_that(&mut self, wins: bool, plies: u16) -> Result<Option<usize>, Undecided> {
        for index in 0.. {
            self.moves_left = self.moves_left.checked_sub(1).ok_or(Undecided)?;
            if self.moves_left.is_multiple_of(256) && self.watcher.should_stop() {
                return Err(Undecided);
            }
            if !self.board.play_nth(index) {
                break;
            }
            let answer = self.wins(plies - 1);
            self.board.undo();
            if answer? == wins {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    fn by_tables(&mut self, plies: u16) -> Option<bool> {
        let is_attackers_turn = self.board.turn() == self.attacker;
        let proved = self.board.solver().look_up(&self.request, self.watcher).ok()?.turned(is_attackers_turn);
        match (proved.value(), proved.plies()) {
            (Wdl::Win, Some(needed)) if needed > plies => Some(false),
            (Wdl::Win, Some(needed)) if is_out_of_reach(self.board, needed) => Some(true),
            (Wdl::Loss | Wdl::Draw, _) => Some(false),
            _ => None,
        }
    }
}

/// Whether `line` can be played to its end before a rule ends the game.
pub fn can_play_out(board: &mut dyn Driver, line: &[String]) -> bool {
    let mut played = 0;
    while played < line.len() && board.outcome().is_none() && board.play(&line[played]).is_ok() {
        played += 1;
    }
    for _ in 0..played {
        board.undo();
    }
    played == line.len()
}

/// The side that `proved`, which is for the side to move, gives the game to.
pub fn winner(board: &dyn Driver, proved: Proved) -> Option<Side> {
    match proved.value() {
        Wdl::Win => Some(board.turn()),
        Wdl::Loss => Some(!board.turn()),
        Wdl::Draw | Wdl::Unknown => None,
    }
}

/// A sentence on the rules that `solution` leaves out, if they matter or may. It covers the moves too if they are shown.
pub fn caveat(
    board: &mut dyn Driver,
    solution: &Solution,
    shows_moves: bool,
    watcher: &dyn Watcher,
    lang: Lang,
) -> Option<String> {
    let own = solution.caveat.map(|caveat| lang.translate(caveat).to_owned());
    let sentences: Vec<String> =
        own.into_iter().chain(counter_caveat(board, solution, shows_moves, watcher, lang)).collect();
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

fn counter_caveat(
    board: &mut dyn Driver,
    solution: &Solution,
    shows_moves: bool,
    watcher: &dyn Watcher,
    lang: Lang,
) -> Option<String> {
    let is_chess = board.game().family == Family::Chess;
    if solution.moves.is_empty() || (board.move_counter().is_none() && !is_chess) {
        return None;
    }
    let rule = match (has_repeated(board), board.move_counter()) {
        (true, Some(counter)) if counter.plies * 2 > counter.limit => Text::CounterAndRepetition,
        (true, _) => Text::RepetitionRule,
        _ if board.game().has_chess_pieces() => Text::FiftyMoveRule,
        _ => Text::NoProgressRule,
    };
    let say = |text: Text| Some(lang.phrase(text, &[&rule]));
    let is_in_doubt = |board: &dyn Driver, proved: Proved| {
        winner(board, proved).is_some() && !is_out_of_reach(board, proved.within.unwrap_or(LONGEST_LINE))
    };
    if let Some(winner) = winner(board, solution.proved)
        && is_in_doubt(board, solution.proved)
    {
        match RealGame::new(board, winner, watcher).wins(LONGEST_LINE) {
            Ok(false) => return say(Text::RuleSpoilsWin),
            Err(Undecided) => return say(Text::RuleMaySpoilWin),
            Ok(true) => {}
        }
    }
    let has_doubtful_move = shows_moves && solution.moves.iter().any(|mv| is_in_doubt(board, mv.proved));
    if has_doubtful_move { say(Text::RuleMaySpoilMoves) } else { None }
}
