//! `zeka pgn`: the arbiter.

mod annotate;
mod check;
mod convert;
mod files;
mod findings;
mod flag;
mod json;

use clap::{Subcommand, ValueEnum};

use super::Verdict;
use super::choices::{Language, RuleSet};
use crate::records::arbiter::MoveFormat;
use crate::records::notation::Notation;
use files::Files;

/// Check, convert and annotate PGN, scoresheets and EPD, in English or Turkish notation
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: PgnCommand,
    /// The language of messages [default: the locale's]
    #[arg(long, global = true, ignore_case = true)]
    lang: Option<Language>,
}

#[derive(Subcommand)]
enum PgnCommand {
    Check(check::Args),
    Convert(convert::Args),
    Annotate(annotate::Args),
    Flag(flag::Args),
}

#[derive(Clone, Copy, ValueEnum)]
enum OutputMoves {
    En,
    Tr,
    Uci,
}

impl OutputMoves {
    fn format(self) -> MoveFormat {
        match self {
            OutputMoves::En => MoveFormat::Algebraic(Notation::English),
            OutputMoves::Tr => MoveFormat::Algebraic(Notation::Turkish),
            OutputMoves::Uci => MoveFormat::Uci,
        }
    }
}

pub fn run(args: Args) -> anyhow::Result<Verdict> {
    let lang = Language::or_locale(args.lang);
    match args.command {
        PgnCommand::Check(args) => check::run(&args, lang),
        PgnCommand::Convert(args) => convert::run(&args, lang),
        PgnCommand::Annotate(args) => annotate::run(&args, lang),
        PgnCommand::Flag(args) => flag::run(&args, lang),
    }
}
