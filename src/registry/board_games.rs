//! The board games, one line each.

use super::Entry;

pub(super) static ENTRIES: &[Entry] = &[];
