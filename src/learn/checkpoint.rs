//! A training run between two epochs, as a file (see docs/learning.md).

use super::Model;
use super::adam::Adam;
use super::trainer::{Losses, Trainer};
use crate::support::nnue::Shape;

const MAGIC: &[u8; 8] = b"ZEKA-RUN";
const VERSION: u32 = 1;

impl Trainer {
    pub fn to_checkpoint(&self) -> Vec<u8> {
        let Shape { inputs, hidden, buckets } = self.model.shape;
        let head = [VERSION, inputs as u32, hidden as u32, buckets as u32, self.adam.steps, self.losses.len() as u32];
        let losses = self.losses.iter().flat_map(|losses| [&losses.training, &losses.held_out]);
        let numbers = self.model.weights.iter().chain(&self.adam.means).chain(&self.adam.squares).chain(losses);
        let mut bytes = MAGIC.to_vec();
        bytes.extend(head.into_iter().chain(numbers.map(|number| number.to_bits())).flat_map(u32::to_le_bytes));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    pub fn from_checkpoint(bytes: &[u8]) -> Result<Trainer, String> {
        let damaged = || "it is truncated or damaged".to_owned();
        let words = bytes.strip_prefix(MAGIC).ok_or("it is not a zeka checkpoint")?.as_chunks::<4>().0;
        let (head, words) = words.split_first_chunk().ok_or_else(damaged)?;
        let [version, inputs, hidden, buckets, steps, epochs] = head.map(u32::from_le_bytes);
        if version != VERSION {
            return Err(format!("it has format version {version}, and this zeka reads version {VERSION}"));
        }
        let shape = Shape { inputs: inputs as usize, hidden: hidden as usize, buckets: buckets as usize };
        let is_whole = shape.is_valid()
            && words.len() as u64 == 3 * shape.weight_count() as u64 + 2 * u64::from(epochs) + 1
            && bytes.split_last_chunk().is_some_and(|(checked, &sum)| crc32fast::hash(checked).to_le_bytes() == sum);
        if !is_whole {
            return Err(damaged());
        }
        let mut numbers = words.iter().map(|&word| f32::from_le_bytes(word));
        let mut take = |count: usize| numbers.by_ref().take(count).collect::<Vec<_>>();
        let [weights, means, squares] = [(); 3].map(|()| take(shape.weight_count()));
        let losses = take(2 * epochs as usize)
            .as_chunks()
            .0
            .iter()
            .map(|&[training, held_out]| Losses { training, held_out })
            .collect();
        Ok(Trainer { model: Model { shape, weights }, adam: Adam { steps, means, squares }, losses })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_checkpoint_reads_back_and_any_damage_is_refused() {
        let mut trainer = Trainer::new(Model::random(Shape { inputs: 1, hidden: 32, buckets: 1 }, 4));
        trainer.losses.push(Losses { training: 0.5, held_out: 0.25 });
        (trainer.adam.steps, trainer.adam.means[3], trainer.adam.squares[5]) = (7, 0.1, 0.2);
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
