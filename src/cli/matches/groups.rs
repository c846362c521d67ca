//! The flags that take several keys: `-openings`, `-sprt`, `-resign`, `-draw`, `-pgnout` and `-epdout`.

use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::{Context, Error, ensure};
use regex_lite::Regex;

use super::words::Flag;
use crate::records::book::BookFormat;
use crate::testing::matches::adjudication::{DrawRule, ResignRule};
use crate::testing::matches::book::Openings;
use crate::testing::matches::config::Storage;
use crate::testing::matches::encounters::OpeningPolicy;
use crate::testing::matches::stats::{EloModel, Sprt};
use crate::testing::matches::{Annotation, PgnNotation};

const ANNOTATIONS: [(&str, Annotation); 8] = [
    ("timeleft", Annotation::TimeLeft),
    ("latency", Annotation::Latency),
    ("pv", Annotation::Line),
    ("nodes", Annotation::Nodes),
    ("seldepth", Annotation::SelectiveDepth),
    ("nps", Annotation::NodesPerSecond),
    ("hashfull", Annotation::HashFull),
    ("tbhits", Annotation::TablebaseHits),
];

pub fn openings(flag: &Flag<'_>, policy: &mut OpeningPolicy) -> anyhow::Result<Openings> {
    let (file, fields) = flag.file_and_fields();
    let is_polyglot = file.is_some_and(|file| file.to_lowercase().ends_with(".bin"));
    let mut openings = Openings { file: file.map(Into::into), is_polyglot, ..Openings::default() };
    for field in fields {
        match field.key {
            "format" => {
                openings.format = field.choice(&[
                    ("epd", Some(BookFormat::Epd)),
                    ("pgn", Some(BookFormat::Pgn)),
                    ("polyglot", None),
                ])?;
                openings.is_polyglot = openings.format.is_none();
            }
            "order" => openings.is_shuffled = field.choice(&[("sequential", false), ("random", true)])?,
            "plies" => openings.plies = Some(field.count_in(..=20_000, "a whole number up to 20000")?),
            "start" => openings.skipped = field.count::<u64>(1)? - 1,
            "policy" => {
                *policy = field.choice(&[
                    ("default", OpeningPolicy::Default),
                    ("encounter", OpeningPolicy::Encounter),
                    ("round", OpeningPolicy::Round),
                ])?;
            }
            _ => return Err(field.unsupported("file, format, order, plies, start and policy")),
        }
    }
    let wants_book = flag.fields().any(|field| matches!(field.key, "file" | "format"));
    ensure!(openings.file.is_some() || !wants_book, "file= is missing");
    Ok(openings)
}

pub fn sprt(flag: &Flag<'_>, model: EloModel) -> anyhow::Result<Sprt> {
    let mut sprt = Sprt { elo0: 0.0, elo1: 5.0, alpha: 0.05, beta: 0.05, model };
    let models =
        [("normalized", EloModel::Normalized), ("logistic", EloModel::Logistic), ("bayesian", EloModel::Bayesian)];
    for field in flag.fields() {
        match field.key {
            "elo0" => sprt.elo0 = field.number()?,
            "elo1" => sprt.elo1 = field.number()?,
            "alpha" => sprt.alpha = field.number()?,
            "beta" => sprt.beta = field.number()?,
            "model" => sprt.model = field.choice(&models)?,
            _ => return Err(field.unsupported("elo0, elo1, alpha, beta and model")),
        }
    }
    sprt.check().map_err(Error::msg)?;
    Ok(sprt)
}

pub fn resign(flag: &Flag<'_>) -> anyhow::Result<ResignRule> {
    let mut moves = 1;
    let mut score = None;
    let mut is_two_sided = false;
    for field in flag.fields() {
        match field.key {
            "movecount" => moves = field.count(1)?,
            "score" => score = Some(field.count(0)?),
            "twosided" => is_two_sided = field.is_on()?,
            _ => return Err(field.unsupported("movecount, score and twosided")),
        }
    }
    Ok(ResignRule { moves, score: score.context("score= is missing")?, is_two_sided })
}

pub fn draw(flag: &Flag<'_>) -> anyhow::Result<DrawRule> {
    let mut draw = DrawRule { from_move: 0, moves: 1, score: 0 };
    for field in flag.fields() {
        match field.key {
            "movenumber" => draw.from_move = field.count(0)?,
            "movecount" => draw.moves = field.count(1)?,
            "score" => draw.score = field.count(0)?,
            _ => return Err(field.unsupported("movenumber, movecount and score")),
        }
    }
    ensure!(!flag.values.is_empty(), "write it as -draw movenumber=40 movecount=8 score=10");
    Ok(draw)
}

/// Without a name, fastchess makes one of the time.
fn output_path(file: Option<&str>, extension: &str) -> PathBuf {
    match file {
        Some("-") if cfg!(unix) => "/dev/stdout".into(),
        Some(file) => file.into(),
        None => {
            let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
            format!("fastchess_{}.{extension}", now.replace(['-', ':', 'Z'], "").replace('T', "_")).into()
        }
    }
}

/// The file, and whether it is added to.
pub fn epd_output(flag: &Flag<'_>) -> anyhow::Result<(PathBuf, bool)> {
    let (file, fields) = flag.file_and_fields();
    let mut appends = true;
    for field in fields {
        ensure!(field.key == "append", field.unsupported("file and append"));
        appends = field.is_on()?;
    }
    Ok((output_path(file, "epd"), appends))
}

/// Such as `3,5,7-11`.
pub fn processors(text: &str) -> Option<Vec<usize>> {
    let mut processors = Vec::new();
    for part in text.split(',') {
        let (first, last) = part.split_once('-').unwrap_or((part, part));
        processors.extend((first.parse::<u16>().ok()?..=last.parse().ok()?).map(usize::from));
    }
    Some(processors).filter(|processors| !processors.is_empty())
}

pub fn pgn_output(flag: &Flag<'_>, storage: &mut Storage) -> anyhow::Result<()> {
    let (file, fields) = flag.file_and_fields();
    storage.pgn = Some(output_path(file, "pgn"));
    let style = &mut storage.pgn_style;
    for field in fields {
        match field.key {
            "notation" => {
                let notations =
                    [("san", PgnNotation::San), ("lan", PgnNotation::Long), ("uci", PgnNotation::Coordinates)];
                style.notation = field.choice(&notations)?;
            }
            "match_line" => style.line_patterns.push(Regex::new(field.text()?).context("match_line")?),
            "min" => style.is_minimal = field.is_on()?,
            "append" => storage.replaces_pgn = !field.is_on()?,
            // cutechess-cli's "finished games only": no other kind is written.
            "fi" => {}
            key => {
                let Some(&(_, annotation)) = ANNOTATIONS.iter().find(|(name, _)| *name == key) else {
                    let names = ANNOTATIONS.map(|(name, _)| name).join(", ");
                    return Err(field.unsupported(&format!("file, notation, min, fi, append, match_line, {names}")));
                };
                if field.is_on()? {
                    style.annotations.push(annotation);
                }
            }
        }
    }
    style.annotations.sort();
    Ok(())
}
