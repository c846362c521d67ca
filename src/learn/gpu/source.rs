//! The kernels' source, which is compiled when a run starts so that building zeka needs no CUDA.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, ensure};
use tempfile::TempDir;

use super::arguments;

macro_rules! files {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("kernels/", $name)))),*] };
}

const FILES: &[(&str, &str)] = &files![
    "adam.h",
    "board.h",
    "emulator.h",
    "gradient.h",
    "hardware.h",
    "main.cu",
    "moves.h",
    "network.h",
    "openings.h",
    "probe.h",
    "samples.h",
    "search.h",
    "selfplay.h",
    "warp.h"
];

/// The compiled kernels, until this is dropped.
pub struct Compiled {
    _folder: TempDir,
    pub path: PathBuf,
}

/// Runs `program`, or the one that the environment's `variable` names.
pub fn compile(variable: &str, program: &str, flags: &[&str], hidden: usize) -> anyhow::Result<Compiled> {
    let folder = tempfile::tempdir()?;
    for (name, text) in FILES {
        fs::write(folder.path().join(name), text)?;
    }
    fs::write(folder.path().join("sizes.h"), arguments::sizes_header(hidden))?;
    let path = folder.path().join("kernels");
    let program = std::env::var(variable).unwrap_or_else(|_| program.to_owned());
    let mut command = Command::new(&program);
    command.arg("-std=c++20").args(flags).arg(folder.path().join("main.cu")).arg("-o").arg(&path);
    let output = command.output().with_context(|| format!("cannot run {program}; {variable} can name another"))?;
    ensure!(output.status.success(), "{program} failed:\n{}", String::from_utf8_lossy(&output.stderr).trim_end());
    Ok(Compiled { _folder: folder, path })
}
