//! Where the openings come from, and what becomes of a bad book.

use pretty_assertions::assert_eq;

use crate::support::{Folder, assert_has, outlines, sound_match, tags};

fn position(file: usize) -> String {
    format!("4k3/8/8/8/8/8/{}P{}/4K3 w - - 0 1", file + 1, 6 - file)
}

fn play(folder: &Folder, flags: &str) -> Vec<zeka::records::read::Sheet> {
    folder.succeed(&format!("{} -games 1 -maxmoves 8 -pgnout g.pgn append=false {flags}", sound_match()));
    folder.games("g.pgn")
}

#[test]
fn an_epd_book_is_played_in_order_or_shuffled_by_the_seed() {
    let folder = Folder::new();
    let book: Vec<_> = (0..6).map(position).collect();
    folder.write("book.epd", format!("\u{feff}# six pawns\r\n{}", book.join(" c0 \"a;b\";\r\n")));
    assert_eq!(tags(&play(&folder, "-rounds 3 -openings file=book.epd start=5"), "FEN"), [4, 5, 0].map(position));
    let shuffled = |seed: u32| -> Vec<String> {
        let games = play(&folder, &format!("-rounds 6 -openings file=book.epd format=epd order=random -srand {seed}"));
        tags(&games, "FEN").into_iter().map(str::to_owned).collect()
    };
    let mut order = shuffled(1);
    assert_eq!(order, shuffled(1));
    assert_ne!(order, shuffled(2));
    order.sort();
    assert_eq!(order, book);
}

#[test]
fn a_pgn_book_gives_its_main_lines_up_to_the_plies_asked() {
    let folder = Folder::new();
    folder.write(
        "book.pgn",
        "[Event \"?\"]\n\n1. e4 {best} e5 (1... c5) 2. Ngf3 Nc6 3. Bb5 a6 4. 0-0 Nf6 *\n\n1. d2d4 f5 1-0\n",
    );
    let games = play(&folder, "-rounds 2 -openings file=book.pgn plies=7");
    assert_has(&outlines(&games)[0], " e4 e5 Nf3 Nc6 Bb5 a6 O-O ");
    assert_has(&outlines(&games)[1], " d4 f5 ");
    assert_eq!(folder.read("g.pgn").matches("{book}").count(), 9);
}

#[test]
fn a_pgn_book_may_use_turkish_letters() {
    let folder = Folder::new();
    folder.write("book.pgn", "1. Af3 Ac6 2. Kg1 e5 *\n");
    assert_has(&outlines(&play(&folder, "-openings file=book.pgn"))[0], " Nf3 Nc6 Rg1 e5 ");
}

#[test]
fn without_a_book_the_seed_gives_different_openings_that_repeat() {
    let folder = Folder::new();
    let lines = |seed: u32| -> Vec<String> {
        let games = play(&folder, &format!("-rounds 20 -srand {seed}"));
        games.iter().map(|game| game.main_line().take(4).collect()).collect()
    };
    assert_eq!(lines(1), lines(1));
    assert_eq!([lines(1), lines(2)].concat().into_iter().collect::<std::collections::HashSet<_>>().len(), 40);
}

#[test]
fn a_bad_entry_is_named_and_left_out() {
    let folder = Folder::new();
    folder.write("book.epd", format!("8/8 w - -\n{}\n7k/5Q2/6K1/8/8/8/8/8 b - -\n", position(0)));
    folder.write("book.pgn", "1. e4 e5 2. Ke3 *\n1. d4 d5 2. Nf3 Nf6 3. Nd2 *\n1. c4 *\n1. e4 {");
    let causes = [
        ("book.epd", &["line 1: bad FEN", "line 3: the game is already over"][..]),
        (
            "book.pgn",
            &["game 1 (line 1): ply 3: move 'Ke3'", "game 2 (line 2): ply 5: move 'Nd2': it is ambiguous", "game 4"],
        ),
    ];
    for (book, causes) in causes {
        let ran = folder.run(&format!("{} -rounds 1 -openings file={book}", sound_match()));
        assert_eq!(ran.code, Some(1));
        assert_has(&ran.out, "Games: 2,");
        causes.iter().for_each(|cause| assert_has(&ran.err, cause));
    }
}

#[test]
fn a_book_without_an_opening_is_refused() {
    let folder = Folder::new();
    let line = sound_match() + " -openings file=book.epd";
    folder.refuse(&line, "cannot read the book book.epd");
    for (content, cause) in [(&b""[..], "empty"), (b"\0\x01\x02\0", "not a plain text"), (b"no FEN\n", "no opening")] {
        folder.write("book.epd", content);
        folder.refuse(&line, cause);
    }
}
