//! Plays one game between two engines. It knows the rules only through the catalogue.

use std::convert::Infallible;
use std::time::{Instant, SystemTime};

use super::adjudication::{Adjudicator, MoveScore};
use super::game_record::{Conclusion, Forfeit, GameRecord, MatchMove, MoveStats};
use super::player::Player;
use super::schedule::Fixture;
use super::time_control::{PlayerClock, go_limits};
use crate::catalogue::{Driver, Family, GameInfo};
use crate::game::score::Score;
use crate::game::{MoveError, Side};
use crate::records::opening::Opening;
use crate::testing::client::{EngineFault, StartError, position_command};

/// Why the moves stop.
enum Stop {
    Over(Conclusion),
    /// It leaves the game unplayed.
    Interrupted,
}

pub(super) struct Referee<'a, 'e> {
    game: &'static GameInfo,
    adjudicator: &'a Adjudicator,
    players: [&'a mut Player<'e>; 2],
    clocks: [PlayerClock; 2],
    board: Box<dyn Driver>,
    fen: Option<String>,
    first_move_number: u32,
    plies: Vec<MatchMove>,
    /// The moves of `plies` as the protocols spell them.
    moves: Vec<String>,
    /// The scores of `plies`.
    scores: Vec<MoveScore>,
}

/// The last field of a chess FEN. Other games do not number their moves.
fn move_number(game: &GameInfo, fen: &str) -> u32 {
    if game.family != Family::Chess {
        return 1;
    }
    // Three-check may put its counts, such as `+1+0`, after the number.
    let field = fen.rsplit(' ').find(|field| !field.contains('+')).unwrap_or_default();
    field.parse().unwrap_or(1).max(1)
}

fn lost(game: &GameInfo, forfeit: Forfeit, termination: &'static str, predicate: &str) -> Conclusion {
    let reason = format!("{}{predicate}", game.colour(forfeit.side));
    Conclusion { winner: Some(!forfeit.side), termination, reason, forfeit: Some(forfeit) }
}

fn lost_by_fault(game: &GameInfo, forfeit: Forfeit, fault: EngineFault) -> Stop {
    match fault {
        EngineFault::Gone(_) => Stop::Over(lost(game, forfeit, "abandoned", " disconnects")),
        EngineFault::Silent => Stop::Over(lost(game, forfeit, "stalled connection", "'s connection stalls")),
        EngineFault::Flood => Stop::Over(lost(game, forfeit, "rules infraction", " floods its output")),
        EngineFault::Cancelled => Stop::Interrupted,
    }
}

impl<'a, 'e> Referee<'a, 'e> {
    /// Sets up `opening`. `players` are White and Black.
    pub fn new(
        game: &'static GameInfo,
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
            clocks: Side::BOTH.map(|side| PlayerClock::new(players[side].entrant.pace)),
            players,
            first_move_number: move_number(game, &board.fen()),
            board,
            fen: opening.fen,
            plies: Vec::new(),
            moves: Vec::new(),
            scores: Vec::new(),
        };
        for mv in &opening.moves {
            referee.make_move(mv, None)?;
        }
        Ok(referee)
    }

    /// Plays the game to its end; `None` if it was interrupted.
    pub fn play(mut self, fixture: Fixture) -> Option<GameRecord> {
        let started = SystemTime::now();
        let timer = Instant::now();
        let Err(stop) = self.play_moves();
        let duration = timer.elapsed();
        for player in &mut self.players {
            player.end_game();
        }
        let Stop::Over(conclusion) = stop else { return None };
        let Referee { game, fen, first_move_number, plies, .. } = self;
        Some(GameRecord { game, fixture, conclusion, fen, first_move_number, plies, started, duration })
    }

    fn play_moves(&mut self) -> Result<Infallible, Stop> {
        for player in &mut self.players {
            player.announce_game();
        }
        for side in Side::BOTH {
            self.prepare(side)?;
        }
        loop {
            self.next_move()?;
        }
    }

    fn prepare(&mut self, side: Side) -> Result<(), Stop> {
        self.players[side].prepare(self.game).map_err(|error| {
            let cause = error.to_string();
            let (fault, last_lines) = match error {
                StartError::Failed { fault, last_lines, .. } => (fault, last_lines),
                _ => (EngineFault::Gone(None), Vec::new()),
            };
            lost_by_fault(self.game, Forfeit { side, cause, last_lines }, fault)
        })
    }

    fn make_move(&mut self, text: &str, stats: Option<MoveStats>) -> Result<(), MoveError> {
        let side = self.board.turn();
        let spelling = self.board.spell(text)?;
        self.board.play(&spelling.text)?;
        self.moves.push(spelling.text.clone());
        let score = stats.as_ref().and_then(|stats| stats.info.score);
        self.scores.push(MoveScore { side, value: score.map(Score::to_value) });
        self.plies.push(MatchMove { side, spelling, stats });
        Ok(())
    }

    fn next_move(&mut self) -> Result<(), Stop> {
        let side = self.board.turn();
        let position = self.position();
        let limits = self.limits(side);
        let asked = self.players[side].ask(&position, &limits).map_err(|fault| self.failed(side, fault))?;
        let answer = match self.players[side].await_move(asked + self.clocks[side].allowance()) {
            Err(EngineFault::Silent) if self.players[side].entrant.pace.is_timed() => {
                return Err(Stop::Over(self.flag_fell(side)));
            }
            other => other.map_err(|fault| self.failed(side, fault))?,
        };
        let time = answer.arrived.saturating_duration_since(asked);
        self.clocks[side].charge(time);
        let stats = MoveStats { info: answer.info, time, time_left: self.clocks[side].left() };
        self.make_move(&answer.best, Some(stats)).map_err(|error| self.illegal(side, &answer.best, &error))?;
        if let Some(outcome) = self.board.outcome() {
            return Err(Stop::Over(Conclusion::by_rule(outcome, self.game)));
        }
        if let Some(conclusion) = self.adjudicator.judge(self.board.as_ref(), &self.scores, self.first_move_number) {
            return Err(Stop::Over(conclusion));
        }
        if let Some(guess) = answer.ponder
            && self.players[side].entrant.ponders
        {
            self.ponder(side, &guess).map_err(|fault| self.failed(side, fault))?;
        }
        Ok(())
    }

    fn position(&self) -> String {
        position_command(self.fen.as_deref(), &self.moves)
    }

    fn limits(&self, side: Side) -> String {
        go_limits(&self.clocks, side, self.players[side].dialect())
    }

    /// Lets `side` think on the opponent's time, if `guess` is a legal reply that gives it the move again.
    fn ponder(&mut self, side: Side, guess: &str) -> Result<(), EngineFault> {
        let Ok(reply) = self.board.spell(guess) else { return Ok(()) };
        if self.board.turn() == side || self.board.play(&reply.text).is_err() {
            return Ok(());
        }
        let is_useful = self.board.turn() == side && self.board.outcome().is_none();
        self.board.undo();
        if !is_useful {
            return Ok(());
        }
        self.moves.push(reply.text);
        let position = self.position();
        self.moves.pop();
        let limits = self.limits(side);
        self.players[side].ponder(position, &limits)
    }

    fn failed(&mut self, side: Side, fault: EngineFault) -> Stop {
        let advice = if fault == EngineFault::Silent { " (timeout=SECONDS gives it longer)" } else { "" };
        lost_by_fault(self.game, self.players[side].dismiss(side, format!("{fault}{advice}")), fault)
    }

    fn illegal(&mut self, side: Side, text: &str, error: &MoveError) -> Stop {
        let cause = match text {
            "" | "(none)" => format!("gave no move, although {} has one", self.board.fen()),
            _ => format!("played an illegal move: {error}"),
        };
        let forfeit = self.players[side].dismiss(side, cause);
        let shown: String = text.chars().filter(|c| c.is_ascii_graphic() && !"{}".contains(*c)).take(40).collect();
        let predicate = format!(" makes an illegal move: {shown}");
        Stop::Over(lost(self.game, forfeit, "illegal move", predicate.trim_end_matches([':', ' '])))
    }

    fn flag_fell(&mut self, side: Side) -> Conclusion {
        let cause = format!("did not move in the {} ms that it had", self.clocks[side].allowance().as_millis());
        let loss = lost(self.game, self.players[side].dismiss(side, cause), "time forfeit", " loses on time");
        if self.board.can_win(!side) {
            return loss;
        }
        let reason = format!("Draw by timeout vs insufficient mating material: {}'s flag fell", self.game.colour(side));
        Conclusion { winner: None, reason, ..loss }
    }
}
