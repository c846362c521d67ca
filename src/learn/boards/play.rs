//! A board game's self-play.

use std::sync::Arc;

use super::LearnedGame;
use crate::boards::learned::Evaluator;
use crate::game::limits::Limits;
use crate::game::score::Value;
use crate::learn::data::{GameData, PlaySettings, ScoredMove};
use crate::learn::datagen::SelfPlayer;
use crate::learn::selfplay::{self, Arena, Choice, PlayedGame};
use crate::records::opening::rng_for_game;
use crate::testing::matches::adjudication::{Adjudication, DrawRule, ResignRule};

/// A stored move is its index among the legal ones, with these marks.
pub(super) const INDEX_BITS: u16 = (1 << 14) - 1;
pub(super) const UNSEARCHED: u16 = 1 << 14;
pub(super) const NOT_BEST: u16 = 1 << 15;

const MOST_OPENING_PLIES: usize = 16;
/// One move in this many after the opening is random.
const RANDOM_MOVE_EVERY: u32 = 60;
/// Close positions teach more. So only one game in this many may open lopsidedly, and is played to its end.
const PLAYED_OUT_EVERY: u32 = 10;
/// In logits.
const LARGEST_OPENING_LEAD: Value = 2;
const RESIGNING_LEAD: Value = 5;
const MAX_MOVES: usize = 150;

/// How one game is played.
pub(super) struct PlayStyle {
    pub opening_plies: usize,
    /// The game is given up if its first score is beyond this.
    pub largest_lead: Value,
    pub explores: bool,
    pub nodes: u64,
    pub adjudication: Adjudication,
}

impl PlayStyle {
    /// `None` if the game ended in its opening, or was given up.
    pub fn play(&self, arena: &mut dyn Arena, start: String, rng: &mut fastrand::Rng) -> Option<PlayedGame> {
        let limits = Limits { soft_nodes: Some(self.nodes), ..Limits::nodes(self.nodes.saturating_mul(200)) };
        let mut plies = 0;
        let mut has_searched = false;
        let game = selfplay::play(arena, start, &self.adjudication, &mut |arena| {
            plies += 1;
            let move_count = arena.move_count();
            if move_count == 1 || plies <= self.opening_plies {
                return Some(Choice { index: rng.usize(..move_count), score: None, is_best: move_count == 1 });
            }
            let best = arena.search(0, &limits);
            if !std::mem::replace(&mut has_searched, true) && best.score?.abs() > self.largest_lead {
                return None;
            }
            let is_random = self.explores && rng.u32(..RANDOM_MOVE_EVERY) == 0;
            let index = if is_random { rng.usize(..move_count) } else { best.index };
            Some(Choice { index, is_best: index == best.index, ..best })
        });
        game.filter(|_| has_searched)
    }
}

pub struct BoardPlayer {
    game: LearnedGame,
    arena: Box<dyn Arena>,
}

impl BoardPlayer {
    /// Without an evaluator, it plays by the hand-written evaluation.
    pub fn new(game: &LearnedGame, evaluator: Option<Arc<Evaluator>>) -> BoardPlayer {
        BoardPlayer { game: game.clone(), arena: game.start.arena(evaluator) }
    }

    fn style(&self, nodes: u64, rng: &mut fastrand::Rng) -> PlayStyle {
        let logit = self.game.features.logit;
        let is_played_out = self.game.plays_for_margin || rng.u32(..PLAYED_OUT_EVERY) == 0;
        let resign = ResignRule { moves: 2, score: RESIGNING_LEAD * logit, is_two_sided: true };
        let draw = DrawRule { from_move: 40, moves: 8, score: logit / 16 };
        PlayStyle {
            opening_plies: rng.usize(1..=MOST_OPENING_PLIES).max(rng.usize(1..=MOST_OPENING_PLIES)),
            largest_lead: if is_played_out { Value::MAX } else { LARGEST_OPENING_LEAD * logit },
            explores: true,
            nodes,
            adjudication: Adjudication {
                resign: (!is_played_out).then_some(resign),
                draw: (!is_played_out).then_some(draw),
                max_moves: Some(MAX_MOVES),
                ..Adjudication::default()
            },
        }
    }
}

impl SelfPlayer for BoardPlayer {
    fn play(&mut self, seed: u64, number: u64, settings: PlaySettings) -> anyhow::Result<GameData> {
        let mut rng = rng_for_game(seed, number);
        self.arena.forget();
        // Some attempts take any opening, so one of them ends the loop.
        let played = loop {
            let style = self.style(settings.nodes.into(), &mut rng);
            if let Some(played) = style.play(&mut *self.arena, self.game.start.start_fen(), &mut rng) {
                break played;
            }
        };
        let stored = |choice: &Choice| ScoredMove {
            code: choice.index as u16
                | if choice.score.is_none() { UNSEARCHED } else { 0 }
                | if choice.is_best { 0 } else { NOT_BEST },
            score: choice.score.unwrap_or_default() as i16,
        };
        Ok(GameData {
            seed,
            number,
            settings: Some(settings),
            variant: self.game.features.id.to_owned(),
            moves: played.choices.iter().map(stored).collect(),
            fen: played.fen,
            winner: played.winner,
        })
    }
}
