//! A game at the terminal, a line at a time. It writes to whatever it is given, so a script can play too.

mod browsing;
mod clock;
mod command;
mod drawing;
mod files;
mod report;

use std::io::{self, Write};
use std::path::PathBuf;

pub use clock::PlayClock;

use self::clock::GameClock;
use self::command::TypedCommand;
use self::files::SavedText;
use super::{GameEnd, GameTree, LiveGame, OpponentLevel, PlayState, Termination, TerminationKind, ThinkTime};
use crate::game::Side;
use crate::game::limits::Signals;
use crate::game::messages::{Lang, Say, Text};
use crate::records::notation::Notation;
use crate::records::rulings::{DrawOffers, EXTRA_TIME, Rules};
use crate::records::tree::{NodeId, end_of};

/// Who plays, and how it is shown.
#[derive(Clone, Copy, Debug)]
pub struct TerminalSetup {
    /// The engine's level; `None` for a game between friends.
    pub engine: Option<OpponentLevel>,
    /// The side of the user, or of the first friend.
    pub near: Side,
    pub time_control: Option<PlayClock>,
    pub lang: Lang,
    /// `None` follows the letters that are typed, and until then the language.
    pub notation: Option<Notation>,
    pub is_coloured: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    GoOn,
    Quit,
}

pub struct Terminal {
    tree: GameTree,
    /// The moves that are on the board, and the game after them.
    line: Vec<NodeId>,
    live: LiveGame,
    setup: TerminalSetup,
    notation: Notation,
    clock: Option<GameClock>,
    is_flipped: bool,
    offers: DrawOffers,
    /// Each side's penalty points.
    penalties: [u32; 2],
    /// The near player's half points in each earlier set of the match.
    sets: Vec<u8>,
    saved: Option<SavedText>,
    /// The file about which `save` has asked.
    asked: Option<PathBuf>,
}

impl Terminal {
    pub fn new(live: LiveGame, setup: TerminalSetup) -> Terminal {
        Terminal {
            tree: GameTree::new(&live),
            line: Vec::new(),
            live,
            setup,
            notation: setup.notation.unwrap_or(Notation::of_lang(setup.lang)),
            clock: setup.time_control.map(GameClock::new),
            is_flipped: false,
            offers: DrawOffers::default(),
            penalties: [0; 2],
            sets: Vec::new(),
            saved: None,
            asked: None,
        }
    }

    /// Names the players and plays on until it is a person's turn.
    pub fn begin(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.introduce(out)?;
        self.advance(out)
    }

    /// What the next line could begin with.
    pub fn completions(&self) -> Vec<String> {
        let mut words = self.live.legal(self.notation, self.setup.lang);
        words.extend(TypedCommand::names(self.setup.lang));
        words
    }

    pub fn obey(&mut self, line: &str, out: &mut dyn Write) -> io::Result<Flow> {
        let lang = self.setup.lang;
        let line = line.trim_start_matches('\u{feff}').trim();
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let rest = rest.trim();
        let command = TypedCommand::named(word);
        if self.note_fallen_flag() {
            self.advance(out)?;
        }
        let is_stuck = if self.is_at_end() { self.is_over() } else { self.live.verdict(lang).is_some() };
        match command {
            _ if line.is_empty() => {}
            None | Some(TypedCommand::Hint | TypedCommand::Moves) if is_stuck => {
                self.tell(out, &Text::OverTypeNew.say(lang))?;
            }
            Some(TypedCommand::Draw | TypedCommand::Resign) if self.is_over() => {
                self.tell(out, &Text::OverTypeNew.say(lang))?;
            }
            None => self.try_move(line, out)?,
            Some(TypedCommand::Quit) => return Ok(Flow::Quit),
            Some(TypedCommand::Help) => out.write_all(command::help(lang).as_bytes())?,
            Some(TypedCommand::Rules) => self.show_rules(out)?,
            Some(TypedCommand::Board) => self.show_board(out)?,
            Some(TypedCommand::Fen) => writeln!(out, "{}", self.live.fen())?,
            Some(TypedCommand::Sheet) => out.write_all(self.pgn(&self.tree)?.as_bytes())?,
            Some(TypedCommand::Moves) => self.show_moves(out)?,
            Some(TypedCommand::Hint) => self.hint(out)?,
            Some(TypedCommand::Undo) => self.undo(out)?,
            Some(TypedCommand::Back) => self.step(false, out)?,
            Some(TypedCommand::Forward) => self.step(true, out)?,
            Some(TypedCommand::End) => self.advance(out)?,
            Some(TypedCommand::Comment) => self.comment(rest),
            Some(TypedCommand::Mark) => self.mark(rest, out)?,
            Some(TypedCommand::Draw) => self.offer_draw(out)?,
            Some(TypedCommand::New) => self.start_again(out)?,
            Some(TypedCommand::Level) => self.set_level(rest, out)?,
            Some(TypedCommand::Save | TypedCommand::Load) if rest.is_empty() => {
                self.tell(out, &lang.fill(Text::NeedsFile, &[&word]))?
            }
            Some(TypedCommand::Save) => self.save(rest, out)?,
            Some(TypedCommand::Load) => match self.load(rest) {
                Ok(warnings) => {
                    for warning in &warnings {
                        self.tell(out, warning)?;
                    }
                    self.begin(out)?;
                }
                Err(error) => self.tell(out, &error)?,
            },
            Some(TypedCommand::Flip) => {
                self.is_flipped = !self.is_flipped;
                self.show_board(out)?;
            }
            Some(TypedCommand::Resign) => {
                self.tree.termination = Some(Termination { kind: TerminationKind::Resignation, side: self.mover() });
                self.advance(out)?;
            }
        }
        Ok(Flow::GoOn)
    }

    /// The game at the end of its main line, wherever the board is.
    fn played(&self) -> LiveGame {
        self.tree.live_after(&self.tree.moves.main_line()).expect("the moves were played before")
    }

    fn mover(&self) -> Side {
        self.played().turn()
    }

    fn verdict(&self) -> Option<GameEnd> {
        self.tree.verdict(&mut self.played(), self.setup.lang)
    }

    fn is_over(&self) -> bool {
        self.verdict().is_some()
    }

    fn engine_of(&self, side: Side) -> Option<OpponentLevel> {
        self.setup.engine.filter(|_| side != self.setup.near)
    }

    /// Ends the game if the mover's time has run out.
    fn note_fallen_flag(&mut self) -> bool {
        let side = self.mover();
        let has_fallen = self.clock.as_ref().is_some_and(|clock| clock.left(side).is_zero()) && !self.is_over();
        if has_fallen {
            self.tree.termination = Some(Termination { kind: TerminationKind::Flag, side });
        }
        has_fallen
    }

    /// Goes to the end of the game, lets the engine make its moves, and shows where they lead.
    fn advance(&mut self, out: &mut dyn Write) -> io::Result<()> {
        if !self.is_at_end() {
            self.go_to(self.tree.moves.main_line())?;
        }
        while let Some(level) = self.engine_of(self.live.turn())
            && !self.is_over()
        {
            out.flush()?;
            let time =
                ThinkTime::for_move(self.clock.as_ref().map(|clock| (clock.left(self.live.turn()), clock.increment())));
            let Some(spelling) = self.live.think(level, time, None, &Signals::start()) else { break };
            if !self.note_fallen_flag() {
                writeln!(out, "zeka: {}", self.live.written(&spelling, self.notation, self.setup.lang))?;
                self.play(&spelling.text, out)?;
            }
        }
        if self.is_over()
            && let Some(clock) = &mut self.clock
        {
            clock.stop();
        }
        self.show_board(out)?;
        self.show_ending(out)
    }

    /// Makes a move on the board, and says what it does.
    fn tell_move(&mut self, legal: &str, out: &mut dyn Write) -> io::Result<()> {
        let told = self.live.play_and_tell(legal).map_err(io::Error::other)?;
        writeln!(out, "{}", told.iter().map(|sentence| sentence.say(self.setup.lang)).collect::<Vec<_>>().join(" "))
    }

    fn play(&mut self, legal: &str, out: &mut dyn Write) -> io::Result<()> {
        let mover = self.live.turn();
        self.line.push(self.tree.moves.add(end_of(&self.line), legal));
        self.tell_move(legal, out)?;
        self.offers.decline(mover);
        if let Some(clock) = &mut self.clock {
            clock.press(mover, self.live.turn());
        }
        Ok(())
    }

    fn try_move(&mut self, text: &str, out: &mut dyn Write) -> io::Result<()> {
        let lang = self.setup.lang;
        let side = self.live.turn();
        let is_tried = !self.is_at_end();
        if is_tried && (self.clock.is_some() || self.tree.rules == Rules::School) && !self.is_over() {
            return self.tell(out, &Text::NoSideLines.say(lang));
        }
        match self.live.read(text, self.notation, lang) {
            Ok(legal) => {
                self.notation = self.setup.notation.or(Notation::shown_by(text)).unwrap_or(self.notation);
                if is_tried {
                    self.tree.moves.try_move(&mut self.line, &legal);
                    self.tell_move(&legal, out)?;
                } else {
                    self.play(&legal, out)?;
                }
                self.show_place(out)
            }
            Err(mistake) => {
                if mistake.is_penalised && !is_tried {
                    self.penalties[side] += 1;
                    if let Some(clock) = &mut self.clock {
                        clock.award(!side, EXTRA_TIME);
                    }
                }
                self.tell(out, &lang.fill(Text::IllegalMove, &[&mistake.text]))
            }
        }
    }

    fn hint(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let lang = self.setup.lang;
        let Some(best) = self.live.think(OpponentLevel::STRONGEST, ThinkTime::HINT, None, &Signals::start()) else {
            return Ok(());
        };
        let written = self.live.written(&best, self.notation, lang);
        writeln!(out, "{}", lang.capitalised(&lang.fill(Text::HintIs, &[&written])))
    }

    /// Takes back a resignation or an agreement; or else a person's last move, with the engine's replies. In a game
    /// that was loaded with its result, and away from the end, it only steps back.
    fn undo(&mut self, out: &mut dyn Write) -> io::Result<()> {
        if !self.is_at_end() || self.tree.recorded().is_some() {
            return self.step(false, out);
        }
        let plies = self.live.plies();
        let kept = match self.tree.termination {
            Some(termination) if termination.kind != TerminationKind::Flag => Some(plies.len()),
            _ => plies.iter().rposition(|ply| self.engine_of(ply.side).is_none()),
        };
        let Some(kept) = kept else { return self.tell(out, &Text::NothingToUndo.say(self.setup.lang)) };
        let taken_back = plies.len() - kept;
        if !self.tree.moves.take_back(kept) {
            return self.tell(out, &Text::FirstMoveStays.say(self.setup.lang));
        }
        self.tree.termination = None;
        self.go_to(self.tree.moves.main_line())?;
        self.offers = DrawOffers::default();
        if let Some(clock) = &mut self.clock {
            clock.take_back(taken_back, (kept > 0).then(|| self.live.turn()));
        }
        self.advance(out)
    }

    fn offer_draw(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let lang = self.setup.lang;
        let side = self.mover();
        let is_agreed = match self.setup.engine {
            Some(_) => self.played().accepts_draw(!side, &Signals::start()),
            // Friends share the keyboard, so a second "draw" is the answer whoever is to move.
            None => Side::BOTH.into_iter().any(|side| self.offers.stands_from(side)),
        };
        if is_agreed {
            self.tree.termination = Some(Termination { kind: TerminationKind::Agreement, side });
            self.advance(out)
        } else if self.setup.engine.is_some() {
            writeln!(out, "{}.", Text::DrawDeclined.say(lang))
        } else {
            self.offers.offer(side);
            self.tell(out, &lang.fill(Text::OffersDraw, &[&self.name(side)]))
        }
    }

    fn set_level(&mut self, number: &str, out: &mut dyn Write) -> io::Result<()> {
        let Some(level) = number.parse::<u8>().ok().and_then(|number| OpponentLevel::try_from(number).ok()) else {
            return self.tell(out, &self.setup.lang.fill(Text::LevelRange, &[&OpponentLevel::STRONGEST.number()]));
        };
        self.setup.engine = Some(level);
        self.begin(out)
    }

    /// The near player's half points in each finished set.
    fn set_points(&self) -> Vec<u8> {
        let mut points = self.sets.clone();
        points.extend(self.verdict().map(|end| PlayState::half_points(self.setup.near, end.winner)));
        points
    }

    /// Starts the next set of a match, in which the other player moves first, or else a new game.
    fn start_again(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let game = self.live.game;
        let sets = self.set_points();
        let is_next_set = self.is_over() && sets.len() < self.live.game.look().sets.into();
        let (live, _) =
            LiveGame::new(game, LiveGame::drawn_start(game).as_deref(), self.live.rules).map_err(io::Error::other)?;
        let mut next = Terminal::new(live, self.setup);
        next.notation = self.notation;
        if is_next_set {
            next.setup.near = !self.setup.near;
            next.sets = sets;
            next.saved = self.saved.take();
        }
        *self = next;
        self.begin(out)
    }
}
