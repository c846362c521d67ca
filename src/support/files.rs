//! The one way to write a file: atomically, and never over an input or a file of another kind.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

/// So much of a file tells its kind.
const HEAD_BYTES: u64 = 16 << 10;
const DRAFT_PREFIX: &str = ".zeka-";
const DRAFT_SUFFIX: &str = ".tmp";

/// What an output holds.
#[derive(Clone, Copy, Debug)]
pub struct FileKind {
    /// Completes "it is not ...".
    pub name: &'static str,
    /// Whether a file that begins so is of this kind.
    pub is_start: fn(&str) -> bool,
}

/// A file that may be written. `-` is standard output.
#[derive(Clone, Debug)]
pub struct Output {
    path: PathBuf,
    kind: FileKind,
}

/// Whether a path names a standard stream, a pipe or a device, which can be neither replaced nor read back.
pub fn is_stream(path: &Path) -> bool {
    let is_named_so = path == Path::new("-") || path.starts_with("/dev/fd") || path.starts_with("/proc");
    let is_standard = path == Path::new("/dev/stdout") || path == Path::new("/dev/stderr");
    is_named_so || is_standard || fs::metadata(path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

/// Opens a file to read, or standard input for `-`. It refuses one that standard output is being added to.
pub fn open_input(path: &Path) -> io::Result<Box<dyn Read>> {
    if is_standard_output(path) {
        return Err(io::Error::other("the output is being written to it too; send that to another file"));
    }
    Ok(if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// `None` unless it is a plain file. Opening a pipe would wait for its writer.
fn identity(input: &Path) -> Option<Handle> {
    if input == Path::new("-") {
        Handle::stdin().ok().filter(|handle| handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file()))
    } else if input.is_file() {
        Handle::from_path(input).ok()
    } else {
        None
    }
}

fn is_standard_output(path: &Path) -> bool {
    identity(path).is_some_and(|file| Handle::stdout().is_ok_and(|output| output == file))
}

/// The first `most` bytes of a plain file. A pipe is refused, since opening one would wait for its writer.
pub fn read_whole(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Removes the drafts that killed runs have left in `folder`. A run that is alive holds the lock of its draft.
pub fn remove_dead_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let is_draft = name.to_str().is_some_and(|name| name.starts_with(DRAFT_PREFIX) && name.ends_with(DRAFT_SUFFIX));
        if is_draft
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(draft) = File::open(entry.path())
            && draft.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

impl Output {
    /// Checks all that could go wrong with [`Output::write`], so call it before the work.
    pub fn claim(path: &Path, kind: FileKind, inputs: &[&Path]) -> io::Result<Output> {
        let output = Output::checked(path, kind, inputs)?;
        if !is_stream(path) {
            remove_dead_drafts(&output.folder());
            output.draft().map_err(|error| output.failure(&error))?;
        }
        Ok(output)
    }

    /// Opens a file to add to, after the same checks.
    pub fn append(path: &Path, kind: FileKind, inputs: &[&Path]) -> io::Result<File> {
        let output = Output::checked(path, kind, inputs)?;
        let file = OpenOptions::new().read(!is_stream(path)).append(true).create(true).open(path);
        file.map_err(|error| output.failure(&error))
    }

    /// Like [`Output::append`], but first empties the file unless it `appends`.
    pub fn open(path: &Path, kind: FileKind, inputs: &[&Path], appends: bool) -> io::Result<File> {
        if !appends && !is_stream(path) {
            Output::claim(path, kind, inputs)?.save(b"")?;
        }
        Output::append(path, kind, inputs)
    }

    fn checked(path: &Path, kind: FileKind, inputs: &[&Path]) -> io::Result<Output> {
        let output = Output { path: path.to_owned(), kind };
        if !is_stream(path) {
            output.check_use(inputs).and_then(|()| output.check_content()).map_err(|error| output.failure(&error))?;
        }
        Ok(output)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn save(&self, bytes: &[u8]) -> io::Result<()> {
        self.write(&mut |out| out.write_all(bytes))
    }

    /// Replaces the file with what `fill` writes. A crash leaves the old content or the new, never a part.
    pub fn write(&self, fill: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let outcome = if self.path == Path::new("-") {
            fill(&mut io::stdout())
        } else if is_stream(&self.path) {
            OpenOptions::new().append(true).open(&self.path).and_then(|mut stream| fill(&mut stream))
        } else {
            self.replace(fill)
        };
        outcome.map_err(|error| self.failure(&error))
    }

    fn failure(&self, error: &io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("cannot write {}: {error}", self.path.display()))
    }

    fn check_use(&self, inputs: &[&Path]) -> io::Result<()> {
        let Some(file) = identity(&self.path) else { return Ok(()) };
        if inputs.iter().any(|input| identity(input).is_some_and(|input| input == file)) {
            return Err(io::Error::other("it is one of the files to read; give the output another name"));
        }
        if is_standard_output(&self.path) {
            return Err(io::Error::other("standard output goes there too"));
        }
        Ok(())
    }

    fn check_content(&self) -> io::Result<()> {
        let metadata = match fs::metadata(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return self.check_name(),
            other => other?,
        };
        if metadata.is_dir() {
            return Err(io::Error::other("it is a folder"));
        }
        if metadata.permissions().readonly() {
            return Err(io::Error::other("it is read-only"));
        }
        let mut head = Vec::new();
        File::open(&self.path)?.take(HEAD_BYTES).read_to_end(&mut head)?;
        let head = String::from_utf8_lossy(&head);
        let head = head.trim_start_matches('\u{feff}').trim_start();
        if (head.is_empty() && metadata.len() < HEAD_BYTES) || (self.kind.is_start)(head) {
            return Ok(());
        }
        Err(io::Error::other(format!("it exists and is not {}; delete it, or choose another name", self.kind.name)))
    }

    fn check_name(&self) -> io::Result<()> {
        let ends_like_folder = self.path.to_string_lossy().ends_with(std::path::is_separator);
        if ends_like_folder || self.path.file_name().is_none() {
            return Err(io::Error::other("it is not the name of a file"));
        }
        Ok(())
    }

    /// The file itself, where the path is a link to it.
    fn target(&self) -> PathBuf {
        fs::canonicalize(&self.path).unwrap_or_else(|_| self.path.clone())
    }

    fn folder(&self) -> PathBuf {
        match self.target().parent() {
            Some(folder) if !folder.as_os_str().is_empty() => folder.to_owned(),
            _ => PathBuf::from("."),
        }
    }

    fn draft(&self) -> io::Result<NamedTempFile> {
        tempfile::Builder::new().prefix(DRAFT_PREFIX).suffix(DRAFT_SUFFIX).make_in(self.folder(), |name| {
            let file = File::create_new(name)?;
            // Some network file systems have no locks, and there no draft is ever removed.
            let _ = file.lock();
            // Another run may have taken it for dead just before the lock; this error draws a new name.
            if name.exists() { Ok(file) } else { Err(io::ErrorKind::AlreadyExists.into()) }
        })
    }

    fn replace(&self, fill: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let mut draft = self.draft()?;
        let mut writer = io::BufWriter::new(&mut draft);
        fill(&mut writer)?;
        writer.into_inner()?;
        draft.as_file().sync_all()?;
        // Hours may have passed since the claim.
        self.check_content()?;
        if let Ok(metadata) = fs::metadata(&self.path) {
            draft.as_file().set_permissions(metadata.permissions())?;
        }
        draft.persist(self.target())?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOTE: FileKind = FileKind { name: "a note", is_start: |head| head.starts_with("note") };

    #[test]
    fn a_failed_write_keeps_the_old_content_and_leaves_nothing_behind() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept.txt");
        let output = Output::claim(&path, NOTE, &[]).unwrap();
        output.save(b"note 1").unwrap();
        let error = output.write(&mut |out| out.write_all(b"note 2").and(Err(io::Error::other("full"))));
        assert!(error.unwrap_err().to_string().contains("kept.txt"));
        assert_eq!(fs::read(&path).unwrap(), b"note 1");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_dead_draft_is_removed_and_a_live_one_is_not() {
        let folder = tempfile::tempdir().unwrap();
        let output = Output::claim(&folder.path().join("a"), NOTE, &[]).unwrap();
        let live = output.draft().unwrap();
        let (file, dead) = output.draft().unwrap().keep().unwrap();
        file.unlock().unwrap();
        Output::claim(&folder.path().join("b"), NOTE, &[]).unwrap();
        assert!(live.path().exists() && !dead.exists());
    }

    #[test]
    fn a_foreign_file_that_appears_after_the_claim_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let output = Output::claim(&folder.path().join("a"), NOTE, &[]).unwrap();
        fs::write(output.path(), "a novel").unwrap();
        assert!(output.save(b"note").unwrap_err().to_string().contains("is not a note"));
        assert_eq!(fs::read(output.path()).unwrap(), b"a novel");
    }
}
