//! Board sizes. A game is compiled twice at most: for its full size, and for a size that is chosen at run time.

/// A game's geometry: all that follows from the size of its board.
pub trait HasFullSize: Sync + 'static {
    const FULL: &'static Self;
}

/// How a position knows its geometry `G`: as [`Full`], or by a reference.
pub trait Size<G>: Copy + Send + Sync + 'static {
    const FULL: Self;
    /// Whether every position of this type has the full size.
    const IS_ALWAYS_FULL: bool;

    fn geometry(self) -> &'static G;
}

/// The full size as a constant, so that its shifts and masks are compiled into the code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Full;

impl<G: HasFullSize> Size<G> for Full {
    const FULL: Full = Full;
    const IS_ALWAYS_FULL: bool = true;

    #[inline(always)]
    fn geometry(self) -> &'static G {
        G::FULL
    }
}

impl<G: HasFullSize> Size<G> for &'static G {
    const FULL: &'static G = G::FULL;
    const IS_ALWAYS_FULL: bool = false;

    #[inline(always)]
    fn geometry(self) -> &'static G {
        self
    }
}
