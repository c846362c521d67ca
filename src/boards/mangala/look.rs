//! Mangala's pits and stores, and the stones in them.

use super::words::RULES;
use super::{Geometry, Mangala, stones};
use crate::boards::kit::look::{Colour, Look, Surface, Tally};
use crate::boards::kit::scene::{Cell, Scene, Visible, pit_name, store_name};
use crate::boards::kit::setup::Setup;
use crate::boards::kit::{Side, Size};

pub static LOOK: Look = Look {
    colours: [Colour::First, Colour::Second],
    tally: Tally::Stones,
    sets: 5,
    kinds: "",
    ..Look::new(&RULES, Surface::Pits, "walnut", "stone")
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

    fn fen_of(&self, setup: &Setup) -> String {
        let stones = |name: String| setup.scene.stones.get(&name).unwrap_or(&0).to_string();
        let white: Vec<String> = (1..=self.pits()).map(|pit| stones(pit_name(Side::White, pit))).collect();
        let black: Vec<String> = (1..=self.pits()).rev().map(|pit| stones(pit_name(Side::Black, pit))).collect();
        let stores = Side::BOTH.map(|side| stones(store_name(side))).join(" ");
        format!("{}/{} {} {stores}", black.join(","), white.join(","), setup.turn.letter())
    }
}
