//! What an engine's `info` lines say about its search.

use crate::game::score::Score;

/// The last value of each field, from the lines about the best move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Info {
    /// The last exact one, or a bound if there has been none.
    pub score: Option<Score>,
    pub is_bound: bool,
    pub depth: u64,
    pub selective_depth: u64,
    pub nodes: u64,
    pub nodes_per_second: u64,
    pub hash_full: u64,
    pub tablebase_hits: u64,
    pub milliseconds: u64,
    /// Every `info` line, if [`super::Hooks::keeps_lines`].
    pub lines: Vec<String>,
}

/// The moves after `pv` in an `info` line.
pub fn principal_variation(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split_ascii_whitespace().take_while(|&word| word != "string").skip_while(|&word| word != "pv");
    words.skip(1).take_while(|word| !word.bytes().all(|byte| byte.is_ascii_lowercase()))
}

impl Info {
    /// `None` for a line about another move than the best.
    pub fn of_line(line: &str) -> Option<Info> {
        Info::default().after(line)
    }

    /// What cannot be read is skipped. Hub's `name=value` is read too.
    fn after(&self, line: &str) -> Option<Info> {
        let mut next = Info { score: None, is_bound: false, lines: Vec::new(), ..*self };
        let mut words = line.split([' ', '\t', '=']).filter(|word| !word.is_empty()).peekable();
        while let Some(word) = words.next() {
            let field = match word {
                "depth" => &mut next.depth,
                "seldepth" => &mut next.selective_depth,
                "nodes" => &mut next.nodes,
                "nps" => &mut next.nodes_per_second,
                "hashfull" => &mut next.hash_full,
                "tbhits" => &mut next.tablebase_hits,
                "time" => &mut next.milliseconds,
                "multipv" if words.next() != Some("1") => return None,
                "string" => break,
                _ => {
                    match (word, words.peek().copied().unwrap_or_default()) {
                        ("cp", number) => next.score = number.parse().ok().map(Score::Centipawns),
                        ("mate", number) => next.score = number.parse().ok().map(Score::Mate),
                        ("score", men) => {
                            next.score =
                                men.parse().ok().map(|men: f64| Score::Centipawns((100.0 * men).round() as i32));
                        }
                        ("lowerbound" | "upperbound", _) => next.is_bound = true,
                        _ => {}
                    }
                    continue;
                }
            };
            if let Some(Ok(number)) = words.next().map(str::parse) {
                *field = number;
            }
        }
        Some(next)
    }

    pub(super) fn update(&mut self, line: &str) {
        let Some(mut next) = self.after(line) else { return };
        // A depth that has only begun does not belong to the last score.
        if self.score.is_some() && (next.score.is_none() || (next.is_bound && !self.is_bound)) {
            next = Info { score: self.score, is_bound: self.is_bound, depth: self.depth, ..next };
        }
        *self = Info { lines: std::mem::take(&mut self.lines), ..next };
    }

    /// The line of moves that belongs to the score, if the lines were kept.
    pub fn line(&self) -> Vec<&str> {
        let gives_score = |line: &&String| {
            Info::of_line(line).is_some_and(|own| own.score.is_some() && own.is_bound == self.is_bound)
        };
        self.lines.iter().rfind(gives_score).map_or(Vec::new(), |line| principal_variation(line).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_best_line_gives_the_score_and_its_depth() {
        let mut info = Info::default();
        for line in [
            "depth 7 seldepth 9 multipv 1 score mate -3 nodes 50 pv e2e4",
            "depth 7 multipv 2 score cp 5 pv d2d4",
            "string score cp 900 depth 99",
            "depth 8 score cp 40 lowerbound pv e2e4",
            "depth 8 currmove e2e4 nodes 70 nps many score cp",
        ] {
            info.update(line);
        }
        let score = Some(Score::Mate(-3));
        assert_eq!(info, Info { score, depth: 7, selective_depth: 9, nodes: 70, ..Info::default() });
    }
}
