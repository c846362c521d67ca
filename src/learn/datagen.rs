//! Self-play on many threads, appended to one file. A game is decided wholly by its seed and number.

use std::collections::HashSet;
use std::fs::{File, TryLockError};
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use anyhow::{bail, ensure};

use super::data::{self, Damage, GameData, PlaySettings};
use super::workers::{GameNumbers, run_on_threads};
use crate::support::files::{Output, is_stream};

/// One thread's engine, which plays against itself.
pub trait SelfPlayer {
    fn play(&mut self, seed: u64, number: u64, settings: PlaySettings) -> anyhow::Result<GameData>;
}

pub type NewSelfPlayer = dyn Fn() -> anyhow::Result<Box<dyn SelfPlayer>> + Sync;

pub struct Datagen {
    pub id: &'static str,
    pub new_player: Box<NewSelfPlayer>,
    pub seed: u64,
    /// The file ends up with games 0 to this, less one, of the seed.
    pub games: u64,
    pub threads: usize,
    /// No game starts after it.
    pub deadline: Option<Instant>,
    pub settings: PlaySettings,
}

/// A file of games, locked for one run.
pub struct GameFile {
    file: Mutex<File>,
    /// The numbers of the run's games that it held when it was opened.
    present: HashSet<u64>,
    pub damage: Option<Damage>,
}

impl GameFile {
    pub fn present_count(&self) -> u64 {
        self.present.len() as u64
    }

    fn append(&self, game: &GameData) -> io::Result<()> {
        self.file.lock().unwrap_or_else(PoisonError::into_inner).write_all(&game.to_bytes())
    }
}

impl Datagen {
    /// Fails if the file has games of this seed from other settings.
    pub fn open(&self, path: &Path) -> anyhow::Result<GameFile> {
        let settings = self.settings;
        ensure!(!is_stream(path), "it is not a file");
        let file = Output::append(path, data::KIND, &[])?;
        ensure!(!matches!(file.try_lock(), Err(TryLockError::WouldBlock)), "another zeka is writing to it");
        let mut present = HashSet::new();
        let mut other = None;
        let damage = data::read_games(&mut &file, &mut |game| {
            if game.seed == self.seed && game.variant == self.id {
                other = other.or(game.settings.filter(|&stored| stored != settings));
                present.extend(Some(game.number).filter(|&number| number < self.games));
            }
        })?;
        if let Some(PlaySettings { nodes, .. }) = other {
            let difference =
                if nodes == settings.nodes { "another evaluation".to_owned() } else { format!("--nodes {nodes}") };
            bail!(
                "the settings differ: its games of seed {} were played with {difference}; give these another --seed",
                self.seed
            );
        }
        Ok(GameFile { file: Mutex::new(file), present, damage })
    }

    /// Plays the games that are missing. Each is written as it ends, and then shown to `on_game`.
    pub fn fill(&self, file: &GameFile, on_game: &(dyn Fn(&GameData) + Sync)) -> anyhow::Result<()> {
        let numbers = GameNumbers::below(self.games);
        run_on_threads(self.threads, &|| {
            let mut player = (self.new_player)()?;
            while let Some(number) = numbers.take() {
                if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                    break;
                }
                if !file.present.contains(&number) {
                    let game = player.play(self.seed, number, self.settings)?;
                    file.append(&game)?;
                    on_game(&game);
                }
            }
            Ok(())
        })
    }
}
