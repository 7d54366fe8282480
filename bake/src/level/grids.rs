//! Bakes a level as a grid, and gives its fingerprint.

use nav_core::space::Node;
use nav_core::{BakedGrid, BitGrid, Cell, Grid, Hexagons, WeightedGrid};

use super::{Feature, Level};
use crate::{Error, envelope};

impl Level {
    /// The bytes of a [`BakedGrid`] or, if it has hexagons, for [`Hexagons::open`]. Teleporters come as [`constants`](Self::constants).
    ///
    /// # Panics
    ///
    /// If the level has weights, which only [`bake_weighted_grid`](Self::bake_weighted_grid) keeps.
    #[track_caller]
    pub fn bake_grid(&self) -> Vec<u8> {
        if let Err(why) = self.refuse(&[Feature::Weights], "a plain grid") {
            panic!("{why}");
        }
        self.bake_walls(self.fingerprint())
    }

    /// The bytes of a [`WeightedGrid`], which has an [`open_hexagons`](WeightedGrid::open_hexagons) too.
    pub fn bake_weighted_grid(&self) -> Vec<u8> {
        let mut body = Vec::new();
        envelope::section(&mut body, self.bake_walls(self.fingerprint()));
        envelope::section(&mut body, self.cells().map(|cell| self.weight(cell)));
        let layout = self.stagger().map_or(WeightedGrid::LAYOUT, |_| WeightedGrid::HEXAGONS_LAYOUT);
        envelope::seal(layout, self.fingerprint(), &body)
    }

    /// The bytes of a [`BitGrid`].
    ///
    /// # Panics
    ///
    /// Where [`try_bake_bit_grid`](Self::try_bake_bit_grid) refuses the level.
    #[track_caller]
    pub fn bake_bit_grid(&self) -> Vec<u8> {
        match self.try_bake_bit_grid() {
            Ok(bytes) => bytes,
            Err(why) => panic!("{why}"),
        }
    }

    /// The same, or an error if the level has hexagons, weights or teleporters.
    pub fn try_bake_bit_grid(&self) -> Result<Vec<u8>, Error> {
        self.refuse(
            &[Feature::Hexagons, Feature::Weights, Feature::Teleporters],
            "jump point search",
        )?;
        let mut body = self.header();
        body.extend(self.bitmap(self.height, self.width, Cell::new));
        body.extend(self.bitmap(self.width, self.height, |y, x| Cell::new(x, y)));
        Ok(envelope::seal(BitGrid::LAYOUT, self.fingerprint(), &body))
    }

    /// The number that all data baked from this level shares. It stands for the open cells, the moves or the
    /// hexagons' layout, the weights and the teleporters.
    pub fn fingerprint(&self) -> u32 {
        let mut all = self.grid_body();
        if self.has_weights() {
            all.extend(self.open_cells().map(|cell| self.weight(cell)));
        }
        for teleporter in self.teleporters() {
            let (from, to) = teleporter.ends();
            all.extend(
                [from.key(), to.key(), teleporter.cost().0].map(u32::to_le_bytes).as_flattened(),
            );
        }
        envelope::fingerprint(&all)
    }

    /// The open cells as a [`BakedGrid`], for data that carries the rest of the level beside them.
    pub(crate) fn bake_walls(&self, fingerprint: u32) -> Vec<u8> {
        let layout = self.stagger().map_or(BakedGrid::LAYOUT, |_| Hexagons::LAYOUT);
        envelope::seal(layout, fingerprint, &self.grid_body())
    }

    /// So many lines of that length, a bit for each cell, with a solid margin.
    pub(crate) fn bitmap(
        &self,
        lines: u16,
        length: u16,
        cell: fn(u16, u16) -> Cell,
    ) -> impl Iterator<Item = u8> {
        // The lines begin one before the first.
        let bytes = (0..lines + 2).flat_map(move |line| {
            (0..=length / 8).map(move |byte| {
                let is_open = |bit| self.is_open(cell(8 * byte + bit, line.wrapping_sub(1)));
                (0..8).fold(0, |bits, bit| bits | u8::from(is_open(bit)) << bit)
            })
        });
        [0; 4].into_iter().chain(bytes).chain([0; 4])
    }

    fn header(&self) -> Vec<u8> {
        envelope::grid_header(self.width, self.height, envelope::rule(self.moves()))
    }

    fn grid_body(&self) -> Vec<u8> {
        let mut body =
            Vec::from_iter(self.stagger().map(|it| it as u8).into_iter().chain(self.header()));
        for strip in 0..self.width.div_ceil(4) {
            // Both the rows and the columns begin one before the first.
            body.extend((0..self.height + 2).map(|row| {
                let cell =
                    |bit: u16| Cell::new((4 * strip + bit).wrapping_sub(1), row.wrapping_sub(1));
                (0..6).fold(0, |byte, bit| byte | u8::from(self.is_open(cell(bit))) << bit)
            }));
        }
        body
    }
}
