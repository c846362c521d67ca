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
    aspiration_window = 8, step 4;
    /// RFP.
    reverse_futility_margin = 45, step 20;
    razor_margin = 219, step 100;
    /// How far above beta the evaluation must be for NMP, less a little for each ply.
    null_move_margin = 24, step 50;
    probcut_margin = 108, step 40;
    /// An evaluation so far above beta counts as improving.
    improving_margin = 24, step 40;
    futility_base = 29, step 40;
    futility_margin = 54, step 30;
    bad_capture_margin = 61, step 30;
    /// What a capture in qsearch may gain beyond its victim.
    capture_futility_margin = 220, step 60;
    /// SEE pruning, as is the next.
    quiet_exchange_margin = 26, step 13;
    noisy_exchange_margin = 130, step 45;
    history_pruning_margin = 4_262, step 1_700;
    /// LMP: sixteenths of the moves that are tried before the quiet ones are skipped.
    late_move_base = 91, step 24;
    /// The same, times the square of the depth.
    late_move_growth = 17, step 7;
    /// LMR, down to `worsening_reduction`.
    base_reduction = 1_201, step 400;
    /// Times the logarithms of the depth and of the move's number.
    reduction_growth = 434, step 120;
    noisy_relief = 1_419, step 600;
    principal_relief = 874, step 500;
    tt_relief = 507, step 350;
    check_relief = 1_252, step 600;
    /// For a history of 8,192.
    history_relief = 1_324, step 450;
    /// For each centipawn by which correction history has moved the evaluation.
    correction_relief = 8, step 5;
    cut_node_reduction = 1_106, step 700;
    /// For a quiet move, where the TT move is a capture.
    noisy_tt_reduction = 1_032, step 600;
    /// Where the replies to the moves before have often failed high.
    cutoffs_reduction = 683, step 600;
    worsening_reduction = 631, step 500;
    /// What a cutoff adds to a history, for each ply.
    history_bonus = 417, step 100;
    /// Sixteenths of that: for the moves tried before it, and for a move whose answers all fail low.
    history_malus = 14, step 4;
    refutation_bonus = 13, step 4;
    /// What a quiet move's history gets for each centipawn that it gains.
    gain_bonus = 12, step 5;
    /// In sixteenths of a continuation history's, as is the next.
    butterfly_weight = 13, step 4;
    pawn_history_weight = 11, step 4;
    /// The killer's place in the order, in history.
    killer_bonus = 13_601, step 8_000;
    /// Likewise, for a safe check.
    check_bonus = 10_374, step 4_000;
    /// Likewise, for leaving a square that a lesser piece attacks, and against entering one.
    escape_bonus = 8_121, step 4_000;
    /// A much reduced move that loses less than this gets a ply back.
    hindsight_tolerance = 16, step 35;
    /// A reduced move that loses so much is reduced further.
    hindsight_margin = 54, step 25;
    /// The centipawns that 65,536 of correction history come to.
    correction_weight = 147, step 60;
}
