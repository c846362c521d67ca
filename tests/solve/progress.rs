//! What a watcher hears of a run.

use std::sync::Mutex;

use zeka::solve::{Method, Progress, Request, Watcher};

use crate::{board, by};

/// The tier and the share of the plan that is done, at each report.
#[derive(Default)]
struct Listener(Mutex<Vec<(String, f64)>>);

impl Watcher for Listener {
    fn progress(&self, progress: Progress<'_>) {
        if let Progress::Building { tier, done, planned } = progress {
            self.0.lock().unwrap().push((tier.to_owned(), done as f64 / planned as f64));
        }
    }
}

#[test]
fn progress_is_complete_only_when_the_last_table_is() {
    let listener = Listener::default();
    board("petteia-4x4", None).solver().solve(&Request { threads: 1, ..by(Method::Tables) }, &listener).unwrap();
    let heard = listener.0.into_inner().unwrap();
    assert!(heard.windows(2).all(|pair| pair[0].1 <= pair[1].1), "{heard:?}");
    let [.., (tier, nearly), (last_tier, all)] = &heard[..] else { panic!("too few reports: {heard:?}") };
    assert_eq!(tier, last_tier);
    assert!(*nearly < 1.0 && *all == 1.0, "{nearly} and then {all}");
}

/// The score that was proved at the last report of a search.
#[derive(Default)]
struct LastScore(Mutex<Option<i16>>);

impl Watcher for LastScore {
    fn progress(&self, progress: Progress<'_>) {
        if let Progress::Searching { proved, .. } = progress {
            *self.0.lock().unwrap() = proved.score();
        }
    }
}

#[test]
fn reports_go_on_after_the_value_is_proved() {
    let last = LastScore::default();
    board("mangala-4x3", None).solver().solve(&Request { threads: 1, ..by(Method::Search) }, &last).unwrap();
    assert_eq!(last.0.into_inner().unwrap(), Some(4));
}
