//! Going through the files on the command line, a checked game at a time.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::ValueEnum;

use super::RuleSet;
use super::findings::Checked;
use crate::catalogue;
use crate::cli::{Verdict, progress};
use crate::game::messages::{Lang, Say, Text};
use crate::records::arbiter::{self, Item, Options};
use crate::records::notation::Notation;
use crate::records::read::ReadError;

#[derive(clap::Args)]
pub struct Files {
    /// PGN, bare scoresheets or EPD; - is standard input
    #[arg(required = true, value_name = "FILE")]
    pub paths: Vec<PathBuf>,
    /// The piece letters: K Q R B N, or Ş V K F A; auto decides for each game
    #[arg(long, default_value = "auto", ignore_case = true)]
    notation: Letters,
    /// FIDE's Laws, or the school primer's rules
    #[arg(long, default_value = "fide", ignore_case = true)]
    rules: RuleSet,
    /// What is played where there is no Variant tag [default: chess, or ID for a file named ID.epd]
    #[arg(long, value_name = "ID")]
    game: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Letters {
    Auto,
    En,
    Tr,
}

#[derive(Default)]
pub struct Tally {
    pub items: u64,
    pub faulty: u64,
    pub with_warnings: u64,
    unreadable_files: usize,
}

impl Tally {
    pub fn verdict(&self, lang: Lang) -> anyhow::Result<Verdict> {
        ensure!(self.unreadable_files == 0, lang.fill(Text::UnreadFiles, &[&self.unreadable_files]));
        Ok(if self.faulty > 0 { Verdict::Wrong } else { Verdict::Done })
    }
}

fn is_named_epd(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("epd"))
}

fn read(path: &Path, options: &Options) -> Box<dyn Iterator<Item = Result<Item, ReadError>>> {
    let input: io::Result<Box<dyn Read>> =
        if path == Path::new("-") { Ok(Box::new(io::stdin())) } else { File::open(path).map(|f| Box::new(f) as _) };
    let items =
        input.map_err(ReadError::from).and_then(|input| arbiter::items(input, is_named_epd(path), options.game));
    items.unwrap_or_else(|error| Box::new(std::iter::once(Err(error))))
}

impl Files {
    fn options(&self, path: &Path) -> anyhow::Result<Options> {
        let stem = path.file_stem().filter(|_| is_named_epd(path));
        let by_name = catalogue::all().find(|game| stem.is_some_and(|stem| stem == game.id));
        let game = self.game.as_deref().map(catalogue::find).transpose()?.or(by_name).unwrap_or_else(catalogue::chess);
        let notation = [None, Some(Notation::English), Some(Notation::Turkish)][self.notation as usize];
        Ok(Options { rules: self.rules.rules(), notation, game })
    }

    /// Gives `take` every game with its report. A file that cannot be read is named, and the others are still read.
    pub fn check_each(&self, lang: Lang, mut take: impl FnMut(Checked) -> anyhow::Result<()>) -> anyhow::Result<Tally> {
        let mut tally = Tally::default();
        for path in &self.paths {
            let (options, file) = (self.options(path)?, path.display().to_string());
            for item in read(path, &options) {
                let item = match item {
                    Ok(item) => item,
                    Err(error) => {
                        let message = lang.fill(Text::CannotRead, &[&file, &error.say(lang)]);
                        ensure!(self.paths.len() > 1, message);
                        progress::note(message);
                        tally.unreadable_files += 1;
                        break;
                    }
                };
                let report = arbiter::check(&item, &options);
                tally.items += 1;
                tally.faulty += u64::from(report.fault.is_some());
                tally.with_warnings += u64::from(!report.warnings.is_empty());
                take(Checked { file: &file, is_one_of_several: self.paths.len() > 1, item, report })?;
            }
        }
        Ok(tally)
    }

    /// About how many positions the games hold, if all the files can be read a second time.
    pub fn count_positions(&self) -> Option<u64> {
        let in_file = |path: &PathBuf| {
            let options = self.options(path).ok().filter(|_| path != Path::new("-") && path.is_file())?;
            let positions = |item| if let Item::Game(sheet) = item { sheet.main_line().count() as u64 + 1 } else { 0 };
            Some(read(path, &options).map_while(Result::ok).map(positions).sum::<u64>())
        };
        self.paths.iter().map(in_file).sum()
    }
}
