//! Games coming in: PGN, a bare scoresheet or a FEN.

use super::{GameTree, LiveGame, PlayState};
use crate::catalogue::{self, Family, GameInfo};
use crate::game::Side;
use crate::game::messages::{Lang, Say, Text};
use crate::records::arbiter::{self, CheckReport, Fault, FileItem, FilePosition, Options, WarningKind};
use crate::records::notation::Notation;
use crate::records::read::Sheet;
use crate::records::rulings::Rules;
use crate::records::{named_game, pdn};
use crate::support::text::quoted;

/// No more of a file's games are read.
const MOST_GAMES: usize = 200;

/// How to read what leaves it open.
#[derive(Clone, Copy)]
pub struct Reading {
    pub game: &'static GameInfo,
    /// Decides what a K is, where both readings are legal.
    pub notation: Notation,
    pub lang: Lang,
}

pub struct LoadedGame {
    pub tree: GameTree,
    /// From its tag, or from the sets before it in the file.
    pub state: Option<PlayState>,
    pub warnings: Vec<String>,
}

pub struct Loaded {
    /// Never empty.
    pub games: Vec<LoadedGame>,
    /// The index of the first game, or of the last set of the match that it begins.
    pub shown: usize,
    /// About the games that were left out.
    pub warnings: Vec<String>,
}

/// Whether a line is meant as a position rather than as moves: it begins with ranks, rows of pits or PDN's `W:`.
fn is_fen(text: &str) -> bool {
    let first = text.split_whitespace().next().unwrap_or_default();
    let has_rows = first.contains('/') && first != "1/2-1/2";
    let is_pdn = first.get(1..2) == Some(":");
    !text.contains('\n') && !text.starts_with(['[', '{']) && (has_rows || is_pdn)
}

impl Reading {
    /// Reads a position of the game in hand, or the games of a record, which may be of other games if they say so.
    pub fn load(self, input: &[u8]) -> Result<Loaded, String> {
        let text = str::from_utf8(input).map(|text| text.trim_start_matches('\u{feff}').trim());
        if let Ok(fen) = text
            && (is_fen(fen) || self.game.driver().load(fen).is_ok())
        {
            return Ok(Loaded { games: vec![self.position(fen)?], shown: 0, warnings: Vec::new() });
        }
        let mut loaded = Loaded { games: Vec::new(), shown: 0, warnings: Vec::new() };
        let items = arbiter::items(input, false, self.game).map_err(|error| error.say(self.lang))?;
        for (index, item) in items.enumerate() {
            if index == MOST_GAMES {
                loaded.warnings.push(self.lang.fill(Text::OnlyFirstGames, &[&MOST_GAMES]));
                break;
            }
            let game = match &item {
                Ok(item @ FileItem::Game(sheet)) => self.record(item, sheet),
                Ok(FileItem::Position(FilePosition { record: Ok(record), .. })) => self.position(&record.fen),
                Ok(FileItem::Position(FilePosition { record: Err(flaw), .. })) => Err(flaw.say(self.lang)),
                Err(error) => Err(error.say(self.lang)),
            };
            match game {
                Ok(game) => loaded.add(game),
                Err(reason) if index == 0 => return Err(reason),
                Err(reason) => loaded.warnings.push(self.lang.fill(Text::GameLeftOut, &[&(index + 1), &reason])),
            }
        }
        if loaded.games.is_empty() { Err(Text::NothingToLoad.say(self.lang)) } else { Ok(loaded) }
    }

    /// A game with no moves yet.
    pub fn position(self, fen: &str) -> Result<LoadedGame, String> {
        let fen = pdn::read_fen(self.game, fen);
        let (live, repairs) =
            LiveGame::new(self.game, Some(&fen), Rules::Fide).map_err(|error| error.say(self.lang))?;
        let warnings = match self.lang {
            Lang::Turkish if !repairs.is_empty() => vec![self.lang.fill(Text::FenRepaired, &[&live.fen()])],
            _ => repairs,
        };
        Ok(LoadedGame { tree: GameTree::new(&live), state: None, warnings })
    }

    fn check(self, item: &FileItem, game: &'static GameInfo) -> CheckReport {
        let options = Options { game, ..Options::default() };
        let report = arbiter::check(item, &options);
        if report.warnings.iter().any(|warning| warning.kind == WarningKind::LegalInBothNotations) {
            return arbiter::check(item, &Options { notation: Some(self.notation), ..options });
        }
        report
    }

    fn describe(self, fault: &Fault) -> String {
        match fault.text.as_str() {
            "" => fault.say(self.lang),
            text => format!("{} {text}: {}", fault.at, fault.say(self.lang)),
        }
    }

    fn record(self, item: &FileItem, sheet: &Sheet) -> Result<LoadedGame, String> {
        let mut report = self.check(item, self.game);
        // A record with its players' names and no variant is chess, unless it reads as the game in hand.
        let is_plain_pgn = sheet.tag("White").is_some() && sheet.tag("Variant").is_none();
        let reads_well = self.game.family == Family::Board && report.plies > usize::from(report.refusal().is_some());
        if is_plain_pgn && !reads_well && !self.game.is_standard_chess() {
            report = self.check(item, catalogue::chess());
        }
        let (start, moves) = arbiter::whole_game(sheet, &report).map_err(|fault| self.describe(&fault))?;
        let is_chess960 = report.game.is_standard_chess() && catalogue::needs_chess960(&start);
        let game = if is_chess960 { catalogue::chess960() } else { report.game };
        let mut tree = GameTree { tags: sheet.tags.clone(), moves, ..Reading { game, ..self }.position(&start)?.tree };
        if tree.recorded().is_none() {
            tree.set_tag("Result", &pdn::write_result(game, report.result));
        }
        let state = tree.tag(PlayState::TAG).map(|text| {
            let state = PlayState::parse(text).filter(|state| state.sets.len() < game.look().sets.into());
            state.ok_or_else(|| format!("[{} {}]?", PlayState::TAG, quoted(text)))
        });
        let state = state.transpose()?;
        if state.as_ref().is_some_and(|state| state.penalties.is_some()) {
            tree.rules = Rules::School;
        }
        let own = named_game::tags(game).into_iter().map(|(name, _)| name);
        own.chain(["Variant", "SetUp", "FEN", "Notation"]).for_each(|name| tree.remove_tag(name));
        let warnings = report.warnings.iter().map(|warning| warning.say(self.lang));
        Ok(LoadedGame {
            tree,
            state,
            warnings: warnings.chain(report.fault.iter().map(|fault| fault.say(self.lang))).collect(),
        })
    }
}

impl LoadedGame {
    /// The state of the set that follows this one, if its match goes on.
    fn next_set(&self) -> Option<PlayState> {
        let PlayState { near, mut sets, .. } = self.state.clone().unwrap_or(PlayState::of_set(Side::White, Vec::new()));
        sets.push(PlayState::half_points(near, self.tree.recorded()?.winner()));
        (sets.len() < self.tree.game.look().sets.into()).then(|| PlayState::of_set(!near, sets))
    }
}

impl Loaded {
    fn add(&mut self, mut game: LoadedGame) {
        if let Some(last) = self.games.last().filter(|last| last.tree.game == game.tree.game)
            && let Some(next) = last.next_set()
        {
            let have_swapped = Side::BOTH.into_iter().all(|side| last.tree.player(side) == game.tree.player(!side));
            game.state = game.state.or(have_swapped.then(|| next.clone()));
            let follows = game.state.as_ref().is_some_and(|state| state.sets == next.sets);
            self.shown += usize::from(follows && self.shown + 1 == self.games.len());
        }
        self.games.push(game);
    }
}
