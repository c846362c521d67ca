//! Plays one game between two engines. It knows the rules only through the catalogue.

use std::time::{Instant, SystemTime};

use super::adjudication::Adjudicator;
use super::book::Opening;
use super::game_record::{Conclusion, Forfeit, GameRecord, Ply, Thought};
use super::player::Player;
use super::schedule::Fixture;
use super::time_control::{Clock, go_limits};
use crate::catalogue::{Driver, Entry, Family};
use crate::game::MoveError;
use crate::game::Side;
use crate::testing::client::{Fault, StartError, position_command};

/// Why the moves stop. `None` is an interruption, which leaves the game unplayed.
type Stop = Option<Conclusion>;

pub(super) struct Referee<'a, 'e> {
    game: &'static Entry,
    adjudicator: &'a Adjudicator,
    players: [&'a mut Player<'e>; 2],
    clocks: [Clock; 2],
    board: Box<dyn Driver>,
    fen: Option<String>,
    first_move_number: u32,
    plies: Vec<Ply>,
    /// The moves of `plies` as the protocols spell them.
    moves: Vec<String>,
}

/// The last field of a chess FEN. Other games do not number their moves.
fn move_number(game: &Entry, fen: &str) -> u32 {
    let field = fen.rsplit(' ').find(|field| !field.contains('+')).filter(|_| game.family == Family::Chess);
    field.and_then(|field| field.parse::<u32>().ok()).map_or(1, |number| number.max(1))
}

fn lost(forfeit: Forfeit, termination: &'static str, predicate: &str) -> Conclusion {
    let reason = format!("{}{predicate}", forfeit.side);
    Conclusion { winner: Some(!forfeit.side), termination, reason, forfeit: Some(forfeit) }
}

fn lost_by_fault(forfeit: Forfeit, fault: Fault) -> Stop {
    match fault {
        Fault::Gone(_) => Some(lost(forfeit, "abandoned", " disconnects")),
        Fault::Silent => Some(lost(forfeit, "stalled connection", "'s connection stalls")),
        Fault::Flood => Some(lost(forfeit, "rules infraction", " floods its output")),
        Fault::Cancelled => None,
    }
}

impl<'a, 'e> Referee<'a, 'e> {
    /// Sets up `opening`. `players` are White and Black.
    pub fn new(
        game: &'static Entry,
        adjudicator: &'a Adjudicator,
        players: [&'a mut Player<'e>; 2],
        opening: Opening,
    ) -> anyhow::Result<Self> {
        let mut board = game.driver();
        if let Some(fen) = &opening.fen {
            board.load(fen)?;
        }
        let mut referee = Referee {
            game,
            adjudicator,
            clocks: Side::BOTH.map(|side| Clock::new(players[side].entrant.pace)),
            players,
            first_move_number: move_number(game, &board.fen()),
            board,
            fen: opening.fen,
            plies: Vec::new(),
            moves: Vec::new(),
        };
        opening.moves.iter().try_for_each(|mv| referee.make_move(mv, None))?;
        Ok(referee)
    }

    /// Plays the game to its end; `None` if it was interrupted.
    pub fn play(mut self, fixture: Fixture) -> Option<GameRecord> {
        let (started, timer) = (SystemTime::now(), Instant::now());
        self.players.iter_mut().for_each(|player| player.announce_game());
        let mut progress = Side::BOTH.into_iter().try_for_each(|side| self.prepare(side));
        while progress.is_ok() {
            progress = self.next_move();
        }
        let duration = timer.elapsed();
        self.players.iter_mut().for_each(|player| player.end_game());
        let Referee { fen, first_move_number, plies, .. } = self;
        Some(GameRecord { fixture, conclusion: progress.err()??, fen, first_move_number, plies, started, duration })
    }

    fn prepare(&mut self, side: Side) -> Result<(), Stop> {
        self.players[side].prepare(self.game).map_err(|error| {
            let cause = error.to_string();
            let (fault, last_lines) = match error {
                StartError::Failed { fault, last_lines, .. } => (fault, last_lines),
                _ => (Fault::Gone(None), Vec::new()),
            };
            lost_by_fault(Forfeit { side, cause, last_lines }, fault)
        })
    }

    fn make_move(&mut self, text: &str, thought: Option<Thought>) -> Result<(), MoveError> {
        let (side, spelling) = (self.board.turn(), self.board.spell(text)?);
        self.board.play(&spelling.text)?;
        self.moves.push(spelling.text.clone());
        self.plies.push(Ply { side, spelling, thought });
        Ok(())
    }

    fn next_move(&mut self) -> Result<(), Stop> {
        let side = self.board.turn();
        let (position, limits) = (self.position(), self.limits(side));
        let asked = self.players[side].ask(&position, &limits).map_err(|fault| self.failed(side, fault))?;
        let answer = match self.players[side].await_move(asked + self.clocks[side].allowance()) {
            Err(Fault::Silent) if self.players[side].entrant.pace.is_timed() => return Err(Some(self.flag_fell(side))),
            other => other.map_err(|fault| self.failed(side, fault))?,
        };
        let time = answer.arrived.saturating_duration_since(asked);
        self.clocks[side].charge(time);
        let thought = Thought { info: answer.info, time, time_left: self.clocks[side].left() };
        self.make_move(&answer.best, Some(thought)).map_err(|error| self.illegal(side, &answer.best, &error))?;
        if let Some(outcome) = self.board.outcome() {
            return Err(Some(Conclusion::by_rule(outcome, self.game.family == Family::Chess)));
        }
        if let Some(conclusion) = self.adjudicator.judge(self.board.as_ref(), &self.plies, self.first_move_number) {
            return Err(Some(conclusion));
        }
        match answer.ponder.filter(|_| self.players[side].entrant.ponders) {
            Some(guess) => self.ponder(side, &guess).map_err(|fault| self.failed(side, fault)),
            None => Ok(()),
        }
    }

    fn position(&self) -> String {
        position_command(self.fen.as_deref(), &self.moves)
    }

    fn limits(&self, side: Side) -> String {
        go_limits(&self.clocks, side, self.players[side].dialect())
    }

    /// Lets `side` think on the opponent's time, if `guess` is a legal reply that gives it the move again.
    fn ponder(&mut self, side: Side, guess: &str) -> Result<(), Fault> {
        let Some(reply) = self.board.spell(guess).ok().filter(|_| self.board.turn() != side) else { return Ok(()) };
        let is_played = self.board.play(&reply.text).is_ok();
        let is_useful = is_played && self.board.turn() == side && self.board.outcome().is_none();
        if is_played {
            self.board.undo();
        }
        self.moves.push(reply.text);
        let (position, limits) = (self.position(), self.limits(side));
        self.moves.pop();
        if is_useful { self.players[side].ponder(position, &limits) } else { Ok(()) }
    }

    fn failed(&mut self, side: Side, fault: Fault) -> Stop {
        let advice = if fault == Fault::Silent { " (timeout=SECONDS gives it longer)" } else { "" };
        lost_by_fault(self.players[side].dismiss(side, format!("{fault}{advice}")), fault)
    }

    fn illegal(&mut self, side: Side, text: &str, error: &MoveError) -> Stop {
        let cause = match text {
            "" | "(none)" => format!("gave no move, although {} has one", self.board.fen()),
            _ => format!("played an illegal move: {error}"),
        };
        let forfeit = self.players[side].dismiss(side, cause);
        let shown: String = text.chars().filter(|c| c.is_ascii_graphic() && !"{}".contains(*c)).take(40).collect();
        Some(lost(forfeit, "illegal move", format!(" makes an illegal move: {shown}").trim_end_matches([':', ' '])))
    }

    fn flag_fell(&mut self, side: Side) -> Conclusion {
        let cause = format!("did not move in the {} ms that it had", self.clocks[side].allowance().as_millis());
        let loss = lost(self.players[side].dismiss(side, cause), "time forfeit", " loses on time");
        if self.board.can_win(!side) {
            return loss;
        }
        let reason = format!("Draw by timeout vs insufficient mating material: {side}'s flag fell");
        Conclusion { winner: None, reason, ..loss }
    }
}
