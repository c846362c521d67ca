//! Boards as text, from each letter's points.

use super::{Bitboard, Grid, Point, bit, points};

/// The letter of the piece on `point`, or a dot.
pub fn symbol(pieces: &[(char, Bitboard)], point: Point) -> char {
    pieces.iter().find(|(_, set)| set & bit(point) != 0).map_or('.', |&(letter, _)| letter)
}

/// A board of squares, or of points whose lines need no showing.
pub fn plain(grid: &Grid, pieces: &[(char, Bitboard)]) -> String {
    Canvas::new(grid, pieces, 2, 1).finish(grid)
}

/// A board with a line from each point to its `neighbours`.
pub fn lined(grid: &Grid, pieces: &[(char, Bitboard)], neighbours: &dyn Fn(Bitboard) -> Bitboard) -> String {
    let mut canvas = Canvas::new(grid, pieces, 4, 2);
    for from in points(grid.points) {
        for to in points(neighbours(bit(from))) {
            canvas.join(canvas.spot(grid, from), canvas.spot(grid, to));
        }
    }
    canvas.finish(grid)
}

/// A line below a board that gives a number for each side.
pub fn tally(title: &str, [white, black]: [u8; 2]) -> String {
    format!("{title}: w {white}, b {black}\n")
}

struct Canvas {
    /// From rank 1 up.
    rows: Vec<Vec<char>>,
    file_width: usize,
    rank_height: usize,
}

impl Canvas {
    fn new(grid: &Grid, pieces: &[(char, Bitboard)], file_width: usize, rank_height: usize) -> Canvas {
        let row = vec![' '; file_width * usize::from(grid.files)];
        let rows = vec![row; rank_height * usize::from(grid.ranks - 1) + 1];
        let mut canvas = Canvas { rows, file_width, rank_height };
        for point in points(grid.points) {
            let (column, row) = canvas.spot(grid, point);
            canvas.rows[row][column] = symbol(pieces, point);
        }
        canvas
    }

    fn spot(&self, grid: &Grid, point: Point) -> (usize, usize) {
        let (file, rank) = grid.place(point);
        (usize::from(file) * self.file_width, usize::from(rank) * self.rank_height)
    }

    /// Draws a line that goes right, or straight up. Its reverse draws nothing.
    fn join(&mut self, (left, start): (usize, usize), (right, end): (usize, usize)) {
        if start == end {
            (left + 1..right).for_each(|column| self.rows[start][column] = '-');
        } else if left == right {
            (start + 1..end).for_each(|row| self.rows[row][left] = '|');
        } else if left < right {
            self.rows[(start + end) / 2][(left + right) / 2] = if start < end { '/' } else { '\\' };
        }
    }

    fn finish(&self, grid: &Grid) -> String {
        let line = |(index, row): (usize, &Vec<char>)| {
            let is_rank = index % self.rank_height == 0;
            let label = if is_rank { (index / self.rank_height + 1).to_string() } else { String::new() };
            format!("{label:>2}  {}", row.iter().collect::<String>())
        };
        let letter = |file| format!("{:width$}", char::from(b'a' + file), width = self.file_width);
        let letters = format!("    {}", (0..grid.files).map(letter).collect::<String>());
        let lines = self.rows.iter().enumerate().rev().map(line).chain([letters]);
        lines.map(|line| format!("{}\n", line.trim_end())).collect()
    }
}
