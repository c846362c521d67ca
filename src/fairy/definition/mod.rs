//! A variant as a `variants.ini` defines it: the value of every key, after inheritance.

pub mod betza;
pub mod ini;
mod keys;
pub mod pieces;
mod reading;

use self::betza::Stride;
use self::pieces::{ANY, KING, PAWN, ROOK, Slot, Slots};
use super::squares::{EVERY_SQUARE, MAX_FILES, Squares, rank_set};

/// What an ending is for the side that it befalls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Win,
    Draw,
    Loss,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counting {
    Makruk,
    Asean,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PieceDefinition {
    pub slot: Slot,
    /// In lower case.
    pub letter: char,
    pub betza: String,
    pub strides: Vec<Stride>,
}

/// The keys that each side can have its own value of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SideDefinition {
    pub promotion_zone: Squares,
    /// Besides the pawn, which always does.
    pub promoting: Slots,
    /// What a promoted piece turns into when it is taken into the hand.
    pub demoted: Slot,
    pub promotions: Slots,
    pub double_step_zone: Squares,
    /// Where this side may take en passant, and with what besides the pawn.
    pub en_passant_zone: Squares,
    pub en_passant_takers: Slots,
    pub castling_king: Slot,
    pub castling_rooks: Slots,
    pub drop_zone: Squares,
    /// A move of theirs that cannot be undone is progress.
    pub progressing: Slots,
    pub flag_piece: Slot,
    pub flag_zone: Squares,
    /// The pieces that keep to a part of the board.
    pub confined: Vec<(Slot, Squares)>,
}

impl SideDefinition {
    fn new(last_rank: u8, second_rank: u8) -> SideDefinition {
        SideDefinition {
            promotion_zone: rank_set(last_rank),
            promoting: 1 << PAWN,
            demoted: PAWN,
            promotions: 0,
            double_step_zone: rank_set(second_rank),
            en_passant_zone: EVERY_SQUARE,
            en_passant_takers: 1 << PAWN,
            castling_king: KING,
            castling_rooks: 1 << ROOK,
            drop_zone: EVERY_SQUARE,
            progressing: 1 << PAWN,
            flag_piece: ANY,
            flag_zone: 0,
            confined: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Castling {
    pub is_allowed: bool,
    pub is_chess960: bool,
    /// From the side's own edge.
    pub rank: u8,
    /// Where the king starts, if there are several on that rank.
    pub king_file: u8,
    /// By wing, the king's side first: where the king lands, and where the look for a rook begins.
    pub landing_files: [u8; 2],
    pub rook_files: [u8; 2],
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Drops {
    pub are_allowed: bool,
    pub takes_captures: bool,
    pub keeps_promotions: bool,
    pub pawns_on_first_rank: bool,
    pub pawns_in_promotion_zone: bool,
    pub may_check: bool,
    /// A piece that is not dropped on a file which already has `most_on_file` of it.
    pub undoubled: Option<Slot>,
    pub most_on_file: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Extinction {
    pub fate: Option<Fate>,
    pub pieces: Slots,
    /// A side is extinct with so few of one of them, while the other has `opponents_count` or more.
    pub count: i32,
    pub opponents_count: i32,
    /// The extinct side has one move in which to draw level.
    pub allows_reply: bool,
    /// The last of them may not be left to be taken.
    pub is_pseudo_royal: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Definition {
    pub files: u8,
    pub ranks: u8,
    pub start_fen: String,
    /// In the order of their slots.
    pub pieces: Vec<PieceDefinition>,
    pub sides: [SideDefinition; 2],
    pub must_promote: bool,
    /// A side with so many of a piece cannot promote to it.
    pub promotion_limits: Vec<(Slot, i32)>,
    pub has_double_step: bool,
    /// No piece may go where it could never move again.
    pub forbids_stranding: bool,
    pub castling: Castling,
    pub drops: Drops,
    pub may_check: bool,
    pub must_capture: bool,
    pub captures_blast: bool,
    pub checkmate: Fate,
    pub stalemate: Fate,
    /// The fate of stalemate is that of the side with fewer pieces.
    pub counts_in_stalemate: bool,
    pub extinction: Extinction,
    pub flag_count: i32,
    /// Fewer suffice once the zone is full.
    pub full_flag_zone_wins: bool,
    pub flag_allows_reply: bool,
    pub counts_checks: bool,
    /// These two are 0 where there is no such rule.
    pub moves_without_progress: u32,
    pub repetitions: u32,
    pub counting: Option<Counting>,
}

impl Default for Definition {
    /// The rules of chess, without any piece.
    fn default() -> Definition {
        Definition {
            files: 8,
            ranks: 8,
            start_fen: "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1".to_owned(),
            pieces: Vec::new(),
            sides: [SideDefinition::new(7, 1), SideDefinition::new(0, 6)],
            must_promote: true,
            promotion_limits: Vec::new(),
            has_double_step: true,
            forbids_stranding: false,
            castling: Castling {
                is_allowed: true,
                is_chess960: false,
                rank: 0,
                king_file: 4,
                landing_files: [6, 2],
                rook_files: [MAX_FILES - 1, 0],
            },
            drops: Drops { may_check: true, most_on_file: 1, ..Drops::default() },
            may_check: true,
            must_capture: false,
            captures_blast: false,
            checkmate: Fate::Loss,
            stalemate: Fate::Draw,
            counts_in_stalemate: false,
            extinction: Extinction::default(),
            flag_count: 1,
            full_flag_zone_wins: false,
            flag_allows_reply: false,
            counts_checks: false,
            moves_without_progress: 50,
            repetitions: 3,
            counting: None,
        }
    }
}

impl Definition {
    pub fn has(&self, slot: Slot) -> bool {
        self.pieces.iter().any(|piece| piece.slot == slot)
    }
}
