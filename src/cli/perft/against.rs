//! `zeka perft --against`.

use std::collections::HashMap;
use std::collections::hash_map::Entry::{Occupied, Vacant};
use std::io::{self, Write};

use anyhow::{Context, ensure};

use super::Args;
use super::counter::{Counter, estimate};
use super::suite::{SuiteCase, SuiteReader};
use crate::cli::Verdict;
use crate::cli::progress::{self, note};
use crate::testing::perft::{Comparison, Origin, TestedGenerator};

/// One count to compare.
struct PlannedCount<'a> {
    case: &'a SuiteCase,
    depth: u32,
    listed: Option<u64>,
    /// The listed count, or else a guess.
    size: u64,
}

pub fn one_position(args: &Args, command: &str, depth: u32, counter: &mut Counter) -> anyhow::Result<Verdict> {
    ensure!(depth > 0, "--against needs a depth of at least 1");
    let (board, moves) = args.board()?;
    let mut generator = TestedGenerator::start(command, args.game(), args.script, &args.perft_command)?;
    let mut total = 0;
    for depth in 1..=depth {
        counter.fit_table(args.game(), board.as_ref(), depth);
        let origin = Origin { fen: args.fen(), moves: &moves };
        match Comparison::new(&mut generator, origin, counter.perft())?.at_depth(depth)? {
            Ok(agreed) => total = agreed,
            Err(diagnosis) => {
                write!(io::stdout(), "{diagnosis}")?;
                return Ok(Verdict::Wrong);
            }
        }
        note(format_args!("depth {depth}: both count {total}"));
    }
    writeln!(io::stdout(), "no difference up to depth {depth}\n{total}")?;
    Ok(Verdict::Done)
}

/// Every count of every case, the smallest first: a fault that shows early anywhere is found before any long count.
fn plan<'a>(args: &Args, reader: &SuiteReader<'_>, cases: &'a [SuiteCase]) -> anyhow::Result<Vec<PlannedCount<'a>>> {
    let mut counts = Vec::new();
    for case in cases {
        let board = case.board()?;
        let deepest = case.counts.last().map(|&(depth, _)| depth).or(args.depth).unwrap_or(0);
        // Depths that are not listed are taken too, since the shallowest fault is the clearest.
        let mut ceiling = u64::MAX;
        for depth in (1..=deepest).rev() {
            let listed = case.counts.iter().find(|&&(listed_depth, _)| listed_depth == depth).map(|&(_, nodes)| nodes);
            let size = listed.unwrap_or_else(|| (estimate(board.as_ref(), depth) as u64).min(ceiling));
            ceiling = size;
            if reader.allows(depth, size) {
                counts.push(PlannedCount { case, depth, listed, size });
            }
        }
    }
    counts.sort_by_key(|count| (count.size, count.depth));
    Ok(counts)
}

pub fn suites(args: &Args, command: &str, counter: &mut Counter) -> anyhow::Result<Verdict> {
    let mut reader = SuiteReader::new(args);
    let cases = reader.cases()?;
    let counts = plan(args, &reader, &cases)?;
    let bar = progress::bar(counts.iter().map(|count| count.size).fold(0, u64::saturating_add));
    let mut generators = HashMap::new();
    let mut is_wrong = false;
    for &PlannedCount { case, depth, listed, size } in &counts {
        bar.set_message(format!("{}, depth {depth}", case.place));
        let generator = match generators.entry(case.game.id) {
            Occupied(entry) => entry.into_mut(),
            Vacant(entry) => {
                entry.insert(TestedGenerator::start(command, case.game, args.script, &args.perft_command)?)
            }
        };
        counter.fit_table(case.game, case.board()?.as_ref(), depth);
        let origin = Origin { fen: Some(&case.fen), moves: &[] };
        let compared = Comparison::new(generator, origin, counter.perft()).and_then(|mut walk| walk.at_depth(depth));
        let total = match compared.with_context(|| case.place.clone())? {
            Ok(total) => total,
            Err(diagnosis) => {
                bar.finish_and_clear();
                write!(io::stdout(), "{}, depth {depth}, from {}\n{diagnosis}", case.place, case.fen)?;
                return Ok(Verdict::Wrong);
            }
        };
        if let Some(listed) = listed
            && total != listed
        {
            is_wrong = true;
            bar.suspend(|| writeln!(io::stdout(), "{}; the engine agrees", case.mismatch(depth, total, listed)))?;
        }
        bar.inc(size);
    }
    bar.finish_and_clear();
    if !counts.is_empty() {
        writeln!(io::stdout(), "no difference from the engine in {} counts", counts.len())?;
    }
    reader.verdict(counts.len() as u64, is_wrong)
}
