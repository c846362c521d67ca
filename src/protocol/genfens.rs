//! `genfens`: random, playable openings, as OpenBench asks for them.

use std::fs::File;

use crate::catalogue::{Driver, Entry, Family};
use crate::game::limits::{Limits, Signals};
use crate::records::read::{Dialect, Records};
use crate::support::text::quoted;

/// One more is added to half of the openings, so that either side may be to move.
const PLIES_FROM_START: u32 = 8;
const PLIES_FROM_BOOK: u32 = 2;
const CHECK_NODES: u64 = 4_000;
const LARGEST_LEAD: i32 = 400;
const ATTEMPTS: u32 = 2_000;

pub(super) struct Request {
    pub count: u64,
    pub seed: u64,
    pub book: Option<String>,
}

fn read_book(path: &str, game: &Entry, driver: &mut dyn Driver) -> Result<Vec<String>, String> {
    if !std::fs::metadata(path).map_err(|error| error.to_string())?.is_file() {
        return Err("it is not a file".to_owned());
    }
    let dialect = if game.family == Family::Chess { Dialect::Chess } else { Dialect::Board };
    let mut fens = Vec::new();
    for record in Records::new(File::open(path).map_err(|error| error.to_string())?, dialect) {
        let record = record.map_err(|error| error.to_string())?;
        driver.load(&record.fen).map_err(|error| format!("line {}: {error}", record.line))?;
        fens.push(record.fen);
    }
    Ok(fens)
}

/// Plays one random opening on `driver`, and says whether both sides still have a game.
fn try_opening(driver: &mut dyn Driver, book: &[String], rng: &mut fastrand::Rng, signals: &Signals) -> bool {
    driver.reset();
    let is_from_book = rng.choice(book).is_some_and(|fen| driver.load(fen).is_ok());
    for _ in 0..if is_from_book { PLIES_FROM_BOOK } else { PLIES_FROM_START } + rng.u32(0..2) {
        if rng.choice(driver.legal()).is_none_or(|mv| driver.play(&mv).is_err()) {
            return false;
        }
    }
    driver.outcome().is_none()
        && driver.think(None, &Limits::nodes(CHECK_NODES), signals, &mut |_| {}).score.to_value().abs() <= LARGEST_LEAD
}

/// Hands `found` the FEN of each opening. One seed always gives the same ones.
pub(super) fn generate(
    request: &Request,
    game: &Entry,
    signals: &Signals,
    found: &mut dyn FnMut(String),
) -> Result<(), String> {
    let mut driver = game.driver();
    let book = request.book.as_deref().map_or(Ok(Vec::new()), |path| {
        read_book(path, game, &mut *driver).map_err(|reason| format!("the book {} is refused: {reason}", quoted(path)))
    })?;
    let mut rng = fastrand::Rng::with_seed(request.seed);
    for _ in 0..request.count {
        let is_found =
            (0..ATTEMPTS).any(|_| signals.is_stopped() || try_opening(&mut *driver, &book, &mut rng, signals));
        if signals.is_stopped() {
            break;
        }
        if !is_found {
            return Err(format!("genfens found no even opening in {ATTEMPTS} attempts"));
        }
        found(driver.fen());
    }
    Ok(())
}
