//! One tier's numbering, and its finished values.

use std::ops::Range;
use std::path::Path;

use bytes::Bytes;
use rustc_hash::FxHashMap;

use super::{Entry, Numbering, Slice, Spot, Tiering, file};
use crate::solve::{Census, Error, Limit};
use crate::support::cpu::{prefer_large_pages, prefetch};

/// An empty vector with room for `length` items, if the system has it.
pub fn reserve<T>(length: u64) -> Option<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(usize::try_from(length).ok()?).ok()?;
    prefer_large_pages(&mut items);
    Some(items)
}

pub struct Part {
    pub slice: Slice,
    numbering: Box<dyn Numbering>,
    range: Range<usize>,
}

impl Part {
    #[inline(always)]
    pub fn index(&self, spot: Spot) -> usize {
        self.range.start + self.numbering.index(spot.pieces)
    }
}

/// The numberings of a tier's slices, end to end.
pub struct Layout {
    pub parts: Vec<Part>,
    part_of: FxHashMap<Slice, usize>,
    pub size: usize,
}

impl Layout {
    pub fn new(tiering: &dyn Tiering, slices: &[Slice]) -> Result<Layout, Limit> {
        let mut layout = Layout { parts: Vec::new(), part_of: slices.iter().copied().zip(0..).collect(), size: 0 };
        for &slice in slices {
            let (numbering, start) = (tiering.numbering(slice), layout.size);
            let end = usize::try_from(numbering.size()).ok().and_then(|size| size.checked_add(start));
            layout.size = end.ok_or(Limit::Memory)?;
            layout.parts.push(Part { slice, numbering, range: start..layout.size });
        }
        Ok(layout)
    }

    /// The part that holds `slice`, if it is in this tier.
    #[inline(always)]
    pub fn part(&self, slice: Slice) -> Option<&Part> {
        match &self.parts[..] {
            parts @ ([_] | [_, _]) => parts.iter().find(|part| part.slice == slice),
            parts => self.part_of.get(&slice).map(|&part| &parts[part]),
        }
    }

    #[inline(always)]
    pub fn spot(&self, index: usize) -> Option<Spot> {
        let part = &self.parts[self.parts.partition_point(|part| part.range.end <= index)];
        Some(Spot { slice: part.slice, pieces: part.numbering.pieces(index - part.range.start)? })
    }
}

/// Each value is a place in the palette, of one byte unless the tier has over 256 different values.
pub struct Table {
    pub layout: Layout,
    palette: Vec<Entry>,
    /// In memory if the table was built in this run, and else mapped from its file.
    low: Bytes,
    high: Bytes,
}

impl Table {
    pub fn new(layout: Layout, entries: impl Iterator<Item = Entry>) -> Result<Table, Limit> {
        let size = layout.size as u64;
        let mut palette = Vec::new();
        let mut low = reserve(size).ok_or(Limit::Memory)?;
        let mut high = Vec::new();
        let mut places = vec![u16::MAX; 1 << 16];
        for entry in entries {
            let place = &mut places[usize::from(entry.0.cast_unsigned())];
            if *place == u16::MAX {
                *place = palette.len() as u16;
                palette.push(entry);
                if *place == 256 {
                    high = reserve(size).ok_or(Limit::Memory)?;
                    high.resize(low.len(), 0);
                }
            }
            low.push(*place as u8);
            if palette.len() > 256 {
                high.push((*place >> 8) as u8);
            }
        }
        Ok(Table { layout, palette, low: low.into(), high: high.into() })
    }

    pub fn bytes(&self) -> u64 {
        (self.low.len() + self.high.len()) as u64
    }

    #[inline(always)]
    fn place(&self, index: usize) -> usize {
        usize::from(self.low[index]) | self.high.get(index).map_or(0, |&high| usize::from(high) << 8)
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Entry {
        self.palette[self.place(index)]
    }

    #[inline(always)]
    pub fn prefetch(&self, index: usize) {
        prefetch(&self.low[index]);
    }

    pub fn census(&self, part: &Part, name: String, is_scored: bool) -> Census {
        let mut census = Census { slice: name, ..Census::default() };
        for entry in part.range.clone().map(|index| self.get(index)).filter(|&entry| entry != Entry::VOID) {
            let plies = entry.proved(is_scored).plies();
            match entry.0 {
                0 => census.draws += 1,
                1.. => (census.wins, census.longest_win) = (census.wins + 1, census.longest_win.max(plies)),
                _ => (census.losses, census.longest_loss) = (census.losses + 1, census.longest_loss.max(plies)),
            }
        }
        census
    }

    pub fn save(&self, path: &Path, label: &str) -> Result<(), Error> {
        let palette: Vec<u8> = self.palette.iter().flat_map(|entry| entry.0.to_le_bytes()).collect();
        Ok(file::write(path, label, &[&palette, &self.low, &self.high])?)
    }

    pub fn load(layout: Layout, path: &Path, label: &str) -> Result<Table, Error> {
        let [palette, low, high] = file::read(path, label)?;
        let palette = palette.as_chunks().0.iter().map(|&bytes| Entry(i16::from_le_bytes(bytes))).collect();
        let table = Table { layout, palette, low, high };
        let size = table.layout.size;
        let is_whole = table.low.len() == size
            && (table.high.is_empty() || table.high.len() == size)
            && (0..size).all(|index| table.place(index) < table.palette.len());
        if is_whole { Ok(table) } else { Err(file::damaged(path, "its values do not fit the tier")) }
    }
}
