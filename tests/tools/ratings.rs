//! `zeka rate`.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};
use zeka::testing::ratings::{Meeting, fit};

use crate::support::{Folder, assert_has, sound_match};

fn game(white: &str, black: &str, result: &str) -> String {
    format!(
        "[White \"{white}\"]\n[Black \"{black}\"]\n[Result \"{result}\"]\n\n1. e4 {{a\n[%clk 0:01:00]}} e5 {result}\n\n"
    )
}

fn rate(folder: &Folder, flags: &str) -> Value {
    serde_json::from_str(&folder.succeed(&format!("rate g.pgn --json {flags}")).out).unwrap()
}

#[test]
fn the_strengths_of_simulated_pools_lie_within_the_stated_errors() {
    let mut rng = fastrand::Rng::with_seed(1);
    let strengths: Vec<f64> = (0..20).map(|player| 40.0 * f64::from(player) - 380.0).collect();
    let mut inside = 0;
    for pool in 0..100 {
        let mut meetings = Vec::new();
        for white in 0..20 {
            // Each meets only its neighbours, so that a chain of games links the ends.
            for black in (0..20).filter(|&black| (1..=3).contains(&usize::abs_diff(white, black))) {
                let score = 1.0 / (1.0 + 10_f64.powf((strengths[black] - strengths[white] - 30.0) / 400.0));
                let draws = 1.6 * score * (1.0 - score);
                let mut results = [0; 3];
                for lot in (0..20).map(|_| rng.f64()) {
                    results[usize::from(lot < score + draws / 2.0) + usize::from(lot < score - draws / 2.0)] += 1;
                }
                meetings.push(Meeting { players: [white, black], results });
            }
        }
        let fitted = fit(20, &meetings, (pool % 2 == 0).then_some((0, strengths[0])), true);
        assert!((fitted.white_advantage - 30.0).abs() < 25.0);
        inside += (1..20)
            .filter(|&player| (fitted.ratings[player].elo - strengths[player]).abs() <= fitted.ratings[player].error)
            .count();
    }
    assert!((1_750..=1_865).contains(&inside), "{inside} of 1900, where 95% are due");
}

#[test]
fn ratings_are_fitted_together_around_an_anchor() {
    let folder = Folder::new();
    let three_to_one = |better, worse| game(better, worse, "1-0").repeat(2) + &game(worse, better, "1/2-1/2").repeat(2);
    folder.write("g.pgn", three_to_one("A", "B") + &three_to_one("B", "<C=1>") + &game("A", "B", "*"));
    let rated = rate(&folder, "--anchor '<C=1>=1000' --plot p.svg");
    let outline = |player: &Value| {
        json!([player["name"], player["elo"].as_f64().unwrap().round(), player["games"], player["score"]])
    };
    let outlines: Vec<Value> = rated.as_array().unwrap().iter().map(outline).collect();
    assert_eq!(
        outlines,
        [json!(["A", 1382.0, 4, 0.75]), json!(["B", 1191.0, 8, 0.5]), json!(["<C=1>", 1000.0, 4, 0.25])]
    );
    assert_has(&folder.read("p.svg"), "&lt;C=1&gt;");
    assert_has(&folder.succeed("rate g.pgn --plot p.svg").out, "\n2  B      1/4    -  3/4\n");
    folder.refuse("rate g.pgn --anchor D=0", "'D' has played no game");
    folder.refuse("rate g.pgn --plot g.pgn", "g.pgn");
}

#[test]
fn a_sweep_and_unlinked_players_get_finite_ratings_with_errors() {
    let folder = Folder::new();
    folder.write("g.pgn", game("A", "B", "1-0").repeat(10) + &game("C", "D", "1/2-1/2"));
    let rated = rate(&folder, "");
    assert_eq!(
        (rated[0]["elo"].as_f64().unwrap().round(), &rated[0]["group"], &rated[1]["group"]),
        (264.0, &json!(1), &json!(2))
    );
    assert!(rated.as_array().unwrap().iter().all(|player| player["error"].as_f64().unwrap() > 50.0), "{rated}");
}

#[test]
fn the_pairs_and_the_llr_are_those_of_the_match() {
    let folder = Folder::new();
    folder.succeed(&format!("{} -rounds 12 -concurrency 3 -sprt -pgnout file=g.pgn -json s.json", sound_match()));
    let rated = rate(&folder, "");
    let first = rated.as_array().unwrap().iter().find(|player| player["name"] == "a").unwrap();
    let summary = folder.json("s.json");
    assert_eq!((&first["pentanomial"], &first["llr"]), (&summary["pentanomial"], &summary["llr"]));
}

#[test]
fn a_bad_game_is_named_by_its_line_and_the_others_are_rated() {
    let folder = Folder::new();
    folder.write(
        "g.pgn",
        game("A", "B", "1-0") + &game("A", "?", "1-0") + "[White \"cut\n\n1. e4 *\n\n" + &game("B", "A", "1-0"),
    );
    let ran = folder.run("rate g.pgn");
    assert_eq!(ran.code, Some(1));
    ["g.pgn, line 8", "g.pgn, line 15"].iter().for_each(|place| assert_has(&ran.err, place));
    assert_has(&ran.out, "2  50.0%");
}
