//! Reinforcement learning of a board game's network: each round plays games with it, and then trains it on them.

use super::board_games::{BoardSelfPlay, LearnedGame, PlayStyle};
use super::targets::Blend;
use super::trainer::{Losses, Trainer, TrainingPosition, TrainingSchedule};
use super::{Example, Model};
use crate::boards::kit::{Bitboard, Board, Grid, bit, learned, points};
use crate::game::Side;
use crate::support::nnue::Shape;
use crate::testing::matches::adjudication::{Adjudication, ResignRule};

/// The chance that a move after the opening is random.
const EXPLORATION: f32 = 1.0 / 30.0;
/// Close positions teach more, so a lost game ends here, unless it is the one in `PLAYED_OUT_EVERY`.
const RESIGN: ResignRule = ResignRule { moves: 1, score: 900, is_two_sided: false };
const PLAYED_OUT_EVERY: u32 = 12;
/// A game that drags on is cut off this long after its opening.
const MAX_MOVES: usize = 37;
/// A round trains on its own games and those of the rounds before, so many in all.
const WINDOW: usize = 6;
/// One in this many of a round's positions is held out.
const HELD_OUT_EVERY: usize = 32;
const SYMMETRIES: u8 = 8;

pub struct RoundSettings {
    /// New positions in each round.
    pub positions: usize,
    pub nodes: u64,
    pub blend: Blend,
    /// For the training in each round. Its seed chooses the games too.
    pub schedule: TrainingSchedule,
}

#[derive(Clone, Copy)]
struct BoardPosition {
    game: &'static LearnedGame,
    own: Bitboard,
    enemy: Bitboard,
    /// The mover's expected share of the point.
    target: f32,
}

impl BoardPosition {
    fn transformed(self, symmetry: u8) -> BoardPosition {
        let own = transform(self.game.grid, self.own, symmetry);
        let enemy = transform(self.game.grid, self.enemy, symmetry);
        BoardPosition { own, enemy, ..self }
    }
}

/// The image of `set` under a symmetry of a square board, whose bits mirror the files, mirror the ranks, and transpose.
fn transform(grid: &Grid, set: Bitboard, symmetry: u8) -> Bitboard {
    let last = grid.files - 1;
    let mut image = 0;
    for point in points(set) {
        let (file, rank) = grid.place(point);
        let file = if symmetry & 1 == 0 { file } else { last - file };
        let rank = if symmetry & 2 == 0 { rank } else { last - rank };
        let place = if symmetry & 4 == 0 { (file, rank) } else { (rank, file) };
        image |= bit(grid.point(place).expect("a square board"));
    }
    image
}

impl TrainingPosition for BoardPosition {
    #[inline(always)]
    fn example(&self, _shape: Shape) -> Example {
        (self.game.example)(Board::new(self.own, self.enemy, Side::White), self.target)
    }
}

pub struct BoardTrainer {
    game: &'static LearnedGame,
    settings: RoundSettings,
    pub model: Model,
    /// The positions of the last rounds, oldest first.
    window: Vec<BoardPosition>,
    rng: fastrand::Rng,
}

impl BoardTrainer {
    /// `model` has the game's shape.
    pub fn new(game: &'static LearnedGame, model: Model, settings: RoundSettings) -> BoardTrainer {
        let rng = fastrand::Rng::with_seed(settings.schedule.seed);
        BoardTrainer { game, settings, model, window: Vec::new(), rng }
    }

    /// Plays on this thread, and trains on those of the present rayon pool. `on_game` hears each game's positions.
    pub fn round(&mut self, on_game: &dyn Fn(usize)) -> anyhow::Result<Losses> {
        // The search needs a `'static` network, and a round's is a few dozen kilobytes.
        learned::set_training_network(Some(Box::leak(Box::new(self.model.to_network()))));
        let fresh = self.play(on_game);
        learned::set_training_network(None);
        let mut fresh = fresh?;

        let held_out = fresh.split_off(fresh.len() - fresh.len().div_ceil(HELD_OUT_EVERY));
        self.window.extend(fresh);
        let excess = self.window.len().saturating_sub(WINDOW * self.settings.positions);
        self.window.drain(..excess);
        Ok(self.train(&held_out))
    }

    fn play(&mut self, on_game: &dyn Fn(usize)) -> anyhow::Result<Vec<BoardPosition>> {
        let game = self.game;
        let style = PlayStyle { opening_plies: 1..=12, exploration: EXPLORATION, nodes: self.settings.nodes };
        let mut self_play = BoardSelfPlay::new(game.id, game.new_arena, style)?;
        let mut positions = Vec::new();
        while positions.len() < self.settings.positions {
            let is_played_out = self.rng.u32(..PLAYED_OUT_EVERY) == 0;
            let resign = (!is_played_out).then_some(RESIGN);
            let adjudication = Adjudication { resign, max_moves: Some(MAX_MOVES), ..Adjudication::default() };
            let Some(played) = self_play.play(&adjudication, &mut self.rng) else { continue };
            let boards = played.with_targets((game.quiet_boards)(&played), self.settings.blend, 1.0);
            on_game(boards.len());
            for (board, target) in boards {
                positions.push(BoardPosition { game, own: board.own, enemy: board.enemy, target });
            }
        }
        Ok(positions)
    }

    /// Each epoch sees every position under a symmetry of its own.
    fn train(&mut self, held_out: &[BoardPosition]) -> Losses {
        let schedule = TrainingSchedule { seed: self.rng.u64(..), ..self.settings.schedule };
        let mut trainer = Trainer::new(self.model.clone());
        loop {
            let mut positions = Vec::with_capacity(self.window.len());
            for position in &self.window {
                positions.push(position.transformed(self.rng.u8(..SYMMETRIES)));
            }
            let losses = trainer.epoch(&mut positions, held_out, &schedule, &|_| {});
            if trainer.losses.len() >= schedule.epochs {
                self.model = trainer.model;
                return losses;
            }
        }
    }
}
