//! The options that shape a search, as values.

use std::time::Duration;

/// What judges a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Evaluation {
    /// The strongest that the game has: a network where there is one.
    #[default]
    Best,
    Handwritten,
    /// A count of the pieces alone.
    Material,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub hash_mb: usize,
    pub threads: usize,
    pub multi_pv: usize,
    pub move_overhead: Duration,
    pub evaluation: Evaluation,
    /// The rating to play at, from [`Settings::MIN_ELO`] up; `None` is full strength.
    pub elo: Option<u32>,
    /// A network to use in place of the embedded one; empty for none.
    pub eval_file: String,
    /// Folders of Syzygy tables; empty for none.
    pub syzygy_path: String,
    /// A folder of the solver's tables; empty for none.
    pub table_path: String,
}

impl Settings {
    pub const MIN_ELO: u32 = 600;
    pub const MAX_ELO: u32 = 2800;
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            hash_mb: 16,
            threads: 1,
            multi_pv: 1,
            move_overhead: Duration::from_millis(10),
            evaluation: Evaluation::default(),
            elo: None,
            eval_file: String::new(),
            syzygy_path: String::new(),
            table_path: String::new(),
        }
    }
}

/// Something that the user should hear about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    Info(String),
    /// Input was repaired.
    Warning(String),
    /// Input was refused.
    Error(String),
}
