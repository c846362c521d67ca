//! Self-play on many threads, appended to one file.

use std::collections::HashSet;
use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, Write};
use std::marker::PhantomData;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Instant;

use super::data::{self, Damage, GameData};
use super::selfplay;
use crate::chess::Variant;
use crate::engine::Engine;
use crate::game::settings::Settings;
use crate::support::system;

pub struct Plan {
    pub seed: u64,
    /// The file ends up with games 0 to this, less one, of the seed.
    pub games: u64,
    pub soft_nodes: u64,
    pub threads: usize,
    /// No game starts after it.
    pub deadline: Option<Instant>,
    pub settings: Settings,
}

/// A file of games, locked for one run.
pub struct Pile<V> {
    file: Mutex<File>,
    /// The numbers of the games of this variant and seed that it holds.
    present: HashSet<u64>,
    pub damage: Option<Damage>,
    variant: PhantomData<V>,
}

impl<V: Variant> Pile<V> {
    pub fn open(path: &Path, seed: u64) -> io::Result<Self> {
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return Err(io::Error::other("it is not a file"));
        }
        let file = OpenOptions::new().read(true).append(true).create(true).open(path)?;
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(io::Error::other("another zeka is writing to it"));
        }
        let mut present = HashSet::new();
        let note = |game: GameData| present.extend((game.seed == seed && game.variant == V::ID).then_some(game.number));
        let damage = data::read_games(&file, note)?;
        Ok(Pile { file: Mutex::new(file), present, damage, variant: PhantomData })
    }

    /// How many of the first `games` it held when it was opened.
    pub fn held(&self, games: u64) -> u64 {
        self.present.iter().filter(|&&number| number < games).count() as u64
    }

    /// Plays the games of `plan` that are missing. Each is written as it ends, and then shown to `on_game`.
    pub fn fill(&self, plan: &Plan, on_game: &(dyn Fn(&GameData) + Sync)) -> io::Result<()> {
        let next = AtomicU64::new(0);
        thread::scope(|scope| {
            let work = || self.work(plan, &next, on_game);
            let threads: Vec<_> = (0..plan.threads).map_while(|_| system::spawn_searcher(scope, work).ok()).collect();
            if threads.is_empty() {
                return Err(io::Error::other("the system would not start a thread"));
            }
            threads
                .into_iter()
                .try_for_each(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    }

    fn work(&self, plan: &Plan, next: &AtomicU64, on_game: &(dyn Fn(&GameData) + Sync)) -> io::Result<()> {
        let mut engine = Engine::<V>::new(&plan.settings).map_err(io::Error::other)?;
        loop {
            let number = next.fetch_add(1, Relaxed);
            if number >= plan.games || plan.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return Ok(());
            }
            if !self.present.contains(&number) {
                let game = selfplay::play(&mut engine, plan.soft_nodes, plan.seed, number)
                    .ok_or_else(|| io::Error::other("the evaluation finds every opening lost for one side"))?;
                self.file.lock().unwrap_or_else(PoisonError::into_inner).write_all(&game.to_bytes())?;
                on_game(&game);
            }
        }
    }
}
