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
use crate::boards::learned::{Evaluator, Features, ListedInputs, View};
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
use crate::catalogue::GameInfo;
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

/// The board games of `zeka datagen` and `zeka train`.
pub fn learned() -> Vec<LearnedGame> {
    vec![
        LearnedGame::of(<TurkishDraughts>::start()),
        LearnedGame::of(<InternationalDraughts>::start()),
        LearnedGame::of(<Corners>::start()),
        LearnedGame::of(<Morris>::start()),
        LearnedGame::of(<ThreeMensMorris>::start()),
        LearnedGame::of(<FourStones>::start()),
        LearnedGame::of(<Alquerque>::start()),
        LearnedGame::of(<KoNo>::start()),
        LearnedGame::of(<FivePath>::start()),
        LearnedGame::of(<Surakarta>::start()),
        LearnedGame::of(<Petteia>::start()),
        LearnedGame::of(<Conquer>::start()),
        LearnedGame::of(<Reversi>::start()),
        LearnedGame::of(<Othello>::start()),
        LearnedGame::of(<Fanorona>::start()),
        LearnedGame::of(<Hexxagon>::start()),
        LearnedGame::of(<Trap>::start()),
        LearnedGame::of(<Victorious>::start()),
        LearnedGame::of(<Mangala>::start()),
    ]
}

/// Without an evaluator, the engine has the hand-written evaluation.
fn new_arena<G: Strategy>(start: G, evaluator: Option<Arc<Evaluator>>) -> Box<dyn Arena> {
    let mut engine = AlphaBeta::for_game(&start);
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
#[derive(Clone)]
pub struct LearnedGame {
    pub features: &'static Features,
    /// Whether its scores are margins.
    pub(super) plays_for_margin: bool,
    pub(super) start: Arc<dyn StartPosition>,
}

/// A game's start, with its type erased.
pub(super) trait StartPosition: Send + Sync {
    fn start_fen(&self) -> String;
    fn arena(&self, evaluator: Option<Arc<Evaluator>>) -> Box<dyn Arena>;
    /// Plays moves by their index from a FEN; `None` if one is not legal.
    fn replay(&self, fen: &str, indices: &[usize]) -> Option<Replay>;
}

/// A position as its evaluation sees it, with the inputs that it lists.
pub(super) type Sight = (View, Box<[[u16; 2]]>);

pub(super) struct Replay {
    /// For each move: who made it, and the position if it is quiet.
    pub plies: Vec<(Side, Option<Sight>)>,
    /// The winner's lead, if the game ended on the board.
    pub margin: Option<Value>,
}

impl LearnedGame {
    fn of<G: Strategy>(start: G) -> LearnedGame {
        let features = start.features().expect("only games with features are listed");
        LearnedGame { features, plays_for_margin: G::PLAYS_FOR_MARGIN, start: Arc::new(start) }
    }

    /// A Chess960 form learns as its variant does.
    pub fn find(game: &GameInfo) -> Option<LearnedGame> {
        match game.fairy {
            Some(variant) => Some(LearnedGame::of(variant.start())),
            None => learned().into_iter().find(|learned| learned.features.id == game.id),
        }
    }
}

impl<G: Strategy> StartPosition for G {
    fn start_fen(&self) -> String {
        self.fen()
    }

    fn arena(&self, evaluator: Option<Arc<Evaluator>>) -> Box<dyn Arena> {
        new_arena(*self, evaluator)
    }

    fn replay(&self, fen: &str, indices: &[usize]) -> Option<Replay> {
        let mut position = self.with_fen(fen, &mut Vec::new()).ok()?;
        let mut plies = Vec::with_capacity(indices.len());
        for &index in indices {
            let mv = *position.legal_moves().get(index)?;
            let mut listed = ListedInputs::new();
            let view = if is_quiet(&position, mv) { view_cold(&position, &mut listed) } else { None };
            plies.push((position.turn(), view.map(|view| (view, listed[..].into()))));
            position = after_cold(&position, mv);
        }
        Some(Replay { plies, margin: position.legal_moves().is_empty().then(|| position.result().margin.into()) })
    }
}
