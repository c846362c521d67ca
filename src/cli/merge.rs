//! `zeka merge`.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, bail, ensure};
use serde::Deserialize;
use serde_json::Value;

use super::matches::Display;
use super::{Verdict, kinds, paths};
use crate::game::shard::Shard;
use crate::support::files::{Output, open_input};
use crate::support::text::quoted;
use crate::testing::matches::ranking::Endings;
use crate::testing::matches::summary::{self, Part};
use crate::testing::perft::shards::{self, Count};

/// A match takes a byte for each game.
const LARGEST_FILE_MIB: u64 = 16;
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
struct ShardResult {
    file: String,
    format: String,
    run: String,
    shard: Shard,
    fields: Value,
}

impl ShardResult {
    fn new(path: &Path, fields: Value) -> anyhow::Result<ShardResult> {
        let text = |name: &str| fields[name].as_str().map(str::to_owned).with_context(|| format!("it has no '{name}'"));
        let version = match fields["format"].as_str() {
            Some(summary::FORMAT) => summary::VERSION,
            Some(shards::FORMAT) => shards::VERSION,
            _ => bail!("it is not the JSON of 'zeka match -json' or 'zeka perft --json'"),
        };
        ensure!(fields["version"] == version, "it has version {}, and this zeka reads {version}", fields["version"]);
        let shard = text("shard")?.parse().map_err(Error::msg)?;
        Ok(ShardResult { file: path.display().to_string(), format: text("format")?, run: text("run")?, shard, fields })
    }

    fn refusal(&self) -> String {
        format!("cannot merge {}", self.file)
    }
}

fn read(path: &Path) -> anyhow::Result<Vec<ShardResult>> {
    let source = encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(open_input(path)?);
    let mut text = Vec::new();
    source.take((LARGEST_FILE_MIB << 20) + 1).read_to_end(&mut text)?;
    ensure!(text.len() as u64 <= LARGEST_FILE_MIB << 20, "it is larger than the limit of {LARGEST_FILE_MIB} MiB");
    let mut results = Vec::new();
    for fields in serde_json::Deserializer::from_slice(&text).into_iter() {
        results.push(ShardResult::new(path, fields?)?);
    }
    ensure!(!results.is_empty(), "it is empty");
    Ok(results)
}

/// Sorts the results, and makes sure that they are each shard of one run, once.
fn check_whole(results: &mut [ShardResult]) -> anyhow::Result<()> {
    let first = &results[0];
    let count = first.shard.count();
    let name =
        |result: &ShardResult| format!("{} {} in {} shards", result.format, quoted(&result.run), result.shard.count());
    for result in &results[1..] {
        let is_same = result.format == first.format && result.run == first.run && result.shard.count() == count;
        ensure!(
            is_same,
            "{} is from another run than {}: {}, not {}",
            result.file,
            first.file,
            name(result),
            name(first)
        );
    }
    results.sort_by_key(|result| result.shard.number());
    if let Some([one, other]) = results.windows(2).find(|pair| pair[0].shard == pair[1].shard) {
        bail!("shard {} is a duplicate: it is in {} and in {}", one.shard, one.file, other.file);
    }
    let is_missing = |number: &u64| results.binary_search_by_key(number, |result| result.shard.number()).is_err();
    let missing: Vec<String> =
        (1..=count).filter(is_missing).take(20).map(|number| format!("{number}/{count}")).collect();
    ensure!(missing.is_empty(), "{} of {count} shards missing: {}", count - results.len() as u64, missing.join(" "));
    Ok(())
}

fn merge_match(args: Args, results: &[ShardResult]) -> anyhow::Result<()> {
    ensure!(!args.divide, "--divide is for a perft, and these are a match's shards");
    let scores = |result: &ShardResult| Part::deserialize(&result.fields)?.into_scores(result.shard);
    let mut shards = Vec::new();
    for result in results {
        shards.push(scores(result).with_context(|| result.refusal())?);
    }
    let whole = summary::merge(&shards)?;
    let mut display = Display { json: args.json, report: args.report, ..Display::default() };
    display.follow(whole.plan.schedule.convention());
    display.claim_files(&paths(&args.files))?;
    display.conclude(&whole, &Endings::default())
}

fn merge_perft(args: Args, results: &[ShardResult]) -> anyhow::Result<()> {
    ensure!(args.report.is_none(), "--report is for a match, and these are a perft's shards");
    let count = |result: &ShardResult| Count::deserialize(&result.fields).with_context(|| result.refusal());
    let mut whole = count(&results[0])?;
    for result in &results[1..] {
        whole.add(&count(result)?).with_context(|| result.refusal())?;
    }
    if let Some(path) = &args.json {
        let output = Output::claim(path, kinds::PERFT_JSON, &paths(&args.files))?;
        output.save((whole.to_json(Shard::WHOLE)? + "\n").as_bytes())?;
        if path == Path::new("-") {
            return Ok(());
        }
    }
    Ok(io::stdout().write_all(whole.to_text(args.divide).as_bytes())?)
}

pub fn run(args: Args) -> anyhow::Result<Verdict> {
    ensure!(args.json.is_none() || args.json != args.report, "--json and --report name the same file");
    let mut results = Vec::new();
    for path in &args.files {
        results.extend(read(path).with_context(|| format!("cannot read {}", path.display()))?);
    }
    check_whole(&mut results)?;
    if results[0].format == summary::FORMAT {
        merge_match(args, &results)?;
    } else {
        merge_perft(args, &results)?;
    }
    Ok(Verdict::Done)
}
