//! `zeka pgn convert`.

use std::io::{self, Write};

use anyhow::bail;

use super::findings::Checked;
use super::{Files, OutputMoves};
use crate::cli::{Verdict, progress};
use crate::game::messages::Lang;
use crate::records::arbiter::{self, FileItem};
use crate::records::read::MoveDialect;

/// Write games as standard PGN or PDN, in Turkish notation or with UCI moves
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    files: Files,
    /// How to write the moves
    #[arg(long, ignore_case = true)]
    to: Form,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Form {
    /// English letters; in draughts, PDN
    #[value(alias = "pdn")]
    En,
    Tr,
    /// As the protocols spell moves
    Uci,
    /// Othello and Reversi: each game's squares on one line
    Transcript,
}

pub fn run(args: &Args, lang: Lang) -> anyhow::Result<Verdict> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    let totals = args.files.check_each(lang, &mut |checked| {
        for line in checked.objections(lang) {
            progress::note(line);
        }
        let moves = match args.to {
            Form::En => OutputMoves::En,
            Form::Tr => OutputMoves::Tr,
            Form::Uci => OutputMoves::Uci,
            Form::Transcript => return write_transcript(&checked, &mut out),
        };
        if let Ok(text) = arbiter::convert(&checked.item, &checked.report, moves.format()) {
            out.write_all(text.as_bytes())?;
        }
        Ok(())
    })?;
    out.flush()?;
    totals.verdict(lang)
}

fn write_transcript(checked: &Checked<'_>, out: &mut dyn Write) -> anyhow::Result<()> {
    let report = &checked.report;
    let has_transcript = MoveDialect::of(report.game) == MoveDialect::Transcript && checked.tag("FEN").is_none();
    let (FileItem::Game(sheet), true) = (&checked.item, has_transcript) else {
        bail!("{}, line {}: a transcript is a game of Othello or Reversi from its start", checked.file, report.line);
    };
    if let Ok(text) = arbiter::transcript(sheet, report) {
        out.write_all(text.as_bytes())?;
    }
    Ok(())
}
