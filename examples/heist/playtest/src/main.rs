//! `heist-playtest ROM FOLDER` plays the ROM in mGBA, and leaves screenshots and a recording in the folder.
//!
//! It fails if a frame is dropped, the AI takes more than 12% of one, a guard stalls, sees through a wall or walks through another, or the
//! console's game differs from the host's.

mod console;
mod script;

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use heist_rules::{GUARDS, Game, Guard, Screen};
use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, Frame};
use nav_core::{Grid, Point};

use crate::console::Console;
use crate::script::Script;

const MAX_AI_CYCLES: u32 = 33_544;

/// The recording keeps one frame in so many, and plays at twice the speed.
const RECORD_EVERY: usize = 10;

fn main() -> Result<()> {
    let Ok([rom, out]) =
        <[PathBuf; 2]>::try_from(Vec::from_iter(std::env::args_os().skip(1).map(PathBuf::from)))
    else {
        bail!("usage: heist-playtest ROM FOLDER")
    };
    fs::create_dir_all(&out)?;
    Console::build_runner(&out)?;
    check_rounds()?;
    let scripts = [
        ("win", script::win(1, true)?, Some(Screen::Won)),
        ("win-easy", script::win(0, false)?, Some(Screen::Won)),
        ("win-hard", script::win(2, true)?, Some(Screen::Won)),
        ("capture", script::capture()?, Some(Screen::Caught)),
        ("mischief", script::mischief(2, 20_000), None),
    ];
    for (name, mut script, end) in scripts {
        script.hold(0, 120);
        let watch = &script.game.watch;
        ensure!(
            end.is_none_or(|end| end == script.game.screen),
            "{name} ends in {:?}",
            script.game.screen
        );
        ensure!(name != "win" || watch.team_moves > 0, "no guard hunted");
        play(&rom, &out, name, &script).with_context(|| format!("the script `{name}`"))?;
    }
    Ok(())
}

/// While the thief waits at the way in, each guard keeps walking: six cells or more in every ten seconds.
fn check_rounds() -> Result<()> {
    let mut script = Script::begin(1, false);
    for period in 0..12 {
        let mut walked = [0; GUARDS];
        for _ in 0..600 {
            let before = script.game.watch.guards.each_ref().map(Guard::position);
            script.hold(0, 1);
            for ((sum, guard), before) in
                walked.iter_mut().zip(&script.game.watch.guards).zip(before)
            {
                *sum += guard.position().distance(before);
            }
        }
        ensure!(walked.iter().all(|&it| it >= 6 * 256), "in period {period} they walk {walked:?}");
    }
    Ok(())
}

fn play(rom: &Path, out: &Path, name: &str, script: &Script) -> Result<()> {
    let (mut console, mut host) = (Console::switch_on(rom, out)?, Game::default());
    let (mut worst, mut total, mut recording) = (0, 0, Vec::new());
    for (frame, &buttons) in script.buttons.iter().enumerate() {
        host.press(buttons);
        let saw = host.watch.guards.each_ref().map(Guard::sees_thief);
        host.think();
        for (guard, _) in
            host.watch.guards.iter().zip(saw).filter(|(it, saw)| it.sees_thief() && !saw)
        {
            ensure!(is_in_view(guard, &host), "in frame {frame} a guard sees through a wall");
        }
        for (number, guard) in host.watch.guards.iter().enumerate() {
            let is_apart = |other: &Guard| other.position().distance(guard.position()) > 150;
            ensure!(
                host.watch.guards[..number].iter().all(is_apart),
                "in frame {frame} two guards overlap"
            );
        }
        let [report] = console.frame(buttons)?[..] else { bail!("frame {frame} was dropped") };
        ensure!(
            (report.screen, report.frames) == (host.screen as u32, host.frames),
            "frame {frame} differs: {report:?}"
        );
        ensure!(
            report.ai_cycles <= MAX_AI_CYCLES,
            "in frame {frame} the AI takes too long: {report:?}"
        );
        (worst, total) = (worst.max(report.ai_cycles), total + u64::from(report.ai_cycles));
        if name == "win" && frame % RECORD_EVERY == 0 {
            recording.push(Frame::from_parts(
                console.screenshot()?,
                0,
                0,
                Delay::from_numer_denom_ms(80, 1),
            ));
        }
    }
    console.screenshot()?.save(out.join(name).with_extension("png"))?;
    if !recording.is_empty() {
        let mut gif = GifEncoder::new(File::create(out.join("heist.gif"))?);
        gif.set_repeat(Repeat::Infinite)?;
        gif.encode_frames(recording)?;
    }
    let (frames, end) = (script.buttons.len() as u64, host.screen);
    println!(
        "{name}: {end:?} after {frames} frames, none dropped. AI cycles: {} on average, {worst} at worst",
        total / frames
    );
    Ok(())
}

/// Tries points all along the line from the guard to the thief.
fn is_in_view(guard: &Guard, game: &Game) -> bool {
    let (eye, thief) = (guard.position(), game.thief.position());
    let point = |at: i32| Point {
        x: eye.x + (thief.x - eye.x) * at / 64,
        y: eye.y + (thief.y - eye.y) * at / 64,
    };
    (1..64).all(|at| game.museum.grid().is_open(point(at).cell()))
}
