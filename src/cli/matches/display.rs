//! What a match is to show, and the summary and the report that it leaves.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};

use super::groups;
use super::words::Flag;
use crate::cli::{kinds, progress};
use crate::support::files::{Output, is_stream};
use crate::testing::matches::convention::Convention;
use crate::testing::matches::ranking::{Endings, RankingFormat};
use crate::testing::matches::scores::Scores;
use crate::testing::matches::text::{self, TextLayout};
use crate::testing::matches::{report, summary};

#[derive(Clone, Debug, Default)]
pub struct Display {
    pub convention: Convention,
    /// Whether the line is valid for both of the other programs.
    pub is_ambiguous: bool,
    pub layout: TextLayout,
    /// Games, or in fastchess pairs, between two printings of the results; 0 for none.
    pub rating_interval: u64,
    pub score_interval: u64,
    pub outcome_interval: u64,
    pub ranking: RankingFormat,
    pub json: Option<PathBuf>,
    pub report: Option<PathBuf>,
    /// With whether it is added to.
    pub epd: Option<(PathBuf, bool)>,
    pub log: Option<PathBuf>,
    pub replaces_log: bool,
    /// Whether the log gets every line to and from the engines.
    pub logs_all_lines: bool,
    pub logs_latency: bool,
    pub shows_pgn_checksum: bool,
    /// Whether a warning keeps to one line, for the programs that read it.
    pub is_for_test_framework: bool,
    /// Whether a warning ends the match.
    pub is_strict: bool,
    /// `json` and `report`, once they are claimed.
    pub outputs: ResultFiles,
}

#[derive(Clone, Debug, Default)]
pub struct ResultFiles {
    json: Option<Output>,
    report: Option<Output>,
}

impl Display {
    /// Takes the defaults of a program.
    pub fn follow(&mut self, convention: Convention) {
        self.convention = convention;
        self.score_interval = 1;
        (self.layout, self.rating_interval) = match convention {
            Convention::Zeka => (TextLayout::Both, 20),
            Convention::Fastchess => (TextLayout::Fastchess, 10),
            Convention::Cutechess => (TextLayout::Cutechess, 0),
        };
    }

    /// Takes in a flag about what is shown. False if it is none.
    pub fn take(&mut self, flag: &Flag<'_>, counts_games: &mut bool) -> anyhow::Result<bool> {
        let (file, fields) = flag.file_and_fields();
        let only = |key: &str| match flag.fields().collect::<Vec<_>>()[..] {
            [field] if field.key == key => Ok(field),
            [field, ..] => Err(field.unsupported(key)),
            [] => bail!("{key}= is missing"),
        };
        match flag.name {
            "json" => self.json = Some(file.filter(|_| fields.is_empty()).context("it takes one file")?.into()),
            "report" => {
                ensure!(!flag.values.is_empty(), "a file is missing");
                self.report = file.map(Into::into).or(self.report.take());
                for field in fields {
                    ensure!(field.key == "penta", field.unsupported("file and penta"));
                    *counts_games = !field.is_on()?;
                }
            }
            "epdout" => self.epd = Some(groups::epd_output(flag)?),
            "log" => {
                self.log = file.map(Into::into);
                for field in fields {
                    match field.key {
                        "engine" => self.logs_all_lines |= field.is_on()?,
                        "level" => self.logs_all_lines |= field.text()? == "trace",
                        "append" => self.replaces_log = !field.is_on()?,
                        "realtime" => _ = field.is_on()?,
                        "compress" if field.is_on()? => progress::note("warning: the log is not compressed"),
                        "compress" => {}
                        _ => return Err(field.unsupported("file, engine, level, append, realtime and compress")),
                    }
                }
            }
            "debug" => self.logs_all_lines = flag.values == ["all"] || flag.switch()?,
            "show-latency" => self.logs_latency = flag.switch()?,
            "testEnv" => self.is_for_test_framework = flag.switch()?,
            "crc32" => self.shows_pgn_checksum = only("pgn")?.is_on()?,
            "output" => {
                self.layout = only("format")?
                    .choice(&[("fastchess", TextLayout::Fastchess), ("cutechess", TextLayout::Cutechess)])?;
            }
            "resultformat" => self.ranking = flag.single()?.text()?.parse()?,
            "ratinginterval" => self.rating_interval = flag.single()?.count(0)?,
            "scoreinterval" => self.score_interval = flag.single()?.count(0)?,
            "outcomeinterval" => self.outcome_interval = flag.single()?.count(0)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Refuses a summary or a report that could not be written, or would replace something else.
    pub fn claim_files(&mut self, inputs: &[&Path]) -> io::Result<()> {
        let claim = |path: &Option<PathBuf>, kind| path.as_deref().map(|path| Output::claim(path, kind, inputs));
        claim(&self.epd.clone().map(|(path, _)| path), kinds::POSITIONS).transpose()?;
        self.outputs = ResultFiles {
            json: claim(&self.json, kinds::MATCH_JSON).transpose()?,
            report: claim(&self.report, kinds::MATCH_REPORT).transpose()?,
        };
        Ok(())
    }

    /// Writes the summary and the report. Before the end, only to plain files, where they replace the last ones.
    pub fn save(&self, scores: &Scores, is_last: bool) -> anyhow::Result<()> {
        let is_due = |output: &&Output| is_last || !is_stream(output.path());
        if let Some(output) = self.outputs.json.as_ref().filter(is_due) {
            output.save((summary::to_json(scores)? + "\n").as_bytes())?;
        }
        if let Some(output) = self.outputs.report.as_ref().filter(is_due) {
            output.save(report::html(scores).as_bytes())?;
        }
        Ok(())
    }

    /// Writes the files, then prints the results.
    pub fn conclude(&self, scores: &Scores, endings: &Endings) -> anyhow::Result<()> {
        self.save(scores, true)?;
        self.print(&self.results(scores, endings))
    }

    pub fn results(&self, scores: &Scores, endings: &Endings) -> String {
        text::block(scores, self.layout, &self.ranking, endings)
    }

    /// Standard output is left to a file that is sent there.
    pub fn print(&self, text: &str) -> anyhow::Result<()> {
        if [&self.json, &self.report].into_iter().flatten().any(|path| path == Path::new("-")) {
            progress::note(text.trim_end());
            return Ok(());
        }
        Ok(io::stdout().write_all(text.as_bytes())?)
    }
}
