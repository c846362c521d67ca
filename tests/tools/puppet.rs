//! An engine that does as it is told, faults included. It is this test program, started again with `puppet:` words.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Write};
use std::time::Duration;
use std::{env, process, thread};

use pretty_assertions::assert_eq;
use shakmaty::fen::Fen;
use shakmaty::uci::UciMove;
use shakmaty::{CastlingMode, Chess, Move, Position};

use crate::faulty_rules::Node;

const ENTRY: &str = "puppet::counts_rightly_without_a_fault";

/// The command that starts a puppet with these `key=value` orders.
pub fn command(orders: &str) -> String {
    let program = env::current_exe().unwrap();
    let orders: String = orders.split_whitespace().map(|order| format!(" puppet:{order}")).collect();
    format!("'{}' --exact {ENTRY} --nocapture puppet:on=1{orders}", program.display())
}

fn text(mv: Move) -> String {
    mv.to_uci(CastlingMode::Standard).to_string()
}

fn say(line: &str) {
    if writeln!(io::stdout(), "{line}").is_err() {
        process::exit(0);
    }
}

fn hang() -> ! {
    // Long enough for any test, yet a failed one leaves nothing behind for good.
    thread::sleep(Duration::from_secs(120));
    process::exit(0)
}

struct Puppet {
    orders: HashMap<String, String>,
    start: Chess,
    moves: Vec<String>,
    searches: u64,
}

impl Puppet {
    fn order(&self, key: &str) -> &str {
        self.orders.get(key).map_or("", String::as_str)
    }

    fn set_position(&mut self, words: &[&str]) {
        let mut parts = words.split(|&word| word == "moves");
        self.start = match parts.next().unwrap() {
            ["fen", fields @ ..] => {
                fields.join(" ").parse::<Fen>().unwrap().into_position(CastlingMode::Standard).unwrap()
            }
            _ => Chess::default(),
        };
        self.moves = parts.flatten().map(|&mv| mv.to_owned()).collect();
    }

    /// The same move for the same position and `style`. A `greedy` puppet mates and captures when it can.
    fn choose(&self, position: &Chess) -> Option<Move> {
        let worth = |mv: &Move| {
            let mut hasher = DefaultHasher::new();
            (position, position.fullmoves(), text(*mv), self.order("style")).hash(&mut hasher);
            let gain = || (position.clone().play(*mv).unwrap().is_checkmate(), mv.capture(), mv.promotion());
            ((self.order("style") == "greedy").then(gain), hasher.finish())
        };
        position.legal_moves().into_iter().max_by_key(worth)
    }

    fn misbehave(&self) {
        match self.order("fault") {
            "crash" => {
                eprintln!("assertion failed: the puppet's last words");
                process::exit(3)
            }
            "hang" => hang(),
            "flood" => loop {
                say(&"info string chatter ".repeat(200));
            },
            "mutter" => loop {
                say("info nodes 1");
                thread::sleep(Duration::from_millis(1));
            },
            "endless-line" => while io::stdout().write_all(&[0xfe; 4096]).is_ok() {},
            "illegal" => say("bestmove e1e8"),
            "garbage" => say("bestmove }\"<b>\u{1b}[2J"),
            "no-move" => say("bestmove (none)"),
            _ => {}
        }
    }

    fn search(&mut self) {
        self.searches += 1;
        if self.searches >= self.order("at").parse().unwrap_or(1) {
            self.misbehave();
        }
        thread::sleep(Duration::from_millis(self.order("delay").parse().unwrap_or(0)));
        let mut position = self.start.clone();
        for text in &self.moves {
            let mv = text.parse::<UciMove>().unwrap().to_move(&position).unwrap();
            position.play_unchecked(mv);
        }
        let best = self.choose(&position).unwrap();
        let reply =
            self.choose(&position.play(best).unwrap()).map_or(String::new(), |mv| format!(" ponder {}", text(mv)));
        let score: i32 = self.order("score").parse().unwrap_or(25);
        if self.order("protocol") == "xboard" {
            self.moves.push(text(best));
            let answer = self.orders.get("says").cloned().unwrap_or(format!("move {}", text(best)));
            return say(&format!("3 {score} 0 9 {}\n{answer}", text(best)));
        }
        let score = self.orders.get("mate").map_or(format!("cp {score}"), |moves| format!("mate {moves}"));
        say(&format!("info depth 3 score {score} nodes 9 pv {}", text(best)));
        self.orders.get("bound").inspect(|bound| say(&format!("info depth 4 score cp {bound} upperbound")));
        self.orders.get("says").inspect(|word| say(&format!("info string {word} {{x}}")));
        print!("best");
        if self.order("stammers") == "yes" {
            io::stdout().flush().unwrap();
            thread::sleep(Duration::from_millis(250));
        }
        say(&format!("move {}{reply}", text(best)));
    }

    fn divide(&self, depth: &str, separator: &str, total_label: &str) {
        let play = |node: Node<'_>, mv: &String| node.moves().into_iter().find(|&legal| text(legal) == *mv).unwrap();
        let mut node = Node::new(self.start.clone(), self.order("rules"));
        for mv in &self.moves {
            node = node.after(play(node.clone(), mv));
        }
        let depth: u32 = depth.parse().unwrap();
        let mut total = 0;
        for mv in node.moves() {
            // As a careless unmake would: only where the move is made inside a count.
            let surplus = u64::from(self.order("rules") == "miscounts" && depth == 2 && text(mv) == "g1f3");
            let count = surplus + if depth == 1 { 1 } else { node.after(mv).perft(depth - 1) };
            match self.order("form") {
                "total" => {}
                "labelled" => say(&format!("move: {} nodes: {count}", text(mv))),
                _ => say(&format!("{}{separator}{count}", text(mv))),
            }
            total += count;
        }
        say(&format!("\n{total_label}{total}"));
    }

    fn obey_xboard(&mut self) {
        let mut is_playing = false;
        for line in io::stdin().lines().map_while(Result::ok) {
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["protover", _] => say("feature ping=1 myname=\"A puppet\" setboard=1 usermove=1\nfeature done=1"),
                ["ping", number] => say(&format!("pong {number}")),
                ["new"] => self.set_position(&["startpos"]),
                ["setboard", ref fields @ ..] => self.set_position(&[&["fen"], fields].concat()),
                ["force"] => is_playing = false,
                ["usermove", mv] => self.moves.push(mv.to_owned()),
                ["go"] => is_playing = true,
                ["quit"] => return,
                _ => {}
            }
            if is_playing && (line == "go" || line.starts_with("usermove")) {
                self.search();
            }
        }
    }

    fn obey(&mut self) {
        let protocol = if self.order("protocol") == "ugi" { "ugi" } else { "uci" };
        for line in io::stdin().lines().map_while(Result::ok) {
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                [word] if word == protocol => say(&format!("id name Puppet\noption name Hash type spin\n{word}ok")),
                ["isready"] => say("readyok"),
                ["position", ref words @ ..] => self.set_position(words),
                ["go", "perft", depth] => self.divide(depth, ": ", "Nodes searched: "),
                ["divide", depth, "now"] => self.divide(depth, " ", "Total: "),
                ["go", "ponder", ..] => {}
                ["go", ..] | ["ponderhit"] | ["stop"] => self.search(),
                ["quit"] if self.order("quit") == "never" => hang(),
                ["quit"] => return,
                _ => {}
            }
        }
    }
}

#[test]
fn counts_rightly_without_a_fault() {
    let words: Vec<String> = env::args().collect();
    let order =
        |word: &String| word.strip_prefix("puppet:")?.split_once('=').map(|(key, value)| (key.into(), value.into()));
    let mut puppet = Puppet {
        orders: words.iter().filter_map(order).collect(),
        start: Chess::default(),
        moves: Vec::new(),
        searches: 0,
    };
    if puppet.orders.is_empty() {
        return assert_eq!(Node::new(Chess::default(), "").perft(4), 197_281);
    }
    // The test harness has left a line unfinished.
    say("");
    match &words[words.iter().rposition(|word| word.starts_with("puppet:")).unwrap() + 1..] {
        [depth, fen, moves @ ..] => {
            puppet.set_position(&format!("fen {fen} moves {}", moves.concat()).split_whitespace().collect::<Vec<_>>());
            puppet.divide(depth, " ", "");
        }
        _ if puppet.order("protocol") == "perftree" => {}
        _ if puppet.order("protocol") == "xboard" => puppet.obey_xboard(),
        _ => puppet.obey(),
    }
    process::exit(0);
}
