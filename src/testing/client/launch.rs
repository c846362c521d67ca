//! How an engine is started: its program, arguments and folder.

use std::env;
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::process::Command;

use crate::support::text::quoted;

#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Launch {
    pub program: String,
    pub arguments: Vec<String>,
    pub folder: Option<PathBuf>,
}

/// Splits a command line into words. On Windows a backslash is part of a path, not an escape.
pub fn split_words(line: &str) -> Result<Vec<String>, String> {
    let escaped = if cfg!(windows) { line.replace('\\', "\\\\") } else { line.to_owned() };
    shlex::split(&escaped).ok_or_else(|| format!("{} has a quote that is never closed", quoted(line)))
}

impl Launch {
    /// `command` is a program's path, spaces and all, or else a program followed by its arguments.
    pub fn new(command: &str, folder: Option<PathBuf>) -> Result<Launch, String> {
        let whole = Launch { program: command.to_owned(), arguments: Vec::new(), folder };
        if whole.locate().is_some() {
            return Ok(whole);
        }
        let mut words = split_words(command)?.into_iter();
        let program = words.next().ok_or("the engine's command is empty")?;
        Ok(Launch { program, arguments: words.collect(), ..whole })
    }

    /// The program's file: in the engine's folder, on the `PATH` if it is a bare name, or in the current folder.
    pub fn locate(&self) -> Option<PathBuf> {
        let mut folders: Vec<PathBuf> = self.folder.iter().cloned().collect();
        let is_bare = Path::new(&self.program).components().count() == 1;
        let search_path = if is_bare { env::var_os("PATH").unwrap_or_default() } else { OsString::new() };
        folders.extend(env::split_paths(&search_path));
        folders.push(PathBuf::new());
        let with_suffix = format!("{}{}", self.program, env::consts::EXE_SUFFIX);
        for folder in folders {
            for name in [&self.program, &with_suffix] {
                let file = folder.join(name);
                if file.is_file() {
                    return path::absolute(file).ok();
                }
            }
        }
        None
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(self.locate().unwrap_or_else(|| self.program.clone().into()));
        command.args(&self.arguments);
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }
}
