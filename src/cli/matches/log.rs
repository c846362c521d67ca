//! The file of `-log`.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use crate::cli::{kinds, progress};
use crate::support::files::Output;
use crate::testing::matches::EngineLog;

#[derive(Clone)]
pub struct Log {
    file: Option<Arc<File>>,
}

impl Log {
    /// `target` is the file, and whether it is added to.
    pub fn open(target: Option<(&Path, bool)>, inputs: &[&Path]) -> io::Result<Log> {
        let open = |(path, appends): (&Path, bool)| Output::open(path, kinds::LOG, inputs, appends).map(Arc::new);
        Ok(Log { file: target.map(open).transpose()? })
    }

    /// A full disk must not cost a game, so a failed write is passed over.
    pub fn write(&self, text: &str) {
        if let Some(mut file) = self.file.as_deref() {
            let now = humantime::format_rfc3339_millis(SystemTime::now().max(SystemTime::UNIX_EPOCH));
            let _ = file.write_all(format!("{now} {text}\n").as_bytes());
        }
    }

    /// Sends the engines' talk to the log, or to standard error if there is none.
    pub fn engine_log(&self) -> EngineLog {
        let log = self.clone();
        Arc::new(move |engine, mark, line| {
            let text = format!("{engine} {mark} {line}");
            if log.file.is_some() { log.write(&text) } else { progress::note(text) }
        })
    }
}
