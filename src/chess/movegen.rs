//! The generator of legal moves, from check and pin masks.
//!
//! It hands over whole sets of targets, so that a counter only counts bits.

use super::board::KingSafety;
use super::{Bitboard, Board, Move, MoveList, Role, Square, Variant, attacks};
use crate::game::Side;
use crate::support::list::List;

/// Which of the legal moves to generate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    All,
    /// Captures and promotions.
    Noisy,
    /// All the others.
    Quiet,
}

/// Receives moves from the generator.
pub(super) trait MoveSink {
    fn piece(&mut self, role: Role, from: Square, targets: Bitboard);
    /// Each pawn comes from `step` squares behind its target.
    fn pawns(&mut self, targets: Bitboard, step: i8);
    /// Castling, en passant, a promotion or a drop.
    fn special(&mut self, mv: Move);

    #[inline(always)]
    fn promotions(&mut self, targets: Bitboard, step: i8, roles: &[Role]) {
        for to in targets {
            for &role in roles {
                self.special(Move::promote(to.offset(-step), to, role));
            }
        }
    }

    #[inline(always)]
    fn drops(&mut self, role: Role, targets: Bitboard) {
        for to in targets {
            self.special(Move::drop(role, to));
        }
    }
}

impl MoveSink for MoveList {
    #[inline(always)]
    fn piece(&mut self, _: Role, from: Square, targets: Bitboard) {
        for to in targets {
            self.add(Move::normal(from, to));
        }
    }

    #[inline(always)]
    fn pawns(&mut self, targets: Bitboard, step: i8) {
        for to in targets {
            self.add(Move::normal(to.offset(-step), to));
        }
    }

    #[inline(always)]
    fn special(&mut self, mv: Move) {
        self.add(mv);
    }
}

#[derive(Default)]
pub(super) struct MoveCounter(pub u32);

impl MoveSink for MoveCounter {
    #[inline(always)]
    fn piece(&mut self, _: Role, _: Square, targets: Bitboard) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn pawns(&mut self, targets: Bitboard, _: i8) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn special(&mut self, _: Move) {
        self.0 += 1;
    }

    #[inline(always)]
    fn promotions(&mut self, targets: Bitboard, _: i8, roles: &[Role]) {
        self.0 += targets.len() * roles.len() as u32;
    }

    #[inline(always)]
    fn drops(&mut self, _: Role, targets: Bitboard) {
        self.0 += targets.len();
    }
}

/// Looks for one move among those of its own origin.
pub(super) struct MoveFinder {
    pub sought: Move,
    pub is_found: bool,
}

impl MoveSink for MoveFinder {
    #[inline(always)]
    fn piece(&mut self, _: Role, _: Square, targets: Bitboard) {
        self.is_found |= self.sought.is_normal() & targets.has(self.sought.to());
    }

    #[inline(always)]
    fn pawns(&mut self, targets: Bitboard, _: i8) {
        self.piece(Role::Pawn, self.sought.from(), targets);
    }

    #[inline(always)]
    fn special(&mut self, mv: Move) {
        self.is_found |= mv == self.sought;
    }
}

/// One request for moves. Where `V::SCREENS_MOVES`, the variant must still approve each of them.
pub(super) struct MoveGenerator<'a, V> {
    pub board: &'a Board,
    pub variant: &'a V,
    pub us: Side,
    pub safety: KingSafety,
    pub wanted: Wanted,
    /// Only men on these squares move.
    pub movers: Bitboard,
}

/// Where the men other than a guarded king may go.
#[derive(Clone, Copy)]
struct MoveMasks {
    /// The squares that answer a check; all of them when there is none.
    allowed: Bitboard,
    /// Where a move that takes nothing may end.
    empty: Bitboard,
    victims: Bitboard,
    pinned: Bitboard,
    /// Read only for pinned men.
    king: Square,
}

impl<V: Variant> MoveGenerator<'_, V> {
    #[inline(always)]
    pub fn run(&self, sink: &mut impl MoveSink) {
        let board = self.board;
        let us = self.us;
        let king = board.pieces(us, Role::King).lowest();
        let is_guarded = V::guards_king(us);
        let must_capture = V::FORCED_CAPTURE && board.can_capture(us);
        let mut masks = MoveMasks {
            allowed: Bitboard::ALL,
            empty: if must_capture { Bitboard::EMPTY } else { !board.occupied() },
            victims: if self.wanted == Wanted::Quiet { Bitboard::EMPTY } else { board.side(!us) },
            pinned: if is_guarded { self.safety.pinned } else { Bitboard::EMPTY },
            king,
        };
        if is_guarded {
            self.guarded_king(masks, sink);
            if let Some(checker) = self.safety.checkers.first() {
                if self.safety.checkers.has_several() {
                    return;
                }
                masks.allowed = attacks::between(king, checker) | checker.bit();
            }
        } else {
            self.free_kings(masks, sink);
        }
        self.pawns(masks, sink);
        self.pieces(masks, sink);
        if V::DROPS && self.wanted != Wanted::Noisy {
            self.drops(masks, sink);
        }
    }

    #[inline(always)]
    fn own(&self, men: Bitboard) -> Bitboard {
        men & self.board.side(self.us) & self.movers
    }

    #[inline(always)]
    fn quiet_targets(&self, masks: MoveMasks) -> Bitboard {
        if self.wanted == Wanted::Noisy { Bitboard::EMPTY } else { masks.empty }
    }

    #[inline(always)]
    fn guarded_king(&self, masks: MoveMasks, sink: &mut impl MoveSink) {
        let board = self.board;
        let king = masks.king;
        if !self.movers.has(king) {
            return;
        }
        let steps = attacks::king(king) & (self.quiet_targets(masks) | masks.victims);
        if steps.is_empty() && (self.wanted == Wanted::Noisy || !board.unmoved.has(king)) {
            return;
        }
        // The king cannot hide behind itself.
        let occupied = board.occupied() ^ king.bit();
        let danger = board.attacked_by(!self.us, occupied);
        sink.piece(Role::King, king, steps & !danger);
        if self.wanted == Wanted::Noisy || danger.has(king) {
            return;
        }
        for castle in board.castles(self.us) {
            if castle.room().meets(occupied) || castle.king_path().meets(danger) {
                continue;
            }
            // In Chess960 the rook may have been the shield of the king's last square.
            let behind_rook = board.straight_sliders() & board.side(!self.us) & Bitboard::rank(king.rank());
            let after = occupied ^ castle.rook.bit() | castle.rook_to.bit();
            if behind_rook.is_empty() || !attacks::rook(castle.king_to, after).meets(behind_rook) {
                sink.special(Move::castle(king, castle.rook));
            }
        }
    }

    /// Kings for which the generator heeds no check.
    #[inline(always)]
    fn free_kings(&self, masks: MoveMasks, sink: &mut impl MoveSink) {
        let quiet = self.quiet_targets(masks);
        for from in self.own(self.board.role(Role::King)) {
            sink.piece(Role::King, from, attacks::king(from) & (quiet | masks.victims));
        }
        for castle in self.board.castles(self.us) {
            if !quiet.is_empty() && self.movers.has(castle.king) && !castle.room().meets(self.board.occupied()) {
                sink.special(Move::castle(castle.king, castle.rook));
            }
        }
    }

    #[inline(always)]
    fn pieces(&self, masks: MoveMasks, sink: &mut impl MoveSink) {
        let board = self.board;
        let occupied = self.board.occupied();
        let targets = (self.quiet_targets(masks) | masks.victims) & masks.allowed;
        let slider_role = |from, role| if board.role(Role::Queen).has(from) { Role::Queen } else { role };
        for from in self.own(board.role(Role::Knight)) & !masks.pinned {
            sink.piece(Role::Knight, from, attacks::knight(from) & targets);
        }
        for from in self.own(board.diagonal_sliders()) & !masks.pinned {
            sink.piece(slider_role(from, Role::Bishop), from, attacks::bishop(from, occupied) & targets);
        }
        for from in self.own(board.straight_sliders()) & !masks.pinned {
            sink.piece(slider_role(from, Role::Rook), from, attacks::rook(from, occupied) & targets);
        }
        if masks.pinned.is_empty() {
            return;
        }
        for from in self.own(board.diagonal_sliders()) & masks.pinned & attacks::diagonal(masks.king) {
            let along_pin = attacks::bishop(from, occupied) & attacks::line(masks.king, from);
            sink.piece(slider_role(from, Role::Bishop), from, along_pin & targets);
        }
        for from in self.own(board.straight_sliders()) & masks.pinned & attacks::straight(masks.king) {
            let along_pin = attacks::rook(from, occupied) & attacks::line(masks.king, from);
            sink.piece(slider_role(from, Role::Rook), from, along_pin & targets);
        }
    }

    #[inline(always)]
    fn pawns(&self, masks: MoveMasks, sink: &mut impl MoveSink) {
        let us = self.us;
        let pawns = self.own(self.board.role(Role::Pawn));
        let ahead = us.pick(8, -8);
        let rising = us.pick(9, -9);
        let falling = us.pick(7, -7);
        let rising_edge = us.pick(7, 0);
        let falling_edge = us.pick(0, 7);
        let free_on = |pin_line: Bitboard| pawns & (!masks.pinned | pin_line);

        let stepped = free_on(Bitboard::file(masks.king.file())).shifted(ahead) & masks.empty;
        let victims = masks.victims & masks.allowed;
        let takes_rising =
            (free_on(attacks::rising(masks.king)) & !Bitboard::file(rising_edge)).shifted(rising) & victims;
        let takes_falling =
            (free_on(attacks::falling(masks.king)) & !Bitboard::file(falling_edge)).shifted(falling) & victims;
        let steps = stepped & masks.allowed;
        let last_rank = Bitboard::rank_of(us, 7);

        if self.wanted != Wanted::Noisy {
            let may_go_on = Bitboard::rank_of(us, 2)
                | if V::PAWNS_ON_FIRST_RANK { Bitboard::rank_of(us, 1) } else { Bitboard::EMPTY };
            sink.pawns(steps & !last_rank, ahead);
            sink.pawns((stepped & may_go_on).shifted(ahead) & masks.empty & masks.allowed, 2 * ahead);
        }
        if self.wanted == Wanted::Quiet {
            return;
        }
        sink.pawns(takes_rising & !last_rank, rising);
        sink.pawns(takes_falling & !last_rank, falling);
        if (steps | takes_rising | takes_falling).meets(last_rank) {
            sink.promotions(takes_rising & last_rank, rising, V::PROMOTIONS);
            sink.promotions(takes_falling & last_rank, falling, V::PROMOTIONS);
            sink.promotions(steps & last_rank, ahead, V::PROMOTIONS);
        }
        if let Some(to) = self.board.en_passant.first() {
            for from in attacks::pawn(!us, to) & pawns {
                let mv = Move::en_passant(from, to);
                if !V::guards_king(us) || self.board.en_passant_attackers(us, masks.king, mv).is_empty() {
                    sink.special(mv);
                }
            }
        }
    }

    #[inline(always)]
    fn drops(&self, masks: MoveMasks, sink: &mut impl MoveSink) {
        let targets = masks.empty & masks.allowed;
        for role in Role::ALL {
            if self.variant.in_pocket(self.us, role) > 0 {
                sink.drops(role, if role == Role::Pawn { targets & !Bitboard::BACK_RANKS } else { targets });
            }
        }
    }
}

impl Board {
    /// Whether `us` attacks any enemy man, en passant included.
    #[inline(always)]
    pub(crate) fn can_capture(&self, us: Side) -> bool {
        self.attacked_by(us, self.occupied()).meets(self.side(!us))
            || attacks::pawns(us, self.pieces(us, Role::Pawn)).meets(self.en_passant)
    }

    /// Who attacks `king` after an en passant capture. Two pawns leave their squares, which no pin mask describes.
    #[inline(always)]
    pub(super) fn en_passant_attackers(&self, us: Side, king: Square, mv: Move) -> Bitboard {
        let taken = mv.passed_pawn().bit();
        self.attackers(!us, king, self.occupied() ^ mv.from().bit() ^ taken | mv.to().bit()) & !taken
    }
}
