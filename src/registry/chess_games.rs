//! Chess and its variants, one line each.

use super::Entry;

pub(super) static ENTRIES: &[Entry] = &[];
