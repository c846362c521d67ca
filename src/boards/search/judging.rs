//! What can be said of a position without searching it.

use super::strategy::{MAX_EVALUATION, MAX_MARGIN_EVALUATION, Strategy};
use super::worker::{BoardWorker, Judge};
use crate::boards::learned::{Accumulator, ListedInputs, View};
use crate::game::score::Value;
use crate::support::cpu::{Cpu, with_best_cpu};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum StaticEval {
    GameOver,
    Forced,
    Threatened,
    Quiet(Value),
}

impl StaticEval {
    #[inline(always)]
    fn plain(self) -> Value {
        match self {
            StaticEval::Quiet(value) => value,
            _ => unreachable!("nothing else was looked for"),
        }
    }
}

/// How much is looked for before a position is taken as quiet. Each includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Alert {
    Nothing,
    GameOver,
    Forced,
    Threatened,
}

/// The one place where the search compiles a game's evaluations.
#[inline(never)]
fn evaluate<G: Strategy>(
    position: &G,
    alert: Alert,
    judge: Judge<'_>,
    accumulator: &mut Accumulator,
    known: Option<Value>,
) -> StaticEval {
    with_best_cpu!(cpu => cpu.run(#[inline(always)] || {
        let mut listed = ListedInputs::new();
        if alert >= Alert::GameOver && position.is_over() {
            StaticEval::GameOver
        } else if alert >= Alert::Forced && position.is_forced() {
            StaticEval::Forced
        } else if alert >= Alert::Threatened && position.is_threatened() {
            StaticEval::Threatened
        } else if let Some(value) = known {
            StaticEval::Quiet(value)
        } else if let Judge::Learned(evaluator) = judge && let Some(view) = position.view_and_list(&mut listed) {
            StaticEval::Quiet(evaluator.evaluate(&view, &listed, accumulator))
        } else if let Judge::Material = judge {
            StaticEval::Quiet(position.material())
        } else {
            StaticEval::Quiet(position.evaluate())
        }
    }))
}

/// [`Strategy::evaluate`] for callers outside the search. The method itself is inlined wherever it is called.
pub fn evaluate_cold<G: Strategy>(position: &G) -> Value {
    evaluate_as(position, Judge::Handwritten)
}

/// Likewise [`Strategy::view_and_list`].
#[inline(never)]
pub fn view_cold<G: Strategy>(position: &G, listed: &mut ListedInputs) -> Option<View> {
    position.view_and_list(listed)
}

pub(super) fn evaluate_as<G: Strategy>(position: &G, judge: Judge<'_>) -> Value {
    evaluate(position, Alert::Nothing, judge, &mut Accumulator::default(), None).plain()
}

/// [`static_eval`] of a position that is known to be quiet.
#[inline(always)]
pub fn plain_eval<G: Strategy>(worker: &mut BoardWorker<'_>, position: &G) -> Value {
    static_eval(worker, position, None, Alert::Nothing).plain()
}

/// The evaluation as the search uses it: with contempt, and with a weak level's errors.
///
/// With the position's `key` it goes through the cache. Leaves are too seldom met again for that to pay.
#[inline(always)]
pub(super) fn static_eval<G: Strategy>(
    worker: &mut BoardWorker<'_>,
    position: &G,
    key: Option<u64>,
    alert: Alert,
) -> StaticEval {
    debug_assert_eq!(position.is_over(), position.legal_moves().is_empty(), "{}", position.fen());
    // A value fades as the counter runs.
    let counter = position.move_counter().map_or(0, |counter| counter.plies);
    let key = key.map(|key| key ^ u64::from(counter).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let shared = worker.shared;
    let known = key.and_then(|key| worker.eval_cache.get(key));
    let eval = evaluate(position, alert, shared.judge, worker.accumulator, known);
    let StaticEval::Quiet(mut value) = eval else { return eval };
    if let Some(key) = key {
        worker.eval_cache.put(key, value.clamp(-MAX_EVALUATION, MAX_EVALUATION));
    }
    if let Some(side) = shared.contempt_side {
        value += if side == position.turn() { position.contempt() } else { -position.contempt() };
    }
    if let Some(handicap) = &shared.handicap {
        value += handicap.noise(position.key());
    }
    let most = if G::HAS_FINISH { MAX_MARGIN_EVALUATION } else { MAX_EVALUATION };
    StaticEval::Quiet(value.clamp(-most, most))
}
