//! Moves as a hand makes them: a series of cells to touch.

use serde::Serialize;

use super::layout::Pixel;
use super::{Place, Scene, SceneMan, Surface, View, pit_name};
use crate::catalogue::{Driver, Successor};
use crate::game::Side;

/// A flying king can have thousands of routes to one capture. Nobody misses those beyond this many.
const MAX_ROUTES: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Act {
    /// Take up the piece on the cell, or in the hand of that name.
    Pick,
    /// Put it down there.
    Go,
    /// Put a new piece there.
    Place,
    Remove,
    /// Say which pieces the leg before takes. Where there is no other choice, it needs no touch.
    Choose,
    /// Say what the piece becomes.
    Promote,
    Sow,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Leg {
    pub act: Act,
    pub cell: String,
    /// The cells whose pieces this leg captures.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub takes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub becomes: Option<SceneMan>,
}

impl Leg {
    fn new(act: Act, cell: &str) -> Leg {
        Leg { act, cell: cell.to_owned(), takes: Vec::new(), becomes: None }
    }
}

/// One way to make a move. A move may have several, and a pass has no legs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Way {
    #[serde(rename = "move")]
    pub text: String,
    pub legs: Vec<Leg>,
    /// The piece's path, where that is not straight from cell to cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trail: Option<Vec<Pixel>>,
}

impl Way {
    /// The cell from which a piece or stones are taken up.
    pub fn origin(&self) -> Option<&str> {
        self.legs.first().filter(|leg| matches!(leg.act, Act::Pick | Act::Sow)).map(|leg| leg.cell.as_str())
    }

    pub fn captures(&self) -> bool {
        self.legs.iter().any(|leg| !leg.takes.is_empty())
    }
}

/// Where the king and the rook stand, and where they go.
pub(super) struct Castling {
    pub king: Place,
    pub king_to: Place,
    pub rook: Place,
    pub rook_to: Place,
}

/// A point in a move's text, with the marks round it: `xg7`, `e3A`, `e8q`.
struct Waypoint {
    place: Place,
    is_removal: bool,
    suffix: Option<char>,
}

fn waypoints(route: &str) -> Vec<Waypoint> {
    let mut waypoints: Vec<Waypoint> = Vec::new();
    let mut rest = route;
    while !rest.is_empty() {
        let is_removal = rest.starts_with('x') && rest.len() > 1;
        let mut symbols = rest[usize::from(is_removal)..].chars();
        let Some(letter) = symbols.next() else { break };
        let digits = symbols.as_str();
        rest = digits.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
        match (digits[..digits.len() - rest.len()].parse::<i32>(), waypoints.last_mut()) {
            (Ok(rank), _) if letter.is_ascii_lowercase() => {
                waypoints.push(Waypoint { place: (letter as i32 - 'a' as i32, rank - 1), is_removal, suffix: None });
            }
            (Err(_), Some(waypoint)) => waypoint.suffix = Some(letter),
            _ => {}
        }
    }
    waypoints
}

/// The places from `from` on, not counting itself, in the direction from `tail` to `head`.
fn ray(from: Place, tail: Place, head: Place) -> impl Iterator<Item = Place> {
    let across = (head.0 - tail.0).signum();
    let up = (head.1 - tail.1).signum();
    (1..26).map(move |steps| (from.0 + steps * across, from.1 + steps * up))
}

impl View {
    /// The cells that a typed move names, in order, if it names only cells of this board.
    pub fn cells_named(&self, text: &str, mover: Side) -> Option<Vec<String>> {
        let known = |name: String| self.place_of(&name).map(|_| name);
        let cells: Vec<String> = match self.look.surface {
            Surface::Pits => vec![known(pit_name(mover, text.parse::<u8>().ok()?))?],
            Surface::Numbered => {
                let names = text.split(['-', 'x', 'X', '×', ':', ' ']).filter(|name| !name.is_empty());
                names.map(|name| known(name.trim_start_matches('0').to_owned())).collect::<Option<_>>()?
            }
            _ => {
                let waypoints = waypoints(&text.to_lowercase().replace(['-', ' ', ':', '×'], ""));
                waypoints
                    .iter()
                    .map(|waypoint| self.name_at(waypoint.place).map(str::to_owned))
                    .collect::<Option<_>>()?
            }
        };
        (!cells.is_empty()).then_some(cells)
    }

    /// Every way to make each legal move.
    pub fn all_ways(&self, board: &dyn Driver) -> Vec<Way> {
        let scene = board.scene();
        board.successors().iter().flat_map(|successor| self.ways(&scene, board.turn(), successor)).collect()
    }

    /// Every way to make a move. The first is the one that the move's text spells.
    pub fn ways(&self, scene: &Scene, mover: Side, successor: &Successor) -> Vec<Way> {
        let text = &successor.spelling.text;
        let mut ways: Vec<Vec<Leg>> = if self.look.surface == Surface::Pits {
            vec![vec![Leg::new(Act::Sow, &pit_name(mover, text))]]
        } else if let Some((kind, cell)) = text.split_once('@') {
            let man = SceneMan { side: mover, kind: kind.chars().next().unwrap_or('P').to_ascii_lowercase() };
            vec![vec![Leg::new(Act::Pick, &man.hand_name()), Leg::new(Act::Go, cell)]]
        } else {
            let after = &successor.scene;
            let is_lost = |cell: &&String| scene.side_on(cell) == Some(!mover) && after.side_on(cell) != Some(!mover);
            let lost: Vec<&str> = scene.men.keys().filter(is_lost).map(String::as_str).collect();
            let legs = |route: &String| self.legs(mover, &waypoints(route), after, lost.clone());
            successor.routes.iter().take(MAX_ROUTES).map(legs).collect()
        };
        if let Some(Castling { king_to, rook, .. }) = self.castling(scene, successor) {
            let king = ways[0][0].clone();
            let is_long_step = self.place_of(&king.cell).is_some_and(|from| (from.0 - king_to.0).abs() > 1);
            let targets = is_long_step.then_some(king_to).into_iter().chain([rook]);
            ways = targets.filter_map(|to| Some(vec![king.clone(), Leg::new(Act::Go, self.name_at(to)?)])).collect();
        }
        if let (Surface::Hexagons, [clone]) = (self.look.surface, &ways[0].clone()[..]) {
            let parents = self.hexagons_round(&clone.cell).filter(|cell| scene.side_on(cell) == Some(mover));
            ways.extend(parents.map(|parent| vec![Leg::new(Act::Pick, parent), clone.clone()]));
        }
        ways.into_iter().map(|legs| Way { text: text.clone(), trail: self.detour(scene, &legs), legs }).collect()
    }

    fn legs(&self, mover: Side, waypoints: &[Waypoint], after: &Scene, mut lost: Vec<&str>) -> Vec<Leg> {
        let travels = waypoints.iter().filter(|waypoint| !waypoint.is_removal).count() > 1;
        let mut legs = Vec::new();
        let mut at = None;
        for waypoint in waypoints {
            let to = waypoint.place;
            let cell = self.name_at(to).unwrap_or_default();
            let Some(from) = at.replace(to).filter(|_| !waypoint.is_removal) else {
                let arrival = if travels { Act::Pick } else { Act::Place };
                legs.push(Leg::new(if waypoint.is_removal { Act::Remove } else { arrival }, cell));
                continue;
            };
            let is_lost = |cell: &&str| lost.contains(cell);
            let run = |places: &mut dyn Iterator<Item = Place>| -> Vec<&str> {
                places.map_while(|place| self.name_at(place).filter(is_lost)).collect()
            };
            let takes = match waypoint.suffix {
                _ if self.is_chess => lost.clone(),
                Some('A') => run(&mut ray(to, from, to)),
                Some('W') => run(&mut ray(from, to, from)),
                // What is jumped, and then what is landed on.
                _ => {
                    let passed =
                        ray(from, from, to).take_while(|&place| place != to).filter_map(|place| self.name_at(place));
                    passed.filter(|cell| !after.men.contains_key(*cell)).chain([cell]).filter(is_lost).collect()
                }
            };
            lost.retain(|cell| !takes.contains(cell));
            let takes: Vec<String> = takes.into_iter().map(str::to_owned).collect();
            match (waypoint.suffix, takes.first().cloned()) {
                (Some('A' | 'W'), Some(nearest)) => {
                    legs.extend([Leg::new(Act::Go, cell), Leg { takes, ..Leg::new(Act::Choose, &nearest) }]);
                }
                (kind, _) => {
                    legs.push(Leg { takes, ..Leg::new(Act::Go, cell) });
                    let promotion =
                        |kind| Leg { becomes: Some(SceneMan { side: mover, kind }), ..Leg::new(Act::Promote, cell) };
                    legs.extend(kind.map(promotion));
                }
            }
        }
        legs
    }

    pub(super) fn castling(&self, scene: &Scene, successor: &Successor) -> Option<Castling> {
        let is_long = successor.spelling.notation.strip_prefix("O-O")?.starts_with('-');
        let king = waypoints(&successor.spelling.text).first()?.place;
        let is_taken = |&place: &Place| self.name_at(place).is_some_and(|cell| scene.men.contains_key(cell));
        let outwards = if is_long { -1 } else { 1 };
        let rook = ray(king, (0, 0), (outwards, 0)).find(is_taken)?;
        let king_file = i32::from(self.look.castling_files[usize::from(is_long)]);
        let rook_file = king_file - outwards;
        Some(Castling { king, king_to: (king_file, king.1), rook, rook_to: (rook_file, king.1) })
    }

    fn hexagons_round(&self, cell: &str) -> impl Iterator<Item = &str> {
        let around = |(file, rank): Place| {
            [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1)].map(|way| (file + way.0, rank + way.1))
        };
        self.place_of(cell).into_iter().flat_map(around).filter_map(|place| self.name_at(place))
    }
}
