//! Settling whether a record's piece letters are English or Turkish.

use super::report::{CheckReport, WarningKind};
use super::{MoveFormat, Options};
use crate::records::notation::Notation;

/// How far a reading reaches that never fails.
const WHOLE: usize = usize::MAX;

/// What a record shows of its notation.
pub(super) struct Evidence<'a, 'b> {
    pub tag: Option<&'a str>,
    pub main_line: &'b mut dyn Iterator<Item = &'a str>,
    /// With those of the variations.
    pub all_moves: &'b mut dyn Iterator<Item = &'a str>,
}

/// Sets `report.notation` for the game as a whole. `stop_in` says where a reading fails, if it does.
pub(super) fn settle_notation(
    evidence: Evidence<'_, '_>,
    options: &Options,
    report: &mut CheckReport,
    stop_in: &mut dyn FnMut(Notation) -> Option<usize>,
) {
    if !report.game.has_chess_pieces() {
        return;
    }
    let tagged = evidence.tag.and_then(MoveFormat::notation_named);
    if let Some(notation) = options.notation.or(tagged) {
        if let Some(tagged) = tagged
            && tagged != notation
        {
            report.warn(WarningKind::TagOverruled(tagged), report.line);
        }
        report.notation = notation;
        return;
    }

    let mut letters = evidence.main_line.filter_map(Notation::shown_by);
    let in_main_line = letters.next();
    let mut shown = in_main_line;
    // K is a letter of both notations, for different pieces.
    let mut readings_differ = false;
    let mut hinted = None;
    while shown.is_none()
        && let Some(text) = evidence.all_moves.next()
    {
        readings_differ |= Notation::English.parse(text) != Notation::Turkish.parse(text);
        shown = Notation::shown_by(text);
        hinted = hinted.or_else(|| Notation::hinted_by(text));
    }

    let first = shown.or(hinted).unwrap_or_default();
    let first_reach = stop_in(first).unwrap_or(WHOLE);
    report.notation = first;
    // A game with letters of both kinds is refused where the better of the two readings fails.
    let has_rival = match shown {
        None => readings_differ,
        Some(_) => first_reach != WHOLE && (in_main_line.is_none() || letters.any(|notation| notation != first)),
    };
    if !has_rival {
        return;
    }
    let rival_reach = stop_in(first.other()).unwrap_or(WHOLE);
    if rival_reach > first_reach {
        report.notation = first.other();
    } else if rival_reach == WHOLE {
        report.warn(WarningKind::LegalInBothNotations, report.line);
    }
}
