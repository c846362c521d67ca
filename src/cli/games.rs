//! `zeka games`.

use std::io::{self, Write};

use super::Verdict;
use crate::catalogue;

/// List every game with its English and Turkish name
#[derive(clap::Args)]
pub struct Args {
    /// Print a JSON array of {id, name, name_tr, start}
    #[arg(long)]
    json: bool,
}

#[derive(serde::Serialize)]
struct Listing {
    id: &'static str,
    name: &'static str,
    name_tr: &'static str,
    start: String,
}

pub fn run(args: Args) -> anyhow::Result<Verdict> {
    let mut out = io::stdout().lock();
    if args.json {
        let listings: Vec<Listing> = catalogue::all()
            .map(|game| Listing { id: game.id, name: game.name, name_tr: game.name_tr, start: game.driver().fen() })
            .collect();
        writeln!(out, "{}", serde_json::to_string(&listings)?)?;
    } else {
        for game in catalogue::all() {
            writeln!(out, "{:<24} {:<32} {}", game.id, game.name, game.name_tr)?;
        }
    }
    Ok(Verdict::Done)
}
