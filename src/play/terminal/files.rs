//! Saving a game with what is needed to go on with it, and loading one.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;

use super::clock::{self, Clock, TimeControl};
use super::{Console, Terms};
use crate::game::Side;
use crate::game::messages::Text;
use crate::play::{Level, Loaded, Sitting};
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

impl Console {
    pub(super) fn pgn(&self, more: &[(&str, String)]) -> String {
        let [white, black] =
            Side::BOTH.map(|side| self.terms.lang.capitalised(&self.name(side)).replace("Zeka", "zeka"));
        self.sitting.pgn([&white, &black], more, self.notation)
    }

    fn state(&self) -> String {
        let words = [
            Some(format!("{STATE_VERSION} near={}", self.terms.near.letter())),
            self.terms.engine.map(|level| format!("level={}", level.number())),
            self.clock
                .as_ref()
                .map(|clock| format!("left={}", joined(Side::BOTH.map(|side| clock.left(side).as_millis())))),
            (self.sitting.rules == Rules::School).then(|| format!("penalties={}", joined(self.penalties))),
            (!self.sets.is_empty()).then(|| format!("sets={}", joined(&self.sets))),
        ];
        words.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    pub(super) fn save(&mut self, name: &str, out: &mut dyn Write) -> io::Result<()> {
        let (path, lang) = (PathBuf::from(name.trim_matches('"')), self.terms.lang);
        if self.own_file.replace(path.clone()).as_ref() != Some(&path) && path.is_file() {
            return writeln!(out, "{}.", lang.fill(Text::SaveAgain, &[&path.display()]));
        }
        let mut tags = Vec::from_iter(self.terms.time_control.map(|control| ("TimeControl", control.to_string())));
        tags.push((STATE_TAG, self.state()));
        match write_atomically(&path, |file| file.write_all(self.pgn(&tags).as_bytes())) {
            Ok(()) => writeln!(out, "{}", lang.capitalised(&lang.fill(Text::SavedTo, &[&path.display()]))),
            Err(error) => self.tell(out, &error.to_string()),
        }
    }

    /// Goes on with the game in a file, or from a FEN given in its place, and returns any warnings.
    pub fn load(&mut self, name: &str) -> Result<Vec<String>, String> {
        let (path, lang) = (PathBuf::from(name.trim_matches('"')), self.terms.lang);
        let cannot = |reason: String| lang.fill(Text::CannotLoad, &[&quoted(name), &reason]);
        let mut input = Vec::new();
        match File::open(&path).and_then(|file| file.take(MAX_GAME_BYTES as u64).read_to_end(&mut input)) {
            Ok(_) => {}
            Err(_) if Sitting::new(self.sitting.game, Some(name), Rules::Fide).is_ok() => input = name.into(),
            Err(error) => return Err(cannot(error.to_string())),
        }
        let Loaded { sitting, tags, warnings } =
            Sitting::load(self.sitting.game, &input, self.sitting.rules, lang).map_err(cannot)?;
        let tag = |wanted: &str| tags.iter().find(|(name, _)| name == wanted).map(|(_, value)| value.as_str());
        let terms = Terms { near: sitting.turn(), ..self.terms };
        let mut loaded = Console { notation: self.notation, ..Console::new(sitting, terms) };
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
        self.terms.time_control = time_control.and_then(|text| TimeControl::read(text, 1.0));
        (self.terms.engine, self.clock, self.sitting.rules) =
            (None, self.terms.time_control.map(Clock::new), Rules::Fide);
        for word in words {
            let (name, value) = word.split_once('=')?;
            let pair = value.split_once(',');
            match name {
                "near" => self.terms.near = Side::from_letter(value)?,
                "level" => self.terms.engine = Some(Level::try_from(value.parse::<u8>().ok()?).ok()?),
                "left" => {
                    let left = [clock::seconds(pair?.0, 0.001)?, clock::seconds(pair?.1, 0.001)?];
                    self.clock = Some(Clock::showing(self.terms.time_control?, left));
                }
                "penalties" => {
                    self.penalties = [pair?.0.parse::<u16>().ok()?.into(), pair?.1.parse::<u16>().ok()?.into()];
                    self.sitting.rules = Rules::School;
                }
                "sets" => {
                    self.sets = value
                        .split(',')
                        .map(|set| set.parse::<u8>().ok().filter(|&halves| halves <= 2))
                        .collect::<Option<_>>()?
                }
                _ => return None,
            }
        }
        (self.sets.len() < self.sitting.view.look.sets.into()).then_some(())
    }
}
