//! Each workload's cycles frame by frame, with its profile: a page to look at, and the same numbers as CSV.

use anyhow::Result;
use maud::{DOCTYPE, Markup, html};
use thousands::Separable;

use super::Verdict;
use super::board::Board;
use super::profile::{Profile, Sheet};
use super::report::Cycles;

const WIDTH: usize = 800;
const HEIGHT: f64 = 160.0;

const STYLE: &str = "body { font: 15px sans-serif; max-width: 900px; margin: 2em auto; padding: 0 1em } \
    h2 { margin-bottom: 0 } .fault { color: #d1342f } text { font-size: 12px } \
    table { border-collapse: collapse; font-size: 13px } th, td { padding: 2px 8px; text-align: right; vertical-align: top } \
    th { border-bottom: 1px solid } th:last-child, td:last-child { text-align: left; overflow-wrap: anywhere }";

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
                    @for warning in &verdict.warnings { p { "It " (warning) "." } }
                    @if let Some(worst) = verdict.worst_frame {
                        (summary(verdict, worst.cycles, unit))
                        (plot(verdict))
                    }
                    @if let Some(it) = &verdict.profile { (profile(it)) }
                }
            }
        }
    }
    .into_string()
}

fn summary(verdict: &Verdict, worst: Cycles, unit: &str) -> Markup {
    html! {
        p {
            (verdict.frames.len().separate_with_commas()) " frames; the worst takes "
            (worst.total().separate_with_commas()) " " (unit)
            @if verdict.costs.stall_cycles.is_some() {
                ", of which " (worst.stalls.separate_with_commas()) " are stalls, drawn paler. "
                (verdict.workload.cache.about())
            }
            "."
            @if let Some(credits) = verdict.credits_that_fit {
                " About " (credits.separate_with_commas()) " credits a frame fit the limit."
            }
        }
    }
}

fn profile(profile: &Profile) -> Markup {
    html! {
        @for Sheet { title, header, rows } in profile.sheets() {
            h3 { (title) }
            table {
                tr { @for cell in header { th { (cell) } } }
                @for row in rows { tr { @for cell in row { td { (cell) } } } }
            }
        }
        @for sentence in profile.low_prices() { p.fault { (sentence) } }
    }
}

fn plot(verdict: &Verdict) -> Markup {
    let (frames, limit) = (&verdict.frames, verdict.workload.limits.frame);
    // With more frames than pixels a bar shows its worst, so that no spike is hidden.
    let frames_per_bar = frames.len().div_ceil(WIDTH);
    let bars: Vec<Cycles> = frames
        .chunks(frames_per_bar)
        .flat_map(|frames| frames.iter().map(|frame| frame.cycles).max_by_key(|it| it.total()))
        .collect();
    let top = bars.iter().map(|bar| bar.total()).chain(limit).fold(1, u64::max) as f64;
    let height = |cycles: u64| (cycles as f64 / top * HEIGHT * 10.0).round() / 10.0;
    let pitch = WIDTH as f64 / bars.len() as f64;
    let width = format!("{:.2}", pitch * 0.85);
    html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 -20 " (WIDTH) " " (HEIGHT + 40.0) } role="img" {
            @for (index, bar) in bars.iter().enumerate() {
                @let is_over = limit.is_some_and(|limit| bar.total() > limit);
                @let x = format!("{:.2}", index as f64 * pitch);
                @let y = |cycles| format!("{:.1}", HEIGHT - height(cycles));
                g fill=(if is_over { "#d1342f" } else { "#3a7ca5" }) {
                    title {
                        "frame " (index * frames_per_bar + 1) ": " (bar.total().separate_with_commas())
                        @if bar.stalls > 0 { ", of which " (bar.stalls.separate_with_commas()) " are stalls" }
                    }
                    rect x=(x) y=(y(bar.busy)) width=(width) height=(height(bar.busy)) {}
                    @if bar.stalls > 0 {
                        rect.stalls x=(x) y=(y(bar.total())) width=(width) height=(height(bar.stalls)) opacity="0.4" {}
                    }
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
    csv.write_record(["workload", "frame", "cycles", "credits", "credits_spent", "stall_cycles"])?;
    for verdict in verdicts {
        for (number, frame) in (1..).zip(&verdict.frames) {
            csv.serialize((
                &verdict.workload.name,
                number,
                frame.cycles.total(),
                frame.credits,
                frame.spent,
                verdict.costs.stall_cycles.map(|_| frame.cycles.stalls),
            ))?;
        }
    }
    Ok(csv.into_inner()?)
}
