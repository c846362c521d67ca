//! The flags that take several keys: `-openings`, `-sprt`, `-resign`, `-draw` and `-pgnout`.

use anyhow::{Context, Error, ensure};

use super::words::Flag;
use crate::records::book::BookFormat;
use crate::testing::matches::Annotation;
use crate::testing::matches::adjudication::{DrawRule, ResignRule};
use crate::testing::matches::book::Openings;
use crate::testing::matches::config::Storage;
use crate::testing::matches::stats::{EloModel, Sprt};

const ANNOTATIONS: [(&str, Annotation); 6] = [
    ("timeleft", Annotation::TimeLeft),
    ("nodes", Annotation::Nodes),
    ("seldepth", Annotation::SelectiveDepth),
    ("nps", Annotation::NodesPerSecond),
    ("hashfull", Annotation::HashFull),
    ("tbhits", Annotation::TablebaseHits),
];

pub fn openings(flag: &Flag<'_>) -> anyhow::Result<Openings> {
    let (file, fields) = flag.file_and_fields();
    let mut openings = Openings { file: file.map(Into::into), ..Openings::default() };
    for field in fields {
        match field.key {
            "format" => openings.format = Some(field.choice(&[("epd", BookFormat::Epd), ("pgn", BookFormat::Pgn)])?),
            "order" => openings.is_shuffled = field.choice(&[("sequential", false), ("random", true)])?,
            "plies" => openings.plies = Some(field.count_in(..=20_000, "a whole number up to 20000")?),
            "start" => openings.skipped = field.count::<u64>(1)? - 1,
            "policy" => field.choice(&[("default", ()), ("round", ())])?,
            _ => return Err(field.unsupported("file, format, order, plies, start and policy")),
        }
    }
    let wants_book = openings.format.is_some() || flag.fields().any(|field| field.key == "file");
    ensure!(openings.file.is_some() || !wants_book, "file= is missing");
    Ok(openings)
}

pub fn sprt(flag: &Flag<'_>) -> anyhow::Result<Sprt> {
    let mut sprt = Sprt { elo0: 0.0, elo1: 5.0, alpha: 0.05, beta: 0.05, model: EloModel::Normalized };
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

pub fn pgn_output(flag: &Flag<'_>, storage: &mut Storage) -> anyhow::Result<()> {
    let (file, fields) = flag.file_and_fields();
    let file = file.context("file= is missing")?;
    storage.pgn = Some(if file == "-" && cfg!(unix) { "/dev/stdout" } else { file }.into());
    let style = &mut storage.pgn_style;
    for field in fields {
        match field.key {
            "notation" => style.uses_coordinates = field.choice(&[("san", false), ("uci", true)])?,
            "min" => style.is_minimal = field.is_on()?,
            "append" => storage.replaces_pgn = !field.is_on()?,
            // cutechess-cli's "finished games only": no other kind is written.
            "fi" => {}
            key => {
                let Some(&(_, annotation)) = ANNOTATIONS.iter().find(|(name, _)| *name == key) else {
                    let names = ANNOTATIONS.map(|(name, _)| name).join(", ");
                    return Err(field.unsupported(&format!("file, notation, min, fi, append, {names}")));
                };
                if field.is_on()? {
                    style.annotations.push(annotation);
                }
            }
        }
    }
    Ok(())
}
