//! The command lines of fastchess and cutechess-cli run unchanged, and what is not supported is refused by name.

use pretty_assertions::assert_eq;

use crate::puppet;
use crate::support::{Folder, assert_has, engine, sound_match, tags};

#[test]
fn a_fastchess_command_line() {
    let folder = Folder::new();
    folder.write("book.epd", "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1\n");
    let ran = folder.succeed(&format!(
        "match {} {} -each proto=uci tc=8+0.08 timemargin=250 option.Hash=16 option.Threads=1 \
         -openings file=book.epd format=epd order=random -rounds 2 -games 2 -repeat -concurrency 4 -recover \
         -sprt elo0=0 elo1=5 alpha=0.05 beta=0.05 model=logistic -resign movecount=3 score=400 -variant standard \
         -draw movenumber=40 movecount=8 score=10 -ratinginterval 10 -autosaveinterval 0 -report penta=true -srand 3 \
         -output format=fastchess -pgnout file=g.pgn notation=san timeleft=true -log file=log level=warn",
        engine("new", ""),
        engine("old", "")
    ));
    let block = ran.out.lines().skip_while(|line| !line.starts_with("Results")).take(5).collect::<Vec<_>>();
    assert_eq!(
        block[..2],
        ["Results of new vs old (8+0.08, 1t, 16MB, book.epd):", "Elo: 0.00 +/- 798.25, nElo: 0.00 +/- 340.49"]
    );
    assert_has(block[4], "Ptnml(0-2): [0, 0, 2, 0, 0], WL/DD Ratio: ");
    assert_has(&ran.out, "(-2.94, 2.94) [0.00, 5.00]\n");
    assert_has(&ran.err, "SPRT model: logistic Elo over game pairs");
    assert_eq!(tags(&folder.games("g.pgn"), "Round"), ["1", "1", "2", "2"]);
}

#[test]
fn a_cutechess_command_line() {
    let folder = Folder::new();
    folder.write("g.pgn", "[GameNumber \"0\"]\n\n1. e4 *");
    let ran = folder.succeed(&format!(
        "match {} dir=. {} restart=on -each proto=uci tc=inf nodes=10 trust -games 6 -repeat 2 -wait 1 \
         -tournament round-robin -event 'A test' -site here -pgnout g.pgn min fi -sprt elo0=-1 elo1=5 alpha=0.05 beta=0.1",
        engine("new", ""),
        engine("old", "fault=no-move")
    ));
    assert_has(&ran.out, "Score of new vs old: 6 - 0 - 0  [1.000] 6\n...      new playing White: ");
    assert_has(&ran.out, "lbound -2.25, ubound 2.89\n");
    assert_eq!(tags(&folder.games("g.pgn"), "Event")[..3], ["", "A test", "A test"]);
    assert!(!folder.read("g.pgn").contains('{'));
}

#[test]
fn two_commands_alone_make_a_match_and_leave_no_file() {
    let folder = Folder::new();
    let command = shlex::try_quote(&puppet::command("")).unwrap().into_owned();
    let ran = folder.succeed(&format!("match {command} {command}"));
    assert_has(&ran.out, "Results of Puppet vs Puppet-2 (1+0.01, 4 random plies):");
    assert_has(&ran.out, "Games: 100,");
    assert_eq!(folder.path("").read_dir().unwrap().count(), 0);
}

#[test]
fn what_is_wrong_or_unsupported_is_refused_by_name() {
    let folder = Folder::new();
    for (flags, cause) in [
        ("-each proto=usi", "'usi'"),
        ("-each tc=fast", "'fast' is not a time control"),
        ("-each nodes=0", "nodes must be"),
        ("-each dir=absent", "dir=absent"),
        ("-engine name=c", "engine 3: cmd= is missing"),
        ("-rounds -3", "-rounds: the value must be"),
        ("-rounds", "-rounds: a value is missing"),
        ("-concurrency 0", "-concurrency"),
        ("-tournament knockout", "'knockout'"),
        ("-variant chses", "did you mean 'chess'"),
        ("-sprt elo0=5 elo1=0", "elo0 must be below elo1"),
        ("-sprt alpha=nan", "alpha must be a number"),
        ("-sprt -shard 1/2", "-shard needs -rounds"),
        ("-shard 3/2", "'3/2' is not a shard"),
        ("-sets 5", "-variant mangala"),
        ("-openings format=epd", "file= is missing"),
        ("-pgnout absent/g.pgn", "cannot write absent/g.pgn"),
        ("-json absent/s.json", "cannot write absent/s.json"),
        ("-pgnout same -json ./same", "-pgnout and -json both name the file"),
        ("-tb .", "no Syzygy tables"),
    ] {
        folder.refuse(&format!("{} {flags}", sound_match()), cause);
    }
    folder.refuse("match", "two engines");
    assert_has(&folder.succeed("match a b --help").out, "Examples:");
}
