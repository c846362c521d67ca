//! What an engine's `info` lines say about its search.

use crate::game::score::Score;

/// The last value of each field, from the lines about the best move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Info {
    pub score: Option<Score>,
    pub depth: u64,
    pub selective_depth: u64,
    pub nodes: u64,
    pub nodes_per_second: u64,
    pub hash_full: u64,
    pub tablebase_hits: u64,
}

impl Info {
    /// Takes in the words after `info`. What cannot be read is skipped.
    pub(super) fn update<'a>(&mut self, mut words: impl Iterator<Item = &'a str>) {
        let mut next = Info { score: None, ..*self };
        while let Some(word) = words.next() {
            let field = match word {
                "depth" => &mut next.depth,
                "seldepth" => &mut next.selective_depth,
                "nodes" => &mut next.nodes,
                "nps" => &mut next.nodes_per_second,
                "hashfull" => &mut next.hash_full,
                "tbhits" => &mut next.tablebase_hits,
                "cp" | "mate" => {
                    let number = words.next().and_then(|text| text.parse().ok());
                    next.score = number.map(if word == "cp" { Score::Centipawns } else { Score::Mate });
                    continue;
                }
                "multipv" if words.next() != Some("1") => return,
                "string" => break,
                _ => continue,
            };
            if let Some(Ok(number)) = words.next().map(str::parse) {
                *field = number;
            }
        }
        // A depth that has only begun does not belong to the last score.
        if next.score.is_none() && self.score.is_some() {
            next = Info { score: self.score, depth: self.depth, ..next };
        }
        *self = next;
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
            "depth 8 currmove e2e4 nodes 70 nps many score cp",
        ] {
            info.update(line.split(' '));
        }
        let score = Some(Score::Mate(-3));
        assert_eq!(info, Info { score, depth: 7, selective_depth: 9, nodes: 70, ..Info::default() });
    }
}
