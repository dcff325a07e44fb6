//! Conversions between JavaScript and the Rust crates, with no rules of their own.

mod book;
mod chess;
mod convert;
mod game;
mod memory;
mod numbers;
mod objects;
mod pack;
mod position;
mod queries;
mod reader;
mod record;
mod setup;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = include_str!("types.d.ts");
