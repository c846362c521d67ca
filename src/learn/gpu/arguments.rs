//! What the kernels are given. Each struct mirrors the one of its name in `kernels/`, which explains the fields.

use bytemuck::{Pod, Zeroable};

use super::device::Address;
use crate::engine::eval::features::MAX_KING_BUCKETS;
use crate::support::nnue::CENTIPAWNS_PER_LOGIT;

pub const OUTPUT_BUCKETS: usize = 8;
pub const WARPS_PER_BLOCK: usize = 4;
/// The entries of each game's TT.
pub const TABLE_SIZE: usize = 1 << 13;
pub const LONGEST_GAME: usize = 400;

pub type TableEntry = [u32; 4];
pub type Ply = [u32; 12];
/// Black's men, then the three bits of each man's role, which count from 1.
pub type Board = [u64; 4];
pub type Label = [u16; 4];

pub fn sizes_header(hidden: usize) -> String {
    let sizes = [
        ("HIDDEN", hidden),
        ("KING_BUCKETS", MAX_KING_BUCKETS),
        ("OUTPUT_BUCKETS", OUTPUT_BUCKETS),
        ("CENTIPAWNS_PER_OUTPUT", CENTIPAWNS_PER_LOGIT as usize),
        ("WARPS_PER_BLOCK", WARPS_PER_BLOCK),
        ("SEARCH_BLOCKS_PER_SM", 6),
        ("JUDGE_BLOCKS_PER_SM", 4),
        ("TABLE_SIZE", TABLE_SIZE),
        ("LONGEST_GAME", LONGEST_GAME),
        ("PLY_BYTES", size_of::<Ply>()),
        ("PLAY_BYTES", size_of::<Play>()),
        ("QUESTION_BYTES", size_of::<Question>()),
        ("PROBE_BYTES", size_of::<Probe>()),
        ("BATCH_BYTES", size_of::<Batch>()),
        ("STEP_BYTES", size_of::<Step>()),
    ];
    sizes.map(|(name, size)| format!("constexpr int {name} = {size};\n")).concat()
}

macro_rules! plain_data {
    ($($item:item)*) => { $(#[derive(Clone, Copy, Pod, Zeroable)] #[repr(C)] $item)* };
}

plain_data! {
    pub struct Network {
        pub rows: Address,
        pub outputs: Address,
        pub output_biases: Address,
    }

    pub struct Samples {
        pub boards: Address,
        pub labels: Address,
        pub capacity: u64,
    }

    pub struct Totals {
        pub samples: u64,
        pub nodes: u64,
        pub plies: u64,
        pub depths: u64,
        pub games: u64,
        pub draws: u64,
        pub pairs: [u64; 5],
    }

    pub struct Player {
        pub net: Network,
        pub soft_nodes: u32,
        pub scale: f32,
    }

    pub struct Play {
        pub tables: Address,
        pub records: Address,
        pub totals: Address,
        pub samples: Samples,
        pub players: [Player; 2],
        pub seed: u64,
        pub nanoseconds: u64,
        pub games: u64,
        pub is_match: u64,
    }

    pub struct Question {
        pub board: Board,
        pub turn: u32,
        pub castling: u32,
        pub en_passant: u32,
        pub depth: u32,
        pub leaves: u32,
        pub value: i32,
        pub padding: [u32; 2],
    }

    pub struct Probe {
        pub questions: Address,
        pub count: u64,
        pub net: Network,
    }

    pub struct Model {
        pub weights: Address,
        pub gradient: Address,
        pub momenta: Address,
        pub velocities: Address,
        pub net: Network,
    }

    pub struct Views {
        pub counts: Address,
        pub planes: Address,
        pub slopes: Address,
        pub room: u64,
    }

    pub struct Batch {
        pub model: Model,
        pub views: Views,
        pub samples: Samples,
        pub window_start: u64,
        pub window_size: u64,
        pub first: u64,
        pub stride: u64,
        pub loss: Address,
        pub blend: [f32; 4],
        pub logits_per_output: f32,
        pub least_slope: f32,
        pub size: u32,
        pub learns: u32,
    }

    pub struct Step {
        pub model: Model,
        pub view_counts: Address,
        pub rate: f32,
        pub decay: f32,
        pub per_sample: f32,
        pub learns: u32,
    }
}
