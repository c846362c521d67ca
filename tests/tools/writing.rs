//! No command writes over its own input or a file of another kind, and what is stored never shrinks unasked.

use std::fs::{self, File};

use pretty_assertions::assert_eq;

use crate::support::{Folder, assert_has, sound_match};

const GAME: &str =
    "[Event \"Club\"]\n[White \"Ann\"]\n[Black \"Can\"]\n\n1. e4 {best by test} e5 2. Qh5 Nc6 3. Bc4 Nf6 1-0\n\n";
const PLAY: &str = "datagen g.zg --games 6 --seed 6 --nodes 30 --threads 1";
const TRAIN: &str = "train g.zg --hidden 32 --epochs 1 --threads 1";

/// Each command that writes, with `OUT` for the file, and the inputs that it reads.
fn writers() -> Vec<(String, &'static [&'static str])> {
    let played = format!("{} -rounds 1 -openings file=book.pgn", sound_match());
    let mut writers: Vec<(String, &[&str])> = vec![
        ("datagen OUT --games 1 --nodes 30".into(), &[]),
        (format!("{TRAIN} -o OUT"), &["g.zg"]),
        (format!("{TRAIN} --from first.net -o OUT"), &["first.net"]),
        ("train --game reversi --rounds 1 --positions 100 -o OUT".into(), &[]),
        ("tune g.zg --epochs 1 -o OUT".into(), &["g.zg"]),
        ("tune --game mangala --games 2 -o OUT".into(), &[]),
        ("pgn annotate book.pgn --nodes 10 --html OUT".into(), &["book.pgn"]),
        ("pgn annotate book.pgn --nodes 500 --puzzles OUT".into(), &["book.pgn"]),
        ("rate book.pgn --plot OUT".into(), &["book.pgn"]),
        ("perft 2 --json OUT".into(), &[]),
        ("merge perft.json --json OUT".into(), &["perft.json"]),
        ("merge match.json --json OUT".into(), &["match.json"]),
        ("merge match.json --report OUT".into(), &["match.json"]),
    ];
    for flag in
        ["-json ", "-report ", "-pgnout ", "-pgnout append=false file=", "-log file=", "-config file=", "-epdout "]
    {
        writers.push((format!("{played} {flag}OUT"), &["book.pgn"]));
    }
    writers
}

fn folder_with_inputs() -> Folder {
    let folder = Folder::new();
    folder.write("book.pgn", GAME);
    folder.write("letter.txt", "Dear Ann,\nthe club meets on Friday.\n");
    folder.write("photo.jpg", b"\xff\xd8\xff\xe0\0\x10JFIF\0");
    folder.write("page.html", "<!doctype html><title>The club</title>");
    folder.write("members.json", "{\"members\": 12}");
    folder.succeed(PLAY);
    folder.succeed(&format!("{TRAIN} -o first.net"));
    folder.succeed("perft 2 --shard 1/1 --json perft.json");
    folder.succeed(&format!("{} -rounds 1 -shard 1/1 -json match.json", sound_match()));
    folder
}

#[test]
fn an_input_and_a_foreign_file_are_refused_by_every_command() {
    let folder = folder_with_inputs();
    fs::create_dir(folder.path("folder")).unwrap();
    let before = folder.contents();
    for (line, inputs) in writers() {
        let foreign = ["letter.txt", "photo.jpg", "page.html", "members.json", "folder", "no/such/folder"];
        for name in foreign.iter().chain(inputs) {
            folder.refuse(&line.replace("OUT", name), name);
            assert!(folder.contents() == before, "{line} with {name}");
        }
    }
    for name in ["letter.txt", "photo.jpg", "g.zg", "folder"] {
        let said = folder.run_with("play --friend --lang en", &format!("e4\nsave {name}\nsave {name}\n"));
        assert_has(&said.out.to_lowercase(), "cannot write");
    }
    assert!(folder.contents() == before);
}

#[test]
fn an_empty_file_and_one_of_the_same_kind_are_written_to() {
    let folder = folder_with_inputs();
    for (number, (line, _)) in writers().iter().enumerate() {
        let name = format!("output{number}");
        folder.write(&name, "");
        for _ in 0..2 {
            folder.succeed(&line.replace("OUT", &name));
            assert!(fs::metadata(folder.path(&name)).unwrap().len() > 0, "{line}");
        }
    }
}

#[test]
fn a_glob_after_the_output_flag_loses_nothing() {
    let folder = folder_with_inputs();
    folder.succeed("datagen a.zg --games 2 --nodes 30 --seed 2");
    folder.write("a.pgn", GAME);
    let before = folder.contents();
    folder.refuse("tune -o a.zg g.zg", "a.zg");
    folder.refuse("pgn annotate --html a.pgn book.pgn", "a.pgn");
    folder.refuse(&format!("{} -json a.pgn", sound_match()), "a.pgn");
    assert!(folder.contents() == before);
}

#[cfg(unix)]
#[test]
fn an_input_is_known_under_another_name() {
    let folder = folder_with_inputs();
    std::os::unix::fs::symlink("perft.json", folder.path("soft")).unwrap();
    fs::hard_link(folder.path("perft.json"), folder.path("hard")).unwrap();
    for name in ["soft", "hard", "./perft.json"] {
        folder.refuse(&format!("merge perft.json --json {name}"), "one of the files to read");
    }
}

#[test]
fn output_is_not_added_to_the_input() {
    let folder = Folder::new();
    folder.write("p.pgn", GAME);
    for line in ["pgn convert p.pgn --to en", "pgn convert - --to en", "pgn annotate p.pgn", "pgn check p.pgn"] {
        let mut command = folder.command(line);
        command.stdin(File::open(folder.path("p.pgn")).unwrap());
        command.stdout(File::options().append(true).open(folder.path("p.pgn")).unwrap());
        assert_eq!(command.output().unwrap().status.code(), Some(2), "{line}");
        assert_eq!(folder.read("p.pgn"), GAME);
    }
}

#[test]
fn saving_over_a_file_of_games_asks_and_keeps_them() {
    let folder = Folder::new();
    folder.run_with("play --friend --lang en", "e4\nsave one.pgn\nnew\nd4\nsave two.pgn\n");
    let all = folder.read("one.pgn").replace("e4", "e4 {mine}") + &folder.read("two.pgn") + GAME;
    folder.write("all.pgn", &all);
    let asked = folder.run_with("play --friend --lang en", "load all.pgn\ne5\nsave all.pgn\n");
    assert_has(&asked.out, "again");
    assert_eq!(folder.read("all.pgn"), all);

    folder.run_with("play --friend --lang en", "load all.pgn\ne5\nsave all.pgn\nsave all.pgn\nNf3\nsave all.pgn\n");
    let saved = folder.read("all.pgn");
    let first = saved.strip_suffix(&(folder.read("two.pgn") + GAME)).unwrap();
    assert_eq!(first.matches("[Event ").count(), 1);
    assert_has(first, "1. e4 {mine} 1... e5 2. Nf3");
}

#[test]
fn saved_proofs_only_grow() {
    let folder = Folder::new();
    let size = || fs::metadata(folder.path("t/trap-6x5.proofs")).unwrap().len();
    folder.succeed("solve trap-6x5 --tables t --threads 1");
    let first = size();
    for flags in ["--verify --time 0.2", "--memory 1 --time 0.2", "--moves c1b2 --time 0.2"] {
        folder.run(&format!("solve trap-6x5 --tables t --threads 1 {flags}"));
        assert!(size() >= first, "{flags}: {} of {first} bytes", size());
    }
}

#[test]
fn the_next_run_clears_up_after_a_killed_one() {
    for line in ["perft 1 --json p.json", "solve fanorona-3x3 --tables ."] {
        let folder = Folder::new();
        folder.write(".zeka-a1B2c3.tmp", "half a file");
        folder.succeed(line);
        assert!(folder.contents().keys().all(|name| !name.starts_with('.')), "{line}");
    }
}
