//! Chess endings of up to four men, or five without pawns, with the mover playing up the board.
//!
//! A man is *fixed* if its move can never be undone: a pawn, or a king or rook that may still castle. A slice names
//! the men and the squares of the fixed ones, so only the free ones are numbered and un-moved.

use arrayvec::ArrayVec;

use crate::chess::variants::Standard;
use crate::chess::{Bitboard, Board, Chess, Piece, Role, Square, Variant, attacks};
use crate::game::Side;
use crate::solve::tables::{Numbering, Slice, Spot, Tiering};

const MOST_MEN: usize = 5;
const MAN_BITS: usize = 11;
/// A byte of 1 for each free man.
const ONES: u64 = u64::MAX / 255;

/// Men sort with the mover's first, and each side's by falling role: so the mover's king leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct EndingMan {
    is_enemy: bool,
    /// 1 for a king, down to 6 for a pawn.
    order: u8,
    is_fixed: bool,
    square: u8,
}

impl EndingMan {
    fn role(self) -> Role {
        Role::from_index(6 - usize::from(self.order))
    }

    fn as_role(self, role: Role) -> EndingMan {
        EndingMan { order: 6 - role.index() as u8, is_fixed: role == Role::Pawn, ..self }
    }

    fn piece(self) -> Piece {
        Piece::new(Side::BOTH[usize::from(self.is_enemy)], self.role())
    }

    fn place(self) -> Square {
        Square::from_index(self.square.into())
    }

    fn flipped(self) -> EndingMan {
        EndingMan { is_enemy: !self.is_enemy, square: self.square ^ 56, ..self }
    }
}

#[derive(Clone, Default)]
struct EndingMen {
    men: ArrayVec<EndingMan, 6>,
    /// The file of a pawn that may be taken en passant.
    en_passant_file: Option<u8>,
}

impl EndingMen {
    fn on(board: &Board, turn: Side) -> EndingMen {
        let mut men = ArrayVec::new();
        let rights = board.rights();
        for role in Role::ALL {
            for square in board.role(role) {
                let is_enemy = board.side(!turn).has(square);
                let is_fixed = role == Role::Pawn || rights.has(square);
                men.push(EndingMan {
                    is_enemy,
                    order: 6 - role.index() as u8,
                    is_fixed,
                    square: square.seen_by(turn).index() as u8,
                });
            }
        }
        EndingMen { men, en_passant_file: (rights & !Bitboard::BACK_RANKS).first().map(Square::file) }
    }

    fn at(Spot { slice, pieces: [mut free, _] }: Spot) -> EndingMen {
        let mut men = ArrayVec::new();
        for place in 0..MOST_MEN {
            let word = (slice >> (MAN_BITS * place)) as u16 % (1 << MAN_BITS);
            if word == 0 {
                break;
            }
            let is_fixed = word & 64 != 0;
            let mut square = word as u8 % 64;
            if !is_fixed {
                square = free as u8;
                free >>= 8;
            }
            men.push(EndingMan { is_enemy: word >> 10 != 0, order: (word >> 7) as u8 % 8, is_fixed, square });
        }
        EndingMen { men, en_passant_file: ((slice >> 56) as u8).checked_sub(1) }
    }

    fn of_slice(slice: Slice) -> EndingMen {
        EndingMen::at(Spot { slice, pieces: [0, 0] })
    }

    fn spot(mut self) -> Spot {
        self.men.sort_unstable();
        let mut slice = 0;
        let mut free = 0;
        for man in self.men.iter().rev() {
            let square = u64::from(man.square);
            slice = slice << MAN_BITS | u64::from(man.is_enemy) << 10 | u64::from(man.order) << 7;
            if man.is_fixed {
                slice |= 64 | square;
            } else {
                free = free << 8 | square;
            }
        }
        Spot { slice: slice | self.en_passant_file.map_or(0, |file| u64::from(file + 1) << 56), pieces: [free, 0] }
    }

    fn flipped(&self) -> EndingMen {
        EndingMen { men: self.men.iter().map(|man| man.flipped()).collect(), en_passant_file: None }
    }

    fn occupied(&self) -> Bitboard {
        let mut occupied = Bitboard::EMPTY;
        for man in &self.men {
            occupied |= man.place().bit();
        }
        occupied
    }

    /// Frees the kings and rooks that have lost their partners in castling.
    fn with_rights_settled(mut self) -> EndingMen {
        for is_enemy in [false, true] {
            let has_fixed =
                |role: Role| self.men.iter().any(|man| man.is_enemy == is_enemy && man.role() == role && man.is_fixed);
            let may_castle = has_fixed(Role::King) && has_fixed(Role::Rook);
            for man in &mut self.men {
                if man.is_enemy == is_enemy && man.role() != Role::Pawn {
                    man.is_fixed &= may_castle;
                }
            }
        }
        self
    }

    /// What `man` may become by a move, and whether that move may take `victim`; or nothing, for `None`.
    fn moves(&self, man: EndingMan, victim: Option<EndingMan>) -> Vec<EndingMan> {
        if man.role() != Role::Pawn {
            return vec![EndingMan { is_fixed: false, ..man }];
        }
        let mut moved = Vec::new();
        for square in self.pawn_targets(man, victim) {
            let roles = if square < 56 { &Role::ALL[..1] } else { &Role::ALL[1..5] };
            for &role in roles {
                moved.push(EndingMan { square, ..man }.as_role(role));
            }
        }
        moved
    }

    /// A free man may stand anywhere, so only the fixed ones block a pawn or escape it.
    fn pawn_targets(&self, pawn: EndingMan, victim: Option<EndingMan>) -> Vec<u8> {
        let is_open = |square: &u8| !self.men.iter().any(|other| other.is_fixed && other.square == *square);
        let Some(victim) = victim else {
            let most_steps = if pawn.square < 16 { 2 } else { 1 };
            return (1..=most_steps).map(|steps| pawn.square + 8 * steps).take_while(is_open).collect();
        };
        let en_passant = self.en_passant_file.filter(|&file| victim.square == 32 + file).map(|file| 40 + file);
        let mut targets = Vec::new();
        for attacked in attacks::pawn(Side::White, pawn.place()) {
            let square = attacked.index() as u8;
            let takes =
                if victim.is_fixed { victim.square == square || en_passant == Some(square) } else { is_open(&square) };
            if takes {
                targets.push(square);
            }
        }
        targets
    }

    /// Adds the slices to which the man at `mover` can move, taking the man at `victim` if there is one.
    fn add_successors(&self, mover: usize, victim: Option<usize>, slices: &mut Vec<Slice>) {
        let man = self.men[mover];
        for moved in self.moves(man, victim.map(|place| self.men[place])) {
            let mut after = self.clone();
            after.men[mover] = moved;
            if let Some(place) = victim {
                after.men.remove(place);
            }
            let after = after.with_rights_settled().flipped();
            let can_take_en_passant = |other: &EndingMan| {
                let is_beside = other.square / 8 == 3 && other.square.abs_diff(moved.square) == 1;
                other.is_enemy && other.role() == Role::Pawn && is_beside
            };
            if moved.square == man.square + 16 && self.men.iter().any(can_take_en_passant) {
                slices.push(EndingMen { en_passant_file: Some(moved.square % 8), ..after.clone() }.spot().slice);
            }
            slices.push(after.spot().slice);
        }
    }
}

#[inline(always)]
pub fn spot_of(board: &Board, turn: Side) -> Option<Spot> {
    let most = MOST_MEN - usize::from(!board.role(Role::Pawn).is_empty());
    (board.occupied().len() as usize <= most).then(|| EndingMen::on(board, turn).spot())
}

pub fn position_at(spot: Spot) -> Option<Chess> {
    let men = EndingMen::at(spot);
    let en_passant = men.en_passant_file.map_or(Bitboard::EMPTY, |file| Square::new(file, 5).bit());
    let occupied = men.occupied();
    if occupied.len() as usize != men.men.len() || occupied.meets(en_passant | en_passant.forward(Side::White)) {
        return None;
    }
    let mut rights = en_passant;
    for man in &men.men {
        if man.is_fixed && man.role() != Role::Pawn {
            rights |= man.place().bit();
        }
    }
    let position = Chess::compose(Side::White, men.men.iter().map(|man| (man.piece(), man.place())), rights, Standard);
    let is_legal = Standard::checkers(position.board(), Side::Black).is_empty();
    (is_legal && position.board().rights() == rights).then_some(position)
}

/// The slices of the kings and any two other men.
pub fn remnants(board: &Board, turn: Side) -> Vec<Slice> {
    let men = EndingMen::on(board, turn).men;
    let (kings, others): (Vec<_>, Vec<_>) = men.into_iter().partition(|man| man.role() == Role::King);
    let mut slices = Vec::new();
    for second in 0..others.len() {
        for first in 0..second {
            let men = kings.iter().copied().chain([others[first], others[second]]).collect();
            slices.push(EndingMen { men, en_passant_file: None }.with_rights_settled().spot().slice);
        }
    }
    slices
}

/// Six bits for each free man. Where none is fixed, symmetry puts the mover's king in the triangle a1-d1-d4.
struct SquareNumbering {
    free: usize,
    is_symmetric: bool,
    /// A bit for each free man that is like the next one.
    twins: u8,
}

const TRIANGLE: [u8; 10] = [0, 1, 2, 3, 9, 10, 11, 18, 19, 27];

impl SquareNumbering {
    fn new(slice: Slice) -> SquareNumbering {
        let EndingMen { mut men, .. } = EndingMen::of_slice(slice);
        let is_symmetric = men.iter().all(|man| !man.is_fixed);
        men.retain(|man| !man.is_fixed);
        let twins = men.windows(2).zip(0..).map(|(pair, place)| u8::from(pair[0] == pair[1]) << place).sum();
        SquareNumbering { free: men.len(), is_symmetric, twins }
    }

    #[inline(always)]
    fn number(&self, squares: u64) -> usize {
        let mut squares = squares.to_le_bytes();
        for _ in 0..self.twins.count_ones() {
            for place in (0..MOST_MEN).filter(|place| self.twins >> place & 1 == 1) {
                squares[place..place + 2].sort_unstable();
            }
        }
        if self.is_symmetric {
            let rank = squares[0] / 8;
            squares[0] = squares[0] % 8 + rank * (7 - rank) / 2;
        }
        squares[..self.free].iter().fold(0, |number, &square| number << 6 | usize::from(square))
    }
}

impl Numbering for SquareNumbering {
    fn size(&self) -> u64 {
        if self.is_symmetric { 10 << (6 * (self.free - 1)) } else { 1 << (6 * self.free) }
    }

    fn index(&self, [squares, _]: [u64; 2]) -> usize {
        if !self.is_symmetric {
            return self.number(squares);
        }
        let squares = squares ^ (ONES * ((squares >> 2 & 1) * 7 + (squares >> 5 & 1) * 56));
        let transposed = (squares & (7 * ONES)) << 3 | squares >> 3 & (7 * ONES);
        match (squares as u8).cmp(&(transposed as u8)) {
            std::cmp::Ordering::Less => self.number(squares),
            std::cmp::Ordering::Greater => self.number(transposed),
            std::cmp::Ordering::Equal => self.number(squares).min(self.number(transposed)),
        }
    }

    fn pieces(&self, index: usize) -> Option<[u64; 2]> {
        let mut squares = [0; 8];
        for (place, square) in squares[..self.free].iter_mut().rev().enumerate() {
            *square = (index >> (6 * place)) as u8 % 64;
        }
        if self.is_symmetric {
            squares[0] = TRIANGLE[usize::from(squares[0])];
        }
        Some([u64::from_le_bytes(squares), 0]).filter(|&pieces| self.index(pieces) == index)
    }
}

pub struct Endings;

impl Tiering for Endings {
    /// Like `KRvK`, `KPe4vK`, or `KPe5vKPd5-d` where the d-pawn may be taken en passant.
    fn name(&self, slice: Slice) -> String {
        let EndingMen { men, en_passant_file } = EndingMen::of_slice(slice);
        let mut name = String::new();
        for man in men {
            if man.is_enemy && man.role() == Role::King {
                name.push('v');
            }
            name.push(man.role().letter());
            if man.is_fixed {
                name += &man.place().to_string();
            }
        }
        if let Some(file) = en_passant_file {
            name += &format!("-{}", char::from(b'a' + file));
        }
        name
    }

    fn estimate(&self, slice: Slice) -> u64 {
        SquareNumbering::new(slice).size()
    }

    fn numbering(&self, slice: Slice) -> Box<dyn Numbering> {
        Box::new(SquareNumbering::new(slice))
    }

    fn successors(&self, slice: Slice) -> Vec<Slice> {
        let before = EndingMen::of_slice(slice);
        let mut slices = Vec::new();
        for (mover, man) in before.men.iter().enumerate() {
            if man.is_enemy {
                continue;
            }
            for (victim, other) in before.men.iter().enumerate() {
                if other.is_enemy && other.role() != Role::King {
                    before.add_successors(mover, Some(victim), &mut slices);
                }
            }
            before.add_successors(mover, None, &mut slices);
        }
        slices
    }

    fn parents(&self, spot: Spot, out: &mut Vec<Spot>) {
        let before = EndingMen::at(spot).flipped().spot();
        let men = EndingMen::at(before);
        let occupied = men.occupied();
        for (place, man) in men.men.iter().filter(|man| !man.is_fixed && !man.is_enemy).enumerate() {
            for from in attacks::of(man.piece(), man.place(), occupied) & !occupied {
                let change = (u64::from(man.square) ^ from.index() as u64) << (8 * place);
                out.push(Spot { slice: before.slice, pieces: [before.pieces[0] ^ change, 0] });
            }
        }
    }
}
