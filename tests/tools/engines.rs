//! The other ways to name and to reach an engine: `engines.json`, Polyglot books, xboard's protocol and Hub.

use pretty_assertions::assert_eq;
use serde_json::json;

use crate::puppet;
use crate::support::{Folder, ZEKA, assert_has, engine, tag, tags};

#[test]
fn a_bad_stored_engine_is_named_by_its_line_and_the_others_play() {
    let folder = Folder::new();
    let options = json!([{"name": "Hash", "type": "spin", "default": 16, "value": 2}]);
    let good = json!({"name": "one", "command": ZEKA, "protocol": "uci", "options": options});
    let other = json!({"name": "two", "command": puppet::command(""), "protocol": "uci", "stderrFile": "errors.txt"});
    folder.write(
        "engines.json",
        format!("\u{feff}[\n{good},\n{{\n\"name\": \"cut\" \"command\"\n}},\n{{\"name\": 5}},\n{other}\n]"),
    );
    let ran = folder
        .succeed("match -engine conf=one -engine conf=two name=other -each depth=1 tc=inf -log file=log engine=true");
    for part in ["engines.json, line 4: expected `,`", "engines.json, line 6: invalid type"] {
        assert_has(&ran.err, part);
    }
    assert_has(&ran.out, "(one vs other)");
    assert_has(&folder.read("log"), "one(1) < setoption name Hash value 2");
    assert_eq!(folder.succeed("match -engines").out, "one\ntwo\n");
    folder.refuse("match -engine conf=one -engine conf=cut", "has no engine 'cut'");
}

#[test]
fn an_engines_standard_error_goes_to_its_file() {
    let folder = Folder::new();
    folder.succeed(&format!(
        "match {} stderr=errors.txt {} -each proto=uci nodes=1",
        engine("a", "fault=crash"),
        engine("b", "")
    ));
    assert_has(&folder.read("errors.txt"), "the puppet's last words");
}

/// The keys are the examples in the description of Polyglot's format: the start, and after 1. e4, d5, 2. e5 and f5.
fn polyglot_book() -> Vec<u8> {
    let mut entries: [(u64, &[u8; 4]); 5] = [
        (0x463b_9618_1691_fc9c, b"e2e4"),
        (0x823c_9b50_fd11_4196, b"d7d5"),
        (0x0756_b944_61c5_0fb0, b"e4e5"),
        (0x662f_afb9_65db_29d4, b"f7f5"),
        (0x22a4_8b5a_8e47_ff78, b"e5f6"),
    ];
    entries.sort_unstable();
    let square = |name: &[u8]| u16::from(name[0] - b'a') + 8 * u16::from(name[1] - b'1');
    let entry = |(key, mv): (u64, &[u8; 4])| {
        [&key.to_be_bytes()[..], &(square(mv) << 6 | square(&mv[2..])).to_be_bytes(), &[0, 1, 0, 0, 0, 0]].concat()
    };
    entries.map(entry).concat()
}

#[test]
fn a_polyglot_book_opens_the_game() {
    for (flags, plies) in
        [("-openings file=b.bin", 5), ("-openings file=b.bin plies=3", 3), ("-each book=b.bin bookdepth=2", 4)]
    {
        let folder = Folder::new();
        folder.write("b.bin", polyglot_book());
        folder.succeed(&format!(
            "match {} {} -each proto=uci nodes=1 -pgnout g.pgn {flags}",
            engine("a", ""),
            engine("b", "")
        ));
        let games = folder.games("g.pgn");
        assert_eq!(games[0].main_line().take(plies).collect::<Vec<_>>(), ["e4", "d5", "e5", "f5", "exf6"][..plies]);
        assert_eq!(folder.read("g.pgn").matches("{book}").count(), plies);
        folder.write("b.bin", &polyglot_book()[1..]);
        folder.refuse(
            &format!("match {} {} -each nodes=1 {flags}", engine("a", ""), engine("b", "")),
            "no Polyglot book",
        );
    }
}

#[test]
fn an_xboard_engine_plays_the_games_of_its_uci_twin() {
    let play = |orders: &str, protocol: &str| {
        let folder = Folder::new();
        folder.write("book.epd", "r3k2r/ppp2ppp/8/8/8/8/PPP2PPP/R3K2R b KQkq - 0 1\n");
        let engines = format!("{} proto={protocol} {} proto=uci", engine("a", orders), engine("b", "style=greedy"));
        folder
            .succeed(&format!("match {engines} -each tc=60+1 -games 2 -repeat -openings file=book.epd -pgnout g.pgn"));
        assert_has(&folder.read("g.pgn"), "{+0.25/3 ");
        crate::support::outlines(&folder.games("g.pgn"))
    };
    assert_eq!(play("protocol=xboard", "xboard"), play("", "uci"));
}

#[test]
fn an_xboard_engine_may_resign_but_not_claim_what_is_not_so() {
    for (orders, keys, ending) in [
        ("says=resign", "", "0-1 {White resigns}"),
        ("says=1/2-1/2", "", "0-1 {White makes an invalid result claim}"),
        ("says=1/2-1/2", "trust", "1/2-1/2 {Draw by White's claim}"),
    ] {
        let engines = format!(
            "{} proto=xboard {keys} {} proto=uci",
            engine("a", &format!("protocol=xboard {orders}")),
            engine("b", "")
        );
        assert_has(&Folder::new().succeed(&format!("match {engines} -each tc=60")).out, ending);
    }
}

#[test_with::file(/usr/games/fairymax)]
#[test]
fn fairymax_plays_a_match() {
    let folder = Folder::new();
    folder.write(
        "book.epd",
        "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq -\n4k3/ppp5/8/8/8/8/5PPP/4K3 b - -\n",
    );
    let engines = format!("-engine cmd=/usr/games/fairymax proto=xboard -engine 'cmd={ZEKA}' proto=uci");
    folder.succeed(&format!(
        "match {engines} -each tc=600 depth=3 -rounds 4 -repeat -openings file=book.epd -pgnout g.pgn"
    ));
    let games = folder.games("g.pgn");
    assert_eq!(tags(&games, "Termination"), ["normal"; 4]);
    assert_has(tag(&games[0], "White"), "Fairy-Max");
}

#[test]
fn a_hub_engine_plays_the_games_of_its_ugi_twin() {
    let play = |keys: &str| {
        let folder = Folder::new();
        folder.write("book.epd", "B:W31,32,33,34,K46:B17,18,19,20,K5\n");
        let engines = format!("-engine 'cmd={ZEKA}' name=a {keys} -engine 'cmd={ZEKA}' name=b");
        folder.succeed(&format!("match {engines} -each depth=3 -variant international-draughts -rounds 1 -openings file=book.epd -pgnout file=g.pgn min=true notation=uci"));
        crate::support::outlines(&folder.games_in("g.pgn", zeka::records::read::MoveDialect::Pdn))
    };
    assert_eq!(play("arg=hub proto=hub option.hash=16"), play(""));
}

#[test]
fn compliance_passes_zeka_and_fails_an_engine_that_plays_an_illegal_move() {
    let folder = Folder::new();
    assert_eq!(folder.succeed(&format!("match --compliance '{ZEKA}'")).out.matches(": ok\n").count(), 7);
    assert_eq!(folder.run(&format!("match --compliance {}", puppet::command("fault=illegal"))).code, Some(1));
}
