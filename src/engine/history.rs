//! Which moves tend to be good: butterfly, continuation, pawn and capture history.

use super::correction::CorrectionHistory;
use super::eval::motifs::Control;
use super::forcing::{self, Forcing};
use super::thread::ThreadData;
use super::{params, see};
use crate::chess::{Bitboard, Board, Move, Piece, Position, Role, Square, Variant};
use crate::game::{Game, Side};
use crate::search::history::{apply_bonus, zeroed};

pub(super) const PIECE_TOS: usize = Piece::INDICES * 64;
const FROM_TOS: usize = 64 * 64;
const PAWN_STRUCTURE_BITS: u32 = 8;
const PAWN_STRUCTURES: usize = 1 << PAWN_STRUCTURE_BITS;

/// A move as the piece and where it lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PieceTo(u16);

impl PieceTo {
    /// An index that no piece has.
    pub const NONE: PieceTo = PieceTo(PIECE_TOS as u16 - 1);

    #[inline(always)]
    pub fn new(piece: Piece, to: Square) -> PieceTo {
        PieceTo((piece.index() * 64 + to.index()) as u16)
    }

    #[inline(always)]
    pub fn lands_on(self, square: Square) -> bool {
        usize::from(self.0) % 64 == square.index()
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0) % PIECE_TOS
    }
}

/// What a quiet move's score depends on beside the move.
#[derive(Clone, Copy)]
pub(super) struct MoveContext {
    /// The squares that the opponent attacks.
    threats: Bitboard,
    /// The moves made one, two and four plies ago.
    previous: [PieceTo; 3],
    pub forcing: Forcing,
    /// By role, the squares on which a move gives check.
    checks: [Bitboard; 6],
    /// The squares that the opponent's pawns attack; those or its minor pieces; and those or its rooks.
    lesser_threats: [Bitboard; 3],
    pawn_structure: usize,
}

/// A quiet move's place in the butterfly history.
#[derive(Clone, Copy)]
pub(super) struct ButterflySlot {
    table: u16,
    from_to: u16,
}

/// What the pawns of `side` attack; then with its minor pieces, with its rooks, and with the rest.
#[inline(always)]
fn rising_threats(board: &Board, side: Side) -> [Bitboard; 4] {
    let Control { by_role: [pawns, knights, bishops, rooks, ..], once, .. } = Control::of(board, side);
    [pawns, pawns | knights | bishops, pawns | knights | bishops | rooks, once]
}

impl MoveContext {
    #[inline(always)]
    pub fn new<V: Variant>(position: &Position<V>, thread: &ThreadData<'_>, ply: usize) -> MoveContext {
        let board = position.board();
        let previous = thread.continued_moves(ply);
        let enemy = !position.turn();
        let [lesser_threats @ .., threats] = if see::has_exchanges::<V>() {
            rising_threats(board, enemy)
        } else {
            [board.attacked_by(enemy, board.occupied()); 4]
        };
        let checks = match board.king(enemy) {
            Some(king) if forcing::has_plain_checks::<V>() => forcing::checking_squares(board, enemy, king),
            _ => [Bitboard::EMPTY; 6],
        };
        let pawn_key = board.role(Role::Pawn).0.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let pawn_structure = (pawn_key >> (64 - PAWN_STRUCTURE_BITS)) as usize;
        MoveContext {
            threats,
            previous,
            forcing: Forcing::new(position, threats),
            checks,
            lesser_threats,
            pawn_structure,
        }
    }

    /// Whether the piece that moves gives check. Where checks matter more than in chess, [`Forcing`] has them.
    #[inline(always)]
    pub fn gives_check<V: Variant>(&self, position: &Position<V>, mv: Move) -> bool {
        forcing::has_plain_checks::<V>() && self.checks[position.mover(mv).role()].has(mv.to())
    }

    /// 1 if the move takes a piece away from the attack of a lesser one, and -1 if it walks into that.
    #[inline(always)]
    pub fn escape<V: Variant>(&self, position: &Position<V>, mv: Move) -> i32 {
        let [by_pawns, by_minors, by_rooks] = self.lesser_threats;
        let by_role = [Bitboard::EMPTY, by_pawns, by_pawns, by_minors, by_rooks, Bitboard::EMPTY];
        let danger = if see::has_exchanges::<V>() { by_role[position.mover(mv).role()] } else { Bitboard::EMPTY };
        i32::from(danger.has(mv.from())) - i32::from(danger.has(mv.to()))
    }

    #[inline(always)]
    pub fn butterfly_slot<V: Variant>(&self, position: &Position<V>, mv: Move) -> ButterflySlot {
        let threatened = u16::from(self.threats.has(mv.from())) * 2 + u16::from(self.threats.has(mv.to()));
        ButterflySlot { table: position.turn().index() as u16 * 4 + threatened, from_to: mv.code() }
    }

    /// Leaves out what is costly to find: qsearch has quiet moves only as answers to check.
    #[inline(always)]
    pub fn for_qsearch(thread: &ThreadData<'_>, ply: usize) -> MoveContext {
        let previous = [thread.earlier(ply, 1).played, thread.earlier(ply, 2).played, PieceTo::NONE];
        MoveContext {
            threats: Bitboard::EMPTY,
            previous,
            forcing: Forcing::NONE,
            checks: [Bitboard::EMPTY; 6],
            lesser_threats: [Bitboard::EMPTY; 3],
            pawn_structure: 0,
        }
    }
}

/// All that one thread learns as it searches.
pub(super) struct Histories {
    /// By side and whether origin and target are attacked, then by the two squares.
    butterfly: Box<[[i16; FROM_TOS]; 8]>,
    /// By an earlier move and this one.
    continuation: Box<[[i16; PIECE_TOS]; PIECE_TOS]>,
    /// By where the pawns stand, and the move.
    pawn: Box<[[i16; PIECE_TOS]; PAWN_STRUCTURES]>,
    /// By the move and its victim. Promotions count as captures.
    capture: Box<[[i16; 6]; PIECE_TOS]>,
    pub correction: CorrectionHistory,
}

/// The bonus for a cutoff at `depth`.
#[inline(always)]
pub(super) fn bonus(depth: i32) -> i32 {
    params::history_bonus() * (8 * depth - 5).min(65) / 8
}

#[inline(always)]
fn capture_slot<V: Variant>(position: &Position<V>, mv: Move) -> (usize, Role) {
    (PieceTo::new(position.mover(mv), mv.to()).index(), position.captured(mv).unwrap_or(Role::King))
}

impl Histories {
    pub const BYTES: usize =
        2 * (8 * FROM_TOS + PIECE_TOS * (PIECE_TOS + PAWN_STRUCTURES + 6)) + CorrectionHistory::BYTES;

    pub fn new() -> Histories {
        Histories {
            butterfly: zeroed(),
            continuation: zeroed(),
            pawn: zeroed(),
            capture: zeroed(),
            correction: CorrectionHistory::new(),
        }
    }

    pub fn clear(&mut self) {
        self.butterfly.as_flattened_mut().fill(0);
        self.continuation.as_flattened_mut().fill(0);
        self.pawn.as_flattened_mut().fill(0);
        self.capture.as_flattened_mut().fill(0);
        self.correction.clear();
    }

    #[inline(always)]
    pub fn score<V: Variant>(&self, position: &Position<V>, mv: Move, context: MoveContext) -> i32 {
        if position.is_noisy(mv) { self.capture_score(position, mv) } else { self.quiet_score(position, mv, context) }
    }

    #[inline(always)]
    pub fn quiet_score<V: Variant>(&self, position: &Position<V>, mv: Move, context: MoveContext) -> i32 {
        let ButterflySlot { table, from_to } = context.butterfly_slot(position, mv);
        let own = PieceTo::new(position.mover(mv), mv.to()).index();
        let [one_ago, two_ago, four_ago] = context.previous;
        i32::from(self.butterfly[usize::from(table) % 8][usize::from(from_to) % FROM_TOS]) * params::butterfly_weight()
            / 16
            + i32::from(self.pawn[context.pawn_structure % PAWN_STRUCTURES][own]) * params::pawn_history_weight() / 16
            + i32::from(self.continuation[one_ago.index()][own])
            + i32::from(self.continuation[two_ago.index()][own])
            + i32::from(self.continuation[four_ago.index()][own]) / 2
    }

    #[inline(always)]
    pub fn update_quiet<V: Variant>(&mut self, position: &Position<V>, mv: Move, context: MoveContext, bonus: i32) {
        let own = PieceTo::new(position.mover(mv), mv.to());
        self.update_butterfly(context.butterfly_slot(position, mv), bonus);
        self.update_continuations(context.previous, own, bonus);
        apply_bonus(&mut self.pawn[context.pawn_structure % PAWN_STRUCTURES][own.index()], bonus);
    }

    #[inline(always)]
    pub fn update_butterfly(&mut self, ButterflySlot { table, from_to }: ButterflySlot, bonus: i32) {
        apply_bonus(&mut self.butterfly[usize::from(table) % 8][usize::from(from_to) % FROM_TOS], bonus);
    }

    #[inline(always)]
    pub fn update_continuations(&mut self, previous: [PieceTo; 3], own: PieceTo, bonus: i32) {
        for earlier in previous {
            if earlier != PieceTo::NONE {
                apply_bonus(&mut self.continuation[earlier.index()][own.index()], bonus);
            }
        }
    }

    #[inline(always)]
    pub fn capture_score<V: Variant>(&self, position: &Position<V>, mv: Move) -> i32 {
        let (own, victim) = capture_slot(position, mv);
        self.capture[own][victim].into()
    }

    #[inline(always)]
    pub fn update_capture<V: Variant>(&mut self, position: &Position<V>, mv: Move, bonus: i32) {
        let (own, victim) = capture_slot(position, mv);
        apply_bonus(&mut self.capture[own][victim], bonus);
    }
}
