//! What a match shows while it runs, and the files that it leaves: the log, the JSON summary and the report.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use indicatif::{ProgressBar, ProgressStyle};

use crate::cli::{kinds, progress};
use crate::support::files::{Output, is_stream};
use crate::testing::matches::scores::Scores;
use crate::testing::matches::text::{self, TextLayout};
use crate::testing::matches::{EngineLog, GameRecord, report, summary};

const RULE: &str = "--------------------------------------------------";
const DEFAULT_RATING_INTERVAL: u64 = 20;
/// How often the summary and the report are brought up to date.
const SAVE_EVERY: Duration = Duration::from_secs(30);

#[derive(Clone, Debug, Default)]
pub struct Display {
    pub layout: TextLayout,
    /// Games between two printings of the results; 0 for none.
    pub rating_interval: Option<u64>,
    pub score_interval: Option<u64>,
    pub json: Option<PathBuf>,
    pub report: Option<PathBuf>,
    pub log: Option<PathBuf>,
    /// Whether the log gets every line to and from the engines.
    pub logs_all_lines: bool,
    /// `json` and `report`, once they are claimed.
    pub outputs: ResultFiles,
}

#[derive(Clone, Debug, Default)]
pub struct ResultFiles {
    json: Option<Output>,
    report: Option<Output>,
}

impl Display {
    /// Refuses a summary or a report that could not be written, or would replace something else.
    pub fn claim_files(&mut self, inputs: &[&Path]) -> io::Result<()> {
        let claim = |path: &Option<PathBuf>, kind| path.as_deref().map(|path| Output::claim(path, kind, inputs));
        self.outputs = ResultFiles {
            json: claim(&self.json, kinds::MATCH_JSON).transpose()?,
            report: claim(&self.report, kinds::MATCH_REPORT).transpose()?,
        };
        Ok(())
    }

    /// Writes the summary and the report. Before the end, only to plain files, where they replace the last ones.
    fn save(&self, scores: &Scores, is_last: bool) -> anyhow::Result<()> {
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
    pub fn conclude(&self, scores: &Scores) -> anyhow::Result<()> {
        self.save(scores, true)?;
        self.print(&self.results(scores))
    }

    fn results(&self, scores: &Scores) -> String {
        format!("{RULE}\n{}\n{RULE}\n", text::results(scores, self.layout).join("\n"))
    }

    /// Standard output is left to a file that is sent there.
    fn print(&self, text: &str) -> anyhow::Result<()> {
        if [&self.json, &self.report].into_iter().flatten().any(|path| path == Path::new("-")) {
            progress::note(text.trim_end());
            return Ok(());
        }
        Ok(io::stdout().write_all(text.as_bytes())?)
    }

    pub fn open_log(&self, inputs: &[&Path]) -> io::Result<Log> {
        let Some(path) = &self.log else { return Ok(Log { file: None }) };
        Ok(Log { file: Some(Arc::new(Output::append(path, kinds::LOG, inputs)?)) })
    }
}

#[derive(Clone)]
pub struct Log {
    file: Option<Arc<File>>,
}

impl Log {
    /// A full disk must not cost a game, so a failed write is passed over.
    fn write(&self, text: &str) {
        if let Some(mut file) = self.file.as_deref() {
            let now = humantime::format_rfc3339_millis(SystemTime::now().max(SystemTime::UNIX_EPOCH));
            let _ = file.write_all(format!("{now} {text}\n").as_bytes());
        }
    }

    /// Sends the engines' talk to the log, or to standard error if there is none.
    pub fn engine_log(&self) -> EngineLog {
        let log = self.clone();
        Arc::new(move |engine, mark, line| {
            let text = format!("{engine} {mark} {line}");
            if log.file.is_some() { log.write(&text) } else { progress::note(text) }
        })
    }
}

pub struct Console {
    display: Display,
    log: Log,
    bar: ProgressBar,
    planned: Option<u64>,
    saved: Instant,
    started: Instant,
    /// The games that were played before this run.
    earlier_games: u64,
}

impl Console {
    pub fn open(display: &Display, log: Log, scores: &Scores) -> anyhow::Result<Console> {
        let planned = scores.plan.schedule.game_count(scores.shard);
        let bar = progress::bar(planned.unwrap_or(0));
        bar.set_style(ProgressStyle::with_template("{bar:20} {wide_msg}")?);
        let now = Instant::now();
        let earlier_games = scores.game_count();
        let console = Console { display: display.clone(), log, bar, planned, saved: now, started: now, earlier_games };
        console.update_bar(scores);
        Ok(console)
    }

    /// The games that the match will have had: as planned, or until the SPRT ends.
    fn expected_games(&self, scores: &Scores) -> Option<u64> {
        self.planned.into_iter().chain(games_to_bound(scores)).min()
    }

    fn time_left(&self, scores: &Scores) -> Option<Duration> {
        let games = scores.game_count();
        if games <= self.earlier_games {
            return None;
        }
        let seconds_per_game = self.started.elapsed().as_secs_f64() / (games - self.earlier_games) as f64;
        let seconds = (seconds_per_game * self.expected_games(scores)?.saturating_sub(games) as f64) as u64;
        Some(Duration::from_secs(if seconds < 3_600 { seconds } else { seconds / 60 * 60 }))
    }

    fn progress_line(&self, scores: &Scores) -> String {
        let games = scores.game_count();
        let left = match self.time_left(scores) {
            Some(time) => format!(", about {} left", humantime::format_duration(time)),
            None => String::new(),
        };
        let of = self.planned.map_or(String::new(), |planned| format!("/{planned}"));
        format!("{games}{of} games{left}; {}", text::brief(scores))
    }

    fn update_bar(&self, scores: &Scores) {
        if !self.bar.is_hidden() {
            self.bar.set_length(self.expected_games(scores).unwrap_or(u64::MAX));
            self.bar.set_position(scores.game_count());
            self.bar.set_message(self.progress_line(scores));
        }
    }

    pub fn game_ended(&mut self, game: &GameRecord, scores: &Scores) -> anyhow::Result<()> {
        if let Some(forfeit) = &game.conclusion.forfeit {
            let name = &scores.plan.names[game.fixture.players[forfeit.side]];
            let lines: String = forfeit.last_lines.iter().map(|line| format!("\n  {line}")).collect();
            let text =
                format!("warning: game {}: {name} {}; its last lines:{lines}", game.fixture.number, forfeit.cause);
            self.log.write(&text);
            self.bar.suspend(|| progress::note(text));
        }
        let Display { layout, rating_interval, score_interval, .. } = self.display;
        let is_due = |interval: u64| scores.game_count().is_multiple_of(interval);
        let mut shown = text::game_line(game, scores);
        self.log.write(&shown);
        shown.push('\n');
        if layout != TextLayout::Fastchess && is_due(score_interval.unwrap_or(1)) {
            shown += &(text::score_line(scores, game.fixture.pairing) + "\n");
        }
        if is_due(rating_interval.unwrap_or(DEFAULT_RATING_INTERVAL)) && !scores.is_finished() {
            shown += &self.display.results(scores);
        }
        self.bar.suspend(|| self.display.print(&shown))?;
        self.update_bar(scores);
        if self.saved.elapsed() >= SAVE_EVERY {
            self.display.save(scores, false)?;
            self.saved = Instant::now();
            if self.bar.is_hidden() {
                progress::note(self.progress_line(scores));
            }
        }
        Ok(())
    }
}

/// After how many games the LLR meets a bound, at its pace so far.
fn games_to_bound(scores: &Scores) -> Option<u64> {
    let (lower, upper) = scores.plan.sprt?.bounds();
    let llr = scores.llr()?;
    if llr == 0.0 || scores.shard.count() > 1 {
        return None;
    }
    let bound = if llr < 0.0 { lower } else { upper };
    Some((scores.game_count() as f64 * (bound / llr).clamp(1.0, 1e4)) as u64)
}

impl Drop for Console {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
