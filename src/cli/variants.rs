//! `--variants FILE`, which any command takes.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, anyhow};

use super::progress;
use crate::catalogue;

const FLAG: &str = "--variants";

/// Adds the variants of each such file to the catalogue, and returns the other arguments.
pub fn load(mut arguments: impl Iterator<Item = OsString>) -> anyhow::Result<Vec<OsString>> {
    let mut others = Vec::new();
    while let Some(argument) = arguments.next() {
        let file = match argument.to_str().and_then(|text| text.strip_prefix(FLAG)) {
            Some("") => arguments.next().context("--variants needs a file")?,
            Some(rest) if let Some(file) = rest.strip_prefix('=') => file.into(),
            _ => {
                others.push(argument);
                continue;
            }
        };
        for refusal in catalogue::add_variants(Path::new(&file)).map_err(|error| anyhow!(error))? {
            progress::note(format_args!("warning: {refusal}"));
        }
    }
    Ok(others)
}
