//! Writing PGN: tags and comments that stay text whatever they hold, and lines that fit the standard's width.
//!
//! ```
//! use zeka::game::Side;
//!
//! let mut game = zeka::records::write::GameWriter::default();
//! game.tag("White", "The \"Turk\"");
//! game.play(1, Side::White, "e4");
//! game.comment("+0.30/12");
//! game.play(1, Side::Black, "e5");
//! assert_eq!(game.finish("*"), "[White \"The \\\"Turk\\\"\"]\n\n1. e4 {+0.30/12} 1... e5 *\n\n");
//! ```

use crate::game::Side;
use crate::support::files::FileKind;

const LINE_WIDTH: usize = 79;

/// Text in which some line is a tag.
pub const PGN: FileKind = FileKind {
    name: "a PGN file",
    is_start: |head| {
        let is_tag = |line: &str| line.starts_with('[') && line.contains(" \"") && line.ends_with("\"]");
        head.split(['\n', '\r']).any(|line| is_tag(line.trim()))
            && !head.starts_with('<')
            && !head.trim_end_matches('\0').contains('\0')
    },
};

/// Builds the text of one game. Tags may be added at any time before [`GameWriter::finish`].
#[derive(Clone, Debug, Default)]
pub struct GameWriter {
    tags: String,
    moves: String,
    column: usize,
    /// Whether the last thing written was a move of White's, after which Black's needs no number.
    follows_white: bool,
    /// Opening brackets, which stay on the line of the word after them.
    pending_opens: usize,
}

impl GameWriter {
    pub fn tag(&mut self, name: &str, value: &str) {
        let name = name.replace(|c: char| !c.is_alphanumeric() && !"-+#=:".contains(c), "_");
        let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
        self.tags += &format!("[{name} \"{value}\"]\n");
    }

    /// A move, with its number where PGN wants one.
    pub fn play(&mut self, number: u32, mover: Side, text: &str) {
        match mover {
            Side::White => self.word(&format!("{number}. {text}")),
            Side::Black if self.follows_white => self.word(text),
            Side::Black => self.word(&format!("{number}... {text}")),
        }
        self.follows_white = mover == Side::White;
    }

    /// A pass that is not written. The next move gets its number.
    pub fn skip_turn(&mut self) {
        self.follows_white = false;
    }

    /// A numeric annotation glyph.
    pub fn glyph(&mut self, glyph: u8) {
        self.word(&format!("${glyph}"));
    }

    /// A comment, with its white space tidied.
    pub fn comment(&mut self, text: &str) {
        let mut words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
        let Some(first) = words.next() else { return };
        self.follows_white = false;
        if text.contains('}') {
            // Braces have no escape, but a comment that runs to the end of its line may hold them.
            let line: Vec<&str> = [";", first].into_iter().chain(words).collect();
            self.word(&line.join(" "));
            return self.new_line();
        }
        let mut piece = format!("{{{first}");
        for word in words {
            // At the start of a line, other readers take `%` for an escape and `[` for a tag. A command stays whole.
            if word.starts_with(['%', '[']) || word.ends_with(']') {
                piece.push(' ');
            } else {
                self.word(&piece);
                piece.clear();
            }
            piece.push_str(word);
        }
        self.word(&(piece + "}"));
    }

    pub fn open_variation(&mut self) {
        self.follows_white = false;
        self.pending_opens += 1;
    }

    pub fn close_variation(&mut self) {
        self.follows_white = false;
        if self.pending_opens > 0 {
            self.pending_opens -= 1;
            return;
        }
        if self.column >= LINE_WIDTH {
            self.new_line();
        }
        self.moves.push(')');
        self.column += 1;
    }

    /// The whole game, with the empty line that follows it.
    pub fn finish(mut self, result: &str) -> String {
        self.word(result);
        let gap = if self.tags.is_empty() { "" } else { "\n" };
        format!("{}{gap}{}\n\n", self.tags, self.moves)
    }

    /// Text that needs no escape.
    pub fn word(&mut self, word: &str) {
        let opens = std::mem::take(&mut self.pending_opens);
        let width = opens + word.chars().count();
        if self.column > 0 && self.column + 1 + width > LINE_WIDTH {
            self.new_line();
        } else if self.column > 0 {
            self.moves.push(' ');
            self.column += 1;
        }
        self.moves.extend(std::iter::repeat_n('(', opens));
        self.moves.push_str(word);
        self.column += width;
    }

    fn new_line(&mut self) {
        self.moves.push('\n');
        self.column = 0;
    }
}
