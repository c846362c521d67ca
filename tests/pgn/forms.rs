//! The same games in each of the forms in which people write them.

use pretty_assertions::assert_eq;
use shakmaty::san::SanPlus;
use shakmaty::{EnPassantMode, Position};
use zeka::records::arbiter::{FileItem, Options, WarningKind};
use zeka::records::notation::Notation;
use zeka::records::read::GameResult;

use crate::support::{ENGLISH, convert, final_fen, from, movetext, report, reports, reports_with};

/// Between them: every piece, both castlings, en passant, promotions, a file and a rank that tell men apart, a mate.
const GAMES: [(&str, &str); 3] = [
    ("e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#", "1-0"),
    (
        "e4 d5 e5 f5 exf6 Nc6 fxg7 Be6 gxh8=Q Qd7 Nf3 O-O-O Bb5 Kb8 O-O Bg7 Qxg7 Rf8 d3 a6 Nbd2 axb5 Re1 Rxf3 \
         Qxg8+ Bxg8 Nxf3 b4 Kh1",
        "1/2-1/2",
    ),
    ("a4 h5 Ra3 h4 Rh3 b5 Nf3 bxa4 g3 a3 Rxh4 axb2 h3 bxc1=N R4xh8 Nxe2 h4 e5 h5 Ke7 R1h4 Nxg3", "0-1"),
];

struct MainMove {
    san: String,
    uci: String,
    long: String,
    is_en_passant: bool,
}

/// A game's moves and its last position, by another library.
fn played(moves: &str) -> (Vec<MainMove>, String) {
    let mut board = shakmaty::Chess::default();
    let ply = |san: &str| {
        let mv = san.parse::<SanPlus>().unwrap().san.to_move(&board).unwrap();
        board.play_unchecked(mv);
        let uci = mv.to_uci(shakmaty::CastlingMode::Standard).to_string();
        MainMove { san: san.to_owned(), uci, long: mv.to_string(), is_en_passant: mv.is_en_passant() }
    };
    let plies = moves.split_whitespace().map(ply).collect();
    (plies, shakmaty::fen::Fen::from_position(&board, EnPassantMode::Legal).to_string())
}

/// The games as a file, each move written by `spell` and each pair of moves laid out by `row`.
fn file(spell: impl Fn(&MainMove) -> String, row: impl Fn(usize, &str, &str) -> String) -> String {
    let game = |(moves, result): (&str, &str)| {
        let moves: Vec<String> = played(moves).0.iter().map(&spell).collect();
        let rows = moves.chunks(2).zip(1..).map(|(pair, n)| row(n, &pair[0], pair.get(1).map_or("", String::as_str)));
        format!("[Event \"Okul Şampiyonası\"]\n[White \"Çağrı Öztürk\"]\n\n{}{result}\n\n", rows.collect::<String>())
    };
    GAMES.map(game).concat()
}

fn spelled(spell: impl Fn(&MainMove) -> String) -> String {
    file(spell, |number, white, black| format!("{number}. {white} {black} "))
}

fn laid_out(row: impl Fn(usize, &str, &str) -> String) -> String {
    file(|ply| ply.san.clone(), row)
}

fn plain() -> String {
    spelled(|ply| ply.san.clone())
}

/// With these letters for K Q R B N.
fn lettered(letters: &str) -> String {
    let letter = |c| "KQRBN".find(c).and_then(|index| letters.chars().nth(index)).unwrap_or(c);
    spelled(|ply| ply.san.chars().map(letter).collect())
}

fn turkish() -> String {
    lettered("ŞVKFA")
}

fn without_tags(text: &str) -> String {
    text.lines().filter(|line| !line.starts_with('[')).flat_map(|line| [line, "\n"]).collect()
}

#[track_caller]
fn assert_same_positions(input: impl AsRef<[u8]>) {
    let shown = String::from_utf8_lossy(input.as_ref()).into_owned();
    let found = reports(input).into_iter().map(|r| (r.fault, r.warnings, r.plies, r.fen.unwrap()));
    let expected = GAMES.map(|(moves, _)| played(moves)).map(|(plies, fen)| (None, vec![], plies.len(), fen));
    assert_eq!(found.collect::<Vec<_>>(), expected, "{shown}");
}

#[track_caller]
fn assert_same(input: impl AsRef<[u8]>) {
    assert_same_positions(&input);
    let found: Vec<_> = reports(input).iter().map(|r| (r.result.text(), r.standing.ending())).collect();
    assert_eq!(found, [("1-0", Some("checkmate")), ("1/2-1/2", None), ("0-1", None)]);
}

fn first_tag(input: &[u8], name: &str) -> String {
    let item = zeka::records::arbiter::items(input, false, Options::default().game).unwrap().next().unwrap().unwrap();
    let FileItem::Game(sheet) = item else { panic!("not a game") };
    sheet.tag(name).unwrap().to_owned()
}

#[test]
fn utf8_utf16_and_every_line_end() {
    for end in ["\n", "\r\n", "\r"] {
        let text = turkish().replace('\n', end);
        let marked = format!("\u{feff}{text}");
        let wide = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect::<Vec<u8>>();
        let joined = text.replace("[Event", "\u{feff}[Event");
        for bytes in [wide(u16::to_le_bytes), wide(u16::to_be_bytes), marked.clone().into(), joined.into(), text.into()]
        {
            assert_same(&bytes);
            assert_eq!(first_tag(&bytes, "White"), "Çağrı Öztürk");
            assert_eq!(reports(&bytes)[1].line, 6);
        }
    }
}

#[test]
fn windows_1254_and_latin_1() {
    let bytes = encoding_rs::WINDOWS_1254.encode(&turkish().replace("1/2-1/2", "½–½")).0.into_owned();
    assert!(bytes.contains(&0xde));
    assert_same(&bytes);
    assert_eq!(first_tag(&bytes, "Event"), "Okul Şampiyonası");
    assert_eq!(first_tag(b"[White \"M\xfcller, Ren\xe9\"]\n1. e4 *", "White"), "Müller, René");
}

#[test]
fn turkish_letters_are_decided_for_each_game() {
    assert_same(turkish());
    assert_same(lettered("SVKFA"));
    assert_same(turkish().replace('Ş', "S\u{327}"));
    let notations: Vec<_> = reports(plain() + &turkish()).iter().map(|report| report.notation.code()).collect();
    assert_eq!(notations, ["en", "en", "en", "tr", "tr", "tr"]);
    // The K comes before any letter that tells.
    assert_eq!(final_fen("1. h4 h5 2. Kh3 Af6"), played("h4 h5 Rh3 Nf6").1);
}

#[test]
fn k_alone_takes_the_reading_that_is_legal_throughout() {
    assert_eq!(final_fen("1. h4 h5 2. Kh3 Kh6"), played("h4 h5 Rh3 Rh6").1);
    assert_eq!(final_fen("1. e4 e5 2. Ke2 Ke7"), played("e4 e5 Ke2 Ke7").1);
    // Kd1 suits a king and a rook; only the later move decides.
    let start = "4k3/p7/8/8/8/8/8/R3K3 w - - 0 1";
    let as_rook = report(from(start, "1. Kd1 a6 2. Kd5"));
    assert_eq!((as_rook.notation, as_rook.fault, as_rook.warnings), (Notation::Turkish, None, vec![]));
    assert_eq!(report(from(start, "1. Kd1 a6 2. Kc2")).notation, Notation::English);
}

#[test]
fn k_alone_and_legal_both_ways_is_english_and_says_so() {
    let text = from("4k3/p7/8/8/8/8/8/R3K3 w - - 0 1", "1. Kd1 a6");
    let both = report(&text);
    assert_eq!(both.fen.unwrap(), "4k3/8/p7/8/8/8/8/R2K4 w - - 0 2");
    assert_eq!(both.warnings.iter().map(|w| &w.kind).collect::<Vec<_>>(), [&WarningKind::LegalInBothNotations]);
    let asked = &reports_with(&text, &Options { notation: Some(Notation::Turkish), ..Options::default() })[0];
    assert_eq!((asked.fen.as_deref(), asked.warnings.len()), (Some("4k3/8/p7/8/8/8/8/3RK3 w - - 0 2"), 0));
    assert_eq!(report("1. e4 e5 2. d4").warnings, []);
}

#[test]
fn figurines_long_algebraic_and_coordinates() {
    assert_same(lettered("♔♕♖♗♘"));
    assert_same(lettered("♚♛♜♝♞"));
    assert!(spelled(|ply| ply.long.clone()).contains("Ng1-f3"));
    assert_same(spelled(|ply| ply.long.clone()));
    assert_same(spelled(|ply| Notation::Turkish.respell(&ply.long)));
    assert_same(spelled(|ply| ply.uci.clone()));
    assert_same(spelled(|ply| format!("{}-{}", &ply.uci[..2], &ply.uci[2..])));
}

#[test]
fn castling_promotion_capture_and_check_marks() {
    let changes =
        [("O", "0"), ("O", "o"), ("=", ""), ("=Q", "(Q)"), ("x", ""), ("x", ":"), ("x", "×"), ("#", "++"), ("#", "")];
    for (old, new) in changes {
        assert_same(spelled(|ply| ply.san.replace(old, new)));
        assert_same(spelled(|ply| Notation::Turkish.respell(&ply.san.replace(old, new))));
    }
    assert_same(spelled(|ply| ply.san.replace('=', "/")));
    for mark in ["", "+", "++", "#", " +"] {
        assert_same(spelled(|ply| ply.san.replace(['+', '#'], "") + mark));
    }
}

#[test]
fn annotations_are_skipped_with_or_without_a_space() {
    for gap in ["", " "] {
        for mark in ["e.p.", "ep", "(e.p.)"] {
            assert_same(spelled(
                |ply| if ply.is_en_passant { [&ply.san, gap, mark].concat() } else { ply.san.clone() },
            ));
        }
        for mark in ["(=)", "=", "!", "!?", "??", "+-", "-+", "+/-", "±", "∓", "+=", "∞", "$1", "$139", "!(=)", "?!$2"]
        {
            assert_same(spelled(|ply| [&ply.san, gap, mark].concat()));
            assert_same(spelled(|ply| [&Notation::Turkish.respell(&ply.san), gap, mark].concat()));
        }
    }
}

#[test]
fn words_for_check_mate_and_resignation_are_skipped() {
    assert_same(spelled(|ply| ply.san.replace('#', " mat").replace('+', " şah")).replace("0-1", "terk 0-1"));
    assert_same(spelled(|ply| ply.san.replace('#', " mate")).replace("0-1", "White resigns 0-1"));
}

#[test]
fn move_numbers_rows_and_columns() {
    assert_same(laid_out(|n, white, black| format!("{n}.{white} {black} ")));
    assert_same(laid_out(|n, white, black| format!("{n}.{white} {n}...{black} ")));
    assert_same(laid_out(|n, white, black| format!("{n}. {white} {n}. ... {black} ")));
    assert_same(laid_out(|n, white, black| format!("{n} {white} {black} ")));
    assert_same(laid_out(|_, white, black| format!("{white} {black} ")));
    assert_same(laid_out(|n, white, black| format!("{n}\t{white}\t{black}\n")));
    assert_same(laid_out(|n, white, black| format!("{n:>3}) {white:<8}{black}\n")));
    assert_same(laid_out(|n, white, black| format!("| {n} | {white} | {black} |\n")));
    assert_same(laid_out(|n, white, black| format!("{n},{white},{black}\n")));
    assert_same(laid_out(|n, white, black| format!("{n};{white};{black}\n")));
    assert_same(laid_out(|n, white, black| format!("\"{n}\",\"{white}\",\"{black}\"\n")));
    assert_same(laid_out(|n, white, black| format!("{n}\n{white}\n{black}\n")));
    let side_by_side = "No Beyaz Siyah No Beyaz Siyah\n1 e4 e5 3 Vh5 Af6\n2 Fc4 Ac6 4 Vxf7++\n";
    assert_eq!(final_fen(side_by_side), played(GAMES[0].0).1);
}

#[test]
fn a_word_processors_marks() {
    let text = laid_out(|n, white, black| format!("{n}.\u{a0}{white}\u{202f}{n}…{black}\u{a0}"));
    for dash in ["–", "—", "‑", "−"] {
        assert_same(text.replace("1/2", "½").replace('-', dash));
        assert_same(text.replace("O-O-O", "0-0-0").replace("O-O", "0-0").replace('-', dash));
    }
    assert_same(plain().replace("[White \"", "[White “").replace("rk\"]", "rk”]"));
    assert_eq!(final_fen(&from("4k3/8/8/8/8/8/4P3/4K3\u{a0}w – – 0 1", "e4")), "4k3/8/8/8/4P3/8/8/4K3 b - - 0 1");
}

#[test]
fn comments_variations_and_escapes_stay_out_of_the_main_line() {
    assert_same(spelled(|ply| format!("{} {{1-0 ( [Event \"x\"] ; Af3 {{ $1\n\n[Event \"y\"]\n% 2. d4 }}", ply.san)));
    assert_same(spelled(|ply| format!("{} ; Fe5 }} {{ ) 0-1\n", ply.san)));
    assert_same(spelled(|ply| format!("{}\n% Vh5 {{ (\n", ply.san)));
    assert_same(spelled(|ply| format!("{0} ({0} ({0} {{)}} ({0}!)) ({0})) (time trouble)", ply.san)));
    let nested = "1. e4 (1. d4 d5 (1... Nf6 2. c4 (2. Nf3)) 2. c4 1-0) 1... e5 (1... c5) 2. Nf3 *";
    assert_eq!((final_fen(nested), report(nested).warnings), (played("e4 e5 Nf3").1, vec![]));
}

#[test]
fn a_null_move_passes_the_turn_as_a_quiet_ply() {
    for null in ["--", "Z0", "0000", "—", "––"] {
        let fen = final_fen(&format!("1. e4 {null} 2. Nf3 {null}"));
        assert_eq!(fen, "rnbqkbnr/pppppppp/8/8/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 3 3");
    }
    assert_eq!(crate::support::fault("1. e4 f5 2. Qh5+ -- 3. a3"), (4, "a player who is in check cannot pass".into()));
}

#[test]
fn a_game_ends_at_its_result_the_next_tags_or_the_end_but_not_at_a_blank_line() {
    assert_same(without_tags(&plain()));
    assert_same(without_tags(&turkish()).replace('\n', " "));
    assert_same(plain().replace("\n\n", "\n").trim_end());
    assert_same(plain().replace('\n', "\n\n\n"));
    assert_same(laid_out(|n, white, black| format!("{n}. {white} {black}\n\n\n")));
    assert_same_positions(["1-0", "0-1", "1/2-1/2"].iter().fold(plain(), |text, result| text.replace(result, "")));
    let empty = reports("[Event \"a\"]\n\n1-0\n\n[Event \"b\"]\n\n[Event \"c\"]\n\n1. e4\n\n[Event \"d\"]");
    assert_eq!(
        empty.iter().map(|r| (r.plies, r.fault.is_some())).collect::<Vec<_>>(),
        [0, 0, 1, 0].map(|n| (n, false))
    );
}

#[test]
fn titles_odd_tags_and_a_fen() {
    let titles = [
        "Okullar Arası Satranç Turnuvası",
        "1. Tur",
        "Grup A1",
        "U12 Turnuvası",
        "3. ve 4. sınıflar",
        "Round 1 - Board 4",
        "Ali - Ayşe (5-A sınıfı)",
        "12.05.2024",
    ];
    for title in titles {
        assert_same(format!("{title}\n{}", plain()));
        assert_same(format!("{title}\n\n{}", without_tags(&turkish())));
    }
    let odd = plain().replace("Okul Şampiyonası", r#"The \"Open\" [A] {x} \\"#);
    assert_same(&odd);
    assert_eq!(first_tag(odd.as_bytes(), "Event"), r#"The "Open" [A] {x} \"#);
    let text = from("4k3/8/8/8/8/8/4P3/4K3 b - - 5 40", "40... Kd7 41. e4");
    assert_eq!(final_fen(&text), "8/3k4/8/8/4P3/8/8/4K3 b - - 0 41");
    assert_eq!(movetext(&convert(&text, ENGLISH)), "40... Kd7 41. e4 *");
}

#[test]
fn a_game_cut_off_between_moves_only_lacks_its_result() {
    for text in ["1. e4 e5", "1. e4 e5 2", "1. e4 e5 2. "] {
        let cut = report(text);
        assert_eq!((cut.plies, cut.fault, cut.result), (2, None, GameResult::Unfinished));
    }
}

#[test_with::path(../shared/data/openings)]
#[test]
fn the_shared_opening_book_is_legal() {
    let book = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/data/openings/eight-moves.pgn")).unwrap();
    let reports = reports(book);
    assert!(reports.len() > 100 && reports.iter().all(|report| report.fault.is_none() && report.plies == 16));
}
