//! A game's moves with their variations, comments and marks.

use serde::{Deserialize, Serialize};

/// An index into [`MoveTree::nodes`].
pub type NodeId = usize;

/// The position before the first move.
pub const ROOT: NodeId = 0;

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(default)]
pub struct Node {
    /// As the protocols spell it.
    #[serde(rename = "move")]
    pub text: String,
    /// The first goes on with the line, and the others are variations.
    pub children: Vec<NodeId>,
    /// Numeric annotation glyphs.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<u8>,
    /// The comment before the first move of a variation.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub lead: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub comment: String,
}

impl Node {
    fn has_notes(&self) -> bool {
        self.children.len() > 1 || !self.marks.is_empty() || !self.comment.is_empty()
    }
}

/// Adds `more` to a comment, with the white space that PGN keeps.
pub fn append(comment: &mut String, more: &str) {
    for word in more.split(|symbol: char| symbol.is_whitespace() || symbol.is_control()).filter(|word| !word.is_empty())
    {
        if !comment.is_empty() {
            comment.push(' ');
        }
        comment.push_str(word);
    }
}

/// The nodes are a flat list, so that a long game is not a deep one.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(try_from = "Vec<Node>", into = "Vec<Node>")]
pub struct MoveTree {
    pub nodes: Vec<Node>,
}

impl Default for MoveTree {
    fn default() -> MoveTree {
        MoveTree { nodes: vec![Node::default()] }
    }
}

impl TryFrom<Vec<Node>> for MoveTree {
    type Error = &'static str;

    fn try_from(nodes: Vec<Node>) -> Result<MoveTree, Self::Error> {
        let mut has_parent = vec![false; nodes.len()];
        let mut adopt = |child: &NodeId| {
            *child != ROOT && has_parent.get_mut(*child).is_some_and(|has_one| !std::mem::replace(has_one, true))
        };
        let is_tree = !nodes.is_empty() && nodes.iter().flat_map(|node| &node.children).all(&mut adopt);
        if is_tree { Ok(MoveTree { nodes }) } else { Err("the moves do not form a tree") }
    }
}

impl From<MoveTree> for Vec<Node> {
    fn from(tree: MoveTree) -> Vec<Node> {
        tree.nodes
    }
}

/// The node at which a line of moves from the root ends.
pub fn end_of(line: &[NodeId]) -> NodeId {
    line.last().copied().unwrap_or(ROOT)
}

impl MoveTree {
    pub fn main_line(&self) -> Vec<NodeId> {
        let next = |&id: &NodeId| self.nodes[id].children.first().copied();
        std::iter::successors(next(&ROOT), next).collect()
    }

    /// Adds a move after those that `parent` has.
    pub fn add(&mut self, parent: NodeId, text: &str) -> NodeId {
        let id = self.nodes.len();
        self.nodes.push(Node { text: text.to_owned(), ..Node::default() });
        self.nodes[parent].children.push(id);
        id
    }

    /// The child with this move after the first `skipped`, which is added if there is none.
    fn find_or_add(&mut self, parent: NodeId, skipped: usize, text: &str) -> NodeId {
        let found = self.nodes[parent].children.iter().skip(skipped).copied().find(|&id| self.nodes[id].text == text);
        found.unwrap_or_else(|| self.add(parent, text))
    }

    /// Makes a move at the end of `line` and leaves the main line alone. At its end, as in PGN, that takes a variation
    /// which repeats its last move.
    pub fn try_move(&mut self, line: &mut Vec<NodeId>, text: &str) {
        if *line == self.main_line()
            && let Some(last) = line.pop()
        {
            let repeated = self.nodes[last].text.clone();
            line.push(self.find_or_add(end_of(line), 1, &repeated));
        }
        line.push(self.find_or_add(end_of(line), 0, text));
    }

    /// Cuts the main line to `plies` moves. What has notes stays as a variation; false if no move is left to hold it.
    pub fn take_back(&mut self, plies: usize) -> bool {
        let line = self.main_line();
        let (kept, dropped) = line.split_at(plies);
        let last = end_of(kept);
        let has_notes = self.nodes[last].children.len() > 1 || dropped.iter().any(|&id| self.nodes[id].has_notes());
        if has_notes && kept.is_empty() {
            return false;
        }
        let children = std::mem::take(&mut self.nodes[last].children);
        if has_notes {
            let repeated = self.nodes[last].text.clone();
            let twin = self.add(end_of(&kept[..plies - 1]), &repeated);
            self.nodes[twin].children = children;
        }
        true
    }
}
