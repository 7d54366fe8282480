//! Heist on the Game Boy Advance. `rules` is the game; this reads the buttons, times the AI and draws.

#![no_std]
#![no_main]

mod art;
mod panels;
mod scene;

use agb::input::{Button, ButtonState};
use agb::timer::Timers;
use heist_rules::Game;

use crate::panels::Panels;
use crate::scene::Scene;

/// In the order of their bits.
const BUTTONS: [Button; 8] = {
    use Button::{A, B, Down, Left, Right, Select, Start, Up};
    [A, B, Select, Start, Right, Left, Up, Down]
};

#[agb::entry]
fn main(mut gba: agb::Gba) -> ! {
    let (mut graphics, mut timers) = (gba.graphics.get(), gba.timers.timers());
    graphics.set_background_palettes(art::backgrounds::PALETTES);
    let (mut scene, mut panels) = (Scene::new(), Panels::new());
    // On the stack, which is in IWRAM. A `static` would be in the slower EWRAM.
    let mut game = Game::default();
    for _ in 0..2 {
        graphics.frame().commit();
    }
    loop {
        let buttons = ButtonState::current();
        game.press(
            BUTTONS.into_iter().filter(|&it| buttons.is_pressed(it)).map(|it| it as u16).sum(),
        );
        let ai_cycles = time(&mut timers, || game.think());

        let mut frame = graphics.frame();
        panels.show(&game, ai_cycles, &mut frame);
        scene.show(&game, &mut frame);
        // For the playtest. Only mGBA listens.
        agb::println!("{} {} {}", game.screen as u8, game.frames, ai_cycles);
        frame.commit();
    }
}

/// The cycles that some work takes.
fn time(Timers { timer2: low, timer3: high, .. }: &mut Timers<'_>, work: impl FnOnce()) -> u32 {
    high.set_enabled(false).set_cascade(true).set_enabled(true);
    low.set_enabled(true);
    work();
    low.set_enabled(false);
    u32::from(high.value()) << 16 | u32::from(low.value())
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo<'_>) -> ! {
    agb::println!("{info}");
    loop {
        agb::halt();
    }
}
