//! A finished game as PGN, with each move's score, depth and time in the form that cutechess-cli and fastchess write.

use std::fmt::Write;

use regex_lite::Regex;

use super::config::MatchTerms;
use super::game_record::{GameRecord, MoveStats};
use crate::catalogue::Spelling;
use crate::game::Side;
use crate::game::score::Score;
use crate::records::write::GameWriter;
use crate::records::{named_game, pdn};
use crate::testing::client::Info;

pub(super) const MARK_TAG: &str = "ZekaMatch";
pub(super) const NUMBER_TAG: &str = "GameNumber";

/// A further figure in each move's comment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Annotation {
    TimeLeft,
    Latency,
    Nodes,
    SelectiveDepth,
    NodesPerSecond,
    HashFull,
    TablebaseHits,
    Line,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PgnNotation {
    #[default]
    San,
    /// Chess with each move's origin: `Ng1f3`.
    Long,
    /// As the protocols spell moves.
    Coordinates,
}

#[derive(Clone, Debug, Default)]
pub struct PgnStyle {
    pub event: Option<String>,
    pub site: Option<String>,
    pub notation: PgnNotation,
    /// Whether to leave out the comments.
    pub is_minimal: bool,
    pub annotations: Vec<Annotation>,
    /// For each, a search's last line that matches goes into the comment.
    pub line_patterns: Vec<Regex>,
}

/// `+0.35`, or `-M4` for a loss in four plies.
fn score_text(score: Score) -> String {
    match score {
        Score::Centipawns(0) => "0.00".to_owned(),
        Score::Centipawns(centipawns) => format!("{:+.2}", f64::from(centipawns) / 100.0),
        Score::Mate(moves) if moves > 0 => format!("+M{}", 2 * i64::from(moves) - 1),
        Score::Mate(moves) => format!("-M{}", -2 * i64::from(moves)),
    }
}

fn long_algebraic(Spelling { text, notation }: &Spelling) -> String {
    let target = text.get(2..4).and_then(|target| notation.rfind(target));
    let Some(target) = target.filter(|_| !text.contains('@')) else { return notation.clone() };
    let piece = if notation.starts_with(char::is_uppercase) { &notation[..1] } else { "" };
    format!("{piece}{}{}{}", &text[..2], if notation.contains('x') { "x" } else { "" }, &notation[target..])
}

impl PgnStyle {
    pub(super) fn needs_lines(&self) -> bool {
        !self.line_patterns.is_empty() || self.annotations.contains(&Annotation::Line)
    }

    /// Puts the comment's fields in the place of all the lines.
    pub(super) fn keep_wanted(&self, info: &mut Info) {
        let mut fields = Vec::new();
        if self.annotations.contains(&Annotation::Line) {
            fields.push(format!("pv=\"{}\"", info.line().join(" ")));
        }
        let found =
            self.line_patterns.iter().filter_map(|pattern| info.lines.iter().rfind(|line| pattern.is_match(line)));
        fields.extend(found.map(|line| format!("line=\"{line}\"")));
        info.lines = fields;
    }

    fn comment(&self, MoveStats { info, time, time_left }: &MoveStats) -> String {
        let mut text = info.score.map_or(String::new(), |score| format!("{}/{} ", score_text(score), info.depth));
        let _ = write!(text, "{:.3}s", time.as_secs_f64());
        for annotation in &self.annotations {
            let _ = match annotation {
                Annotation::TimeLeft => write!(text, ", tl={:.3}s", time_left.as_secs_f64()),
                Annotation::Latency => {
                    write!(text, ", latency={:.3}s", time.as_secs_f64() - info.milliseconds as f64 / 1e3)
                }
                Annotation::Line => Ok(()),
                Annotation::Nodes => write!(text, ", n={}", info.nodes),
                Annotation::SelectiveDepth => write!(text, ", sd={}", info.selective_depth),
                Annotation::NodesPerSecond => write!(text, ", nps={}", info.nodes_per_second),
                Annotation::HashFull => write!(text, ", hashfull={}", info.hash_full),
                Annotation::TablebaseHits => write!(text, ", tbhits={}", info.tablebase_hits),
            };
        }
        for field in &info.lines {
            let _ = write!(text, ", {}", field.replace(|c: char| c == '}' || c.is_control(), " "));
        }
        text
    }

    fn tags(&self, game: &GameRecord, terms: &MatchTerms, names: &[String]) -> Vec<(&'static str, String)> {
        let started = humantime::format_rfc3339_seconds(game.started.max(std::time::UNIX_EPOCH)).to_string();
        let [white, black] = game.players_by_colour();
        let mut tags = vec![
            ("Event", self.event.clone().unwrap_or_else(|| "zeka match".to_owned())),
            ("Site", self.site.clone().unwrap_or_else(|| "?".to_owned())),
            ("Date", started[..10].replace('-', ".")),
            ("Round", game.fixture.round.to_string()),
            ("White", names[white].clone()),
            ("Black", names[black].clone()),
            ("Result", game.score_text().to_owned()),
        ];
        tags.extend(named_game::tags(terms.game).into_iter().map(|(name, value)| (name, value.to_owned())));
        if let Some(fen) = &game.fen {
            tags.extend([("SetUp", "1".to_owned()), ("FEN", pdn::write_fen(terms.game, fen))]);
        }
        match [white, black].map(|player| terms.entrants[player].pace.tag()) {
            [white, black] if white == black => tags.push(("TimeControl", white)),
            [white, black] => tags.extend([("WhiteTimeControl", white), ("BlackTimeControl", black)]),
        }
        tags.extend([
            (NUMBER_TAG, game.fixture.number.to_string()),
            ("GameStartTime", started),
            ("GameDuration", super::text::clock_time(game.duration)),
            ("PlyCount", game.plies.len().to_string()),
            ("Termination", game.conclusion.termination.to_owned()),
        ]);
        tags
    }

    /// The game's text, ending in an empty line.
    pub(super) fn write(&self, game: &GameRecord, terms: &MatchTerms, names: &[String], mark: &str) -> String {
        let mut writer = GameWriter::default();
        for (name, value) in self.tags(game, terms, names) {
            writer.tag(name, &value);
        }
        writer.tag(MARK_TAG, mark);
        let reason = &game.conclusion.reason;
        let mut number = game.first_move_number;
        let mut last_mover = None;
        let notations =
            pdn::write_line(terms.game, game.fen.as_deref(), &mut game.plies.iter().map(|ply| &ply.spelling));
        for (ply, count) in game.plies.iter().zip(1..) {
            // A side that moves twice running starts a new number.
            if last_mover == Some(Side::Black) || last_mover == Some(ply.side) {
                number = number.saturating_add(1);
            }
            last_mover = Some(ply.side);
            let spelling = match self.notation {
                PgnNotation::San => &notations[count - 1],
                PgnNotation::Long => &long_algebraic(&ply.spelling),
                PgnNotation::Coordinates => &ply.spelling.text,
            };
            writer.play(number, ply.side, spelling);
            if !self.is_minimal {
                let comment = ply.stats.as_ref().map_or("book".to_owned(), |stats| self.comment(stats));
                let ending = if count == game.plies.len() { format!(", {reason}") } else { String::new() };
                // Testers' scripts match a comment within one line. A reason holds no brace.
                writer.word(&format!("{{{comment}{ending}}}"));
            }
        }
        if game.plies.is_empty() && !self.is_minimal {
            writer.comment(reason);
        }
        writer.finish(game.score_text())
    }
}
