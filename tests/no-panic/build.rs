//! Keeps every function of the C interface in the image, though nothing calls them.

fn main() {
    println!("cargo::rustc-link-arg=--undefined-glob=thimble_*");
    println!("cargo::rustc-link-arg=--defsym=one_of_them=thimble_minimax_step");
}
