//! The numbers of the search that are tuned by games. They are constants, except with the feature `tuning`.

use std::cell::Cell;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicI32, Ordering};

/// Whether [`set`] has any effect.
pub const IS_TUNABLE: bool = cfg!(feature = "tuning");

pub struct Param {
    pub name: &'static str,
    pub value: i32,
    /// A change that should matter by a few Elo.
    pub step: i32,
}

impl Param {
    /// What another program's tuner may try.
    pub fn range(&self) -> RangeInclusive<i32> {
        (self.value - 10 * self.step).max(1)..=self.value + 10 * self.step
    }
}

/// Sets the parameter with this index for every thread that has not been given its own values.
pub fn set_option(index: usize, value: i32) {
    OPTIONS[index].store(value, Ordering::Relaxed);
}

pub type Values = [i32; PARAMS.len()];

/// Gives the searches of this thread other values.
pub fn set(values: Values) {
    CURRENT.with(|current| {
        for (param, value) in current.iter().zip(values) {
            param.set(Some(value));
        }
    });
}

#[inline(always)]
fn current(index: usize) -> i32 {
    CURRENT.with(|current| current[index].get()).unwrap_or_else(|| OPTIONS[index].load(Ordering::Relaxed))
}

macro_rules! params {
    ($($(#[$doc:meta])* $name:ident = $value:literal, step $step:literal;)*) => {
        pub const PARAMS: &[Param] = &[$(Param { name: stringify!($name), value: $value, step: $step }),*];

        #[allow(non_camel_case_types, reason = "each is named after its function")]
        enum ParamIndex {
            $($name),*
        }

        thread_local! {
            static CURRENT: [Cell<Option<i32>>; PARAMS.len()] = const { [const { Cell::new(None) }; PARAMS.len()] };
        }

        static OPTIONS: [AtomicI32; PARAMS.len()] = [$(AtomicI32::new($value)),*];

        $(
            $(#[$doc])*
            #[inline(always)]
            pub(super) fn $name() -> i32 {
                if IS_TUNABLE { current(ParamIndex::$name as usize) } else { $value }
            }
        )*
    };
}

// Margins are in centipawns, most of them for each ply. Reductions are in 1,024ths of a ply.
params! {
    aspiration_window = 9, step 4;
    /// RFP.
    reverse_futility_margin = 51, step 20;
    razor_margin = 178, step 100;
    /// How far above beta the evaluation must be for NMP, less a little for each ply.
    null_move_margin = 27, step 50;
    probcut_margin = 130, step 40;
    futility_base = 51, step 40;
    futility_margin = 66, step 30;
    bad_capture_margin = 70, step 30;
    /// What a capture in qsearch may gain beyond its victim.
    capture_futility_margin = 175, step 60;
    /// SEE pruning, as is the next.
    quiet_exchange_margin = 23, step 13;
    noisy_exchange_margin = 86, step 45;
    history_pruning_margin = 2_839, step 1_700;
    /// LMP: sixteenths of the moves that are tried before the quiet ones are skipped.
    late_move_base = 84, step 24;
    /// The same, times the square of the depth.
    late_move_growth = 20, step 7;
    /// LMR, down to `worsening_reduction`.
    base_reduction = 1_130, step 400;
    /// Times the logarithms of the depth and of the move's number.
    reduction_growth = 439, step 120;
    noisy_relief = 1_261, step 600;
    principal_relief = 742, step 500;
    tt_relief = 550, step 350;
    check_relief = 1_328, step 600;
    /// For a history of 8,192.
    history_relief = 1_329, step 450;
    /// For each centipawn by which correction history has moved the evaluation.
    correction_relief = 9, step 5;
    cut_node_reduction = 1_172, step 700;
    worsening_reduction = 482, step 500;
    /// What a cutoff adds to a history, for each ply.
    history_bonus = 350, step 100;
    /// Sixteenths of that: for the moves tried before it, and for a move whose answers all fail low.
    history_malus = 14, step 4;
    refutation_bonus = 10, step 4;
    /// What a quiet move's history gets for each centipawn that it gains.
    gain_bonus = 12, step 5;
    /// In sixteenths of the butterfly history's.
    pawn_history_weight = 10, step 4;
    /// A safe check's place in the order, in history.
    check_bonus = 10_000, step 4_000;
    /// Likewise, for leaving a square that a lesser piece attacks, and against entering one.
    escape_bonus = 9_000, step 4_000;
    /// A reduced move that loses so much is reduced further.
    hindsight_margin = 50, step 25;
    /// The centipawns that 65,536 of correction history come to.
    correction_weight = 140, step 60;
}
