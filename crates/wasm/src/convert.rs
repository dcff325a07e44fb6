//! Arguments are checked here, since JavaScript may pass anything for anything.

use std::fmt::Display;

use bitply_core::{Bitboard, Color, MoveError, Position, Square};
use bitply_game::GameError;
use js_sys::Reflect;
use wasm_bindgen::prelude::*;

pub type Outcome<T> = Result<T, JsValue>;

fn set(object: &JsValue, key: &str, value: &str) {
    // It fails only on what is no object.
    let _ = Reflect::set(object, &key.into(), &value.into());
}

pub fn error(code: &str, message: impl Display) -> JsValue {
    let error = js_sys::Error::new(&message.to_string()).into();
    set(&error, "name", "BitplyError");
    set(&error, "code", code);
    error
}

pub fn refused(refusal: MoveError) -> JsValue {
    let error = error(refusal.reason().code(), refusal);
    for (key, square) in [("origin", refusal.origin()), ("culprit", refusal.culprit())] {
        square.inspect(|square| set(&error, key, &square.to_string()));
    }
    error
}

pub fn refused_by_game(refusal: GameError) -> JsValue {
    match refusal {
        GameError::Illegal(refusal) => refused(refusal),
        _ => error(refusal.code(), refusal),
    }
}

pub fn bad_argument(what: &str, wanted: &str) -> JsValue {
    error("bad_argument", format_args!("{what} must be {wanted}"))
}

pub fn text(value: &JsValue, what: &str) -> Outcome<String> {
    value.as_string().ok_or_else(|| bad_argument(what, "a string"))
}

pub fn whole(value: &JsValue, what: &str) -> Outcome<u32> {
    let number = value.as_f64().filter(|&number| f64::from(number as u32) == number);
    number.map(|number| number as u32).ok_or_else(|| bad_argument(what, "a whole number from 0"))
}

pub fn square(value: &JsValue) -> Outcome<Square> {
    text(value, "a square")?.parse().map_err(|_| bad_argument("a square", "a name such as e4"))
}

pub fn squares(set: Bitboard) -> Vec<String> {
    set.into_iter().map(|square| square.to_string()).collect()
}

pub fn color(value: &JsValue) -> Outcome<Color> {
    let found = Color::ALL.into_iter().find(|color| *value == color.name());
    found.ok_or_else(|| bad_argument("a side", "\"white\" or \"black\""))
}

pub fn given(value: &JsValue) -> Option<&JsValue> {
    Some(value).filter(|value| !value.is_undefined() && !value.is_null())
}

pub fn option(options: &JsValue, key: &str) -> Outcome<JsValue> {
    match given(options) {
        None => Ok(JsValue::UNDEFINED),
        Some(options) => {
            Reflect::get(options, &key.into()).map_err(|_| bad_argument("the options", "an object"))
        }
    }
}

pub fn position(fen: &JsValue, options: &JsValue) -> Outcome<Position> {
    let fen = given(fen).map_or(Ok("startpos".into()), |fen| text(fen, "a FEN"))?;
    bitply_core::read_position(&fen, option(options, "chess960")?.is_truthy())
        .map_err(|fault| error("bad_fen", format_args!("bad FEN: {fault}")))
}
