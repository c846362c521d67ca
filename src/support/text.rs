//! Users' text in messages and tables.

const QUOTED_CHARS: usize = 100;

/// `text` in quotes, on one line, and cut short if it is long.
pub fn quoted(text: &str) -> String {
    let mut shown = String::from("'");
    let mut chars = text.chars();
    for c in chars.by_ref().take(QUOTED_CHARS) {
        if c.is_control() {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown + if chars.next().is_some() { "...'" } else { "'" }
}

/// Rows of cells as lines. The column `names` is set to the left, and the others to the right.
pub fn aligned(rows: &[Vec<String>], names: usize) -> Vec<String> {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    let cell = |(column, text): (usize, &String)| {
        let padding = " ".repeat(widths[column] - text.chars().count());
        if column == names { format!("{text}{padding}") } else { format!("{padding}{text}") }
    };
    rows.iter().map(|row| row.iter().enumerate().map(cell).collect::<Vec<_>>().join("  ")).collect()
}

#[cfg(test)]
mod tests {
    use super::quoted;

    #[test]
    fn long_or_multi_line_text_stays_one_short_line() {
        assert_eq!(quoted("a\nb"), "'a\\nb'");
        assert_eq!(quoted(&"ş".repeat(5_000)).chars().count(), 105);
    }
}
