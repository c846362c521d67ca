//! `zeka pgn flag`.

use std::io::{self, Write};

use anyhow::anyhow;
use clap::ValueEnum;

use super::RuleSet;
use crate::catalogue;
use crate::cli::{Verdict, progress};
use crate::game::Side;
use crate::game::messages::{Lang, Say, Text};
use crate::records::arbiter;
use crate::records::read::GameResult;

/// Give the result when a player's flag falls in a position
#[derive(clap::Args)]
pub struct Args {
    /// Whose flag fell
    #[arg(ignore_case = true)]
    side: FlagSide,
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

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum FlagSide {
    #[value(aliases = ["w", "beyaz"])]
    White,
    #[value(aliases = ["b", "siyah"])]
    Black,
}

pub fn run(args: &Args, lang: Lang) -> anyhow::Result<Verdict> {
    let side = if args.side == FlagSide::White { Side::White } else { Side::Black };
    let (ruling, repairs) = arbiter::flag_fall(catalogue::find(&args.game)?, &args.fen, args.rules.rules(), side)
        .map_err(|error| anyhow!(lang.phrase(Text::BadFen, &[&error])))?;
    for repair in &repairs {
        progress::note(lang.fill(Text::FenRepaired, &[repair]));
    }
    let result = GameResult::of_winner(ruling.winner).text();
    let reason = ruling.say(lang);
    let line = if args.json {
        serde_json::json!({"result": result, "rule": ruling.reason.code(), "reason": reason}).to_string()
    } else {
        format!("{result} ({reason})")
    };
    writeln!(io::stdout(), "{line}")?;
    Ok(Verdict::Done)
}
