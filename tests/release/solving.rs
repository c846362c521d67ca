//! The solver's tables and proofs.

use pretty_assertions::assert_eq;

use crate::{Folder, assert_has, number_after};

#[test]
fn tables_answer_without_being_built_again() {
    let folder = Folder::new();
    let printed = folder.run("solve fanorona-3x3 --tables . --json");
    assert_has(&printed.out, r#""value":"win","plies":11,"margin":null,"best":["c1b2A","c2b2A"]"#);
    assert_eq!(number_after(&printed.err, "work "), 0.0);
    folder.run("solve fanorona-3x3 --tables . --verify");
}

#[test]
fn proofs_shorten_a_search_and_give_the_same_margin() {
    let folder = Folder::new();
    let fen = "8/2b1b2w/1b1bbbbw/bbwbbbww/bbwwbbww/bbwbwbbw/wbwwwwww/bbwwwwww w";
    let afresh = folder.run(&format!("solve othello --fen '{fen}' --threads 1 --json"));
    let resumed = folder.run(&format!("solve othello --fen '{fen}' --threads 1 --json --tables ."));
    assert_has(&resumed.out, r#""value":"win","plies":null,"margin":38,"best":["a7"]"#);
    assert!(number_after(&resumed.err, "work ") < number_after(&afresh.err, "work "), "{}{}", resumed.err, afresh.err);
}
