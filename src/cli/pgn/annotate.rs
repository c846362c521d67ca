//! `zeka pgn annotate`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};
use indicatif::ProgressBar;

use super::files::FileTotals;
use super::{Files, OutputMoves};
use crate::catalogue::GameInfo;
use crate::cli::consulting::EngineArgs;
use crate::cli::{Verdict, kinds, paths, progress};
use crate::game::limits::Limits;
use crate::game::messages::{Lang, Say, Text};
use crate::game::score::Score;
use crate::records::arbiter::FileItem;
use crate::records::arbiter::annotate::{Analyst, Analysts, OwnAnalyst, PendingGame, html};
use crate::support::files::Output;
use crate::testing::client::{Answer, Consultant};

const DEFAULT_NODES: u64 = 200_000;
/// Games are gathered until each thread has this many positions, so that few threads wait at the end of a batch.
const POSITIONS_PER_THREAD: usize = 16;

/// Review games: mistakes with the better line, accuracy, and puzzles
#[derive(clap::Args)]
#[command(after_help = "Without a limit, each position gets 200000 nodes.")]
pub struct Args {
    #[command(flatten)]
    files: Files,
    /// Also write one page with an evaluation graph and diagrams
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// How to write the moves
    #[arg(long, default_value = "en", ignore_case = true)]
    to: OutputMoves,
    #[command(flatten)]
    engine: EngineArgs,
    /// Folders of Syzygy tables for the engine
    #[arg(long, value_name = "FOLDERS")]
    syzygy: Option<String>,
    /// Print a JSON object for each game in place of the PGN
    #[arg(long)]
    json: bool,
    /// Also write, as EPD, the mistakes that have one clear answer
    #[arg(long, value_name = "FILE")]
    puzzles: Option<PathBuf>,
}

impl Analyst for Consultant {
    fn search(&mut self, game: &'static GameInfo, fen: &str, moves: &[String]) -> anyhow::Result<(Score, Vec<String>)> {
        let place = || format!("in {fen}, after {} more plies", moves.len());
        let Answer { best, info, .. } =
            self.ask(game, fen, moves)?.map_err(|fault| anyhow!("the engine {fault} {}", place()))?;
        let line = Some(info.line()).filter(|line| line.first() == Some(&best.as_str())).unwrap_or(vec![&best]);
        let score = info.score.with_context(|| format!("the engine gave no score {}", place()))?;
        Ok((score, line.into_iter().map(str::to_owned).collect()))
    }
}

impl Args {
    fn analysts(&self) -> anyhow::Result<Analysts> {
        let limits = self.engine.limits(Limits::nodes(DEFAULT_NODES));
        if self.engine.engine.is_none() && self.engine.options.is_empty() && self.syzygy.is_none() {
            let own = |_| Box::new(OwnAnalyst::new(limits.clone())) as Box<dyn Analyst>;
            return Ok(Analysts((0..self.engine.concurrency()).map(own).collect()));
        }
        for folder in self.syzygy.iter().flat_map(std::env::split_paths) {
            ensure!(folder.is_dir(), "--syzygy {} is not a folder", folder.display());
        }
        let tables = self.syzygy.clone().map(|folders| ("SyzygyPath".to_owned(), folders));
        let consultants = self.engine.consultants(&limits, tables)?;
        Ok(Analysts(consultants.into_iter().map(|engine| Box::new(engine) as Box<dyn Analyst>).collect()))
    }
}

pub fn run(args: &Args, lang: Lang) -> anyhow::Result<Verdict> {
    ensure!(args.html.is_none() || args.html != args.puzzles, "--html and --puzzles name the same file");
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
    let threads = args.engine.concurrency();
    let inputs = paths(&args.files.paths);
    let puzzles = args.puzzles.as_deref().map(|path| Output::claim(path, kinds::PUZZLES, &inputs)).transpose()?;
    let total = args.files.count_positions();
    let mut batch = Batch {
        analysts: args.analysts()?,
        puzzles: puzzles.as_ref().map(|_| String::new()),
        is_json: args.json,
        waiting: Vec::new(),
        bar: progress::bar(total.unwrap_or(0)),
        prints_games: ![&args.html, &args.puzzles].iter().any(|path| path.as_deref() == Some(Path::new("-"))),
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
    if let (Some(output), Some(lines)) = (puzzles.filter(|_| totals.items > 0), batch.puzzles) {
        output.save(lines.as_bytes())?;
    }
    Ok(totals)
}

/// The games that wait for the engines, and where they go afterwards.
struct Batch<'a> {
    analysts: Analysts,
    waiting: Vec<PendingGame>,
    bar: ProgressBar,
    /// The lines so far, if they are wanted.
    puzzles: Option<String>,
    is_json: bool,
    prints_games: bool,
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
            if let Some(lines) = &mut self.puzzles {
                lines.extend(self.analysts.puzzles(&game)?);
            }
            if self.prints_games {
                let pgn = match self.is_json {
                    true => format!("{}\n", game.json()),
                    false => game.pgn(lang).map_err(|fault| anyhow!(fault.say(lang)))?,
                };
                match self.bar.suspend(|| io::stdout().write_all(pgn.as_bytes())) {
                    // The files are still wanted when the reader of the games has seen enough.
                    Err(error)
                        if error.kind() == io::ErrorKind::BrokenPipe
                            && (self.page.is_some() || self.puzzles.is_some()) =>
                    {
                        self.prints_games = false;
                    }
                    other => other?,
                }
            }
        }
        Ok(())
    }
}
