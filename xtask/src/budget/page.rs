//! Each workload's cycles frame by frame: a page to look at, and the same numbers as CSV.

use anyhow::Result;
use maud::{DOCTYPE, Markup, html};
use thousands::Separable;

use super::Verdict;
use super::board::Board;

const WIDTH: usize = 800;
const HEIGHT: f64 = 160.0;

const STYLE: &str = "body { font: 15px sans-serif; max-width: 900px; margin: 2em auto; padding: 0 1em } \
    h2 { margin-bottom: 0 } .fault { color: #d1342f } text { font-size: 12px }";

pub(crate) fn render(board: &Board, unit: &str, verdicts: &[Verdict]) -> String {
    html! {
        (DOCTYPE)
        html lang="en" {
            head { meta charset="utf-8"; title { "Thimble: " (unit) " in each frame" } style { (STYLE) } }
            body {
                h1 { "AI " (unit) " in each frame" }
                p { (board.about) "." }
                @for verdict in verdicts {
                    h2 { (verdict.workload.name) }
                    @for fault in &verdict.faults { p.fault { "It " (fault) "." } }
                    @if !verdict.frames.is_empty() { (plot(verdict, unit)) }
                }
            }
        }
    }
    .into_string()
}

fn plot(verdict: &Verdict, unit: &str) -> Markup {
    let (frames, limit) = (&verdict.frames, verdict.workload.limits.frame);
    // With more frames than pixels a bar shows its worst, so that no spike is hidden.
    let frames_per_bar = frames.len().div_ceil(WIDTH);
    let bars: Vec<u64> = frames
        .chunks(frames_per_bar)
        .flat_map(|frames| frames.iter().map(|frame| frame.cycles).max())
        .collect();
    let worst = bars.iter().copied().max().unwrap_or(0);
    let top = worst.max(limit.unwrap_or(0)).max(1) as f64;
    let height = |cycles: u64| (cycles as f64 / top * HEIGHT * 10.0).round() / 10.0;
    let pitch = WIDTH as f64 / bars.len() as f64;
    html! {
        p { (frames.len().separate_with_commas()) " frames; the worst takes " (worst.separate_with_commas()) " " (unit) "." }
        svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 -20 " (WIDTH) " " (HEIGHT + 40.0) } role="img" {
            @for (index, &cycles) in bars.iter().enumerate() {
                @let is_over = limit.is_some_and(|limit| cycles > limit);
                rect x=(format!("{:.2}", index as f64 * pitch)) y=(format!("{:.1}", HEIGHT - height(cycles)))
                    width=(format!("{:.2}", pitch * 0.85)) height=(height(cycles))
                    fill=(if is_over { "#d1342f" } else { "#3a7ca5" }) {
                    title { "frame " (index * frames_per_bar + 1) ": " (cycles.separate_with_commas()) }
                }
            }
            @if let Some(limit) = limit {
                @let y = HEIGHT - height(limit);
                line.limit x1="0" x2=(WIDTH) y1=(y) y2=(y) stroke="#222" stroke-dasharray="6 4" {}
                text x="0" y=(y - 5.0) { "limit " (limit.separate_with_commas()) }
            }
            line x1="0" x2=(WIDTH) y1=(HEIGHT) y2=(HEIGHT) stroke="#222" {}
            text x="0" y=(HEIGHT + 15.0) { "frame 1" }
            text x=(WIDTH) y=(HEIGHT + 15.0) text-anchor="end" { (frames.len()) }
        }
    }
}

pub(crate) fn frames_csv(verdicts: &[Verdict]) -> Result<Vec<u8>> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record(["workload", "frame", "cycles", "credits", "credits_spent"])?;
    for verdict in verdicts {
        for (number, frame) in (1..).zip(&verdict.frames) {
            csv.serialize((
                &verdict.workload.name,
                number,
                frame.cycles,
                frame.credits,
                frame.spent,
            ))?;
        }
    }
    Ok(csv.into_inner()?)
}
