//! How boldly a game's search prunes and reduces.

use crate::game::score::Value;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Selectivity {
    /// For games in which any quiet move may turn the position.
    Wary,
    /// For the kin of chess: many moves, few of them good, and an evaluation that holds once captures are done.
    Bold,
}

/// What the rules of pruning go by.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    pub depth: i32,
    pub swing: Value,
    /// Whether the mover stands better than two plies ago.
    pub is_improving: bool,
}

/// Sixteen times the natural logarithm, for 1 and up.
const LOGARITHMS: [u8; 32] = [
    0, 0, 11, 18, 22, 26, 29, 31, 33, 35, 37, 38, 40, 41, 42, 43, 44, 45, 46, 47, 48, 49, 49, 50, 51, 52, 52, 53, 53,
    54, 54, 55,
];

impl Selectivity {
    /// Reverse futility pruning (RFP): by how much the evaluation must clear beta.
    #[inline(always)]
    pub(super) fn rfp_margin(self, Outlook { depth, swing, is_improving }: Outlook) -> Option<Value> {
        match self {
            Selectivity::Wary => (depth <= 3).then_some(swing * (depth + 1) / 2),
            Selectivity::Bold => (depth <= 8).then_some(swing * (4 * depth - 3 * i32::from(is_improving)) / 6),
        }
    }

    /// Futility and late move pruning (LMP): after how many moves the quiet ones are skipped. The evaluation is
    /// `deficit` below alpha.
    #[inline(always)]
    pub(super) fn quiet_move_limit(self, Outlook { depth, swing, is_improving }: Outlook, deficit: Value) -> usize {
        match (self, depth) {
            (Selectivity::Wary, ..=2) if deficit >= swing * (depth + 1) => 3,
            (Selectivity::Wary, ..=4) => (5 + 3 * depth * depth) as usize,
            (Selectivity::Wary, _) => usize::MAX,
            (Selectivity::Bold, ..=6) if deficit >= swing * (3 * depth + 2) / 4 => depth as usize,
            (Selectivity::Bold, _) => ((5 + depth * depth) * (2 + i32::from(is_improving)) / 3) as usize,
        }
    }

    /// Late move reduction (LMR): how many plies shallower the move after `tried` others is searched at first.
    #[inline(always)]
    pub(super) fn reduction(
        self,
        Outlook { depth, is_improving, .. }: Outlook,
        tried: usize,
        is_pv: bool,
        history: i16,
    ) -> i32 {
        let logarithm = |number: usize| i32::from(LOGARITHMS[number.min(31)]);
        let logarithms = logarithm(depth as usize) * logarithm(tried);
        let plies = match self {
            Selectivity::Wary if depth >= 3 && tried >= 2 => (logarithms + 300 - i32::from(history) / 4) / 560,
            Selectivity::Bold if depth >= 3 && tried >= 1 => {
                (logarithms + 620 + 300 * i32::from(!is_improving) - i32::from(history) / 5) / 520
            }
            _ => return 0,
        };
        (plies - i32::from(is_pv)).clamp(0, depth - 2)
    }
}
