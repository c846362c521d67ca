//! What a move did, for showing it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::layout::Pixel;
use super::ways::Castling;
use super::{Act, Place, Scene, SceneMan, View, Way, store_name};
use crate::catalogue::Successor;
use crate::game::Side;

/// A piece's travel to the cell on which it now stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Slide {
    pub to: String,
    pub trail: Vec<Pixel>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Change {
    /// The cells that the hand touched.
    pub touched: Vec<String>,
    pub slides: Vec<Slide>,
    /// The pieces that left the board.
    pub taken: BTreeMap<String, SceneMan>,
    /// The cells whose pieces changed colour.
    pub turned: Vec<String>,
    /// The pits that got a stone, in order.
    pub sown: Vec<String>,
    /// The pits whose stones went to a store.
    pub emptied: Vec<String>,
    /// What each store gained.
    pub stored: BTreeMap<String, u32>,
}

impl View {
    pub fn change(&self, before: &Scene, mover: Side, successor: &Successor) -> Change {
        let after = &successor.scene;
        let Way { legs, trail, .. } = self.ways(before, mover, successor).swap_remove(0);
        let of_acts = |acts: &[Act]| -> Vec<String> {
            legs.iter().filter(|leg| acts.contains(&leg.act)).map(|leg| leg.cell.clone()).collect()
        };
        let mut change = Change { touched: of_acts(&[Act::Pick, Act::Go, Act::Place, Act::Sow]), ..Change::default() };
        if let [pit] = &of_acts(&[Act::Sow])[..] {
            self.sow(&mut change, mover, pit, before, after);
        }
        let route: Vec<Place> = of_acts(&[Act::Pick, Act::Go]).iter().filter_map(|cell| self.place_of(cell)).collect();
        let routes = match self.castling(before, successor) {
            Some(Castling { king, king_to, rook, rook_to }) => vec![vec![king, king_to], vec![rook, rook_to]],
            None => Vec::from_iter((route.len() > 1).then_some(route)),
        };
        change.slides = routes.iter().filter_map(|route| self.slide(route, trail.clone())).collect();
        for (cell, &man) in &before.men {
            let is_origin = routes.iter().any(|route| self.name_at(route[0]) == Some(cell));
            match after.side_on(cell) {
                Some(side) if side == man.side => {}
                Some(_) if !change.touched.contains(cell) => change.turned.push(cell.clone()),
                _ if is_origin => {}
                _ => _ = change.taken.insert(cell.clone(), man),
            }
        }
        change
    }

    fn slide(&self, route: &[Place], detour: Option<Vec<Pixel>>) -> Option<Slide> {
        let to = self.name_at(*route.last()?)?.to_owned();
        Some(Slide { to, trail: detour.unwrap_or_else(|| route.iter().map(|&place| self.pixel_of(place)).collect()) })
    }

    fn sow(&self, change: &mut Change, mover: Side, pit: &str, before: &Scene, after: &Scene) {
        let lifted = before.stones.get(pit).map_or(0, |&stones| stones as usize);
        let ring = self.cells.iter().map(|cell| &cell.name).filter(|&cell| *cell != store_name(!mover));
        let from_pit = ring.cycle().skip_while(|&cell| cell != pit);
        change.sown = from_pit.skip(usize::from(lifted == 1)).take(lifted).cloned().collect();
        let had_stones = |cell: &String| change.sown.contains(cell) || cell != pit && before.stones[cell] > 0;
        let emptied = after.stones.iter().filter(|&(cell, &stones)| stones == 0 && had_stones(cell));
        change.emptied = emptied.map(|(cell, _)| cell.clone()).collect();
        let gain = |store: String| (after.stones[&store] - before.stones[&store], store);
        let gains = Side::BOTH.map(store_name).map(gain).into_iter().filter(|&(gain, _)| gain > 0);
        change.stored = gains.map(|(gain, store)| (store, gain)).collect();
    }
}
