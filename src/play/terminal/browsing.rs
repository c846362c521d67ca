//! Looking through the game, and adding notes to it.

use std::io::{self, Write};

use super::Terminal;
use crate::game::messages::{Say, Text};
use crate::records::tree::{self, NodeId, end_of};

/// In the order of their glyphs, from 1.
const MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

impl Terminal {
    pub(super) fn is_at_end(&self) -> bool {
        self.line == self.tree.moves.main_line()
    }

    /// Puts the board at the end of `line`.
    pub(super) fn go_to(&mut self, line: Vec<NodeId>) -> io::Result<()> {
        self.live = self.tree.live_after(&line).map_err(io::Error::other)?;
        self.line = line;
        Ok(())
    }

    pub(super) fn step(&mut self, is_forward: bool, out: &mut dyn Write) -> io::Result<()> {
        let mut line = self.line.clone();
        let next = self.tree.moves.nodes[end_of(&line)].children.first();
        match next.filter(|_| is_forward) {
            Some(&next) => line.push(next),
            None if !is_forward && line.pop().is_some() => {}
            None => return self.tell(out, &Text::NoMoveThere.say(self.setup.lang)),
        }
        self.go_to(line)?;
        self.show_place(out)
    }

    /// The board with its comment, away from the game in progress.
    pub(super) fn show_place(&mut self, out: &mut dyn Write) -> io::Result<()> {
        if self.is_at_end() {
            return self.advance(out);
        }
        self.show_board(out)?;
        if !self.tree.moves.main_line().starts_with(&self.line) {
            self.tell(out, &Text::SideLine.say(self.setup.lang))?;
        }
        Ok(())
    }

    pub(super) fn comment(&mut self, text: &str) {
        tree::append(&mut self.tree.moves.nodes[end_of(&self.line)].comment, text);
    }

    pub(super) fn mark(&mut self, sign: &str, out: &mut dyn Write) -> io::Result<()> {
        let lang = self.setup.lang;
        let Some(&last) = self.line.last() else { return self.tell(out, &Text::NoMoveThere.say(lang)) };
        let Some(index) = MARKS.iter().position(|&known| known == sign) else {
            return self.tell(out, &Text::WhichMark.say(lang));
        };
        let marks = &mut self.tree.moves.nodes[last].marks;
        marks.retain(|&glyph| usize::from(glyph) > MARKS.len());
        marks.insert(0, index as u8 + 1);
        Ok(())
    }
}
