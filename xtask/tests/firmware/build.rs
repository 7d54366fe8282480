//! Hands a workload the file that `THIMBLE_INPUT` names, if any.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed=THIMBLE_INPUT");
    let bytes = env::var_os("THIMBLE_INPUT").map_or(Ok(vec![]), fs::read)?;
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("input.bin"), bytes)?)
}
