//! Shards of a match or a perft add up to the whole, and nothing else is added up.

use std::process::Command;

use pretty_assertions::assert_eq;

use crate::support::{Folder, ZEKA, assert_has, outlines, outside_program, sound_match};

/// Runs `line` four times with the shard's number for `{}`: under GNU parallel where it is installed.
fn run_shards(folder: &Folder, line: &str) {
    let Some(parallel) = outside_program("parallel") else {
        for number in 1..=4 {
            folder.succeed(&line.replace("{}", &number.to_string()));
        }
        return;
    };
    let mut command = Command::new(parallel);
    command.args(["--will-cite", "--quote", "--jobs", "4", ZEKA]).args(shlex::split(line).unwrap());
    let output = command.args([":::", "1", "2", "3", "4"]).current_dir(folder.path("")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn a_match_split_four_ways_merges_to_the_whole() {
    let folder = Folder::new();
    let line = sound_match() + " -rounds 11 -srand 9 -sprt elo0=0 elo1=5";
    let whole = folder.succeed(&format!("{line} -ratinginterval 0 -pgnout whole.pgn -json whole -report whole.html"));
    run_shards(&folder, &format!("{line} -shard {{}}/4 -pgnout parts.pgn -json s{{}}"));
    let merged = folder.succeed("merge s3 s1 s4 s2 --json merged --report merged.html");
    assert_has(&merged.out, "Games: 22,");
    assert!(whole.out.ends_with(&merged.out), "{}", merged.out);
    assert_eq!(folder.json("merged"), folder.json("whole"));
    assert_eq!(folder.read("merged.html"), folder.read("whole.html"));
    assert_eq!(outlines(&folder.games("parts.pgn")), outlines(&folder.games("whole.pgn")));

    folder.refuse("merge s1 s2 s3 s4 s2", "shard 2/4 is a duplicate");
    folder.refuse("merge s1 s2 s4", "missing: 3/4");
    for other in ["-srand 10", "-each nodes=2", "-maxmoves 30"] {
        folder.succeed(&format!("{line} {other} -shard 4/4 -json other"));
        folder.refuse("merge s1 s2 s3 other", "other is from another run");
    }
    let mut unfinished = folder.json("s4");
    unfinished["results"] = "w".into();
    folder.write("unfinished", unfinished.to_string());
    folder.refuse("merge s1 s2 s3 unfinished", "not finished");
}

#[test]
fn a_perft_split_four_ways_merges_to_the_whole() {
    let folder = Folder::new();
    run_shards(&folder, "perft 5 --shard {}/4 --json {}");
    assert_eq!(folder.succeed("merge 4 3 2 1").out, "4865609\n");
    assert_eq!(folder.succeed("merge 1 2 3 4 --divide").out, folder.succeed("perft 5 --divide").out);
    folder.refuse("merge 1 1 3 4", "shard 1/4 is a duplicate");
    folder.refuse("merge 1", "3 of 4 shards missing");
    for other in ["4 --shard 4/4", "5 --shard 4/5", "5 --shard 4/4 --moves e2e4", "5 --shard 4/4 --game kingofthehill"]
    {
        folder.succeed(&format!("perft {other} --json other"));
        folder.refuse("merge 1 2 3 other", "other is from another run");
    }
    run_shards(&folder, "perft 4 --stats --shard {}/4 --json {}");
    assert_eq!(folder.succeed("merge 1 2 3 4").out, folder.succeed("perft 4 --stats").out);
}

#[test]
fn a_file_that_is_no_shard_is_refused() {
    let folder = Folder::new();
    folder.refuse("merge absent", "cannot read absent");
    for (content, cause) in [
        ("", "empty"),
        ("{\"a\":", "line 1"),
        ("[1]", "not the JSON"),
        (r#"{"format":"zeka perft","version":9}"#, "version 9"),
    ] {
        folder.write("file", content);
        folder.refuse("merge file", cause);
    }
}
