//! What every game has in common: the rules as a trait, a game's record, and perft.

pub mod chance;
mod error;
pub mod limits;
pub mod messages;
mod outcome;
pub mod perft;
mod record;
pub mod report;
pub mod score;
mod searcher;
pub mod settings;
pub mod shard;
mod side;

use std::fmt::Debug;
use std::ops::DerefMut;

pub use error::{FenError, MoveError};
pub use outcome::{Ending, Outcome};
pub use record::Record;
pub use searcher::{Search, Searcher};
pub use side::Side;

/// How castling is written. Games without castling ignore it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CastlingStyle {
    /// `e1g1`, with X-FEN rights.
    #[default]
    KingSteps,
    /// `e1h1`, with Shredder-FEN rights: the Chess960 convention.
    KingTakesRook,
    /// `O-O`, with X-FEN rights, for Arena's Chess960.
    Letters,
}

/// A count of plies without progress, which ends the game when it reaches its limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveCounter {
    pub plies: u32,
    pub limit: u32,
}

/// [`Game::after`] for code whose speed does not matter. The method itself is inlined wherever it is called.
#[inline(never)]
pub(crate) fn after_cold<G: Game>(position: &G, mv: G::Move) -> G {
    position.after(mv)
}

/// A position of a two-player game, with its rules.
///
/// The same side may move twice running, so ask [`Game::turn`] and never count plies.
pub trait Game: Copy + Send + Sync + 'static {
    type Move: Copy + Eq + Debug + Send + Sync;
    /// An `ArrayVec` where the number of moves has a proved bound, else a `Vec`.
    type Moves: Default + DerefMut<Target = [Self::Move]>;

    fn start() -> Self;

    fn from_fen(text: &str) -> Result<Self, FenError>;

    /// Like [`Game::from_fen`], with a sentence for each thing that had to be repaired.
    fn from_fen_with_repairs(text: &str) -> Result<(Self, Vec<String>), FenError> {
        Ok((Self::from_fen(text)?, Vec::new()))
    }

    /// Another position of this game on a board of this size. What had to be repaired is added to `repairs`.
    fn with_fen(&self, text: &str, repairs: &mut Vec<String>) -> Result<Self, FenError> {
        let (position, repaired) = Self::from_fen_with_repairs(text)?;
        repairs.extend(repaired);
        Ok(position)
    }

    /// The FEN with every field written out.
    fn fen(&self) -> String;

    /// The board as lines of text, each ending in a newline.
    fn drawing(&self) -> String;

    /// Named facts that the `d` command adds after the FEN.
    fn details(&self) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    fn turn(&self) -> Side;

    /// A hash of all that decides the legal moves from here on. No-progress counters are left out.
    fn key(&self) -> u64;

    /// Appends the legal moves: none exactly when the board alone ends the game.
    fn moves(&self, out: &mut Self::Moves);

    fn legal_moves(&self) -> Self::Moves {
        let mut moves = Self::Moves::default();
        self.moves(&mut moves);
        moves
    }

    /// Override it where moves can be counted without being listed.
    fn count_moves(&self) -> usize {
        self.legal_moves().len()
    }

    /// The position after a legal move.
    #[must_use]
    fn after(&self, mv: Self::Move) -> Self;

    /// The result of a position that has no moves.
    fn result(&self) -> Outcome;

    /// The endings that perft ignores, for a position that has moves and has occurred `repeats` times before.
    fn adjudge(&self, repeats: u32) -> Option<Outcome>;

    /// The counter of plies without progress, if the game has one.
    fn move_counter(&self) -> Option<MoveCounter> {
        None
    }

    /// How many plies back an equal position may lie.
    fn reversible_plies(&self) -> usize {
        usize::MAX
    }

    /// False only if no series of legal moves lets `side` win. It decides a game in which the other's flag falls.
    fn can_win(&self, _side: Side) -> bool {
        true
    }

    /// The one protocol spelling of a legal move.
    fn move_text(&self, mv: Self::Move) -> String;

    /// A legal move as a game's record shows it: SAN in chess.
    fn notation(&self, mv: Self::Move) -> String {
        self.move_text(mv)
    }

    /// The routes by which a hand can make a legal move, each as its points in order: `a1a3c3`.
    fn routes(&self, mv: Self::Move) -> Vec<String> {
        vec![self.move_text(mv)]
    }

    /// The legal move that `text` spells.
    fn parse_move(&self, text: &str) -> Result<Self::Move, MoveError> {
        let moves = self.legal_moves();
        let found = moves.iter().find(|&&mv| self.move_text(mv).eq_ignore_ascii_case(text));
        found.copied().ok_or_else(|| MoveError::not_legal(self, text))
    }

    #[must_use]
    fn with_castling_style(self, _style: CastlingStyle) -> Self {
        self
    }

    /// The number of move sequences of `depth` plies, on this thread and without a table.
    fn perft(&self, depth: u32) -> u64 {
        perft::count_plainly(self, depth)
    }
}
