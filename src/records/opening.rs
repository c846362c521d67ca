//! The opening of a game, and making one of random moves.

use crate::catalogue::Driver;
use crate::support::zobrist::mix;

/// A position, and the way to it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Opening {
    /// `None` for the start position.
    pub fen: Option<String>,
    pub moves: Vec<String>,
}

impl Opening {
    /// Starts `board` afresh, and plays the opening on it.
    pub fn set_up(&self, board: &mut dyn Driver) -> anyhow::Result<()> {
        board.reset();
        if let Some(fen) = &self.fen {
            board.load(fen)?;
        }
        for mv in &self.moves {
            board.play(mv)?;
        }
        Ok(())
    }
}

/// How a seed becomes moves. Runs are resumed by their seed, so neither way may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveOrder {
    /// From the generator's list, for as long as it has a move.
    Generated,
    /// From the sorted list, which no change to the generator can alter, until the game ends by any rule.
    Sorted,
}

impl MoveOrder {
    fn choose(self, board: &dyn Driver, rng: &mut fastrand::Rng) -> Option<String> {
        let mut legal = board.legal();
        match self {
            MoveOrder::Generated => rng.choice(legal),
            MoveOrder::Sorted if board.outcome().is_some() => None,
            MoveOrder::Sorted => {
                legal.sort_unstable();
                let index = rng.u32(..legal.len() as u32);
                Some(legal.swap_remove(index as usize))
            }
        }
    }
}

/// Plays `plies` random moves on `board`, and returns them unless the game is then over.
pub fn play_random_moves(
    board: &mut dyn Driver,
    plies: usize,
    order: MoveOrder,
    rng: &mut fastrand::Rng,
) -> Option<Vec<String>> {
    let mut moves = Vec::new();
    for _ in 0..plies {
        let mv = order.choose(board, rng)?;
        board.play(&mv).ok()?;
        moves.push(mv);
    }
    board.outcome().is_none().then_some(moves)
}

/// The random numbers of one game among the many of a seed.
pub fn rng_for_game(seed: u64, number: u64) -> fastrand::Rng {
    fastrand::Rng::with_seed(game_hash(seed, number))
}

/// A number that stands for one game of a seed.
pub fn game_hash(seed: u64, number: u64) -> u64 {
    mix(mix(seed) ^ number)
}
