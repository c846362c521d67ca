//! The file of self-play games (see docs/learning.md).
//!
//! It has no header. Each game is a record that checks itself, so files can be joined with `cat`, and damage
//! costs only the games that it touches.

use std::io::{self, Read};

use crate::game::Side;
use crate::support::files::FileKind;
use crate::support::framing::{CHECKSUM_BYTES, Format, FrameError};

const FORMAT: Format = Format { version_bytes: 1, ..Format::new("a file of zeka's self-play games", b"ZEKG", 2) };
pub const KIND: FileKind = FileKind {
    name: FORMAT.description,
    // A kill may have cut even the first mark short.
    is_start: |head| head.bytes().zip(FORMAT.mark).all(|(found, &due)| found == due),
};
/// A frame holds the length of the game's body, and then that body.
const LENGTH_BYTES: usize = 2;
const OVERHEAD_BYTES: usize = FORMAT.head_bytes() + LENGTH_BYTES + CHECKSUM_BYTES;
const LONGEST_RECORD: usize = OVERHEAD_BYTES + u16::MAX as usize;

/// A move and the search's score for the side that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScoredMove {
    pub code: u16,
    pub score: i16,
}

/// The settings that decide a game, beside its seed and number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PlaySettings {
    pub nodes: u32,
    /// See [`crate::engine::eval::Evaluator::checksum`].
    pub evaluator: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameData {
    /// With `number`, it names the game's opening.
    pub seed: u64,
    pub number: u64,
    /// Version 1 lacks them.
    pub settings: Option<PlaySettings>,
    pub variant: String,
    pub fen: String,
    pub winner: Option<Side>,
    pub moves: Vec<ScoredMove>,
}

impl GameData {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = Vec::new();
        body.extend(self.seed.to_le_bytes());
        body.extend(self.number.to_le_bytes());
        if let Some(settings) = self.settings {
            body.extend(settings.nodes.to_le_bytes());
            body.extend(settings.evaluator.to_le_bytes());
        }
        body.push(match self.winner {
            Some(Side::Black) => 0,
            None => 1,
            Some(Side::White) => 2,
        });
        for text in [&self.variant, &self.fen] {
            body.push(text.len() as u8);
            body.extend(text.bytes());
        }
        for mv in &self.moves {
            body.extend(mv.code.to_le_bytes());
            body.extend(mv.score.to_le_bytes());
        }
        let format = if self.settings.is_some() { FORMAT } else { Format { version: 1, ..FORMAT } };
        format.to_bytes(&[&(body.len() as u16).to_le_bytes(), body.as_slice()].concat())
    }

    fn from_body(version: u32, mut body: &[u8]) -> Option<GameData> {
        let seed = u64::from_le_bytes(take_bytes(&mut body)?);
        let number = u64::from_le_bytes(take_bytes(&mut body)?);
        let mut settings = None;
        if version > 1 {
            let nodes = u32::from_le_bytes(take_bytes(&mut body)?);
            settings = Some(PlaySettings { nodes, evaluator: u32::from_le_bytes(take_bytes(&mut body)?) });
        }
        let winner = match take_bytes(&mut body)? {
            [0] => Some(Side::Black),
            [1] => None,
            [2] => Some(Side::White),
            _ => return None,
        };
        let variant = take_text(&mut body)?;
        let fen = take_text(&mut body)?;
        let mut moves = Vec::with_capacity(body.len() / 4);
        while body.len() >= 4 {
            let code = u16::from_le_bytes(take_bytes(&mut body)?);
            let score = i16::from_le_bytes(take_bytes(&mut body)?);
            moves.push(ScoredMove { code, score });
        }
        Some(GameData { seed, number, settings, variant, fen, winner, moves })
    }
}

fn take_bytes<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

/// A length byte, and that much text.
fn take_text(bytes: &mut &[u8]) -> Option<String> {
    let [length] = take_bytes(bytes)?;
    String::from_utf8(bytes.split_off(..usize::from(length))?.to_vec()).ok()
}

/// The game at the start of `bytes` and the length of its record; `None` if that is damaged.
fn read_record(bytes: &[u8], offset: u64) -> io::Result<Option<(GameData, usize)>> {
    if offset == 0 && !bytes.iter().zip(FORMAT.mark).all(|(found, due)| found == due) {
        return Err(io::Error::new(io::ErrorKind::InvalidData, FrameError::Foreign(FORMAT.description)));
    }
    let Some((version, body)) = whole_record(bytes) else { return Ok(None) };
    if version > FORMAT.version {
        let expected = FORMAT.version;
        let reason = format!(
            "the game at byte {offset} has format version {version}, and this zeka reads up to version {expected}"
        );
        return Err(io::Error::new(io::ErrorKind::InvalidData, reason));
    }
    Ok(GameData::from_body(version, body).map(|game| (game, OVERHEAD_BYTES + body.len())))
}

/// The version and the body of the record at the start of `bytes`, if it is whole.
fn whole_record(bytes: &[u8]) -> Option<(u32, &[u8])> {
    let &[version, low, high] = bytes.strip_prefix(FORMAT.mark)?.first_chunk()?;
    let body_bytes = usize::from(u16::from_le_bytes([low, high]));
    // Only the checksum tells another version from damage, so the frame is opened as what it claims to be.
    let format = Format { version: version.into(), ..FORMAT };
    let frame = format.open(bytes.get(..OVERHEAD_BYTES + body_bytes)?).ok()?;
    let content = frame.body((LENGTH_BYTES + body_bytes) as u64).ok()?;
    Some((format.version, &content[LENGTH_BYTES..]))
}

/// What a file held beside its games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Damage {
    pub bytes: u64,
    pub first_offset: u64,
}

/// Hands `take` each whole game, and returns the damage that was skipped, if any.
pub fn read_games(input: &mut dyn Read, take: &mut dyn FnMut(GameData)) -> io::Result<Option<Damage>> {
    let mut buffer = Vec::new();
    let mut used = 0;
    let mut offset = 0;
    let mut damage = None;
    let mut has_more = true;
    loop {
        if has_more && buffer.len() - used < LONGEST_RECORD {
            buffer.drain(..used);
            used = 0;
            has_more = input.take(16 * LONGEST_RECORD as u64).read_to_end(&mut buffer)? > 0;
        }
        if used == buffer.len() {
            return Ok(damage);
        }
        let length = match read_record(&buffer[used..], offset)? {
            Some((game, length)) => {
                take(game);
                length
            }
            None => {
                damage.get_or_insert(Damage { bytes: 0, first_offset: offset }).bytes += 1;
                1
            }
        };
        used += length;
        offset += length as u64;
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    fn game(number: u64) -> GameData {
        let moves = (0..number as u16 + 2).map(|ply| ScoredMove { code: ply, score: -7 * ply as i16 }).collect();
        let settings = number.is_multiple_of(2).then_some(PlaySettings { nodes: 250, evaluator: 7 });
        GameData {
            seed: 9,
            number,
            settings,
            variant: "chess".into(),
            fen: "8/8".into(),
            winner: Some(Side::Black),
            moves,
        }
    }

    fn read(mut bytes: &[u8]) -> io::Result<(Vec<GameData>, Option<Damage>)> {
        let mut games = Vec::new();
        read_games(&mut bytes, &mut |game| games.push(game)).map(|damage| (games, damage))
    }

    #[test]
    fn a_game_cut_anywhere_costs_only_itself() {
        let [first, torn, last] = [0, 1, 2].map(|number| game(number).to_bytes());
        for cut in 0..torn.len() {
            let damage = (cut > 0).then_some(Damage { bytes: cut as u64, first_offset: first.len() as u64 });
            assert_eq!(read(&[&first, &torn[..cut], &last].concat()).unwrap(), (vec![game(0), game(2)], damage));
        }
    }

    #[test]
    fn a_file_longer_than_the_buffer_reads_whole() {
        let games: Vec<_> = (0..30_000).map(|number| game(number % 20)).collect();
        assert!(read(&games.iter().flat_map(GameData::to_bytes).collect::<Vec<_>>()).unwrap() == (games, None));
    }

    #[test]
    fn a_foreign_file_and_a_later_version_are_refused() {
        assert!(read(b"[Event \"?\"]").unwrap_err().to_string().contains("not a file of zeka's"));
        let mut later = game(0).to_bytes();
        later[FORMAT.mark.len()] = 3;
        later.truncate(later.len() - CHECKSUM_BYTES);
        later.extend(crc32fast::hash(&later).to_le_bytes());
        assert!(read(&later).unwrap_err().to_string().contains("version 3"));
    }
}
