//! Arguments are checked here, since JavaScript may pass anything for anything.

use std::fmt::Display;

use bitply_core::{
    Bitboard, Color, Move, MoveError, PieceKind, Position, Reason, Ruleset, Square, Variant,
};
use bitply_game::{GameError, Line};
use bitply_glue::{kind_name, or_chess960};
use bitply_pgn::PgnError;
use js_sys::{Function, Map, Object, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;

pub type Outcome<T> = Result<T, JsValue>;

pub fn set(object: &JsValue, key: &str, value: impl Into<JsValue>) {
    // It fails only on what is no object.
    let _ = Reflect::set(object, &key.into(), &value.into());
}

pub fn object(fields: &[(&str, JsValue)]) -> JsValue {
    let object = Object::new().into();
    fields.iter().for_each(|(key, value)| set(&object, key, value));
    object
}

pub fn pocket(position: &Position, color: Color) -> JsValue {
    let count = |kind: PieceKind| (kind_name(kind), position.in_pocket(kind.of(color)).into());
    object(&PieceKind::STANDARD.map(count)[..5])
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
        if let Some(square) = square {
            set(&error, key, square.to_string());
        }
    }
    error
}

pub fn refused_by_game(refusal: GameError) -> JsValue {
    match refusal {
        GameError::Illegal(refusal) => refused(refusal),
        _ => error(refusal.code(), refusal),
    }
}

pub fn refused_by_pgn(refusal: PgnError) -> JsValue {
    let hint = if refusal.needs_pieces() {
        " (pass the letters for KQRBN, as in pieces: \"KDTLS\")"
    } else if refusal.needs_variant() {
        " (pass the rules of games with no Variant tag, as in variant: \"crazyhouse\")"
    } else {
        ""
    };
    let error = error(refusal.code(), format_args!("{refusal}{hint}"));
    if let Some(line) = refusal.line() {
        set(&error, "line", line as f64);
    }
    if let Some(number) = refusal.game_number() {
        set(&error, "gameNumber", number as f64);
        set(&error, "tags", tags_object(refusal.tags()));
    }
    error
}

/// A tag may be named `__proto__`.
fn tags_object<'a>(tags: impl Iterator<Item = (&'a str, &'a str)>) -> JsValue {
    let entries = Map::new();
    for (name, value) in tags {
        entries.set(&name.into(), &value.into());
    }
    Object::from_entries(&entries).unwrap_or_default().into()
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

/// The bytes of a `Uint8Array` or an `ArrayBuffer`, which may come from another realm, as Jest's do.
pub fn bytes(value: &JsValue, what: &str) -> Outcome<Vec<u8>> {
    let is_binary =
        Reflect::get(value, &"byteLength".into()).is_ok_and(|length| length.as_f64().is_some());
    is_binary
        .then(|| Uint8Array::new(value).to_vec())
        .ok_or_else(|| bad_argument(what, "a Uint8Array"))
}

/// The legal move that a text names, or the `{from, to, promotion}` of a board widget.
pub fn find_move(position: &Position, value: &JsValue) -> Outcome<Move> {
    if let Some(text) = value.as_string() {
        return position.parse_move(&text).map_err(refused);
    }
    if !value.is_object() {
        return Err(bad_argument("a move", "a string, or an object with from and to"));
    }
    let from = square(&option(value, "from")?)?;
    let to = square(&option(value, "to")?)?;
    // In a move object of ours, a drop has the same square twice.
    if from == to
        && let Some(san) = option(value, "san")?.as_string()
    {
        return position.parse_move(&san).map_err(refused);
    }
    match position.find_move(from, to, None) {
        Err(refusal) if refusal.reason() == Reason::PromotionRequired => {
            let promotion =
                given(&option(value, "promotion")?).map_or(Ok(PieceKind::QUEEN), kind)?;
            position.find_move(from, to, Some(promotion))
        }
        found => found,
    }
    .map_err(refused)
}

fn kind(value: &JsValue) -> Outcome<PieceKind> {
    let name = text(value, "a promotion")?.to_ascii_lowercase();
    let by_letter = name.parse().ok().and_then(PieceKind::from_letter);
    let found = by_letter.or(PieceKind::STANDARD.into_iter().find(|&kind| kind_name(kind) == name));
    found.ok_or_else(|| bad_argument("a promotion", "a letter such as q, or a name such as queen"))
}

pub fn square(value: &JsValue) -> Outcome<Square> {
    text(value, "a square")?.parse().map_err(|_| bad_argument("a square", "a name such as e4"))
}

pub fn squares(set: Bitboard) -> Vec<String> {
    set.into_iter().map(|square| square.to_string()).collect()
}

pub fn color(value: &JsValue) -> Outcome<Color> {
    let found =
        Color::ALL.into_iter().find(|color| *value == color.name() || *value == color.name()[..1]);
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

pub fn automatic_draws(options: &JsValue) -> Outcome<bool> {
    Ok(option(options, "automaticDraws")? != JsValue::FALSE)
}

pub fn variant(options: &JsValue) -> Outcome<Option<Variant>> {
    let read = |name| {
        let name = text(name, "a variant")?;
        name.parse().map_err(|cause| {
            error("bad_argument", format_args!("unknown variant \"{name}\": {cause}"))
        })
    };
    given(&option(options, "variant")?).map(read).transpose()
}

/// A FEN or a name, with any moves that come after it.
pub fn line(fen: &JsValue, options: &JsValue) -> Outcome<Line> {
    let fen = given(fen).map_or(Ok("startpos".into()), |fen| text(fen, "a FEN"))?;
    let ruleset = Ruleset::new(
        variant(options)?.unwrap_or_default(),
        option(options, "chess960")?.is_truthy(),
    );
    Line::read(&fen, ruleset).map_err(|fault| error("bad_fen", format_args!("bad FEN: {fault}")))
}

/// A FEN, or a `Position` with its moves.
pub fn line_or_position(value: &JsValue, options: &JsValue) -> Outcome<Line> {
    read_by_method("fenWithMoves", value, options)
}

/// The same, where the moves do not matter.
pub fn position_or_fen(value: &JsValue, options: &JsValue) -> Outcome<Position> {
    Ok(read_by_method("fen", value, options)?.position().clone())
}

/// A `Position` is asked for its text, so it may come from another copy of the module.
fn read_by_method(method: &str, value: &JsValue, options: &JsValue) -> Outcome<Line> {
    let call = |name: &str| {
        let method: Function = Reflect::get(value, &name.into()).ok()?.dyn_into().ok()?;
        method.call0(value).ok()
    };
    let Some((fen, chess960)) =
        value.is_object().then(|| call(method).zip(call("isChess960"))).flatten()
    else {
        return line(value, options);
    };
    let own_options = Object::new().into();
    set(&own_options, "chess960", chess960);
    set(&own_options, "variant", option(value, "variant")?);
    let line = line(&fen, &own_options)?;
    if variant(options)?.is_some_and(|named| named != line.position().variant()) {
        return Err(bad_argument("the variant", "that of the Position; pass its FEN instead"));
    }
    Ok(or_chess960(line, option(options, "chess960")?.is_truthy()))
}
