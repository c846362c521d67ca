//! Finding a game by whatever a person or a client calls it.

use super::{GameInfo, all, fairy};
use crate::support::text::quoted;

/// A name that belongs to no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum UnknownGame {
    #[error("unknown game {quoted_name}; {}'zeka games' lists them all", .suggestion.map_or(String::new(), |id| format!("did you mean '{id}'? ")))]
    Nowhere { quoted_name: String, suggestion: Option<&'static str> },
    /// A user's file has it, and this is what is wrong there.
    #[error("{0}")]
    Refused(String),
}

/// Letters and digits alone, in lower case and without Turkish marks.
pub(super) fn folded(name: &str) -> String {
    let plain = |c: char| match c {
        'ç' | 'Ç' => 'c',
        'ğ' | 'Ğ' => 'g',
        'ı' | 'İ' => 'i',
        'ö' | 'Ö' => 'o',
        'ş' | 'Ş' => 's',
        'ü' | 'Ü' => 'u',
        _ => c.to_ascii_lowercase(),
    };
    name.chars().filter(|c| c.is_alphanumeric()).take(64).map(plain).collect()
}

fn names(entry: &GameInfo) -> impl Iterator<Item = String> {
    [entry.id, entry.name, entry.name_tr].into_iter().chain(entry.aliases.iter().copied()).map(folded)
}

/// The game with this id, English or Turkish name, or alias, in any letter case.
pub fn find(name: &str) -> Result<&'static GameInfo, UnknownGame> {
    let wanted = folded(name);
    // An id wins over another game's name.
    if let Some(game) = all().find(|entry| folded(entry.id) == wanted) {
        return Ok(game);
    }
    if let Some(refusal) = fairy::refusal(&wanted) {
        return Err(UnknownGame::Refused(refusal));
    }
    let by_name = all().find(|entry| names(entry).any(|name| name == wanted));
    by_name.ok_or_else(|| UnknownGame::Nowhere { quoted_name: quoted(name), suggestion: nearest(&wanted) })
}

fn nearest(wanted: &str) -> Option<&'static str> {
    let distance = |name: String| {
        let edits = strsim::damerau_levenshtein(&name, wanted);
        if wanted.len() >= 4 && name.contains(wanted) { edits.min(2) } else { edits }
    };
    let candidates = all().filter_map(|entry| Some((names(entry).map(distance).min()?, entry.id)));
    let (edits, id) = candidates.min_by_key(|&(edits, _)| edits)?;
    (edits <= 2.max(wanted.len() / 4) && edits < wanted.len()).then_some(id)
}
