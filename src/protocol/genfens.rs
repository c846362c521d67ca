//! `genfens`: random, playable openings, as OpenBench asks for them.

use std::fs::{self, File};

use anyhow::ensure;

use crate::catalogue::{Driver, GameInfo};
use crate::game::limits::{Limits, Signals};
use crate::records::book::{BookFormat, BookReader};
use crate::records::opening::{MoveOrder, Opening, play_random_moves};
use crate::support::text::quoted;

/// One more is added to half of the openings, so that either side may be to move.
const PLIES_FROM_START: u32 = 8;
const PLIES_FROM_BOOK: u32 = 2;
const CHECK_NODES: u64 = 4_000;
const LARGEST_LEAD: i32 = 400;
const ATTEMPTS: u32 = 2_000;

pub(super) struct GenfensRequest {
    pub count: u64,
    pub seed: u64,
    pub book: Option<String>,
}

fn read_book(path: &str, game: &'static GameInfo) -> anyhow::Result<Vec<Opening>> {
    // Opening a pipe would wait for its writer.
    ensure!(fs::metadata(path)?.is_file(), "it is not a file");
    let mut reader = BookReader::new(game);
    reader.keeps_finished = true;
    let openings = reader.read(Box::new(File::open(path)?), BookFormat::Epd);
    Ok(openings.collect::<Result<_, _>>()?)
}

/// Plays one random opening on `board`, and says whether both sides still have a game.
fn try_opening(board: &mut dyn Driver, book: &[Opening], rng: &mut fastrand::Rng, signals: &Signals) -> bool {
    board.reset();
    if board.game().is_chess960()
        && let Some(start) = board.game().drawn_start(rng.u32(..960), rng)
        && board.load(&start).is_err()
    {
        return false;
    }
    let is_from_book = rng.choice(book).is_some_and(|opening| opening.set_up(board).is_ok());
    let least_plies = if is_from_book { PLIES_FROM_BOOK } else { PLIES_FROM_START };
    let plies = least_plies + rng.u32(0..2);
    if play_random_moves(board, plies as usize, MoveOrder::Generated, rng).is_none() {
        return false;
    }
    let best = board.think(None, &Limits::nodes(CHECK_NODES), signals, &mut |_| {});
    best.score.to_value().abs() <= LARGEST_LEAD
}

/// Hands `found` the FEN of each opening. One seed always gives the same ones.
pub(super) fn generate(
    request: &GenfensRequest,
    game: &'static GameInfo,
    signals: &Signals,
    found: &mut dyn FnMut(String),
) -> Result<(), String> {
    let mut book = Vec::new();
    if let Some(path) = &request.book {
        book = read_book(path, game).map_err(|reason| format!("the book {} is refused: {reason}", quoted(path)))?;
    }
    let mut board = game.driver();
    let mut rng = fastrand::Rng::with_seed(request.seed);
    for _ in 0..request.count {
        let is_found =
            (0..ATTEMPTS).any(|_| signals.is_stopped() || try_opening(&mut *board, &book, &mut rng, signals));
        if signals.is_stopped() {
            break;
        }
        if !is_found {
            return Err(format!("genfens found no even opening in {ATTEMPTS} attempts"));
        }
        found(board.fen());
    }
    Ok(())
}
