//! One position of a suite, and the marking of an answer.

use crate::catalogue::{self, GameInfo, Spelling};
use crate::game::messages::{Lang, Say};
use crate::game::score::Score;
use crate::records::arbiter;
use crate::records::read::EpdRecord;
use crate::support::text::quoted;
use crate::testing::client::Answer;

pub struct Problem {
    /// Its `id`, or else its line's number.
    pub id: String,
    pub game: &'static GameInfo,
    pub fen: String,
    best: Vec<Spelling>,
    avoided: Vec<Spelling>,
    /// Moves to mate, negative where the mover is mated.
    mate: Option<i32>,
    /// As the Strategic Test Suite gives them.
    points: Vec<(Spelling, u32)>,
}

pub struct Marked {
    /// What was wanted and what came, unless it is solved.
    pub failure: Option<String>,
    pub points: u32,
}

fn listed(moves: &[Spelling]) -> String {
    moves.iter().map(|mv| mv.notation.as_str()).collect::<Vec<_>>().join(" ")
}

impl Problem {
    /// Fails with the reason if the line asks nothing, or something impossible.
    pub fn read(record: &EpdRecord, game: &'static GameInfo) -> Result<Problem, String> {
        let is_shuffled = game.is_standard_chess() && catalogue::needs_chess960(&record.fen);
        let game = if is_shuffled { catalogue::chess960() } else { game };
        let mut board = game.driver();
        board.load(&record.fen).map_err(|error| error.to_string())?;
        let fen = board.fen();
        let spell = |text: &str| {
            let not_legal = |reason: String| format!("the move {} is not legal: {reason}", quoted(text));
            let moves = arbiter::read_moves(game, &fen, text).map_err(|fault| not_legal(fault.say(Lang::English)))?;
            board.spell(moves.first().map_or(text, String::as_str)).map_err(|error| not_legal(error.to_string()))
        };
        let words = |opcode: &'static str| {
            let operations = record.operations.iter().filter(move |operation| operation.opcode == opcode);
            let operands = operations.flat_map(|operation| &operation.operands);
            operands.flat_map(|operand| operand.split([' ', ','])).filter(|word| !word.is_empty())
        };
        let moves =
            |opcode| words(opcode).filter(|word| !word.starts_with('#')).map(spell).collect::<Result<Vec<_>, _>>();
        let distance = |text: &str| {
            text.parse()
                .ok()
                .filter(|&moves| moves != 0)
                .ok_or_else(|| format!("{} is no number of moves to mate", quoted(text)))
        };
        // A comment that is not wholly of the form `f5=10, Bf2=3` is only a comment.
        let scored =
            |word: &str| word.rsplit_once('=').and_then(|(mv, points)| Some((mv.to_owned(), points.parse().ok()?)));
        let in_columns =
            || words("c9").zip(words("c8")).map(|(mv, points)| Some((mv.to_owned(), points.parse().ok()?))).collect();
        let pairs: Option<Vec<(String, u32)>> = words("c0").map(scored).collect();
        let pairs = pairs.filter(|pairs| !pairs.is_empty()).or_else(in_columns).unwrap_or_default();
        let points: Vec<_> = pairs.into_iter().filter_map(|(mv, points)| Some((spell(&mv).ok()?, points))).collect();
        let mut best = moves("bm")?;
        let avoided = moves("am")?;
        if best.is_empty() {
            best.extend(points.iter().max_by_key(|&&(_, points)| points).map(|(mv, _)| mv.clone()));
        }
        // Beside a move, `dm` is an analyst's note, such as a mate in 105.
        let asks_no_move = best.is_empty() && avoided.is_empty();
        let mut mates =
            words("bm").filter_map(|word| word.strip_prefix('#')).chain(words("dm").filter(|_| asks_no_move));
        let mate = mates.next().map(distance).transpose()?;
        if asks_no_move && mate.is_none() {
            return Err("it has none of bm, am and dm".to_owned());
        }
        if board.legal().is_empty() {
            return Err("the game is over there".to_owned());
        }
        let id =
            record.operand("id").filter(|id| !id.is_empty()).map_or_else(|| record.line.to_string(), str::to_owned);
        Ok(Problem { id, game, fen, best, avoided, mate, points })
    }

    pub fn most_points(&self) -> u32 {
        self.points.iter().map(|&(_, points)| points).max().unwrap_or(0)
    }

    fn wanted(&self) -> String {
        let parts = [
            (!self.best.is_empty()).then(|| listed(&self.best)),
            (!self.avoided.is_empty()).then(|| format!("not {}", listed(&self.avoided))),
            self.mate.map(|moves| Score::Mate(moves).to_string()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// `answer` may be what the engine did in place of one.
    pub(super) fn mark(&self, answer: Result<Answer, String>) -> Marked {
        let failed = |instead: String| Some(format!("wanted {}, but it {instead}", self.wanted()));
        let mut board = self.game.driver();
        let played = answer.and_then(|answer| {
            let played = board.load(&self.fen).ok().and_then(|_| board.spell(&answer.best).ok());
            Ok((played.ok_or_else(|| format!("played the illegal move {}", quoted(&answer.best)))?, answer.info.score))
        });
        let (played, score) = match played {
            Ok(played) => played,
            Err(instead) => return Marked { failure: failed(instead), points: 0 },
        };
        let sees_mate = |wanted: i32| matches!(score, Some(Score::Mate(found)) if found.signum() == wanted.signum() && found.unsigned_abs() <= wanted.unsigned_abs());
        let is_best = self.best.is_empty() || self.best.contains(&played);
        let is_solved = is_best && !self.avoided.contains(&played) && self.mate.is_none_or(sees_mate);
        let score = score.map_or(String::new(), |score| format!(" ({score})"));
        Marked {
            failure: failed(format!("played {}{score}", played.notation)).filter(|_| !is_solved),
            points: self.points.iter().filter(|(mv, _)| *mv == played).map(|&(_, points)| points).max().unwrap_or(0),
        }
    }
}
