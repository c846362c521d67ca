//! A game with its tags, result, comments, marks and variations goes through PGN unchanged.

use pretty_assertions::assert_eq;
use serde_json::json;
use zeka::catalogue::{self, GameInfo};
use zeka::game::Side;
use zeka::game::messages::Lang;
use zeka::play::{GameEnd, GameTree, LiveGame, Loaded, Reading, Termination, TerminationKind};
use zeka::records::notation::Notation;
use zeka::records::rulings::Rules;
use zeka::records::tree::{MoveTree, NodeId, ROOT, append, end_of};

use crate::api::ask;

const WORDS: [&str; 12] = ["iyi", "şah", "<b>", "{", "}", "(1.", "e4)", "1-0", "[%clk 0:01:02]", "%", ";", "\"$1\""];
const NAMES: [&str; 2] = ["Ayşe \"A\" Öz", "Back\\slash"];

fn load(game: &'static GameInfo, text: &str, notation: Notation) -> Loaded {
    Reading { game, notation, lang: Lang::English }.load(text.as_bytes()).unwrap_or_else(|why| panic!("{why}:\n{text}"))
}

fn verdict(tree: &GameTree) -> Option<GameEnd> {
    tree.verdict(&mut tree.live_after(&tree.moves.main_line()).unwrap(), Lang::English)
}

/// The tree whatever the numbers of its nodes.
fn outline(tree: &MoveTree, id: NodeId) -> String {
    let node = &tree.nodes[id];
    let children: Vec<String> = node.children.iter().map(|&child| outline(tree, child)).collect();
    format!("{:?} {} {:?} {:?} ({})", node.lead, node.text, node.marks, node.comment, children.join(", "))
}

fn comment(random: &mut fastrand::Rng) -> String {
    let mut text = String::new();
    (0..random.usize(1..30)).for_each(|_| append(&mut text, random.choice(WORDS).unwrap()));
    text
}

fn random_move(live: &mut LiveGame, random: &mut fastrand::Rng) -> Option<String> {
    let text = random.choice(live.ways()).filter(|_| live.verdict(Lang::English).is_none())?.text;
    live.play(&text).unwrap();
    Some(text)
}

fn random_tree(game: &'static GameInfo, plies: usize, random: &mut fastrand::Rng) -> GameTree {
    let (mut live, _) = LiveGame::new(game, None, Rules::Fide).unwrap();
    if random.bool() {
        (0..3).for_each(|_| _ = random_move(&mut live, random));
        live = LiveGame::new(game, Some(&live.fen()), Rules::Fide).unwrap().0;
    }
    let mut tree = GameTree::new(&live);
    let mut main = Vec::new();
    while main.len() < plies
        && let Some(text) = random_move(&mut live, random)
    {
        main.push(tree.moves.add(end_of(&main), &text));
    }
    let mut lines = vec![main.clone()];
    for _ in 0..if main.is_empty() { 0 } else { 6 } {
        let mut line = random.choice(&lines).unwrap().clone();
        line.truncate(random.usize(..=line.len() + 2));
        let mut live = tree.live_after(&line).unwrap();
        for text in (0..3).map_while(|_| random_move(&mut live, random)) {
            tree.moves.try_move(&mut line, &text);
        }
        lines.push(line);
    }
    assert_eq!(tree.moves.main_line(), main);
    let variations: Vec<NodeId> =
        tree.moves.nodes.iter().flat_map(|node| node.children.iter().skip(1)).copied().collect();
    for (id, node) in tree.moves.nodes.iter_mut().enumerate() {
        node.comment = if random.u8(..4) == 0 { comment(random) } else { String::new() };
        node.lead = if variations.contains(&id) && random.bool() { comment(random) } else { String::new() };
        node.marks = (0..random.usize(..8).saturating_sub(5)).map(|_| random.u8(1..)).filter(|_| id != ROOT).collect();
    }
    tree.set_tag("Annotator", &comment(random));
    tree
}

#[test]
fn random_trees_with_every_kind_of_ending_survive_saving_and_loading() {
    let kinds = [TerminationKind::Resignation, TerminationKind::Flag, TerminationKind::Agreement];
    for (seed, game) in catalogue::all().enumerate() {
        let mut random = fastrand::Rng::with_seed(seed as u64);
        for ending in 0..8 {
            let mut tree = random_tree(game, if ending == 0 { 400 } else { random.usize(..12) }, &mut random);
            match ending {
                _ if verdict(&tree).is_some() => {}
                1..=3 => {
                    let mover = tree.live_after(&tree.moves.main_line()).unwrap().turn();
                    let side = if ending == 2 || random.bool() { mover } else { !mover };
                    tree.termination = Some(Termination { kind: kinds[ending - 1], side });
                }
                4..=6 => tree.set_tag("Result", random.choice(["1-0", "0-1", "1/2-1/2", "+/-", "-/+", "0-0"]).unwrap()),
                _ => {}
            }
            let [written, read] = [(); 2].map(|()| if random.bool() { Notation::English } else { Notation::Turkish });
            let text = tree.pgn(NAMES, written).unwrap();
            let loaded = load(catalogue::chess(), &text, read);
            let again = &loaded.games[0].tree;
            assert_eq!((loaded.games.len(), again.game.id, &again.start), (1, game.id, &tree.start), "{text}");
            assert_eq!(outline(&again.moves, ROOT), outline(&tree.moves, ROOT), "{text}");
            let result = |tree| verdict(tree).map(|end| (end.winner, end.score));
            assert_eq!((result(again), again.player(Side::White)), (result(&tree), Some(NAMES[0])), "{text}");
            assert_eq!(again.pgn(["", ""], written).unwrap(), text);
        }
    }
}

#[test]
fn another_programs_game_keeps_its_result_names_and_notes() {
    let text = "[White \"Ali\"]\n[WhiteElo \"1500\"]\n[Termination \"Ali won on time\"]\n\n\
                {Start} 1. e4! e5 ({Or} 1... c5 2. Nf3 (2. c3) (2. -- d5 (2... e5)) 2... d6) 2. Nf3 {Good} 1-0";
    let tree = &load(catalogue::chess(), text, Notation::English).games[0].tree;
    assert_eq!(
        verdict(tree),
        Some(GameEnd { winner: Some(Side::White), score: "1-0", reason: "the time ran out".into() })
    );
    let written = tree.pgn(["a", "b"], Notation::English).unwrap().replace('\n', " ");
    let moves =
        "{Start} 1. e4 $1 e5 ({Or} 1... c5 2. Nf3 {2. -- 2... d5 ( 2... e5 )} (2. c3) 2... d6) 2. Nf3 {Good} 1-0";
    assert!(["[White \"Ali\"]", "[WhiteElo \"1500\"]", moves].iter().all(|part| written.contains(part)), "{written}");
}

#[test]
fn the_page_s_notation_decides_what_a_lone_k_is() {
    let first = |notation| {
        let loaded = load(catalogue::chess(), "[FEN \"4k3/8/8/8/8/8/8/R3K3 w\"]\n\n1. Kd1", notation);
        loaded.games[0].tree.moves.nodes[1].text.clone()
    };
    assert_eq!([Notation::Turkish, Notation::English].map(first), ["a1d1", "e1d1"]);
}

#[test]
fn the_sets_of_a_match_open_at_the_last_with_the_score() {
    let set = |(index, result): (usize, &&str)| {
        let [first, second] = [["A", "B"], ["B", "A"]][index % 2];
        format!("[Variant \"mangala\"]\n[White \"{first}\"]\n[Black \"{second}\"]\n\n1. 4 {result}\n\n")
    };
    let text: String = ["1-0", "1-0", "1/2-1/2", "0-1", "1-0", "1-0"].iter().enumerate().map(set).collect();
    let loaded = ask(json!({"op": "load", "game": "mangala", "text": text}));
    assert_eq!(
        [&loaded["shown"], &loaded["games"][4]["sets"], &loaded["games"][5]["sets"]],
        [&json!(4), &json!([2, 0, 1, 2]), &json!([])]
    );
}

#[test]
fn moves_with_notes_outlive_being_taken_back() {
    let mut tree =
        load(catalogue::chess(), "1. e4 e5 2. Nf3 {mine} Nc6 3. Bb5", Notation::English).games.remove(0).tree;
    assert_eq!([4, 2, 0].map(|plies| tree.moves.take_back(plies)), [true, true, false]);
    assert!(
        tree.pgn(["", ""], Notation::English).unwrap().ends_with("1. e4 e5 (1... e5 2. Nf3 {mine} 2... Nc6) *\n\n")
    );
}

#[test]
fn what_is_no_tree_is_refused() {
    for nodes in [
        json!([]),
        json!([{"children": [0]}]),
        json!([{"children": [7]}]),
        json!([{"children": [1]}, {"children": [1]}]),
    ] {
        let question = json!({"op": "sheet", "tree": {"game": "chess", "nodes": nodes}});
        assert!(crate::api::try_ask(&question).unwrap_err().contains("do not form a tree"));
    }
}
