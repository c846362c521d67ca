//! Mangala: Turkish sowing, with extra turns, even captures, and the rest to the side that empties its row.

use arrayvec::ArrayVec;

use super::kit::*;
use crate::support::zobrist::mix;

const MOST_PITS: usize = 6;

/// One of the mover's pits, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pit(pub u8);

impl Slotted for Pit {
    #[inline(always)]
    fn slot(self) -> u16 {
        self.0.into()
    }
}

/// The game with `PITS` pits a side and `STONES` stones to a pit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mangala<const PITS: u8, const STONES: u8> {
    /// The mover's row and then the other's: a byte for each pit, in the order of sowing.
    pub rows: [u64; 2],
    /// The mover's store and then the other's.
    pub stores: [u8; 2],
    pub turn: Side,
}

#[inline(always)]
fn stones(row: u64, pit: u8) -> u8 {
    (row >> (8 * pit)) as u8
}

/// The sum of a row's bytes, which is below 256.
#[inline(always)]
fn total(row: u64) -> u8 {
    (row.wrapping_mul(u64::MAX / 255) >> 56) as u8
}

impl<const PITS: u8, const STONES: u8> Mangala<PITS, STONES> {
    const ALL_STONES: u8 = 2 * PITS * STONES;
    const RING: u8 = 2 * PITS + 1;
    const ROW: u64 = (1 << (8 * PITS)) - 1;
    pub const ONES: u64 = Self::ROW / 255;
    /// In each pit, the stones of which the last would fall into the store.
    pub const TO_STORE: u64 = 0x0203_0405_0607 >> (8 * (MOST_PITS - PITS as usize));
    /// One stone in each cell of the ring.
    const LAP: u128 = (u128::MAX / 255) >> (128 - 8 * Self::RING);

    /// The first cell that a pit sows into and the last, where own pits, own store and enemy pits count from 0.
    #[inline(always)]
    fn span(&self, Pit(pit): Pit) -> (u8, u8) {
        let lifted = stones(self.rows[0], pit);
        let start = pit + u8::from(lifted == 1);
        (start, (start + lifted - 1) % Self::RING)
    }

    /// The position after sowing and capturing, with the turn not yet passed.
    #[inline(always)]
    fn sown(&self, mv: Pit) -> Self {
        let (lifted, (start, last)) = (stones(self.rows[0], mv.0), self.span(mv));
        let part = Self::LAP & ((1 << (8 * (lifted % Self::RING))) - 1);
        let wrapped = (part << (8 * start) | part >> (8 * (Self::RING - start))) & Self::LAP;
        let added = wrapped + Self::LAP * u128::from(lifted / Self::RING);
        let mut own = (self.rows[0] & !(0xff << (8 * mv.0))) + (added as u64 & Self::ROW);
        let mut enemy = self.rows[1] + (added >> (8 * (PITS + 1))) as u64;
        let mut store = self.stores[0] + stones(added as u64, PITS);
        let mut take = |row: &mut u64, pit: u8| {
            store += stones(*row, pit);
            *row &= !(0xff << (8 * pit));
        };
        if last > PITS && stones(enemy, last - PITS - 1).is_multiple_of(2) {
            take(&mut enemy, last - PITS - 1);
        } else if last < PITS && stones(own, last) == 1 && stones(enemy, PITS - 1 - last) > 0 {
            take(&mut own, last);
            take(&mut enemy, PITS - 1 - last);
        }
        Mangala { rows: [own, enemy], stores: [store, self.stores[1]], turn: self.turn }
    }

    /// Ends a set in which a row is empty: that row's side takes the stones of the other.
    #[inline(always)]
    fn swept(self) -> Self {
        let stores = [self.stores[0] + total(self.rows[1]), self.stores[1] + total(self.rows[0])];
        Mangala { rows: [0, 0], stores, ..self }
    }

    #[inline(always)]
    fn flipped(self) -> Self {
        Mangala { rows: [self.rows[1], self.rows[0]], stores: [self.stores[1], self.stores[0]], turn: !self.turn }
    }

    fn seen_by_white(self) -> Self {
        self.turn.pick(self, self.flipped())
    }

    /// The rows as they are drawn: Black's from its last pit to its first, then White's from its first.
    fn drawn_rows(&self) -> [Vec<u8>; 2] {
        let [white, black] = self.seen_by_white().rows;
        [(0..PITS).rev().map(|pit| stones(black, pit)).collect(), (0..PITS).map(|pit| stones(white, pit)).collect()]
    }

    fn read_row(text: &str, side: Side) -> Result<u64, FenError> {
        let mut pits: Vec<&str> = text.split(',').collect();
        if pits.len() != usize::from(PITS) {
            return Err(FenError::new(format!("{side}'s row must have {PITS} pits, not {}", pits.len())));
        }
        if side == Side::White {
            pits.reverse();
        }
        let name = format!("a pit of {side}'s");
        pits.iter().try_fold(0, |row, pit| Ok(row << 8 | u64::from(Fields::parse(pit, &name, Self::ALL_STONES)?)))
    }

    /// The top bit of each pit that holds at least as many stones as the same pit of `least`.
    #[inline(always)]
    pub fn holding(row: u64, least: u64) -> u64 {
        ((row | Self::ONES << 7) - least) & Self::ONES << 7
    }

    /// The steps that a row's stones must take to leave it: the side whose row empties first takes what is left.
    #[inline(always)]
    fn steps_to_clear(row: u64) -> i32 {
        let mut steps = 0;
        for pit in 0..PITS {
            let (held, to_store) = (i32::from(stones(row, pit)), i32::from(PITS - pit));
            steps += if held == 0 { 0 } else { to_store + (held - 1).min(to_store) * to_store / 2 };
        }
        steps
    }

    /// The most stones that the owner of `own` could take from an enemy pit with one move, short of a second lap.
    #[inline(always)]
    fn best_capture(own: u64, enemy: u64) -> i32 {
        let mut best = 0;
        for pit in 0..PITS {
            let held = stones(own, pit);
            let last = pit + held.max(2) - 1;
            let across = stones(enemy, (PITS - 1).wrapping_sub(last) % 8);
            let from_empty_pit = if last < PITS && stones(own, last % 8) == 0 && across > 0 { across + 1 } else { 0 };
            let reached = stones(enemy, last.wrapping_sub(PITS + 1) % 8) + 1;
            let from_even_pit = if last > PITS && last < Self::RING && reached.is_multiple_of(2) { reached } else { 0 };
            best = best.max(if held == 0 { 0 } else { from_empty_pit | from_even_pit });
        }
        best.into()
    }
}

impl<const PITS: u8, const STONES: u8> Fitted for Mangala<PITS, STONES> {
    #[inline(always)]
    fn terms(&self, side: Side, mut term: impl FnMut(&'static str, i32, Weights)) {
        let Mangala { rows: [own, enemy], stores: [store, _], .. } =
            if side == self.turn { *self } else { self.flipped() };
        let (steps, enemy_steps) = (Self::steps_to_clear(own), Self::steps_to_clear(enemy));
        let head_start = (enemy_steps - steps).max(0) * 16 / (steps + enemy_steps + 4);
        let (filled, crossing) = (Self::holding(own, Self::ONES), Self::holding(own, Self::TO_STORE + Self::ONES));
        let exact = Self::holding(own, Self::TO_STORE) & !crossing;
        let from_store = |pit: u8| i32::from(stones(own, PITS - pit));
        term("turn", 1, [986, 1010, 14, -10]);
        term("stones in the store", store.into(), [522, 2025, 819, 1992]);
        term("stones in the row", total(own).into(), [-649, 1589, -296, 1138]);
        term("stones in the first pit", stones(own, 0).into(), [-746, -414, -802, -501]);
        term("stones in the second pit", stones(own, 1).into(), [-210, -439, -233, -346]);
        term("stones in the last pit but one", from_store(2), [-173, 567, -201, 657]);
        term("stones in the last pit", from_store(1), [90, -205, -76, -16]);
        term("first pit filled", from_store(PITS).min(1), [-2857, 3172, -1962, 3011]);
        term("last pit filled", from_store(1).min(1), [1457, 2144, -317, 3170]);
        term("filled pits", count(filled), [3, -1896, -86, -1618]);
        term("lone stones", count(filled & !Self::holding(own, 2 * Self::ONES)), [-243, 1594, -457, 1241]);
        term("odd pits", count(own & Self::ONES), [-195, 343, -382, 650]);
        term("pits that cross", count(crossing), [-146, 2646, -734, 3318]);
        term("pits that end in the store", count(exact), [1383, 3207, 506, 3046]);
        term("best capture", Self::best_capture(own, enemy), [638, 859, 96, 324]);
        term("steps to clear", steps, [480, -634, 410, -595]);
        term("head start", head_start, [-1855, 850, -1729, 613]);
        term("head start times the stake", head_start * i32::from(total(enemy)), [62, -7, 39, 21]);
    }

    #[inline(always)]
    fn earliness(&self) -> i32 {
        i32::from(total(self.rows[0] + self.rows[1])) * 4 / 3
    }
}

impl<const PITS: u8, const STONES: u8> Game for Mangala<PITS, STONES> {
    type Move = Pit;
    type Moves = ArrayVec<Pit, MOST_PITS>;

    fn start() -> Self {
        Mangala { rows: [Self::ONES * u64::from(STONES); 2], stores: [0, 0], turn: Side::White }
    }

    fn from_fen(text: &str) -> Result<Self, FenError> {
        let mut fields = Fields::new(text);
        let rows = fields.text("the board")?.split_once('/');
        let (black, white) = rows.ok_or_else(|| FenError::new("the board must be two rows joined by '/'"))?;
        let rows = [Self::read_row(white, Side::White)?, Self::read_row(black, Side::Black)?];
        let turn = fields.side()?;
        let stores =
            [fields.number("White's store", Self::ALL_STONES)?, fields.number("Black's store", Self::ALL_STONES)?];
        fields.end()?;
        let in_all: u32 = rows.iter().flat_map(|row| row.to_le_bytes()).chain(stores).map(u32::from).sum();
        if in_all > Self::ALL_STONES.into() {
            return Err(FenError::new(format!("there are {in_all} stones, but the game has {}", Self::ALL_STONES)));
        }
        let position = Mangala { rows, stores, turn: Side::White };
        Ok(turn.pick(position, position.flipped()))
    }

    fn fen(&self) -> String {
        let rows = self.drawn_rows().map(|row| row.iter().map(u8::to_string).collect::<Vec<_>>().join(","));
        let [white, black] = self.seen_by_white().stores;
        format!("{} {} {white} {black}", rows.join("/"), self.turn.letter())
    }

    fn drawing(&self) -> String {
        let line = |numbers: Vec<u8>| numbers.iter().map(|number| format!("{number:3}")).collect::<String>();
        let ([black_row, white_row], [white, black]) = (self.drawn_rows().map(line), self.seen_by_white().stores);
        let (down, up) = (line((1..=PITS).rev().collect()), line((1..=PITS).collect()));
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
            out.extend((0..PITS).filter(|&pit| stones(self.rows[0], pit) > 0).map(Pit));
        }
    }

    #[inline(always)]
    fn after(&self, mv: Pit) -> Self {
        match self.sown(mv) {
            next if next.is_over() => next.swept().flipped(),
            next if self.span(mv).1 == PITS => next,
            next => next.flipped(),
        }
    }

    fn result(&self) -> Outcome {
        let [white, black] = self.swept().seen_by_white().stores;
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

impl<const PITS: u8, const STONES: u8> Strategy for Mangala<PITS, STONES> {
    const PLAYS_FOR_MARGIN: bool = true;
    const SWING: Value = 300;

    #[inline(always)]
    fn evaluate(&self) -> Value {
        let has_majority = |store: u8| Value::from(2 * store > Self::ALL_STONES);
        let certainty = 5_000 * (has_majority(self.stores[0]) - has_majority(self.stores[1]));
        self.weighed() + certainty
    }

    #[inline(always)]
    fn material(&self) -> Value {
        100 * (Value::from(self.stores[0]) - Value::from(self.stores[1]))
    }

    #[inline(always)]
    fn promise(&self, mv: Pit) -> i32 {
        let gain = i32::from(self.sown(mv).stores[0] - self.stores[0]);
        match self.span(mv) {
            (_, last) if last == PITS => SHARP + 500 + 20 * i32::from(mv.0),
            _ if gain > 1 => SHARP + 50 * gain,
            _ => 30 * gain,
        }
    }

    #[inline(always)]
    fn is_over(&self) -> bool {
        self.rows[0] == 0 || self.rows[1] == 0
    }
}
