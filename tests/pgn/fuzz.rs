//! A mutation fuzzer for the reader and all that stands on it. It keeps each input that has a new kind of outcome.
//!
//! It makes a fixed number of seeded runs, or goes on for `ZEKA_FUZZ_SECONDS` from a fresh seed.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem::discriminant;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use pretty_assertions::assert_eq;
use zeka::catalogue;
use zeka::game::messages::{Lang, Say};
use zeka::records::arbiter::{self, CheckReport, FileItem, MoveFormat, Options, Problem};
use zeka::records::notation::Notation;
use zeka::records::rulings::Rules;

use crate::support::{ENGLISH, TURKISH, reports_with};

const QUICK_RUNS: u64 = 30_000;
const MAX_INPUT_BYTES: usize = 4_096;
const MAX_CORPUS: usize = 20_000;
/// An input takes well under a millisecond.
const HANG: Duration = Duration::from_secs(20);

const SEEDS: [&str; 12] = [
    "[Event \"a \\\"b\\\"\"]\n[Result \"1-0\"]\n\n1. e4 {c} e5 (1... c5 2. Nf3 (2. c3) d6) 2. Bc4!? Nc6 $1 3. Qh5 Nf6 4. Qxf7# 1-0\n",
    "Turnuva\r\n1.e4 d5 2.e5 f5 3.exf6 e.p. Ac6 4.fxg7 Fe6 5.gxh8=V (=) Vd7 6.Af3 0-0-0 7.Fb5 Şb8 8.0–0 ½-½\r\n",
    "No Beyaz Siyah\n1 e4 e5 3 Vh5 Af6\n2 Fc4 Ac6 4 Vxf7++\n",
    "1;g1f3;♞f6\n2;Nf3-g1;Ng8\n3;Nf3;Nf6\n4;Ng1;Ng8\n; rest\n% escape\n-- Z0 *",
    "[FEN \"r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 98 4294967295\"]\nKd1 Kd8 bxa8=K *",
    "[FEN \"6k1/6p1/8/7Q/8/8/rr6/7K w - - 146 1\"][Termination \"time forfeit\"] Qe8+ Kh7 Qh5+ Kg8 1-0",
    "[FEN \"4k3/8/8/p2p2p1/P2P2P1/8/8/4K3 w - -\"][Notation \"tr\"]\n1. Şd2 Şd7 0-1",
    "[Variant \"crazyhouse\"]\n1. e4 Nf6 2. e5 d5 3. exf6 exf6 4. N@f3 @e4 *\n[Variant \"atomic\"]\nNf3 a6 Ne5 a5 Nxf7 1-0",
    "[Variant \"chess960\"]\n[FEN \"1r2k1r1/8/8/8/8/8/8/RK5R w HAgb - 0 1\"]\nO-O-O e8g8\n[Variant \"antichess\"] e3 b5 Bxb5",
    "[Variant \"mangala\"]\n1. 3 2. 6 (2. 5) 2... 1 *\n[Variant \"international-draughts\"]\n1. 32-28 19-23 2. 28x19 *",
    "# suite\nrnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - bm Af3 e4!; pv e4 e5; id \"a;b\"; hmvc 3\n",
    "4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1 ;D1 26 ;am 0-0 Kd1\n8/8/8 w\n",
];
const PIECES: &str = "{ } ( ) [ ] \" \\ ; % $ $255 . ... … * 1-0 0-1 ½ 1/2 - – — -- = (=) + # ! ?? ± e.p. @ x : , | \n \r \
    \n\n \t \0 \u{a0} \u{feff} \u{327} \u{85} “ ” Ş S V K F A Q R B N P ♔ ♟ O-O 0-0-0 0000 Z0 e4 a8 h1 =Q (V) 1. 99999999999 \
    [Event [FEN [Variant [Result \"] horde 3check racingkings / ~ w b pv bm";

fn mutate(random: &mut fastrand::Rng, corpus: &[Vec<u8>], pieces: &[&str]) -> Vec<u8> {
    let any = |random: &mut fastrand::Rng| match random.u8(..3) {
        0 => SEEDS[random.usize(..SEEDS.len())].as_bytes(),
        _ => &corpus[random.usize(..corpus.len())],
    };
    let mut bytes = any(random).to_vec();
    for _ in 0..random.usize(1..5) {
        let start = random.usize(..=bytes.len());
        let end = (start + random.choice([0, 0, 0, 1, 1, 3, 12, 60]).unwrap()).min(bytes.len());
        let other = any(random);
        let from = random.usize(..=other.len());
        let new = match random.u8(..16) {
            0 => vec![random.u8(..)],
            1 | 2 => Vec::new(),
            3 | 4 => vec![*random.choice(b"abcdefgh12345678 ").unwrap()],
            5 => bytes[start..end].repeat(random.choice([2, 3, 300]).unwrap()),
            6..=8 => other[from..].iter().copied().take(random.usize(..80)).collect(),
            _ => pieces[random.usize(..pieces.len())].into(),
        };
        bytes.splice(start..end, new);
    }
    bytes.truncate(if random.u8(..10) == 0 { random.usize(..=bytes.len()) } else { MAX_INPUT_BYTES });
    match random.u8(..60) {
        0 => String::from_utf8_lossy(&bytes).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        1 => encoding_rs::WINDOWS_1254.encode(&String::from_utf8_lossy(&bytes)).0.into_owned(),
        _ => bytes,
    }
}

/// What is converted must read back as one game with the same moves.
fn read_back(item: &FileItem, report: &CheckReport, options: &Options, format: MoveFormat) {
    let Ok(text) = arbiter::convert(item, report, format) else { return assert!(report.refusal().is_some()) };
    let again = reports_with(&text, &Options { notation: None, ..*options });
    let found: Vec<_> = again.iter().map(|again| (again.refusal(), again.plies, &again.fen)).collect();
    assert_eq!(found, [(None, report.plies, &report.fen)], "{text}");
}

/// Reads, checks and converts `input`, and returns a hash of the kind of outcome.
fn exercise(input: &[u8]) -> u64 {
    let choice = input.len();
    let notation = [None, None, None, Some(Notation::English), Some(Notation::Turkish)][choice % 5];
    let options = Options { rules: [Rules::Fide, Rules::School][choice % 2], notation, game: catalogue::chess() };
    let lang = [Lang::English, Lang::Turkish][choice / 2 % 2];
    let mut kind = DefaultHasher::new();
    for (index, item) in arbiter::items(input, choice.is_multiple_of(17), options.game).unwrap().enumerate() {
        assert!(index <= input.len(), "more games than bytes");
        let Ok(item) = item else { continue };
        let report = arbiter::check(&item, &options);
        read_back(&item, &report, &options, [ENGLISH, TURKISH, MoveFormat::Uci][choice % 3]);
        let said = report.fault.iter().map(|f| f.say(lang)).chain(report.warnings.iter().map(|w| w.say(lang)));
        said.for_each(|message| assert!(!message.contains(char::is_control), "{message:?}"));
        if index == 0 {
            let problem = report.fault.as_ref().map(|fault| match &fault.problem {
                Problem::Move(why) => format!("{why:?}").replace(|c: char| c.is_ascii_digit(), ""),
                Problem::Flaw(flaw) => format!("{:?}", discriminant(flaw)),
                other => format!("{:?}", discriminant(other)),
            });
            let warning = report.warnings.last().map(|warning| discriminant(&warning.kind));
            (report.game.id, report.plies / 3, report.standing.ending(), problem, warning).hash(&mut kind);
        }
    }
    kind.finish()
}

#[test]
fn no_input_panics_hangs_or_converts_to_another_game() {
    let seconds = std::env::var("ZEKA_FUZZ_SECONDS").ok().map(|text| Duration::from_secs(text.parse().unwrap()));
    let seed = seconds.map_or(1, |_| fastrand::u64(..));
    let (announce, inputs) = mpsc::sync_channel::<Vec<u8>>(64);
    let fuzzer = std::thread::spawn(move || {
        let (mut random, started, mut runs) = (fastrand::Rng::with_seed(seed), Instant::now(), 0);
        let (mut corpus, mut kinds) = (Vec::from(SEEDS.map(Vec::from)), HashSet::new());
        let pieces: Vec<&str> = PIECES.split(' ').chain([" "; 8]).collect();
        while seconds.map_or(runs < QUICK_RUNS, |seconds| started.elapsed() < seconds) {
            let input = mutate(&mut random, &corpus, &pieces);
            announce.send(input.clone()).unwrap();
            if kinds.insert(exercise(&input)) && corpus.len() < MAX_CORPUS {
                corpus.push(input);
            }
            runs += 1;
        }
        (runs, kinds.len())
    });
    let mut last = Vec::new();
    loop {
        match inputs.recv_timeout(HANG) {
            Ok(input) => last = input,
            Err(RecvTimeoutError::Timeout) => panic!("seed {seed} hangs on {}", last.escape_ascii()),
            Err(RecvTimeoutError::Disconnected) => break,
        }
    }
    let (runs, kinds) = fuzzer.join().unwrap_or_else(|_| panic!("seed {seed} fails on {}", last.escape_ascii()));
    println!("seed {seed}: {runs} inputs, {kinds} kinds of outcome");
    assert!(kinds > 200, "the mutations no longer reach the checker");
}
