//! The notation of international draughts: squares 1 to 50, PDN FENs, and moves as the Hub protocol writes them.

use crate::boards::draughts::Chain;
use crate::boards::kit::*;
use crate::game::messages::Text;
use crate::support::text::quoted;

pub const SQUARES: u8 = 50;

/// A spare bit after every second rank makes each diagonal step one shift.
pub(super) const GRID: Grid = {
    let mut places = [None; 64];
    let mut square = 1;
    while square <= SQUARES {
        let (file, rank) = place(square);
        places[(file + 11 * rank) as usize / 2] = Some((file, rank));
        square += 1;
    }
    Grid::new(10, 10, places)
};

pub const fn place(square: u8) -> Place {
    let rank = 9 - (square - 1) / 5;
    ((square - 1) % 5 * 2 + rank % 2, rank)
}

/// The point of a square from 1 to 50.
pub fn point(square: u8) -> Point {
    GRID.point(place(square)).expect("a square from 1 to 50")
}

pub fn number(point: Point) -> u8 {
    let (file, rank) = GRID.place(point);
    (9 - rank) * 5 + file / 2 + 1
}

/// The numbers of a set's squares, ascending.
fn numbers(set: Bitboard) -> impl Iterator<Item = u8> {
    (1..=SQUARES).filter(move |&square| set & bit(point(square)) != 0)
}

fn parse_square(text: &str) -> Option<u8> {
    text.parse().ok().filter(|square| (1..=SQUARES).contains(square) && !text.starts_with('+'))
}

fn parse_side(text: &str) -> Option<Side> {
    Side::from_letter(&text.to_ascii_lowercase())
}

/// The board with its counter, and the kings.
pub(super) fn read(text: &str) -> Result<(Board, Bitboard), FenError> {
    let mut fields = Fields::new(text);
    let position = fields.text("the position")?;
    // PDN lets a FEN end in a full stop.
    let parts: Vec<&str> = position.strip_suffix('.').unwrap_or(position).split(':').collect();
    let [turn, lists @ ..] = <[&str; 3]>::try_from(parts).map_err(|_| FenError::of(Text::ThreeParts, &[]))?;
    let turn = parse_side(turn).ok_or_else(|| FenError::of(Text::TurnMustBe, &[&'W', &'B', &quoted(turn)]))?;
    let mut pieces = [None; 2];
    let mut kings = 0;
    for list in lists {
        let (side, squares) = list
            .split_at_checked(1)
            .and_then(|(letter, squares)| Some((parse_side(letter)?, squares)))
            .ok_or_else(|| FenError::of(Text::ListMustBegin, &[&quoted(list)]))?;
        pieces[side] = Some(read_list(squares, pieces[!side].unwrap_or(0), &mut kings)?);
    }
    let [Some(white), Some(black)] = pieces else {
        return Err(FenError::of(Text::ListsMustDiffer, &[]));
    };
    Ok((Board::new(white, black, turn).with_counter(fields)?, kings))
}

/// One side's squares, none of which may be `taken`. Its kings are added to `kings`.
fn read_list(list: &str, taken: Bitboard, kings: &mut Bitboard) -> Result<Bitboard, FenError> {
    let mut pieces = 0;
    for item in list.split(',').filter(|_| !list.is_empty()) {
        let range = item.strip_prefix(['K', 'k']).unwrap_or(item);
        let (low, high) = range.split_once('-').unwrap_or((range, range));
        let (low, high) = parse_square(low)
            .zip(parse_square(high))
            .filter(|(low, high)| low <= high)
            .ok_or_else(|| FenError::of(Text::NoSuchSquare, &[&quoted(item)]))?;
        for square in low..=high {
            let piece = bit(point(square));
            if (pieces | taken) & piece != 0 {
                return Err(FenError::of(Text::ListedTwice, &[&square]));
            }
            pieces |= piece;
            *kings |= if range.len() < item.len() { piece } else { 0 };
        }
    }
    Ok(pieces)
}

pub(super) fn write(board: Board, kings: Bitboard) -> String {
    let item = |square| format!("{}{square}", if kings & bit(point(square)) == 0 { "" } else { "K" });
    let [white, black] = Side::BOTH.map(|side| numbers(board.of(side)).map(item).collect::<Vec<_>>().join(","));
    format!("{}:W{white}:B{black} {}", board.turn.pick('W', 'B'), board.counter)
}

pub(super) fn move_text(mv: Chain) -> String {
    let squares = [number(mv.from), number(mv.to)].into_iter().chain(numbers(mv.victims));
    squares.map(|square| square.to_string()).collect::<Vec<_>>().join(if mv.victims == 0 { "-" } else { "x" })
}

/// The one capture that `text` can mean: its victims may come in any order, or be left out.
pub(super) fn find_capture(text: &str, legal: &[Chain]) -> Option<Chain> {
    let named: Vec<Point> =
        text.split(['x', 'X']).map(|square| parse_square(square).map(point)).collect::<Option<_>>()?;
    let [from, to, victims @ ..] = &named[..] else { return None };
    let listed = victims.iter().fold(0, |set, &victim| set | bit(victim));
    let is_meant = |mv: &&Chain| {
        let has_victims = victims.is_empty() || mv.victims == listed && count(listed) as usize == victims.len();
        (mv.from, mv.to) == (*from, *to) && mv.victims != 0 && has_victims
    };
    let mut meant = legal.iter().filter(is_meant);
    meant.next().copied().filter(|_| meant.next().is_none())
}

/// The board, with the squares' numbers beside it.
pub(super) fn drawing(pieces: &[(char, Bitboard)]) -> String {
    let line = |rank| {
        let row = |cell: &dyn Fn(Point) -> String| -> String {
            (0..10).map(|file| format!("{:>2}", GRID.point((file, rank)).map(cell).unwrap_or_default())).collect()
        };
        let board = row(&|point| drawing::symbol(pieces, point).to_string());
        format!("{board}     {}\n", row(&|point| number(point).to_string()).trim_end())
    };
    (0..10).rev().map(line).collect()
}
