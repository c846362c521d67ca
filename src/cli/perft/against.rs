//! `zeka perft --against`.

use std::collections::HashMap;
use std::collections::hash_map::Entry::{Occupied, Vacant};
use std::io::{self, Write};

use anyhow::{Context, ensure};

use super::Args;
use super::counter::{Counter, estimate};
use super::suite::{Case, Reader};
use crate::cli::Verdict;
use crate::cli::progress::{self, note};
use crate::testing::perft::{Comparison, Root, Suspect};

/// One count to compare.
struct Job<'a> {
    case: &'a Case,
    depth: u32,
    listed: Option<u64>,
    /// The listed count, or else a guess.
    size: u64,
}

pub fn one_position(args: &Args, command: &str, depth: u32, counter: &mut Counter) -> anyhow::Result<Verdict> {
    ensure!(depth > 0, "--against needs a depth of at least 1");
    let (board, moves) = (args.board()?, args.moves());
    let mut suspect = Suspect::start(command, args.game(), args.script)?;
    let mut total = 0;
    for depth in 1..=depth {
        counter.fit_table(args.game(), board.as_ref(), depth);
        let root = Root { fen: args.fen(), moves: &moves };
        match Comparison::new(&mut suspect, root, counter.perft())?.at_depth(depth)? {
            Ok(agreed) => total = agreed,
            Err(finding) => {
                write!(io::stdout(), "{finding}")?;
                return Ok(Verdict::Wrong);
            }
        }
        note(format_args!("depth {depth}: both count {total}"));
    }
    writeln!(io::stdout(), "no difference up to depth {depth}\n{total}")?;
    Ok(Verdict::Done)
}

/// Every count of every case, the smallest first: a fault that shows early anywhere is found before any long count.
fn jobs<'a>(args: &Args, reader: &Reader<'_>, cases: &'a [Case]) -> anyhow::Result<Vec<Job<'a>>> {
    let mut jobs = Vec::new();
    for case in cases {
        let board = case.board()?;
        let deepest = case.counts.last().map(|&(depth, _)| depth).or(args.depth).unwrap_or(0);
        // Depths that are not listed are taken too, since the shallowest fault is the clearest.
        let mut ceiling = u64::MAX;
        for depth in (1..=deepest).rev() {
            let listed = case.counts.iter().find(|count| count.0 == depth).map(|&(_, nodes)| nodes);
            let size = listed.unwrap_or_else(|| (estimate(board.as_ref(), depth) as u64).min(ceiling));
            ceiling = size;
            jobs.extend(reader.allows(depth, size).then_some(Job { case, depth, listed, size }));
        }
    }
    jobs.sort_by_key(|job| (job.size, job.depth));
    Ok(jobs)
}

pub fn suites(args: &Args, command: &str, counter: &mut Counter) -> anyhow::Result<Verdict> {
    let mut reader = Reader::new(args);
    let cases = reader.cases()?;
    let jobs = jobs(args, &reader, &cases)?;
    let bar = progress::bar(jobs.iter().fold(0, |sum, job| job.size.saturating_add(sum)));
    let (mut suspects, mut is_wrong) = (HashMap::new(), false);
    for &Job { case, depth, listed, size } in &jobs {
        bar.set_message(format!("{}, depth {depth}", case.place));
        let suspect = match suspects.entry(case.game.id) {
            Occupied(entry) => entry.into_mut(),
            Vacant(entry) => entry.insert(Suspect::start(command, case.game, args.script)?),
        };
        counter.fit_table(case.game, case.board()?.as_ref(), depth);
        let root = Root { fen: Some(&case.fen), moves: &[] };
        let compared = Comparison::new(suspect, root, counter.perft()).and_then(|mut walk| walk.at_depth(depth));
        match (compared.with_context(|| case.place.clone())?, listed) {
            (Err(finding), _) => {
                bar.finish_and_clear();
                write!(io::stdout(), "{}, depth {depth}, from {}\n{finding}", case.place, case.fen)?;
                return Ok(Verdict::Wrong);
            }
            (Ok(total), Some(listed)) if total != listed => {
                is_wrong = true;
                bar.suspend(|| writeln!(io::stdout(), "{}; the engine agrees", case.mismatch(depth, total, listed)))?;
            }
            _ => {}
        }
        bar.inc(size);
    }
    bar.finish_and_clear();
    if !jobs.is_empty() {
        writeln!(io::stdout(), "no difference from the engine in {} counts", jobs.len())?;
    }
    reader.verdict(jobs.len() as u64, is_wrong)
}
