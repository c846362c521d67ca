//! Plays one game between two engines. It knows the rules only through the catalogue.

use std::convert::Infallible;
use std::time::{Instant, SystemTime};

use super::adjudication::{GameProgress, MoveScore};
use super::convention::Convention;
use super::game_record::{Conclusion, Forfeit, GameRecord, MatchMove, MoveStats};
use super::line_check;
use super::player::Player;
use super::runner::MatchContext;
use super::schedule::Fixture;
use super::time_control::{PlayerClock, search_limits};
use crate::catalogue::{Driver, GameInfo, Spelling};
use crate::game::score::Score;
use crate::game::{MoveError, Side};
use crate::records::opening::{Opening, game_hash, rng_for_game};
use crate::records::{arbiter, named_game};
use crate::testing::client::{Answer, Claim, ClientDialect, EngineFault, SearchRequest, StartError};

/// Why the moves stop.
enum Stop {
    Over(Conclusion),
    /// It leaves the game unplayed.
    Interrupted,
}

pub(super) struct Referee<'a, 'e> {
    game: &'static GameInfo,
    context: &'a MatchContext,
    fixture: Fixture,
    players: [&'a mut Player<'e>; 2],
    clocks: [PlayerClock; 2],
    board: Box<dyn Driver>,
    fen: Option<String>,
    first_move_number: u32,
    plies: Vec<MatchMove>,
    /// The moves of `plies`.
    moves: Vec<Spelling>,
    /// The scores of `plies`.
    scores: Vec<MoveScore>,
    progress: GameProgress,
    warnings: Vec<[String; 4]>,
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
        context: &'a MatchContext,
        fixture: Fixture,
        players: [&'a mut Player<'e>; 2],
        opening: Opening,
    ) -> anyhow::Result<Self> {
        let terms = &context.config.terms;
        let game = terms.game;
        let mut board = game.driver();
        let fen = opening.fen.map(|fen| named_game::shared_fen(game, fen));
        if let Some(fen) = &fen {
            board.load(fen)?;
        }
        let first_move_number = game.move_number(&board.fen());
        let opening_plies = opening.moves.len();
        let mut referee = Referee {
            game,
            context,
            fixture,
            clocks: Side::BOTH.map(|side| PlayerClock::new(players[side].entrant.pace, terms.convention)),
            players,
            first_move_number,
            board,
            fen,
            plies: Vec::new(),
            moves: Vec::new(),
            scores: Vec::new(),
            progress: GameProgress { move_number: first_move_number, opening_plies, settled_plies: 0 },
            warnings: Vec::new(),
        };
        for mv in &opening.moves {
            referee.make_move(mv, None)?;
        }
        Ok(referee)
    }

    /// Plays the game to its end; `None` if it was interrupted.
    pub fn play(mut self) -> Option<GameRecord> {
        let started = SystemTime::now();
        let timer = Instant::now();
        let Err(stop) = self.play_moves();
        let duration = timer.elapsed();
        for player in &mut self.players {
            player.end_game();
        }
        let Stop::Over(conclusion) = stop else { return None };
        let Referee { game, fixture, fen, first_move_number, plies, warnings, board, .. } = self;
        let last_fen = named_game::shared_fen(game, board.fen());
        Some(GameRecord {
            game,
            fixture,
            conclusion,
            fen,
            first_move_number,
            plies,
            started,
            duration,
            last_fen,
            warnings,
        })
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
        if self.board.move_counter().is_some_and(|counter| counter.plies == 0) {
            self.progress.settled_plies = self.moves.len();
        }
        self.progress.move_number = self.progress.move_number.saturating_add(side.pick(0, 1));
        self.moves.push(spelling.clone());
        let score = stats.as_ref().and_then(|stats| stats.info.score);
        self.scores.push(MoveScore { side, value: score.map(Score::to_value) });
        self.plies.push(MatchMove { side, spelling, stats });
        Ok(())
    }

    /// Plays a move from the mover's own book, if that has one. Both games of a pair draw the same lots.
    fn book_move(&mut self, side: Side) -> Option<()> {
        let player = &self.players[side];
        let book =
            player.book.filter(|_| player.entrant.manners.book_moves.is_none_or(|most| self.moves.len() / 2 < most))?;
        let mut rng = rng_for_game(game_hash(self.context.seed, self.fixture.opening), self.moves.len() as u64);
        let text = book.play(&mut *self.board, &mut rng)?;
        self.board.undo();
        self.make_move(&text, None).ok()
    }

    fn next_move(&mut self) -> Result<(), Stop> {
        let side = self.board.turn();
        if self.book_move(side).is_some() {
            return self.players[side].stop_pondering().map_err(|fault| self.failed(side, fault));
        }
        let limits = search_limits(&self.clocks, side);
        let request =
            SearchRequest { game: self.game, fen: self.fen.as_deref(), moves: &self.moves, mover: side, limits };
        let asked = self.players[side].ask(&request).map_err(|fault| self.failed(side, fault))?;
        let mut answer = match self.players[side].await_move(asked + self.clocks[side].allowance()) {
            Err(EngineFault::Silent) if self.players[side].entrant.pace.is_timed() => {
                return Err(Stop::Over(self.flag_fell(side)));
            }
            other => other.map_err(|fault| self.failed(side, fault))?,
        };
        let time = answer.arrived.saturating_duration_since(asked);
        self.clocks[side].charge(time);
        if let Some(claim) = answer.claim {
            return Err(Stop::Over(self.judge_claim(side, claim)));
        }
        self.examine(side, &mut answer);
        let stats = MoveStats { info: answer.info, time, time_left: self.clocks[side].left() };
        self.make_move(&answer.best, Some(stats)).map_err(|error| self.illegal(side, &answer.best, &error))?;
        if let Some(outcome) = self.board.outcome() {
            return Err(Stop::Over(Conclusion::by_rule(outcome, self.game)));
        }
        if let Some(conclusion) = self.context.adjudicator.judge(self.board.as_ref(), &self.scores, self.progress) {
            return Err(Stop::Over(conclusion));
        }
        if let Some(guess) = answer.ponder
            && self.players[side].entrant.ponders
        {
            self.ponder(side, &guess).map_err(|fault| self.failed(side, fault))?;
        }
        Ok(())
    }

    /// Puts an answer into the usual form, and notes what is wrong with its lines.
    fn examine(&mut self, side: Side, answer: &mut Answer) {
        let Player { entrant, name, .. } = *self.players[side];
        if entrant.manners.scores_for_white && side == Side::Black {
            answer.info.score = answer.info.score.map(|score| match score {
                Score::Centipawns(centipawns) => Score::Centipawns(centipawns.saturating_neg()),
                Score::Mate(moves) => Score::Mate(moves.saturating_neg()),
            });
        }
        // An xboard engine may answer in algebraic notation.
        if entrant.setup.dialect == Some(ClientDialect::Xboard)
            && self.board.spell(&answer.best).is_err()
            && let Ok(mut moves) = arbiter::read_moves(self.game, &self.board.fen(), &answer.best)
        {
            answer.best = moves.pop().unwrap_or_default();
        }
        if self.context.config.checks_lines {
            for (fault, line) in line_check::faults(&mut *self.board, &answer.info.lines, &answer.best) {
                let position = self.fen.as_ref().map_or("startpos".to_owned(), |fen| format!("fen {fen}"));
                let moves: Vec<&str> = self.moves.iter().map(|mv| mv.text.as_str()).collect();
                self.warnings.push([format!("{fault} from {name}"), line.to_owned(), position, moves.join(" ")]);
            }
        }
        self.context.config.storage.pgn_style.keep_wanted(&mut answer.info);
    }

    /// The game is not over by the rules, so only a trusted engine's claim can stand.
    fn judge_claim(&mut self, side: Side, claim: Claim) -> Conclusion {
        let colour = self.game.colour(side);
        let (winner, reason) = match (claim, self.players[side].entrant.manners.is_trusted) {
            (Claim::Resignation, _) => (Some(!side), format!("{colour} resigns")),
            (Claim::Draw, true) => (None, format!("Draw by {colour}'s claim")),
            (Claim::Win, true) => (Some(side), format!("{colour} wins by its claim")),
            (Claim::IllegalMove, _) => {
                let forfeit = self.players[side].dismiss(side, "refused a legal move".to_owned());
                return lost(self.game, forfeit, "rules infraction", " refuses a legal move");
            }
            (Claim::Draw | Claim::Win, false) => {
                let forfeit = self.players[side].dismiss(side, "claimed a result that is none".to_owned());
                return lost(self.game, forfeit, "adjudication", " makes an invalid result claim");
            }
        };
        Conclusion { winner, termination: "normal", reason, forfeit: None }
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
        let moves = &[&self.moves[..], &[reply]].concat();
        let limits = search_limits(&self.clocks, side);
        self.players[side].ponder(&SearchRequest {
            game: self.game,
            fen: self.fen.as_deref(),
            moves,
            mover: side,
            limits,
        })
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
        if self.board.can_win(!side) || self.context.config.terms.convention == Convention::Fastchess {
            return loss;
        }
        let reason = format!("Draw by timeout vs insufficient mating material: {}'s flag fell", self.game.colour(side));
        Conclusion { winner: None, reason, ..loss }
    }
}
