//! Motifs: inputs of the NNUE for what it would need billions of positions to learn from the squares alone, such as
//! hanging men, safe checks, pins and passed pawns.
//!
//! Few are present at once and any move may change them, so they are found afresh for each evaluation.

mod numbers;
mod outlook;
mod structure;
mod tactics;

pub use self::numbers::INPUTS;
pub use self::outlook::Control;
use self::outlook::Outlook;
use crate::chess::{Bitboard, Board, Square};
use crate::game::Side;

/// The motifs of a board, as White's inputs. Black's differ in the lowest bit.
pub struct Motifs {
    /// No board fills it.
    inputs: [u16; 256],
    count: u8,
}

impl Default for Motifs {
    fn default() -> Motifs {
        Motifs { inputs: [0; 256], count: 0 }
    }
}

impl Motifs {
    /// Each side must have one king.
    #[inline(always)]
    pub fn find(&mut self, board: &Board) -> &[u16] {
        self.count = 0;
        let white = Control::of(board, Side::White);
        let black = Control::of(board, Side::Black);
        self.exposed_men(board, &white, &black);
        self.of_side(&Outlook::new(board, Side::White, &white, &black));
        self.of_side(&Outlook::new(board, Side::Black, &black, &white));
        &self.inputs[..self.count.into()]
    }

    #[inline(always)]
    fn of_side(&mut self, outlook: &Outlook<'_>) {
        self.king_attack(outlook);
        self.threats(outlook);
        self.shields(outlook);
        self.passers(outlook);
        self.lone_bishop(outlook);
        self.mobility(outlook);
        self.pawn_structure(outlook);
        self.material(outlook);
    }

    /// Without a branch, which would often be mispredicted.
    #[inline(always)]
    fn add_if(&mut self, is_present: bool, owner: usize, motif: usize) {
        self.inputs[usize::from(self.count)] = (2 * motif + owner) as u16;
        self.count = self.count.wrapping_add(is_present.into());
    }

    /// One of `most` motifs from `first` on, by the size of `set`, unless that is empty.
    #[inline(always)]
    fn add_count(&mut self, owner: Side, first: usize, most: usize, set: Bitboard) {
        self.add_if(!set.is_empty(), owner.index(), first - 1 + most.min(set.len() as usize));
    }
}

#[inline(always)]
fn bit(set: Bitboard, square: Square) -> usize {
    usize::from(set.has(square))
}

#[cfg(test)]
mod tests {
    use std::ops::Range;

    use super::numbers::*;
    use super::*;
    use crate::chess::Chess;
    use crate::game::Game;

    const NONE: [usize; 0] = [];

    /// White's motifs in that range, counted from its start.
    fn whites(placement: &str, kind: Range<usize>) -> Vec<usize> {
        let position = Chess::from_fen(&format!("{placement} w - - 0 1")).unwrap();
        let mut motifs = Motifs::default();
        let own = motifs.find(position.board()).iter().filter(|&input| input % 2 == 0);
        own.map(|&input| usize::from(input / 2))
            .filter(|motif| kind.contains(motif))
            .map(|motif| motif - kind.start)
            .collect()
    }

    #[test]
    fn a_man_is_exposed_by_its_least_attacker_and_its_defence() {
        let exposed = |placement| whites(placement, EXPOSED_MEN..SAFE_CHECKS);
        let number = |role: usize, least: usize, defence: usize, twice: usize| {
            (((role * 7 + least) * 3 + defence) * 2 + twice) * 4 + 1
        };
        assert_eq!(exposed("7k/8/8/8/3N4/8/8/K7"), [number(1, 6, 0, 0)]);
        assert_eq!(exposed("7k/8/8/8/3N4/2P5/8/K7"), NONE);
        assert_eq!(exposed("3r3k/8/8/8/3N4/2P5/8/K7"), [number(1, 3, 2, 0)]);
        assert_eq!(exposed("3r2k1/b7/8/8/3Q4/3K4/8/8"), [number(4, 2, 1, 1)]);
    }

    #[test]
    fn a_check_is_safe_unless_its_square_is_guarded() {
        let checks = |placement| whites(placement, SAFE_CHECKS..RING_ATTACKS);
        assert_eq!(checks("6k1/5ppp/8/8/8/8/8/KR6"), [2 * 3]);
        assert_eq!(checks("6k1/b4ppp/8/8/8/8/8/KR6"), [UNSAFE_CHECKS - SAFE_CHECKS]);
    }

    #[test]
    fn a_lone_man_before_the_king_is_a_shield() {
        let shields = |placement| whites(placement, SHIELDS..PASSERS);
        assert_eq!(shields("4k3/4n3/8/8/8/8/8/K3R3"), [1]);
        assert_eq!(shields("4k3/8/8/4B3/8/8/8/K3R3"), [6 + 2]);
        assert_eq!(shields("4k3/4n3/8/4B3/8/8/8/K3R3"), NONE);
    }

    #[test]
    fn a_passed_pawn_knows_whether_the_king_is_in_its_square() {
        let races =
            |placement| whites(placement, PASSERS..STOP_SQUARES).iter().map(|motif| motif / 15).collect::<Vec<_>>();
        assert_eq!(races("3k4/8/8/P7/8/8/8/7K"), [4]);
        assert_eq!(races("4k3/8/8/P7/8/8/8/7K"), [5]);
        assert_eq!(races("4k3/1p6/8/P7/8/8/8/7K"), NONE);
    }
}
