//! Whose meaning a command line has.

use std::fmt;

use serde::{Deserialize, Serialize};

/// The programs agree on most flags, and differ in their defaults and in small print.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Convention {
    #[default]
    Zeka,
    Fastchess,
    Cutechess,
}

impl Convention {
    pub fn is_zeka(&self) -> bool {
        *self == Convention::Zeka
    }
}

impl fmt::Display for Convention {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Convention::Zeka => "zeka",
            Convention::Fastchess => "fastchess",
            Convention::Cutechess => "cutechess-cli",
        })
    }
}

/// For serde: a setting that is not made stays out of a match's checksum.
pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
