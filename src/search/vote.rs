//! Which thread's line to play: deep searches with good values count most, and agreeing ones add up.

use super::deepening::PvLine;
use crate::game::score::{Value, is_decided};

/// What the worst value still counts for.
const LEAST_WEIGHT: Value = 10;

/// The index of the winner among `lines`, none of which is without a move. The first wins a tie.
pub(super) fn winner(lines: &[PvLine]) -> usize {
    let worst = lines.iter().map(|line| line.value).min().unwrap_or(0);
    let weight = |line: &PvLine| i64::from(line.value - worst + LEAST_WEIGHT) * i64::from(line.depth);
    let rank = |line: &PvLine| {
        let allies = lines.iter().filter(|other| other.moves[0] == line.moves[0]);
        // A proof outranks any number of opinions, also where it is of a loss.
        let is_lost = |ally: &PvLine| is_decided(ally.value) && ally.value < 0;
        let proof = match allies.clone().filter(|ally| is_lost(ally)).map(|ally| ally.value).min() {
            Some(loss) => loss,
            None if is_decided(line.value) => line.value,
            None => 0,
        };
        (proof, allies.map(weight).sum::<i64>(), line.value == proof && proof != 0)
    };
    (0..lines.len()).rev().max_by_key(|&index| rank(&lines[index])).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::score::{Bound, mate_in, mated_in};

    fn winner_of(lines: &[(u32, u32, Value)]) -> usize {
        let line = |&(mv, depth, value)| PvLine {
            moves: vec![mv],
            depth,
            selective_depth: depth,
            value,
            bound: Bound::Exact,
            wdl: None,
        };
        winner(&lines.iter().map(line).collect::<Vec<_>>())
    }

    #[test]
    fn depth_value_and_numbers_all_count() {
        assert_eq!(winner_of(&[(1, 10, 20), (2, 10, 20)]), 0);
        assert_eq!(winner_of(&[(1, 10, 20), (2, 11, 20)]), 1);
        assert_eq!(winner_of(&[(1, 11, 20), (2, 10, 40)]), 1);
        assert_eq!(winner_of(&[(1, 12, 22), (2, 10, 20), (2, 10, 20)]), 1);
    }

    #[test]
    fn a_proof_decides() {
        assert_eq!(winner_of(&[(1, 30, 900), (1, 30, 900), (2, 9, mate_in(9)), (3, 5, mate_in(5))]), 3);
        assert_eq!(winner_of(&[(1, 30, 50), (1, 30, 50), (1, 9, mated_in(8)), (2, 5, -300)]), 3);
        assert_eq!(winner_of(&[(1, 8, -900), (1, 9, mated_in(8))]), 1);
    }
}
