//! One tier's numbering, and its finished values.

use std::cmp::Ordering;
use std::ops::Range;
use std::path::Path;

use bytes::Bytes;
use rustc_hash::FxHashMap;

use super::{Numbering, Slice, Spot, TableValue, Tiering, file};
use crate::solve::{Census, Error, Limit};
use crate::support::cpu::{prefer_large_pages, prefetch};

/// An empty vector with room for `length` items, if the system has it.
pub fn reserve<T>(length: u64) -> Option<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(usize::try_from(length).ok()?).ok()?;
    prefer_large_pages(&mut items);
    Some(items)
}

/// Where one slice lies in its tier.
pub struct SliceRange {
    pub slice: Slice,
    numbering: Box<dyn Numbering>,
    range: Range<usize>,
}

impl SliceRange {
    #[inline(always)]
    pub fn index(&self, spot: Spot) -> usize {
        self.range.start + self.numbering.index(spot.pieces)
    }
}

/// The numberings of a tier's slices, end to end.
pub struct TierLayout {
    pub parts: Vec<SliceRange>,
    part_of: FxHashMap<Slice, usize>,
    pub size: usize,
}

impl TierLayout {
    pub fn new(tiering: &dyn Tiering, slices: &[Slice]) -> Result<TierLayout, Limit> {
        let mut parts = Vec::new();
        let mut size: usize = 0;
        for &slice in slices {
            let numbering = tiering.numbering(slice);
            let start = size;
            let length = usize::try_from(numbering.size()).map_err(|_| Limit::Memory)?;
            size = start.checked_add(length).ok_or(Limit::Memory)?;
            parts.push(SliceRange { slice, numbering, range: start..size });
        }
        Ok(TierLayout { parts, part_of: slices.iter().copied().zip(0..).collect(), size })
    }

    /// The part that holds `slice`, if it is in this tier.
    #[inline(always)]
    pub fn part(&self, slice: Slice) -> Option<&SliceRange> {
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
pub struct TierTable {
    pub layout: TierLayout,
    palette: Vec<TableValue>,
    /// In memory if the table was built in this run, and else mapped from its file.
    low: Bytes,
    high: Bytes,
}

impl TierTable {
    pub fn new(layout: TierLayout, values: impl Iterator<Item = TableValue>) -> Result<TierTable, Limit> {
        let size = layout.size as u64;
        let mut palette = Vec::new();
        let mut low = reserve(size).ok_or(Limit::Memory)?;
        let mut high = Vec::new();
        let mut places = vec![u16::MAX; 1 << 16];
        for value in values {
            let place = &mut places[usize::from(value.0.cast_unsigned())];
            if *place == u16::MAX {
                *place = palette.len() as u16;
                palette.push(value);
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
        Ok(TierTable { layout, palette, low: low.into(), high: high.into() })
    }

    /// The first slice, which names the tier.
    pub fn tier(&self) -> Slice {
        self.layout.parts[0].slice
    }

    pub fn bytes(&self) -> u64 {
        (self.low.len() + self.high.len()) as u64
    }

    #[inline(always)]
    fn place(&self, index: usize) -> usize {
        usize::from(self.low[index]) | self.high.get(index).map_or(0, |&high| usize::from(high) << 8)
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> TableValue {
        self.palette[self.place(index)]
    }

    #[inline(always)]
    pub fn prefetch(&self, index: usize) {
        prefetch(&self.low[index]);
    }

    pub fn census(&self, part: &SliceRange, name: String, is_scored: bool) -> Census {
        let mut census = Census { slice: name, ..Census::default() };
        for index in part.range.clone() {
            let value = self.get(index);
            if value == TableValue::VOID {
                continue;
            }
            let plies = value.proved(is_scored).plies();
            match value.cmp(&TableValue::DRAW) {
                Ordering::Equal => census.draws += 1,
                Ordering::Greater => {
                    census.wins += 1;
                    census.longest_win = census.longest_win.max(plies);
                }
                Ordering::Less => {
                    census.losses += 1;
                    census.longest_loss = census.longest_loss.max(plies);
                }
            }
        }
        census
    }

    pub fn save(&self, path: &Path, label: &str) -> Result<(), Error> {
        let palette: Vec<u8> = self.palette.iter().flat_map(|value| value.0.to_le_bytes()).collect();
        Ok(file::write(path, label, &[&[&palette], &[&self.low], &[&self.high]])?)
    }

    pub fn load(layout: TierLayout, path: &Path, label: &str) -> Result<TierTable, Error> {
        let [palette, low, high] = file::read(path, label)?;
        let palette = palette.as_chunks().0.iter().map(|&bytes| TableValue(i16::from_le_bytes(bytes))).collect();
        let table = TierTable { layout, palette, low, high };
        let size = table.layout.size;
        let is_whole = table.low.len() == size
            && (table.high.is_empty() || table.high.len() == size)
            && (0..size).all(|index| table.place(index) < table.palette.len());
        if is_whole { Ok(table) } else { Err(file::damaged(path, "its values do not fit the tier")) }
    }
}
