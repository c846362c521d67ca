//! What pieces and squares are worth, worked out from how the pieces move.

use super::definition::betza::{Manner, Stride};
use super::definition::pieces::KING;
use super::definition::{Definition, Fate, PieceDefinition};
use super::rules::{Army, Kind, Kinds, MAX_KINDS, includes};
use super::squares::{Square, Squares, count, distance, each, file_of, has, rank_of, shifted};
use crate::game::Side;
use crate::game::score::Value;

/// The chance that a square is free in a middlegame.
const FREE: f64 = 0.7;

/// A middlegame and an endgame value.
pub type Tapered = [Value; 2];

pub struct Values {
    /// A king is worth nothing, since it is never traded.
    pub pieces: [Value; MAX_KINDS],
    /// For each kind, those that it would be a clear loss to trade it for.
    pub lesser: [Kinds; MAX_KINDS],
    /// The squares that each kind reaches on average.
    pub usual_mobility: [Value; MAX_KINDS],
    /// By side, kind and square, the piece itself included.
    pub squares: [Vec<[[i16; 2]; 128]>; 2],
    /// By side and square: what a pawn there adds if nothing can stop it.
    pub passed_pawns: [[i16; 128]; 2],
    /// By side and square, the steps from there to a promotion.
    pub steps_left: [[u8; 128]; 2],
    /// The pieces of the start that do not promote, at which the middlegame values count in full.
    pub full_material: Value,
    /// Whether the aim is to get rid of the pieces.
    pub is_giveaway: bool,
}

/// How many squares a stride reaches from `from`, on average.
fn reach(stride: &Stride, from: Square, board: Squares) -> f64 {
    let ray =
        std::iter::successors(Some(from), |&square| shifted(square, stride.step).filter(|&next| has(board, next)));
    let chance = |passed: i32| match stride.manner {
        Manner::Leap | Manner::Ride => FREE.powi(passed),
        Manner::Lame => FREE.powi(i32::from(stride.step.0.abs().max(stride.step.1.abs())) - 1),
        Manner::Hop => f64::from(passed) * (1.0 - FREE) * FREE.powi(passed - 1),
        Manner::Grasshop => f64::from(passed.min(1)) * (1.0 - FREE) * FREE.powi(passed - 1),
    };
    (0..ray.skip(1).take(stride.range.into()).count() as i32).map(chance).sum()
}

/// For White. A capture counts twice as much as a move.
fn mobility(piece: &PieceDefinition, from: Square, board: Squares) -> f64 {
    let weight =
        |stride: &Stride| f64::from(2 * u8::from(stride.captures) + u8::from(stride.moves && !stride.is_initial)) / 3.0;
    piece.strides.iter().map(|stride| weight(stride) * reach(stride, from, board)).sum()
}

/// Moves that work together are worth more than their sum. On 8 x 8 this makes a knight 300, a rook 480 and a queen 920.
fn worth(mobility: f64) -> Value {
    (50.0 * mobility + 1.3 * mobility * mobility).min(2_500.0) as Value
}

/// 0 in a corner, and 100 in the centre.
fn centrality(d: &Definition, square: Square) -> Value {
    let inside =
        |line: u8, lines: u8| 100 * Value::from(line.min(lines - 1 - line)) / Value::from((lines - 1) / 2).max(1);
    (inside(file_of(square), d.files) + inside(rank_of(square), d.ranks)) / 2
}

fn steps_to(zone: Squares, square: Square) -> Option<Value> {
    each(zone).map(|goal| distance(square, goal)).min()
}

impl Values {
    pub fn new(d: &Definition, armies: &[Army; 2], board: Squares) -> Values {
        let mean = |piece| each(board).map(|from| mobility(piece, from, board)).sum::<f64>() / f64::from(count(board));
        let means: Vec<f64> = d.pieces.iter().map(mean).collect();
        let mut values = Values {
            pieces: [0; MAX_KINDS],
            lesser: [0; MAX_KINDS],
            usual_mobility: [0; MAX_KINDS],
            squares: Default::default(),
            passed_pawns: [[0; 128]; 2],
            steps_left: [[0; 128]; 2],
            full_material: 1,
            is_giveaway: d.extinction.fate == Some(Fate::Win) || (d.must_capture && d.checkmate == Fate::Win),
        };
        let promotes = |kind| armies.iter().any(|army| includes(army.promoting, kind));
        let start = d.start_fen.split_whitespace().next().unwrap_or_default().to_ascii_lowercase();
        for (kind, piece) in d.pieces.iter().enumerate() {
            let prospects = armies.iter().flat_map(|army| &army.promotions).map(|&(kind, _)| worth(means[kind])).max();
            let value = worth(means[kind]) + if promotes(kind) { prospects.unwrap_or(0) / 30 } else { 0 };
            values.pieces[kind] = match piece.slot {
                KING => 0,
                // With drops a lost piece comes back at once, so the strong ones are worth less.
                _ if d.drops.takes_captures => 40 + value * 1_000 / (1_000 + value),
                _ => value,
            };
            values.usual_mobility[kind] = means[kind] as Value;
            values.full_material +=
                values.pieces[kind] * start.matches(piece.letter).count() as Value * Value::from(!promotes(kind));
        }
        for (kind, lesser) in values.lesser.iter_mut().enumerate() {
            let is_lesser = |&other: &Kind| (1..values.pieces[kind] * 3 / 4).contains(&values.pieces[other]);
            *lesser = (0..MAX_KINDS).filter(is_lesser).fold(0, |kinds, other| kinds | 1 << other);
        }
        for side in Side::BOTH {
            let best = armies[side].promotions.iter().map(|&(kind, _)| values.pieces[kind]).max().unwrap_or(0);
            for square in each(board) {
                let steps = steps_to(d.sides[side].promotion_zone & board, square).unwrap_or(10).max(1);
                values.passed_pawns[side][usize::from(square)] = (best / (3 + 2 * steps * steps)) as i16;
                values.steps_left[side][usize::from(square)] = steps as u8;
            }
            let table = |kind: Kind| {
                let mut table = [[0; 2]; 128];
                for square in each(board) {
                    let bonus = values.square_bonus(d, &armies[side], (side, kind), square, board, means[kind]);
                    table[usize::from(square)] = bonus.map(|bonus| (values.pieces[kind] + bonus) as i16);
                }
                table
            };
            values.squares[side] = (0..d.pieces.len()).map(table).collect();
        }
        values
    }

    fn square_bonus(
        &self,
        d: &Definition,
        army: &Army,
        (side, kind): (Side, Kind),
        square: Square,
        board: Squares,
        mean: f64,
    ) -> Tapered {
        let piece = &d.pieces[kind];
        let advance = Value::from(side.pick(rank_of(square), d.ranks - 1 - rank_of(square)));
        let centre = centrality(d, square);
        let [early, late] = if Some(kind) == army.monarch {
            [-25 * advance.min(4) - centre * 3 / 4, centre / 2]
        } else if includes(army.promoting, kind) {
            let hope = Value::from(self.passed_pawns[side][usize::from(square)]);
            [hope / 4 + centre * advance.min(3) / 12 - 12, hope / 2 + 2 * advance]
        } else {
            // Black's moves are White's, turned round.
            let seen =
                side.pick(square, super::squares::square(d.files - 1 - file_of(square), d.ranks - 1 - rank_of(square)));
            let freedom = ((mobility(piece, seen, board) - mean) * 24.0 / mean.max(3.0)) as Value;
            let is_slow = piece.strides.iter().all(|stride| stride.range == 1);
            let presence = if is_slow { (centre - 50) / 4 + 3 * advance.min(5) } else { (centre - 50) / 12 };
            [freedom + presence, freedom + presence]
        };
        let goal = steps_to(d.sides[side].flag_zone & board, square).filter(|_| includes(army.flag_bearers, kind));
        let pull = goal.map_or(0, |steps| if army.flag_bearers.is_power_of_two() { 900 } else { 200 } / (1 + steps));
        [early + pull, late + pull]
    }
}
