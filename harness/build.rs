//! Picks the board by the target.

const BOARDS: [(&str, &str); 10] = [
    ("thumbv6m-none-eabi", "rp2040"),
    ("thumbv4t-none-eabi", "gba"),
    ("thumbv7em-none-eabihf", "cortex_m7"),
    ("riscv32imc-unknown-none-elf", "riscv32"),
    ("mips-mti-none-elf", "mips"),
    ("mipsel-sony-psx", "unrun"),
    ("mipsel-sony-psp", "unrun"),
    ("armv5te-none-eabi", "unrun"),
    ("armv6k-nintendo-3ds", "unrun"),
    ("wasm32v1-none", "unrun"),
];

fn main() {
    let target = std::env::var("TARGET").expect("cargo names the target");
    let board = BOARDS.iter().find(|(triple, _)| *triple == target).map_or("host", |it| it.1);
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(board, values(any()))");
    println!("cargo::rustc-cfg=board={board:?}");
}
