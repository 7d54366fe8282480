//! The public benchmarks, which are not in the repository. `THIMBLE_DATA` names their folder.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use thimble_bake::{Level, Query, Scenario};

/// A folder of benchmarks, or `None` after a notice that the test is skipped.
pub fn folder(name: &str) -> Option<PathBuf> {
    let Some(root) = std::env::var_os("THIMBLE_DATA") else {
        // Written directly, since the test runner hides what a passing test prints.
        writeln!(io::stderr(), "skipped: set THIMBLE_DATA to a folder that holds {name}/").ok()?;
        return None;
    };
    // A relative path is taken from the checkout, wherever cargo runs the test.
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(root).join(name);
    assert!(folder.is_dir(), "THIMBLE_DATA is set, but there is no {}", folder.display());
    Some(folder)
}

/// A Moving AI map and the queries of its scenario.
pub fn benchmark(map: &Path) -> (Level, Vec<Query>) {
    let scenario = Scenario::read(map.with_extension("map.scen")).unwrap();
    (Level::read(map).unwrap(), scenario.queries)
}
