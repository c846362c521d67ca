//! Folders depend one way.

use std::fs;
use std::path::Path;

/// A folder may use only those on earlier lines.
const LAYERS: &[&[&str]] = &[
    &["support"],
    &["game"],
    &["chess", "search"],
    &["engine", "solve"],
    &["boards"],
    &["fairy"],
    &["catalogue"],
    &["records"],
    &["protocol", "play"],
    &["testing"],
    &["learn"],
    &["cli"],
];

fn layer(folder: &str) -> usize {
    LAYERS.iter().position(|names| names.contains(&folder)).unwrap_or_else(|| panic!("src/{folder} has no layer"))
}

fn check(path: &Path, folder: &str) {
    if path.is_dir() {
        fs::read_dir(path).unwrap().for_each(|entry| check(&entry.unwrap().path(), folder));
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        for rest in fs::read_to_string(path).unwrap().split("crate::").skip(1) {
            let used = rest.split(|c: char| !c.is_alphanumeric()).next().unwrap();
            assert!(used == folder || layer(used) < layer(folder), "{} uses {used}", path.display());
        }
    }
}

#[test]
fn each_folder_uses_only_lower_ones() {
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            check(&entry.path(), entry.file_name().to_str().unwrap());
        }
    }
}
