//! Compiles each workload that is in C or C++, and links it as a game would be.

use std::env;
use std::path::{Path, PathBuf};

/// Its name, its sources, and the folders of its headers.
type Workload = (&'static str, &'static [&'static str], &'static [&'static str]);

// `WORKLOADS`; and `LIBRARIES`, the folders that hold Thimble's library for the board and for the host.
include!("workloads.rs");

fn compiler(is_cpp: bool) -> cc::Build {
    let (mut build, target) = (cc::Build::new(), env::var("TARGET").unwrap());
    build.cpp(is_cpp).cpp_link_stdlib(None).warnings(false).cargo_metadata(false).pic(is_host());
    if is_cpp {
        build.flags(["-fno-exceptions", "-fno-rtti", "-fno-threadsafe-statics"]);
    }
    // `--profile` asks for debug information.
    if env::var("CARGO_ENCODED_RUSTFLAGS").is_ok_and(|flags| flags.contains("debuginfo")) {
        build.debug(true).force_frame_pointer(false).define("THIMBLE_PROFILE", None);
    }
    let processor = match &*target {
        "thumbv4t-none-eabi" => "-mcpu=arm7tdmi -mthumb",
        "thumbv6m-none-eabi" => "-mcpu=cortex-m0plus -mthumb",
        "thumbv7em-none-eabihf" => "-mcpu=cortex-m7 -mthumb -mfloat-abi=hard -mfpu=fpv5-sp-d16",
        _ => return build,
    };
    let variable = if is_cpp { "CXX" } else { "CC" };
    if env::var_os(format!("{variable}_{}", target.replace('-', "_"))).is_none() {
        build.compiler(if is_cpp { "arm-none-eabi-g++" } else { "arm-none-eabi-gcc" });
    }
    build.no_default_flags(true).archiver("arm-none-eabi-ar").flags(processor.split(' '));
    build.flags(["-Os", "-g", "-ffunction-sections", "-fdata-sections"]);
    build
}

fn is_host() -> bool {
    env::var("TARGET") == env::var("HOST")
}

fn link(folder: &Path, name: &str) {
    println!("cargo::rustc-link-search=native={}", folder.display());
    println!("cargo::rustc-link-lib=static={name}");
}

fn main() {
    // There is no such file, so the sources are compiled at each run, whichever header has changed.
    println!("cargo::rerun-if-changed=always");
    println!("cargo::rustc-link-search=native={}", env::var("OUT_DIR").unwrap());
    for &(name, sources, includes) in WORKLOADS {
        let objects = [false, true].into_iter().flat_map(|is_cpp| {
            let sources = sources.iter().filter(|it| it.ends_with(".c") != is_cpp);
            let out = Path::new(&env::var("OUT_DIR").unwrap()).join(name);
            compiler(is_cpp).includes(includes).files(sources).out_dir(out).compile_intermediates()
        });
        compiler(false).objects(objects).compile(name);
    }
    link(Path::new(LIBRARIES[usize::from(is_host())]), "thimble");
    // The compiler's own `memset` and arithmetic come before Rust's, as they do in a game.
    for name in ["m", "c", "gcc"].into_iter().filter(|_| !is_host()) {
        let mut command = compiler(false).get_compiler().to_command();
        let found = command.arg(format!("-print-file-name=lib{name}.a")).output().unwrap().stdout;
        let found = PathBuf::from(String::from_utf8(found).unwrap().trim());
        if let Some(folder) = found.parent().filter(|_| found.is_file()) {
            link(folder, name);
        }
    }
}
