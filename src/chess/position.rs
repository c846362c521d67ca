//! A legal position, and the making of moves.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;

use super::board::KingSafety;
use super::movegen::{MoveCounter, MoveFinder, MoveGenerator, MoveSink};
use super::variants::Standard;
use super::{Bitboard, Board, Castle, Move, MoveKind, MoveList, Piece, Role, Square, Variant, Wanted, attacks};
use crate::game::{CastlingStyle, FenError, Game, Side};
use crate::support::zobrist;

static PIECE_KEYS: [u64; Piece::INDICES * 64] = zobrist::keys(0);
const TURN_KEY: u64 = zobrist::keys::<1>(1)[0];

/// A legal position of chess or of the variant `V`. Most of its methods are those of [`Game`].
///
/// It parses from a FEN and displays as one. Two positions are equal only if their move counters and castling styles
/// are too: to find repetitions, compare [`Game::key`].
///
/// ```
/// use std::collections::HashSet;
/// use zeka::chess::Chess;
/// use zeka::game::Game;
///
/// let position: Chess = "4k3/8/8/8/8/8/4P3/4K3 w".parse()?;
/// assert_eq!(position.to_string(), "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1");
///
/// let children: HashSet<Chess> = position.legal_moves().iter().map(|&mv| position.after(mv)).collect();
/// assert!(children.contains(&"4k3/8/8/8/4P3/8/8/4K3 b - - 0 1".parse()?));
/// # Ok::<(), zeka::game::FenError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position<V: Variant = Standard> {
    pub(super) board: Board,
    squares: [Option<Piece>; 64],
    pub(super) key: u64,
    safety: KingSafety,
    pub(super) halfmove_clock: u32,
    pub(super) move_number: u32,
    pub(super) turn: Side,
    pub(super) style: CastlingStyle,
    pub(super) variant: V,
}

/// The FEN, with every field written out.
impl<V: Variant> fmt::Display for Position<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.fen())
    }
}

/// Reads a FEN, as [`Game::from_fen`] does.
impl<V: Variant> FromStr for Position<V> {
    type Err = FenError;

    fn from_str(fen: &str) -> Result<Self, FenError> {
        Self::from_fen(fen)
    }
}

/// Hashes the Zobrist key, which equal positions share.
impl<V: Variant> Hash for Position<V> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

#[inline(always)]
fn piece_key(piece: Piece, square: Square) -> u64 {
    PIECE_KEYS[piece.index() * 64 + square.index()]
}

/// Castling rights lie on the back ranks and the en passant square does not, so one word holds both.
#[inline(always)]
fn rights_key(board: &Board) -> u64 {
    zobrist::mix((board.unmoved | board.en_passant).0)
}

impl<V: Variant> Position<V> {
    /// An empty board. [`Position::finish_setup`] completes it once the men and rights are in.
    pub(super) fn empty(turn: Side, variant: V) -> Self {
        Position {
            board: Board::default(),
            squares: [None; 64],
            key: turn.pick(0, TURN_KEY) ^ variant.key(),
            safety: KingSafety::default(),
            halfmove_clock: 0,
            move_number: 1,
            turn,
            style: CastlingStyle::default(),
            variant,
        }
    }

    /// Derives checks and pins, drops an en passant square that no pawn can use, and adds the rights to the key.
    pub(super) fn finish_setup(&mut self) {
        self.safety = self.find_safety();
        self.drop_idle_en_passant();
        self.key ^= rights_key(&self.board);
    }

    /// The same men, rights, counters and key under other rules, by which they need not be legal.
    #[inline(always)]
    pub(crate) fn with_variant<W: Variant>(&self, variant: W) -> Position<W> {
        let Position { board, squares, key, safety, halfmove_clock, move_number, turn, style, variant: _ } = *self;
        Position { board, squares, key, safety, halfmove_clock, move_number, turn, style, variant }
    }

    /// For code that reads none of the variant's rules, and so is compiled only once.
    #[inline(always)]
    pub(crate) fn as_standard(&self) -> Position<Standard> {
        self.with_variant(Standard)
    }

    /// Where the men stand.
    #[inline(always)]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// What the variant keeps beside the board: pockets, or checks left.
    #[inline(always)]
    pub fn variant(&self) -> &V {
        &self.variant
    }

    #[inline(always)]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.squares[square]
    }

    /// The enemy men that give check to the side to move.
    #[inline(always)]
    pub fn checkers(&self) -> Bitboard {
        self.safety.checkers
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn is_check(&self) -> bool {
        !self.safety.checkers.is_empty()
    }

    /// The mover's men that are pinned to the king.
    #[inline(always)]
    pub(crate) fn pinned(&self) -> Bitboard {
        self.safety.pinned
    }

    /// The en passant square, only if a capture there is legal.
    #[inline]
    pub fn en_passant(&self) -> Option<Square> {
        self.board.en_passant.first()
    }

    /// Plies since the last capture or pawn move.
    #[inline(always)]
    pub fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock
    }

    /// The FEN's move number: it starts at 1 and rises after Black's move.
    #[inline(always)]
    pub fn move_number(&self) -> u32 {
        self.move_number
    }

    /// The piece that a legal move moves or drops.
    #[inline(always)]
    pub fn mover(&self, mv: Move) -> Piece {
        match mv.dropped() {
            Some(role) if V::DROPS => Piece::new(self.turn, role),
            _ => self.squares[mv.from()].unwrap_or(Piece::new(self.turn, Role::Pawn)),
        }
    }

    /// What a legal move takes.
    #[inline(always)]
    pub fn captured(&self, mv: Move) -> Option<Role> {
        if mv.is_en_passant() {
            return Some(Role::Pawn);
        }
        self.squares[mv.to()].filter(|_| !mv.is_castle()).map(Piece::role)
    }

    /// Whether a legal move captures or promotes.
    #[inline(always)]
    pub(crate) fn is_noisy(&self, mv: Move) -> bool {
        self.board.side(!self.turn).has(mv.to()) | mv.is_en_passant() | mv.promotion().is_some()
    }

    #[inline(always)]
    fn feed(&self, wanted: Wanted, movers: Bitboard, sink: &mut impl MoveSink) {
        if V::early_end(self).is_none() {
            MoveGenerator {
                board: &self.board,
                variant: &self.variant,
                us: self.turn,
                safety: self.safety,
                wanted,
                movers,
            }
            .run(sink);
        }
    }

    /// Appends the wanted legal moves of the men on `movers`, and any wanted drops.
    #[doc(hidden)]
    #[inline(always)]
    pub fn generate(&self, wanted: Wanted, movers: Bitboard, out: &mut MoveList) {
        let first = out.len();
        self.feed(wanted, movers, out);
        if V::SCREENS_MOVES {
            let mut index = 0;
            out.retain(|&mut mv| {
                index += 1;
                index <= first || V::allows(self, mv)
            });
        }
    }

    #[inline(always)]
    pub(crate) fn count_legal(&self) -> usize {
        if V::SCREENS_MOVES {
            let mut moves = MoveList::new();
            self.generate(Wanted::All, Bitboard::ALL, &mut moves);
            return moves.len();
        }
        let mut counter = MoveCounter::default();
        self.feed(Wanted::All, Bitboard::ALL, &mut counter);
        counter.0 as usize
    }

    /// Whether any value of `mv` is a legal move here.
    #[inline(always)]
    pub fn is_legal(&self, mv: Move) -> bool {
        let mut finder = MoveFinder { sought: mv, is_found: false };
        self.feed(Wanted::All, mv.from().bit(), &mut finder);
        finder.is_found && (!V::SCREENS_MOVES || V::allows(self, mv))
    }

    #[inline(always)]
    pub(super) fn put(&mut self, piece: Piece, square: Square) {
        self.board.toggle(piece, square.bit());
        self.squares[square] = Some(piece);
        self.key ^= piece_key(piece, square);
    }

    #[inline(always)]
    fn lift(&mut self, piece: Piece, square: Square) {
        self.board.toggle(piece, square.bit());
        self.squares[square] = None;
        self.key ^= piece_key(piece, square);
    }

    /// Plays a legal move in place.
    #[inline(always)]
    pub(crate) fn play(&mut self, mv: Move) {
        let us = self.turn;
        let piece = self.mover(mv);
        let captured = self.captured(mv);
        let variant_key = self.variant.key();
        self.variant.note_move(us, mv, captured);
        let vacated = self.move_men(mv, piece, captured);
        let is_pawn = piece.role() == Role::Pawn;
        if self.board.unmoved.meets(vacated) || !self.board.en_passant.is_empty() {
            self.key ^= rights_key(&self.board);
            self.board.en_passant = Bitboard::EMPTY;
            self.board.disturb(vacated);
            self.key ^= rights_key(&self.board);
        }
        self.pass_turn(is_pawn || captured.is_some());
        if self.is_check() {
            self.variant.note_check(us);
        }
        self.key ^= variant_key ^ self.variant.key();
        if is_pawn && mv.is_normal() && mv.from().index() ^ mv.to().index() == 16 {
            self.offer_en_passant(mv.from().bit().forward(us) & Bitboard::rank_of(us, 2));
        }
    }

    /// Returns the squares whose men have left or been taken.
    #[inline(always)]
    fn move_men(&mut self, mv: Move, piece: Piece, captured: Option<Role>) -> Bitboard {
        let us = self.turn;
        let from = mv.from();
        let to = mv.to();
        let mut landed = piece;
        match mv.kind() {
            MoveKind::Drop(_) => {
                self.put(piece, to);
                return Bitboard::EMPTY;
            }
            MoveKind::Castle => {
                let castle = Castle::of(mv);
                let rook = Piece::new(us, Role::Rook);
                self.lift(piece, from);
                self.lift(rook, to);
                self.put(piece, castle.king_to);
                self.put(rook, castle.rook_to);
                return Bitboard::rank_of(us, 0);
            }
            MoveKind::Promotion(role) => landed = Piece::new(us, role),
            MoveKind::Normal | MoveKind::EnPassant => {}
        }
        self.lift(piece, from);
        if let Some(role) = captured {
            self.lift(Piece::new(!us, role), if mv.is_en_passant() { mv.passed_pawn() } else { to });
            if V::EXPLODES {
                return self.explode(to) | from.bit() | to.bit();
            }
        }
        self.put(landed, to);
        from.bit() | to.bit()
    }

    fn explode(&mut self, centre: Square) -> Bitboard {
        let blast = attacks::king(centre) & !self.board.role(Role::Pawn);
        for square in blast {
            if let Some(piece) = self.squares[square] {
                self.lift(piece, square);
            }
        }
        blast
    }

    #[inline(always)]
    fn pass_turn(&mut self, is_progress: bool) {
        self.halfmove_clock = if is_progress { 0 } else { self.halfmove_clock.saturating_add(1) };
        self.move_number = self.move_number.saturating_add(self.turn.index() as u32);
        self.turn = !self.turn;
        self.key ^= TURN_KEY;
        self.safety = self.find_safety();
    }

    #[inline(always)]
    fn find_safety(&self) -> KingSafety {
        if V::guards_king(self.turn) {
            self.board.king_safety(self.turn, self.board.pieces(self.turn, Role::King).lowest())
        } else {
            KingSafety { checkers: V::checkers(&self.board, self.turn), pinned: Bitboard::EMPTY }
        }
    }

    #[inline(always)]
    fn offer_en_passant(&mut self, target: Bitboard) {
        if attacks::pawns(self.turn, self.board.pieces(self.turn, Role::Pawn)).meets(target) {
            self.key ^= rights_key(&self.board);
            self.board.en_passant = target;
            self.drop_idle_en_passant();
            self.key ^= rights_key(&self.board);
        }
    }

    /// Positions that differ only in a capture that cannot be made are the same for repetition.
    #[inline(never)]
    fn drop_idle_en_passant(&mut self) {
        let Some(to) = self.en_passant() else { return };
        let capturers = attacks::pawn(!self.turn, to) & self.board.pieces(self.turn, Role::Pawn);
        if !capturers.into_iter().any(|from| self.is_legal(Move::en_passant(from, to))) {
            self.board.en_passant = Bitboard::EMPTY;
        }
    }

    /// Passes the turn in place. The mover must not be in check.
    #[doc(hidden)]
    #[inline(always)]
    pub fn play_null(&mut self) {
        self.key ^= rights_key(&self.board);
        self.board.en_passant = Bitboard::EMPTY;
        self.key ^= rights_key(&self.board);
        self.pass_turn(false);
    }

    /// Nearly always the key after `mv`, and much cheaper: good enough to prefetch by.
    #[inline(always)]
    pub(crate) fn likely_key_after(&self, mv: Move) -> u64 {
        let piece = self.mover(mv);
        let taken = self.squares[mv.to()].map_or(0, |victim| piece_key(victim, mv.to()));
        self.key ^ TURN_KEY ^ piece_key(piece, mv.from()) ^ piece_key(piece, mv.to()) ^ taken
    }
}
