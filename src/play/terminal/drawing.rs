//! A board in characters, with colours or without.

use std::collections::BTreeMap;

use anstyle::{Ansi256Color, Style};

use crate::catalogue::view::{
    Cell, Change, Colour, Place, Scene, SceneMan, Surface, Tone, View, file_letter, store_name,
};
use crate::game::Side;
use crate::records::notation::Notation;

/// Colours of the 256 that terminals share.
const LIGHT: u8 = 180;
const DARK: u8 = 137;
const TOUCHED: u8 = 142;
const TAKEN: u8 = 167;
const LINE: u8 = 94;

/// A row and a column.
type Cursor = (i32, i32);

#[derive(Default)]
struct Screen(BTreeMap<Cursor, (char, Style)>);

impl Screen {
    fn put(&mut self, (row, column): Cursor, text: &str, style: Style) {
        self.0.extend(text.chars().zip(column..).map(|(symbol, column)| ((row, column), (symbol, style))));
    }

    fn corners(&self) -> (Cursor, Cursor) {
        let widen = |(low, high): (Cursor, Cursor), &(row, column): &Cursor| {
            ((low.0.min(row), low.1.min(column)), (high.0.max(row), high.1.max(column)))
        };
        self.0.keys().fold(((i32::MAX, i32::MAX), (i32::MIN, i32::MIN)), widen)
    }

    /// Lays a wooden board under all that is drawn so far.
    fn underlay(&mut self) {
        let ((top, left), (bottom, right)) = self.corners();
        for cursor in (top..=bottom).flat_map(|row| (left - 1..=right + 1).map(move |column| (row, column))) {
            self.0.entry(cursor).or_insert((' ', style(LINE, LIGHT)));
        }
    }

    fn text(&self, is_coloured: bool) -> String {
        let ((top, left), (bottom, right)) = self.corners();
        let line = |row| {
            let cell = |column| self.0.get(&(row, column)).copied().unwrap_or((' ', Style::new()));
            let cells: Vec<(char, Style)> = (left..=right).map(cell).collect();
            let run = |run: &[(char, Style)]| {
                painted(&run.iter().map(|cell| cell.0).collect::<String>(), run[0].1, is_coloured)
            };
            format!(" {}", cells.chunk_by(|a, b| a.1 == b.1).map(run).collect::<String>()).trim_end().to_owned() + "\n"
        };
        (top..=bottom).map(line).collect()
    }
}

fn style(ink: u8, ground: u8) -> Style {
    Ansi256Color(ink).on(Ansi256Color(ground))
}

fn painted(text: &str, style: Style, is_coloured: bool) -> String {
    if is_coloured { format!("{style}{text}{style:#}") } else { text.to_owned() }
}

pub(super) struct Drawing<'a> {
    pub view: &'a View,
    pub bottom: Side,
    pub notation: Notation,
    pub is_coloured: bool,
}

impl Drawing<'_> {
    /// A piece's character and its colour.
    fn figure(&self, SceneMan { side, kind }: SceneMan) -> (String, u8) {
        let (letter, ink) = match self.view.look.colours[side] {
            Colour::White | Colour::First => ('o', 231),
            Colour::Black | Colour::Second => ('x', 16),
            Colour::Red => ('r', 160),
            Colour::Blue => ('b', 20),
        };
        let is_lettered = self.view.look.lettered.iter().any(|&(lettered, _)| lettered == kind);
        if is_lettered || (self.view.is_chess && !self.view.has_chess_pieces && !self.is_coloured) {
            return (side.pick(kind.to_ascii_uppercase(), kind).to_string(), ink);
        }
        let symbol = match ("kqrbnp".chars().zip("♚♛♜♝♞♟".chars()).find(|pair| pair.0 == kind), self.is_coloured)
        {
            (Some((_, figurine)), true) => figurine.to_string(),
            (Some(_), false) => {
                let capital = self.notation.respell(&kind.to_ascii_uppercase().to_string());
                side.pick(capital.clone(), capital.to_lowercase())
            }
            (None, true) => (if kind == SceneMan::CROWNED { "♛" } else { "●" }).to_owned(),
            (None, false) => (if kind == SceneMan::CROWNED { letter.to_ascii_uppercase() } else { letter }).to_string(),
        };
        (symbol, ink)
    }

    pub fn row_of(&self, men: &[SceneMan]) -> String {
        let one = |(symbol, ink)| painted(&format!("{symbol} "), style(ink, DARK), self.is_coloured);
        men.iter().map(|&man| one(self.figure(man))).collect::<String>().trim_end().to_owned()
    }

    /// The piece that stands for a side, where sides have pieces.
    pub fn badge(&self, side: Side) -> Option<String> {
        let kind = if self.view.is_chess { 'k' } else { SceneMan::PLAIN };
        (self.view.look.surface != Surface::Pits).then(|| self.row_of(&[SceneMan { side, kind }]))
    }

    fn cursor(&self, (file, rank): Place) -> Cursor {
        let view = self.view;
        let (file, rank) = self.bottom.pick((file, rank), (view.files - 1 - file, view.ranks - 1 - rank));
        let row = if view.look.is_upside_down { rank } else { view.ranks - 1 - rank };
        match view.look.surface {
            Surface::Lines(_) => (2 * row, 4 * file),
            Surface::Hexagons => (row, 4 * file + 2 * row),
            Surface::Pits => (2 * row, 5 * file),
            _ => (row, 3 * file),
        }
    }

    fn lines(&self, screen: &mut Screen) {
        let ink = |tone| {
            style(
                match tone {
                    Tone::Small => 25,
                    Tone::Large => 124,
                    _ => LINE,
                },
                LIGHT,
            )
        };
        let mut join = |from: Cursor, to: Cursor, tone| {
            let rows = to.0 - from.0;
            let columns = to.1 - from.1;
            let (symbol, steps) = match rows * columns {
                0 if rows == 0 => ("-", columns.abs()),
                0 => ("|", rows.abs()),
                slope => (if slope > 0 { "\\" } else { "/" }, rows.abs()),
            };
            for step in 1..steps {
                let cursor = (from.0 + rows * step / steps, from.1 + columns * step / steps);
                let crosses = screen.0.get(&cursor).is_some_and(|(there, _)| matches!(there, '/' | '\\'));
                screen.put(cursor, if crosses { "X" } else { symbol }, ink(tone));
            }
            if rows * columns == 0 {
                screen.put(to, "+", ink(tone));
            }
        };
        for link in self.view.links().into_iter().filter(|link| link.tone != Tone::Faint) {
            join(self.cursor(link.ends[0]), self.cursor(link.ends[1]), link.tone);
        }
        for ends in self.view.loops() {
            // A loop is three quarters of a square round its corner.
            let centre = self.cursor(self.view.loop_centre(ends));
            let radius = self.view.loop_radius(ends);
            let outside = (
                centre.0 + if centre.0 == 0 { -radius } else { radius },
                centre.1 + if centre.1 == 0 { -3 * radius } else { 3 * radius },
            );
            let [a, b] = ends.map(|end| self.cursor(end));
            let (on_rank, on_file) = if a.1 == centre.1 { (a, b) } else { (b, a) };
            let bends = [on_rank, (on_rank.0, outside.1), outside, (outside.0, on_file.1), on_file];
            bends
                .windows(2)
                .for_each(|pair| join(pair[0], pair[1], if radius == 1 { Tone::Small } else { Tone::Large }));
        }
    }

    fn point(&self, screen: &mut Screen, point: &Cell, scene: &Scene, change: &Change) {
        let view = self.view;
        let Cell { name, place } = point;
        let has_squares = matches!(view.look.surface, Surface::Checkered | Surface::Numbered);
        let ground = match name {
            _ if change.touched.contains(name) => TOUCHED,
            _ if change.taken.contains_key(name) || change.emptied.contains(name) => TAKEN,
            _ if view.is_dark(*place) || view.look.surface == Surface::Hexagons => DARK,
            _ => LIGHT,
        };
        let (row, column) = self.cursor(*place);
        if let Some(stones) = scene.stones.get(name) {
            let is_store = Side::BOTH.map(store_name).contains(name);
            let (row, text) = if is_store { (1, format!("[{stones:>2}]")) } else { (row, format!("({stones:>2})")) };
            return screen.put((row, column), &text, style(16, ground));
        }
        let empty = match view.look.surface {
            _ if has_squares && self.is_coloured => " ",
            Surface::Lines(_) => "+",
            _ => ".",
        };
        let (symbol, ink) = scene.men.get(name).map_or((empty.to_owned(), LINE), |&man| self.figure(man));
        match view.look.surface {
            Surface::Lines(_) => screen.put((row, column), &symbol, style(ink, ground)),
            _ => screen.put((row, column - 1), &format!(" {symbol} "), style(ink, ground)),
        }
    }

    fn labels(&self, screen: &mut Screen) {
        let view = self.view;
        let ((_, left), (bottom, right)) = screen.corners();
        let mut label = |cursor, text: String| screen.put(cursor, &text, Style::new());
        for Cell { name, place } in &view.cells {
            let (row, column) = self.cursor(*place);
            match view.look.surface {
                Surface::Numbered => label((row, right + 4 + column * 2 / 3), format!("{name:>2}")),
                Surface::Pits if Side::BOTH.map(store_name).contains(name) => {}
                Surface::Pits => label((if row == 0 { -1 } else { 3 }, column + 2), name[1..].to_owned()),
                // Slanting files are hard to follow, so a second board names every cell.
                Surface::Hexagons => label((row, right + 4 + column - left), name.clone()),
                _ => {
                    label((row, left - 3), format!("{:>2}", place.1 + 1));
                    label((bottom + 1, column), file_letter(place.0).to_string());
                }
            }
        }
    }

    pub fn board(&self, scene: &Scene, change: &Change) -> String {
        let mut screen = Screen::default();
        self.lines(&mut screen);
        for cell in &self.view.cells {
            self.point(&mut screen, cell, scene, change);
        }
        match self.view.look.surface {
            Surface::Lines(_) | Surface::Pits => screen.underlay(),
            Surface::Numbered => {
                let squares = (0..self.view.files).flat_map(|file| (0..self.view.ranks).map(move |rank| (file, rank)));
                for (row, column) in squares.filter(|&place| !self.view.is_dark(place)).map(|place| self.cursor(place))
                {
                    screen.put((row, column - 1), "   ", style(LINE, LIGHT));
                }
            }
            _ => {}
        }
        self.labels(&mut screen);
        screen.text(self.is_coloured)
    }
}
