//! Chess endings of up to four men, or five without pawns, with the mover playing up the board.
//!
//! A man is *fixed* if its move can never be undone: a pawn, or a king or rook that may still castle. A slice names
//! the men and the squares of the fixed ones, so only the free ones are numbered and un-moved.

use arrayvec::ArrayVec;

use crate::chess::{Bitboard, Board, Piece, Position, Role, Square, Variant, attacks};
use crate::game::Side;
use crate::solve::tables::{Numbering, Slice, Spot, Tiering};

const MOST_MEN: usize = 5;
const MAN_BITS: usize = 11;
/// A byte of 1 for each free man.
const ONES: u64 = u64::MAX / 255;

/// Men sort with the mover's first, and each side's by falling role: so the mover's king leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Man {
    is_enemy: bool,
    /// 1 for a king, down to 6 for a pawn.
    order: u8,
    is_fixed: bool,
    square: u8,
}

impl Man {
    fn role(self) -> Role {
        Role::from_index(6 - usize::from(self.order))
    }

    fn as_role(self, role: Role) -> Man {
        Man { order: 6 - role.index() as u8, is_fixed: role == Role::Pawn, ..self }
    }

    fn piece(self) -> Piece {
        Piece::new(Side::BOTH[usize::from(self.is_enemy)], self.role())
    }

    fn place(self) -> Square {
        Square::from_index(self.square.into())
    }

    fn flipped(self) -> Man {
        Man { is_enemy: !self.is_enemy, square: self.square ^ 56, ..self }
    }
}

#[derive(Clone, Default)]
struct Men {
    men: ArrayVec<Man, 6>,
    /// The file of a pawn that may be taken en passant.
    passed: Option<u8>,
}

impl Men {
    fn on(board: &Board, turn: Side) -> Men {
        let (mut men, rights) = (ArrayVec::new(), board.rights());
        for role in Role::ALL {
            for square in board.role(role) {
                let (is_enemy, is_fixed) = (board.side(!turn).has(square), role == Role::Pawn || rights.has(square));
                men.push(Man {
                    is_enemy,
                    order: 6 - role.index() as u8,
                    is_fixed,
                    square: square.seen_by(turn).index() as u8,
                });
            }
        }
        Men { men, passed: (rights & !Bitboard::BACK_RANKS).first().map(Square::file) }
    }

    fn at(Spot { slice, pieces: [mut free, _] }: Spot) -> Men {
        let words = (0..MOST_MEN).map(|place| (slice >> (MAN_BITS * place)) as u16 % (1 << MAN_BITS));
        let men = words.take_while(|&word| word != 0).map(|word| {
            let is_fixed = word & 64 != 0;
            let square = if is_fixed { word as u8 % 64 } else { free as u8 };
            free >>= if is_fixed { 0 } else { 8 };
            Man { is_enemy: word >> 10 != 0, order: (word >> 7) as u8 % 8, is_fixed, square }
        });
        Men { men: men.collect(), passed: ((slice >> 56) as u8).checked_sub(1) }
    }

    fn of_slice(slice: Slice) -> Men {
        Men::at(Spot { slice, pieces: [0, 0] })
    }

    fn spot(mut self) -> Spot {
        self.men.sort_unstable();
        let (mut slice, mut free) = (0, 0);
        for man in self.men.iter().rev() {
            let square = u64::from(man.square);
            slice = slice << MAN_BITS | u64::from(man.is_enemy) << 10 | u64::from(man.order) << 7;
            if man.is_fixed { slice |= 64 | square } else { free = free << 8 | square }
        }
        Spot { slice: slice | self.passed.map_or(0, |file| u64::from(file + 1) << 56), pieces: [free, 0] }
    }

    fn flipped(&self) -> Men {
        Men { men: self.men.iter().map(|man| man.flipped()).collect(), passed: None }
    }

    fn occupied(&self) -> Bitboard {
        self.men.iter().fold(Bitboard::EMPTY, |occupied, man| occupied | man.place().bit())
    }

    /// Frees the kings and rooks that have lost their partners in castling.
    fn with_rights_settled(mut self) -> Men {
        for is_enemy in [false, true] {
            let has = |role: Role| {
                self.men.iter().any(|man| (man.is_enemy, man.role(), man.is_fixed) == (is_enemy, role, true))
            };
            let may_castle = has(Role::King) && has(Role::Rook);
            let castlers = self.men.iter_mut().filter(|man| man.is_enemy == is_enemy && man.role() != Role::Pawn);
            castlers.for_each(|man| man.is_fixed &= may_castle);
        }
        self
    }

    /// What `man` may become by a move, and whether that move may take `victim`; or nothing, for `None`.
    fn moves(&self, man: Man, victim: Option<Man>) -> Vec<Man> {
        if man.role() != Role::Pawn {
            return vec![Man { is_fixed: false, ..man }];
        }
        let is_open = |square: &u8| !self.men.iter().any(|other| other.is_fixed && other.square == *square);
        let targets: Vec<u8> = match victim {
            None => {
                (1..=1 + u8::from(man.square < 16)).map(|steps| man.square + 8 * steps).take_while(is_open).collect()
            }
            Some(victim) => {
                let passed = self.passed.filter(|&file| victim.square == 32 + file).map(|file| 40 + file);
                let is_there = |square: &u8| {
                    if victim.is_fixed { passed == Some(*square) || victim.square == *square } else { is_open(square) }
                };
                attacks::pawn(Side::White, man.place())
                    .into_iter()
                    .map(|square| square.index() as u8)
                    .filter(is_there)
                    .collect()
            }
        };
        let roles = |square: u8| if square < 56 { &Role::ALL[..1] } else { &Role::ALL[1..5] };
        targets
            .into_iter()
            .flat_map(|square| roles(square).iter().map(move |&role| Man { square, ..man }.as_role(role)))
            .collect()
    }
}

#[inline(always)]
pub fn spot_of(board: &Board, turn: Side) -> Option<Spot> {
    let most = MOST_MEN - usize::from(!board.role(Role::Pawn).is_empty());
    (board.occupied().len() as usize <= most).then(|| Men::on(board, turn).spot())
}

pub fn position_at<V: Variant>(spot: Spot) -> Option<Position<V>> {
    let men = Men::at(spot);
    let skipped = men.passed.map_or(Bitboard::EMPTY, |file| Square::new(file, 5).bit());
    let occupied = men.occupied();
    if occupied.len() as usize != men.men.len() || occupied.meets(skipped | skipped.forward(Side::White)) {
        return None;
    }
    let castlers = men.men.iter().filter(|man| man.is_fixed && man.role() != Role::Pawn);
    let rights = castlers.fold(skipped, |rights, man| rights | man.place().bit());
    let position =
        Position::compose(Side::White, men.men.iter().map(|man| (man.piece(), man.place())), rights, V::default());
    (V::checkers(position.board(), Side::Black).is_empty() && position.board().rights() == rights).then_some(position)
}

/// The slices of the kings and any two other men.
pub fn remnants(board: &Board, turn: Side) -> Vec<Slice> {
    let (kings, others): (Vec<Man>, Vec<Man>) =
        Men::on(board, turn).men.into_iter().partition(|man| man.role() == Role::King);
    let pairs = (0..others.len()).flat_map(|second| (0..second).map(move |first| [first, second]));
    let remnant = |pair: [usize; 2]| Men {
        men: kings.iter().copied().chain(pair.map(|place| others[place])).collect(),
        passed: None,
    };
    pairs.map(|pair| remnant(pair).with_rights_settled().spot().slice).collect()
}

/// Six bits for each free man. Where none is fixed, symmetry puts the mover's king in the triangle a1-d1-d4.
struct Squares {
    free: usize,
    is_symmetric: bool,
    /// A bit for each free man that is like the next one.
    twins: u8,
}

const TRIANGLE: [u8; 10] = [0, 1, 2, 3, 9, 10, 11, 18, 19, 27];

impl Squares {
    fn new(slice: Slice) -> Squares {
        let Men { mut men, .. } = Men::of_slice(slice);
        let is_symmetric = men.iter().all(|man| !man.is_fixed);
        men.retain(|man| !man.is_fixed);
        let twins = men.windows(2).zip(0..).map(|(pair, place)| u8::from(pair[0] == pair[1]) << place).sum();
        Squares { free: men.len(), is_symmetric, twins }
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

impl Numbering for Squares {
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
        let Men { men, passed } = Men::of_slice(slice);
        let name = |man: &Man| {
            let letter = man.role().letter();
            let divide = if man.is_enemy && man.role() == Role::King { "v" } else { "" };
            if man.is_fixed { format!("{divide}{letter}{}", man.place()) } else { format!("{divide}{letter}") }
        };
        men.iter().map(name).chain(passed.map(|file| format!("-{}", char::from(b'a' + file)))).collect()
    }

    fn estimate(&self, slice: Slice) -> u64 {
        Squares::new(slice).size()
    }

    fn numbering(&self, slice: Slice) -> Box<dyn Numbering> {
        Box::new(Squares::new(slice))
    }

    fn successors(&self, slice: Slice) -> Vec<Slice> {
        let (before, mut slices) = (Men::of_slice(slice), Vec::new());
        let men = || before.men.iter().copied().enumerate();
        let victims = || men().filter(|(_, man)| man.is_enemy && man.role() != Role::King).map(Some).chain([None]);
        for ((mover, man), victim) in
            men().filter(|(_, man)| !man.is_enemy).flat_map(|own| victims().map(move |victim| (own, victim)))
        {
            for moved in before.moves(man, victim.map(|(_, man)| man)) {
                let mut after = before.clone();
                after.men[mover] = moved;
                victim.into_iter().for_each(|(place, _)| _ = after.men.remove(place));
                let after = after.with_rights_settled().flipped();
                let is_beside = |other: &Man| {
                    other.role() == Role::Pawn && other.square / 8 == 3 && other.square.abs_diff(moved.square) == 1
                };
                if moved.square == man.square + 16 && men().any(|(_, other)| other.is_enemy && is_beside(&other)) {
                    slices.push(Men { passed: Some(moved.square % 8), ..after.clone() }.spot().slice);
                }
                slices.push(after.spot().slice);
            }
        }
        slices
    }

    fn parents(&self, spot: Spot, out: &mut Vec<Spot>) {
        let before = Men::at(spot).flipped().spot();
        let men = Men::at(before);
        let occupied = men.occupied();
        for (place, man) in men.men.iter().filter(|man| !man.is_fixed && !man.is_enemy).enumerate() {
            for from in attacks::of(man.piece(), man.place(), occupied) & !occupied {
                let change = (u64::from(man.square) ^ from.index() as u64) << (8 * place);
                out.push(Spot { slice: before.slice, pieces: [before.pieces[0] ^ change, 0] });
            }
        }
    }
}
