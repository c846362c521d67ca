//! A match's progress bar, with the time left.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::cli::progress;
use crate::testing::matches::scores::Scores;
use crate::testing::matches::text;

pub struct PaceBar {
    bar: ProgressBar,
    planned: Option<u64>,
    started: Instant,
    /// The games that were played before this run.
    earlier_games: u64,
}

impl PaceBar {
    pub fn new(scores: &Scores) -> anyhow::Result<PaceBar> {
        let planned = scores.plan.schedule.game_count(scores.shard);
        let bar = progress::bar(planned.unwrap_or(0));
        bar.set_style(ProgressStyle::with_template("{bar:20} {wide_msg}")?);
        let pace = PaceBar { bar, planned, started: Instant::now(), earlier_games: scores.game_count() };
        pace.update(scores);
        Ok(pace)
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

    pub fn update(&self, scores: &Scores) {
        if !self.bar.is_hidden() {
            self.bar.set_length(self.expected_games(scores).unwrap_or(u64::MAX));
            self.bar.set_position(scores.game_count());
            self.bar.set_message(self.progress_line(scores));
        }
    }

    pub fn suspend(&self, print: &mut dyn FnMut() -> anyhow::Result<()>) -> anyhow::Result<()> {
        self.bar.suspend(print)
    }

    pub fn note(&self, text: &str) {
        self.bar.suspend(|| progress::note(text));
    }

    pub fn note_if_hidden(&self, scores: &Scores) {
        if self.bar.is_hidden() {
            progress::note(self.progress_line(scores));
        }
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

impl Drop for PaceBar {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
