//! The road map of Romania from Russell and Norvig's "Artificial Intelligence: A Modern Approach":
//! a small graph whose nodes are numbered.

use nav_core::{Cost, Space};

/// Each city, and its distance from Bucharest as the crow flies.
#[rustfmt::skip]
pub(crate) const CITIES: [(&str, u32); 20] = [
    ("Arad", 366), ("Bucharest", 0), ("Craiova", 160), ("Drobeta", 242), ("Eforie", 161),
    ("Fagaras", 176), ("Giurgiu", 77), ("Hirsova", 151), ("Iasi", 226), ("Lugoj", 244),
    ("Mehadia", 241), ("Neamt", 234), ("Oradea", 380), ("Pitesti", 100), ("Rimnicu Vilcea", 193),
    ("Sibiu", 253), ("Timisoara", 329), ("Urziceni", 80), ("Vaslui", 199), ("Zerind", 374),
];
pub(crate) const ARAD: u8 = 0;
pub(crate) const BUCHAREST: u8 = 1;

/// Two cities, and the kilometres between them.
#[rustfmt::skip]
const ROADS: [(u8, u8, u32); 23] = [
    (0, 15, 140), (0, 16, 118), (0, 19, 75), (1, 5, 211), (1, 6, 90), (1, 13, 101), (1, 17, 85),
    (2, 3, 120), (2, 13, 138), (2, 14, 146), (3, 10, 75), (4, 7, 86), (5, 15, 99), (7, 17, 98),
    (8, 11, 87), (8, 18, 92), (9, 10, 70), (9, 16, 111), (12, 15, 151), (12, 19, 71), (13, 14, 97),
    (14, 15, 80), (17, 18, 142),
];

pub(crate) struct Romania;

impl Space for Romania {
    type Node = u8;

    fn node_count(&self) -> u32 {
        CITIES.len() as u32
    }

    fn link_count(&self, _: u8) -> u32 {
        ROADS.len() as u32
    }

    fn link(&self, city: u8, road: u32) -> Option<(u8, Cost)> {
        let &(a, b, length) = ROADS.get(road as usize)?;
        (city == a || city == b).then(|| (a + b - city, Cost(length)))
    }

    /// Two cities are at least as far apart as their distances from Bucharest differ.
    fn estimate(&self, from: u8, to: u8) -> Cost {
        let crow = |city: u8| CITIES.get(usize::from(city)).map_or(0, |&(_, crow)| crow);
        Cost(crow(from).abs_diff(crow(to)))
    }
}
