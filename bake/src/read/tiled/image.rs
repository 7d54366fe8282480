//! Where a tile's image is drawn, in a layer or as an object, and so which ground it stands on.

use std::rc::Rc;

use super::super::LargeTiles;
use super::super::oversize::Oversize;
use super::super::shape::{Position, SLACK, Shape};
use super::super::sheet::{Colliders, Labels, Thing};
use super::project::Project;
use super::projection::{Orientation, Projection, sum};
use super::tileset::{Tile, Tileset};

/// The bits of a tile's number that mirror it from left to right, from top to bottom, and along its diagonal.
const FLIPS: [u32; 2] = [1 << 31, 1 << 30];
const DIAGONAL_FLIP: u32 = 1 << 29;

/// One of a tileset's tiles, as it was placed.
#[derive(Clone)]
pub(super) struct Image {
    pub(super) tileset: Rc<Tileset>,
    pub(super) id: u32,
    /// In the map. A template's tileset need not be one of the map's.
    pub(super) number: Option<u32>,
    pub(super) flips: u32,
}

impl Image {
    pub(super) fn tile(&self) -> Option<&Tile> {
        self.tileset.tiles.get(&self.id)
    }

    fn size(&self, projection: &Projection) -> Position {
        self.tileset.image_size(self.id).unwrap_or(projection.tile)
    }

    /// Where each of its pixels lands when it fills a frame of that size, from the frame's top left corner.
    fn in_frame(
        &self,
        frame: Position,
        projection: &Projection,
    ) -> impl Fn(Position) -> Position + use<> {
        let (size, offset, flips) = (self.size(projection), self.tileset.offset, self.flips);
        let scale = [0, 1].map(|axis| frame[axis] / size[axis]);
        let scale = if self.tileset.keeps_aspect { [scale[0].min(scale[1]); 2] } else { scale };
        move |pixel| {
            let [x, y] = [0, 1].map(|axis| (pixel[axis] - size[axis] / 2.0) * scale[axis]);
            // Laid on its side, it keeps its bottom left corner.
            let (from_middle, lift) = if flips & DIAGONAL_FLIP == 0 {
                ([x, y], 0.0)
            } else {
                ([y, x], (frame[1] - frame[0]) / 2.0)
            };
            [0, 1].map(|axis| {
                let side = if flips & FLIPS[axis] == 0 { 1.0 } else { -1.0 };
                frame[axis] / 2.0 + lift + offset[axis] * scale[axis] + side * from_middle[axis]
            })
        }
    }

    /// With `place`, which takes the image's pixels to cells.
    fn thing(
        &self,
        projection: &Projection,
        place: impl Fn(Position) -> Position + 'static,
    ) -> Thing {
        let all = self.tile().map(|tile| tile.colliders.clone()).filter(|all| !all.is_empty());
        // Just under a pixel.
        let slack = (0.99 / projection.tile[0].max(projection.tile[1])).clamp(SLACK, 0.125);
        Thing {
            labels: Labels { number: self.number.map(Into::into), ..Labels::default() },
            colliders: all.map(|all| Colliders { all, place: Box::new(place), slack }),
            unread: self.tileset.unread.clone(),
            ..Thing::default()
        }
    }

    /// The tile in a layer, in cells from the one that it is painted in. It hangs from that cell's bottom left corner.
    pub(super) fn painted(
        &self,
        projection: Projection,
        project: &Project,
        large: Option<LargeTiles>,
    ) -> Thing {
        let size = self.size(&projection);
        let frame = if self.tileset.fits_grid { projection.tile } else { size };
        let foot = match projection.orientation {
            _ if projection.has_diamonds() => [-projection.tile[0] / 2.0, projection.tile[1]],
            _ => projection.on_screen([0.0, 1.0]),
        };
        let in_frame = self.in_frame(frame, &projection);
        let place =
            move |pixel| projection.shift(sum([foot[0], foot[1] - frame[1]], in_frame(pixel)));
        // On any other map, what stands out of its cell is its height.
        let is_flat =
            projection.orientation == Orientation::Orthogonal && large != Some(LargeTiles::Cell);
        let drawn = Shape::rectangle([0.0; 2], size).moved(&place);
        let [(left, width), (top, height)] =
            [0, 1].map(|axis| if is_flat { whole_cells(drawn.bounds(axis)) } else { (0.0, 1.0) });
        // An offset that leaves a large image over its own cell is there to line the art up with that.
        let is_over_its_cell =
            (left..left + width).contains(&0.0) && (top..top + height).contains(&0.0);
        let is_upright = self.tileset.offset != [0.0; 2] && is_over_its_cell;
        let oversize =
            Oversize { pixels: frame, square: Shape::rectangle([0.0; 2], [1.0; 2]), is_upright };
        let thing = self.thing(&projection, place);
        let labels = self.tile().map(|tile| tile.labels(project)).unwrap_or_default();
        Thing {
            labels: Labels { number: thing.labels.number, ..labels },
            outline: Shape::rectangle([left, top], [width, height]),
            oversize: (width * height > 1.0 && large.is_none()).then_some(oversize),
            ..thing
        }
    }

    /// The tile as an object of that size in pixels. `on_map` takes cells from its position to the level's.
    pub(super) fn placed(
        &self,
        size: Position,
        projection: Projection,
        on_map: impl Fn(Position) -> Position + 'static,
    ) -> Thing {
        let own = self.size(&projection);
        let frame = [0, 1].map(|axis| if size[axis] == 0.0 { own[axis] } else { size[axis] });
        let is_isometric = projection.orientation == Orientation::Isometric;
        let alignment = match self.tileset.alignment.as_str() {
            "" | "unspecified" if is_isometric => "bottom",
            "" | "unspecified" => "bottomleft",
            alignment => alignment,
        };
        let corner =
            [(0, "left", "right"), (1, "top", "bottom")].map(|(axis, before, after)| match () {
                () if alignment.contains(before) => 0.0,
                () if alignment.contains(after) => -frame[axis],
                () => -frame[axis] / 2.0,
            });
        let offset = [0, 1].map(|axis| self.tileset.offset[axis] * frame[axis] / own[axis]);
        let outline = match projection.has_diamonds() {
            true => upright(sum(corner, [frame[0] / 2.0, frame[1]]), frame, offset, &projection),
            false => Shape::rectangle(sum(corner, offset), frame).moved(|at| projection.cells(at)),
        };
        let (outline, in_frame) = (outline.moved(&on_map), self.in_frame(frame, &projection));
        let place = move |pixel| on_map(projection.shift(sum(corner, in_frame(pixel))));
        Thing { outline, ..self.thing(&projection, place) }
    }
}

/// The first and the number of the cells whose centres lie between two positions. If there is none, it is the one
/// in the middle. A tie goes to cell 0.
fn whole_cells((low, high): (f64, f64)) -> (f64, f64) {
    let (first, end) = ((low - 0.5 + SLACK).ceil(), (high - 0.5 - SLACK).ceil());
    let middle = low.midpoint(high) - 0.5;
    if first < end {
        (first, end - first)
    } else {
        ((middle - SLACK.copysign(middle)).round(), 1.0)
    }
}

/// On an isometric map, an object stands on the square whose lowest corner is the middle of its foot. An offset that
/// leaves that square inside the image only lines the art up with it.
fn upright(foot: Position, frame: Position, offset: Position, projection: &Projection) -> Shape {
    let spare = [0, 1].map(|axis| frame[axis] - projection.tile[axis]);
    let lines_up = offset[0].abs() <= spare[0] / 2.0 && (0.0..=spare[1]).contains(&offset[1]);
    let lowest = projection.shift(if lines_up { foot } else { sum(foot, offset) });
    Shape::rectangle(sum(lowest, [-1.0; 2]), [1.0; 2])
}
