//! Surakarta's loops, and the way that a capture takes round them.

use std::f64::consts::{FRAC_PI_2, PI};

use super::layout::{Pixel, Tone};
use super::{Leg, Lines, Place, Scene, Surface, View};
use crate::boards::surakarta::{CIRCUITS, GRID};

const ARC_SEGMENTS: i32 = 54;

/// The colour of the circuit that runs `inset` lines from the edge.
pub(super) fn tone(inset: i32) -> Tone {
    match inset {
        0 => Tone::Plain,
        1 => Tone::Small,
        _ => Tone::Large,
    }
}

fn circuits() -> [Vec<Place>; 2] {
    let place = |point| GRID.place(point);
    CIRCUITS.map(|circuit| circuit.map(place).map(|(file, rank)| (file.into(), rank.into())).to_vec())
}

/// Consecutive places of a circuit are on one line, unless a loop lies between them.
fn is_loop(from: Place, to: Place) -> bool {
    from.0 != to.0 && from.1 != to.1
}

impl View {
    /// The two ends of each loop.
    pub fn loops(&self) -> Vec<[Place; 2]> {
        if self.look.surface != Surface::Lines(Lines::Loops) {
            return Vec::new();
        }
        let steps =
            |circuit: Vec<Place>| (0..circuit.len()).map(move |at| [circuit[at], circuit[(at + 1) % circuit.len()]]);
        circuits().into_iter().flat_map(steps).filter(|&[from, to]| is_loop(from, to)).collect()
    }

    pub fn loop_radius(&self, [from, to]: [Place; 2]) -> i32 {
        (from.0 - to.0).abs()
    }

    /// The corner that a loop goes round.
    pub fn loop_centre(&self, [from, _]: [Place; 2]) -> Place {
        let nearest_edge = |line: i32| if 2 * line < self.files { 0 } else { self.files - 1 };
        (nearest_edge(from.0), nearest_edge(from.1))
    }

    /// Three quarters of a circle from one end of a loop to the other.
    pub(super) fn arc(&self, ends: [Place; 2]) -> Vec<Pixel> {
        let centre = self.loop_centre(ends);
        let radius = f64::from(self.loop_radius(ends));
        let [start, end] = ends.map(|end| f64::from(end.1 - centre.1).atan2((end.0 - centre.0).into()));
        let sweep = -(end - start).sin().signum() * (PI + FRAC_PI_2);
        let pixel = |step: i32| {
            let (sin, cos) = (start + sweep * f64::from(step) / f64::from(ARC_SEGMENTS)).sin_cos();
            self.pixel(f64::from(centre.0) + radius * cos, f64::from(centre.1) + radius * sin)
        };
        (0..=ARC_SEGMENTS).map(pixel).collect()
    }

    /// The path of a move, if it is a capture round a loop.
    pub(super) fn detour(&self, scene: &Scene, legs: &[Leg]) -> Option<Vec<Pixel>> {
        let [from, to] = legs else { return None };
        if self.look.surface != Surface::Lines(Lines::Loops) || to.takes.is_empty() {
            return None;
        }
        self.way_round(scene, self.place_of(&from.cell)?, self.place_of(&to.cell)?)
    }

    /// The shortest open way from `from` to `to` that passes a loop.
    fn way_round(&self, scene: &Scene, from: Place, to: Place) -> Option<Vec<Pixel>> {
        let is_open = |place| place == from || self.name_at(place).is_some_and(|name| !scene.men.contains_key(name));
        let walk = |circuit: &[Place], start: usize, step: usize| {
            let mut trail = vec![self.pixel_of(from)];
            let mut at = from;
            let mut has_looped = false;
            for next in (1..circuit.len()).map(|count| circuit[(start + count * step) % circuit.len()]) {
                has_looped |= is_loop(at, next);
                trail.extend(if is_loop(at, next) { self.arc([at, next]) } else { vec![self.pixel_of(next)] });
                if !is_open(next) {
                    return (next == to && has_looped).then_some(trail);
                }
                at = next;
            }
            None
        };
        let mut trails = Vec::new();
        for circuit in circuits() {
            for start in (0..circuit.len()).filter(|&start| circuit[start] == from) {
                trails.extend([1, circuit.len() - 1].into_iter().filter_map(|step| walk(&circuit, start, step)));
            }
        }
        trails.into_iter().min_by_key(Vec::len)
    }
}
