//! Checking, converting and annotating recorded games of every kind in the catalogue.
//!
//! ```
//! use zeka::records::arbiter::{self, Options};
//! use zeka::game::messages::{Lang, Say};
//!
//! let options = Options::default();
//! let text = "1. e4 e5 2. Af3 Ac6 3. Fb5 d6 4. 0-0 Ad4";
//! let item = arbiter::items(text.as_bytes(), false, options.game)?.next().unwrap()?;
//! let fault = arbiter::check(&item, &options).fault.unwrap();
//! assert_eq!(fault.at.ply, 8);
//! assert!(fault.say(Lang::English).starts_with("the knight on c6 is pinned by the bishop on b5"));
//! # Ok::<(), zeka::records::read::ReadError>(())
//! ```

pub mod annotate;
mod board;
mod check;
mod chess_board;
mod convert;
mod driver_board;
mod epd;
mod input;
mod letters;
mod move_format;
mod report;
mod walk;
mod whole;

pub use board::flag_fall;
pub use check::{MainLine, check, main_line, read_moves};
pub use convert::{convert, transcript};
pub use input::{FileItem, FilePosition, items};
pub use move_format::MoveFormat;
pub use report::{CheckReport, Event, Fault, FinalState, MovePlace, Problem, Warning, WarningKind};
pub use whole::whole_game;

use crate::catalogue::{self, GameInfo};
use crate::records::notation::Notation;
use crate::records::rulings::Rules;

/// The tag in which a converted game names its notation.
const NOTATION_TAG: &str = "Notation";

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub rules: Rules,
    /// `None` leaves it to each game's `Notation` tag, or else to its letters.
    pub notation: Option<Notation>,
    /// What is played where there is no `Variant` tag.
    pub game: &'static GameInfo,
}

impl Default for Options {
    fn default() -> Options {
        Options { rules: Rules::default(), notation: None, game: catalogue::chess() }
    }
}
