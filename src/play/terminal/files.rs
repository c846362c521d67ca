//! Saving a game with what is needed to go on with it, and loading one.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::clock::{self, GameClock, PlayClock};
use super::{Terminal, TerminalSetup};
use crate::game::Side;
use crate::game::messages::Text;
use crate::play::{LiveGame, Loaded, OpponentLevel, PlayedMove};
use crate::records::read::MAX_GAME_BYTES;
use crate::records::rulings::Rules;
use crate::records::write::PGN;
use crate::support::files::{Output, is_stream};
use crate::support::text::quoted;

/// The tag that holds the state of play: this version, and then `name=value` words.
const STATE_TAG: &str = "ZekaPlay";
const STATE_VERSION: &str = "1";

/// The game as it last stood at the top of a file. A longer one may take its place.
pub(super) struct SavedText {
    path: PathBuf,
    text: String,
    start: Option<String>,
    plies: Vec<PlayedMove>,
    /// Whether the user knows what else the file holds.
    is_agreed: bool,
}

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

    fn text_with(&self, time_control: Option<String>, state: String) -> String {
        let mut tags = Vec::from_iter(time_control.map(|control| ("TimeControl", control)));
        tags.push((STATE_TAG, state));
        self.pgn(&tags)
    }

    fn saved_text(&self, path: &Path, text: String, is_agreed: bool) -> Option<SavedText> {
        let start = self.live.start().map(str::to_owned);
        Some(SavedText { path: path.to_owned(), text, start, plies: self.live.plies().to_vec(), is_agreed })
    }

    pub(super) fn save(&mut self, name: &str, out: &mut dyn Write) -> io::Result<()> {
        let path = Path::new(name.trim_matches('"'));
        let lang = self.setup.lang;
        match self.write_file(path) {
            Ok(true) => writeln!(out, "{}", lang.capitalised(&lang.fill(Text::SavedTo, &[&path.display()]))),
            Ok(false) => writeln!(out, "{}.", lang.fill(Text::SaveAgain, &[&path.display()])),
            Err(error) => self.tell(out, &error.to_string()),
        }
    }

    /// Puts the game at the top of the file, where `load` finds it. All that goes is an earlier stage of this very
    /// game. False if the user must be asked first.
    fn write_file(&mut self, path: &Path) -> io::Result<bool> {
        let output = Output::claim(path, PGN, &[])?;
        let old = if path.exists() && !is_stream(path) { fs::read(path)? } else { Vec::new() };
        let old = old.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&old);
        let saved = self.saved.as_ref().filter(|saved| saved.path == path && old.starts_with(saved.text.as_bytes()));
        let is_earlier = |saved: &&SavedText| {
            saved.start.as_deref() == self.live.start() && self.live.plies().starts_with(&saved.plies)
        };
        let kept = &old[saved.filter(is_earlier).map_or(0, |saved| saved.text.len())..];
        let is_agreed = saved.is_some_and(|saved| saved.is_agreed) || kept.trim_ascii().is_empty();
        // Giving the command again is the answer to the question.
        if !is_agreed && self.asked.replace(path.to_owned()).as_deref() != Some(path) {
            return Ok(false);
        }
        let text = self.text_with(self.setup.time_control.map(|control| control.to_string()), self.state());
        output.save(&[text.as_bytes(), kept].concat())?;
        self.saved = self.saved_text(path, text, true);
        self.asked = None;
        Ok(true)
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
            // If the file has more of this game, such as a comment, the text will not be found there, and all is kept.
            let text = loaded.text_with(tag("TimeControl").map(str::to_owned), state.to_owned());
            let is_alone = text.as_bytes().trim_ascii() == input.trim_ascii();
            loaded.saved = loaded.saved_text(&path, text, is_alone);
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
