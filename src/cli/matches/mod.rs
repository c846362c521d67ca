//! `zeka match`.

use super::Verdict;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: Args) -> anyhow::Result<Verdict> {
    anyhow::bail!("zeka match is not available yet")
}
