//! A training run between two epochs, as a file (see docs/learning.md).

use super::Model;
use super::adam::Adam;
use super::trainer::{Losses, Trainer};
use crate::support::framing::{Format, FrameError};
use crate::support::nnue::Shape;

const FORMAT: Format = Format::new("a zeka checkpoint", b"ZEKA-RUN", 2);
/// The three numbers of the shape, the steps and the epochs.
const HEADER_WORDS: usize = 5;
/// The shares and the identity, at the end. Version 1 lacks them.
const TRAILER_WORDS: usize = 3;
const MOST_SHARES: u32 = 1_024;

impl Trainer {
    pub fn to_checkpoint(&self) -> Vec<u8> {
        let Shape { inputs, hidden, buckets } = self.model.shape;
        let mut body = Vec::new();
        for word in [inputs as u32, hidden as u32, buckets as u32, self.adam.steps, self.losses.len() as u32] {
            body.extend(word.to_le_bytes());
        }
        for numbers in [&self.model.weights, &self.adam.means, &self.adam.squares] {
            body.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
        }
        for losses in &self.losses {
            body.extend(losses.training.to_le_bytes());
            body.extend(losses.held_out.to_le_bytes());
        }
        body.extend((self.shares as u32).to_le_bytes());
        body.extend(self.identity.unwrap_or(0).to_le_bytes());
        FORMAT.to_bytes(&body)
    }

    pub fn from_checkpoint(bytes: &[u8]) -> Result<Trainer, FrameError> {
        let frame = FORMAT.open(bytes)?;
        let [inputs, hidden, buckets, steps, epochs] = frame.header::<HEADER_WORDS>()?;
        let shape = Shape { inputs: inputs as usize, hidden: hidden as usize, buckets: buckets as usize };
        if !shape.is_valid() {
            return Err(FrameError::Header);
        }
        let count = shape.weight_count();
        let word_count = HEADER_WORDS as u64 + 3 * count as u64 + 2 * u64::from(epochs);
        let trailer_words = if frame.version() == 1 { 0 } else { TRAILER_WORDS };
        let (words, _) = frame.body(4 * (word_count + trailer_words as u64))?.as_chunks();
        let (words, trailer) = words.split_at(words.len() - trailer_words);
        let trailer: Vec<u32> = trailer.iter().map(|&word| u32::from_le_bytes(word)).collect();
        let (shares, identity) = match trailer[..] {
            [] => (rayon::current_num_threads(), None),
            [shares @ 1..=MOST_SHARES, low, high] => (shares as usize, Some(u64::from(high) << 32 | u64::from(low))),
            _ => return Err(FrameError::Header),
        };
        let numbers: Vec<f32> = words[HEADER_WORDS..].iter().map(|&word| f32::from_le_bytes(word)).collect();
        let (weights, rest) = numbers.split_at(count);
        let (means, rest) = rest.split_at(count);
        let (squares, rest) = rest.split_at(count);
        let (losses, _) = rest.as_chunks();
        Ok(Trainer {
            model: Model { shape, weights: weights.to_vec() },
            adam: Adam { steps, means: means.to_vec(), squares: squares.to_vec() },
            losses: losses.iter().map(|&[training, held_out]| Losses { training, held_out }).collect(),
            shares,
            identity,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_checkpoint_reads_back_and_any_damage_is_refused() {
        let mut trainer = Trainer::new(Model::random(Shape { inputs: 1, hidden: 32, buckets: 1 }, 4));
        trainer.losses.push(Losses { training: 0.5, held_out: 0.25 });
        trainer.identity = Some(3 << 40);
        trainer.adam.steps = 7;
        trainer.adam.means[3] = 0.1;
        trainer.adam.squares[5] = 0.2;
        let bytes = trainer.to_checkpoint();
        assert_eq!(Trainer::from_checkpoint(&bytes), Ok(trainer));
        for at in 0..bytes.len() {
            assert!(Trainer::from_checkpoint(&bytes[..at]).is_err(), "cut at {at}");
            let mut damaged = bytes.clone();
            damaged[at] ^= 0x40;
            assert!(Trainer::from_checkpoint(&damaged).is_err(), "byte {at} changed");
        }
    }
}
