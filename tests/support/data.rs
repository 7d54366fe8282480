//! The public benchmarks, which are not in the repository. `THIMBLE_DATA` names their folder.

use std::path::{Path, PathBuf};

use thimble_bake::{Level, Query, Scenario};

/// A folder of benchmarks. A test that calls this is marked as ignored, and fails without the data.
pub fn folder(name: &str) -> PathBuf {
    optional_folder(name).expect("this test needs THIMBLE_DATA")
}

/// The same, or `None` after a notice.
pub fn optional_folder(name: &str) -> Option<PathBuf> {
    let Some(root) = std::env::var_os("THIMBLE_DATA") else {
        eprintln!("set THIMBLE_DATA to a folder that holds {name}/");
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
