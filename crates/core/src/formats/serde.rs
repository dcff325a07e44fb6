//! Each type is serialised as the text that chess programs already share.

use core::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{Bitboard, Color, MoveText, Piece, PieceKind, PieceSet, Position, Setup, Square};

/// Reads a string with a function, and says what was expected if that finds nothing.
struct TextVisitor<T, E>(&'static str, fn(&str) -> Result<T, E>);

impl<T, E: fmt::Display> de::Visitor<'_> for TextVisitor<T, E> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_str<Error: de::Error>(self, text: &str) -> Result<T, Error> {
        self.1(text).map_err(|cause| Error::custom(format_args!("not {}: {cause}", self.0)))
    }
}

macro_rules! as_text {
    ($Type:ty, $expected:literal, $write:expr, $read:expr) => {
        impl Serialize for $Type {
            fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
                serializer.collect_str(&$write(*self))
            }
        }

        impl<'de> Deserialize<'de> for $Type {
            fn deserialize<R: Deserializer<'de>>(deserializer: R) -> Result<Self, R::Error> {
                deserializer.deserialize_str(TextVisitor($expected, $read))
            }
        }
    };
}

fn by_letter<T>(text: &str, from_letter: fn(char) -> Option<T>) -> Result<T, &'static str> {
    text.parse().ok().and_then(from_letter).ok_or("it must be one letter")
}

as_text!(Square, "a square", core::convert::identity, str::parse::<Square>);
as_text!(Piece, "a piece", Piece::letter, |text| by_letter(text, Piece::from_letter));
as_text!(PieceKind, "a kind of piece", PieceKind::letter, |text| by_letter(
    text,
    PieceKind::from_letter
));
as_text!(Color, "a colour", Color::name, |text| {
    Color::ALL.into_iter().find(|color| color.name() == text).ok_or("it must be white or black")
});

impl Serialize for MoveText {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        serializer.serialize_str(self)
    }
}

impl Serialize for Bitboard {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        self.bits().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Bitboard {
    fn deserialize<R: Deserializer<'de>>(deserializer: R) -> Result<Self, R::Error> {
        u64::deserialize(deserializer).map(Bitboard::from_bits)
    }
}

#[derive(Serialize)]
#[serde(rename = "Position")]
struct Written<'a> {
    fen: fmt::Arguments<'a>,
    chess960: bool,
}

#[derive(Deserialize)]
#[serde(rename = "Position")]
struct Read {
    #[serde(deserialize_with = "read_fen")]
    fen: Setup,
    #[serde(default)]
    chess960: bool,
}

fn read_fen<'de, R: Deserializer<'de>>(deserializer: R) -> Result<Setup, R::Error> {
    deserializer.deserialize_str(TextVisitor("a FEN", Setup::from_fen))
}

impl<S: PieceSet> Serialize for Position<S> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        let fen = self.fen().with_skipped_square();
        Written { fen: format_args!("{fen}"), chess960: self.is_chess960() }.serialize(serializer)
    }
}

impl<'de, S: PieceSet> Deserialize<'de> for Position<S> {
    fn deserialize<R: Deserializer<'de>>(deserializer: R) -> Result<Self, R::Error> {
        let Read { fen: mut setup, chess960 } = Read::deserialize(deserializer)?;
        setup.set_chess960(chess960 || setup.is_chess960());
        setup.to_position_with().map_err(de::Error::custom)
    }
}
