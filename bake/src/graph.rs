//! A waypoint graph on the host.

use std::hash::Hash;

use nav_core::{Cost, NodeId, Point, Waypoints};

use crate::table::{Edge, Network, Places};
use crate::{Error, TableBaker, TableKind, envelope};

/// Waypoints and the links between them, to be baked.
///
/// ```
/// use nav_core::{Cost, Point, Waypoints};
///
/// let mut graph = thimble_bake::Graph::new();
/// let ledge = graph.add_node(Point::from_units(0, 0));
/// let floor = graph.add_node(Point::from_units(3, 4));
/// let door = graph.add_node(Point::from_units(9, 4));
/// graph.link(ledge, floor, Cost(10))?; // A drop: one way.
/// graph.connect(floor, door)?;
///
/// let bytes = graph.bake_waypoints()?;
/// let link = Waypoints::open(&bytes)?.links(door).next().unwrap();
/// assert_eq!((link.to, link.cost), (floor, Cost(6 * 12)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Graph {
    positions: Vec<Point>,
    edges: Vec<Vec<Edge>>,
}

impl Graph {
    /// A graph with no nodes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a waypoint. Nodes are numbered from zero as they are added.
    pub fn add_node(&mut self, position: Point) -> NodeId {
        self.positions.push(position);
        self.edges.push(Vec::new());
        NodeId(self.positions.len() as u32 - 1)
    }

    /// Adds a one-way link.
    pub fn link(&mut self, from: NodeId, to: NodeId, cost: Cost) -> Result<(), Error> {
        let (from, to) = (self.index(from)?, self.index(to)?);
        self.edges[from].push(Edge { to, cost: cost.0 });
        Ok(())
    }

    /// Links two nodes both ways, at [`Cost::STRAIGHT`] for each unit of distance, rounded up.
    pub fn connect(&mut self, a: NodeId, b: NodeId) -> Result<(), Error> {
        let (from, to) = (self.positions[self.index(a)?], self.positions[self.index(b)?]);
        let square =
            |a: i32, b: i32| (u128::from(a.abs_diff(b)) * u128::from(Cost::STRAIGHT.0)).pow(2);
        let sum = square(from.x, to.x) + square(from.y, to.y);
        let root = sum.isqrt() + u128::from(sum.isqrt().pow(2) < sum);
        let cost = Cost(root.div_ceil(Point::UNIT as u128) as u32);
        self.link(a, b, cost)?;
        self.link(b, a, cost)
    }

    /// The bytes of a [`Waypoints`].
    pub fn bake_waypoints(&self) -> Result<Vec<u8>, Error> {
        let count = self.positions.len();
        if count > usize::from(u16::MAX) {
            let message = format!("the graph has {count} nodes; at most 65535 can be baked");
            return Err(Error::Invalid(message));
        }
        let body = self.body();
        Ok(envelope::seal(Waypoints::LAYOUT, envelope::fingerprint(&body), &body))
    }

    /// A look-up table over the nodes, ready to [`bake`](TableBaker::bake).
    pub fn table<'a>(&self, kind: TableKind) -> TableBaker<'a> {
        let places = || Places::Graph(self.positions.clone());
        let network = || Network::new(self.edges.clone(), places(), self.fingerprint());
        TableBaker::new(kind, self.edges.len(), network)
    }

    /// An area table with the designer's areas: nodes for which `area_of` gives equal names, of any
    /// type. An area that cannot be walked from end to end both ways, or is very large, is split.
    pub fn area_table<'a, Name: Hash + Eq>(
        &self,
        area_of: impl Fn(NodeId) -> Name,
    ) -> TableBaker<'a> {
        self.table(TableKind::Area)
            .with_areas((0..self.edges.len() as u32).map(NodeId).map(area_of))
    }

    /// The number that all data baked from this graph shares.
    pub fn fingerprint(&self) -> u32 {
        envelope::fingerprint(&self.body())
    }

    fn index(&self, NodeId(node): NodeId) -> Result<usize, Error> {
        let count = self.positions.len();
        let unknown =
            || Error::Invalid(format!("there is no node {node}; the graph has {count} nodes"));
        Some(node as usize).filter(|&index| index < count).ok_or_else(unknown)
    }

    /// The least that a link costs for its octile length, as [`Waypoints`] scales its estimates.
    fn rate(&self) -> u32 {
        let rates = self.positions.iter().zip(&self.edges).flat_map(|(from, edges)| {
            edges.iter().filter_map(|edge| {
                let to = self.positions[edge.to];
                let (dx, dy) = (u64::from(from.x.abs_diff(to.x)), u64::from(from.y.abs_diff(to.y)));
                (u64::from(edge.cost) << 24).checked_div(12 * dx.max(dy) + 5 * dx.min(dy))
            })
        });
        rates.min().unwrap_or(0).min(1 << 27) as u32
    }

    fn body(&self) -> Vec<u8> {
        let mut body = (self.positions.len() as u16).to_le_bytes().to_vec();
        body.extend(self.rate().to_le_bytes());
        let mut links_end = 0;
        for (position, edges) in self.positions.iter().zip(&self.edges) {
            links_end += edges.len() as u32;
            body.extend(
                [position.x.to_le_bytes(), position.y.to_le_bytes(), links_end.to_le_bytes()]
                    .as_flattened(),
            );
        }
        for edge in self.edges.iter().flatten() {
            body.extend((edge.to as u16).to_le_bytes());
            body.extend(edge.cost.to_le_bytes());
        }
        body
    }
}
