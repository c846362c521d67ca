//! Magic bitboards: a slider's attacks by one multiplication and one look-up.
//!
//! The table is built at compile time, so the engine starts at once and no access checks for it.

use super::{Bitboard, Square};

// Found by trying sparse random numbers until no two occupancies with different attacks shared a slot.
#[rustfmt::skip]
const ROOK_FACTORS: [u64; 64] = [
    0x1080001080400020, 0x0040004010002000, 0x1480100020000c80, 0x01000cf001002108,
    0x0100041100020800, 0x4100020100040008, 0x0480010002000080, 0x4200010050820024,
    0x0001800180604000, 0x000040002000500f, 0x0041004011042002, 0x0004800802821000,
    0x2002001008200600, 0x20220010d4380200, 0x0003000401000200, 0x8006000210804104,
    0x800124800280c005, 0x9090004000502000, 0x0800808020001001, 0x202101002010000c,
    0x00c8008008040082, 0x0100080110044020, 0x0000040010480182, 0x0000020001004094,
    0x00800040c0012004, 0x0000200040005004, 0x0011041100200040, 0x2080100100200900,
    0x4009003500080050, 0x2020020080800400, 0x8018018400020810, 0x00401046000c1081,
    0x0041400021800080, 0x8100402000401000, 0x0004801004802005, 0x988220400a001200,
    0x0404040080800800, 0xd080040080800200, 0x010600040200c108, 0x0008005082000124,
    0x1880002000404002, 0x0020008040008020, 0x0010002000808010, 0x0808000810008080,
    0x90c8080004008080, 0x0982040002008080, 0x4002104208240011, 0x5321040080420001,
    0x0008210080184100, 0x0002201000400640, 0x0000104820010100, 0x2020801000080080,
    0x0001110500080100, 0x4182008002040080, 0xa20008d00a210400, 0x0002008120440200,
    0x8010a60011014086, 0x0040110080402a02, 0x0000420008108022, 0x1440041000210009,
    0x0182000810200402, 0x682200010810a422, 0xc4002a18100920a4, 0x0400004500208c06,
];

#[rustfmt::skip]
const BISHOP_FACTORS: [u64; 64] = [
    0x0c04200841150010, 0x2d2084840480240c, 0x4008008106100008, 0x0804042080420011,
    0x0002021100421268, 0x0200822020004408, 0x100a00d004110000, 0x0002008084012040,
    0x1014141050052500, 0x0a00a04842008021, 0x100404410c010020, 0x81200c314200c401,
    0x000024050400c007, 0x0003420150080010, 0x0208020230046410, 0x0001103882101000,
    0x8804811010420800, 0x0802081044080083, 0x00b0000115002300, 0x0404001804901008,
    0x1002810400a02020, 0x200901e201008200, 0x0e00800610900810, 0x00002042008a0840,
    0x4c02104140500280, 0x0108083004012800, 0x0060820410002200, 0x4400802108020120,
    0x800404400401004a, 0x0158102032008444, 0x008202108c010120, 0x400500401a0208d0,
    0x4544552001c00a00, 0x4488244204101a08, 0x0c31024440480801, 0x2000400809048200,
    0x4404010010040040, 0x08120442009100a0, 0x4009040080041a04, 0x0221030129220200,
    0x4005182014601000, 0x0c04008808534400, 0x1118251402001000, 0x0120604208050080,
    0x0025080104000040, 0x104220041b000020, 0x4404940086000410, 0x1412080604220091,
    0x8000880808044100, 0x0000420804020281, 0x0500020211440001, 0x5140401020880800,
    0x80100110320222c0, 0x0008408224410004, 0x20220204480c8040, 0x8038424092020404,
    0x104303004202c000, 0x0000008401080200, 0x0204881024022200, 0x3050018000420220,
    0x1008000028112400, 0x044040c010422080, 0x5000042024044481, 0x0008201424102020,
];

const TABLE_SIZE: usize = 102_400 + 5_248;

/// Steps as (files, ranks). The first two lead to higher squares.
type Directions = [(i8, i8); 4];
pub(super) const ROOK_DIRECTIONS: Directions = [(1, 0), (0, 1), (-1, 0), (0, -1)];
pub(super) const BISHOP_DIRECTIONS: Directions = [(1, 1), (-1, 1), (-1, -1), (1, -1)];

#[derive(Clone, Copy)]
struct Magic {
    /// The squares whose occupation matters.
    mask: u64,
    factor: u64,
    offset: u32,
    shift: u32,
}

struct Sliders {
    rooks: [Magic; 64],
    bishops: [Magic; 64],
    attacks: [u64; TABLE_SIZE],
}

#[allow(long_running_const_eval)]
static SLIDERS: Sliders = {
    let mut attacks = [0; TABLE_SIZE];
    let mut used = 0;
    let rooks = fill(&mut attacks, &mut used, ROOK_DIRECTIONS, &ROOK_FACTORS);
    let bishops = fill(&mut attacks, &mut used, BISHOP_DIRECTIONS, &BISHOP_FACTORS);
    Sliders { rooks, bishops, attacks }
};

/// The squares from `square` to the edge, without the last `spared` of them.
pub(super) const fn ray(square: usize, (files, ranks): (i8, i8), spared: i8) -> u64 {
    let mut file = square as i8 % 8 + files;
    let mut rank = square as i8 / 8 + ranks;
    let mut squares = 0;
    while ((file + files * spared) as u8) < 8 && ((rank + ranks * spared) as u8) < 8 {
        squares |= 1 << (rank * 8 + file);
        file += files;
        rank += ranks;
    }
    squares
}

const fn fill(table: &mut [u64; TABLE_SIZE], used: &mut u32, steps: Directions, factors: &[u64; 64]) -> [Magic; 64] {
    let mut magics = [Magic { mask: 0, factor: 0, offset: 0, shift: 0 }; 64];
    let mut at = 0;
    while at < 64 {
        let mask = ray(at, steps[0], 1) | ray(at, steps[1], 1) | ray(at, steps[2], 1) | ray(at, steps[3], 1);
        let magic = Magic { mask, factor: factors[at], offset: *used, shift: 64 - mask.count_ones() };
        let a = ray(at, steps[0], 0);
        let b = ray(at, steps[1], 0);
        let c = ray(at, steps[2], 0);
        let d = ray(at, steps[3], 0);
        let mut occupied = mask;
        loop {
            // A stopper in the far corner gives every ray a first blocker.
            let up_a = occupied & a | 1 << 63;
            let up_b = occupied & b | 1 << 63;
            let upward = a & (up_a ^ (up_a - 1)) | b & (up_b ^ (up_b - 1));
            let downward = c & !0 << (63 - (occupied & c | 1).leading_zeros())
                | d & !0 << (63 - (occupied & d | 1).leading_zeros());
            table[magic.slot(occupied)] = upward | downward;
            if occupied == 0 {
                break;
            }
            occupied = (occupied - 1) & mask;
        }
        *used += 1 << mask.count_ones();
        magics[at] = magic;
        at += 1;
    }
    magics
}

impl Magic {
    #[inline(always)]
    const fn slot(&self, occupied: u64) -> usize {
        self.offset as usize + ((occupied & self.mask).wrapping_mul(self.factor) >> self.shift) as usize
    }
}

#[inline(always)]
pub fn rook(square: Square, occupied: Bitboard) -> Bitboard {
    Bitboard(SLIDERS.attacks[SLIDERS.rooks[square].slot(occupied.0)])
}

#[inline(always)]
pub fn bishop(square: Square, occupied: Bitboard) -> Bitboard {
    Bitboard(SLIDERS.attacks[SLIDERS.bishops[square].slot(occupied.0)])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn walked(from: Square, occupied: u64, directions: Directions) -> Bitboard {
        let mut attacks = Bitboard::EMPTY;
        for (files, ranks) in directions {
            let mut file = from.file() as i8 + files;
            let mut rank = from.rank() as i8 + ranks;
            while (0..8).contains(&file) && (0..8).contains(&rank) {
                let square = Square::new(file as u8, rank as u8);
                attacks |= square.bit();
                if Bitboard(occupied).has(square) {
                    break;
                }
                file += files;
                rank += ranks;
            }
        }
        attacks
    }

    #[test]
    fn every_occupancy_gives_the_attacks_of_a_walk() {
        type Lookup = fn(Square, Bitboard) -> Bitboard;
        let sliders =
            [(rook as Lookup, &SLIDERS.rooks, ROOK_DIRECTIONS), (bishop, &SLIDERS.bishops, BISHOP_DIRECTIONS)];
        for (lookup, magics, directions) in sliders {
            for square in Bitboard::ALL {
                let mask = magics[square].mask;
                for occupied in std::iter::successors(Some(mask), |&set| set.checked_sub(1).map(|less| less & mask)) {
                    assert_eq!(lookup(square, Bitboard(occupied)), walked(square, occupied, directions));
                }
            }
        }
    }
}
