//! The board games whose evaluations are learned, and their self-play. Only this file is compiled for each game.

use std::ops::RangeInclusive;

use arrayvec::ArrayVec;

use super::Example;
use super::selfplay::{self, Arena, Choice, NewArena, PlayedGame};
use crate::boards::alquerque::Alquerque;
use crate::boards::international_draughts::InternationalDraughts;
use crate::boards::kit::{Board, Fitted, Grid, Learned, TermWeights};
use crate::boards::mangala::Mangala;
use crate::boards::reversi::{self, Othello, Reversi};
use crate::boards::search::evaluate_cold;
use crate::boards::search::{AlphaBeta, Strategy};
use crate::boards::turkish_draughts::TurkishDraughts;
use crate::catalogue::{self, Driver};
use crate::game::Game;
use crate::game::Side;
use crate::game::limits::Limits;
use crate::game::score::Value;
use crate::game::settings::Settings;
use crate::records::opening::{MoveOrder, play_random_moves};
use crate::support::nnue::Shape;
use crate::testing::matches::adjudication::Adjudication;

/// A [`FittedGame`] from its id and its start position.
macro_rules! fitted {
    ($id:literal, $start:expr) => {
        FittedGame {
            id: $id,
            new_arena: |settings, engines| new_arena($start, settings, engines),
            terms: || list_terms($start),
            quiet_positions: |game| game.replay($start).map(|(position, mv)| quiet_amounts(&position, mv)).collect(),
        }
    };
}

/// The games of `zeka tune`.
pub const FITTED: &[FittedGame] = &[
    fitted!("turkish-draughts", TurkishDraughts::start()),
    fitted!("international-draughts", InternationalDraughts::start()),
    fitted!("reversi-6x6", Reversi::start_on(const { &reversi::Geometry::new(6) })),
    fitted!("othello", <Othello>::start()),
    fitted!("mangala", <Mangala>::start()),
];

/// The games of `zeka train`.
pub const LEARNED: &[LearnedGame] = &[LearnedGame::of::<Alquerque>("alquerque"), LearnedGame::of::<Reversi>("reversi")];

fn new_arena<G: Strategy>(start: G, settings: &Settings, engines: usize) -> anyhow::Result<Box<dyn Arena>> {
    selfplay::new_arena::<G, AlphaBeta<G>>(start, settings, engines)
}

/// A game that is [`Fitted`].
pub struct FittedGame {
    pub id: &'static str,
    pub(super) new_arena: NewArena,
    /// Each term's name and present weights.
    pub(super) terms: fn() -> Vec<(&'static str, TermWeights)>,
    /// For each move of a game, the position if it is quiet.
    pub(super) quiet_positions: fn(&PlayedGame) -> Vec<Option<TermAmounts>>,
}

/// A position of a fitted game, from the mover's side.
pub(super) struct TermAmounts {
    /// For each term the mover's amount, and then the other side's, negated.
    pub amounts: Vec<i16>,
    pub earliness: i32,
    pub evaluation: Value,
}

fn list_terms<G: Fitted>(position: G) -> Vec<(&'static str, TermWeights)> {
    let mut terms = Vec::new();
    position.terms(position.turn(), |name, _, weights| terms.push((name, weights)));
    terms
}

fn quiet_amounts<G: Fitted>(position: &G, best: G::Move) -> Option<TermAmounts> {
    let mut noisy_moves = G::Moves::default();
    position.noisy_moves(&mut noisy_moves);
    if position.is_forced() || noisy_moves.contains(&best) {
        return None;
    }
    let [own, theirs] = [position.turn(), !position.turn()].map(|side| term_amounts(position, side));
    let amounts = own.into_iter().zip(theirs).flat_map(|(own, theirs)| [own, -theirs]).collect();
    Some(TermAmounts { amounts, earliness: position.earliness(), evaluation: evaluate_cold(position) })
}

#[inline(never)]
fn term_amounts<G: Fitted>(position: &G, side: Side) -> Vec<i16> {
    let mut amounts = Vec::new();
    let add: &mut dyn FnMut(i32) = &mut |amount| amounts.push(amount as i16);
    position.terms(side, |_, amount, _| add(amount));
    amounts
}

/// A game that is [`Learned`].
pub struct LearnedGame {
    pub id: &'static str,
    pub shape: Shape,
    pub(super) grid: &'static Grid,
    pub(super) new_arena: NewArena,
    /// For each move of a game, the board unless a capture is due.
    pub(super) quiet_boards: fn(&PlayedGame) -> Vec<Option<Board>>,
    /// A board and its target as the network sees them.
    pub(super) example: fn(Board, f32) -> Example,
}

impl LearnedGame {
    const fn of<G: Learned>(id: &'static str) -> LearnedGame {
        LearnedGame {
            id,
            shape: G::SHAPE,
            grid: G::GRID,
            new_arena: |settings, engines| new_arena(G::start(), settings, engines),
            quiet_boards: quiet_boards::<G>,
            example: example::<G>,
        }
    }
}

fn quiet_boards<G: Learned>(game: &PlayedGame) -> Vec<Option<Board>> {
    game.replay(G::start()).map(|(position, _)| (!position.is_forced()).then(|| position.board())).collect()
}

fn example<G: Learned>(board: Board, target: f32) -> Example {
    let mut ours = ArrayVec::new();
    let mut theirs = ArrayVec::new();
    G::inputs(board, |own, other| {
        ours.push(own as u16);
        theirs.push(other as u16);
    });
    Example { features: [ours, theirs], bucket: G::bucket(board), target }
}

/// How a board game's self-play goes.
pub(super) struct PlayStyle {
    /// How many random moves a game opens with.
    pub opening_plies: RangeInclusive<usize>,
    /// The chance that a later move is random.
    pub exploration: f32,
    pub nodes: u64,
}

/// Plays one board game after another.
pub(super) struct BoardSelfPlay {
    arena: Box<dyn Arena>,
    board: Box<dyn Driver>,
    style: PlayStyle,
}

impl BoardSelfPlay {
    pub fn new(id: &str, new_arena: NewArena, style: PlayStyle) -> anyhow::Result<BoardSelfPlay> {
        let arena = new_arena(&Settings { hash_mb: 1, ..Settings::default() }, 1)?;
        Ok(BoardSelfPlay { arena, board: catalogue::find(id)?.driver(), style })
    }

    /// `None` if the game ended in its opening.
    pub fn play(&mut self, adjudication: &Adjudication, rng: &mut fastrand::Rng) -> Option<PlayedGame> {
        self.board.reset();
        let plies = rng.usize(self.style.opening_plies.clone());
        play_random_moves(&mut *self.board, plies, MoveOrder::Generated, rng)?;
        self.arena.forget();
        selfplay::play(&mut *self.arena, self.board.fen(), adjudication, &mut |arena| {
            let move_count = arena.move_count();
            if move_count == 1 {
                return Some(Choice { index: 0, score: None, is_best: true });
            }
            let best = arena.search(0, &Limits::nodes(self.style.nodes));
            let index = if rng.f32() < self.style.exploration { rng.usize(..move_count) } else { best.index };
            Some(Choice { index, is_best: index == best.index, ..best })
        })
    }
}
