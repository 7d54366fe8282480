//! Hands the `problem` workload the baked HDDL file that `THIMBLE_PROBLEM` names, if any.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed=THIMBLE_PROBLEM");
    let bytes = env::var_os("THIMBLE_PROBLEM").map_or(Ok(vec![]), fs::read)?;
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("problem.htn"), bytes)?)
}
