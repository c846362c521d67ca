//! Betza notation: how a piece moves, as atoms such as `N` with modifiers such as `f` before them.

use std::iter::Peekable;
use std::str::Chars;

const LONGEST: usize = 100;
/// Each direction of a rider or a lame leaper has a table of its own.
const MOST_LINES: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Manner {
    Leap,
    /// A piece on the way blocks it.
    Lame,
    Ride,
    /// Rides on beyond exactly one piece, as a cannon does.
    Hop,
    /// Lands just beyond the first piece.
    Grasshop,
}

/// One direction in which a piece goes, as White sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stride {
    /// Files to the right and ranks forward.
    pub step: (i8, i8),
    pub manner: Manner,
    /// The most steps in a move.
    pub range: u8,
    pub moves: bool,
    pub captures: bool,
    /// Only from the squares on which a pawn may step twice.
    pub is_initial: bool,
}

/// Every way in which the longer and the shorter leg of a step can lie, the four that bend to the right first.
const IMAGES: [(char, char); 8] =
    [('f', 'r'), ('r', 'b'), ('b', 'l'), ('l', 'f'), ('f', 'l'), ('l', 'b'), ('b', 'r'), ('r', 'f')];

/// An atom's steps as their longer and shorter legs, and whether it rides by itself.
fn atom(letter: char) -> Option<(&'static [(i8, i8)], bool)> {
    let steps: &[(i8, i8)] = match letter {
        'W' | 'R' => &[(1, 0)],
        'F' | 'B' => &[(1, 1)],
        'K' | 'Q' => &[(1, 0), (1, 1)],
        'D' => &[(2, 0)],
        'N' => &[(2, 1)],
        'A' => &[(2, 2)],
        'H' => &[(3, 0)],
        'C' | 'L' => &[(3, 1)],
        'Z' | 'J' => &[(3, 2)],
        'G' => &[(3, 3)],
        _ => return None,
    };
    Some((steps, "RBQ".contains(letter)))
}

fn offset(direction: char, length: i8) -> (i8, i8) {
    match direction {
        'f' => (0, length),
        'b' => (0, -length),
        'r' => (length, 0),
        _ => (-length, 0),
    }
}

/// `v` is forward and backward, and `s` is sideways.
fn covers(letter: char, direction: char) -> bool {
    letter == direction || matches!((letter, direction), ('v', 'f' | 'b') | ('s', 'l' | 'r'))
}

/// What stands before an atom.
#[derive(Default)]
struct Modifiers {
    /// A single letter counts twice.
    directions: Vec<(char, char)>,
    others: String,
}

impl Modifiers {
    fn has(&self, letter: char) -> bool {
        self.others.contains(letter)
    }

    /// `is_straight` atoms have no shorter leg, so there two letters are two directions.
    fn selects(&self, image: usize, is_straight: bool) -> bool {
        let (long, short) = IMAGES[image];
        let fits = |&pair: &(char, char)| match pair {
            (first, second) if is_straight || first == second => covers(first, long) || covers(second, long),
            ('h', 'r') => image < 4,
            ('h', 'l') => image >= 4,
            (half, 'h') => covers(half, long) || covers(half, short),
            (first, second) => covers(first, short) && covers(second, long),
        };
        self.directions.is_empty() || self.directions.iter().any(fits)
    }

    fn manner(&self, range: u8, rides: bool) -> Result<Manner, &'static str> {
        let hops = self.has('p') || self.has('g');
        match rides {
            true if self.has('n') => Err("n is for leapers, not for riders"),
            true if self.has('g') || (hops && range == 1) => Ok(Manner::Grasshop),
            true => Ok(if hops { Manner::Hop } else { Manner::Ride }),
            false if hops => Err("p and g are for riders, not for leapers"),
            false => Ok(if self.has('n') { Manner::Lame } else { Manner::Leap }),
        }
    }
}

/// What may follow an atom: itself again, or the most steps, where 0 is any number.
fn read_range(letter: char, rest: &mut Peekable<Chars<'_>>) -> Option<u8> {
    let mark = rest.next_if(|&next| next == letter || next.is_ascii_digit())?;
    Some(mark.to_digit(10).filter(|&steps| steps > 0).map_or(u8::MAX, |steps| steps as u8))
}

pub fn parse(text: &str) -> Result<Vec<Stride>, String> {
    if text.len() > LONGEST {
        return Err(format!("the Betza notation is longer than {LONGEST} letters"));
    }
    let is_vertical = |letter| "fbvh".contains(letter);
    let is_horizontal = |letter| "lrsh".contains(letter);
    let mut strides = Vec::new();
    let mut modifiers = Modifiers::default();
    let mut letters = text.chars().peekable();
    while let Some(letter) = letters.next() {
        if let Some((steps, rides)) = atom(letter) {
            let range = read_range(letter, &mut letters);
            add_strides(&mut strides, steps, rides, range, &std::mem::take(&mut modifiers))?;
        } else if "mcenipg".contains(letter) {
            modifiers.others.push(letter);
        } else if is_vertical(letter) || is_horizontal(letter) {
            let pairs = |&next: &char| {
                next == letter
                    || (is_vertical(letter) && is_horizontal(next))
                    || (is_horizontal(letter) && is_vertical(next))
            };
            modifiers.directions.push((letter, letters.next_if(pairs).unwrap_or(letter)));
        } else {
            return Err(format!("'{}' is not in the Betza notation that zeka knows", letter.escape_debug()));
        }
    }
    if !modifiers.directions.is_empty() || !modifiers.others.is_empty() {
        return Err("the Betza notation ends in modifiers without an atom".to_owned());
    }
    if strides.iter().filter(|stride| stride.manner != Manner::Leap).count() > MOST_LINES {
        return Err(format!("a piece can ride, hop or leap lamely in at most {MOST_LINES} directions"));
    }
    Ok(strides)
}

fn add_strides(
    strides: &mut Vec<Stride>,
    steps: &[(i8, i8)],
    rides: bool,
    range: Option<u8>,
    modifiers: &Modifiers,
) -> Result<(), &'static str> {
    let manner = modifiers.manner(range.unwrap_or(u8::MAX), rides || range.is_some())?;
    let range = if manner == Manner::Grasshop { u8::MAX } else { range.unwrap_or(if rides { u8::MAX } else { 1 }) };
    let is_initial = modifiers.has('i');
    let moves = modifiers.has('m') || !modifiers.has('c');
    if is_initial && modifiers.has('c') {
        return Err("an initial move (i) cannot capture");
    }
    let captures = !is_initial && (modifiers.has('c') || !modifiers.has('m'));
    for &(long, short) in steps {
        for image in (0..IMAGES.len()).filter(|&image| modifiers.selects(image, steps.len() == 1 && short == 0)) {
            let (along, across) = (offset(IMAGES[image].0, long), offset(IMAGES[image].1, short));
            let step = (along.0 + across.0, along.1 + across.1);
            let stride = Stride { step, manner, range, moves, captures, is_initial };
            if !strides.contains(&stride) {
                strides.push(stride);
            }
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    fn steps(text: &str) -> Vec<(i8, i8)> {
        let mut steps: Vec<_> = parse(text).unwrap().iter().map(|stride| stride.step).collect();
        steps.sort_unstable();
        steps
    }

    #[test]
    fn directions_choose_among_an_atoms_steps() {
        assert_eq!(steps("fN"), [(-1, 2), (1, 2)]);
        assert_eq!(steps("fsN"), [(-2, 1), (2, 1)]);
        assert_eq!(steps("fhN"), [(-2, 1), (-1, 2), (1, 2), (2, 1)]);
        assert_eq!(steps("hrN"), [(-2, 1), (-1, -2), (1, 2), (2, -1)]);
        assert_eq!(steps("fsW"), [(-1, 0), (0, 1), (1, 0)]);
        assert_eq!(steps("flF"), [(-1, 1)]);
        assert_eq!(steps("fK"), [(-1, 1), (0, 1), (1, 1)]);
    }

    #[test]
    fn what_has_no_meaning_is_refused() {
        for text in ["X", "Nf", "nR", "pN", "icF", "aW", "W22", "é", "NNCCZZQpQgQ"] {
            assert!(parse(text).is_err(), "{text}");
        }
    }
}
