//! The grammar that cutechess-cli and fastchess share: `-flag`, then values or `key=value` pairs.

use std::fmt::Display;
use std::ops::RangeBounds;
use std::str::FromStr;

use anyhow::{anyhow, bail};

use crate::support::text::quoted;

pub struct Flag<'a> {
    /// Without its dashes.
    pub name: &'a str,
    pub values: &'a [String],
}

fn flag_name(word: &str) -> Option<&str> {
    let name = word.strip_prefix("--").or_else(|| word.strip_prefix('-'))?;
    name.starts_with(|c: char| c.is_ascii_alphabetic()).then_some(name)
}

/// The words before the first flag, and the flags.
pub fn split(words: &[String]) -> (&[String], Vec<Flag<'_>>) {
    let mut flags = Vec::new();
    for (index, word) in words.iter().enumerate() {
        if let Some(name) = flag_name(word) {
            flags.push(Flag { name, values: until_flag(&words[index + 1..]) });
        }
    }
    (until_flag(words), flags)
}

fn until_flag(words: &[String]) -> &[String] {
    let end = words.iter().position(|word| flag_name(word).is_some());
    &words[..end.unwrap_or(words.len())]
}

/// A value, with the key that it was given under. A bare word is a key without a value.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub key: &'a str,
    pub value: Option<&'a str>,
}

impl<'a> Flag<'a> {
    /// Its one value.
    pub fn single(&self) -> anyhow::Result<Field<'a>> {
        match self.values {
            [value] => Ok(Field { key: "the value", value: Some(value) }),
            [] => bail!("a value is missing"),
            [_, extra, ..] => bail!("it takes one value, but {} follows", quoted(extra)),
        }
    }

    /// True, for a flag that takes no value.
    pub fn switch(&self) -> anyhow::Result<bool> {
        match self.values {
            [] => Ok(true),
            [extra, ..] => bail!("it takes no value, but {} follows", quoted(extra)),
        }
    }

    pub fn fields(&self) -> impl Iterator<Item = Field<'a>> + use<'a> {
        self.values.iter().map(|word| Field::of(word))
    }

    /// Its file, given first and bare or as `file=`, and its other fields.
    pub fn file_and_fields(&self) -> (Option<&'a str>, Vec<Field<'a>>) {
        let mut fields: Vec<Field<'a>> = self.fields().collect();
        let mut file = fields.iter().rfind(|field| field.key == "file").and_then(|field| field.value);
        // A file's name may hold `=`, but then what precedes it is rarely a word of small letters.
        let is_bare = |field: &Field<'_>| field.value.is_none() || !field.key.chars().all(|c| c.is_ascii_lowercase());
        if file.is_none() && fields.first().is_some_and(is_bare) {
            file = Some(self.values[0].as_str());
            fields.remove(0);
        }
        fields.retain(|field| field.key != "file");
        (file.filter(|file| !file.is_empty()), fields)
    }
}

impl<'a> Field<'a> {
    pub fn of(word: &'a str) -> Field<'a> {
        match word.split_once('=') {
            Some((key, value)) => Field { key, value: Some(value) },
            None => Field { key: word, value: None },
        }
    }

    pub fn text(self) -> anyhow::Result<&'a str> {
        self.value.filter(|value| !value.is_empty()).ok_or_else(|| anyhow!("{}= needs a value", self.key))
    }

    /// The value as `read` takes it. `wanted` names what that is.
    pub fn read<T>(self, wanted: impl Display, read: impl FnOnce(&str) -> Option<T>) -> anyhow::Result<T> {
        let text = self.text()?;
        read(text).ok_or_else(|| anyhow!("{} must be {wanted}, not {}", self.key, quoted(text)))
    }

    /// A whole number from `least` up.
    pub fn count<T: TryFrom<u64>>(self, least: u64) -> anyhow::Result<T> {
        self.count_in(least.., format_args!("a whole number from {least} up"))
    }

    pub fn count_in<T: TryFrom<u64>>(self, range: impl RangeBounds<u64>, wanted: impl Display) -> anyhow::Result<T> {
        self.read(wanted, |text| text.parse().ok().filter(|count| range.contains(count))?.try_into().ok())
    }

    pub fn number(self) -> anyhow::Result<f64> {
        self.read("a number", |text| f64::from_str(text).ok().filter(|number| number.is_finite()))
    }

    pub fn choice<T: Copy>(self, choices: &[(&str, T)]) -> anyhow::Result<T> {
        let names = choices.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(" or ");
        self.read(names, |text| Some(choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text))?.1))
    }

    /// `key`, `key=true` or `key=false`.
    pub fn is_on(self) -> anyhow::Result<bool> {
        self.value.map_or(Ok(true), |_| self.choice(&[("true", true), ("false", false)]))
    }

    /// Refuses a key. `known` lists the right ones.
    pub fn unsupported(self, known: &str) -> anyhow::Error {
        anyhow!("{} is not supported; the keys are {known}", quoted(self.key))
    }
}
