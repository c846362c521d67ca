//! `zeka gpu`.

use std::path::PathBuf;

use crate::cli::Verdict;

const STEPS: &str = "\
Steps, one a line ('help STEP' lists a step's flags):
  load NAME [FILE], new NAME, copy NAME TO, save NAME FILE
  check NAME
  play NAME --seconds 10 --nodes 200
  train NAME --visits 2e8 --newest 5e7 --rate 0.001
  match NAME OTHER --seconds 3 --nodes 1000

Example:
  printf 'load a\\nplay a --seconds 600\\ntrain a --visits 2e9\\nsave a new.net\\n' | zeka gpu";

/// Play chess games and train networks on an NVIDIA GPU, in a build with the feature 'gpu'
#[derive(clap::Args)]
#[command(after_help = STEPS)]
pub(crate) struct Args {
    /// The file of steps
    #[arg(default_value = "-")]
    pub(super) recipe: PathBuf,
    /// Neurons for each side: 256, 512, 768 or 1024
    #[arg(long, value_name = "N", default_value_t = 512, value_parser = width)]
    pub(super) hidden: usize,
    /// Chooses the openings, the first weights and the order of the samples
    #[arg(long, default_value_t = 1)]
    pub(super) seed: u64,
    /// Run the kernels on this processor instead, very slowly; it needs a C++ compiler
    #[arg(long)]
    pub(super) emulate: bool,
}

fn width(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|width| [256, 512, 768, 1024].contains(width)).ok_or("256, 512, 768 or 1024 is needed")
}

#[cfg(feature = "gpu")]
pub(crate) fn run(args: &Args) -> anyhow::Result<Verdict> {
    super::gpu_steps::follow(args)
}

#[cfg(not(feature = "gpu"))]
pub(crate) fn run(_: &Args) -> anyhow::Result<Verdict> {
    anyhow::bail!("this build cannot use a GPU: make one with 'cargo build --release --features gpu'")
}
