//! Squares and sets of them. Every board lies in the corner of one with 12 files and 10 ranks.

pub type Square = u8;
pub type Squares = u128;

pub const MAX_FILES: u8 = 12;
pub const MAX_RANKS: u8 = 10;
pub const SQUARES: usize = (MAX_FILES * MAX_RANKS) as usize;
pub const EVERY_SQUARE: Squares = (1 << SQUARES) - 1;

#[inline(always)]
pub const fn square(file: u8, rank: u8) -> Square {
    rank * MAX_FILES + file
}

#[inline(always)]
pub const fn file_of(square: Square) -> u8 {
    square % MAX_FILES
}

#[inline(always)]
pub const fn rank_of(square: Square) -> u8 {
    square / MAX_FILES
}

#[inline(always)]
pub const fn bit(square: Square) -> Squares {
    1 << (square % 128)
}

#[inline(always)]
pub const fn has(set: Squares, square: Square) -> bool {
    set >> (square % 128) & 1 != 0
}

#[inline(always)]
pub const fn lowest(set: Squares) -> Square {
    set.trailing_zeros() as Square
}

#[inline(always)]
pub const fn count(set: Squares) -> i32 {
    set.count_ones() as i32
}

pub const fn rank_set(rank: u8) -> Squares {
    ((1 << MAX_FILES) - 1) << (rank * MAX_FILES)
}

#[inline(always)]
pub const fn file_set(file: u8) -> Squares {
    (const { EVERY_SQUARE / rank_set(0) }) << file
}

pub struct Each(Squares);

/// The squares of a set, lowest first.
#[inline(always)]
pub fn each(set: Squares) -> Each {
    Each(set)
}

impl Iterator for Each {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        if self.0 == 0 {
            return None;
        }
        let square = lowest(self.0);
        self.0 &= self.0 - 1;
        Some(square)
    }
}

/// The square so many files and ranks away, if the largest board has one.
pub fn shifted(from: Square, (files, ranks): (i8, i8)) -> Option<Square> {
    let file = file_of(from).checked_add_signed(files).filter(|&file| file < MAX_FILES)?;
    Some(square(file, rank_of(from).checked_add_signed(ranks).filter(|&rank| rank < MAX_RANKS)?))
}

/// The squares after `from` up to `to`, or `to` alone where no line joins them.
pub fn line_to(from: Square, to: Square) -> Squares {
    let files = file_of(to) as i8 - file_of(from) as i8;
    let ranks = rank_of(to) as i8 - rank_of(from) as i8;
    let is_line = files == 0 || ranks == 0 || files.abs() == ranks.abs();
    let steps = if is_line { files.abs().max(ranks.abs()) } else { 0 };
    let passed = (1..steps).filter_map(|step| shifted(from, (step * files.signum(), step * ranks.signum())));
    passed.fold(bit(to), |set, square| set | bit(square))
}

/// In king's steps.
#[inline(always)]
pub fn distance(a: Square, b: Square) -> i32 {
    file_of(a).abs_diff(file_of(b)).max(rank_of(a).abs_diff(rank_of(b))).into()
}

pub fn file_letter(file: u8) -> char {
    char::from(b'a' + file)
}

pub fn name(square: Square) -> String {
    format!("{}{}", file_letter(file_of(square)), rank_of(square) + 1)
}

pub fn parse_file(letter: char) -> Option<u8> {
    (0..MAX_FILES).find(|&file| file_letter(file) == letter)
}

pub fn parse_rank(text: &str) -> Option<u8> {
    (0..MAX_RANKS).find(|rank| (rank + 1).to_string() == text)
}

pub fn parse(text: &str) -> Option<Square> {
    let mut letters = text.chars();
    Some(square(parse_file(letters.next()?)?, parse_rank(letters.as_str())?))
}

/// Takes a square off the end of `text`.
pub fn split_last(text: &str) -> Option<(&str, Square)> {
    let (rest, last) = text.split_at(text.rfind(|letter: char| !letter.is_ascii_digit())?);
    Some((rest, parse(last)?))
}
