//! What a match asks of a player, and the two players that need only the catalogue.

use std::time::Duration;

use cpu_time::ThreadTime;
use zeka::catalogue::{Driver, GameInfo};
use zeka::game::limits::{Limits, Signals};
use zeka::game::report::Best;
use zeka::game::settings::Settings;

pub trait Player {
    fn new_game(&mut self);
    /// Hears every move of the game, its own too.
    fn observe(&mut self, mv: &str);
    /// A move, and the nodes or playouts that it took. Only asked where there is a choice.
    fn choose(&mut self) -> (String, u64);
}

pub struct RandomMover {
    game: Box<dyn Driver>,
    random: fastrand::Rng,
}

impl RandomMover {
    pub fn new(entry: &GameInfo) -> RandomMover {
        RandomMover { game: entry.driver(), random: fastrand::Rng::with_seed(1) }
    }
}

impl Player for RandomMover {
    fn new_game(&mut self) {
        self.game.reset();
    }

    fn observe(&mut self, mv: &str) {
        self.game.play(mv).expect("a legal move");
    }

    fn choose(&mut self) -> (String, u64) {
        (self.random.choice(self.game.legal()).expect("a choice of moves"), 0)
    }
}

/// A search of `nodes` without the solver's tables: there is no time to build one, and the clock never starts.
pub fn search(game: &mut dyn Driver, nodes: u64) -> Best<String> {
    let limits = Limits { move_time: Some(Duration::ZERO), ..Limits::nodes(nodes) };
    game.think(None, &limits, &Signals::pondering(), &mut |_| {})
}

/// The engine on one thread. It gets the nodes that it has made on average in `time` of processor time,
/// so that other work on the machine takes nothing from it.
pub struct Zeka {
    game: Box<dyn Driver>,
    time: Duration,
    nodes: u64,
    /// The nodes and the time of all the searches that ran to their limit.
    spent_nodes: u64,
    spent_time: Duration,
}

impl Zeka {
    pub fn new(entry: &GameInfo, time: Duration) -> Zeka {
        let mut zeka = Zeka { game: entry.driver(), time, nodes: 1_000, spent_nodes: 0, spent_time: Duration::ZERO };
        zeka.game.configure(&Settings::default());
        for _ in 0..4 {
            zeka.choose();
        }
        zeka
    }
}

impl Player for Zeka {
    fn new_game(&mut self) {
        self.game.reset();
        self.game.forget();
    }

    fn observe(&mut self, mv: &str) {
        self.game.play(mv).expect("a legal move");
    }

    fn choose(&mut self) -> (String, u64) {
        let started = ThreadTime::now();
        let mut best = search(&mut *self.game, self.nodes);
        if best.nodes >= self.nodes {
            self.spent_nodes += best.nodes;
            self.spent_time += started.elapsed();
            self.nodes = (self.spent_nodes as f64 * self.time.div_duration_f64(self.spent_time)).max(1.0) as u64;
        }
        (best.line.swap_remove(0), best.nodes)
    }
}
