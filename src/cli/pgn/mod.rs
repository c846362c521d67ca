//! `zeka pgn`: the arbiter.

mod annotate;
mod check;
mod files;
mod findings;

use std::io::{self, Write};

use anyhow::anyhow;
use clap::{Subcommand, ValueEnum};

use super::choices::{Language, RuleSet};
use super::{Verdict, progress};
use crate::catalogue;
use crate::game::Side;
use crate::game::messages::{Lang, Say, Text};
use crate::records::arbiter::{self, Spelling};
use crate::records::notation::Notation;
use crate::records::read::GameResult;
use files::Files;

/// Check, convert and annotate PGN, scoresheets and EPD, in English or Turkish notation
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
    /// The language of messages [default: the locale's]
    #[arg(long, global = true, ignore_case = true)]
    lang: Option<Language>,
}

#[derive(Subcommand)]
enum Command {
    Check(check::Args),
    /// Write games as standard PGN, in Turkish notation or with UCI moves
    Convert {
        #[command(flatten)]
        files: Files,
        /// How to write the moves
        #[arg(long, ignore_case = true)]
        to: Target,
    },
    Annotate(annotate::Args),
    Flag(FlagArgs),
}

/// Give the result when a player's flag falls in a position
#[derive(clap::Args)]
struct FlagArgs {
    /// Whose flag fell
    #[arg(ignore_case = true)]
    side: Player,
    /// The position on the board
    #[arg(long)]
    fen: String,
    /// FIDE's Laws, or the school primer's rules
    #[arg(long, default_value = "fide", ignore_case = true)]
    rules: RuleSet,
    /// What is being played
    #[arg(long, default_value = "chess", value_name = "ID")]
    game: String,
    /// Print {result, rule, reason}
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    En,
    Tr,
    Uci,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Player {
    #[value(aliases = ["w", "beyaz"])]
    White,
    #[value(aliases = ["b", "siyah"])]
    Black,
}

impl Target {
    fn spelling(self) -> Spelling {
        match self {
            Target::En => Spelling::Algebraic(Notation::English),
            Target::Tr => Spelling::Algebraic(Notation::Turkish),
            Target::Uci => Spelling::Uci,
        }
    }
}

pub fn run(args: Args) -> anyhow::Result<Verdict> {
    let lang = Language::or_locale(args.lang);
    match args.command {
        Command::Check(args) => check::run(&args, lang),
        Command::Convert { files, to } => convert(&files, to.spelling(), lang),
        Command::Annotate(args) => annotate::run(&args, lang),
        Command::Flag(args) => flag(&args, lang),
    }
}

fn convert(files: &Files, spelling: Spelling, lang: Lang) -> anyhow::Result<Verdict> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    let tally = files.check_each(lang, |checked| {
        checked.objections(lang).into_iter().for_each(progress::note);
        if let Ok(text) = arbiter::convert(&checked.item, &checked.report, spelling) {
            out.write_all(text.as_bytes())?;
        }
        Ok(())
    })?;
    out.flush()?;
    tally.verdict(lang)
}

fn flag(args: &FlagArgs, lang: Lang) -> anyhow::Result<Verdict> {
    let side = if args.side == Player::White { Side::White } else { Side::Black };
    let (ruling, repairs) = arbiter::flag_fall(catalogue::find(&args.game)?, &args.fen, args.rules.rules(), side)
        .map_err(|error| anyhow!(lang.fill(Text::BadFen, &[&error])))?;
    repairs.iter().for_each(|repair| progress::note(lang.fill(Text::FenRepaired, &[repair])));
    let (result, reason) = (GameResult::of_winner(ruling.winner).text(), ruling.say(lang));
    let line = if args.json {
        serde_json::json!({"result": result, "rule": ruling.reason.code(), "reason": reason}).to_string()
    } else {
        format!("{result} ({reason})")
    };
    writeln!(io::stdout(), "{line}")?;
    Ok(Verdict::Done)
}
