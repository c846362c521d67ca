//! Quoting users' text in messages.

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

#[cfg(test)]
mod tests {
    use super::quoted;

    #[test]
    fn long_or_multi_line_text_stays_one_short_line() {
        assert_eq!(quoted("a\nb"), "'a\\nb'");
        assert_eq!(quoted(&"ş".repeat(5_000)).chars().count(), 105);
    }
}
