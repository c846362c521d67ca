//! A whole game as it is kept: its tags, its tree of moves and its ending. It is written as PGN.

use anyhow::ensure;

use super::{GameEnd, LiveGame, PlayedMove, Termination, TerminationKind};
use crate::catalogue::GameInfo;
use crate::game::Side;
use crate::game::messages::{Lang, Say, Text};
use crate::records::notation::Notation;
use crate::records::read::{GameResult, MAX_PLIES, MAX_VARIATION_DEPTH, MoveDialect};
use crate::records::rulings::Rules;
use crate::records::tree::{MoveTree, NodeId, ROOT};
use crate::records::write::GameWriter;
use crate::records::{named_game, pdn};

/// Each kind's `Termination` tag, a part of it that other programs write too, and its name.
const TERMINATIONS: [(TerminationKind, &str, &str, Text); 3] = [
    (TerminationKind::Resignation, "resignation", "resign", Text::Resignation),
    (TerminationKind::Flag, "time forfeit", "time", Text::OutOfTime),
    (TerminationKind::Agreement, "agreement", "agree", Text::Agreement),
];

#[derive(Clone, Debug, PartialEq)]
pub struct GameTree {
    pub game: &'static GameInfo,
    /// The first position, unless it is the game's usual one.
    pub start: Option<String>,
    pub rules: Rules,
    /// All but those that name the game, its start and its notation.
    pub tags: Vec<(String, String)>,
    pub moves: MoveTree,
    /// How it was ended in play. A game that was loaded has its tags instead.
    pub termination: Option<Termination>,
}

/// What a tree is made of, in the order of PGN.
pub enum TreeStep {
    /// Its notation is the one that was asked for.
    Move(NodeId, PlayedMove),
    Open,
    Close,
}

/// Writes a move that is about to be played.
type Speller<'a> = &'a dyn Fn(&LiveGame, &str) -> Option<String>;

impl GameTree {
    /// The game that is about to be played on `live`.
    pub fn new(live: &LiveGame) -> GameTree {
        let start = live.start().map(str::to_owned);
        GameTree {
            game: live.game,
            start,
            rules: live.rules,
            tags: Vec::new(),
            moves: MoveTree::default(),
            termination: None,
        }
    }

    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    pub fn set_tag(&mut self, name: &str, value: &str) {
        match self.tags.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some((_, old)) => *old = value.to_owned(),
            None => self.tags.push((name.to_owned(), value.to_owned())),
        }
    }

    pub fn remove_tag(&mut self, name: &str) {
        self.tags.retain(|(known, _)| !known.eq_ignore_ascii_case(name));
    }

    /// The name that the tags give to the player of `side`.
    pub fn player(&self, side: Side) -> Option<&str> {
        self.tag(self.game.colour(side).pick("White", "Black")).filter(|name| !matches!(name.trim(), "" | "?"))
    }

    /// The game after a line of its moves.
    pub fn live_after(&self, line: &[NodeId]) -> anyhow::Result<LiveGame> {
        let (mut live, _) = LiveGame::new(self.game, self.start.as_deref(), self.rules)?;
        for &id in line {
            live.play(&self.moves.nodes[id].text)?;
        }
        Ok(live)
    }

    /// The result that the tags state.
    pub fn recorded(&self) -> Option<GameResult> {
        GameResult::parse_in(self.tag("Result")?, MoveDialect::of(self.game))
            .filter(|&result| result != GameResult::Unfinished)
    }

    /// How the game has ended. `live` stands at the end of its main line.
    pub fn verdict(&self, live: &mut LiveGame, lang: Lang) -> Option<GameEnd> {
        live.termination = self.termination;
        let on_board = live.verdict(lang);
        let Some(result) = self.recorded() else { return on_board };
        on_board.filter(|end| end.score == result.text()).or_else(|| {
            let stated = self.tag("Termination").unwrap_or_default().to_lowercase();
            let known = TERMINATIONS.iter().find(|(_, _, part, _)| stated.contains(part));
            let reason = known.map_or(Text::AsRecorded, |&(.., text)| text).say(lang);
            Some(GameEnd {
                winner: result.winner().map(|colour| self.game.colour(colour)),
                score: result.text(),
                reason,
            })
        })
    }

    /// Every move, and the game at the end of the main line. Where `spell` gives nothing, the notation is the game's.
    pub fn steps(&self, spell: Speller<'_>) -> anyhow::Result<(Vec<TreeStep>, LiveGame)> {
        let mut live = self.live_after(&[])?;
        let mut steps = Vec::new();
        self.walk(&self.moves.nodes[ROOT].children, 0, &mut live, spell, &mut steps)?;
        Ok((steps, live))
    }

    /// Plays the line that begins with the first of `choices`, and tries the variations on the way.
    fn walk<'a>(
        &'a self,
        mut choices: &'a [NodeId],
        depth: usize,
        live: &mut LiveGame,
        spell: Speller<'_>,
        steps: &mut Vec<TreeStep>,
    ) -> anyhow::Result<()> {
        ensure!(depth <= MAX_VARIATION_DEPTH, "variations are nested deeper than the limit of {MAX_VARIATION_DEPTH}");
        while let [id, variations @ ..] = choices {
            let node = &self.moves.nodes[*id];
            let plies = live.plies().len();
            ensure!(plies < MAX_PLIES, "a game has at most {MAX_PLIES} plies");
            let mut spelling = live.driver.spell(&node.text)?;
            spelling.notation = spell(live, &spelling.text).unwrap_or(spelling.notation);
            steps.push(TreeStep::Move(*id, PlayedMove { number: live.number(), side: live.turn(), spelling }));
            for variation in variations {
                steps.push(TreeStep::Open);
                self.walk(std::slice::from_ref(variation), depth + 1, live, spell, steps)?;
                steps.push(TreeStep::Close);
                live.go_back_to(plies);
            }
            live.play(&node.text)?;
            choices = &node.children;
        }
        Ok(())
    }

    /// The game as PGN. `names` are for the first player and the second, where the tags have none.
    pub fn pgn(&self, names: [&str; 2], notation: Notation) -> anyhow::Result<String> {
        let is_pdn = pdn::is_used_by(self.game);
        let (steps, mut live) =
            self.steps(&|live, text| is_pdn.then(|| pdn::write_move(&live.view, &*live.driver, text)))?;
        let score = self.verdict(&mut live, Lang::English).map_or("*", |verdict| verdict.score);
        let notation = if live.view.has_chess_pieces { notation } else { Notation::English };
        let mut writer = GameWriter::default();
        self.write_tags(&mut writer, names, score, &steps, notation);
        let write_notes = |writer: &mut GameWriter, id: NodeId| {
            self.moves.nodes[id].marks.iter().for_each(|&mark| writer.glyph(mark));
            writer.comment(&self.moves.nodes[id].comment);
        };
        write_notes(&mut writer, ROOT);
        for step in steps {
            match step {
                TreeStep::Move(id, PlayedMove { number, side, spelling }) => {
                    writer.comment(&self.moves.nodes[id].lead);
                    writer.play(number, side, &notation.respell(&spelling.notation));
                    write_notes(&mut writer, id);
                }
                TreeStep::Open => writer.open_variation(),
                TreeStep::Close => writer.close_variation(),
            }
        }
        // After the moves, a forfeit's sign would be read as castling or as a glyph.
        Ok(writer.finish(if matches!(self.recorded(), Some(GameResult::Forfeit(_))) { "*" } else { score }))
    }

    fn write_tags(
        &self,
        writer: &mut GameWriter,
        names: [&str; 2],
        score: &str,
        steps: &[TreeStep],
        notation: Notation,
    ) {
        let [white, black] = Side::BOTH.map(|colour| names[self.game.colour(colour)]);
        let mut others = self.tags.clone();
        let mut take =
            |name: &str| Some(others.remove(others.iter().position(|(known, _)| known.eq_ignore_ascii_case(name))?).1);
        for (name, usual) in
            [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "-"), ("White", white), ("Black", black)]
        {
            writer.tag(name, take(name).as_deref().unwrap_or(usual));
        }
        writer.tag("Result", take("Result").as_deref().filter(|_| self.recorded().is_some()).unwrap_or(score));
        for (name, value) in named_game::tags(self.game) {
            writer.tag(name, value);
        }
        if let Some(fen) = &self.start {
            writer.tag("SetUp", "1");
            writer.tag("FEN", &pdn::write_fen(self.game, fen));
        }
        // Without the tag, a reader at a Turkish page would take the king's K for a rook's.
        let is_doubtful =
            |step: &TreeStep| matches!(step, TreeStep::Move(_, ply) if ply.spelling.notation.starts_with('K'));
        let is_telling = |step: &TreeStep| matches!(step, TreeStep::Move(_, ply) if Notation::shown_by(&ply.spelling.notation).is_some());
        if notation == Notation::Turkish || (steps.iter().any(is_doubtful) && !steps.iter().any(is_telling)) {
            writer.tag("Notation", &notation.say(Lang::English));
        }
        if let Some((_, value, ..)) =
            TERMINATIONS.iter().find(|(kind, ..)| self.termination.is_some_and(|end| end.kind == *kind))
        {
            take("Termination");
            writer.tag("Termination", value);
        }
        for (name, value) in &others {
            writer.tag(name, value);
        }
    }
}
