//! Going through the files on the command line, a checked game at a time.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::ValueEnum;
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::RuleSet;
use super::findings::Checked;
use crate::catalogue;
use crate::cli::{Verdict, progress};
use crate::game::messages::{Lang, Say, Text};
use crate::records::arbiter::{self, FileItem, Options};
use crate::records::named_game;
use crate::records::notation::Notation;
use crate::records::read::ReadError;
use crate::support::files::open_input;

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
    /// What is played where there is no Variant tag [default: chess; draughts for *.pdn, Othello for *.obf, ID for ID.epd]
    #[arg(long, value_name = "ID")]
    game: Option<String>,
    /// Such as windows-1254, latin1 or utf-16le [default: Unicode, or else a guess from the text]
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    encoding: Option<&'static Encoding>,
}

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    // People write latin-1 and cp-1254 too.
    let labels = [name.to_owned(), name.replace(['-', '_'], ""), name.replace('_', "-")];
    labels
        .iter()
        .find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()))
        .ok_or("no encoding has this name")
}

#[derive(Clone, Copy, ValueEnum)]
enum Letters {
    Auto,
    En,
    Tr,
}

#[derive(Default)]
pub struct FileTotals {
    pub items: u64,
    pub faulty: u64,
    pub with_warnings: u64,
    unreadable_files: usize,
}

impl FileTotals {
    pub fn verdict(&self, lang: Lang) -> anyhow::Result<Verdict> {
        ensure!(self.unreadable_files == 0, lang.fill(Text::UnreadFiles, &[&self.unreadable_files]));
        Ok(if self.faulty > 0 { Verdict::Wrong } else { Verdict::Done })
    }
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

impl Files {
    /// The items of a file. If it cannot be opened, the error is its one item.
    fn read(&self, path: &Path, options: &Options) -> Box<dyn Iterator<Item = Result<FileItem, ReadError>>> {
        let open = || {
            let input =
                DecodeReaderBytesBuilder::new().encoding(self.encoding).utf8_passthru(true).build(open_input(path)?);
            arbiter::items(input, has_extension(path, "epd") || has_extension(path, "obf"), options.game)
        };
        open().unwrap_or_else(|error| Box::new(std::iter::once(Err(error))))
    }

    fn options(&self, path: &Path) -> anyhow::Result<Options> {
        let stem = path.file_stem().filter(|_| has_extension(path, "epd"));
        let by_name = catalogue::all().find(|game| stem.is_some_and(|stem| stem == game.id));
        let game = match &self.game {
            Some(name) => catalogue::find(name)?,
            None if has_extension(path, "pdn") => named_game::international_draughts(),
            None if has_extension(path, "obf") => named_game::othello(),
            None => by_name.unwrap_or_else(catalogue::chess),
        };
        let notation = match self.notation {
            Letters::Auto => None,
            Letters::En => Some(Notation::English),
            Letters::Tr => Some(Notation::Turkish),
        };
        Ok(Options { rules: self.rules.rules(), notation, game })
    }

    /// Gives `take` every game with its report. A file that cannot be read is named, and the others are still read.
    pub fn check_each(
        &self,
        lang: Lang,
        take: &mut dyn FnMut(Checked) -> anyhow::Result<()>,
    ) -> anyhow::Result<FileTotals> {
        let mut totals = FileTotals::default();
        for path in &self.paths {
            let options = self.options(path)?;
            let file = path.display().to_string();
            for item in self.read(path, &options) {
                let item = match item {
                    Ok(item) => item,
                    Err(error) => {
                        let message = lang.fill(Text::CannotRead, &[&file, &error.say(lang)]);
                        ensure!(self.paths.len() > 1, message);
                        progress::note(message);
                        totals.unreadable_files += 1;
                        break;
                    }
                };
                let report = arbiter::check(&item, &options);
                totals.items += 1;
                totals.faulty += u64::from(report.fault.is_some());
                totals.with_warnings += u64::from(!report.warnings.is_empty());
                take(Checked { file: &file, is_one_of_several: self.paths.len() > 1, item, report })?;
            }
        }
        Ok(totals)
    }

    /// About how many positions the games hold, if all the files can be read a second time.
    pub fn count_positions(&self) -> Option<u64> {
        let mut positions = 0;
        for path in &self.paths {
            if path == Path::new("-") || !path.is_file() {
                return None;
            }
            for item in self.read(path, &self.options(path).ok()?).map_while(Result::ok) {
                if let FileItem::Game(sheet) = item {
                    positions += sheet.main_line().count() as u64 + 1;
                }
            }
        }
        Some(positions)
    }
}
