//! What the terminal says about the game.

use std::io::{self, Write};

use super::Terminal;
use super::drawing::Drawing;
use crate::catalogue::view::{Brief, Scene, Tally};
use crate::game::Side;
use crate::game::messages::{Say, Text};
use crate::records::tree::end_of;

const MOVES_A_LINE: usize = 10;

impl Terminal {
    /// Writes a phrase as a sentence.
    pub fn tell(&self, out: &mut dyn Write, phrase: &str) -> io::Result<()> {
        let sentence = if phrase.starts_with("zeka") { phrase.to_owned() } else { self.setup.lang.capitalised(phrase) };
        writeln!(out, "{sentence}{}", if phrase.ends_with('.') { "" } else { "." })
    }

    pub(super) fn name(&self, side: Side) -> String {
        let lang = self.setup.lang;
        let look = self.live.game.look();
        match self.setup.engine {
            None if let Some(name) = self.tree.player(side) => name.replace(char::is_control, " "),
            Some(_) if side == self.setup.near => Text::You.say(lang),
            Some(_) => "zeka".to_owned(),
            None if look.sets > 1 => lang.fill(Text::Player, &[&(1 + u8::from(side != self.setup.near))]),
            None => look.colours[side].say(lang),
        }
    }

    pub fn prompt(&self) -> String {
        if self.is_over() && self.is_at_end() {
            return "> ".to_owned();
        }
        let side = self.live.turn();
        format!("{} {}{} ", self.setup.lang.capitalised(&self.name(side)), self.live.number(), side.pick(".", "..."))
    }

    pub(super) fn introduce(&self, out: &mut dyn Write) -> io::Result<()> {
        let lang = self.setup.lang;
        let game = self.live.game;
        let player = |side| match self.engine_of(side) {
            Some(level) => lang.fill(Text::AtLevel, &[&level.number()]),
            None => self.name(side),
        };
        self.tell(out, &lang.fill(Text::Against, &[&game.name_in(lang), &player(Side::White), &player(Side::Black)]))
    }

    pub(super) fn show_rules(&self, out: &mut dyn Write) -> io::Result<()> {
        let Brief { summary, rules } = self.live.game.look().brief(self.setup.lang);
        writeln!(out, "{summary}")?;
        rules.iter().try_for_each(|rule| writeln!(out, "- {rule}"))
    }

    pub(super) fn show_moves(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut moves = self.live.legal(self.notation, self.setup.lang);
        moves.sort();
        moves.chunks(MOVES_A_LINE).try_for_each(|line| writeln!(out, "{}", line.join(" ")))
    }

    /// A player's line above or below the board.
    fn seat(&self, side: Side, scene: &Scene, drawing: &Drawing<'_>) -> String {
        let lang = self.setup.lang;
        let look = self.live.game.look();
        let tally = match (look.tally, scene.tally[side]) {
            (Tally::None | Tally::Stones, _) | (Tally::Material, 0) => None,
            (Tally::Material, lead) => Some(format!("+{lead}")),
            (_, count) => Some(format!("({count})")),
        };
        let hand = scene.hands.as_ref().map(|hands| &hands[side]).filter(|hand| !hand.is_empty());
        let parts = [
            drawing.badge(side),
            Some(self.name(side)),
            tally,
            hand.map(|hand| format!("{}: {}", Text::InHand.say(lang), drawing.row_of(hand))),
            (self.penalties[side] > 0).then(|| "!".repeat(self.penalties[side].min(20) as usize)),
            self.clock.as_ref().map(|clock| clock.face(side)),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("  ")
    }

    pub(super) fn show_board(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let change = self.live.last_change().unwrap_or_default();
        let scene = self.live.scene();
        let bottom = if self.is_flipped { !self.setup.near } else { self.setup.near };
        let drawing =
            Drawing { view: &self.live.view, bottom, notation: self.notation, is_coloured: self.setup.is_coloured };
        let [above, below] = [!bottom, bottom].map(|side| self.seat(side, &scene, &drawing));
        writeln!(out, "\n    {above}\n{}    {below}\n", drawing.board(&scene, &change))?;
        let comment = &self.tree.moves.nodes[end_of(&self.line)].comment;
        if !comment.is_empty() {
            writeln!(out, "{{{comment}}}")?;
        }
        if self.live.verdict(self.setup.lang).is_some() {
            return Ok(());
        }
        if self.live.check().is_some() {
            self.tell(out, &Text::InCheck.say(self.setup.lang))?;
        }
        for (_, warning) in self.live.pitfalls(self.setup.lang) {
            writeln!(out, "{warning}.")?;
        }
        Ok(())
    }

    pub(super) fn show_ending(&self, out: &mut dyn Write) -> io::Result<()> {
        let lang = self.setup.lang;
        let near = self.setup.near;
        let Some(verdict) = self.verdict() else { return Ok(()) };
        let words = match verdict.winner {
            None => lang.fill(Text::Drawn, &[&verdict.reason]),
            Some(winner) if self.setup.engine.is_some() && winner == near => {
                lang.fill(Text::YouWin, &[&verdict.reason])
            }
            Some(winner) => lang.fill(Text::Wins, &[&self.name(winner), &verdict.reason]),
        };
        self.tell(out, &format!("{words} ({})", verdict.score))?;
        let sets = usize::from(self.live.game.look().sets);
        let points = self.set_points();
        let own = f64::from(points.iter().sum::<u8>()) / 2.0;
        let score = format!("{} {own}, {} {}", self.name(near), self.name(!near), points.len() as f64 - own);
        match sets {
            1 => Ok(()),
            _ if points.len() < sets => self.tell(out, &lang.fill(Text::SetScore, &[&points.len(), &sets, &score])),
            _ => self.tell(out, &lang.fill(Text::MatchScore, &[&score])),
        }
    }
}
