//! The file of self-play games (see docs/learning.md).
//!
//! It has no header. Each game is a record that checks itself, so files can be joined with `cat`, and damage
//! costs only the games that it touches.

use std::io::{self, Read};

use crate::game::Side;

const MAGIC: &[u8; 4] = b"ZEKG";
const VERSION: u8 = 1;
/// The magic, the version and the length of the body.
const HEAD_BYTES: usize = MAGIC.len() + 1 + 2;
const CHECKSUM_BYTES: usize = 4;
const LONGEST_RECORD: usize = HEAD_BYTES + u16::MAX as usize + CHECKSUM_BYTES;

/// A move and the search's score for the side that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ply {
    pub move_code: u16,
    pub score: i16,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameData {
    /// With `number`, it names the game's opening.
    pub seed: u64,
    pub number: u64,
    pub variant: String,
    pub fen: String,
    pub winner: Option<Side>,
    pub plies: Vec<Ply>,
}

impl GameData {
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = [self.seed, self.number].map(u64::to_le_bytes).concat();
        body.push(self.winner.map_or(1, |side| side.pick(2, 0)));
        for text in [&self.variant, &self.fen] {
            body.push(text.len() as u8);
            body.extend(text.bytes());
        }
        body.extend(self.plies.iter().flat_map(|ply| [ply.move_code, ply.score as u16]).flat_map(u16::to_le_bytes));
        let mut record = [MAGIC.as_slice(), &[VERSION], &(body.len() as u16).to_le_bytes(), &body].concat();
        record.extend(crc32fast::hash(&record).to_le_bytes());
        record
    }

    fn from_body(body: &[u8]) -> Option<GameData> {
        fn text(bytes: &[u8]) -> Option<(String, &[u8])> {
            let (&length, rest) = bytes.split_first()?;
            let (text, rest) = rest.split_at_checked(length.into())?;
            Some((String::from_utf8(text.to_vec()).ok()?, rest))
        }
        let (&seed, rest) = body.split_first_chunk()?;
        let (&number, rest) = rest.split_first_chunk()?;
        let (&result, rest) = rest.split_first()?;
        let winner = *[Some(Side::Black), None, Some(Side::White)].get(usize::from(result))?;
        let (variant, rest) = text(rest)?;
        let (fen, rest) = text(rest)?;
        let ply =
            |&[a, b, c, d]: &[u8; 4]| Ply { move_code: u16::from_le_bytes([a, b]), score: i16::from_le_bytes([c, d]) };
        let plies = rest.as_chunks().0.iter().map(ply).collect();
        Some(GameData {
            seed: u64::from_le_bytes(seed),
            number: u64::from_le_bytes(number),
            variant,
            fen,
            winner,
            plies,
        })
    }
}

/// The version and the body of the record at the start of `bytes`, if it is whole.
fn whole_record(bytes: &[u8]) -> Option<(u8, &[u8])> {
    let &[version, low, high] = bytes.strip_prefix(MAGIC)?.first_chunk()?;
    let (checked, rest) = bytes.split_at_checked(HEAD_BYTES + usize::from(u16::from_le_bytes([low, high])))?;
    (*rest.first_chunk()? == crc32fast::hash(checked).to_le_bytes()).then(|| (version, &checked[HEAD_BYTES..]))
}

/// What a file held beside its games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Damage {
    pub bytes: u64,
    pub first_offset: u64,
}

/// Hands `take` each whole game, and returns the damage that was skipped, if any.
pub fn read_games(mut input: impl Read, mut take: impl FnMut(GameData)) -> io::Result<Option<Damage>> {
    let refusal = |reason: String| Err(io::Error::new(io::ErrorKind::InvalidData, reason));
    let (mut buffer, mut at, mut offset, mut damage) = (Vec::new(), 0, 0, None);
    let mut has_more = true;
    loop {
        if has_more && buffer.len() - at < LONGEST_RECORD {
            buffer.drain(..std::mem::take(&mut at));
            has_more = input.by_ref().take(16 * LONGEST_RECORD as u64).read_to_end(&mut buffer)? > 0;
        }
        let rest = &buffer[at..];
        if rest.is_empty() {
            return Ok(damage);
        }
        if offset == 0 && !rest.iter().zip(MAGIC).all(|(found, due)| found == due) {
            return refusal("it is not a file of zeka's self-play games".to_owned());
        }
        let record = whole_record(rest);
        if let Some((version, _)) = record.filter(|&(version, _)| version != VERSION) {
            return refusal(format!(
                "the game at byte {offset} has format version {version}, and this zeka reads version {VERSION}"
            ));
        }
        let length = match record.and_then(|(_, body)| Some((GameData::from_body(body)?, body.len()))) {
            Some((game, length)) => {
                take(game);
                HEAD_BYTES + length + CHECKSUM_BYTES
            }
            None => {
                damage.get_or_insert(Damage { bytes: 0, first_offset: offset }).bytes += 1;
                1
            }
        };
        (at, offset) = (at + length, offset + length as u64);
    }
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;

    fn game(number: u64) -> GameData {
        let plies = (0..number as u16 + 2).map(|ply| Ply { move_code: ply, score: -7 * ply as i16 }).collect();
        GameData { seed: 9, number, variant: "chess".into(), fen: "8/8".into(), winner: Some(Side::Black), plies }
    }

    fn read(bytes: &[u8]) -> io::Result<(Vec<GameData>, Option<Damage>)> {
        let mut games = Vec::new();
        read_games(bytes, |game| games.push(game)).map(|damage| (games, damage))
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
        later[MAGIC.len()] = 2;
        later.truncate(later.len() - CHECKSUM_BYTES);
        later.extend(crc32fast::hash(&later).to_le_bytes());
        assert!(read(&later).unwrap_err().to_string().contains("version 2"));
    }
}
