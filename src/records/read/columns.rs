//! Scoresheets laid out as a table.

use super::{Token, TokenKind, is_space};

/// What parts and wraps a spreadsheet's cells.
pub(super) const CELL_MARKS: [char; 2] = [';', '"'];

/// Whether a line is a spreadsheet's row, `12;Nf3;Nc6` or `"12","Nf3","Nc6"`, in which a semicolon opens no comment.
pub(super) fn is_spreadsheet_row(line: &str) -> bool {
    let unquoted = line.strip_prefix('"').unwrap_or(line);
    let rest = unquoted.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_cell = |cell: &str| !cell.trim_matches(is_space).contains(is_space) && cell.len() <= 18;
    let cells = rest.trim_start_matches('.');
    let has_marks = cells.starts_with(CELL_MARKS) || cells.starts_with(",\"");
    rest.len() < unquoted.len() && has_marks && cells.split([';', ',', '\t']).all(is_cell)
}

/// Puts in order the moves of a sheet whose rows hold columns side by side: moves 1 and 21, then 2 and 22.
pub(super) fn put_in_order(tokens: &mut Vec<Token>) {
    let number = |token: &Token| match token.kind {
        TokenKind::Number(number) => Some(number),
        _ => None,
    };
    let mut numbered = tokens.iter().filter_map(|token| Some((number(token)?, token.line)));
    let is_side_by_side = match (numbered.next(), numbered.next()) {
        (Some((left, row)), Some((right, same_row))) => row == same_row && right > left.saturating_add(1),
        _ => false,
    };
    if !is_side_by_side || tokens.iter().any(|token| token.kind == TokenKind::Open) {
        return;
    }
    let mut cells: Vec<&[Token]> = tokens.chunk_by(|_, next| number(next).is_none()).collect();
    cells.sort_by_key(|cell| number(&cell[0]));
    // Anything but one cell for each number is left as it was written.
    if cells.iter().filter_map(|cell| number(&cell[0])).is_sorted_by(|a, b| a.checked_add(1) == Some(*b)) {
        *tokens = cells.concat();
    }
}
