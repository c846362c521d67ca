//! Seeded nonsense against the parser and the whole loop.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use zeka::protocol::UciCommand;

use crate::session::*;

const WORDS: &str = "uci ugi isready ucinewgame position position startpos fen moves e2e4 e7e5 e1h1 O-O 0000 a7a8q go go \
    depth nodes movetime wtime btime movestogo mate infinite ponder searchmoves stop ponderhit setoption name value \
    MultiPV UCI_Variant atomic mangala d eval query result 0 1 2 -1 w b - KQkq 4k3/8/8/8/8/8/8/R3K3 ş";

fn line() -> impl Strategy<Value = String> {
    let word = prop_oneof![9 => prop::sample::select(WORDS.split_whitespace().collect::<Vec<_>>()).prop_map(str::to_owned), 1 => "[^\n]{0,6}"];
    prop::collection::vec(word, 0..9).prop_map(|words| words.join(" "))
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(seeded(3_000))]

    #[test]
    fn spacing_never_changes_which_command_a_line_is(line in line()) {
        let kind = |line: &str| UciCommand::parse(line).ok().map(|command| std::mem::discriminant(&command));
        prop_assert_eq!(kind(&line), kind(&format!("\t{} \r", line.replace(' ', " \t "))));
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn every_go_gets_one_bestmove_whatever_surrounds_it(lines in prop::collection::vec(line(), 60)) {
        let searches = lines.iter().filter(|line| matches!(UciCommand::parse(line), Ok(UciCommand::Go(_)))).count();
        let answers = run(lines.join("\nstop\n") + "\nstop");
        prop_assert_eq!(starting(&answers, "bestmove").len(), searches);
    }
}
