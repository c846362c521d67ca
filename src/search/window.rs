//! The window and the depth of a node.

use crate::game::score::Value;

/// Where a search stands as it enters a node.
#[derive(Clone, Copy)]
pub struct Window {
    pub alpha: Value,
    pub beta: Value,
    pub depth: i32,
    pub ply: usize,
    /// Whether a cutoff is expected here.
    pub cut_node: bool,
}

impl Window {
    /// The child's null window, which only asks whether a move beats `value`.
    #[inline(always)]
    pub fn null_child(self, value: Value, depth: i32, cut_node: bool) -> Window {
        Window { alpha: -value - 1, beta: -value, depth, ply: self.ply + 1, cut_node }
    }
}
