//! Messages for people, in English and Turkish.
//!
//! ```
//! use zeka::game::messages::{Lang, Text};
//!
//! assert_eq!(Lang::English.fill(Text::NoPiece, &[&"e4"]), "there is no piece on e4");
//! assert_eq!(Lang::of_locale("tr_TR.UTF-8").text(Text::Knight), "at");
//! ```

mod table;

use std::fmt::{Display, Write};

pub use table::Text;

use crate::game::Side;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lang {
    #[default]
    English,
    Turkish,
}

/// What can be put in words.
pub trait Say {
    /// A phrase without a capital or a full stop, so that it can be part of a line.
    fn say(&self, lang: Lang) -> String;
}

impl Lang {
    /// The language of a locale or a browser's tag, such as `tr_TR.UTF-8` or `tr-TR`.
    pub fn of_locale(locale: &str) -> Lang {
        let language = locale.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or_default();
        let is_turkish = ["tr", "turkish"].iter().any(|name| language.eq_ignore_ascii_case(name));
        if is_turkish { Lang::Turkish } else { Lang::English }
    }

    pub fn code(self) -> &'static str {
        match self {
            Lang::English => "en",
            Lang::Turkish => "tr",
        }
    }

    pub fn text(self, text: Text) -> &'static str {
        table::ROWS[text as usize][self as usize]
    }

    /// The text with `{0}`, `{1}` and so on replaced. Braces in the values stay as they are.
    pub fn fill(self, text: Text, values: &[&dyn Display]) -> String {
        fill(self.text(text), values)
    }

    /// Like [`Lang::fill`], for values that are themselves put in this language.
    pub fn phrase(self, text: Text, values: &[&dyn Say]) -> String {
        let said: Vec<String> = values.iter().map(|value| value.say(self)).collect();
        self.fill(text, &said.iter().map(|value| value as &dyn Display).collect::<Vec<_>>())
    }

    /// The row whose English is `english`, such as the name of a game's ending; without one, `english` itself.
    pub fn translate(self, english: &str) -> &str {
        table::ROWS.iter().find(|row| row[0] == english).map_or(english, |row| row[self as usize])
    }

    /// `phrase` with a capital.
    pub fn capitalised(self, phrase: &str) -> String {
        let mut chars = phrase.chars();
        match chars.next() {
            Some('i') if self == Lang::Turkish => format!("İ{}", chars.as_str()),
            Some(first) => first.to_uppercase().chain(chars).collect(),
            None => String::new(),
        }
    }
}

fn fill(template: &str, values: &[&dyn Display]) -> String {
    let mut pieces = template.split(['{', '}']);
    let mut filled = String::new();
    while let Some(plain) = pieces.next() {
        filled.push_str(plain);
        if let Some(slot) = pieces.next()
            && let Ok(index) = slot.parse::<usize>()
            && let Some(value) = values.get(index)
        {
            let _ = write!(filled, "{value}");
        }
    }
    filled
}

/// A text in English and in Turkish, with `{0}`, `{1}` and so on for its values.
pub type Words = [&'static str; 2];

/// Words and their values, for a language that is chosen later. A value that is a row of the table is translated.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Message {
    pub words: Words,
    values: Vec<String>,
}

impl Message {
    pub fn new(words: Words, values: &[&dyn Display]) -> Message {
        Message { words, values: values.iter().map(|value| value.to_string()).collect() }
    }

    pub fn of(text: Text, values: &[&dyn Display]) -> Message {
        Message::new(table::ROWS[text as usize], values)
    }
}

impl Say for Message {
    fn say(&self, lang: Lang) -> String {
        let values: Vec<&str> = self.values.iter().map(|value| lang.translate(value)).collect();
        fill(self.words[lang as usize], &values.iter().map(|value| value as &dyn Display).collect::<Vec<_>>())
    }
}

impl Say for Text {
    fn say(&self, lang: Lang) -> String {
        lang.text(*self).to_owned()
    }
}

impl Say for String {
    fn say(&self, _: Lang) -> String {
        self.clone()
    }
}

impl Say for Side {
    fn say(&self, lang: Lang) -> String {
        self.pick(Text::White, Text::Black).say(lang)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn both_languages_of_a_row_take_the_same_values() {
        let slots = |text: &'static str| text.split(['{', '}']).skip(1).step_by(2).collect::<BTreeSet<_>>();
        for &[english, turkish] in table::ROWS {
            assert_eq!(slots(english), slots(turkish), "{english}");
            assert!(slots(english).iter().enumerate().all(|(index, slot)| *slot == index.to_string()), "{english}");
        }
    }

    #[test]
    fn a_value_is_never_taken_for_a_slot() {
        assert_eq!(Lang::English.fill(Text::Pinned, &[&"{1}", &"x"]), "{1} is pinned by x");
    }

    #[test]
    fn turkish_has_a_dotted_capital() {
        assert_eq!([Lang::English, Lang::Turkish].map(|lang| lang.capitalised("iki")), ["Iki", "İki"]);
    }
}
