//! Tag pairs: `[Name "value"]`.

use super::{is_quote, is_space};

/// The name and value of the tag that `text` begins with, and what follows it.
pub(super) fn read(text: &str) -> Option<(&str, String, &str)> {
    let inner = text.strip_prefix('[')?.trim_start_matches(is_space);
    let (name, rest) = inner.split_at(inner.find(|c: char| !c.is_alphanumeric() && !"_-+#=:".contains(c))?);
    if !name.starts_with(char::is_alphanumeric) {
        return None;
    }
    let rest = rest.trim_start_matches(is_space);
    let (value, rest) = match rest.chars().next()? {
        '"' => quoted_value(&rest[1..], |c| c == '"').or_else(|| quoted_value(&rest[1..], is_quote))?,
        quote if is_quote(quote) => quoted_value(&rest[quote.len_utf8()..], is_quote)?,
        _ => unquoted_value(rest)?,
    };
    Some((name, value, rest))
}

fn unquoted_value(text: &str) -> Option<(String, &str)> {
    let (value, rest) = text.split_once(']')?;
    (!value.contains('"')).then(|| (value.trim().to_owned(), rest))
}

/// Only a quote before the bracket closes the value, since people leave inner quotes unescaped.
fn quoted_value(text: &str, closes: fn(char) -> bool) -> Option<(String, &str)> {
    let mut value = String::new();
    let mut chars = text.chars();
    while let Some(c) = chars.next() {
        let rest = chars.as_str();
        if closes(c)
            && let Some(rest) = rest.trim_start_matches(is_space).strip_prefix(']')
        {
            return Some((value, rest));
        }
        // A Windows path may end in a backslash that escapes nothing.
        let is_escape = c == '\\' && rest.starts_with(['\\', '"']) && rest != "\"]";
        value.extend(if is_escape { chars.next() } else { Some(c) });
    }
    None
}
