//! A bar chart as SVG.

use std::{fs, io, path::PathBuf};

use crate::tools::project;

const ROW: usize = 30;
const LEFT: f64 = 150.0;
const LONGEST: f64 = 380.0;

fn path() -> PathBuf {
    project().join("docs/performance.svg")
}

/// A run that cannot measure the chart must not leave an earlier run's behind.
pub fn remove() -> io::Result<()> {
    if path().exists() { fs::remove_file(path()) } else { Ok(()) }
}

/// One bar for each name and speed, in billions of leaves a second.
pub fn write(speeds: &[(String, f64)]) -> io::Result<()> {
    fs::write(path(), bars(speeds))
}

fn bars(speeds: &[(String, f64)]) -> String {
    let fastest = speeds.iter().map(|&(_, speed)| speed).fold(0.0, f64::max);
    let height = ROW * speeds.len() + 72;
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 600 {height}" width="600" font-family="sans-serif" font-size="14" fill="#1f2328">
<rect width="600" height="{height}" rx="6" fill="#fff"/>
<text x="16" y="26" font-weight="bold">Perft, billions of leaves a second</text>
<text x="16" y="45" font-size="12" fill="#59636e">One thread, no cache, geometric mean of four positions</text>
"##
    );
    for (row, (name, speed)) in speeds.iter().enumerate() {
        let top = 60 + ROW * row;
        let length = LONGEST * speed / fastest;
        let baseline = top + 16;
        let name_end = LEFT - 10.0;
        let value_start = LEFT + length + 8.0;
        let colour = if name.starts_with("bitply") { "#0969da" } else { "#8c959f" };
        let name = name.replace('&', "&amp;").replace('<', "&lt;");
        svg += &format!(
            r#"<text x="{name_end}" y="{baseline}" text-anchor="end">{name}</text>
<rect x="{LEFT}" y="{top}" width="{length:.1}" height="22" fill="{colour}"/>
<text x="{value_start:.1}" y="{baseline}">{speed:.2}</text>
"#
        );
    }
    svg + "</svg>\n"
}
