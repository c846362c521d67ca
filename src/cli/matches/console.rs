//! What a match prints and logs as its games begin and end.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Context;

use super::display::Display;
use super::log::Log;
use super::pace::PaceBar;
use crate::cli::kinds;
use crate::support::files::{Output, is_stream};
use crate::testing::matches::convention::Convention;
use crate::testing::matches::ranking::Endings;
use crate::testing::matches::scores::Scores;
use crate::testing::matches::text::{self, TextLayout};
use crate::testing::matches::{GameRecord, MatchEvent};

/// How often the summary and the report are brought up to date.
const SAVE_EVERY: Duration = Duration::from_secs(30);

/// Follows the PGN file as it grows, for fishtest.
struct PgnChecksum {
    name: String,
    file: File,
    hasher: crc32fast::Hasher,
}

impl PgnChecksum {
    fn line(&mut self) -> anyhow::Result<String> {
        let mut buffer = vec![0; 1 << 16];
        while let length @ 1.. = self.file.read(&mut buffer)? {
            self.hasher.update(&buffer[..length]);
        }
        Ok(format!("File {} has CRC32: {:#x}\n", self.name, self.hasher.clone().finalize()))
    }
}

pub struct Console<'a> {
    display: &'a Display,
    log: Log,
    epd: Option<File>,
    checksum: Option<PgnChecksum>,
    bar: PaceBar,
    saved: Instant,
    pub endings: Endings,
    pub has_warned: bool,
}

impl<'a> Console<'a> {
    pub fn open(
        display: &'a Display,
        log: Log,
        pgn: Option<&Path>,
        inputs: &[&Path],
        scores: &Scores,
    ) -> anyhow::Result<Self> {
        let open_epd = |(path, appends): &(std::path::PathBuf, bool)| {
            Output::open(path, kinds::POSITIONS, inputs, *appends || scores.game_count() > 0)
        };
        let follow = |path: &Path| {
            File::open(path).map(|file| PgnChecksum {
                name: path.display().to_string(),
                file,
                hasher: crc32fast::Hasher::new(),
            })
        };
        Ok(Console {
            display,
            log,
            epd: display.epd.as_ref().map(open_epd).transpose()?,
            checksum: pgn.filter(|path| display.shows_pgn_checksum && !is_stream(path)).map(follow).transpose()?,
            bar: PaceBar::new(scores)?,
            saved: Instant::now(),
            endings: Endings::default(),
            has_warned: false,
        })
    }

    pub fn hear(&mut self, event: MatchEvent<'_>, scores: &Scores) -> anyhow::Result<()> {
        let shown = match event {
            MatchEvent::Started(_) if self.display.convention.is_zeka() => return Ok(()),
            MatchEvent::Started(fixture) => text::start_line(fixture, scores) + "\n",
            MatchEvent::Ended(game) => self.game_ended(game, scores)?,
        };
        self.bar.suspend(&mut || self.display.print(&shown))
    }

    /// Tells what the engines did wrong, and returns the part of that for standard output.
    fn warn(&mut self, game: &GameRecord, scores: &Scores) -> String {
        if let Some(forfeit) = &game.conclusion.forfeit {
            let name = &scores.plan.names[game.fixture.players[forfeit.side]];
            let mut text = format!("warning: game {}: {name} {}", game.fixture.number, forfeit.cause);
            let lines: String = forfeit.last_lines.iter().map(|line| format!("\n  {line}")).collect();
            text += &format!("; its last lines:{lines}");
            self.log.write(&text);
            // fishtest counts a forfeit for each line that mentions one.
            if !self.display.is_for_test_framework {
                self.bar.note(&text);
            }
        }
        let mut shown = String::new();
        for [fault, line, position, moves] in &game.warnings {
            let parts = [
                format!("Warning; {fault}"),
                format!("Info; {line}"),
                format!("Position; {position}"),
                format!("Moves; {moves}"),
            ];
            let text = parts.join(if self.display.is_for_test_framework { " :: " } else { "\n" });
            self.log.write(&text);
            shown += &(text + "\n");
        }
        self.has_warned |= game.conclusion.forfeit.is_some() || !shown.is_empty();
        shown
    }

    fn is_rating_due(&self, game: &GameRecord, scores: &Scores) -> bool {
        let Display { convention, rating_interval, .. } = *self.display;
        let number = game.fixture.number;
        if convention == Convention::Fastchess && scores.plan.counts_pairs {
            scores.has_whole_pair(number) && number.div_ceil(2).is_multiple_of(rating_interval)
        } else {
            scores.game_count().is_multiple_of(rating_interval)
        }
    }

    fn game_ended(&mut self, game: &GameRecord, scores: &Scores) -> anyhow::Result<String> {
        let display = self.display;
        self.endings.add(game);
        let mut shown = self.warn(game, scores);
        if let Some(file) = &mut self.epd {
            file.write_all(text::last_position(game, display.convention).as_bytes())
                .context("cannot write to -epdout")?;
        }
        shown.extend(self.checksum.as_mut().map(PgnChecksum::line).transpose()?);
        let line = text::game_line(game, scores);
        self.log.write(&line);
        shown += &(line + "\n");
        if display.logs_latency {
            self.log.write(&text::latency_line(game, scores));
        }
        let is_due = |interval: u64| scores.game_count().is_multiple_of(interval);
        let has_score = display.convention != Convention::Cutechess || scores.plan.names.len() == 2;
        let ends_score = !display.convention.is_zeka() && scores.is_finished();
        if display.layout != TextLayout::Fastchess && has_score && (is_due(display.score_interval) || ends_score) {
            shown += &(text::score_line(scores, game.fixture.pairing) + "\n");
        }
        if self.is_rating_due(game, scores) && !scores.is_finished() {
            shown += &display.results(scores, &self.endings);
        }
        if is_due(display.outcome_interval) && !scores.is_finished() {
            shown += &self.endings.text(&scores.plan.names);
        }
        self.bar.update(scores);
        if self.saved.elapsed() >= SAVE_EVERY {
            display.save(scores, false)?;
            self.saved = Instant::now();
            self.bar.note_if_hidden(scores);
        }
        Ok(shown)
    }
}
