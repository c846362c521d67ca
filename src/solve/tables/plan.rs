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
    /// The largest estimate, times its discount, of this tier and all below it.
    peak_price: u64,
}

/// The tiers that some slices can lead to, the easiest first.
#[derive(Default)]
pub struct Plan {
    pub tiers: Vec<Tier>,
}

/// Tarjan's search for strongly connected components.
struct TierFinder<'a> {
    tiering: &'a dyn Tiering,
    tiers: Vec<Tier>,
    tier_of: FxHashMap<Slice, usize>,
    /// Slices that are met but in no tier yet, each with its successors.
    open: Vec<(Slice, Vec<Slice>)>,
    place_of: FxHashMap<Slice, usize>,
}

impl TierFinder<'_> {
    /// The lowest place in `open` that `slice` leads to.
    fn visit(&mut self, slice: Slice) -> usize {
        if self.tier_of.contains_key(&slice) {
            return usize::MAX;
        }
        if let Some(&place) = self.place_of.get(&slice) {
            return place;
        }
        let place = self.open.len();
        let successors = self.tiering.successors(slice);
        self.place_of.insert(slice, place);
        self.open.push((slice, successors.clone()));
        let mut lowest = place;
        for next in successors {
            lowest = lowest.min(self.visit(next));
        }
        if lowest < place {
            return lowest;
        }
        self.close(place);
        usize::MAX
    }

    /// Makes a tier of the open slices from `place` on.
    fn close(&mut self, place: usize) {
        let (mut slices, successors): (Vec<Slice>, Vec<Vec<Slice>>) = self.open.drain(place..).unzip();
        slices.sort_unstable();
        let mut below: Vec<usize> =
            successors.iter().flatten().filter_map(|next| self.tier_of.get(next).copied()).collect();
        below.sort_unstable();
        below.dedup();
        let estimate = slices.iter().map(|&slice| self.tiering.estimate(slice)).fold(0, u64::saturating_add);
        let peak_price = estimate.saturating_mul(self.tiering.discount(slices[0]));
        let mut tier = Tier { slices, needs: Vec::new(), level: 0, estimate, peak_price };
        for index in below {
            let needed = &self.tiers[index];
            tier.needs.push(needed.slices[0]);
            tier.level = tier.level.max(needed.level + 1);
            tier.peak_price = tier.peak_price.max(needed.peak_price);
        }
        for &slice in &tier.slices {
            self.tier_of.insert(slice, self.tiers.len());
        }
        self.tiers.push(tier);
    }
}

impl Plan {
    pub fn new(tiering: &dyn Tiering, roots: &[Slice]) -> Plan {
        let mut finder = TierFinder {
            tiering,
            tiers: Vec::new(),
            tier_of: FxHashMap::default(),
            open: Vec::new(),
            place_of: FxHashMap::default(),
        };
        for &root in roots {
            finder.visit(root);
        }
        finder.tiers.sort_by_key(|tier| (tier.peak_price, tier.level, tier.slices[0]));
        Plan { tiers: finder.tiers }
    }
}
