//! The options that an engine lists, and whether it takes those that it is given.

use crate::support::text::quoted;

/// What engines say when they refuse a setting.
const REFUSALS: [&str; 7] =
    ["error", "no such option", "unknown option", "invalid", "failed", "could not", "unable to"];

pub(super) struct ListedOption {
    pub name: String,
    kind: String,
    min: i64,
    max: i64,
    /// The values of a combo.
    pub values: Vec<String>,
}

impl ListedOption {
    /// From the words after `option name`.
    pub fn read(words: &[&str]) -> ListedOption {
        let name_length = words.iter().position(|&word| word == "type").unwrap_or(words.len());
        let (name, rest) = words.split_at(name_length);
        let after = |key: &str| rest.iter().skip_while(|&&word| word != key).nth(1).copied();
        let number = |key: &str| after(key).and_then(|word| word.parse().ok());
        let value = |words: &[&str]| words.split(|&word| word == "default").next().unwrap_or_default().join(" ");
        ListedOption {
            name: name.join(" "),
            kind: after("type").unwrap_or_default().to_owned(),
            min: number("min").unwrap_or(i64::MIN),
            max: number("max").unwrap_or(i64::MAX),
            values: rest.split(|&word| word == "var").skip(1).map(value).collect(),
        }
    }

    pub fn is_button(&self) -> bool {
        self.kind == "button"
    }

    /// Most engines ignore a value that does not fit, and say nothing.
    pub fn check(&self, value: Option<&str>) -> Result<(), String> {
        let ListedOption { name, min, max, .. } = self;
        let value = value.unwrap_or_default();
        let is_named = |known: &str| known.eq_ignore_ascii_case(value);
        let is_in_range = value.parse::<f64>().is_ok_and(|number| (*min as f64..=*max as f64).contains(&number));
        // zeka itself takes the other names of a game too.
        let is_choice =
            self.values.is_empty() || self.values.iter().any(|known| is_named(known)) || name == "UCI_Variant";
        let wanted = match self.kind.as_str() {
            "spin" if !is_in_range => format!("a number from {min} to {max}"),
            "check" if !is_named("true") && !is_named("false") => "true or false".to_owned(),
            "combo" if !is_choice => format!("one of {}", self.values.join(", ")),
            _ => return Ok(()),
        };
        Err(format!("its option {name} takes {wanted}, not {}", quoted(value)))
    }
}

/// What a line between the options and `readyok` says of them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reply {
    Refusal,
    Warning,
    Other,
}

impl Reply {
    /// The `values` that were set may come back in the line, and a file may well be called `error.nnue`.
    pub fn of(line: &str, values: &[&str]) -> Reply {
        let mut line = line.to_lowercase();
        for value in values.iter().filter(|value| value.len() > 4) {
            line = line.replace(&value.to_lowercase(), "");
        }
        if line.trim_start_matches("info string ").starts_with("warning") {
            Reply::Warning
        } else if REFUSALS.iter().any(|words| line.contains(words)) {
            Reply::Refusal
        } else {
            Reply::Other
        }
    }
}
