//! Syzygy endgame tablebases: DTZ at the root, and WDL in the search.

use std::num::NonZeroU32;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;

use shakmaty::{CastlingMode, FromSetup, PositionError};
use shakmaty_syzygy::{SyzygyError, Tablebase, Wdl};

use super::pvs::Window;
use super::root::RootPosition;
use super::thread::ThreadData;
use crate::chess::{Board, Chess, Move, Position, Square, Variant};
use crate::game::score::{Bound, TABLE_WIN, Value};
use crate::game::settings::Notice;
use crate::game::{Game, Side};
use crate::search::tt::TtEntry;
use crate::support::text::quoted;

/// Only standard chess opens any.
#[derive(Default)]
pub(super) struct Tablebases {
    tables: Option<Tablebase<shakmaty::Chess>>,
    most_men: u32,
    faults: Mutex<ProbeFaults>,
}

/// What went wrong in probes. Each fault is told once.
#[derive(Default)]
struct ProbeFaults {
    messages: Vec<String>,
    told: usize,
}

/// The root's moves as the tables rank them, best first.
pub(super) struct RootRanking {
    moves: Vec<Move>,
    /// Plies to the next capture or pawn move, signed so that more is better; see [`rank`].
    ranks: Vec<i32>,
}

const WON: i32 = 10_000;

/// Wins by their speed, then wins that the fifty-move rule spoils, draws, and losses likewise.
fn rank(plies_to_progress: i32, clock: i32) -> i32 {
    let plies = plies_to_progress.abs();
    plies_to_progress.signum() * if plies + clock <= 100 { 2 * WON - plies } else { WON - plies }
}

impl RootRanking {
    /// The moves that keep the best result, and further ones if fewer than `at_least` do.
    pub fn best_moves(&self, at_least: usize) -> &[Move] {
        let equal_to_best = self.ranks.partition_point(|&rank| rank == self.ranks[0]);
        &self.moves[..equal_to_best.max(at_least).min(self.moves.len())]
    }

    pub fn value_of(&self, mv: Move) -> Option<Value> {
        let rank = self.ranks[self.moves.iter().position(|&known| known == mv)?];
        Some(if rank.abs() > WON { rank.signum() * (TABLE_WIN - (2 * WON - rank.abs())) } else { 0 })
    }
}

impl Tablebases {
    /// WebAssembly has no files.
    #[cfg(target_family = "wasm")]
    pub fn open(paths: &str, notices: &mut Vec<Notice>) -> Tablebases {
        notices.push(Notice::Warning(format!("no Syzygy tables in {}", quoted(paths))));
        Tablebases::default()
    }

    /// Opens the tables in `paths`, which are joined as in the system's PATH.
    #[cfg(not(target_family = "wasm"))]
    pub fn open(paths: &str, notices: &mut Vec<Notice>) -> Tablebases {
        let mut tables = Tablebase::new();
        for folder in std::env::split_paths(paths).filter(|folder| !folder.as_os_str().is_empty()) {
            let name = quoted(&folder.to_string_lossy());
            let files = match std::fs::read_dir(&folder) {
                Ok(entries) => entries.flatten().map(|entry| entry.path()),
                Err(error) => {
                    notices.push(Notice::Warning(format!("no Syzygy tables in {name}: {error}")));
                    continue;
                }
            };
            let mut count = 0;
            for file in files.filter(|file| file.extension().is_some_and(|ending| ending == "rtbw" || ending == "rtbz"))
            {
                match tables.add_file(&file) {
                    Ok(()) => count += 1,
                    Err(error) => {
                        notices.push(Notice::Warning(format!("skipped the Syzygy table {}: {error}", file.display())))
                    }
                }
            }
            notices.push(match count {
                0 => Notice::Warning(format!("no Syzygy tables in {name}")),
                _ => Notice::Info(format!("found {count} Syzygy files in {name}")),
            });
        }
        Tablebases { most_men: tables.max_pieces() as u32, tables: Some(tables), faults: Mutex::default() }
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        let Ok(faults) = self.faults.get_mut() else { return Vec::new() };
        let mut notices = Vec::new();
        for fault in &faults.messages[faults.told..] {
            notices.push(Notice::Warning(format!("a Syzygy table is damaged and was not used: {fault}")));
        }
        faults.told = faults.messages.len();
        notices
    }

    #[inline(always)]
    fn covers(&self, board: &Board) -> bool {
        board.occupied().len() <= self.most_men && board.castling_rooks().is_empty()
    }

    fn probe<T>(
        &self,
        position: &Chess,
        read: impl FnOnce(&Tablebase<shakmaty::Chess>, &shakmaty::Chess) -> Result<T, SyzygyError>,
    ) -> Option<T> {
        let tables = self.tables.as_ref()?;
        let converted = convert(position)?;
        // Damaged data must not end a game, even where the reader fails to foresee it.
        let fault = match catch_unwind(AssertUnwindSafe(|| read(tables, &converted))) {
            Ok(Ok(answer)) => return Some(answer),
            Ok(Err(error @ SyzygyError::ProbeFailed { .. })) => error.to_string(),
            Ok(Err(_)) => return None,
            Err(_) => "its data cannot be decoded".to_owned(),
        };
        let mut faults = self.faults.lock().ok()?;
        if !faults.messages.contains(&fault) {
            faults.messages.push(fault);
        }
        None
    }

    /// `None` unless the tables know every move.
    pub fn rank_root(&self, root: &RootPosition<'_>) -> Option<RootRanking> {
        if !self.covers(root.position.board()) {
            return None;
        }
        let mut ranked = Vec::new();
        for &mv in root.moves {
            ranked.push((self.rank_move(root, mv)?, mv));
        }
        ranked.sort_by_key(|&(rank, _)| -rank);
        let (ranks, moves) = ranked.into_iter().unzip();
        Some(RootRanking { moves, ranks })
    }

    fn rank_move(&self, root: &RootPosition<'_>, mv: Move) -> Option<i32> {
        let next = root.position.after(mv);
        let repeats = root.earlier_keys.iter().filter(|&&key| key == next.key()).count();
        let outcome = if next.count_moves() == 0 { Some(next.result()) } else { next.adjudge(repeats as u32) };
        if let Some(outcome) = outcome {
            return Some(if outcome.winner.is_some() { 2 * WON } else { 0 });
        }
        let plies = -self.probe(&next, |tables, position| tables.probe_dtz(position))?.ignore_rounding().0;
        Some(match next.halfmove_clock() {
            0 if plies.abs() <= 100 => rank(plies.signum(), 0),
            _ => rank(plies + plies.signum(), root.position.halfmove_clock().min(100) as i32),
        })
    }
}

fn convert(position: &Chess) -> Option<shakmaty::Chess> {
    let colour = |side: Side| side.pick(shakmaty::Color::White, shakmaty::Color::Black);
    let square = |square: Square| shakmaty::Square::new(square.index() as u32);
    let mut setup = shakmaty::Setup::empty();
    setup.turn = colour(position.turn());
    setup.fullmoves = NonZeroU32::MIN;
    setup.ep_square = position.en_passant().map(square);
    for at in position.board().occupied() {
        let piece = position.piece_at(at)?;
        setup.board.set_piece_at(square(at), shakmaty::Role::ALL[piece.role()].of(colour(piece.side())));
    }
    shakmaty::Chess::from_setup(setup, CastlingMode::Standard).or_else(PositionError::ignore_impossible_check).ok()
}

impl ThreadData<'_> {
    /// The tablebases' value for a position of standard chess just after a capture or pawn move.
    #[inline(always)]
    pub(super) fn probe_tablebases<V: Variant>(&self, position: &Position<V>, window: Window) -> Option<Value> {
        let tables = self.shared.tablebases?;
        if position.halfmove_clock() != 0 || !tables.covers(position.board()) {
            return None;
        }
        self.probe_wdl(tables, &position.as_standard(), window)
    }

    #[cold]
    fn probe_wdl(&self, tables: &Tablebases, position: &Chess, window: Window) -> Option<Value> {
        // A mate scores above a table's win, so leave it to the search.
        if position.count_moves() == 0 {
            return None;
        }
        let win = TABLE_WIN - window.ply as Value;
        let value = match tables.probe(position, |tables, position| tables.probe_wdl_after_zeroing(position))? {
            Wdl::Win => win,
            Wdl::Loss => -win,
            _ => 0,
        };
        self.shared.control.add_tablebase_hits(1);
        let entry = TtEntry { best_move: 0, value, depth: window.depth + 6, bound: Bound::Exact, tt_pv: false };
        self.tt.store(position.key(), window.ply, entry);
        Some(value)
    }
}
