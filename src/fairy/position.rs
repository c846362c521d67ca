//! A position of any fairy variant, and its place among the games.

use super::library::built_in;
use super::movegen::Wanted;
use super::moves::{Deed, Move, MoveList};
use super::rules::{Kind, Kinds, MAX_KINDS, Rules};
use super::squares::{Square, Squares, bit, count, has, lowest};
use crate::game::{CastlingStyle, FenError, Game, MoveCounter, MoveError, Outcome, Side};
use crate::support::cpu::{Cpu, with_best_cpu};
use crate::support::zobrist::mix;

/// In seven bits.
pub(super) const NO_SQUARE: Square = 127;

/// The rights of one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Castlers {
    pub king: Square,
    /// On the king's side, then on the queen's.
    pub rooks: [Option<Square>; 2],
}

/// Makruk's count of the plies in which a side must mate. It runs while `limit` is not 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Count {
    pub limit: u32,
    pub plies: u32,
}

#[derive(Clone, Copy)]
pub struct Fairy {
    pub(super) rules: &'static Rules,
    pub(super) sides: [Squares; 2],
    kinds: [Squares; MAX_KINDS],
    /// The kind on each square that is taken.
    cells: [u8; 128],
    /// The pieces that return to a hand as pawns.
    pub(super) promoted: Squares,
    /// The squares of the en passant field, and the piece that has passed them.
    pub(super) passed: Squares,
    pub(super) passer: Square,
    pub(super) hands: [[u8; MAX_KINDS]; 2],
    pub(super) castlers: [Castlers; 2],
    pub(super) checks_left: [u8; 2],
    pub(super) turn: Side,
    pub(super) is_check: bool,
    pub(super) style: CastlingStyle,
    pub(super) halfmove_clock: u32,
    pub(super) move_number: u32,
    pub(super) count: Count,
    /// Of the pieces on the board and in the hands.
    men_key: u64,
}

#[inline(always)]
fn key_of(side: Side, kind: Kind, place: u64) -> u64 {
    mix(1 + (place << 5 | (kind as u64) << 1 | side.index() as u64))
}

impl Fairy {
    pub(super) fn empty(rules: &'static Rules, style: CastlingStyle) -> Fairy {
        Fairy {
            rules,
            sides: [0; 2],
            kinds: [0; MAX_KINDS],
            cells: [0; 128],
            promoted: 0,
            passed: 0,
            passer: 0,
            hands: [[0; MAX_KINDS]; 2],
            castlers: Default::default(),
            checks_left: [0; 2],
            turn: Side::White,
            is_check: false,
            style,
            halfmove_clock: 0,
            move_number: 1,
            count: Count::default(),
            men_key: 0,
        }
    }

    #[inline(always)]
    pub(super) fn occupied(&self) -> Squares {
        self.sides[0] | self.sides[1]
    }

    #[inline(always)]
    pub(super) fn of_kind(&self, kind: Kind) -> Squares {
        self.kinds[kind % MAX_KINDS]
    }

    #[inline(always)]
    pub(super) fn men(&self, side: Side, kind: Kind) -> Squares {
        self.of_kind(kind) & self.sides[side]
    }

    /// None, where the variant lacks the kind.
    #[inline(always)]
    pub(super) fn any_of(&self, kind: Option<Kind>) -> Squares {
        match kind {
            Some(kind) => self.of_kind(kind),
            None => 0,
        }
    }

    #[inline(always)]
    pub(super) fn of_kinds(&self, mut kinds: Kinds) -> Squares {
        let mut set = 0;
        while kinds != 0 {
            set |= self.of_kind(kinds.trailing_zeros() as usize);
            kinds &= kinds - 1;
        }
        set
    }

    /// On the board and in the hand.
    #[inline(always)]
    pub(super) fn owned(&self, side: Side, mut kinds: Kinds) -> i32 {
        let mut owned = count(self.of_kinds(kinds) & self.sides[side]);
        while kinds != 0 && self.rules.definition.drops.are_allowed {
            owned += i32::from(self.hands[side][kinds.trailing_zeros() as usize % MAX_KINDS]);
            kinds &= kinds - 1;
        }
        owned
    }

    #[inline(always)]
    pub(super) fn king(&self, side: Side) -> Squares {
        self.any_of(self.rules.king) & self.sides[side]
    }

    /// The side's only [monarch](super::rules::Army::monarch), if it has one.
    #[inline(always)]
    pub(super) fn monarch(&self, side: Side) -> Option<Square> {
        let monarchs = self.any_of(self.rules.armies[side].monarch) & self.sides[side];
        monarchs.is_power_of_two().then(|| lowest(monarchs))
    }

    /// For a square that is taken.
    #[inline(always)]
    pub(super) fn kind_on(&self, square: Square) -> Kind {
        usize::from(self.cells[usize::from(square) % 128]) % MAX_KINDS
    }

    #[inline(always)]
    pub(super) fn side_on(&self, square: Square) -> Side {
        if has(self.sides[Side::White], square) { Side::White } else { Side::Black }
    }

    /// The square whose piece a move takes.
    #[inline(always)]
    pub(super) fn victim(&self, mv: Move) -> Option<Square> {
        match mv.deed {
            Deed::EnPassant => Some(self.passer),
            _ if has(self.sides[!self.turn], mv.to) => Some(mv.to),
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn pawns(&self, side: Side) -> Squares {
        self.of_kinds(self.rules.armies[side].promoting) & self.sides[side]
    }

    /// Whether a move captures or promotes.
    #[inline(always)]
    pub(super) fn is_noisy(&self, mv: Move) -> bool {
        matches!(mv.deed, Deed::Promotion | Deed::EnPassant) || has(self.sides[!self.turn], mv.to)
    }

    #[inline(always)]
    pub(super) fn put(&mut self, side: Side, kind: Kind, square: Square) {
        self.cells[usize::from(square) % 128] = kind as u8;
        self.toggle(side, kind, square);
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, side: Side, square: Square) {
        self.toggle(side, self.kind_on(square), square);
        self.promoted &= !bit(square);
    }

    #[inline(always)]
    fn toggle(&mut self, side: Side, kind: Kind, square: Square) {
        self.sides[side] ^= bit(square);
        self.kinds[kind % MAX_KINDS] ^= bit(square);
        self.men_key ^= key_of(side, kind, square.into());
    }

    #[inline(always)]
    pub(super) fn add_to_hand(&mut self, side: Side, kind: Kind) {
        let held = &mut self.hands[side][kind % MAX_KINDS];
        *held = held.saturating_add(1);
        self.men_key ^= key_of(side, kind, 128 + u64::from(*held));
    }

    #[inline(always)]
    pub(super) fn take_from_hand(&mut self, side: Side, kind: Kind) {
        let held = &mut self.hands[side][kind % MAX_KINDS];
        self.men_key ^= key_of(side, kind, 128 + u64::from(*held));
        *held -= 1;
    }

    /// A null move, for a position that is no check.
    #[inline(always)]
    pub(super) fn with_turn_passed(&self) -> Fairy {
        Fairy { turn: !self.turn, passed: 0, ..*self }
    }

    /// The turn, the rights and the checks left, in one word.
    #[inline(always)]
    pub(super) fn state(&self) -> u64 {
        let mut state = self.turn.index() as u64;
        for side in Side::BOTH {
            let Castlers { king, rooks } = self.castlers[side];
            let king = if rooks[0].is_none() && rooks[1].is_none() { NO_SQUARE } else { king };
            state = state << 7 | u64::from(king);
            state = state << 7 | u64::from(rooks[0].unwrap_or(NO_SQUARE));
            state = state << 7 | u64::from(rooks[1].unwrap_or(NO_SQUARE));
            state = state << 4 | u64::from(self.checks_left[side]);
        }
        state
    }
}

impl Game for Fairy {
    type Move = Move;
    type Moves = MoveList;

    /// Capablanca chess. [`super::Variant::start`] begins any variant.
    fn start() -> Fairy {
        built_in().iter().find(|variant| variant.id == "capablanca").expect("it is built in").start()
    }

    fn from_fen(text: &str) -> Result<Fairy, FenError> {
        Fairy::start().with_fen(text, &mut Vec::new())
    }

    fn with_fen(&self, text: &str, repairs: &mut Vec<String>) -> Result<Fairy, FenError> {
        self.read_fen(text, repairs)
    }

    fn fen(&self) -> String {
        self.write_fen()
    }

    fn drawing(&self) -> String {
        self.draw()
    }

    #[inline(always)]
    fn turn(&self) -> Side {
        self.turn
    }

    #[inline(always)]
    fn key(&self) -> u64 {
        let mut key = self.men_key ^ mix(self.state() | 1 << 63);
        if self.promoted | self.passed != 0 {
            let fold = |set: Squares| mix(set as u64).wrapping_add((set >> 64) as u64);
            key ^= mix(fold(self.promoted).wrapping_add(mix(fold(self.passed))));
        }
        key
    }

    #[inline(always)]
    fn moves(&self, out: &mut MoveList) {
        self.generate(Wanted::All, out);
    }

    #[inline(never)]
    fn after(&self, mv: Move) -> Fairy {
        let mut next = *self;
        with_best_cpu!(cpu => cpu.run(#[inline(always)] || next.play(mv)));
        next
    }

    fn result(&self) -> Outcome {
        self.early_end().unwrap_or_else(|| self.without_moves())
    }

    #[inline(always)]
    fn adjudge(&self, repeats: u32) -> Option<Outcome> {
        self.draw_by_rule(repeats)
    }

    fn move_counter(&self) -> Option<MoveCounter> {
        self.counter()
    }

    fn reversible_plies(&self) -> usize {
        if self.rules.definition.drops.takes_captures { usize::MAX } else { self.halfmove_clock as usize }
    }

    fn can_win(&self, side: Side) -> bool {
        !self.lacks_material(side)
    }

    fn move_text(&self, mv: Move) -> String {
        self.coordinates(mv)
    }

    fn notation(&self, mv: Move) -> String {
        self.san(mv)
    }

    fn routes(&self, mv: Move) -> Vec<String> {
        self.spellings(mv)
    }

    fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        self.read_move(text)
    }

    fn with_castling_style(self, style: CastlingStyle) -> Fairy {
        let is_fixed = style == CastlingStyle::KingSteps && self.rules.definition.castling.is_chess960;
        Fairy { style: if is_fixed { CastlingStyle::KingTakesRook } else { style }, ..self }
    }
}
