//! `zeka perft --suite`: EPD files of positions with their known counts.

use std::fmt::Display;
use std::io::{self, Read, Write};
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, anyhow, ensure};

use super::counter::Counter;
use super::{Args, note_speed, total};
use crate::catalogue::{self, Driver, GameInfo};
use crate::cli::Verdict;
use crate::cli::progress::note;
use crate::game::perft::MAX_DEPTH;
use crate::game::shard::Shard;
use crate::records::read::{EpdRecord, MoveDialect, Operation, Records};
use crate::support::files::open_input;
use crate::support::text::quoted;

/// A count is given up once it is this far above twice the listed one, which may lie under the wrong depth.
const SURPLUS_NODES: u64 = 10_000_000;

/// Each suite's name and text.
macro_rules! suites {
    ($($name:literal)*) => { &[$((concat!($name, ".epd"), include_str!(concat!("../../../perft/", $name, ".epd")))),*] };
}

/// An installed zeka has no `perft` folder.
const CHESS_SUITES: &[(&str, &str)] = suites! { "chess" "castling" "en-passant" "promotion" };
const VARIANT_SUITES: &[(&str, &str)] = suites! {
    "chess960" "3check" "antichess" "atomic" "crazyhouse" "giveaway" "horde" "kingofthehill" "racingkings" "suicide"
    "3check960" "kingofthehill960" "horde960" "atomic960" "giveaway960" "crazyhouse960" "capablanca"
    "capablanca960" "gothic" "gothic960" "embassy" "embassy960" "janus" "janus960" "chancellor" "chancellor960" "modern"
    "modern960" "courier" "capahouse" "capahouse960" "chessgi" "chessgi960" "loop" "loop960" "makruk" "asean" "shatranj"
    "losalamos" "gardner" "extinction" "extinction960" "kinglet" "kinglet960" "threekings" "losers" "losers960" "5check"
    "5check960" "nocastle" "knightmate" "knightmate960" "amazon" "amazon960" "almost" "almost960" "berolina"
    "berolina960"
};
const BUILT_IN_MAX_NODES: u64 = 1_000_000;

/// One line of a suite.
pub struct SuiteCase {
    /// The file and the line.
    pub place: String,
    pub game: &'static GameInfo,
    pub fen: String,
    /// Each listed depth with its count, the shallowest first.
    pub counts: Vec<(u32, u64)>,
}

impl SuiteCase {
    fn new(place: String, record: EpdRecord, game: &'static GameInfo, needs_counts: bool) -> anyhow::Result<SuiteCase> {
        for repair in game.driver().load(&record.fen)? {
            note(format_args!("warning: {place}: {repair}"));
        }
        let listed = record.operations.iter().zip(1..).filter_map(|(operation, place)| listed_count(operation, place));
        let mut counts = listed.collect::<anyhow::Result<Vec<_>>>()?;
        ensure!(!needs_counts || !counts.is_empty(), "it lists no count, such as ';D1 20'");
        counts.sort_unstable();
        Ok(SuiteCase { place, game, fen: record.fen, counts })
    }

    pub fn board(&self) -> anyhow::Result<Box<dyn Driver>> {
        let mut board = self.game.driver();
        board.load(&self.fen)?;
        Ok(board)
    }

    /// The line that reports a count other than the listed one.
    pub fn mismatch(&self, depth: u32, counted: impl Display, listed: u64) -> String {
        format!("{}: MISMATCH at depth {depth}: counted {counted}, expected {listed}, in {}", self.place, self.fen)
    }
}

/// Reads the suites of a command line, and remembers how much of them it had to refuse.
pub struct SuiteReader<'a> {
    args: &'a Args,
    refusals: u64,
}

/// The depth and count of `D3 8902` or `perft 3 8902`, or of a bare `8902` in the third `place`; `None` for any other.
fn listed_count(Operation { opcode, operands }: &Operation, place: u32) -> Option<anyhow::Result<(u32, u64)>> {
    let is_number = |text: &&str| text.starts_with(|c: char| c.is_ascii_digit());
    let place = place.to_string();
    let (depth, count) = match &operands[..] {
        [] if is_number(&opcode.as_str()) => (place.as_str(), std::slice::from_ref(opcode)),
        [depth, count @ ..] if opcode == "perft" => (depth.as_str(), count),
        count => (opcode.strip_prefix(['D', 'd']).filter(is_number)?, count),
    };
    let depth = depth.trim_end_matches(':').parse().ok().filter(|&depth| depth <= MAX_DEPTH);
    let count = if let [count] = count { count.parse().ok() } else { None };
    Some(depth.zip(count).with_context(|| {
        let text = quoted(&format!("{opcode} {}", operands.join(" ")));
        format!("{text} is not a depth up to {MAX_DEPTH} and a count, such as 'D3 8902'")
    }))
}

impl<'a> SuiteReader<'a> {
    pub fn new(args: &'a Args) -> SuiteReader<'a> {
        SuiteReader { args, refusals: 0 }
    }

    fn refuse(&mut self, error: &anyhow::Error) {
        self.refusals += 1;
        note(format_args!("error: {error:#}"));
    }

    fn read_file(&mut self, path: &Path, cases: &mut Vec<SuiteCase>) -> anyhow::Result<()> {
        let named =
            || catalogue::all().find(|game| path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(game.id)));
        let game = self.args.game.or_else(named).unwrap_or_else(catalogue::chess);
        self.read(open_input(path)?, path, game, cases)
    }

    fn read(
        &mut self,
        source: Box<dyn Read>,
        path: &Path,
        game: &'static GameInfo,
        cases: &mut Vec<SuiteCase>,
    ) -> anyhow::Result<()> {
        // Against another engine and with a depth, positions alone will do.
        let needs_counts = self.args.against.is_none() || self.args.depth.is_none();
        for record in Records::new(source, MoveDialect::of(game)) {
            let case = match record {
                Ok(record) => {
                    let place = format!("{}, line {}", path.display(), record.line);
                    SuiteCase::new(place.clone(), record, game, needs_counts).context(place)
                }
                Err(error) if error.is_in_one_line() => Err(anyhow!("{}, {error}", path.display())),
                Err(error) => return Err(error.into()),
            };
            match case {
                Ok(case) => cases.push(case),
                Err(error) => self.refuse(&error),
            }
        }
        Ok(())
    }

    /// Every line that can be read. Each other line or file is named on standard error.
    pub fn cases(&mut self) -> anyhow::Result<Vec<SuiteCase>> {
        let mut cases = Vec::new();
        let game = self.args.game();
        if self.args.suite.is_empty() {
            let own = VARIANT_SUITES.iter().filter(|(name, _)| name.strip_suffix(".epd") == Some(game.id));
            for (name, text) in own.chain(CHESS_SUITES.iter().filter(|_| game.is_standard_chess())) {
                self.read(Box::new(text.as_bytes()), Path::new(name), game, &mut cases)?;
            }
            ensure!(!cases.is_empty(), "{} has no built-in suite: give a DEPTH or --suite", game.id);
        }
        for path in &self.args.suite {
            if let Err(error) = self.read_file(path, &mut cases) {
                self.refuse(&error.context(format!("cannot read {}", path.display())));
            }
        }
        Ok(cases)
    }

    /// Whether the depth and `--max-nodes` let a count be taken.
    pub fn allows(&self, depth: u32, nodes: u64) -> bool {
        let max_nodes = self.args.max_nodes.or(self.args.suite.is_empty().then_some(BUILT_IN_MAX_NODES));
        self.args.depth.is_none_or(|most| depth <= most) && max_nodes.is_none_or(|most| nodes <= most)
    }

    /// A run that could not read all its input, or that checked nothing, has not passed.
    pub fn verdict(&self, checked: u64, is_wrong: bool) -> anyhow::Result<Verdict> {
        ensure!(self.refusals == 0, "{} of the suites' files or lines could not be read", self.refusals);
        ensure!(checked > 0, "no count lies within the depth and --max-nodes, so nothing was checked");
        Ok(if is_wrong { Verdict::Wrong } else { Verdict::Done })
    }
}

pub fn check(args: &Args, counter: &mut Counter) -> anyhow::Result<Verdict> {
    let mut reader = SuiteReader::new(args);
    let started = Instant::now();
    let mut checked = 0;
    let mut left_out = 0;
    let mut mismatches = 0;
    let mut nodes = 0_u64;
    for case in reader.cases()? {
        let board = case.board()?;
        let mut report = format!("{}: left out", case.place);
        for &(depth, listed) in &case.counts {
            if !reader.allows(depth, listed) {
                left_out += 1;
                continue;
            }
            let ceiling = listed.saturating_mul(2).saturating_add(SURPLUS_NODES);
            let moves = counter.divide(case.game, board.as_ref(), depth, Shard::WHOLE, ceiling);
            let counted = moves.map(|moves| total(&moves, depth, Shard::WHOLE));
            checked += 1;
            nodes = nodes.saturating_add(counted.unwrap_or(0));
            if counted != Some(listed) {
                mismatches += 1;
                report = case.mismatch(depth, counted.map_or(format!("over {ceiling}"), |n| n.to_string()), listed);
                break;
            }
            report = format!("{}: ok to depth {depth}, {listed} nodes", case.place);
        }
        writeln!(io::stdout(), "{report}")?;
    }
    if checked > 0 {
        note_speed(nodes, started);
        writeln!(io::stdout(), "counts checked: {checked}, wrong: {mismatches}, left out: {left_out}")?;
    }
    reader.verdict(checked, mismatches > 0)
}
