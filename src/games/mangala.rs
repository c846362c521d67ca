//! Mangala: Turkish sowing, with extra turns, even captures, and the rest to the side that empties its row.

use arrayvec::ArrayVec;

use super::kit::*;
use crate::base::zobrist::mix;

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

    /// The moves that the mover needs to empty its row, roughly: the side that does so first takes what is left.
    #[inline(always)]
    fn moves_to_clear(row: u64) -> Value {
        let mut moves = 0;
        for pit in 0..PITS {
            let (held, to_store) = (Value::from(stones(row, pit)), Value::from(PITS - pit));
            moves += if held == 0 { 0 } else { to_store + (held - 1).min(to_store) * to_store / 2 };
        }
        moves
    }
}

impl<const PITS: u8, const STONES: u8> Game for Mangala<PITS, STONES> {
    type Move = Pit;
    type Moves = ArrayVec<Pit, MOST_PITS>;

    fn start() -> Self {
        Mangala { rows: [Self::ROW / 255 * u64::from(STONES); 2], stores: [0, 0], turn: Side::White }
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
        let [own, enemy] = self.rows;
        let (own_moves, enemy_moves) = (Self::moves_to_clear(own), Self::moves_to_clear(enemy));
        // The nearer the end, the more of the slower side's stones go to the quicker.
        let at_stake = Value::from(total(if own_moves <= enemy_moves { enemy } else { own }));
        let race = 60 * at_stake * (enemy_moves - own_moves) / (own_moves + enemy_moves + 8);
        // An odd pit is one stone from being captured.
        let odd_pits = |row: u64| count(row & (Self::ROW / 255));
        let has_majority = |store: u8| Value::from(2 * store > Self::ALL_STONES);
        let certainty = 5_000 * (has_majority(self.stores[0]) - has_majority(self.stores[1]));
        self.material() + race + 15 * (odd_pits(enemy) - odd_pits(own)) + certainty + 100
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
