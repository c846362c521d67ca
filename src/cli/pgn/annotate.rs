//! `zeka pgn annotate`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{anyhow, bail};
use indicatif::ProgressBar;

use super::files::FileTotals;
use super::{Files, OutputMoves};
use crate::cli::{Verdict, kinds, paths, progress};
use crate::game::limits::Limits;
use crate::game::messages::{Lang, Say, Text};
use crate::records::arbiter::FileItem;
use crate::records::arbiter::annotate::{Analysts, PendingGame, html};
use crate::support::files::Output;
use crate::support::system::core_count;

const DEFAULT_NODES: u64 = 200_000;
/// Games are gathered until each thread has this many positions, so that few threads wait at the end of a batch.
const POSITIONS_PER_THREAD: usize = 16;

/// Mark inaccuracies, mistakes and blunders, with the better line
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    files: Files,
    /// Also write one page with an evaluation graph and diagrams
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// How to write the moves
    #[arg(long, default_value = "en", ignore_case = true)]
    to: OutputMoves,
    /// Nodes to search in each position [default: 200000, if no other limit is given]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Depth to search in each position
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100))]
    depth: Option<u32>,
    /// Milliseconds to search in each position; the marks then differ from run to run
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..=3_600_000))]
    movetime: Option<u64>,
    /// Threads to search on [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

pub fn run(args: &Args, lang: Lang) -> anyhow::Result<Verdict> {
    let Some(path) = &args.html else { return annotate(args, lang, None)?.verdict(lang) };
    let output = Output::claim(path, kinds::ANNOTATED_PAGE, &paths(&args.files.paths))?;
    if path == Path::new("-") {
        return write_page(args, lang, &mut io::stdout())?.verdict(lang);
    }
    // The page is kept only if all of it was made.
    let mut outcome = None;
    let saved = output.write(&mut |page| match outcome.insert(write_page(args, lang, page)) {
        Ok(_) => Ok(()),
        Err(error) => Err(io::Error::other(error.to_string())),
    });
    let totals = outcome.transpose()?;
    saved?;
    totals.unwrap_or_default().verdict(lang)
}

fn write_page(args: &Args, lang: Lang, page: &mut dyn Write) -> anyhow::Result<FileTotals> {
    page.write_all(html::beginning(lang).as_bytes())?;
    let totals = annotate(args, lang, Some(page))?;
    if totals.items == 0 {
        totals.verdict(lang)?;
    }
    page.write_all(html::END.as_bytes())?;
    Ok(totals)
}

fn annotate(args: &Args, lang: Lang, page: Option<&mut dyn Write>) -> anyhow::Result<FileTotals> {
    let threads = args.threads.map_or_else(core_count, usize::from);
    let move_time = args.movetime.map(Duration::from_millis);
    let limits = Limits { nodes: args.nodes, depth: args.depth, move_time, ..Limits::default() };
    let limits = if limits.is_finite() { limits } else { Limits::nodes(DEFAULT_NODES) };
    let total = args.files.count_positions();
    let mut batch = Batch {
        analysts: Analysts::new(threads, limits),
        waiting: Vec::new(),
        bar: progress::bar(total.unwrap_or(0)),
        prints_pgn: args.html.as_deref() != Some(Path::new("-")),
        page,
        written: 0,
    };
    let totals = args.files.check_each(lang, &mut |checked| {
        for line in checked.objections(lang) {
            batch.bar.suspend(|| progress::note(line));
        }
        let FileItem::Game(sheet) = checked.item else { bail!(lang.fill(Text::NotGames, &[&checked.file])) };
        let positions = sheet.main_line().count() as u64 + 1;
        if total.is_none() {
            batch.bar.inc_length(positions);
        }
        match PendingGame::new(sheet, checked.report, args.to.format()) {
            Ok(pending) => batch.waiting.push(pending),
            Err(_) => batch.bar.inc(positions),
        }
        let is_full = batch.waiting.iter().map(PendingGame::positions).sum::<usize>() >= threads * POSITIONS_PER_THREAD;
        if is_full { batch.finish(lang) } else { Ok(()) }
    })?;
    batch.finish(lang)?;
    batch.bar.finish_and_clear();
    Ok(totals)
}

/// The games that wait for the engines, and where they go afterwards.
struct Batch<'a> {
    analysts: Analysts,
    waiting: Vec<PendingGame>,
    bar: ProgressBar,
    prints_pgn: bool,
    page: Option<&'a mut dyn Write>,
    written: u64,
}

impl Batch<'_> {
    fn finish(&mut self, lang: Lang) -> anyhow::Result<()> {
        for game in self.analysts.annotate(std::mem::take(&mut self.waiting), &|| self.bar.inc(1))? {
            self.written += 1;
            if let Some(page) = &mut self.page {
                page.write_all(html::section(&game, self.written, lang).as_bytes())?;
            }
            if self.prints_pgn {
                let pgn = game.pgn(lang).map_err(|fault| anyhow!(fault.say(lang)))?;
                match self.bar.suspend(|| io::stdout().write_all(pgn.as_bytes())) {
                    // The page is still wanted when the reader of the PGN has seen enough.
                    Err(error) if error.kind() == io::ErrorKind::BrokenPipe && self.page.is_some() => {
                        self.prints_pgn = false;
                    }
                    other => other?,
                }
            }
        }
        Ok(())
    }
}
