//! Terrain that is drawn as a colour or a repeating texture, and the ground under tiles.

use glam::Vec2;
use ustr::Ustr;

use super::borders::{Cut, cut};
use super::canvas::{Canvas, Coat, SQUARE, Vertex, merged};
use super::relief::Facet;
use super::{LayerSite, MARGIN, Site};
use crate::catalog::{Catalog, TileSet};
use crate::grid::{CHUNK_AREA, Cell, ChunkPos, Rect};
use crate::model::{Alpha, Color, Filter, Material, Texture, Wrap};
use crate::terrain::laid::commonest;

/// What stands in for a terrain or tile that no kit defines.
pub(super) const UNKNOWN: Color = Color::rgb(214, 72, 170);

/// The plain terrain of each cell in and around a chunk, by number. 0 is none.
pub(super) struct Plain<'a> {
    site: &'a Site<'a>,
    pub layer: &'a LayerSite,
    ids: Vec<Option<Ustr>>,
    /// In the order of the layer's patch.
    cells: Vec<u16>,
}

/// A coat, and how many cells one repeat of its texture covers.
type Look = Option<(Coat, f32)>;

fn set_of(catalog: &Catalog, terrain: Ustr) -> Option<&TileSet> {
    let lists_it = |set: &&TileSet| set.spec.terrains.iter().any(|&own| catalog.terrain_id(own) == terrain);
    catalog.tile_sets().iter().map(AsRef::as_ref).filter(|set| !set.table.is_empty()).find(lists_it)
}

impl<'a> Plain<'a> {
    pub fn of(site: &'a Site, layer: &'a LayerSite) -> Self {
        let (catalog, patch, mut ids) = (site.view.catalog(), &layer.patch, vec![None]);
        let mut number = |id: Option<Ustr>| {
            ids.iter().position(|&known| known == id).unwrap_or_else(|| {
                ids.push(id);
                ids.len() - 1
            }) as u16
        };
        let sets: Vec<_> = patch.covers.iter().map(|cover| set_of(catalog, cover.terrain?)).collect();
        let alone = patch.covers.iter().zip(&sets).map(|(cover, set)| match set {
            Some(set) => set.spec.under.map(|id| catalog.terrain_id(id)).or(cover.terrain.filter(|_| layer.is_ground)),
            None => cover.terrain,
        });
        let numbers: Vec<u16> = alone.map(&mut number).collect();
        let mut cells: Vec<u16> = patch.cells.iter().map(|&cover| numbers[usize::from(cover)]).collect();
        // A road runs over whatever it passes through.
        if layer.is_ground && sets.iter().any(Option::is_some) {
            let is_tiled = |cell: &Cell| sets[usize::from(patch.cells[patch.index(*cell)])].is_some();
            for cell in site.rect.grown(MARGIN - 1).cells().filter(is_tiled) {
                let around = Rect::of(cell).grown(1).cells().filter(|other| !is_tiled(other));
                if let Some(id) = commonest(around.filter_map(|other| patch.cover(other).terrain)) {
                    cells[patch.index(cell)] = number(Some(id));
                }
            }
        }
        Self { site, layer, ids, cells }
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> u16 {
        self.cells[self.layer.patch.index(cell)]
    }

    pub fn id(&self, number: u16) -> Option<Ustr> {
        self.ids[usize::from(number)]
    }

    /// Cliffs and the edge of the ground are square, so the borders at them are too.
    pub fn may_round(&self, intersection: Cell) -> bool {
        let is_inland = || intersection.around_corner().cells().all(|cell| self.at(cell) != 0);
        self.site.relief.is_joined(intersection) && (!self.layer.is_ground || is_inland())
    }

    /// `hidden` says, for each cell of the chunk, whether its tile covers it.
    pub fn draw(&self, hidden: &[bool], canvas: &mut Canvas) {
        let looks: Vec<Look> = self.ids.iter().map(|&id| Some(self.look(id?, canvas))).collect();
        let mut flat = vec![None; CHUNK_AREA];
        for cell in self.site.rect.cells().filter(|&cell| !hidden[ChunkPos::index_of(cell)]) {
            let (own, facet) = (self.at(cell), self.site.relief.facet(cell));
            // Any cut corner has another terrain to its east or west.
            let is_inside = [-1, 1].iter().all(|&x| self.at(cell + Cell::new(x, 0)) == own);
            let cuts = if is_inside { [const { None }; 4] } else { [0, 1, 2, 3].map(|corner| cut(self, cell, corner)) };
            if facet.is_flat() && cuts.iter().all(Option::is_none) {
                flat[ChunkPos::index_of(cell)] = (own != 0).then_some((own, facet.heights[0]));
            } else {
                draw_cell(canvas, &facet, &looks, own, &cuts);
            }
        }
        for (rect, (own, height)) in merged(self.site.rect, flat) {
            let size = rect.size().corner();
            fill(canvas, looks[usize::from(own)], &Facet::level(rect.min, height), size, &SQUARE.map(|it| it * size));
        }
    }

    fn look(&self, id: Ustr, canvas: &mut Canvas) -> (Coat, f32) {
        let (catalog, spec) = (self.site.view.catalog(), self.site.view.catalog().terrain(id));
        let color = spec.map_or(UNKNOWN, |spec| spec.color);
        let alpha = if color.is_opaque() { Alpha::Opaque } else { Alpha::Blend };
        let material = match catalog.texture(id).and_then(|file| file.asset()) {
            Some(image) => {
                let texture = Some(Texture { image, filter: Filter::Linear, wrap: [Wrap::Repeat; 2] });
                Material { texture, ..Material::default() }
            }
            None => Material { color: color.to_linear(), alpha, ..Material::default() },
        };
        (canvas.coat(self.layer.stratum, &material), spec.map_or(1.0, |spec| spec.texture_cells))
    }
}

fn draw_cell(canvas: &mut Canvas, facet: &Facet, looks: &[Look], own: u16, cuts: &[Option<Cut>; 4]) {
    let (mut outline, mut is_convex) = (smallvec::SmallVec::<Vec2, 20>::new(), true);
    for (&corner, cut) in SQUARE.iter().zip(cuts) {
        let Some(Cut { taker, curve }) = cut else {
            outline.push(corner);
            continue;
        };
        curve
            .windows(2)
            .for_each(|it| fill(canvas, looks[usize::from(*taker)], facet, Vec2::ONE, &[corner, it[1], it[0]]));
        outline.extend(curve.iter().copied());
        is_convex &= curve.windows(3).all(|it| (it[1] - it[0]).perp_dot(it[2] - it[1]) >= 0.0);
    }
    outline.dedup();
    if is_convex {
        return fill(canvas, looks[usize::from(own)], facet, Vec2::ONE, &outline);
    }
    for (&a, &b) in outline.iter().zip(outline.iter().cycle().skip(1)).filter(|(a, b)| a != b) {
        fill(canvas, looks[usize::from(own)], facet, Vec2::ONE, &[Vec2::splat(0.5), a, b]);
    }
}

fn fill(canvas: &mut Canvas, look: Look, facet: &Facet, size: Vec2, outline: &[Vec2]) {
    let Some((coat, repeat)) = look else { return };
    // Whole repeats are dropped, to keep the texture sharp far from the origin.
    let start = (facet.cell.corner().as_dvec2() / f64::from(repeat)).fract_gl().as_vec2();
    canvas.surface(coat, facet, size, outline.iter().map(|&within| Vertex::new(within, start + within / repeat)));
}
