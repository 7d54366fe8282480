//! Tiled's hexagonal and staggered maps. Pixels are worked out as its renderers do, from each tile's bounding box.

use nav_core::{Cell, Grid, Stagger};
use thimble_bake::Level;
use thimble_tests::files::{picture, read, solid};
use thimble_tests::grids::{self, noise};

const COLUMNS: u16 = 7;
const ROWS: u16 = 6;

/// A layout of tiles of 32 × 28 pixels. Only hexagons have a side.
#[derive(Clone, Copy)]
struct Map {
    stagger: Stagger,
    side: Option<u16>,
}

fn maps() -> impl Iterator<Item = Map> {
    Stagger::ALL.into_iter().flat_map(|stagger| [Some(14), None].map(|side| Map { stagger, side }))
}

fn tiles() -> impl Iterator<Item = Cell> {
    (0..ROWS).flat_map(|y| (0..COLUMNS).map(move |x| Cell::new(x, y)))
}

impl Map {
    fn is_even(self) -> bool {
        matches!(self.stagger, Stagger::EvenRows | Stagger::EvenColumns)
    }

    /// The middle of the tile in this column and row.
    fn pixel(self, [x, y]: [i32; 2]) -> [i32; 2] {
        let side = i32::from(self.side.unwrap_or(0));
        let is_shifted = |line: i32| i32::from((line & 1 == 1) != self.is_even());
        match self.stagger.shifts_columns() {
            true => [x * (32 + side) / 2 + 16, y * 28 + 14 * is_shifted(x) + 14],
            false => [x * 32 + 16 * is_shifted(y) + 16, y * (28 + side) / 2 + 14],
        }
    }

    fn centre(self, tile: Cell) -> [i32; 2] {
        self.pixel([tile.x.into(), tile.y.into()])
    }

    fn text(self, attributes: &str, inside: &str) -> String {
        let orientation = self
            .side
            .map_or("staggered\"".into(), |side| format!("hexagonal\" hexsidelength=\"{side}\""));
        let (axis, index) = (
            if self.stagger.shifts_columns() { "x" } else { "y" },
            if self.is_even() { "even" } else { "odd" },
        );
        format!(
            r#"<map orientation="{orientation} staggeraxis="{axis}" staggerindex="{index}" width="{COLUMNS}" height="{ROWS}" {attributes}
                tilewidth="32" tileheight="28"><tileset firstgid="1" tilewidth="32" tileheight="28" tilecount="1"/>{inside}</map>"#
        )
    }

    fn with_objects(self, all: &str) -> Level {
        let walls = format!(
            r#"<layer name="Walls"><data encoding="csv">{}</data></layer>"#,
            csv(|_| false)
        );
        read(
            &self.text("", &format!(r#"{walls}<objectgroup name="Things">{all}</objectgroup>"#)),
            &solid("Walls").with_solid("Things=rock"),
        )
        .unwrap()
    }
}

fn csv(is_wall: impl Fn(Cell) -> bool) -> String {
    Vec::from_iter(tiles().map(|tile| u8::from(is_wall(tile)).to_string())).join(",")
}

fn cell(level: &Level, tile: Cell) -> Cell {
    level.diamonds().map_or(tile, |diamonds| diamonds.to_cell(tile))
}

fn walls(level: &Level) -> Vec<Cell> {
    tiles().filter(|&tile| !level.is_open(cell(level, tile))).collect()
}

#[test]
fn each_tile_has_a_cell_and_steps_join_the_tiles_that_touch() {
    for map in maps() {
        let is_wall = |Cell { x, y }| noise(x.into(), y.into()).is_multiple_of(5);
        let layer =
            format!(r#"<layer name="Walls"><data encoding="csv">{}</data></layer>"#, csv(is_wall));
        let level =
            read(&map.text("", &layer), &solid("Walls")).unwrap().with_moves(nav_core::Moves::Four);
        assert_eq!(
            (level.stagger(), level.editor_size()),
            (map.side.map(|_| map.stagger), (COLUMNS, ROWS))
        );
        assert_eq!(walls(&level), Vec::from_iter(tiles().filter(|&it| is_wall(it))));
        assert_eq!(level.open_cells().count(), tiles().count() - walls(&level).len());
        for (from, to) in tiles()
            .flat_map(|from| tiles().map(move |to| (from, to)))
            .filter(|&(from, to)| !is_wall(from) && !is_wall(to))
        {
            let [dx, dy] = [0, 1].map(|axis| map.centre(from)[axis].abs_diff(map.centre(to)[axis]));
            let shares_side = if map.side.is_some() {
                (1..=32 * 32).contains(&(dx * dx + dy * dy))
            } else {
                [dx, dy] == [16, 14]
            };
            assert_eq!(
                grids::step_cost(&level, cell(&level, from), cell(&level, to)).is_some(),
                shares_side,
                "{from:?} {to:?}"
            );
            assert!(level.diamonds().is_none_or(|it| it.to_tile(cell(&level, to)) == to));
        }
    }
}

#[test]
fn a_place_is_in_the_tile_that_it_is_drawn_on() {
    for (map, offset) in
        maps().flat_map(|map| [[0, 0], [12, 1], [-12, -1], [1, 11], [-1, -11]].map(|it| (map, it)))
    {
        let point = |tile: Cell| {
            let [x, y] = [0, 1].map(|axis| map.centre(tile)[axis] + offset[axis]);
            format!(r#"<object name="{},{}" x="{x}" y="{y}"><point/></object>"#, tile.x, tile.y)
        };
        let level = map.with_objects(&String::from_iter(tiles().map(point)));
        assert_eq!(
            Vec::from_iter(level.places().map(|it| it.1)),
            Vec::from_iter(tiles().map(|it| cell(&level, it)))
        );
    }
}

#[test]
fn a_tile_object_blocks_only_the_tile_that_it_stands_on_and_a_door_holds_the_centres_in_it() {
    for (map, tile) in maps().flat_map(|map| [Cell::new(2, 2), Cell::new(3, 3)].map(|it| (map, it)))
    {
        let [x, y] = map.centre(tile);
        let rock = format!(
            r#"<object type="rock" gid="1" x="{}" y="{}" width="32" height="28"/>"#,
            x - 16,
            y + 14
        );
        assert_eq!(walls(&map.with_objects(&rock)), [tile]);
        let level = map.with_objects(&format!(
            r#"<object type="door" x="{}" y="{}" width="70" height="50"/>"#,
            x - 3,
            y - 3
        ));
        let is_held = |&tile: &Cell| {
            (x - 3..x + 67).contains(&map.centre(tile)[0])
                && (y - 3..y + 47).contains(&map.centre(tile)[1])
        };
        let mut held = Vec::from_iter(tiles().filter(is_held).map(|it| cell(&level, it)));
        held.sort();
        // A door may hang over the map's edge, where nothing is open.
        let door = level.doors().next().unwrap().iter().copied();
        assert_eq!(Vec::from_iter(door.filter(|&it| level.is_open(it))), held);
        assert_eq!(level.open_cells().count(), tiles().count());
    }
}

#[test]
fn a_thin_wall_across_the_map_does_not_leak() {
    for (map, at) in maps().flat_map(|map| (50..68).step_by(2).map(move |at| (map, at))) {
        for wall in [
            format!(r#"x="{at}" y="-50" width="2" height="500""#),
            format!(r#"x="-50" y="{at}" width="500" height="2""#),
        ] {
            let level = map.with_objects(&format!(r#"<object type="rock" {wall}/>"#));
            let [first, last] =
                [Cell::new(0, 0), Cell::new(COLUMNS - 1, ROWS - 1)].map(|it| cell(&level, it));
            assert!(level.is_open(first) && level.is_open(last), "{}", picture(&level));
            assert!(!grids::distances(&level, first).contains_key(&last), "{}", picture(&level));
        }
    }
}

#[test]
fn an_infinite_map_that_begins_on_an_odd_line_keeps_its_shape_and_a_layer_moves_by_its_offset() {
    for map in maps() {
        let (wall, place) = (Cell::new(2, 3), Cell::new(4, 2));
        let pixel = |tile: Cell| map.pixel([i32::from(tile.x) - 3, i32::from(tile.y) - 5]);
        let ([x, y], [wall_x, wall_y]) = (pixel(place), pixel(wall));
        let layer = |name: &str, offset: [i32; 2]| {
            let chunk = format!(
                r#"<chunk x="-3" y="-5" width="{COLUMNS}" height="{ROWS}">{}</chunk>"#,
                csv(|it| it == wall)
            );
            format!(
                r#"<layer name="{name}" offsetx="{}" offsety="{}"><data encoding="csv">{chunk}</data></layer>"#,
                offset[0], offset[1]
            )
        };
        let things = format!(r#"<objectgroup><object name="a" x="{x}" y="{y}"/></objectgroup>"#);
        let text = map.text(
            r#"infinite="1""#,
            &[layer("Walls", [0, -3]), layer("Moved", [x - wall_x, y - wall_y]), things].concat(),
        );
        let level = read(&text, &solid("Walls")).unwrap();
        assert_eq!(
            (level.origin(), walls(&level), level.place("a")),
            ((-3, -5), vec![wall], Some(cell(&level, place)))
        );
        assert_eq!(walls(&read(&text, &solid("Moved")).unwrap()), [place]);
    }
}

#[test]
fn a_layout_that_makes_no_sense_is_refused() {
    let text = maps().next().unwrap().text("", "");
    for (from, to, cause) in [
        ("\"y\"", "\"z\"", "`staggeraxis` is \"z\", and not y or x"),
        ("\"14\"", "\"40\"", "`hexsidelength` is 40"),
    ] {
        let why = read(&text.replace(from, to), &solid("Walls")).unwrap_err();
        assert!(why.contains(cause), "{why}");
    }
}
