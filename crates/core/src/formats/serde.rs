//! Each type is serialised as the text that chess programs already share.

use core::fmt;

use arrayvec::ArrayString;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{
    Bitboard, Color, MoveText, Piece, PieceKind, PieceSet, Position, Square, Variant,
    fen::MAX_FEN_BYTES,
};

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
as_text!(Variant, "a variant", Variant::name, str::parse::<Variant>);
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

/// A compact format, such as bincode, has no optional fields. There the variant's name and a colon
/// stand before the FEN, so that standard chess has two fields in every format.
#[derive(Serialize)]
#[serde(rename = "Position")]
struct Written<'a> {
    fen: fmt::Arguments<'a>,
    chess960: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<Variant>,
}

#[derive(Deserialize)]
#[serde(rename = "Position")]
struct Read {
    #[serde(deserialize_with = "read_fen")]
    fen: FenText,
    #[serde(default)]
    chess960: bool,
    #[serde(default)]
    variant: Variant,
}

#[derive(Deserialize)]
#[serde(rename = "Position")]
struct ReadCompact {
    #[serde(deserialize_with = "read_fen")]
    fen: FenText,
    chess960: bool,
}

type FenText = ArrayString<MAX_FEN_BYTES>;

fn read_fen<'de, R: Deserializer<'de>>(deserializer: R) -> Result<FenText, R::Error> {
    let keep = |text: &str| FenText::from(text).map_err(|_| "it is longer than the limit of 1 KiB");
    deserializer.deserialize_str(TextVisitor("a FEN", keep))
}

impl<S: PieceSet> Serialize for Position<S> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        let mut variant = Some(self.variant()).filter(|&variant| variant != Variant::Chess);
        let prefix = variant.take_if(|_| !serializer.is_human_readable());
        let prefix = fmt::from_fn(|f| prefix.map_or(Ok(()), |variant| write!(f, "{variant}:")));
        let fen = self.fen().with_skipped_square();
        Written { fen: format_args!("{prefix}{fen}"), chess960: self.is_chess960(), variant }
            .serialize(serializer)
    }
}

impl<'de, S: PieceSet> Deserialize<'de> for Position<S> {
    fn deserialize<R: Deserializer<'de>>(deserializer: R) -> Result<Self, R::Error> {
        let Read { fen, chess960, variant } = if deserializer.is_human_readable() {
            Read::deserialize(deserializer)?
        } else {
            let ReadCompact { fen, chess960 } = ReadCompact::deserialize(deserializer)?;
            Read { fen, chess960, variant: Variant::Chess }
        };
        let (variant, fen) = match fen.split_once(':') {
            Some((name, fen)) => (name.parse().map_err(de::Error::custom)?, fen),
            None => (variant, &*fen),
        };
        let not_a_fen = |cause| de::Error::custom(format_args!("not a FEN: {cause}"));
        let mut setup = variant.read_setup(fen).map_err(not_a_fen)?;
        setup.set_chess960(chess960 || setup.is_chess960());
        setup.to_position_with().map_err(de::Error::custom)
    }
}
