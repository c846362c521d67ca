//! The file that the option `EvalFile` names, whatever its game.

use crate::support::files::read_whole;
use crate::support::text::quoted;

const LARGEST_FILE: u64 = 64 << 20;

pub fn read(path: &str) -> Result<Vec<u8>, String> {
    read_whole(path.as_ref(), LARGEST_FILE).map_err(|error| error.to_string())
}

pub fn refusal(path: &str, reason: &str) -> String {
    format!("EvalFile {} is refused: {reason}", quoted(path))
}
