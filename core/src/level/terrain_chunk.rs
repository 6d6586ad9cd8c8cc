//! One chunk of one terrain layer: two bytes a cell, and eight more only where the ground is not at height 0.

use ustr::Ustr;

use crate::catalog::Tile;
use crate::grid::CHUNK_AREA;

/// What is on a cell, apart from its heights.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cover {
    pub terrain: Option<Ustr>,
    /// A stamped tile, which shows in place of the terrain's own.
    pub tile: Option<Tile>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TerrainCell {
    pub terrain: Option<Ustr>,
    /// In height steps: NW, NE, SE, SW. Only the ground layer has any.
    pub heights: [i16; 4],
    pub tile: Option<Tile>,
}

impl Cover {
    pub fn is_empty(&self) -> bool {
        self.terrain.is_none() && self.tile.is_none()
    }
}

impl TerrainCell {
    pub fn cover(&self) -> Cover {
        Cover { terrain: self.terrain, tile: self.tile }
    }
}

#[derive(Clone, Debug)]
pub struct TerrainChunk {
    /// Distinct, with the empty cover first. Some may be unused.
    covers: Vec<Cover>,
    cells: [u16; CHUNK_AREA],
    heights: Option<Box<[[i16; 4]; CHUNK_AREA]>>,
}

impl Default for TerrainChunk {
    fn default() -> Self {
        Self { covers: vec![Cover::default()], cells: [0; CHUNK_AREA], heights: None }
    }
}

impl TerrainChunk {
    /// `covers` are distinct, with the empty one first.
    #[cfg(feature = "maps")]
    pub(crate) fn from_numbers(covers: Vec<Cover>, cells: [u16; CHUNK_AREA]) -> Self {
        Self { covers, cells, heights: None }
    }

    /// What the numbers of [`TerrainChunk::cells`] stand for; 0 is an empty cell.
    pub fn covers(&self) -> &[Cover] {
        &self.covers
    }

    pub fn cells(&self) -> &[u16; CHUNK_AREA] {
        &self.cells
    }

    #[inline]
    pub fn heights(&self, index: usize) -> [i16; 4] {
        self.heights.as_ref().map_or([0; 4], |heights| heights[index])
    }

    #[inline]
    pub fn get(&self, index: usize) -> TerrainCell {
        let Cover { terrain, tile } = self.covers[usize::from(self.cells[index])];
        TerrainCell { terrain, heights: self.heights(index), tile }
    }

    pub fn has_heights(&self) -> bool {
        self.heights.iter().flat_map(|heights| heights.iter()).any(|cell| *cell != [0; 4])
    }

    pub fn is_empty(&self) -> bool {
        self.cells == [0; CHUNK_AREA]
    }

    pub fn set(&mut self, index: usize, value: TerrainCell) {
        if self.covers.len() > 2 * CHUNK_AREA {
            self.compact();
        }
        let number = self.number_of(value.cover());
        self.set_number(index, number);
        if number != 0 && value.heights != self.heights(index) {
            self.heights.get_or_insert_with(|| Box::new([[0; 4]; CHUNK_AREA]))[index] = value.heights;
        }
    }

    /// Numbers last until the next [`TerrainChunk::set`] or [`TerrainChunk::compact`].
    pub(crate) fn number_of(&mut self, cover: Cover) -> u16 {
        let known = self.covers.iter().position(|known| *known == cover);
        known.unwrap_or_else(|| {
            self.covers.push(cover);
            self.covers.len() - 1
        }) as u16
    }

    /// An empty cell loses its heights.
    #[inline]
    pub(crate) fn set_number(&mut self, index: usize, number: u16) {
        self.cells[index] = number;
        if let (0, Some(heights)) = (number, &mut self.heights) {
            heights[index] = [0; 4];
        }
    }

    /// Drops what no cell uses.
    pub(crate) fn compact(&mut self) {
        let mut numbers = vec![0; self.covers.len()];
        self.cells.iter().for_each(|&number| numbers[usize::from(number)] = 1);
        if numbers[1..].contains(&0) {
            let old = std::mem::replace(&mut self.covers, vec![Cover::default()]);
            numbers[0] = 0;
            for (number, cover) in numbers.iter_mut().zip(old).filter(|(used, _)| **used == 1) {
                *number = self.covers.len() as u16;
                self.covers.push(cover);
            }
            self.cells.iter_mut().for_each(|cell| *cell = numbers[usize::from(*cell)]);
        }
        self.heights.take_if(|heights| heights.iter().all(|cell| *cell == [0; 4]));
    }
}

impl PartialEq for TerrainChunk {
    fn eq(&self, other: &Self) -> bool {
        (0..CHUNK_AREA).all(|index| self.get(index) == other.get(index))
    }
}
