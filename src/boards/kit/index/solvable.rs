//! Every [`Indexed`] game is [`Solvable`], with a slice for each material.

use std::sync::Arc;

use super::{Indexed, Material, Packed, count, move_value, proof_costs};
use crate::solve::Solvable;
use crate::solve::tables::{Numbering, Placements, Slice, Spot, Symmetries, Tiering};
use crate::support::cpu::{Cpu, with_best_cpu};

impl Material {
    #[inline(always)]
    fn of([own, enemy, state]: Packed) -> Material {
        Material { own: count(own) as u8, enemy: count(enemy) as u8, state: state as u32 }
    }

    #[inline(always)]
    fn slice(self) -> Slice {
        u64::from(self.state) << 16 | u64::from(self.enemy) << 8 | u64::from(self.own)
    }

    fn of_slice(slice: Slice) -> Material {
        Material { own: slice as u8, enemy: (slice >> 8) as u8, state: (slice >> 16) as u32 }
    }
}

#[inline(always)]
fn spot_of(packed: Packed) -> Spot {
    Spot { slice: Material::of(packed).slice(), pieces: [packed[0], packed[1]] }
}

#[inline(always)]
fn packed_at(spot: Spot) -> Packed {
    [spot.pieces[0], spot.pieces[1], spot.slice >> 16]
}

impl<G: Indexed> Solvable for G {
    type Code = Packed;
    const CAVEAT: Option<&'static str> = <G as Indexed>::CAVEAT;
    const FORTRESS_SHARE: u64 = <G as Indexed>::FORTRESS_SHARE;
    const HAS_OPENING: bool = <G as Indexed>::HAS_OPENING;

    #[inline(always)]
    fn encode(&self) -> Packed {
        self.pack()
    }

    #[inline(always)]
    fn decode(&self, code: &Packed) -> G {
        self.unpack(*code)
    }

    fn symmetries(&self) -> Symmetries {
        Indexed::symmetries(self)
    }

    #[inline(always)]
    fn canonical(&self, symmetries: &Symmetries) -> Packed {
        let [own, enemy, state] = self.pack();
        let [own, enemy] = if G::MEETS_IMAGES { symmetries.least([own, enemy]) } else { [own, enemy] };
        [own, enemy, state]
    }

    fn is_trapped(&self, should_stop: &dyn Fn() -> bool) -> Option<bool> {
        G::IS_TRAPPED?(self, should_stop)
    }

    #[inline(always)]
    fn is_finished(&self) -> bool {
        self.is_over()
    }

    #[inline(always)]
    fn priority(&self, _mv: G::Move, child: &G) -> i32 {
        move_value(self, child)
    }

    #[inline(always)]
    fn defence_priority(&self, mv: G::Move, child: &G) -> i32 {
        Indexed::defence_priority(self, mv, child)
    }

    #[inline(always)]
    fn proof_costs(child: &G, priority: i32) -> [u32; 2] {
        proof_costs(child.legal_moves().len(), priority)
    }

    #[inline(always)]
    fn spot(&self) -> Option<Spot> {
        let packed = self.pack();
        if self.has_table(Material::of(packed)) { Some(spot_of(packed)) } else { None }
    }

    #[inline(always)]
    fn at(&self, spot: Spot) -> Option<G> {
        Some(self.unpack(packed_at(spot)))
    }

    fn endings(&self) -> Vec<Slice> {
        let own = Material::of(self.pack());
        let helpful = if self.has_table(own) { Some(own) } else { self.ending(own) };
        match helpful {
            Some(material) if self.has_table(material) => vec![material.slice()],
            _ => Vec::new(),
        }
    }

    fn tiering(&self, symmetries: &Arc<Symmetries>) -> Option<Box<dyn Tiering>> {
        Some(Box::new(ByMaterial { symmetries: symmetries.clone(), game: Box::new(*self) }))
    }
}

/// The part of the tiering that is compiled for each game.
trait MaterialRules: Send + Sync {
    fn has_table(&self, material: Material) -> bool;
    fn successors(&self, material: Material) -> Vec<Material>;
    fn parents(&self, spot: Spot, out: &mut Vec<Spot>);
}

impl<G: Indexed> MaterialRules for G {
    fn has_table(&self, material: Material) -> bool {
        Indexed::has_table(self, material)
    }

    fn successors(&self, material: Material) -> Vec<Material> {
        Indexed::successors(self, material)
    }

    fn parents(&self, spot: Spot, out: &mut Vec<Spot>) {
        with_best_cpu!(cpu => cpu.run(#[inline(always)] || {
            self.unmove(packed_at(spot), |parent| out.push(spot_of(parent)));
        }))
    }
}

struct ByMaterial {
    symmetries: Arc<Symmetries>,
    game: Box<dyn MaterialRules>,
}

impl ByMaterial {
    fn placements(&self, slice: Slice) -> Placements {
        let material = Material::of_slice(slice);
        Placements::new(&self.symmetries, [material.own.into(), material.enemy.into()])
    }
}

impl Tiering for ByMaterial {
    fn name(&self, slice: Slice) -> String {
        match Material::of_slice(slice) {
            Material { own, enemy, state: 0 } => format!("{own}-{enemy}"),
            Material { own, enemy, state } => format!("{own}-{enemy}-{state:04x}"),
        }
    }

    fn estimate(&self, slice: Slice) -> u64 {
        self.placements(slice).estimate()
    }

    /// A search needs no table to win with many more pieces.
    fn discount(&self, slice: Slice) -> u64 {
        let material = Material::of_slice(slice);
        1 << material.own.abs_diff(material.enemy).min(16)
    }

    fn numbering(&self, slice: Slice) -> Box<dyn Numbering> {
        Box::new(self.placements(slice))
    }

    fn successors(&self, slice: Slice) -> Vec<Slice> {
        let room = count(self.symmetries.points);
        let mut slices = Vec::new();
        for material in self.game.successors(Material::of_slice(slice)) {
            if i32::from(material.own + material.enemy) <= room && self.game.has_table(material) {
                slices.push(material.slice());
            }
        }
        slices
    }

    fn parents(&self, spot: Spot, out: &mut Vec<Spot>) {
        self.game.parents(spot, out);
    }
}
