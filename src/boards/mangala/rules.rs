//! The rules of Mangala.

use arrayvec::ArrayVec;

use super::{Geometry, MOST_PITS, Mangala, Pit, stones, total};
use crate::boards::kit::*;
use crate::game::messages::Text;
use crate::support::zobrist::mix;

impl<S: Size<Geometry>> Mangala<S> {
    /// The first cell that a pit sows into and the last, where own pits, own store and enemy pits count from 0.
    #[inline(always)]
    pub(super) fn span(&self, Pit(pit): Pit) -> (u8, u8) {
        let lifted = stones(self.rows[0], pit);
        let start = pit + u8::from(lifted == 1);
        (start, (start + lifted - 1) % self.size.geometry().ring)
    }

    /// Whether the last stone falls into the store, which gives another turn.
    #[inline(always)]
    pub(super) fn ends_in_store(&self, mv: Pit) -> bool {
        self.span(mv).1 == self.pits()
    }

    /// The position after sowing and capturing, with the turn not yet passed.
    #[inline(always)]
    pub(super) fn sown(&self, mv: Pit) -> Self {
        let &Geometry { pits, ring, row, lap, .. } = self.size.geometry();
        let lifted = stones(self.rows[0], mv.0);
        let (start, last) = self.span(mv);
        let part = lap & ((1 << (8 * (lifted % ring))) - 1);
        let wrapped = (part << (8 * start) | part >> (8 * (ring - start))) & lap;
        let added = wrapped + lap * u128::from(lifted / ring);
        let mut own = (self.rows[0] & !(0xff << (8 * mv.0))) + (added as u64 & row);
        let mut enemy = self.rows[1] + (added >> (8 * (pits + 1))) as u64;
        let mut store = self.stores[0] + stones(added as u64, pits);
        let mut take = |row: &mut u64, pit: u8| {
            store += stones(*row, pit);
            *row &= !(0xff << (8 * pit));
        };
        if last > pits && stones(enemy, last - pits - 1).is_multiple_of(2) {
            take(&mut enemy, last - pits - 1);
        } else if last < pits && stones(own, last) == 1 && stones(enemy, pits - 1 - last) > 0 {
            take(&mut own, last);
            take(&mut enemy, pits - 1 - last);
        }
        Mangala { rows: [own, enemy], stores: [store, self.stores[1]], ..*self }
    }

    /// Ends a set in which a row is empty: that row's side takes the stones of the other.
    #[inline(always)]
    fn swept(self) -> Self {
        let stores = [self.stores[0] + total(self.rows[1]), self.stores[1] + total(self.rows[0])];
        Mangala { rows: [0, 0], stores, ..self }
    }

    /// The rows as they are drawn: Black's from its last pit to its first, then White's from its first.
    fn drawn_rows(&self) -> [Vec<u8>; 2] {
        let [white, black] = self.seen_by(Side::White).rows;
        let row = |row: u64| row.to_le_bytes()[..self.pits().into()].to_vec();
        let mut black = row(black);
        black.reverse();
        [black, row(white)]
    }
}

fn read_row(text: &str, side: Side, wanted: u8, all_stones: u8) -> Result<u64, FenError> {
    let mut pits: Vec<&str> = text.split(',').collect();
    if pits.len() != usize::from(wanted) {
        return Err(FenError::of(Text::PitsMustBe, &[&side, &wanted, &pits.len()]));
    }
    if side == Side::White {
        pits.reverse();
    }
    let name = format!("a pit of {side}'s");
    let mut row = 0;
    for pit in pits {
        row = row << 8 | u64::from(Fields::parse(pit, &name, all_stones)?);
    }
    Ok(row)
}

fn joined(row: &[u8]) -> String {
    row.iter().map(u8::to_string).collect::<Vec<_>>().join(",")
}

fn in_columns(numbers: &[u8]) -> String {
    numbers.iter().map(|number| format!("{number:3}")).collect()
}

impl<S: Size<Geometry>> Game for Mangala<S> {
    type Move = Pit;
    type Moves = ArrayVec<Pit, MOST_PITS>;

    fn start() -> Self {
        Self::start_on(S::FULL, 4)
    }

    fn from_fen(text: &str) -> Result<Self, FenError> {
        Self::start().with_fen(text, &mut Vec::new())
    }

    fn with_fen(&self, text: &str, _repairs: &mut Vec<String>) -> Result<Self, FenError> {
        let most = self.all_stones;
        let mut fields = Fields::new(text);
        let rows = fields.text("the board")?.split_once('/');
        let (black, white) = rows.ok_or_else(|| FenError::of(Text::TwoRows, &[]))?;
        let rows = [read_row(white, Side::White, self.pits(), most)?, read_row(black, Side::Black, self.pits(), most)?];
        let turn = fields.side()?;
        let stores = [fields.number("White's store", most)?, fields.number("Black's store", most)?];
        fields.end()?;
        let in_all: u32 = rows.iter().flat_map(|row| row.to_le_bytes()).chain(stores).map(u32::from).sum();
        if in_all > most.into() {
            return Err(FenError::of(Text::TooManyStones, &[&in_all, &most]));
        }
        Ok(Mangala { rows, stores, turn: Side::White, ..*self }.seen_by(turn))
    }

    fn fen(&self) -> String {
        let [black_row, white_row] = self.drawn_rows();
        let [white, black] = self.seen_by(Side::White).stores;
        format!("{}/{} {} {white} {black}", joined(&black_row), joined(&white_row), self.turn.letter())
    }

    fn drawing(&self) -> String {
        let [black_row, white_row] = self.drawn_rows().map(|row| in_columns(&row));
        let [white, black] = self.seen_by(Side::White).stores;
        let mut numbers: Vec<u8> = (1..=self.pits()).collect();
        let up = in_columns(&numbers);
        numbers.reverse();
        let down = in_columns(&numbers);
        format!("b's pits{down}\n  b [{black:2}]{black_row}\n        {white_row}  [{white:2}] w\nw's pits{up}\n")
    }

    #[inline(always)]
    fn turn(&self) -> Side {
        self.turn
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        let half = |index: usize| self.rows[index] | u64::from(self.stores[index]) << 48;
        mix(half(0) ^ mix(half(1) | (self.turn.index() as u64 + 1) << 56))
    }

    #[inline(always)]
    fn moves(&self, out: &mut Self::Moves) {
        if !self.is_over() {
            for pit in 0..self.pits() {
                if stones(self.rows[0], pit) > 0 {
                    out.add(Pit(pit));
                }
            }
        }
    }

    #[inline(always)]
    fn after(&self, mv: Pit) -> Self {
        match self.sown(mv) {
            next if next.is_over() => next.swept().flipped(),
            next if self.ends_in_store(mv) => next,
            next => next.flipped(),
        }
    }

    fn result(&self) -> Outcome {
        let [white, black] = self.swept().seen_by(Side::White).stores;
        Outcome::by_count(white.into(), black.into(), Ending::Rule("the count of stones"))
    }

    #[inline(always)]
    fn adjudge(&self, _repeats: u32) -> Option<Outcome> {
        None
    }

    fn move_text(&self, Pit(pit): Pit) -> String {
        (pit + 1).to_string()
    }
}
