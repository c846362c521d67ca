//! The board games whose evaluations are learned, and their self-play. Only this file is compiled for each game.

use std::sync::Arc;

use crate::boards::alquerque::Alquerque;
use crate::boards::conquer::Conquer;
use crate::boards::corners::Corners;
use crate::boards::fanorona::Fanorona;
use crate::boards::five_path::FivePath;
use crate::boards::four_stones::FourStones;
use crate::boards::hexxagon::Hexxagon;
use crate::boards::international_draughts::InternationalDraughts;
use crate::boards::kit::{Fitted, TermWeights};
use crate::boards::ko_no::KoNo;
use crate::boards::learned::{Evaluator, Features, View};
use crate::boards::mangala::Mangala;
use crate::boards::morris::Morris;
use crate::boards::petteia::Petteia;
use crate::boards::reversi::{self, Othello, Reversi};
use crate::boards::search::{AlphaBeta, Strategy, evaluate_cold, view_cold};
use crate::boards::surakarta::Surakarta;
use crate::boards::three_mens_morris::ThreeMensMorris;
use crate::boards::trap::Trap;
use crate::boards::turkish_draughts::TurkishDraughts;
use crate::boards::victorious::Victorious;
use crate::game::score::Value;
use crate::game::settings::{Evaluation, Settings};
use crate::game::{Game, Searcher, Side, after_cold};
use crate::learn::selfplay::{Arena, GameArena, PlayedGame};

/// A [`FittedGame`] from its id and its start position.
macro_rules! fitted {
    ($id:literal, $start:expr) => {
        FittedGame {
            id: $id,
            new_arena: || new_arena($start, None),
            start: || $start.fen(),
            terms: || list_terms($start),
            quiet_positions: |game| game.replay($start).map(|(position, mv)| quiet_amounts(&position, mv)).collect(),
        }
    };
}

/// The games of `zeka tune`: their terms serve the smaller boards and the solver.
pub const FITTED: &[FittedGame] = &[
    fitted!("reversi-6x6", Reversi::start_on(const { &reversi::Geometry::new(6) })),
    fitted!("othello", <Othello>::start()),
    fitted!("mangala", <Mangala>::start()),
];

/// The games of `zeka datagen` and `zeka train`.
pub const LEARNED: &[LearnedGame] = &[
    LearnedGame::of::<TurkishDraughts>(),
    LearnedGame::of::<InternationalDraughts>(),
    LearnedGame::of::<Corners>(),
    LearnedGame::of::<Morris>(),
    LearnedGame::of::<ThreeMensMorris>(),
    LearnedGame::of::<FourStones>(),
    LearnedGame::of::<Alquerque>(),
    LearnedGame::of::<KoNo>(),
    LearnedGame::of::<FivePath>(),
    LearnedGame::of::<Surakarta>(),
    LearnedGame::of::<Petteia>(),
    LearnedGame::of::<Conquer>(),
    LearnedGame::of::<Reversi>(),
    LearnedGame::of::<Othello>(),
    LearnedGame::of::<Fanorona>(),
    LearnedGame::of::<Hexxagon>(),
    LearnedGame::of::<Trap>(),
    LearnedGame::of::<Victorious>(),
    LearnedGame::of::<Mangala>(),
];

/// Without an evaluator, the engine has the hand-written evaluation.
fn new_arena<G: Strategy>(start: G, evaluator: Option<Arc<Evaluator>>) -> Box<dyn Arena> {
    let mut engine = AlphaBeta::<G>::default();
    engine.configure(&Settings { hash_mb: 1, evaluation: Evaluation::Handwritten, ..Settings::default() });
    if let Some(evaluator) = evaluator {
        engine.use_evaluator(evaluator);
    }
    Box::new(GameArena::new(start, vec![engine]))
}

/// A game that is [`Fitted`].
pub struct FittedGame {
    pub id: &'static str,
    pub(super) new_arena: fn() -> Box<dyn Arena>,
    pub(super) start: fn() -> String,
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

/// Whether the quiescence search would have left the position to its evaluation.
#[inline(never)]
fn is_quiet<G: Strategy>(position: &G, best: G::Move) -> bool {
    let mut noisy_moves = G::Moves::default();
    position.noisy_moves(&mut noisy_moves);
    !position.is_forced() && !noisy_moves.contains(&best)
}

fn quiet_amounts<G: Fitted>(position: &G, best: G::Move) -> Option<TermAmounts> {
    if !is_quiet(position, best) {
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

/// A game that has [`Strategy::features`].
pub struct LearnedGame {
    features: fn() -> Option<&'static Features>,
    /// Whether its scores are margins.
    pub(super) plays_for_margin: bool,
    pub(super) new_arena: fn(Option<Arc<Evaluator>>) -> Box<dyn Arena>,
    pub(super) start: fn() -> String,
    /// Plays moves by their index from a FEN; `None` if one is not legal.
    pub(super) replay: fn(&str, &[usize]) -> Option<Replay>,
}

pub(super) struct Replay {
    /// For each move: who made it, and the position if it is quiet.
    pub plies: Vec<(Side, Option<View>)>,
    /// The winner's lead, if the game ended on the board.
    pub margin: Option<Value>,
}

impl LearnedGame {
    const fn of<G: Strategy>() -> LearnedGame {
        LearnedGame {
            features: G::features,
            plays_for_margin: G::PLAYS_FOR_MARGIN,
            new_arena: |evaluator| new_arena(G::start(), evaluator),
            start: || G::start().fen(),
            replay: replay::<G>,
        }
    }

    pub fn find(id: &str) -> Option<&'static LearnedGame> {
        LEARNED.iter().find(|game| game.features().id == id)
    }

    pub fn features(&self) -> &'static Features {
        (self.features)().expect("only games with features are listed")
    }
}

fn replay<G: Strategy>(fen: &str, indices: &[usize]) -> Option<Replay> {
    let mut position = G::from_fen(fen).ok()?;
    let mut plies = Vec::with_capacity(indices.len());
    for &index in indices {
        let mv = *position.legal_moves().get(index)?;
        plies.push((position.turn(), if is_quiet(&position, mv) { view_cold(&position) } else { None }));
        position = after_cold(&position, mv);
    }
    Some(Replay { plies, margin: position.legal_moves().is_empty().then(|| position.result().margin.into()) })
}
