//! From a position to text.

use crate::fairy::position::Fairy;
use crate::fairy::squares::{self, Square, count, each, file_letter, file_of, has, rank_set, square};
use crate::game::{CastlingStyle, Side};

impl Fairy {
    pub(in crate::fairy) fn write_fen(&self) -> String {
        let definition = &self.rules.definition;
        let ranks: Vec<String> = (0..definition.ranks).rev().map(|rank| self.rank_text(rank)).collect();
        let hands = if definition.drops.are_allowed { format!("[{}]", self.hands_text()) } else { String::new() };
        let or_dash = |text: String| if text.is_empty() { "-".to_owned() } else { text };
        let rights = or_dash(Side::BOTH.map(|side| self.rights_text(side)).concat());
        // A running count takes the places of the en passant field and the halfmove clock.
        let (passed, clock) = match self.count.limit {
            0 => (or_dash(each(self.passed).map(squares::name).collect()), self.halfmove_clock),
            limit => (limit.to_string(), self.count.plies),
        };
        let [white, black] = self.checks_left;
        let checks = if definition.counts_checks { format!(" {white}+{black}") } else { String::new() };
        format!(
            "{}{hands} {} {rights} {passed}{checks} {clock} {}",
            ranks.join("/"),
            self.turn.letter(),
            self.move_number
        )
    }

    pub(in crate::fairy) fn letter_on(&self, square: Square) -> Option<char> {
        has(self.occupied(), square).then(|| self.rules.letter(self.side_on(square), self.kind_on(square)))
    }

    fn rank_text(&self, rank: u8) -> String {
        let squares: Vec<Square> = (0..self.rules.definition.files).map(|file| square(file, rank)).collect();
        let run_text = |run: &[Square]| match self.letter_on(run[0]) {
            Some(letter) => format!("{letter}{}", if has(self.promoted, run[0]) { "~" } else { "" }),
            None => run.len().to_string(),
        };
        squares.chunk_by(|&a, &b| self.letter_on(a).or(self.letter_on(b)).is_none()).map(run_text).collect()
    }

    pub(in crate::fairy) fn hands_text(&self) -> String {
        let held =
            |side: Side, kind: usize| std::iter::repeat_n(self.rules.letter(side, kind), self.hands[side][kind].into());
        let hand = |side| (0..self.rules.kind_count()).rev().flat_map(move |kind| held(side, kind));
        Side::BOTH.into_iter().flat_map(hand).collect()
    }

    fn rights_text(&self, side: Side) -> String {
        let (army, castlers) = (&self.rules.armies[side], self.castlers[side]);
        let by_file = self.style == CastlingStyle::KingTakesRook;
        let letter = |wing: usize, rook: Square| {
            // X-FEN names the file only where the usual letter would mean another rook.
            if by_file || self.outer_rook(side, wing) != Some(rook) {
                file_letter(file_of(rook))
            } else {
                ['k', 'q'][wing]
            }
        };
        let mut text: String = (0..2).filter_map(|wing| Some(letter(wing, castlers.rooks[wing]?))).collect();
        let kings = self.any_of(army.castling_king) & self.sides[side] & rank_set(army.castling_rank);
        if by_file && !text.is_empty() && count(kings) > 1 {
            text.insert(0, file_letter(file_of(castlers.king)));
        }
        side.pick(text.to_ascii_uppercase(), text)
    }

    pub(in crate::fairy) fn draw(&self) -> String {
        let definition = &self.rules.definition;
        let rule = format!(" +{}\n", "---+".repeat(definition.files.into()));
        let mut text = rule.clone();
        for rank in (0..definition.ranks).rev() {
            let cell = |file| format!(" | {}", self.letter_on(square(file, rank)).unwrap_or(' '));
            text += &format!("{} | {}\n{rule}", (0..definition.files).map(cell).collect::<String>(), rank + 1);
        }
        text + &(0..definition.files).map(|file| format!("   {}", file_letter(file))).collect::<String>() + "\n"
    }
}
