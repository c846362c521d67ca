//! A variant's definition as tables. Here a kind of piece is its index among the variant's own.

use super::definition::betza::{Manner, Stride};
use super::definition::pieces::{ANY, Force, KING, NAMED, PAWN, Slot, Slots};
use super::definition::{Definition, Fate, PieceDefinition};
use super::gait::{Gait, Table};
use super::inputs::Inputs;
use super::squares::{EVERY_SQUARE, Square, Squares, bit, distance, each, file_of, rank_of, rank_set, square};
use super::values::Values;
use crate::game::Side;

pub const MAX_KINDS: usize = 16;

pub type Kind = usize;
/// One bit for each kind.
pub type Kinds = u16;

#[inline(always)]
pub fn includes(kinds: Kinds, kind: Kind) -> bool {
    kinds >> (kind % MAX_KINDS) & 1 != 0
}

/// Lowest first.
#[inline(always)]
pub fn each_kind(mut kinds: Kinds) -> impl Iterator<Item = Kind> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let kind = (kinds != 0).then_some(kinds.trailing_zeros() as Kind % MAX_KINDS);
            kinds &= kinds.wrapping_sub(1);
            kind
        },
    )
}

/// One side's piece of a kind.
pub struct Man {
    pub captures: Gait,
    /// `None` where it moves as it captures.
    moves: Option<Gait>,
    /// What it can do besides, from the zone of the double step.
    pub first_moves: Option<Gait>,
    /// Where it may end a move without promoting.
    pub homes: Squares,
    pub drop_zone: Squares,
}

impl Man {
    fn new(d: &Definition, piece: &PieceDefinition, side: Side, board: Squares) -> Man {
        let own = &d.sides[side];
        let zone = own.confined.iter().find(|(slot, _)| *slot == piece.slot).map_or(board, |(_, zone)| zone & board);
        let those = |wanted: &dyn Fn(&Stride) -> bool| piece.strides.iter().copied().filter(wanted).collect::<Vec<_>>();
        let captures = those(&|stride| stride.captures);
        let moves = those(&|stride| stride.moves && !stride.is_initial);
        let first_moves = those(&|stride| stride.is_initial);
        let gait = |strides: &[Stride]| Gait::new(strides, side, board, zone);
        let mut homes = zone;
        if d.forbids_stranding {
            let anywhere = Gait::new(&moves, side, board, board);
            homes &=
                each(board).filter(|&square| anywhere.reach.at(square) != 0).fold(0, |set, square| set | bit(square));
        }
        let mut drop_zone = own.drop_zone & homes;
        if piece.slot == PAWN {
            drop_zone &= if d.drops.pawns_in_promotion_zone { board } else { !own.promotion_zone };
            drop_zone &= if d.drops.pawns_on_first_rank { board } else { !rank_set(side.pick(0, d.ranks - 1)) };
        }
        Man {
            captures: gait(&captures),
            moves: (moves != captures).then(|| gait(&moves)),
            first_moves: (!first_moves.is_empty() && own.double_step_zone != 0).then(|| gait(&first_moves)),
            homes,
            drop_zone,
        }
    }

    #[inline(always)]
    pub fn own_moves(&self) -> Option<&Gait> {
        self.moves.as_ref()
    }

    #[inline(always)]
    pub fn moves(&self) -> &Gait {
        match &self.moves {
            Some(moves) => moves,
            None => &self.captures,
        }
    }
}

/// One side's pieces, and those that each rule is about.
pub struct Army {
    pub men: Vec<Man>,
    pub promoting: Kinds,
    /// The kinds to promote to, each with the number at which a side has too many.
    pub promotions: Vec<(Kind, i32)>,
    pub demoted: Option<Kind>,
    pub en_passant_takers: Kinds,
    /// Whether every double step of the other side is marked, and not only one that a pawn could take.
    pub marks_all_double_steps: bool,
    /// The king, or a piece that stands for one in a game without checks.
    pub monarch: Option<Kind>,
    pub castling_king: Option<Kind>,
    pub castling_rooks: Kinds,
    pub castling_rank: u8,
    pub progressing: Kinds,
    pub flag_bearers: Kinds,
}

pub struct Rules {
    pub definition: Definition,
    pub board: Squares,
    pub dark_squares: Squares,
    /// A square's eight neighbours.
    pub neighbours: Table,
    pub armies: [Army; 2],
    pub pawn: Option<Kind>,
    pub king: Option<Kind>,
    pub undoubled: Option<Kind>,
    /// The sets of which each can die out.
    pub endangered: Vec<Kinds>,
    /// Whether a piece can expose a king by arriving on a line, and not only by leaving it.
    pub has_hoppers: bool,
    /// Royal pieces, which cannot help to win.
    pub harmless: Kinds,
    /// By side, the kinds that are or may become enough to mate.
    pub mating: [Kinds; 2],
    /// Those that stay on squares of one colour.
    pub bound: Kinds,
    pub values: Values,
    pub inputs: Inputs,
}

impl Definition {
    pub fn kind_of(&self, slot: Slot) -> Option<Kind> {
        self.pieces.iter().position(|piece| piece.slot == slot)
    }

    pub fn kinds_of(&self, slots: Slots) -> Kinds {
        let is_wanted = |piece: &PieceDefinition| slots & (1 << piece.slot | 1 << ANY) != 0;
        self.pieces.iter().enumerate().fold(0, |kinds, (kind, piece)| kinds | Kinds::from(is_wanted(piece)) << kind)
    }

    /// Nothing is known of a custom piece, so it counts as enough to mate.
    fn kinds_with(&self, force: Force) -> Kinds {
        let slots = (0..=KING).filter(|&slot| NAMED.get(slot).map_or(Force::Mating, |named| named.force) == force);
        self.kinds_of(slots.fold(0, |set, slot| set | 1 << slot))
    }

    fn army(&self, side: Side, board: Squares) -> Army {
        let own = &self.sides[side];
        let limit = |slot| self.promotion_limits.iter().find(|limit| limit.0 == slot).map_or(i32::MAX, |limit| limit.1);
        let promotions =
            self.pieces.iter().enumerate().rev().filter(|(_, piece)| own.promotions & 1 << piece.slot != 0);
        let castles = self.castling.is_allowed && self.castling.rank < self.ranks;
        let is_last_stand =
            self.extinction.fate == Some(Fate::Loss) && self.extinction.pieces & 1 << own.castling_king != 0;
        Army {
            monarch: self.kind_of(KING).or(self.kind_of(own.castling_king).filter(|_| is_last_stand)),
            men: self.pieces.iter().map(|piece| Man::new(self, piece, side, board)).collect(),
            promoting: self.kinds_of((own.promoting | 1 << PAWN) & !(1 << KING)),
            promotions: promotions.map(|(kind, piece)| (kind, limit(piece.slot))).collect(),
            demoted: self.kind_of(own.demoted),
            en_passant_takers: self.kinds_of((own.en_passant_takers | 1 << PAWN) & !(1 << KING)),
            marks_all_double_steps: own.en_passant_takers & !(1 << PAWN) != 0,
            castling_king: self.kind_of(own.castling_king).filter(|_| castles),
            castling_rooks: self.kinds_of(own.castling_rooks),
            castling_rank: if castles { side.pick(self.castling.rank, self.ranks - 1 - self.castling.rank) } else { 0 },
            progressing: self.kinds_of(own.progressing),
            flag_bearers: self.kinds_of(1 << own.flag_piece),
        }
    }
}

impl Rules {
    pub fn new(id: &'static str, d: Definition) -> Rules {
        let those = |wanted: &dyn Fn(Square) -> bool| {
            each(EVERY_SQUARE).filter(|&at| wanted(at)).fold(0, |set, at| set | bit(at))
        };
        let board = those(&|at| file_of(at) < d.files && rank_of(at) < d.ranks);
        let armies = Side::BOTH.map(|side| d.army(side, board));
        let extinction = d.extinction.pieces;
        let mut strides = d.pieces.iter().flat_map(|piece| &piece.strides);
        let cannot_capture = d.extinction.is_pseudo_royal && d.captures_blast;
        let harmless = d.kinds_of(1 << KING | if cannot_capture { extinction & !(1 << ANY) } else { 0 });
        let strong = d.kinds_with(Force::Mating) & !harmless;
        let mating = |army: &Army| {
            strong | if army.promotions.iter().any(|&(kind, _)| includes(strong, kind)) { army.promoting } else { 0 }
        };
        Rules {
            harmless,
            mating: armies.each_ref().map(mating),
            bound: d.kinds_with(Force::Bound),
            board,
            dark_squares: those(&|at| (file_of(at) + rank_of(at)).is_multiple_of(2)),
            neighbours: Table::new(&|from| those(&|at| distance(from, at) == 1) & board),
            pawn: d.kind_of(PAWN),
            king: d.kind_of(KING),
            undoubled: d.drops.undoubled.and_then(|slot| d.kind_of(slot)),
            endangered: (0..=ANY)
                .filter(|slot| extinction & 1 << slot != 0)
                .map(|slot| d.kinds_of(1 << slot))
                .collect(),
            has_hoppers: strides.any(|stride| matches!(stride.manner, Manner::Hop | Manner::Grasshop)),
            values: Values::new(&d, &armies, board),
            inputs: Inputs::new(id, &d),
            armies,
            definition: d,
        }
    }

    #[inline(always)]
    pub fn kind_count(&self) -> usize {
        self.definition.pieces.len()
    }

    #[inline(always)]
    pub fn man(&self, side: Side, kind: Kind) -> &Man {
        &self.armies[side].men[kind]
    }

    /// White's is a capital.
    pub fn letter(&self, side: Side, kind: Kind) -> char {
        let letter = self.definition.pieces[kind].letter;
        side.pick(letter.to_ascii_uppercase(), letter)
    }

    /// In either case.
    pub fn kind_with(&self, letter: char) -> Option<Kind> {
        self.definition.pieces.iter().position(|piece| piece.letter == letter.to_ascii_lowercase())
    }

    #[inline(always)]
    pub fn is_best_promotion(&self, side: Side, kind: Kind) -> bool {
        self.armies[side].promotions.iter().all(|&(other, _)| self.values.pieces[other] <= self.values.pieces[kind])
    }

    /// Where the king and the rook end when `side` castles on `wing`, of which 0 is the king's side.
    #[inline(always)]
    pub fn castled(&self, side: Side, wing: usize) -> (Square, Square) {
        let king = square(self.definition.castling.landing_files[wing], self.armies[side].castling_rank);
        (king, if wing == 0 { king.wrapping_sub(1) } else { king + 1 })
    }

    /// Whether both of them would end on the board.
    pub fn has_room_to_castle(&self, wing: usize) -> bool {
        let (file, files) = (self.definition.castling.landing_files[wing], self.definition.files);
        if wing == 0 { (1..files).contains(&file) } else { file + 1 < files }
    }
}
