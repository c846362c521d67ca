//! Each game's rules in brief. In `rules/`, a section is `[id]`, a line that sums the game up, and a line for each rule.

use serde::Serialize;

use super::Look;
use crate::catalogue::Entry;
use crate::game::messages::Lang;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Brief {
    pub summary: &'static str,
    pub rules: Vec<&'static str>,
}

impl Brief {
    /// Other sizes have the full game's brief.
    pub fn of(game: &Entry, lang: Lang) -> Brief {
        let text = match lang {
            Lang::English => include_str!("rules/en.txt"),
            Lang::Turkish => include_str!("rules/tr.txt"),
        };
        let heading = format!("[{}]", Look::full_size_of(game));
        let mut lines = text.lines().skip_while(|line| *line != heading).skip(1).take_while(|line| !line.is_empty());
        Brief { summary: lines.next().unwrap_or_default(), rules: lines.collect() }
    }
}
