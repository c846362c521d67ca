//! `zeka gpu`, with its kernels on the emulator.

use crate::support::{Folder, assert_has, outside_program};

fn loss(line: &str) -> f32 {
    line.split("training ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap()
}

#[test]
fn the_kernels_agree_with_zeka_and_learn_from_their_own_games() {
    if outside_program("c++").is_none() {
        return;
    }
    let recipe = "\
        load strong\r
        play strong --games 4 --nodes 10 --seconds 600  # a comment
        new pupil
        train nobody --visits 1
        train pupil --visits 16 --newest 16 --batch 16 --rate 0
        train pupil --visits 128 --newest 16 --batch 16 --rate 0.02 --last-rate 0.02
        train pupil --visits 16 --newest 16 --batch 16 --rate 0
        copy pupil twin
        check twin
        match strong pupil --games 4 --nodes 10 --seconds 600
        play pupil --nodes many
        save twin 'a new.net'";
    let folder = Folder::new();
    let ran = folder.run_with("gpu --emulate", recipe);
    assert_eq!(ran.code, Some(2), "{}", ran.err);
    assert_has(&ran.err, "line 4: no network is named 'nobody'");
    assert_has(&ran.err, "line 11: invalid value 'many'");
    assert_has(&ran.err, "2 of the steps failed");

    let losses: Vec<f32> = ran.out.lines().filter(|line| line.contains("held-out")).map(loss).collect();
    assert!(losses[2] < losses[0] / 2.0, "{losses:?}");
    assert_has(&ran.out, "check twin: 0 wrong perfts in 35");
    assert_has(ran.out.lines().find(|line| line.contains("match")).unwrap(), "; +");
    folder.succeed("bench 2 --eval-file 'a new.net'");
}
