//! Chess self-play on many threads, appended to one file. A game is decided wholly by its seed and number.

use std::collections::HashSet;
use std::fs::{File, TryLockError};
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use anyhow::{Context, bail, ensure};

use super::data::{self, Damage, GameData, PlaySettings, ScoredMove};
use super::selfplay::{self, Arena, PlayedGame};
use super::variants::ChessVariant;
use super::workers::{GameNumbers, run_on_threads};
use crate::catalogue::{self, Driver};
use crate::chess::variants::Standard;
use crate::chess::{Bitboard, Chess, Piece, Role, Square, chess960_fen};
use crate::engine::eval::Evaluator;
use crate::game::limits::Limits;
use crate::game::score::Value;
use crate::game::settings::Settings;
use crate::game::{CastlingStyle, Game, Record, Side};
use crate::records::opening::{MoveOrder, play_random_moves, rng_for_game};
use crate::support::files::{Output, is_stream};
use crate::testing::matches::adjudication::{Adjudication, DrawRule, ResignRule};

/// One more is added to half of the openings, so that either side may be to move.
const RANDOM_PLIES: u32 = 8;
/// One standard game in this many starts from a Chess960 array for each side.
const CHESS960_EVERY: u32 = 8;
/// One in this many starts from a random ending, which few games would reach.
const ENDING_EVERY: u32 = 8;
/// One in this many is played to its very end, or the network would never see a mating attack or a fortress.
const PLAYED_OUT_EVERY: u32 = 12;
const LARGEST_OPENING_LEAD: Value = 700;
const OPENING_ATTEMPTS: usize = 1_000;
const RESIGN: ResignRule = ResignRule { moves: 2, score: 750, is_two_sided: true };
const DRAW: DrawRule = DrawRule { from_move: 35, moves: 6, score: 12 };
const MAX_MOVES: usize = 200;

pub struct Datagen {
    pub variant: ChessVariant,
    pub seed: u64,
    /// The file ends up with games 0 to this, less one, of the seed.
    pub games: u64,
    pub soft_nodes: u64,
    pub threads: usize,
    /// No game starts after it.
    pub deadline: Option<Instant>,
    pub settings: Settings,
}

/// A file of games, locked for one run.
pub struct GameFile {
    file: Mutex<File>,
    /// The numbers of the run's games that it held when it was opened.
    present: HashSet<u64>,
    settings: PlaySettings,
    pub damage: Option<Damage>,
}

impl GameFile {
    pub fn present_count(&self) -> u64 {
        self.present.len() as u64
    }

    fn append(&self, game: &GameData) -> io::Result<()> {
        self.file.lock().unwrap_or_else(PoisonError::into_inner).write_all(&game.to_bytes())
    }
}

impl Datagen {
    /// Fails if a file that the settings name is refused.
    pub fn play_settings(&self) -> anyhow::Result<PlaySettings> {
        let Settings { evaluation, eval_file, .. } = &self.settings;
        let evaluator = Evaluator::load_for(self.variant.id, *evaluation, eval_file).map_err(anyhow::Error::msg)?;
        Ok(PlaySettings { nodes: self.soft_nodes.try_into().unwrap_or(u32::MAX), evaluator: evaluator.checksum() })
    }

    /// Fails if the file has games of this seed from other settings.
    pub fn open(&self, path: &Path, settings: PlaySettings) -> anyhow::Result<GameFile> {
        ensure!(!is_stream(path), "it is not a file");
        let file = Output::append(path, data::KIND, &[])?;
        ensure!(!matches!(file.try_lock(), Err(TryLockError::WouldBlock)), "another zeka is writing to it");
        let mut present = HashSet::new();
        let mut other = None;
        let damage = data::read_games(&mut &file, &mut |game| {
            if game.seed == self.seed && game.variant == self.variant.id {
                other = other.or(game.settings.filter(|&stored| stored != settings));
                present.extend(Some(game.number).filter(|&number| number < self.games));
            }
        })?;
        if let Some(PlaySettings { nodes, .. }) = other {
            let difference =
                if nodes == settings.nodes { "another evaluation".to_owned() } else { format!("--nodes {nodes}") };
            bail!(
                "the settings differ: its games of seed {} were played with {difference}; give these another --seed",
                self.seed
            );
        }
        Ok(GameFile { file: Mutex::new(file), present, settings, damage })
    }

    /// Plays the games that are missing. Each is written as it ends, and then shown to `on_game`.
    pub fn fill(&self, file: &GameFile, on_game: &(dyn Fn(&GameData) + Sync)) -> anyhow::Result<()> {
        let numbers = GameNumbers::below(self.games);
        run_on_threads(self.threads, &|| {
            let mut arena = (self.variant.new_arena)(&self.settings, 1)?;
            let mut board = catalogue::find(self.variant.id)?.driver();
            // The openings include arrays of Chess960.
            board.set_castling_style(CastlingStyle::KingTakesRook);
            while let Some(number) = numbers.take() {
                if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                    break;
                }
                if !file.present.contains(&number) {
                    let game = self.play(&mut *arena, &mut *board, number, file.settings)?;
                    file.append(&game)?;
                    on_game(&game);
                }
            }
            Ok(())
        })
    }

    fn play(
        &self,
        arena: &mut dyn Arena,
        board: &mut dyn Driver,
        number: u64,
        settings: PlaySettings,
    ) -> anyhow::Result<GameData> {
        let mut rng = rng_for_game(self.seed, number);
        arena.forget();
        let is_ending = self.variant.is_standard && rng.u32(..ENDING_EVERY) == 0;
        let is_played_out = self.variant.is_standard && rng.u32(..PLAYED_OUT_EVERY) == 0;
        let game = (0..OPENING_ATTEMPTS).find_map(|_| {
            let fen = if is_ending { random_ending(&mut rng)? } else { self.random_opening(board, &mut rng)? };
            self.play_out(arena, fen, is_played_out)
        });
        let game = game.context("the evaluation finds every opening lost for one side")?;
        let mut moves = Vec::new();
        for (code, choice) in (self.variant.move_codes)(&game).into_iter().zip(&game.choices) {
            moves.push(ScoredMove { code, score: choice.score.unwrap_or_default() as i16 });
        }
        let variant = self.variant.id.to_owned();
        Ok(GameData {
            seed: self.seed,
            number,
            settings: Some(settings),
            variant,
            fen: game.fen,
            winner: game.winner,
            moves,
        })
    }

    fn random_opening(&self, board: &mut dyn Driver, rng: &mut fastrand::Rng) -> Option<String> {
        board.reset();
        if self.variant.is_standard && rng.u32(..CHESS960_EVERY) == 0 {
            board.load(&chess960_fen(rng.u32(..960), rng.u32(..960))).ok()?;
        }
        let plies = RANDOM_PLIES + rng.u32(..2);
        play_random_moves(board, plies as usize, MoveOrder::Generated, rng)?;
        Some(board.fen())
    }

    /// `None` if the opening is too one-sided.
    fn play_out(&self, arena: &mut dyn Arena, fen: String, is_played_out: bool) -> Option<PlayedGame> {
        let hard_nodes = self.soft_nodes.saturating_mul(8).max(2_000);
        let limits = Limits { soft_nodes: Some(self.soft_nodes), ..Limits::nodes(hard_nodes) };
        let adjudication = Adjudication {
            // A variant is played to its win, since the last moves are where it differs from chess.
            resign: (self.variant.is_standard && !is_played_out).then_some(RESIGN),
            draw: (!is_played_out).then_some(DRAW),
            max_moves: Some(MAX_MOVES),
            ..Adjudication::default()
        };
        let mut is_first_move = true;
        selfplay::play(arena, fen, &adjudication, &mut |arena| {
            let choice = arena.search(0, &limits);
            if is_first_move && choice.score?.abs() > LARGEST_OPENING_LEAD {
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
