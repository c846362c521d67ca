//! Whether the kernels compute what zeka does: moves, static scores and the gradient.

use bytemuck::Zeroable;

use super::arguments::{Board, Label, Probe, Question, Samples};
use super::device::Buffer;
use super::lab::Lab;
use super::train::LEAST_SLOPE;
use crate::chess::{Chess, Role, Wing};
use crate::engine::bench;
use crate::game::chance::sigmoid;
use crate::game::{Game, Side};
use crate::learn::Model;
use crate::learn::packed::PackedPosition;
use crate::learn::trainer::TrainingPosition;
use crate::support::nnue::CENTIPAWNS_PER_LOGIT;

/// Castling, en passant and promotions, which the positions of the bench mostly lack.
const SPECIAL_MOVES: [&str; 3] = [
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "8/8/3p4/KPp4r/1R3p1k/8/4P1P1/8 w - c6 0 2",
    "r2q1rk1/pP1p2pp/Q4n2/bbp1p3/Np6/1B3NBn/pPPP1PPP/R3K2R b KQ - 0 1",
];
const PERFT_DEPTH: u32 = 3;
const NO_SQUARE: u32 = 64;

/// How far the kernels are from zeka.
#[derive(Clone, Copy, Debug)]
pub struct Agreement {
    pub positions: usize,
    pub wrong_perfts: usize,
    /// The largest difference, in centipawns.
    pub score_error: f32,
    /// The length of the difference, over that of the gradient.
    pub gradient_error: f32,
}

impl Agreement {
    /// The kernels sum scores in half precision, and keep the slopes to eight bits.
    pub fn is_close(&self) -> bool {
        self.wrong_perfts == 0 && self.score_error <= 5.0 && self.gradient_error < 0.01
    }
}

/// As `viewer` sees it, whose men are then White's.
fn board(position: &Chess, viewer: Side) -> Board {
    let mut board = [0; 4];
    for square in position.board().occupied() {
        let piece = position.piece_at(square).expect("the square is occupied");
        let bits = (piece.role().index() + 1) << 1 | usize::from(piece.side() != viewer);
        for (index, plane) in board.iter_mut().enumerate() {
            *plane |= (bits as u64 >> index & 1) << square.seen_by(viewer).index();
        }
    }
    board
}

fn question(position: &Chess) -> Question {
    let rights = |side: Side| -> u32 {
        position.board().castles(side).map(|castle| if castle.wing() == Wing::King { 1 } else { 2 }).sum()
    };
    Question {
        board: board(position, Side::White),
        turn: position.turn().index() as u32,
        castling: rights(Side::White) | rights(Side::Black) << 2,
        en_passant: position.en_passant().map_or(NO_SQUARE, |square| square.index() as u32),
        depth: PERFT_DEPTH,
        ..Question::zeroed()
    }
}

/// Without under-promotions, which the kernels leave out.
fn perft(position: &Chess, depth: u32) -> u32 {
    let moves = position.legal_moves();
    let moves = moves.iter().filter(|mv| mv.promotion().is_none_or(|role| role == Role::Queen));
    moves.map(|&mv| if depth == 1 { 1 } else { perft(&position.after(mv), depth - 1) }).sum()
}

fn length(values: impl Iterator<Item = f32>) -> f32 {
    values.map(|value| f64::from(value).powi(2)).sum::<f64>().sqrt() as f32
}

impl Lab {
    pub fn check(&self, name: &str) -> anyhow::Result<Agreement> {
        let special = SPECIAL_MOVES.map(|fen| Chess::from_fen(fen).expect("the positions are valid"));
        let positions: Vec<Chess> = bench::positions().chain(special).collect();
        let rounded = Model::from_network(&self.network(name)?);

        let questions = Buffer::new(&*self.device, positions.len())?;
        questions.write(&*self.device, &positions.iter().map(question).collect::<Vec<_>>())?;
        let net = self.pupil(name)?.rounded;
        self.launch("probe_positions", &Probe { questions: questions.address, count: positions.len() as u64, net })?;

        let gradient_error = self.gradient_error(name, &rounded, &positions)?;
        let mut agreement = Agreement { positions: positions.len(), wrong_perfts: 0, score_error: 0.0, gradient_error };
        for (position, answer) in positions.iter().zip(questions.read(&*self.device)?) {
            let output = rounded.logit(&PackedPosition::new(position, 0.0).example(self.shape));
            let difference = output * CENTIPAWNS_PER_LOGIT as f32 - answer.value as f32;
            agreement.score_error = agreement.score_error.max(difference.abs());
            agreement.wrong_perfts += usize::from(answer.leaves != perft(position, PERFT_DEPTH));
        }
        Ok(agreement)
    }

    /// On a batch in which the mover always wins.
    fn gradient_error(&self, name: &str, rounded: &Model, positions: &[Chess]) -> anyhow::Result<f32> {
        let (device, pupil, count) = (&*self.device, self.pupil(name)?, positions.len());
        let (boards, labels) = (Buffer::<Board>::new(device, count)?, Buffer::<Label>::new(device, count)?);
        boards.write(device, &positions.iter().map(|position| board(position, position.turn())).collect::<Vec<_>>())?;
        labels.write(device, &vec![[u16::MAX; 4]; count])?;
        let samples = Samples { boards: boards.address, labels: labels.address, capacity: count as u64 };
        let batch = self.batch(pupil, samples, 0..samples.capacity, [0.25; 4]);
        self.add_gradient(&batch)?;
        let found = pupil.gradient.read(device)?;
        self.round(pupil)?;

        let mut expected = vec![0.0; found.len()];
        let mut neurons = rounded.scratch();
        for position in positions {
            let example = PackedPosition::new(position, 1.0).example(self.shape);
            let chance =
                sigmoid(rounded.forward(example.inputs(), example.bucket, &mut neurons) * batch.logits_per_output);
            let slope = 2.0 * (chance - 1.0) * (chance * (1.0 - chance) + LEAST_SLOPE);
            // A sum of floats can miss by a hair the limit that the integers reach.
            neurons.as_flattened_mut().iter_mut().for_each(|neuron| *neuron = (*neuron * 255.0).round() / 255.0);
            rounded.backward(example.inputs(), example.bucket, slope, &neurons, &mut expected);
        }
        Ok(length(found.iter().zip(&expected).map(|(found, expected)| found - expected)) / length(expected.into_iter()))
    }
}
