//! Test suites: EPD positions, each with what an engine should find there.

mod problem;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

pub use problem::{Marked, Problem};

use super::client::Consultant;

/// Gives each problem to whichever of the `engines` is free. `marked` is called once for each.
pub fn run(
    problems: &[Problem],
    engines: &mut [Consultant],
    marked: &(dyn Fn() + Sync),
) -> anyhow::Result<Vec<Marked>> {
    let marks: Vec<OnceLock<Marked>> = problems.iter().map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    let work = |engine: &mut Consultant| loop {
        let index = next.fetch_add(1, Ordering::Relaxed);
        let Some(problem) = problems.get(index) else { return anyhow::Ok(()) };
        let answer = engine.ask(problem.game, &problem.fen, &[])?;
        marks[index].get_or_init(|| problem.mark(answer));
        marked();
    };
    thread::scope(|scope| {
        let threads = engines.iter_mut().map(|engine| thread::Builder::new().spawn_scoped(scope, || work(engine)));
        let threads: Vec<_> = threads.collect::<Result<_, _>>()?;
        threads
            .into_iter()
            .try_for_each(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })?;
    Ok(marks.into_iter().filter_map(OnceLock::into_inner).collect())
}
