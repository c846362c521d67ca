//! The driver that both searches share, on a root that only counts its iterations; and the levels.

use std::ops::RangeInclusive;

use pretty_assertions::assert_eq;
use zeka::game::limits::{Limits, Signals};
use zeka::game::score::{Bound, Score};
use zeka::game::settings::Settings;
use zeka::search::control::SearchControl;
use zeka::search::deepening::{IterationSummary, PvLine, RootSearch};
use zeka::search::levels::Handicap;
use zeka::search::threads::{SearchThreads, ThreadSetup};
use zeka::search::tt::TranspositionTable;

const MOVES: usize = 3;
const CEILING: u32 = 20;

/// An iteration takes 100 nodes, and sees a mate in 2 from depth 5 on.
struct CountingRoot<'a> {
    control: &'a SearchControl<'a>,
    unshared_nodes: u64,
}

impl RootSearch for CountingRoot<'_> {
    fn move_count(&self) -> usize {
        MOVES
    }

    fn last_depth(&self) -> u32 {
        self.control.last_depth(CEILING, 4)
    }

    fn helper_depths(&self, number: u32) -> RangeInclusive<u32> {
        1..=number
    }

    fn iterate(&mut self, _depth: u32, _multi_pv: usize) -> bool {
        self.unshared_nodes += 100;
        let searched = self.share_nodes();
        self.control.nodes_left(searched) > 0
    }

    fn lines(&mut self, depth: u32, multi_pv: usize) -> Vec<PvLine> {
        let value = depth as i32;
        let line =
            |mv| PvLine { moves: vec![mv], depth, selective_depth: depth, value, bound: Bound::Exact, wdl: None };
        (0..multi_pv as u32).map(line).collect()
    }

    fn summarize(&mut self, depth: u32, stability: u32) -> IterationSummary {
        assert_eq!(stability, depth - 1, "the best move never changes");
        IterationSummary { mate_in: (depth >= 5).then_some(2), is_obvious: depth >= 7, time_scale: 1.0 }
    }

    fn share_nodes(&mut self) -> u64 {
        self.control.add_nodes(std::mem::take(&mut self.unshared_nodes))
    }
}

/// The depth and rank of each report, and the nodes of all threads.
fn search(limits: Limits, settings: &Settings) -> (Vec<(u32, usize)>, u64) {
    let signals = Signals::start();
    let tt = TranspositionTable::default();
    let control = &SearchControl::new(limits, &signals, &tt, settings);
    let mut setups: Vec<ThreadSetup<'_>> = Vec::new();
    for _ in 0..settings.threads {
        setups.push(Box::new(move || Box::new(CountingRoot { control, unshared_nodes: 0 })));
    }
    let mut reports = Vec::new();
    let mut threads = SearchThreads::default();
    assert_eq!(threads.resize(settings.threads, 1), None);
    let best = threads.search(control, setups, &mut |report| reports.push((report.depth, report.rank)));
    assert_eq!(best.line, [0]);
    assert_eq!(best.score, Score::Centipawns(reports.last().unwrap().0 as i32));
    (reports, best.nodes)
}

#[test]
fn each_limit_ends_the_deepening() {
    let none = Limits::default;
    for (limits, last_depth) in [
        (none(), CEILING),
        (Limits::depth(0), 1),
        (Limits::depth(3), 3),
        (Limits::nodes(400), 4),
        (Limits { soft_nodes: Some(150), ..none() }, 2),
        (Limits { mate: Some(2), ..none() }, 5),
        (Limits { mate: Some(1), ..none() }, 6),
        (Limits { time_left: Some(100_000_000), ..none() }, 7),
    ] {
        let (reports, _) = search(limits.clone(), &Settings::default());
        assert_eq!(reports.last(), Some(&(last_depth, 1)), "{limits:?}");
    }
}

#[test]
fn only_the_main_thread_reports_and_every_thread_counts() {
    let (reports, nodes) = search(Limits::depth(2), &Settings { threads: 3, multi_pv: 9, ..Settings::default() });
    assert_eq!(reports, [(1, 1), (1, 2), (1, 3), (2, 1), (2, 2), (2, 3)]);
    assert_eq!(nodes, 200 + 100 + 200);
}

#[cfg(target_os = "linux")]
#[test]
fn threads_that_do_not_fit_the_memory_are_refused_with_a_notice() {
    let mut threads = SearchThreads::default();
    assert_eq!((threads.resize(2, 1), threads.count()), (None, 2));
    assert!(threads.resize(2, usize::MAX / 2).is_some());
    assert_eq!(threads.count(), 1);
}

#[test]
fn a_higher_rating_searches_more_and_errs_less() {
    for handicap_at in [Handicap::for_chess, Handicap::for_board_game] {
        let mut nodes = Vec::new();
        let mut errors = Vec::new();
        for elo in [Settings::MIN_ELO, 1_500, Settings::MAX_ELO] {
            let handicap = handicap_at(elo, 7);
            let mut limits = Limits::default();
            handicap.restrict(&mut limits);
            nodes.push(limits.nodes.or(limits.soft_nodes).unwrap());
            errors.push((0..1_000).map(|key| handicap.noise(key).abs()).max().unwrap());
        }
        assert!(nodes[0] < nodes[1] && nodes[1] < nodes[2], "{nodes:?}");
        assert!(errors[0] > errors[1] && errors[1] > 0 && errors[2] == 0, "{errors:?}");
    }
}
