//! Draws agents that move, as SVG's own animation.

use maud::{Markup, html};
use nav_core::Point;

use crate::picture::units;

const FRAMES_IN_A_SECOND: f64 = 60.0;

/// How long the last frame is shown before it all begins again.
const HELD_FRAMES: u32 = 90;

/// Rounding makes the steps along one line differ by up to this many 256ths.
const JITTER: i32 = 1;

/// Where an agent was, at each frame in which it changed speed or course, and at the last.
#[derive(Clone, Default)]
pub(crate) struct Track {
    keys: Vec<(u32, Point)>,
    /// The first step since the last key but one.
    step: Point,
}

impl Track {
    /// Adds the next frame.
    pub(crate) fn push(&mut self, at: Point) {
        let Some(&(frame, last)) = self.keys.last() else { return self.keys.push((0, at)) };
        let change = at - last - self.step;
        if self.keys.len() > 1 && change.x.abs().max(change.y.abs()) <= JITTER {
            self.keys.pop();
        } else {
            self.step = at - last;
        }
        self.keys.push((frame + 1, at));
    }
}

/// Each agent is a disc, and its goal a ring of the same colour. A viewer that cannot animate shows the starts.
pub(crate) fn agents(tracks: &[Track], trips: &[[Point; 2]], radius: f64) -> Markup {
    let colour = |index: usize| format!("hsl({},70%,45%)", index * 137 % 360);
    html! {
        @for (index, [x, y]) in trips.iter().map(|trip| units(trip[1])).enumerate() {
            circle.goal cx=(x) cy=(y) r=(radius) fill="none" stroke=(colour(index)) stroke-width=(radius / 4.0) {}
        }
        @for (index, (track, trip)) in tracks.iter().zip(trips).enumerate() {
            @let [x, y] = units(trip[0]);
            circle.agent cx=(x) cy=(y) r=(radius) fill=(colour(index)) { (motion(track)) }
        }
    }
}

fn motion(track: &Track) -> Markup {
    let held = track.keys.last().map(|&(frame, at)| (frame + HELD_FRAMES, at));
    let frames = f64::from(held.map_or(1, |key| key.0));
    let list = |value: &dyn Fn(u32, Point) -> f64| {
        let values =
            track.keys.iter().chain(&held).map(|&(frame, at)| value(frame, at).to_string());
        Vec::from_iter(values).join(";")
    };
    let times = list(&|frame, _| (f64::from(frame) / frames * 1e6).round() / 1e6);
    html! {
        @for (axis, name) in ["cx", "cy"].into_iter().enumerate() {
            animate attributeName=(name) values=(list(&|_, at| units(at)[axis])) keyTimes=(times) dur={ (format!("{:.3}s", frames / FRAMES_IN_A_SECOND)) } repeatCount="indefinite" {}
        }
    }
}
