//! The self-play of chess and its variants.

use anyhow::Context;

use super::data::{GameData, PlaySettings, ScoredMove};
use super::datagen::SelfPlayer;
use super::selfplay::{self, Arena, PlayedGame};
use super::variants::ChessVariant;
use crate::catalogue::{self, Driver};
use crate::chess::variants::Standard;
use crate::chess::{Bitboard, Chess, Piece, Role, Square, chess960_fen};
use crate::game::limits::Limits;
use crate::game::score::Value;
use crate::game::settings::Settings;
use crate::game::{CastlingStyle, Game, Record, Side};
use crate::records::opening::{MoveOrder, play_random_moves, rng_for_game};
use crate::testing::matches::adjudication::{Adjudication, DrawRule, ResignRule};

/// One more is added to half of the openings, so that either side may be to move.
const RANDOM_PLIES: u32 = 8;
/// One standard game in this many starts from a Chess960 array for each side.
const CHESS960_EVERY: u32 = 8;
/// One in this many starts from a random ending, which few games would reach.
const ENDING_EVERY: u32 = 8;
const OPENING_ATTEMPTS: usize = 1_000;
const DRAW: DrawRule = DrawRule { from_move: 35, moves: 6, score: 12 };
const MAX_MOVES: usize = 200;

/// Which games are played, and how far.
#[derive(Clone, Copy)]
struct Customs {
    largest_opening_lead: Value,
    resigning_lead: Value,
    /// One game in this many is played to its very end, or the network would never see a mating attack or a fortress.
    played_out_every: u32,
}

const CHESS: Customs = Customs { largest_opening_lead: 700, resigning_lead: 750, played_out_every: 12 };
/// Most games of a variant are soon decided, and its last moves are where it differs from chess.
const VARIANT: Customs = Customs { largest_opening_lead: 350, resigning_lead: 1_000, played_out_every: 8 };

pub struct ChessPlayer {
    variant: ChessVariant,
    arena: Box<dyn Arena>,
    board: Box<dyn Driver>,
}

impl SelfPlayer for ChessPlayer {
    fn play(&mut self, seed: u64, number: u64, settings: PlaySettings) -> anyhow::Result<GameData> {
        let mut rng = rng_for_game(seed, number);
        self.arena.forget();
        let is_ending = self.variant.is_standard && rng.u32(..ENDING_EVERY) == 0;
        let is_played_out = rng.u32(..self.customs().played_out_every) == 0;
        let game = (0..OPENING_ATTEMPTS).find_map(|_| {
            let fen = if is_ending { random_ending(&mut rng)? } else { self.random_opening(&mut rng)? };
            self.play_out(fen, settings.nodes.into(), is_played_out)
        });
        let game = game.context("the evaluation finds every opening lost for one side")?;
        let mut moves = Vec::new();
        for (code, choice) in (self.variant.move_codes)(&game).into_iter().zip(&game.choices) {
            moves.push(ScoredMove { code, score: choice.score.unwrap_or_default() as i16 });
        }
        let variant = self.variant.id.to_owned();
        Ok(GameData { seed, number, settings: Some(settings), variant, fen: game.fen, winner: game.winner, moves })
    }
}

impl ChessPlayer {
    /// Fails if a file that the settings name is refused.
    pub fn new(variant: ChessVariant, settings: &Settings) -> anyhow::Result<ChessPlayer> {
        let mut board = catalogue::find(variant.id)?.driver();
        // The openings include arrays of Chess960.
        board.set_castling_style(CastlingStyle::KingTakesRook);
        Ok(ChessPlayer { variant, arena: (variant.new_arena)(settings, 1)?, board })
    }

    fn customs(&self) -> Customs {
        if self.variant.is_standard { CHESS } else { VARIANT }
    }

    fn random_opening(&mut self, rng: &mut fastrand::Rng) -> Option<String> {
        let board = &mut *self.board;
        board.reset();
        if self.variant.is_standard && rng.u32(..CHESS960_EVERY) == 0 {
            board.load(&chess960_fen(rng.u32(..960), rng.u32(..960))).ok()?;
        }
        let plies = RANDOM_PLIES + rng.u32(..2);
        play_random_moves(board, plies as usize, MoveOrder::Generated, rng)?;
        Some(board.fen())
    }

    /// `None` if the opening is too one-sided.
    fn play_out(&mut self, fen: String, soft_nodes: u64, is_played_out: bool) -> Option<PlayedGame> {
        let hard_nodes = soft_nodes.saturating_mul(8).max(2_000);
        let limits = Limits { soft_nodes: Some(soft_nodes), ..Limits::nodes(hard_nodes) };
        let Customs { largest_opening_lead, resigning_lead, .. } = self.customs();
        let adjudication = Adjudication {
            resign: (!is_played_out).then_some(ResignRule { moves: 2, score: resigning_lead, is_two_sided: true }),
            draw: (!is_played_out).then_some(DRAW),
            max_moves: Some(MAX_MOVES),
            ..Adjudication::default()
        };
        let mut is_first_move = true;
        selfplay::play(&mut *self.arena, fen, &adjudication, &mut |arena| {
            let choice = arena.search(0, &limits);
            if is_first_move && choice.score?.abs() > largest_opening_lead {
                return None;
            }
            is_first_move = false;
            Some(choice)
        })
    }
}

/// Two kings and two to eight more men, dealt to the sides in turn. `None` if no game can be played from there.
fn random_ending(rng: &mut fastrand::Rng) -> Option<String> {
    use Role::{Bishop, King, Knight, Pawn, Queen, Rook};
    const DECK: [Role; 14] =
        [Pawn, Pawn, Pawn, Pawn, Pawn, Pawn, Pawn, Knight, Knight, Bishop, Bishop, Rook, Rook, Queen];
    let mut squares: Vec<Square> = Bitboard::ALL.into_iter().collect();
    rng.shuffle(&mut squares);
    let mut men = Vec::new();
    for (index, &square) in squares[..rng.usize(4..=10)].iter().enumerate() {
        let role = if index < 2 { King } else { rng.choice(DECK)? };
        if role != Pawn || !Bitboard::BACK_RANKS.has(square) {
            men.push((Piece::new(Side::BOTH[index % 2], role), square));
        }
    }
    let turn = rng.choice(Side::BOTH)?;
    let fen = Chess::compose(turn, men.into_iter(), Bitboard::EMPTY, Standard).fen();
    Record::new(Chess::from_fen(&fen).ok()?).outcome().is_none().then_some(fen)
}
