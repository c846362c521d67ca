//! The sections and keys of a `variants.ini`, with their lines.

use crate::support::text::quoted;

/// What is wrong on a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub line: usize,
    pub reason: String,
}

pub struct Entry<'a> {
    pub line: usize,
    pub key: &'a str,
    pub value: &'a str,
}

impl Entry<'_> {
    pub fn fault(&self, reason: &str) -> Fault {
        Fault { line: self.line, reason: format!("key {}: {reason}", quoted(self.key)) }
    }
}

/// `[name:parent]` and what follows it.
pub struct Section<'a> {
    pub line: usize,
    pub name: &'a str,
    pub parent: Option<&'a str>,
    pub entries: Vec<Entry<'a>>,
    /// The first line that could not be read.
    pub fault: Option<Fault>,
}

/// Text before the first section is passed over, as a title.
pub fn sections(text: &str) -> Vec<Section<'_>> {
    let mut sections: Vec<Section<'_>> = Vec::new();
    for (content, line) in text.lines().flat_map(|line| line.split('\r')).zip(1..) {
        let content = content.split(['#', ';']).next().unwrap_or_default();
        let content = content.trim_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}');
        let fault = |reason: &str| Some(Fault { line, reason: format!("{} {reason}", quoted(content)) });
        if let Some(head) = content.strip_prefix('[') {
            let inside = head.strip_suffix(']');
            let (name, parent) = inside.unwrap_or(head).split_once(':').unwrap_or((inside.unwrap_or(head), ""));
            let parent = Some(parent.trim()).filter(|parent| !parent.is_empty());
            let fault = if inside.is_none() { fault("does not end in ]") } else { None };
            sections.push(Section { line, name: name.trim(), parent, entries: Vec::new(), fault });
        } else if let Some(section) = sections.last_mut().filter(|_| !content.is_empty()) {
            match content.split_once('=') {
                Some((key, value)) => {
                    section.entries.push(Entry { line, key: key.trim(), value: value.trim().trim_matches(['"', '\'']) })
                }
                None => section.fault = section.fault.take().or_else(|| fault("is not KEY = VALUE")),
            }
        }
    }
    sections
}
