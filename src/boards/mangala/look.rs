//! Mangala's pits and stores, and the stones in them.

use super::{Geometry, Mangala, stones};
use crate::boards::kit::look::{Colour, Look, Surface, Tally, rule_texts};
use crate::boards::kit::scene::{Cell, Scene, Visible, pit_name, store_name};
use crate::boards::kit::{Side, Size};

pub static LOOK: Look = Look {
    colours: [Colour::First, Colour::Second],
    tally: Tally::Stones,
    sets: 5,
    ..Look::new(rule_texts!("mangala"), Surface::Pits, "walnut", "stone")
};

impl<S: Size<Geometry>> Visible for Mangala<S> {
    /// Each side's pits and then its store, in the order of sowing.
    fn cells(&self) -> Vec<Cell> {
        let store = i32::from(self.pits()) + 1;
        let mut cells = Vec::new();
        for side in Side::BOTH {
            for number in 1..=store {
                let name = if number == store { store_name(side) } else { pit_name(side, number) };
                cells.push(Cell { name, place: side.pick((number, 0), (store - number, 1)) });
            }
        }
        cells
    }

    fn scene(&self) -> Scene {
        let Mangala { rows, stores, .. } = self.seen_by(Side::White);
        let mut scene = Scene { tally: stores.map(u32::from), ..Scene::default() };
        for side in Side::BOTH {
            for pit in 0..self.pits() {
                scene.stones.insert(pit_name(side, pit + 1), stones(rows[side], pit).into());
            }
            scene.stones.insert(store_name(side), stores[side].into());
        }
        scene
    }
}
