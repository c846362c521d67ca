//! `zeka merge`.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, bail, ensure};
use serde::Deserialize;
use serde_json::Value;

use super::Verdict;
use super::matches::{Display, save};
use crate::game::shard::Shard;
use crate::support::text::quoted;
use crate::testing::matches::summary::{self, Part};
use crate::testing::perft::shards::{self, Count};

const EXAMPLES: &str = "\
Examples:
  parallel zeka perft 7 --shard {}/4 --json perft-{}.json ::: 1 2 3 4
  zeka merge perft-*.json
  parallel zeka match ./new ./old -rounds 500 -concurrency 1 -shard {}/4 -json match-{}.json ::: 1 2 3 4
  zeka merge match-*.json --report match.html";

/// Add up the shards of a match or a perft
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shards' JSON files, in any order; one file may hold several
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write the sum as JSON
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Write a match's HTML report
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Print a perft's count under each move
    #[arg(long)]
    divide: bool,
}

/// One shard's result, of either kind.
struct Piece {
    file: String,
    format: String,
    run: String,
    shard: Shard,
    fields: Value,
}

impl Piece {
    fn new(path: &Path, fields: Value) -> anyhow::Result<Piece> {
        let text = |name: &str| fields[name].as_str().map(str::to_owned).with_context(|| format!("it has no '{name}'"));
        let version = match fields["format"].as_str() {
            Some(summary::FORMAT) => summary::VERSION,
            Some(shards::FORMAT) => shards::VERSION,
            _ => bail!("it is not the JSON of 'zeka match -json' or 'zeka perft --json'"),
        };
        ensure!(fields["version"] == version, "it has version {}, and this zeka reads {version}", fields["version"]);
        let shard = text("shard")?.parse().map_err(Error::msg)?;
        Ok(Piece { file: path.display().to_string(), format: text("format")?, run: text("run")?, shard, fields })
    }

    fn refusal(&self) -> String {
        format!("cannot merge {}", self.file)
    }
}

fn read(path: &Path) -> anyhow::Result<Vec<Piece>> {
    let source: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let text = encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(source);
    let values = serde_json::Deserializer::from_reader(BufReader::new(text)).into_iter();
    let pieces: Vec<Piece> = values.map(|fields| Piece::new(path, fields?)).collect::<anyhow::Result<_>>()?;
    ensure!(!pieces.is_empty(), "it is empty");
    Ok(pieces)
}

/// Sorts the pieces, and makes sure that they are each shard of one run, once.
fn check_whole(pieces: &mut [Piece]) -> anyhow::Result<()> {
    let first = &pieces[0];
    let count = first.shard.count();
    for piece in &pieces[1..] {
        let name = |piece: &Piece| format!("{} {} in {} shards", piece.format, quoted(&piece.run), piece.shard.count());
        let is_same = (&piece.format, &piece.run, piece.shard.count()) == (&first.format, &first.run, count);
        ensure!(
            is_same,
            "{} is from another run than {}: {}, not {}",
            piece.file,
            first.file,
            name(piece),
            name(first)
        );
    }
    pieces.sort_by_key(|piece| piece.shard.number());
    if let Some([one, other]) = pieces.windows(2).find(|pair| pair[0].shard == pair[1].shard) {
        bail!("shard {} is a duplicate: it is in {} and in {}", one.shard, one.file, other.file);
    }
    let is_missing = |number: &u64| pieces.binary_search_by_key(number, |piece| piece.shard.number()).is_err();
    let missing: Vec<String> =
        (1..=count).filter(is_missing).take(20).map(|number| format!("{number}/{count}")).collect();
    ensure!(missing.is_empty(), "{} of {count} shards missing: {}", count - pieces.len() as u64, missing.join(" "));
    Ok(())
}

fn merge_match(args: Args, pieces: &[Piece]) -> anyhow::Result<()> {
    ensure!(!args.divide, "--divide is for a perft, and these are a match's shards");
    let scores = |piece: &Piece| Part::deserialize(&piece.fields)?.into_scores(piece.shard);
    let shards = pieces.iter().map(|piece| scores(piece).with_context(|| piece.refusal()));
    let whole = summary::merge(&shards.collect::<anyhow::Result<Vec<_>>>()?)?;
    Display { json: args.json, report: args.report, ..Display::default() }.conclude(&whole)
}

fn merge_perft(args: Args, pieces: &[Piece]) -> anyhow::Result<()> {
    ensure!(args.report.is_none(), "--report is for a match, and these are a perft's shards");
    let count = |piece: &Piece| Count::deserialize(&piece.fields).with_context(|| piece.refusal());
    let mut whole = count(&pieces[0])?;
    for piece in &pieces[1..] {
        whole.add(&count(piece)?).with_context(|| piece.refusal())?;
    }
    if let Some(path) = &args.json {
        save(path, &(whole.to_json(Shard::WHOLE)? + "\n"))?;
        if path == Path::new("-") {
            return Ok(());
        }
    }
    Ok(io::stdout().write_all(whole.to_text(args.divide).as_bytes())?)
}

pub fn run(args: Args) -> anyhow::Result<Verdict> {
    let mut pieces = Vec::new();
    for path in &args.files {
        pieces.extend(read(path).with_context(|| format!("cannot read {}", path.display()))?);
    }
    check_whole(&mut pieces)?;
    if pieces[0].format == summary::FORMAT { merge_match(args, &pieces) } else { merge_perft(args, &pieces) }?;
    Ok(Verdict::Done)
}
