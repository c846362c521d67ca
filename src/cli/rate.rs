//! `zeka rate`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Error, ensure};

use super::{Verdict, kinds, paths, progress};
use crate::support::files::{Output, open_input};
use crate::support::text::quoted;
use crate::testing::matches::stats::{EloModel, Sample, Sprt};
use crate::testing::ratings::text::{self, RatedPlayer};
use crate::testing::ratings::{self, Pool};

const MOST_REFUSALS_SHOWN: u64 = 20;
/// Up to so many players, the cross table is printed unasked.
const FEW_PLAYERS: usize = 12;
const EXAMPLES: &str = "\
Examples:
  zeka rate tournament.pgn --anchor Stockfish=3600 --plot ratings.svg
  zeka rate new-against-old.pgn --elo0 0 --elo1 5";

/// Fit ratings to the games of PGN files, all at once
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// PGN or PDN files; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Fix one player's rating [default: the mean is 0]
    #[arg(long, value_name = "NAME=ELO", value_parser = anchor)]
    anchor: Option<(String, f64)>,
    /// Fit White's advantage too, for games in which the colours were not swapped
    #[arg(long)]
    white_advantage: bool,
    /// Print the cross table of the best 40 [default: for up to 12 players]
    #[arg(long)]
    cross: bool,
    /// Also draw the ratings with their errors, as SVG
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// For two players: the LLR's lower hypothesis, for the one who is named first
    #[arg(long, value_name = "ELO", default_value_t = 0.0)]
    elo0: f64,
    /// The upper hypothesis
    #[arg(long, value_name = "ELO", default_value_t = 5.0)]
    elo1: f64,
    /// The unit of the two
    #[arg(long, default_value = "normalized", value_parser = ["normalized", "logistic"])]
    model: String,
    /// Print one JSON array
    #[arg(long)]
    json: bool,
}

fn anchor(text: &str) -> Result<(String, f64), &'static str> {
    let read = |(name, elo): (&str, &str)| {
        Some((name.trim().to_owned(), elo.trim().parse().ok().filter(|elo: &f64| elo.abs() <= 1e6)?))
    };
    text.rsplit_once('=').and_then(read).ok_or("write it as Stockfish=3600")
}

/// With the number of games and files that were refused.
fn read(files: &[PathBuf]) -> anyhow::Result<(Pool, u64)> {
    let mut pool = Pool::default();
    let mut refusals = 0;
    for path in files {
        let mut refuse = |reason: String| {
            refusals += 1;
            if refusals <= MOST_REFUSALS_SHOWN {
                progress::note(format_args!("error: {}, {reason}", path.display()));
            }
        };
        let read = open_input(path).map_err(Error::from).and_then(|input| Ok(pool.read(input, &mut refuse)?));
        read.with_context(|| format!("cannot read {}", path.display()))?;
    }
    ensure!(!pool.names.is_empty(), "there is no finished game between two named players");
    Ok((pool, refusals))
}

/// Gives each of two players its pairs and its LLR, and returns the first one's as text.
fn add_test(players: &mut [RatedPlayer<'_>], pool: &Pool, sprt: Sprt) -> Vec<String> {
    for player in &mut *players {
        let turned =
            |pairs: [u64; 5]| if player.index == 0 { pairs } else { std::array::from_fn(|index| pairs[4 - index]) };
        player.pentanomial = pool.pentanomial().map(turned);
        let games = Sample::Games(pool.results_between(player.index, 1 - player.index));
        player.llr = Some(sprt.llr(&player.pentanomial.map_or(games, Sample::Pairs)));
    }
    let Some(first) = players.iter().find(|player| player.index == 0) else { return Vec::new() };
    let (lower, upper) = sprt.bounds();
    let mut lines = vec![format!("{} vs {}:", quoted(first.name), quoted(&pool.names[1]))];
    lines.extend(first.pentanomial.map(|pairs| format!("Ptnml(0-2): {pairs:?}")));
    lines.extend(first.llr.map(|llr| {
        format!("LLR: {llr:.2} ({lower:.2}, {upper:.2}) {:.2?}, in {} Elo", [sprt.elo0, sprt.elo1], sprt.model)
    }));
    lines
}

pub fn run(args: &Args) -> anyhow::Result<Verdict> {
    let model = if args.model == "logistic" { EloModel::Logistic } else { EloModel::Normalized };
    let sprt = Sprt { elo0: args.elo0, elo1: args.elo1, alpha: 0.05, beta: 0.05, model };
    sprt.check().map_err(Error::msg)?;
    let plot =
        args.plot.as_deref().map(|path| Output::claim(path, kinds::RATING_PLOT, &paths(&args.files))).transpose()?;
    let (pool, refusals) = read(&args.files)?;
    let find = |(name, elo): &(String, f64)| {
        pool.names
            .get_index_of(name)
            .map(|player| (player, *elo))
            .with_context(|| format!("the anchor {} has played no game", quoted(name)))
    };
    let fit = ratings::fit(
        pool.names.len(),
        &pool.meetings(),
        args.anchor.as_ref().map(find).transpose()?,
        args.white_advantage,
    );
    let mut players = text::rank(&pool, &fit);
    let test = if players.len() == 2 { add_test(&mut players, &pool, sprt) } else { Vec::new() };
    if let Some(output) = plot {
        output.save(text::plot(&players).as_bytes())?;
    }
    if pool.left_out > 0 {
        progress::note(format_args!("{} unfinished or unplayed games are left out", pool.left_out));
    }
    if players.iter().any(|player| player.group > 1) {
        progress::note("warning: some groups of players are not linked by games, and each has a scale of its own");
    }
    if refusals > 0 {
        progress::note(format_args!("error: {refusals} games could not be rated"));
    }
    let mut parts = vec![text::list(&players), test];
    if args.white_advantage {
        parts.push(vec![format!("White's advantage: {:.1} Elo", fit.white_advantage)]);
    }
    if args.cross || (3..=FEW_PLAYERS).contains(&players.len()) {
        parts.push(text::cross_table(&pool, &players));
    }
    let parts: Vec<String> = parts.iter().filter(|lines| !lines.is_empty()).map(|lines| lines.join("\n")).collect();
    writeln!(io::stdout(), "{}", if args.json { serde_json::to_string(&players)? } else { parts.join("\n\n") })?;
    Ok(if refusals > 0 { Verdict::Wrong } else { Verdict::Done })
}
