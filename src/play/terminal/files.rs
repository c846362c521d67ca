//! Saving a game with what is needed to go on with it, and loading one.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;

use super::clock::{self, GameClock, PlayClock};
use super::{Terminal, TerminalSetup};
use crate::game::Side;
use crate::game::messages::Text;
use crate::play::{LiveGame, Loaded, OpponentLevel};
use crate::records::read::MAX_GAME_BYTES;
use crate::records::rulings::Rules;
use crate::support::files::write_atomically;
use crate::support::text::quoted;

/// The tag that holds the state of play: this version, and then `name=value` words.
const STATE_TAG: &str = "ZekaPlay";
const STATE_VERSION: &str = "1";

fn joined<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(",")
}

impl Terminal {
    pub(super) fn pgn(&self, more: &[(&str, String)]) -> String {
        let [white, black] =
            Side::BOTH.map(|side| self.setup.lang.capitalised(&self.name(side)).replace("Zeka", "zeka"));
        self.live.pgn([&white, &black], more, self.notation)
    }

    fn state(&self) -> String {
        let mut state = format!("{STATE_VERSION} near={}", self.setup.near.letter());
        if let Some(level) = self.setup.engine {
            state += &format!(" level={}", level.number());
        }
        if let Some(clock) = &self.clock {
            state += &format!(" left={}", joined(Side::BOTH.map(|side| clock.left(side).as_millis())));
        }
        if self.live.rules == Rules::School {
            state += &format!(" penalties={}", joined(self.penalties));
        }
        if !self.sets.is_empty() {
            state += &format!(" sets={}", joined(&self.sets));
        }
        state
    }

    pub(super) fn save(&mut self, name: &str, out: &mut dyn Write) -> io::Result<()> {
        let path = PathBuf::from(name.trim_matches('"'));
        let lang = self.setup.lang;
        let is_own = self.own_file.as_ref() == Some(&path);
        // Saving to the same file again is the answer to the question.
        self.own_file = Some(path.clone());
        if !is_own && path.is_file() {
            return writeln!(out, "{}.", lang.fill(Text::SaveAgain, &[&path.display()]));
        }
        let mut tags = Vec::new();
        if let Some(control) = self.setup.time_control {
            tags.push(("TimeControl", control.to_string()));
        }
        tags.push((STATE_TAG, self.state()));
        match write_atomically(&path, |file| file.write_all(self.pgn(&tags).as_bytes())) {
            Ok(()) => writeln!(out, "{}", lang.capitalised(&lang.fill(Text::SavedTo, &[&path.display()]))),
            Err(error) => self.tell(out, &error.to_string()),
        }
    }

    /// Goes on with the game in a file, or from a FEN given in its place, and returns any warnings.
    pub fn load(&mut self, name: &str) -> Result<Vec<String>, String> {
        let path = PathBuf::from(name.trim_matches('"'));
        let lang = self.setup.lang;
        let cannot = |reason: String| lang.fill(Text::CannotLoad, &[&quoted(name), &reason]);
        let mut input = Vec::new();
        match File::open(&path).and_then(|file| file.take(MAX_GAME_BYTES as u64).read_to_end(&mut input)) {
            Ok(_) => {}
            Err(_) if LiveGame::new(self.live.game, Some(name), Rules::Fide).is_ok() => input = name.into(),
            Err(error) => return Err(cannot(error.to_string())),
        }
        let Loaded { live, tags, warnings } =
            LiveGame::load(self.live.game, &input, self.live.rules, lang).map_err(cannot)?;
        let tag = |wanted: &str| tags.iter().find(|(name, _)| name == wanted).map(|(_, value)| value.as_str());
        let setup = TerminalSetup { near: live.turn(), ..self.setup };
        let mut loaded = Terminal { notation: self.notation, ..Terminal::new(live, setup) };
        if let Some(state) = tag(STATE_TAG) {
            loaded
                .restore(state, tag("TimeControl"))
                .ok_or_else(|| cannot(format!("[{STATE_TAG} {}]?", quoted(state))))?;
            loaded.own_file = Some(path);
        }
        *self = loaded;
        Ok(warnings)
    }

    fn restore(&mut self, state: &str, time_control: Option<&str>) -> Option<()> {
        let mut words = state.split(' ');
        words.next().filter(|&version| version == STATE_VERSION)?;
        self.setup.time_control = time_control.and_then(|text| PlayClock::read(text, 1.0));
        self.setup.engine = None;
        self.clock = self.setup.time_control.map(GameClock::new);
        self.live.rules = Rules::Fide;
        for word in words {
            let (name, value) = word.split_once('=')?;
            match name {
                "near" => self.setup.near = Side::from_letter(value)?,
                "level" => self.setup.engine = Some(OpponentLevel::try_from(value.parse::<u8>().ok()?).ok()?),
                "left" => {
                    let (white, black) = value.split_once(',')?;
                    let left = [clock::seconds(white, 0.001)?, clock::seconds(black, 0.001)?];
                    self.clock = Some(GameClock::showing(self.setup.time_control?, left));
                }
                "penalties" => {
                    let (white, black) = value.split_once(',')?;
                    self.penalties = [white.parse::<u16>().ok()?.into(), black.parse::<u16>().ok()?.into()];
                    self.live.rules = Rules::School;
                }
                "sets" => {
                    let half_points = |set: &str| set.parse::<u8>().ok().filter(|&halves| halves <= 2);
                    self.sets = value.split(',').map(half_points).collect::<Option<_>>()?;
                }
                _ => return None,
            }
        }
        (self.sets.len() < self.live.game.look().sets.into()).then_some(())
    }
}
