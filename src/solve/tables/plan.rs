//! Grouping slices into tiers, and ordering the tiers so that each follows those that it needs.

use rustc_hash::FxHashMap;

use super::{Slice, Tiering};

#[derive(Clone)]
pub struct Tier {
    /// In ascending order; the first names the tier.
    pub slices: Vec<Slice>,
    /// The first slice of each tier that a move leads to.
    pub needs: Vec<Slice>,
    /// The length of the longest chain of tiers below it.
    pub level: usize,
    pub estimate: u64,
    /// The largest estimate of this tier and all below it.
    hurdle: u64,
}

/// The tiers that some slices can lead to, the easiest first.
#[derive(Default)]
pub struct Plan {
    pub tiers: Vec<Tier>,
}

/// Tarjan's search for strongly connected components.
struct Grouping<'a> {
    tiering: &'a dyn Tiering,
    tiers: Vec<Tier>,
    tier_of: FxHashMap<Slice, usize>,
    /// Slices that are met but in no tier yet, each with its successors.
    open: Vec<(Slice, Vec<Slice>)>,
    place_of: FxHashMap<Slice, usize>,
}

impl Grouping<'_> {
    /// The lowest place in `open` that `slice` leads to.
    fn visit(&mut self, slice: Slice) -> usize {
        if self.tier_of.contains_key(&slice) {
            return usize::MAX;
        }
        if let Some(&place) = self.place_of.get(&slice) {
            return place;
        }
        let (place, successors) = (self.open.len(), self.tiering.successors(slice));
        self.place_of.insert(slice, place);
        self.open.push((slice, successors.clone()));
        let lowest = successors.into_iter().map(|next| self.visit(next)).fold(place, usize::min);
        if lowest < place {
            return lowest;
        }
        self.close(place);
        usize::MAX
    }

    fn close(&mut self, place: usize) {
        let (mut slices, successors): (Vec<Slice>, Vec<Vec<Slice>>) = self.open.drain(place..).unzip();
        slices.sort_unstable();
        let mut below: Vec<usize> =
            successors.iter().flatten().filter_map(|next| self.tier_of.get(next).copied()).collect();
        below.sort_unstable();
        below.dedup();
        let below = || below.iter().map(|&tier| &self.tiers[tier]);
        let estimate = slices.iter().map(|&slice| self.tiering.estimate(slice)).fold(0, u64::saturating_add);
        let (needs, level) = (below().map(|tier| tier.slices[0]).collect(), below().map(|tier| tier.level + 1).max());
        let hurdle = below().map(|tier| tier.hurdle).fold(estimate, u64::max);
        self.tier_of.extend(slices.iter().map(|&slice| (slice, self.tiers.len())));
        self.tiers.push(Tier { slices, needs, level: level.unwrap_or(0), estimate, hurdle });
    }
}

impl Plan {
    pub fn new(tiering: &dyn Tiering, roots: &[Slice]) -> Plan {
        let (tier_of, place_of) = Default::default();
        let mut grouping = Grouping { tiering, tiers: Vec::new(), tier_of, open: Vec::new(), place_of };
        for &root in roots {
            grouping.visit(root);
        }
        grouping.tiers.sort_by_key(|tier| (tier.hurdle, tier.level, tier.slices[0]));
        Plan { tiers: grouping.tiers }
    }
}
