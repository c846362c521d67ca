//! Cute Chess's `engines.json`, whose entries `conf=NAME` turns into the keys of `-engine`.

use std::io::Read;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use serde::Deserialize;
use serde_json::Value;

use crate::cli::progress::note;
use crate::support::files::open_input;
use crate::support::text::quoted;

const NAME: &str = "engines.json";
const MAX_BYTES: u64 = 16 << 20;

#[derive(Deserialize)]
struct StoredOption {
    name: String,
    #[serde(default)]
    value: Value,
    #[serde(default)]
    default: Value,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct StoredEngine {
    name: String,
    command: String,
    protocol: Option<String>,
    working_directory: Option<String>,
    stderr_file: Option<String>,
    restart: Option<String>,
    timeout_scale_factor: Option<f64>,
    validate_claims: Option<bool>,
    #[serde(default)]
    whitepov: bool,
    #[serde(default)]
    ponder: bool,
    #[serde(default)]
    init_strings: Vec<String>,
    #[serde(default)]
    options: Vec<StoredOption>,
}

pub struct EngineList {
    path: PathBuf,
    engines: Vec<StoredEngine>,
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

impl StoredEngine {
    fn words(&self) -> Vec<String> {
        let texts = [
            ("name", Some(self.name.clone())),
            ("cmd", Some(self.command.clone())),
            ("proto", self.protocol.clone()),
            ("dir", self.working_directory.clone()),
            ("stderr", self.stderr_file.clone()),
            ("restart", self.restart.clone()),
            ("tscale", self.timeout_scale_factor.map(|factor| factor.to_string())),
        ];
        let given =
            |(key, value): (&str, Option<String>)| Some(format!("{key}={}", value.filter(|text| !text.is_empty())?));
        let mut words: Vec<String> = texts.into_iter().filter_map(given).collect();
        let switches =
            [("whitepov", self.whitepov), ("ponder", self.ponder), ("trust", self.validate_claims == Some(false))];
        words.extend(switches.into_iter().filter(|&(_, is_on)| is_on).map(|(key, _)| key.to_owned()));
        words.extend(self.init_strings.iter().filter(|line| !line.is_empty()).map(|line| format!("initstr={line}")));
        let changed = self
            .options
            .iter()
            .filter(|option| !option.value.is_null() && text(&option.value) != text(&option.default));
        words.extend(changed.map(|option| format!("option.{}={}", option.name, text(&option.value))));
        words
    }
}

/// The length of the object that `text` begins with, whether or not it is good JSON.
fn object_length(text: &str) -> usize {
    let mut depth = 0;
    let mut is_in_string = false;
    let mut bytes = text.bytes().enumerate();
    while let Some((index, byte)) = bytes.next() {
        match byte {
            b'\\' if is_in_string => _ = bytes.next(),
            b'"' => is_in_string = !is_in_string,
            // A string never spans lines, so a lost quote spoils only its own.
            b'\n' => is_in_string = false,
            b'{' if !is_in_string => depth += 1,
            b'}' if !is_in_string && depth == 1 => return index + 1,
            b'}' if !is_in_string => depth -= 1,
            _ => {}
        }
    }
    text.len()
}

impl EngineList {
    /// From the current folder, or else from Cute Chess's own. A bad entry is named and left out.
    pub fn load() -> anyhow::Result<EngineList> {
        let own = dirs::config_dir().map(|folder| folder.join("cutechess").join(NAME));
        let path = own.filter(|own| own.exists() && !PathBuf::from(NAME).exists()).unwrap_or_else(|| NAME.into());
        let mut text = String::new();
        let read = open_input(&path).and_then(|file| {
            encoding_rs_io::DecodeReaderBytes::new(file).take(MAX_BYTES + 1).read_to_string(&mut text)
        });
        let length = read.with_context(|| format!("cannot read {}", path.display()))?;
        ensure!(length as u64 <= MAX_BYTES, "{} is larger than 16 MiB", path.display());
        let mut engines = Vec::new();
        let mut line = 0;
        let mut rest = text.as_str();
        while let Some(start) = rest.find('{') {
            let (before, object) = rest.split_at(start);
            let (object, after) = object.split_at(object_length(object));
            line += before.matches('\n').count();
            match serde_json::from_str(object) {
                Ok(engine) => engines.push(engine),
                Err(error) => {
                    let message = error.to_string();
                    let cause = message.split(" at line ").next().unwrap_or_default();
                    note(format_args!("error: {}, line {}: {cause}", path.display(), line + error.line()));
                }
            }
            line += object.matches('\n').count();
            rest = after;
        }
        Ok(EngineList { path, engines })
    }

    pub fn names(&self) -> Vec<&str> {
        self.engines.iter().map(|engine| engine.name.as_str()).collect()
    }

    /// The keys of the engine with this name.
    pub fn words(&self, name: &str) -> anyhow::Result<Vec<String>> {
        let engine = self.engines.iter().find(|engine| engine.name == name);
        engine
            .map(StoredEngine::words)
            .with_context(|| format!("{} has no engine {}", self.path.display(), quoted(name)))
    }
}
