//! Fields of view beside `bracket-pathfinding`'s. An iteration looks from 200 open cells, spread evenly over a map.

use std::hint::black_box;

use bracket_pathfinding::prelude::{Algorithm2D, BaseMap, FieldOfViewAlg, Point};
use criterion::{Criterion, criterion_group, criterion_main};
use nav_core::space::CellSet;
use nav_core::tactics::{FieldOfView, Viewpoint};
use nav_core::{Cell, Grid, TileMap};
use thimble_bake::Level;
use thimble_tests::data;

struct Peer<'a>(&'a Level);

impl BaseMap for Peer<'_> {
    fn is_opaque(&self, index: usize) -> bool {
        self.0.tiles().get(index) != Some(&true)
    }
}

impl Algorithm2D for Peer<'_> {
    fn dimensions(&self) -> Point {
        Point::new(self.0.width(), self.0.height())
    }
}

fn fov(criterion: &mut Criterion) {
    for (name, radius) in [("den312d", 7), ("den312d", 20), ("lak303d", 7), ("lak303d", 60)] {
        let level = Level::read(data::folder("grids").join(format!("{name}.map"))).unwrap();
        let eyes = Vec::from_iter(level.open_cells().step_by(level.open_cells().count() / 200));
        let tiles = TileMap::new(level.tiles(), level.width(), |&is_open| is_open);
        let (mut view, mut seen) = (FieldOfView::<60>::new(), CellSet::<7, 200>::new());
        let mut thimble = |eye: Cell, counts: bool| {
            seen.clear();
            view.find(&tiles, Viewpoint::new(eye, radius), &mut seen).unwrap();
            if counts { seen.iter().count() } else { black_box(&seen).row(eye.y).len() }
        };
        let peer = |eye: Cell, kind: FieldOfViewAlg| {
            kind.field_of_view_set(Point::new(eye.x, eye.y), radius.into(), &Peer(&level)).len()
        };
        let kinds = [
            ("bracket-symmetric", FieldOfViewAlg::SymmetricShadowcasting),
            ("bracket-recursive", FieldOfViewAlg::RecursiveShadowcasting),
        ];

        // The peer's circle is half a cell larger, and its corners differ, so only the sizes of the views are compared.
        let ours: usize = eyes.iter().map(|&eye| thimble(eye, true)).sum();
        let mut group = criterion.benchmark_group(format!("fov/{name}-{radius}"));
        group.bench_function("thimble", |it| {
            it.iter(|| eyes.iter().map(|&eye| thimble(eye, false)).sum::<usize>())
        });
        for (contender, kind) in kinds {
            let all = || eyes.iter().map(|&eye| peer(eye, kind)).sum::<usize>();
            assert!(
                ours.abs_diff(all()) * 5 < ours,
                "{contender} sees {} cells, and Thimble {ours}",
                all()
            );
            group.bench_function(contender, |it| it.iter(all));
        }
    }
}

criterion_group!(benches, fov);
criterion_main!(benches);
