//! Tables and proofs on disk.

use std::fs;
use std::path::{Path, PathBuf};

use pretty_assertions::assert_eq;
use zeka::solve::Error;

use super::*;

const KO_NO: &str = "bbb1/4/4/www1 w 0";

fn kept_in(folder: &Path) -> Request {
    Request { folder: Some(folder.to_owned()), ..request() }
}

fn contents(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = paths.map(|path| (path.file_name().unwrap().into(), fs::read(path).unwrap())).collect();
    files.sort();
    files
}

#[test]
fn a_second_run_reads_what_the_first_built() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = [(); 2].map(|()| solve(&mut *board("ko-no-4x4", Some(KO_NO)), &kept_in(folder.path())));
    assert_eq!(first.moves, second.moves);
    assert!(second.work < first.work / 100, "{} after {}", second.work, first.work);
}

#[cfg(target_os = "linux")]
#[test]
fn a_stored_table_is_mapped_while_it_is_in_use() {
    let folder = tempfile::tempdir().unwrap();
    solve(&mut *board("fanorona-3x3", None), &kept_in(folder.path()));
    let table = folder.path().canonicalize().unwrap().join("fanorona-3x3.1-1.table");
    let is_mapped = || fs::read_to_string("/proc/self/maps").unwrap().contains(table.to_str().unwrap());
    let mut reader = board("fanorona-3x3", None);
    solve(&mut *reader, &kept_in(folder.path()));
    assert!(is_mapped());
    drop(reader);
    assert!(!is_mapped());
}

#[test]
fn separate_jobs_and_a_resumed_run_write_the_files_of_one_run() {
    let [whole, by_jobs, resumed] = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let new_board = || board("ko-no-4x4", Some(KO_NO));
    let work = solve(&mut *new_board(), &kept_in(whole.path())).work;
    let jobs = new_board().solver().jobs().unwrap();
    for (job, built) in jobs.iter().zip(1..) {
        new_board().solver().build(&job.tier, &Request { threads: 1, ..kept_in(by_jobs.path()) }, &Unwatched).unwrap();
        assert_eq!(contents(by_jobs.path()).len(), built);
    }
    let last = &jobs.last().unwrap().tier;
    assert!(
        new_board().solver().build(last, &Request { work: work / 2, ..kept_in(resumed.path()) }, &Unwatched).is_err()
    );
    assert!((1..jobs.len()).contains(&contents(resumed.path()).len()));
    solve(&mut *new_board(), &kept_in(resumed.path()));
    assert!(contents(by_jobs.path()) == contents(whole.path()) && contents(resumed.path()) == contents(whole.path()));
}

#[test]
fn tables_on_disk_need_not_all_fit_in_memory() {
    let folder = tempfile::tempdir().unwrap();
    let new_board = || board("four-stones", Some("--b--/-bb1-/5/-1ww-/--w-- w 3 3 0"));
    let roomy = solve(&mut *new_board(), &by(Method::Tables));
    let tight = Request { memory: roomy.positions / 2, method: Some(Method::Tables), ..kept_in(folder.path()) };
    let solution = solve(&mut *new_board(), &tight);
    assert!(solution.positions <= tight.memory);
    assert_eq!((solution.moves, solution.line), (roomy.moves, roomy.line));
    assert!(solve(&mut *new_board(), &Request { folder: None, ..tight }).limit.is_some());
}

#[test]
fn any_damage_to_a_table_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    solve(&mut *board("fanorona-3x3", None), &kept_in(folder.path()));
    let path = folder.path().join("fanorona-3x3.1-1.table");
    let whole = fs::read(&path).unwrap();
    let changed = (0..whole.len()).map(|place| [&whole[..place], &[whole[place] ^ 0x41], &whole[place + 1..]].concat());
    let cut = (0..whole.len()).map(|length| whole[..length].to_vec());
    let other = fs::read(folder.path().join("fanorona-3x3.2-1.table")).unwrap();
    for bytes in changed.chain(cut).chain([[&whole[..], b"\n"].concat(), other]) {
        fs::write(&path, bytes).unwrap();
        let error = board("fanorona-3x3", None).solver().solve(&kept_in(folder.path()), &Unwatched).unwrap_err();
        assert!(matches!(&error, Error::Damaged { path: named, .. } if *named == path), "{error}");
    }
}

#[test]
fn the_forward_check_finds_a_wrong_value_under_a_right_checksum() {
    let folder = tempfile::tempdir().unwrap();
    solve(&mut *board("fanorona-3x3", None), &kept_in(folder.path()));
    let path = folder.path().join("fanorona-3x3.1-1.table");
    let mut bytes = fs::read(&path).unwrap();
    // The last value lies before the length of an empty part and the checksum, which starts after the version.
    let end = bytes.len() - 4;
    bytes[end - 9] = u8::from(bytes[end - 9] == 0);
    let checksum = crc32fast::hash(&bytes[12..end]);
    bytes[end..].copy_from_slice(&checksum.to_le_bytes());
    fs::write(&path, bytes).unwrap();
    let request = Request { verify: true, ..kept_in(folder.path()) };
    let error = board("fanorona-3x3", None).solver().solve(&request, &Unwatched).unwrap_err();
    assert!(matches!(&error, Error::Wrong { name, .. } if name.ends_with("fanorona-3x3.1-1.table")), "{error}");
}

#[test]
fn a_search_goes_on_from_its_saved_proofs() {
    let folder = tempfile::tempdir().unwrap();
    let fen = "8/4b2w/3bbbbw/bbbbbbww/bbwbbbww/bbwwbbbw/1bbbbbbw/b2bbbbw w";
    let request = Request { work: 5_000_000, threads: 1, ..kept_in(folder.path()) };
    let first = solve(&mut *board("othello", Some(fen)), &request).proved;
    let second = solve(&mut *board("othello", Some(fen)), &Request { work: 1, ..request }).proved;
    assert!(first.low > 0 && second.low == first.low, "{first:?} then {second:?}");
}
