//! Games as text, JSON and SVG.

pub mod diagram;
pub mod state;
pub mod svg;
