//! The proof that the libraries cannot panic. The panic handler calls a symbol that does not
//! exist, so the image links only if the compiler has removed every path to it. `.ci/run` builds
//! it, and checks that it calls every public function but those that format; it is never run.
//!
//! Every input, and every job's state, comes from [`any`], so the compiler can assume nothing.

#![no_std]
#![no_main]

/// Calls functions of a type. Each `_`, a receiver too, is [`any`] value.
macro_rules! call {
    ($type:ty: $($name:ident $(::<$($generic:tt),*>)? ($($argument:tt),*)),* $(,)?) => {
        $($crate::keep(<$type>::$name$(::<$($generic),*>)?($(argument!($argument)),*));)*
    };
}

/// The same for those that give an iterator, which is then run.
macro_rules! walk {
    ($type:ty: $($name:ident($($argument:tt),*)),* $(,)?) => {
        $(<$type>::$name($(argument!($argument)),*).for_each($crate::keep);)*
    };
}

macro_rules! argument {
    (_) => {
        $crate::any()
    };
    ($value:expr) => {
        $value
    };
}

mod adversary;
mod agents;
mod budget;
mod motion;
mod pathfind;
mod plan;
mod search;
mod space;
mod table;
mod turns;

use core::hint::black_box;

// `build.rs` keeps each of its functions.
use thimble_capi as _;

/// A value about which the compiler knows only its type.
fn any<T>() -> T {
    // SAFETY: this program never runs.
    unsafe { black_box(core::ptr::dangling::<T>()).read() }
}

/// Makes the compiler compute a value.
fn keep<T>(value: T) {
    black_box(value);
}

fn copy<T: Clone>() {
    keep(any::<&T>().clone());
}

/// What every owner of memory has.
fn own<T: Clone + Default>() {
    copy::<T>();
    keep(T::default());
}

#[unsafe(no_mangle)]
extern "C" fn _start() {
    budget::call_everything();
    motion::call_everything();
    search::call_everything();
    space::call_everything();
    table::call_everything();
    pathfind::call_everything();
    turns::call_everything();
    agents::call_everything();
    plan::call_everything();
    adversary::call_everything();
    if cfg!(feature = "control") {
        keep(any::<&[u8]>()[any::<usize>()]);
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    unsafe extern "C" {
        safe fn a_panic_is_possible() -> !;
    }
    a_panic_is_possible()
}
