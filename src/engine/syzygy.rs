//! Syzygy endgame tablebases: opening them, and probing them in the search.

use std::num::NonZeroU32;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;

use shakmaty::{CastlingMode, FromSetup, PositionError};
use shakmaty_syzygy::{SyzygyError, Tablebase, Wdl};

use super::eval::material;
use super::thread::ThreadData;
use crate::chess::{Board, Chess, Position, Square, Variant};
use crate::game::score::{Bound, TABLE_WIN, Value};
use crate::game::settings::Notice;
use crate::game::{Game, Side};
use crate::search::window::Window;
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

/// A win by giving material away is worth this, and the lead that is left.
const PLAIN_WIN: Value = 500;

/// Tables that are mapped as they are needed, so that no file stays open.
#[cfg(not(target_family = "wasm"))]
#[allow(unsafe_code)]
pub fn mapped_tablebase() -> Tablebase<shakmaty::Chess> {
    // SAFETY: a mapped file must not change, which docs/protocol.md asks of users. zeka never writes to these.
    unsafe { Tablebase::with_mmap_filesystem() }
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
        let mut tables = mapped_tablebase();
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
    pub fn covers(&self, board: &Board) -> bool {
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

    /// The distance to zeroing, positive for a win, and whether it is rounded.
    pub fn dtz(&self, position: &Chess) -> Option<(i32, bool)> {
        let dtz = self.probe(position, |tables, position| tables.probe_dtz(position))?;
        Some((dtz.ignore_rounding().0, dtz.precise().is_none()))
    }
}

/// White's lead in pawns.
pub(super) fn lead(board: &Board) -> Value {
    material(board, Side::White) - material(board, Side::Black)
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
    /// What the tablebases say of a position of standard chess just after a capture or pawn move. A win is only a
    /// lower bound, since the search may still find the mate.
    #[inline(always)]
    pub(super) fn probe_tablebases<V: Variant>(
        &self,
        position: &Position<V>,
        window: Window,
    ) -> Option<(Value, Bound)> {
        let tables = self.shared.tablebases?;
        if position.halfmove_clock() != 0 || !tables.covers(position.board()) {
            return None;
        }
        self.probe_wdl(tables, &position.as_standard(), window)
    }

    #[cold]
    fn probe_wdl(&self, tables: &Tablebases, position: &Chess, window: Window) -> Option<(Value, Bound)> {
        if position.count_moves() == 0 {
            return None;
        }
        // If every win in the tables counted the same, a side far ahead would shed its pieces to get there.
        let win_of = |side: Side| {
            let [now, at_root] = [lead(position.board()), self.shared.root_lead].map(|lead| side.pick(lead, -lead));
            if now + 2 >= at_root { TABLE_WIN - window.ply as Value } else { PLAIN_WIN + 100 * now.max(0) }
        };
        let wdl = tables.probe(position, |tables, position| tables.probe_wdl_after_zeroing(position))?;
        self.shared.control.add_tablebase_hits(1);
        Some(match wdl {
            Wdl::Win => (win_of(position.turn()), Bound::Lower),
            Wdl::Loss => (-win_of(!position.turn()), Bound::Upper),
            _ => (0, Bound::Exact),
        })
    }
}
