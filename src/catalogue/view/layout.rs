//! A board as a drawing: cells, lines and labels, in hundredths of a cell from the top left corner.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Cell, Colour, Lines, Place, Scene, Surface, Tally, View, Zones, file_letter, loops, store_name};
use crate::game::Side;
use crate::game::messages::Words;

pub(super) type Pixel = [i32; 2];

const CELL: f64 = 100.0;
/// How far a label stands from the middle of the outermost cells, and how far the board's edge does.
const LABEL_GAP: f64 = 0.69;
const MARGIN: f64 = 0.88;
const HEXAGON_ROW: f64 = 0.866;
const PIT_ROW: f64 = 1.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Plain,
    /// Part of the board's design, but no move follows it.
    Faint,
    /// Surakarta's two circuits.
    Small,
    Large,
}

/// A straight line between two points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    pub ends: [Place; 2],
    pub tone: Tone,
}

#[derive(Debug, Serialize)]
struct DrawnCell {
    name: String,
    at: Pixel,
    shape: &'static str,
    /// `goal`, or the letter of the side that must get here.
    #[serde(skip_serializing_if = "Option::is_none")]
    zone: Option<&'static str>,
}

#[derive(Debug, Serialize)]
struct Stroke {
    through: Vec<Pixel>,
    tone: Tone,
}

#[derive(Debug, Serialize)]
struct Label {
    at: Pixel,
    text: String,
    /// Whether it stands in a corner of the cell at `at`.
    inside: bool,
}

#[derive(Debug, Serialize)]
pub struct Layout {
    size: Pixel,
    material: &'static str,
    men: &'static str,
    /// The kinds that are drawn as their letter, with their English and Turkish names.
    lettered: BTreeMap<char, Words>,
    colours: [Colour; 2],
    tally: Tally,
    /// The top left corner and the size of the field of squares, if there is one.
    field: Option<[Pixel; 2]>,
    cells: Vec<DrawnCell>,
    strokes: Vec<Stroke>,
    labels: Vec<Label>,
}

impl View {
    /// The room round the outermost points, across and up.
    fn margins(&self) -> (f64, f64) {
        match self.look.surface {
            Surface::Lines(Lines::Loops) => (2.3, 2.3),
            Surface::Pits => (0.72, 0.92),
            _ => (MARGIN, MARGIN),
        }
    }

    fn row_height(&self) -> f64 {
        match self.look.surface {
            Surface::Hexagons => HEXAGON_ROW,
            Surface::Pits => PIT_ROW,
            _ => 1.0,
        }
    }

    /// Where a file and a rank, which need not be whole, are drawn.
    pub(super) fn pixel(&self, file: f64, rank: f64) -> Pixel {
        let top = f64::from(self.ranks - 1);
        let (side_margin, end_margin) = self.margins();
        let slant = if self.look.surface == Surface::Hexagons { (top / 2.0 - rank) / 2.0 } else { 0.0 };
        let row = if self.look.is_upside_down { rank } else { top - rank };
        [side_margin + file + slant, end_margin + row * self.row_height()].map(|cells| (cells * CELL).round() as i32)
    }

    pub(super) fn pixel_of(&self, (file, rank): Place) -> Pixel {
        self.pixel(file.into(), rank.into())
    }

    /// The lines of a board that has them.
    pub fn links(&self) -> Vec<Link> {
        let Surface::Lines(lines) = self.look.surface else { return Vec::new() };
        let link = |from: Place, (across, up): Place| {
            let mut onward =
                (1..self.files.max(self.ranks)).map(|steps| (from.0 + steps * across, from.1 + steps * up));
            let ends = [from, onward.find(|&place| self.name_at(place).is_some())?];
            Some(Link { ends, tone: self.tone(lines, ends)? })
        };
        let ways = [(1, 0), (0, 1), (1, 1), (1, -1)];
        self.cells.iter().flat_map(|cell| ways.map(|way| link(cell.place, way))).flatten().collect()
    }

    fn tone(&self, lines: Lines, [from, to]: [Place; 2]) -> Option<Tone> {
        let is_level = from.1 == to.1;
        let is_diagonal = from.0 != to.0 && !is_level;
        let is_strong = (from.0 + from.1) % 2 == 0;
        let crosses_centre = (from.0 + to.0, from.1 + to.1) == (self.files - 1, self.ranks - 1);
        match lines {
            Lines::Upright => Some(if is_level { Tone::Faint } else { Tone::Plain }),
            Lines::Diagonal => Some(if is_diagonal { Tone::Plain } else { Tone::Faint }),
            Lines::Alquerque if is_diagonal && is_strong => Some(Tone::Plain),
            Lines::WinningDiagonals if is_diagonal && is_strong => Some(Tone::Faint),
            _ if is_diagonal => None,
            Lines::Morris if crosses_centre => None,
            Lines::Loops => {
                let line = if is_level { from.1 } else { from.0 };
                Some(loops::tone(line.min(self.files - 1 - line)))
            }
            _ => Some(Tone::Plain),
        }
    }

    /// Whether the square is dark, on a board that has two colours.
    pub fn is_dark(&self, (file, rank): Place) -> bool {
        matches!(self.look.surface, Surface::Checkered | Surface::Numbered) && (file + rank) % 2 == 0
    }

    fn is_store(&self, cell: &Cell) -> bool {
        self.look.surface == Surface::Pits && Side::BOTH.map(store_name).contains(&cell.name)
    }

    fn drawn_cell(&self, cell: &Cell, start: &Scene) -> DrawnCell {
        let (file, rank) = cell.place;
        let shape = match self.look.surface {
            _ if self.is_dark(cell.place) => "dark",
            Surface::Checkered | Surface::Numbered => "light",
            Surface::Squares => "square",
            Surface::Hollows => "hollow",
            Surface::Hexagons => "hexagon",
            Surface::Pits if self.is_store(cell) => "store",
            Surface::Pits => "pit",
            Surface::Lines(_) => "point",
        };
        let is_central = |index: i32, count: i32| (2 * index + 1 - count).abs() <= 1;
        let zone = match self.look.zones {
            Zones::None => None,
            Zones::Homes => start.men.get(&cell.name).map(|man| man.side.pick("b", "w")),
            Zones::Centre => (is_central(file, self.files) && is_central(rank, self.ranks)).then_some("goal"),
            Zones::LastRank => (rank == self.ranks - 1).then_some("goal"),
        };
        let at = self.pixel(file.into(), if self.is_store(cell) { 0.5 } else { rank.into() });
        DrawnCell { name: cell.name.clone(), at, shape, zone }
    }

    fn labels(&self) -> Vec<Label> {
        let label = |file: f64, rank: f64, text: String| Label { at: self.pixel(file, rank), text, inside: false };
        let files = 0..self.files;
        let ranks = 0..self.ranks;
        match self.look.surface {
            Surface::Numbered => {
                let number =
                    |cell: &Cell| Label { at: self.pixel_of(cell.place), text: cell.name.clone(), inside: true };
                self.cells.iter().map(number).collect()
            }
            Surface::Pits => {
                let number = |cell: &Cell| {
                    let rank = if cell.place.1 == 0 { -0.41 } else { 1.41 };
                    label(cell.place.0.into(), rank, cell.name[1..].to_owned())
                };
                self.cells.iter().filter(|cell| !self.is_store(cell)).map(number).collect()
            }
            Surface::Hexagons => {
                let first = |line: i32| f64::from((line - self.files / 2).max(0)) - LABEL_GAP;
                let letters = files.map(|file| label(file.into(), first(file) - 0.1, file_letter(file).to_string()));
                letters.chain(ranks.map(|rank| label(first(rank), rank.into(), (rank + 1).to_string()))).collect()
            }
            surface => {
                // Surakarta's loops leave its lines at their ends, so the labels stand aside.
                let aside = if surface == Surface::Lines(Lines::Loops) { 0.17 } else { 0.0 };
                let beside = |line: i32, count: i32| f64::from(line) + if 2 * line < count { aside } else { -aside };
                let letters =
                    files.map(|file| label(beside(file, self.files), -LABEL_GAP, file_letter(file).to_string()));
                let numbers = ranks.map(|rank| label(-LABEL_GAP, beside(rank, self.ranks), (rank + 1).to_string()));
                letters.chain(numbers).collect()
            }
        }
    }

    pub fn layout(&self, start: &Scene) -> Layout {
        let look = self.look;
        let (side_margin, end_margin) = self.margins();
        let width = 2.0 * side_margin + f64::from(self.files - 1);
        let height = 2.0 * end_margin + f64::from(self.ranks - 1) * self.row_height();
        let straight =
            |link: Link| Stroke { through: link.ends.map(|end| self.pixel_of(end)).to_vec(), tone: link.tone };
        let mut strokes: Vec<Stroke> = self.links().into_iter().map(straight).collect();
        let arc = |ends: [Place; 2]| Stroke { through: self.arc(ends), tone: loops::tone(self.loop_radius(ends)) };
        strokes.extend(self.loops().into_iter().map(arc));
        let corner = ((MARGIN - 0.5) * CELL).round() as i32;
        let has_field = matches!(look.surface, Surface::Checkered | Surface::Numbered | Surface::Squares);
        Layout {
            size: [width, height].map(|cells| (cells * CELL).round() as i32),
            material: look.material,
            men: look.men,
            lettered: look.lettered.iter().copied().collect(),
            colours: look.colours,
            tally: look.tally,
            field: has_field.then_some([[corner; 2], [self.files, self.ranks].map(|count| count * CELL as i32)]),
            cells: self.cells.iter().map(|cell| self.drawn_cell(cell, start)).collect(),
            strokes,
            labels: self.labels(),
        }
    }
}
