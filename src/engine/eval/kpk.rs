//! King and pawn against king, solved by retrograde analysis when it is first needed. That takes under a millisecond.

use std::sync::LazyLock;

use crate::chess::{Bitboard, Piece, Role, Square, attacks};
use crate::game::Side;

/// For each square of White's king, the squares of Black's king on which White wins.
type Wins = [Bitboard; 64];

/// By the pawn's square, and the side to move.
static WINS: LazyLock<Vec<[Wins; 2]>> = LazyLock::new(|| {
    let mut wins = vec![[[Bitboard::EMPTY; 64]; 2]; 64];
    for rank in (1..7).rev() {
        for file in 0..8 {
            let pawn = Square::new(file, rank);
            wins[pawn.index()] = solve(pawn, &wins);
        }
    }
    wins
});

/// Whether the side with the pawn wins. The squares are as that side sees them.
pub(super) fn is_won(king: Square, pawn: Square, bare_king: Square, is_its_turn: bool) -> bool {
    WINS[pawn.index()][usize::from(!is_its_turn)][king.index()].has(bare_king)
}

/// The squares beside any of `squares`.
fn around(squares: Bitboard) -> Bitboard {
    let sideways = (squares & !Bitboard::file(7)).0 << 1 | (squares & !Bitboard::file(0)).0 >> 1;
    let rows = sideways | squares.0;
    Bitboard(sideways | rows << 8 | rows >> 8)
}

/// The squares of Black's king against which a new queen or rook on `square` is neither lost nor stalemates.
fn wins_by_promotion(king: Square, square: Square) -> Bitboard {
    let mut wins = Bitboard::EMPTY;
    for role in [Role::Queen, Role::Rook] {
        let attacked = attacks::of(Piece::new(Side::White, role), square, king.bit());
        wins |= attacked | around(!(attacked | attacks::king(king)));
    }
    if attacks::king(king).has(square) { wins } else { wins & !attacks::king(square) }
}

/// The squares of Black's king against which White wins by moving the pawn.
fn wins_by_pawn(king: Square, pawn: Square, later: &[[Wins; 2]]) -> Bitboard {
    let ahead = Square::new(pawn.file(), pawn.rank() + 1);
    if ahead == king {
        return Bitboard::EMPTY;
    }
    let mut wins =
        if ahead.rank() == 7 { wins_by_promotion(king, ahead) } else { later[ahead.index()][1][king.index()] };
    if pawn.rank() == 1 {
        wins |= later[Square::new(pawn.file(), 3).index()][1][king.index()];
    }
    wins & !ahead.bit()
}

fn solve(pawn: Square, later: &[[Wins; 2]]) -> [Wins; 2] {
    let checks = attacks::pawns(Side::White, pawn.bit());
    let [mut white, mut black] = [[Bitboard::EMPTY; 64]; 2];
    loop {
        let before = white;
        for king in !pawn.bit() {
            let apart = !(attacks::king(king) | king.bit());
            let mut wins = wins_by_pawn(king, pawn, later);
            for next in attacks::king(king) {
                wins |= black[next.index()];
            }
            white[king.index()] = wins & apart & !checks & !pawn.bit();
            // Taking the pawn is one of the escapes.
            let open = apart & !checks;
            let escapes = open & !white[king.index()];
            black[king.index()] = apart & !pawn.bit() & around(open) & !around(escapes);
        }
        if white == before {
            return [white, black];
        }
    }
}
