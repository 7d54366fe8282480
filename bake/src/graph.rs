//! A waypoint graph on the host.

use std::hash::Hash;

use nav_core::{Cost, LinkKind, NodeId, Point, Waypoints};

use crate::envelope::{MAX_COUNT, section};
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
    edges: Vec<Vec<(Edge, LinkKind)>>,
    /// That of the mesh that it stands for.
    pub(crate) fingerprint: Option<u32>,
    /// Why it cannot be baked: it was made from a level, and lacks a part of that.
    pub(crate) refusal: Option<String>,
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

    /// The number of nodes.
    pub fn node_count(&self) -> usize {
        self.positions.len()
    }

    /// Adds a one-way link that is walked.
    pub fn link(&mut self, from: NodeId, to: NodeId, cost: Cost) -> Result<(), Error> {
        self.link_as(from, to, cost, LinkKind::Walk)
    }

    /// Adds a one-way link of any kind.
    pub fn link_as(
        &mut self,
        from: NodeId,
        to: NodeId,
        cost: Cost,
        kind: LinkKind,
    ) -> Result<(), Error> {
        self.check([from, to]).map(|()| self.push(from, to, cost, kind))
    }

    /// Links two nodes both ways, at [`Cost::STRAIGHT`] for each unit of distance, rounded up.
    pub fn connect(&mut self, a: NodeId, b: NodeId) -> Result<(), Error> {
        self.check([a, b]).map(|()| self.join(a, b))
    }

    pub(crate) fn push(&mut self, from: NodeId, to: NodeId, Cost(cost): Cost, kind: LinkKind) {
        self.edges[from.0 as usize].push((Edge { to: to.0 as usize, cost }, kind));
    }

    pub(crate) fn join(&mut self, a: NodeId, b: NodeId) {
        self.push(a, b, self.length(a, b), LinkKind::Walk);
        self.push(b, a, self.length(a, b), LinkKind::Walk);
    }

    pub(crate) fn position(&self, node: NodeId) -> Point {
        self.positions[node.0 as usize]
    }

    pub(crate) fn length(&self, from: NodeId, to: NodeId) -> Cost {
        let (from, to) = (self.position(from), self.position(to));
        let square =
            |a: i32, b: i32| (u128::from(a.abs_diff(b)) * u128::from(Cost::STRAIGHT.0)).pow(2);
        let sum = square(from.x, to.x) + square(from.y, to.y);
        let root = sum.isqrt() + u128::from(sum.isqrt().pow(2) < sum);
        Cost(root.div_ceil(Point::UNIT as u128) as u32)
    }

    /// The two ends of every link.
    pub(crate) fn links(&self) -> impl Iterator<Item = (NodeId, NodeId)> {
        let leaving = self.edges.iter().zip((0..).map(NodeId));
        leaving
            .flat_map(|(edges, from)| edges.iter().map(move |(it, _)| (from, NodeId(it.to as u32))))
    }

    /// The bytes of a [`Waypoints`].
    pub fn bake_waypoints(&self) -> Result<Vec<u8>, Error> {
        self.refusal.clone().map_or(Ok(()), |why| Err(Error::Invalid(why)))?;
        let count = self.positions.len();
        if count > MAX_COUNT {
            let message = format!("the graph has {count} nodes; at most {MAX_COUNT} can be baked");
            return Err(Error::Invalid(message));
        }
        Ok(envelope::seal(Waypoints::LAYOUT, self.fingerprint(), &self.body()))
    }

    /// A look-up table over the nodes, ready to [`bake`](TableBaker::bake).
    pub fn table<'a>(&self, kind: TableKind) -> TableBaker<'a> {
        let places = || Places::Graph(self.positions.clone());
        let edges = self.edges.iter().map(|edges| edges.iter().map(|(edge, _)| *edge).collect());
        let network = || Network::new(edges.collect(), places(), self.fingerprint());
        let baker = TableBaker::new(kind, self.edges.len(), network);
        baker.with_refusal(self.refusal.clone())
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
        self.fingerprint.unwrap_or_else(|| envelope::fingerprint(&self.body()))
    }

    fn check(&self, ends: [NodeId; 2]) -> Result<(), Error> {
        let count = self.positions.len();
        ends.into_iter().find(|node| node.0 as usize >= count).map_or(Ok(()), |NodeId(node)| {
            Err(Error::Invalid(format!("there is no node {node}; the graph has {count} nodes")))
        })
    }

    /// The least that a link costs for its octile length, as [`Waypoints`] scales its estimates.
    fn rate(&self) -> u32 {
        let rates = self.positions.iter().zip(&self.edges).flat_map(|(from, edges)| {
            edges.iter().filter_map(|(edge, _)| {
                (u64::from(edge.cost) << 24)
                    .checked_div(Waypoints::length(*from, self.positions[edge.to]))
            })
        });
        rates.min().unwrap_or(0).min(1 << 27) as u32
    }

    fn body(&self) -> Vec<u8> {
        let (mut body, mut links_end) = (self.rate().to_le_bytes().to_vec(), 0);
        let nodes = self.positions.iter().zip(&self.edges).flat_map(|(position, edges)| {
            links_end += edges.len() as i32;
            [position.x, position.y, links_end]
        });
        section(&mut body, nodes.flat_map(i32::to_le_bytes));
        let links = self.edges.iter().flatten().flat_map(|&(Edge { to, cost }, kind)| {
            let link = to as u64 | (kind as u64) << 20 | u64::from(cost) << 24;
            link.to_le_bytes().into_iter().take(7)
        });
        section(&mut body, links);
        body
    }
}
