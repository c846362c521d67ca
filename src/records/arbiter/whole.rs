//! A checked game as a tree, with all that its record holds.

use super::check::board_for;
use super::convert::{DRAW_OFFER, aside};
use super::walk::{WalkStep, walk};
use super::{CheckReport, Fault, MoveFormat};
use crate::catalogue::Family;
use crate::records::board_moves::PASS;
use crate::records::read::Sheet;
use crate::records::tree::{MoveTree, NodeId, ROOT, append};

#[derive(Default)]
struct TreeBuilder {
    tree: MoveTree,
    /// By node.
    parents: Vec<NodeId>,
    at: NodeId,
    /// Where the walk was in each line that the present one branches from.
    outer: Vec<NodeId>,
    /// The comment so far of a variation that has no move yet.
    lead: Option<String>,
    /// How many variations are open at a null move of chess. No game goes on from one, so its line is kept as words.
    null_depth: Option<usize>,
}

impl TreeBuilder {
    fn comment(&mut self, text: &str) {
        append(self.lead.as_mut().unwrap_or(&mut self.tree.nodes[self.at].comment), text);
    }

    fn play(&mut self, text: &str) {
        self.parents.push(self.at);
        self.at = self.tree.add(self.at, text);
        self.tree.nodes[self.at].lead = self.lead.take().unwrap_or_default();
    }

    fn open(&mut self) {
        self.outer.push(self.at);
        if self.null_depth.is_some() {
            return self.comment("(");
        }
        self.at = self.parents[self.at];
        self.lead = Some(String::new());
    }

    fn close(&mut self) {
        self.null_depth = self.null_depth.filter(|&depth| depth < self.outer.len());
        self.at = self.outer.pop().unwrap_or(ROOT);
        if self.null_depth.is_some() {
            self.comment(")");
        } else if let Some(words) = self.lead.take() {
            self.comment(&words);
        }
    }
}

/// The first position and the moves. `report` is the check of `sheet`.
pub fn whole_game(sheet: &Sheet, report: &CheckReport) -> Result<(String, MoveTree), Box<Fault>> {
    let mut board = board_for(sheet, report)?;
    let start = board.fen();
    let mut builder = TreeBuilder { parents: vec![ROOT], ..TreeBuilder::default() };
    walk(sheet, board.as_mut(), report.notation, &mut |step, board| match step {
        WalkStep::Move { at, .. } => {
            let text = board.last_move(MoveFormat::Uci);
            if text == PASS && report.game.family == Family::Chess {
                builder.null_depth.get_or_insert(builder.outer.len());
            }
            match builder.null_depth {
                Some(_) => {
                    builder.comment(&format!("{at} {}", board.last_move(MoveFormat::Algebraic(report.notation))))
                }
                None => builder.play(&text),
            }
        }
        WalkStep::Glyph(glyph) if builder.null_depth.is_some() || builder.lead.is_some() => {
            builder.comment(&format!("${glyph}"))
        }
        WalkStep::Glyph(glyph) => builder.tree.nodes[builder.at].marks.push(glyph),
        WalkStep::DrawOffer => builder.comment(DRAW_OFFER),
        WalkStep::Comment { text, .. } => builder.comment(text),
        WalkStep::Aside(tokens) => builder.comment(&aside(sheet, tokens)),
        WalkStep::Open => builder.open(),
        WalkStep::Close => builder.close(),
    });
    Ok((start, builder.tree))
}
