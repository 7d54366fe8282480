//! The ROM data that each engine needs.

use anyhow::Result;
use nav_core::{Labels, NavMesh};
use thimble_bake::{LabelBaker, Level, TableBaker, TableKind};
use thousands::Separable;

use super::{CellEngine, Engine};
use crate::progress::{self, Bar};

/// The side of the rooms that were not drawn.
const ROOM_SIDE: u16 = 16;

pub(crate) struct Baked {
    pub(crate) bytes: Vec<u8>,
    /// Its size, and anything else that a designer should know.
    pub(crate) report: String,
}

impl Engine {
    /// A table or labels are given up as soon as they pass so many bytes, or else their baker's own limit.
    pub(crate) fn bake(&self, limit: Option<u32>) -> Result<Baked> {
        progress::while_doing("Baking", |progress| self.bake_showing(limit, progress))
    }

    fn bake_showing(&self, limit: Option<u32>, progress: &Bar) -> Result<Baked> {
        let (bytes, nodes) = match self {
            Self::OnCells(level, engine) => {
                let bytes = match *engine {
                    CellEngine::Table(kind, _) => return bake_table(level, kind, limit, progress),
                    CellEngine::Labels => return bake_labels(level, limit, progress),
                    CellEngine::Jump => level.try_bake_bit_grid()?,
                    CellEngine::Rooms => level.bake_rooms(ROOM_SIDE)?,
                    _ if level.has_weights() => level.bake_weighted_grid(),
                    _ => level.bake_grid(),
                };
                (bytes, level.open_cells().count())
            }
            Self::Mesh(mesh, _) => {
                let bytes = mesh.bake()?;
                let polygons = NavMesh::open(&bytes)?.polygon_count();
                (bytes, polygons as usize)
            }
            Self::Roadmap(graph) | Self::SideView(graph) => {
                (graph.bake()?, graph.graph().node_count())
            }
        };
        let [size, count] = [bytes.len(), nodes].map(|number| number.separate_with_commas());
        let report = match nodes {
            0 => format!("{size} bytes, and no nodes"),
            _ => format!(
                "{size} bytes, {:.1} for each of {count} nodes",
                bytes.len() as f64 / nodes as f64
            ),
        };
        Ok(Baked { bytes, report })
    }
}

fn bake_labels(level: &Level, limit: Option<u32>, progress: &Bar) -> Result<Baked> {
    let baker = level.labels().with_limit(limit.unwrap_or(LabelBaker::DEFAULT_LIMIT));
    let bytes = baker.with_progress(|done| progress.set(done)).bake()?;
    let (labels, size) = (Labels::open(&bytes)?, bytes.len().separate_with_commas());
    let report =
        format!("{size} bytes, for a LabelSearch<{}, {}>", labels.slots(), labels.portals());
    Ok(Baked { bytes, report })
}

fn bake_table(level: &Level, kind: TableKind, limit: Option<u32>, progress: &Bar) -> Result<Baked> {
    let limit = limit.unwrap_or(TableBaker::DEFAULT_LIMIT);
    let baker = level.table(kind).with_limit(limit).with_progress(|done| progress.set(done));
    let size = baker.size().map(|size| format!(": {} bytes", size.separate_with_commas()));
    let nodes = baker.node_count().separate_with_commas();
    progress.pause(|| eprintln!("Baking the {kind} for {nodes} nodes{}", size.unwrap_or_default()));
    let table = baker.bake()?;
    Ok(Baked { report: table.to_string(), bytes: table.bytes })
}
