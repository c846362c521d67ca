//! Saving a game with what is needed to go on with it, and loading one.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::clock::{GameClock, PlayClock};
use super::{Terminal, TerminalSetup};
use crate::game::Side;
use crate::game::messages::{Say, Text};
use crate::play::{GameTree, LiveGame, LoadedGame, PlayState, PlayedMove, Reading};
use crate::records::read::MAX_GAME_BYTES;
use crate::records::rulings::Rules;
use crate::records::write::PGN;
use crate::support::files::{Output, is_stream};
use crate::support::text::quoted;

/// The game as it last stood at the top of a file. A longer one may take its place.
pub(super) struct SavedText {
    path: PathBuf,
    text: String,
    start: Option<String>,
    plies: Vec<PlayedMove>,
    /// Whether the user knows what else the file holds.
    is_agreed: bool,
}

impl Terminal {
    pub(super) fn pgn(&self, tree: &GameTree) -> io::Result<String> {
        let [white, black] =
            Side::BOTH.map(|side| self.setup.lang.capitalised(&self.name(side)).replace("Zeka", "zeka"));
        tree.pgn([&white, &black], self.notation).map_err(io::Error::other)
    }

    /// The game with the tags that it takes to go on with it.
    fn text_to_save(&self) -> io::Result<String> {
        let milliseconds = |time: Duration| u32::try_from(time.as_millis()).unwrap_or(u32::MAX);
        let state = PlayState {
            level: self.setup.engine,
            left: self.clock.as_ref().map(|clock| Side::BOTH.map(|side| milliseconds(clock.left(side)))),
            penalties: (self.tree.rules == Rules::School).then_some(self.penalties),
            ..PlayState::of_set(self.setup.near, self.sets.clone())
        };
        let mut tree = self.tree.clone();
        if let Some(control) = self.setup.time_control {
            tree.set_tag("TimeControl", &control.to_string());
        }
        tree.set_tag(PlayState::TAG, &state.to_string());
        self.pgn(&tree)
    }

    fn saved_text(&self, path: &Path, text: String, is_agreed: bool) -> Option<SavedText> {
        let plies = self.played().plies().to_vec();
        Some(SavedText { path: path.to_owned(), text, start: self.tree.start.clone(), plies, is_agreed })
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
        let is_earlier =
            |saved: &&SavedText| saved.start == self.tree.start && self.played().plies().starts_with(&saved.plies);
        let kept = &old[saved.filter(is_earlier).map_or(0, |saved| saved.text.len())..];
        let is_agreed = saved.is_some_and(|saved| saved.is_agreed) || kept.trim_ascii().is_empty();
        // Giving the command again is the answer to the question.
        if !is_agreed && self.asked.replace(path.to_owned()).as_deref() != Some(path) {
            return Ok(false);
        }
        let text = self.text_to_save()?;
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
        let mut file = Reading { game: self.live.game, notation: self.notation, lang }.load(&input).map_err(cannot)?;
        let has_others = file.games.len() > file.shown + 1 || !file.warnings.is_empty();
        let mut game = file.games.swap_remove(file.shown);
        let mut warnings = std::mem::take(&mut game.warnings);
        warnings.extend(has_others.then(|| Text::OnlyFirstGame.say(lang)));
        let mut loaded = self.going_on_with(game).map_err(|error| cannot(error.to_string()))?;
        if loaded.tree.tag(PlayState::TAG).is_some() {
            // If the file has this game in another layout, the text will not be found there, and all is kept.
            let text = loaded.pgn(&loaded.tree).map_err(|error| cannot(error.to_string()))?;
            let is_alone = text.as_bytes().trim_ascii() == input.trim_ascii();
            loaded.saved = loaded.saved_text(&path, text, is_alone);
        }
        *self = loaded;
        Ok(warnings)
    }

    fn going_on_with(&self, LoadedGame { mut tree, state, .. }: LoadedGame) -> anyhow::Result<Terminal> {
        if state.is_none() {
            tree.rules = self.tree.rules;
        }
        let line = tree.moves.main_line();
        let live = tree.live_after(&line)?;
        let setup = match &state {
            Some(state) => {
                let time_control = state.left.and(tree.tag("TimeControl")).and_then(|text| PlayClock::read(text, 1.0));
                TerminalSetup { near: state.near, engine: state.level, time_control, ..self.setup }
            }
            // A finished game is there to be studied.
            None if tree.recorded().is_some() => {
                TerminalSetup { near: Side::White, engine: None, time_control: None, ..self.setup }
            }
            None => TerminalSetup { near: live.turn(), ..self.setup },
        };
        let mut terminal = Terminal { tree, line, notation: self.notation, ..Terminal::new(live, setup) };
        if let Some(PlayState { left, penalties, sets, .. }) = state {
            let left = left.map(|left| left.map(|milliseconds| Duration::from_millis(milliseconds.into())));
            terminal.clock = setup.time_control.zip(left).map(|(control, left)| GameClock::showing(control, left));
            terminal.penalties = penalties.unwrap_or_default().map(|points| points.min(u16::MAX.into()));
            terminal.sets = sets;
        }
        Ok(terminal)
    }
}
