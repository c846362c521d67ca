//! `zeka pgn convert`.

use std::io::{self, Write};

use super::{Files, OutputMoves};
use crate::cli::{Verdict, progress};
use crate::game::messages::Lang;
use crate::records::arbiter;

/// Write games as standard PGN, in Turkish notation or with UCI moves
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    files: Files,
    /// How to write the moves
    #[arg(long, ignore_case = true)]
    to: OutputMoves,
}

pub fn run(args: &Args, lang: Lang) -> anyhow::Result<Verdict> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    let totals = args.files.check_each(lang, &mut |checked| {
        for line in checked.objections(lang) {
            progress::note(line);
        }
        if let Ok(text) = arbiter::convert(&checked.item, &checked.report, args.to.format()) {
            out.write_all(text.as_bytes())?;
        }
        Ok(())
    })?;
    out.flush()?;
    totals.verdict(lang)
}
