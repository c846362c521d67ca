//! A game as text: PGN going out; PGN, a bare scoresheet or a FEN coming in.

use super::LiveGame;
use crate::catalogue::{self, Family, GameInfo};
use crate::game::Side;
use crate::game::messages::{Lang, Say, Text};
use crate::records::arbiter::{self, FileItem, FilePosition, Options};
use crate::records::notation::Notation;
use crate::records::rulings::Rules;
use crate::records::write::GameWriter;
use crate::records::{named_game, pdn};

pub struct Loaded {
    pub live: LiveGame,
    pub tags: Vec<(String, String)>,
    pub warnings: Vec<String>,
}

/// Whether a line is meant as a position rather than as moves: it begins with ranks, rows of pits or PDN's `W:`.
fn is_fen(text: &str) -> bool {
    let first = text.split_whitespace().next().unwrap_or_default();
    let has_rows = first.contains('/') && first != "1/2-1/2";
    let is_pdn = first.get(1..2) == Some(":");
    !text.contains('\n') && !text.starts_with(['[', '{']) && (has_rows || is_pdn)
}

impl LiveGame {
    /// The game as PGN, between the first player and the second, with `more` tags after the usual ones.
    pub fn pgn(&self, names: [&str; 2], more: &[(&str, String)], notation: Notation) -> String {
        let result = self.verdict(Lang::English).map_or("*", |verdict| verdict.score(self.game));
        let mut writer = GameWriter::default();
        let roster = [
            ("Event", "?"),
            ("Site", "?"),
            ("Date", "????.??.??"),
            ("Round", "-"),
            ("White", names[self.game.colour(Side::White)]),
            ("Black", names[self.game.colour(Side::Black)]),
            ("Result", result),
        ];
        for (name, value) in roster {
            writer.tag(name, value);
        }
        for (name, value) in named_game::tags(self.game) {
            writer.tag(name, value);
        }
        if let Some(fen) = self.start() {
            writer.tag("SetUp", "1");
            let castles = self.plies().iter().any(|ply| ply.spelling.notation.starts_with("O-O"));
            let fen = if castles { fen.to_owned() } else { named_game::shared_fen(self.game, fen.to_owned()) };
            writer.tag("FEN", &pdn::write_fen(self.game, &fen));
        }
        let notation = if self.view.is_chess { notation } else { Notation::English };
        if notation == Notation::Turkish {
            writer.tag("Notation", &notation.say(Lang::English));
        }
        for (name, value) in more {
            writer.tag(name, value);
        }
        let written = pdn::write_line(self.game, self.start(), &mut self.plies().iter().map(|ply| &ply.spelling));
        for (ply, text) in self.plies().iter().zip(written) {
            writer.play(ply.number, ply.side, &notation.respell(&text));
        }
        writer.finish(result)
    }

    /// Reads a position of `game`, or the first game of a record, which may be of another game if it says so.
    pub fn load(game: &'static GameInfo, input: &[u8], rules: Rules, lang: Lang) -> Result<Loaded, String> {
        let text = str::from_utf8(input).map(|text| text.trim_start_matches('\u{feff}').trim());
        let from_fen = |fen: &str| {
            let (live, warnings) =
                LiveGame::new(game, Some(&pdn::read_fen(game, fen)), rules).map_err(|error| error.to_string())?;
            Ok(Loaded { live, tags: Vec::new(), warnings })
        };
        if let Ok(fen) = text
            && (is_fen(fen) || game.driver().load(fen).is_ok())
        {
            return from_fen(fen);
        }
        let mut items = arbiter::items(input, false, game).map_err(|error| error.to_string())?;
        let sheet = match items.next() {
            Some(Ok(FileItem::Game(sheet))) => sheet,
            Some(Ok(FileItem::Position(FilePosition { record: Ok(record), .. }))) => return from_fen(&record.fen),
            _ => return Err(Text::NothingToLoad.say(lang)),
        };
        // A record with its players' names and no variant is chess, unless it reads as the game in hand.
        let read_as = |game| arbiter::main_line(&sheet, &Options { game, ..Options::default() });
        let is_plain_pgn = sheet.tag("White").is_some() && sheet.tag("Variant").is_none();
        let line = match read_as(game) {
            Ok(line) if !is_plain_pgn || (game.family == Family::Board && !line.moves.is_empty()) => Ok(line),
            Err(fault) if !is_plain_pgn || (game.family == Family::Board && fault.at.ply > 2) => Err(fault),
            _ => read_as(catalogue::chess()),
        };
        let line = line.map_err(|fault| match fault.text.as_str() {
            "" => fault.say(lang),
            text => format!("{} {text}: {}", fault.at, fault.say(lang)),
        })?;
        let is_chess960 = line.game.is_standard_chess() && catalogue::needs_chess960(&line.start);
        let game = if is_chess960 { catalogue::chess960() } else { line.game };
        let (mut live, mut warnings) =
            LiveGame::new(game, Some(&line.start), rules).map_err(|error| error.to_string())?;
        for text in &line.moves {
            live.play(text).map_err(|_| Text::NullMoveInGame.say(lang))?;
        }
        if items.next().is_some() {
            warnings.push(Text::OnlyFirstGame.say(lang));
        }
        Ok(Loaded { live, tags: sheet.tags, warnings })
    }
}
