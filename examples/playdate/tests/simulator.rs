//! The simulator's build, under a mock of the system: `cargo test --target host-tuple`.

extern crate pdex;

use std::ffi::c_void;
use std::mem::zeroed;
use std::sync::Mutex;

use crankstart_sys::{
    LCDColor, PDCallbackFunction, PDSystemEvent, PlaydateAPI, playdate_graphics, playdate_sys,
};

static UPDATE: Mutex<(PDCallbackFunction, usize)> = Mutex::new((None, 0));
static LAST_DRAWN: Mutex<(i32, i32)> = Mutex::new((0, 0));

unsafe extern "C" {
    fn eventHandlerShim(api: *const PlaydateAPI, event: u8, key: u32) -> i32;
}

extern "C" fn set_update(update: PDCallbackFunction, game: *mut c_void) {
    *UPDATE.lock().unwrap() = (update, game.expose_provenance());
}

extern "C" fn fill(x: i32, y: i32, _: i32, _: i32, _: LCDColor) {
    *LAST_DRAWN.lock().unwrap() = (x / 40, y / 40);
}

extern "C" fn elapsed() -> f32 {
    0.000_1
}

extern "C" fn reset() {}

#[test]
fn the_square_walks_to_the_far_corner_and_back() {
    // SAFETY: each table is only pointers, of which those that the game calls are filled in.
    let api = unsafe {
        let system = playdate_sys {
            setUpdateCallback: Some(set_update),
            getElapsedTime: Some(elapsed),
            resetElapsedTime: Some(reset),
            ..zeroed()
        };
        let graphics = playdate_graphics { fillRect: Some(fill), ..zeroed() };
        PlaydateAPI {
            system: Box::leak(system.into()),
            graphics: Box::leak(graphics.into()),
            ..zeroed()
        }
    };
    // SAFETY: the tables last for ever.
    unsafe { eventHandlerShim(Box::leak(api.into()), PDSystemEvent::kEventInit as u8, 0) };
    let (update, game) = *UPDATE.lock().unwrap();
    let mut squares = (0..100).map(|_| {
        // SAFETY: the game gave both.
        unsafe { update.unwrap()(std::ptr::with_exposed_provenance_mut(game)) };
        *LAST_DRAWN.lock().unwrap()
    });
    assert!(squares.any(|cell| cell == (9, 5)) && squares.any(|cell| cell == (0, 0)));
}
