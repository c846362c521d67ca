//! A game at the terminal, a line at a time. It writes to whatever it is given, so a script can play too.

mod clock;
mod command;
mod drawing;
mod files;
mod report;

use std::io::{self, Write};
use std::path::PathBuf;

pub use clock::TimeControl;

use self::clock::Clock;
use self::command::Command;
use super::{Level, Sitting, Stop, Time, Why};
use crate::game::Side;
use crate::game::limits::Signals;
use crate::game::messages::{Lang, Say, Text};
use crate::records::notation::Notation;
use crate::records::rulings::{DrawOffers, EXTRA_TIME};

/// Who plays, and how it is shown.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    /// The engine's level; `None` for a game between friends.
    pub engine: Option<Level>,
    /// The side of the user, or of the first friend.
    pub near: Side,
    pub time_control: Option<TimeControl>,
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

pub struct Console {
    sitting: Sitting,
    terms: Terms,
    notation: Notation,
    clock: Option<Clock>,
    is_flipped: bool,
    offers: DrawOffers,
    penalties: [u32; 2],
    /// The near player's half points in each earlier set of the match.
    sets: Vec<u8>,
    /// A file that `save` may replace without asking.
    own_file: Option<PathBuf>,
}

impl Console {
    pub fn new(sitting: Sitting, terms: Terms) -> Console {
        Console {
            sitting,
            terms,
            notation: terms.notation.unwrap_or(Notation::of_lang(terms.lang)),
            clock: terms.time_control.map(Clock::new),
            is_flipped: false,
            offers: DrawOffers::default(),
            penalties: [0; 2],
            sets: Vec::new(),
            own_file: None,
        }
    }

    /// Names the players and plays on until it is a person's turn.
    pub fn begin(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.introduce(out)?;
        self.advance(out)
    }

    /// What the next line could begin with.
    pub fn completions(&self) -> Vec<String> {
        let mut words = self.sitting.legal(self.notation, self.terms.lang);
        words.extend(Command::names(self.terms.lang));
        words
    }

    pub fn obey(&mut self, line: &str, out: &mut dyn Write) -> io::Result<Flow> {
        let (line, lang) = (line.trim_start_matches('\u{feff}').trim(), self.terms.lang);
        let (word, rest) = line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()));
        let command = Command::named(word);
        if self.note_fallen_flag() {
            self.advance(out)?;
        }
        match command {
            _ if line.is_empty() => {}
            None | Some(Command::Hint | Command::Moves | Command::Draw | Command::Resign) if self.is_over() => {
                self.tell(out, &Text::OverTypeNew.say(lang))?;
            }
            None => self.try_move(line, out)?,
            Some(Command::Quit) => return Ok(Flow::Quit),
            Some(Command::Help) => out.write_all(command::help(lang).as_bytes())?,
            Some(Command::Rules) => self.show_rules(out)?,
            Some(Command::Board) => self.show_board(out)?,
            Some(Command::Fen) => writeln!(out, "{}", self.sitting.fen())?,
            Some(Command::Sheet) => out.write_all(self.pgn(&[]).as_bytes())?,
            Some(Command::Moves) => self.show_moves(out)?,
            Some(Command::Hint) => self.hint(out)?,
            Some(Command::Undo) => self.undo(out)?,
            Some(Command::Draw) => self.offer_draw(out)?,
            Some(Command::New) => self.start_again(out)?,
            Some(Command::Level) => self.set_level(rest, out)?,
            Some(Command::Save | Command::Load) if rest.is_empty() => {
                self.tell(out, &lang.fill(Text::NeedsFile, &[&word]))?
            }
            Some(Command::Save) => self.save(rest, out)?,
            Some(Command::Load) => match self.load(rest) {
                Ok(warnings) => {
                    warnings.iter().try_for_each(|warning| self.tell(out, warning))?;
                    self.begin(out)?;
                }
                Err(error) => self.tell(out, &error)?,
            },
            Some(Command::Flip) => {
                self.is_flipped = !self.is_flipped;
                self.show_board(out)?;
            }
            Some(Command::Resign) => {
                self.sitting.stop = Some(Stop { why: Why::Resignation, side: self.sitting.turn() });
                self.advance(out)?;
            }
        }
        Ok(Flow::GoOn)
    }

    fn is_over(&self) -> bool {
        self.sitting.verdict(self.terms.lang).is_some()
    }

    fn engine_of(&self, side: Side) -> Option<Level> {
        self.terms.engine.filter(|_| side != self.terms.near)
    }

    /// Ends the game if the mover's time has run out.
    fn note_fallen_flag(&mut self) -> bool {
        let side = self.sitting.turn();
        let has_fallen = self.clock.as_ref().is_some_and(|clock| clock.left(side).is_zero()) && !self.is_over();
        if has_fallen {
            self.sitting.stop = Some(Stop { why: Why::Flag, side });
        }
        has_fallen
    }

    /// Lets the engine make its moves, and shows where they lead.
    fn advance(&mut self, out: &mut dyn Write) -> io::Result<()> {
        while let Some(level) = self.engine_of(self.sitting.turn()).filter(|_| !self.is_over()) {
            out.flush()?;
            let time =
                Time::for_move(self.clock.as_ref().map(|clock| (clock.left(self.sitting.turn()), clock.increment())));
            let Some(spelling) = self.sitting.think(level, time, None, &Signals::start()) else { break };
            if !self.note_fallen_flag() {
                writeln!(out, "zeka: {}", self.sitting.written(&spelling, self.notation, self.terms.lang))?;
                self.play(&spelling.text)?;
            }
        }
        let is_over = self.is_over();
        if let Some(clock) = self.clock.as_mut().filter(|_| is_over) {
            clock.stop();
        }
        self.show_board(out)?;
        self.show_ending(out)
    }

    fn play(&mut self, legal: &str) -> io::Result<()> {
        let mover = self.sitting.turn();
        self.sitting.play(legal).map_err(io::Error::other)?;
        self.offers.decline(mover);
        if let Some(clock) = &mut self.clock {
            clock.press(mover, self.sitting.turn());
        }
        Ok(())
    }

    fn try_move(&mut self, text: &str, out: &mut dyn Write) -> io::Result<()> {
        let (lang, side) = (self.terms.lang, self.sitting.turn());
        match self.sitting.read(text, self.notation, lang) {
            Ok(legal) => {
                self.notation = self.terms.notation.or(Notation::shown_by(text)).unwrap_or(self.notation);
                self.play(&legal)?;
                self.advance(out)
            }
            Err(mistake) => {
                self.penalties[side] += u32::from(mistake.is_penalised);
                if let Some(clock) = self.clock.as_mut().filter(|_| mistake.is_penalised) {
                    clock.add(!side, EXTRA_TIME);
                }
                self.tell(out, &lang.fill(Text::IllegalMove, &[&mistake.text]))
            }
        }
    }

    fn hint(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let lang = self.terms.lang;
        let Some(best) = self.sitting.think(Level::STRONGEST, Time::HINT, None, &Signals::start()) else {
            return Ok(());
        };
        writeln!(
            out,
            "{}",
            lang.capitalised(&lang.fill(Text::HintIs, &[&self.sitting.written(&best, self.notation, lang)]))
        )
    }

    /// Takes back a resignation or an agreement; or else a person's last move, with the engine's replies.
    fn undo(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let plies = self.sitting.plies();
        let kept = match self.sitting.stop {
            Some(stop) if stop.why != Why::Flag => Some(plies.len()),
            _ => plies.iter().rposition(|ply| self.engine_of(ply.side).is_none()),
        };
        let Some(kept) = kept else { return self.tell(out, &Text::NothingToUndo.say(self.terms.lang)) };
        let taken_back = plies.len() - kept;
        (0..taken_back).for_each(|_| _ = self.sitting.undo());
        (self.sitting.stop, self.offers) = (None, DrawOffers::default());
        if let Some(clock) = &mut self.clock {
            clock.take_back(taken_back, (kept > 0).then(|| self.sitting.turn()));
        }
        self.advance(out)
    }

    fn offer_draw(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let (lang, side) = (self.terms.lang, self.sitting.turn());
        let is_agreed = match self.terms.engine {
            Some(_) => self.sitting.accepts_draw(!side, &Signals::start()),
            // Friends share the keyboard, so a second "draw" is the answer whoever is to move.
            None => Side::BOTH.into_iter().any(|side| self.offers.stands_from(side)),
        };
        if is_agreed {
            self.sitting.stop = Some(Stop { why: Why::Agreement, side });
            self.advance(out)
        } else if self.terms.engine.is_some() {
            writeln!(out, "{}.", Text::DrawDeclined.say(lang))
        } else {
            self.offers.offer(side);
            self.tell(out, &lang.fill(Text::OffersDraw, &[&self.name(side)]))
        }
    }

    fn set_level(&mut self, number: &str, out: &mut dyn Write) -> io::Result<()> {
        let Some(level) = number.parse::<u8>().ok().and_then(|number| Level::try_from(number).ok()) else {
            return self.tell(out, &self.terms.lang.fill(Text::LevelRange, &[&Level::STRONGEST.number()]));
        };
        self.terms.engine = Some(level);
        self.begin(out)
    }

    /// The near player's half points in each finished set.
    fn set_points(&self) -> Vec<u8> {
        let points = |winner: Option<Side>| winner.map_or(1, |winner| 2 * u8::from(winner == self.terms.near));
        self.sets
            .iter()
            .copied()
            .chain(self.sitting.verdict(self.terms.lang).map(|verdict| points(verdict.winner)))
            .collect()
    }

    /// Starts the next set of a match, in which the other player moves first, or else a new game.
    fn start_again(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let (game, sets) = (self.sitting.game, self.set_points());
        let is_next_set = self.is_over() && sets.len() < self.sitting.view.look.sets.into();
        let (sitting, _) =
            Sitting::new(game, Sitting::drawn_start(game).as_deref(), self.sitting.rules).map_err(io::Error::other)?;
        let near = if is_next_set { !self.terms.near } else { self.terms.near };
        let sets = if is_next_set { sets } else { Vec::new() };
        let own_file = self.own_file.take().filter(|_| is_next_set);
        *self =
            Console { notation: self.notation, sets, own_file, ..Console::new(sitting, Terms { near, ..self.terms }) };
        self.begin(out)
    }
}
