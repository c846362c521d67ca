//! How each game's real board and pieces look, one line a game.

use serde::Serialize;

use crate::catalogue::{Entry, Family};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Checkered,
    /// Checkered, with play on the dark squares, which are numbered.
    Numbered,
    /// Squares of one colour.
    Squares,
    /// A hollow for each stone.
    Hollows,
    Hexagons,
    Pits,
    Lines(Lines),
}

/// Which points the lines join.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lines {
    Grid,
    /// A grid with diagonals through every other point.
    Alquerque,
    /// Rings and spokes.
    Morris,
    /// A grid whose long diagonals count for a win but carry no moves.
    WinningDiagonals,
    /// Moves go up and down, straight or diagonally.
    Upright,
    Diagonal,
    /// Surakarta's grid and loops.
    Loops,
}

/// Cells that the rules single out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Zones {
    None,
    /// Each side's goal is where the other starts.
    Homes,
    Centre,
    LastRank,
}

/// The number that stands beside a player's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tally {
    None,
    Pieces,
    /// The lead in pawns.
    Material,
    Checks,
    Stones,
}

/// What a side is called, after its pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Colour {
    White,
    Black,
    Red,
    Blue,
    First,
    Second,
}

#[derive(Debug)]
pub struct Look {
    /// The game's id. Its other sizes add to the id, and share the look.
    pub id: &'static str,
    pub surface: Surface,
    /// The page's name for the board's colours.
    pub material: &'static str,
    /// The page's name for the shape of the pieces.
    pub men: &'static str,
    pub colours: [Colour; 2],
    pub tally: Tally,
    pub(super) zones: Zones,
    /// Whether the two fields after the side to move count pieces in hand.
    pub(super) has_hands: bool,
    /// Whether diagrams have rank 1 at the top.
    pub is_upside_down: bool,
    /// How many games make a match.
    pub sets: u8,
    /// Whether the game's tournament rules have touch-move.
    pub has_touch_move: bool,
}

const fn look(id: &'static str, surface: Surface, material: &'static str, men: &'static str) -> Look {
    Look {
        id,
        surface,
        material,
        men,
        colours: [Colour::White, Colour::Black],
        tally: Tally::Pieces,
        zones: Zones::None,
        has_hands: false,
        is_upside_down: false,
        sets: 1,
        has_touch_move: false,
    }
}

const fn lined(id: &'static str, lines: Lines, material: &'static str) -> Look {
    look(id, Surface::Lines(lines), material, "stone")
}

const fn with_hands(look: Look) -> Look {
    Look { has_hands: true, tally: Tally::None, ..look }
}

const fn race(look: Look) -> Look {
    Look { zones: Zones::Homes, tally: Tally::None, ..look }
}

const fn chess(id: &'static str, tally: Tally, zones: Zones) -> Look {
    Look { tally, zones, ..look(id, Surface::Checkered, "walnut", "chess") }
}

const fn discs(id: &'static str) -> Look {
    Look {
        colours: [Colour::Black, Colour::White],
        is_upside_down: true,
        ..look(id, Surface::Squares, "baize", "disc")
    }
}

static ANY_CHESS: Look = chess("", Tally::Material, Zones::None);
static ANY_BOARD: Look = look("", Surface::Squares, "maple", "stone");

static LOOKS: &[Look] = &[
    Look { has_touch_move: true, ..chess("chess", Tally::Material, Zones::None) },
    chess("3check", Tally::Checks, Zones::None),
    chess("kingofthehill", Tally::Material, Zones::Centre),
    chess("racingkings", Tally::Material, Zones::LastRank),
    chess("horde", Tally::Pieces, Zones::None),
    chess("antichess", Tally::Pieces, Zones::None),
    chess("giveaway", Tally::Pieces, Zones::None),
    chess("suicide", Tally::Pieces, Zones::None),
    chess("crazyhouse", Tally::None, Zones::None),
    Look { has_touch_move: true, ..look("turkish-draughts", Surface::Squares, "maple", "draught") },
    look("international-draughts", Surface::Numbered, "walnut", "draught"),
    race(look("corners", Surface::Checkered, "olive", "draught")),
    with_hands(lined("nine-mens-morris", Lines::Morris, "maple")),
    with_hands(lined("six-mens-morris", Lines::Morris, "maple")),
    with_hands(lined("three-mens-morris", Lines::WinningDiagonals, "marble")),
    with_hands(lined("four-stones", Lines::Grid, "clay")),
    lined("alquerque", Lines::Alquerque, "marble"),
    lined("ko-no", Lines::Grid, "bamboo"),
    race(lined("five-path", Lines::Upright, "bamboo")),
    race(lined("five-field-kono", Lines::Diagonal, "bamboo")),
    lined("surakarta", Lines::Loops, "maple"),
    look("petteia", Surface::Squares, "marble", "stone"),
    look("conquer", Surface::Lines(Lines::Grid), "clay", "disc"),
    discs("reversi"),
    discs("othello"),
    lined("fanorona", Lines::Alquerque, "clay"),
    lined("fanorona-handout", Lines::Alquerque, "clay"),
    Look { colours: [Colour::Red, Colour::Blue], ..look("hexxagon", Surface::Hexagons, "night", "stone") },
    look("trap", Surface::Hollows, "basalt", "stone"),
    lined("victorious", Lines::Grid, "bamboo"),
    Look {
        colours: [Colour::First, Colour::Second],
        tally: Tally::Stones,
        sets: 5,
        ..look("mangala", Surface::Pits, "walnut", "stone")
    },
];

impl Look {
    pub fn of(game: &Entry) -> &'static Look {
        let fits =
            |look: &&Look| game.id.strip_prefix(look.id).is_some_and(|rest| rest.is_empty() || rest.starts_with('-'));
        let plain = if game.family == Family::Chess { &ANY_CHESS } else { &ANY_BOARD };
        LOOKS.iter().filter(fits).max_by_key(|look| look.id.len()).unwrap_or(plain)
    }

    /// The id of the game of which `game` is another size, or its own.
    pub fn full_size_of(game: &Entry) -> &'static str {
        Some(Look::of(game).id).filter(|id| !id.is_empty()).unwrap_or(game.id)
    }
}
