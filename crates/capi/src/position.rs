use std::{ffi::c_char, mem::MaybeUninit};

use bitply_core::{Move, Piece, Position, Ruleset, Square, Variant};
use bitply_game::{GameError, Line};

use crate::{
    boundary::{Buffer, color, given, read, store},
    errors::{BitplyResult, Failure, Outcome, guard},
};

/// Room for the legal moves of any position, even one that no game can reach.
pub const BITPLY_MAX_MOVES: usize = 1092;
// cbindgen can copy only a literal into the header.
const _: () = assert!(BITPLY_MAX_MOVES == bitply_core::MAX_MOVES);
/// Room for any move, count or name, and for any FEN but one of Crazyhouse, with its NUL.
pub const BITPLY_MAX_TEXT: usize = 128;
/// Room for a FEN of any variant, with its NUL.
pub const BITPLY_MAX_FEN: usize = 176;
const _: () = assert!(BITPLY_MAX_FEN > bitply_core::LONGEST_FEN);

/// A legal move of some position, in 16 bits that are the same in every release. 0 is no move.
pub type BitplyMove = u16;

/// A playable position, and the moves made on it. Draws by rule stop no move: see `BitplyGame`.
#[derive(Clone)]
pub struct BitplyPosition(pub(crate) Line);

impl BitplyPosition {
    fn decode(&self, code: BitplyMove) -> Outcome<Move> {
        let refusal = || {
            Failure::new(
                BitplyResult::Refused,
                "illegal_move",
                format_args!("no legal move has the code {code}"),
            )
        };
        self.0.position().decode_move(code).ok_or_else(refusal)
    }
}

fn board(position: Option<&BitplyPosition>) -> Outcome<&Position> {
    Ok(given(position, "position")?.0.position())
}

/// Reads a FEN, or a name such as "startpos" or "kiwipete". The caller frees the new position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bitply_position_new(
    fen: *const c_char,
    chess960: bool,
    position: Option<&mut MaybeUninit<Box<BitplyPosition>>>,
) -> BitplyResult {
    // SAFETY: the header's contract, and a constant.
    unsafe { bitply_position_new_variant(fen, c"chess".as_ptr(), chess960, position) }
}

/// As `bitply_position_new`, for a variant: "chess", "crazyhouse", "atomic", "antichess", "horde",
/// "3check", "kingofthehill" or "racingkings". A game or a count from the position has its variant.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bitply_position_new_variant(
    fen: *const c_char,
    variant: *const c_char,
    chess960: bool,
    position: Option<&mut MaybeUninit<Box<BitplyPosition>>>,
) -> BitplyResult {
    guard(|| {
        // SAFETY: the header's contract.
        let (text, name) = unsafe { (read(fen, "fen")?, read(variant, "variant")?) };
        let unknown = |cause| Failure::bad_argument(&format!("unknown variant: {cause}"));
        let variant: Variant = name.parse().map_err(unknown)?;
        let bad_fen =
            |error| Failure::new(BitplyResult::BadFen, "bad_fen", format_args!("bad FEN: {error}"));
        let parsed = Line::read(text, Ruleset::new(variant, chess960)).map_err(bad_fen)?;
        store(position, "position", || Ok(Box::new(BitplyPosition(parsed))))
    })
}

/// Makes an independent copy, with the same moves to take back. The caller frees it.
#[unsafe(no_mangle)]
pub extern "C" fn bitply_position_copy(
    position: Option<&BitplyPosition>,
    copy: Option<&mut MaybeUninit<Box<BitplyPosition>>>,
) -> BitplyResult {
    guard(|| store(copy, "copy", || Ok(Box::new(given(position, "position")?.clone()))))
}

/// Frees a position.
#[unsafe(no_mangle)]
pub extern "C" fn bitply_position_free(position: Option<Box<BitplyPosition>>) {
    drop(position);
}

/// Writes X-FEN, with an en passant square only where the capture is legal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bitply_position_fen(
    position: Option<&BitplyPosition>,
    buffer: *mut c_char,
    capacity: usize,
) -> BitplyResult {
    // SAFETY: the header's contract.
    guard(|| unsafe { Buffer::new(buffer, capacity) }.write(board(position)?.fen()))
}

/// Gives the side to move: 0 for White, and 1 for Black.
#[unsafe(no_mangle)]
pub extern "C" fn bitply_position_turn(
    position: Option<&BitplyPosition>,
    side: Option<&mut MaybeUninit<u32>>,
) -> BitplyResult {
    guard(|| store(side, "side", || Ok(board(position)?.turn().index() as u32)))
}

/// Gives the letter on a square from a1 = 0 and b1 = 1 to h8 = 63: upper case for White, or NUL.
#[unsafe(no_mangle)]
pub extern "C" fn bitply_position_piece_at(
    position: Option<&BitplyPosition>,
    square: u32,
    letter: Option<&mut MaybeUninit<c_char>>,
) -> BitplyResult {
    guard(|| {
        let square = Square::from_index(square as usize)
            .ok_or_else(|| Failure::bad_argument("a square is from 0 to 63"))?;
        store(letter, "letter", || {
            Ok(board(position)?.piece_at(square).map_or(0, |piece| piece.letter() as c_char))
        })
    })
}

/// Writes the name of the position's variant, such as "chess" or "atomic".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bitply_position_variant(
    position: Option<&BitplyPosition>,
    buffer: *mut c_char,
    capacity: usize,
) -> BitplyResult {
    // SAFETY: the header's contract.
    guard(|| unsafe { Buffer::new(buffer, capacity) }.write(board(position)?.variant()))
}

/// Gives how many pieces with this letter are in a pocket of Crazyhouse: upper case for White.
#[unsafe(no_mangle)]
pub extern "C" fn bitply_position_in_pocket(
    position: Option<&BitplyPosition>,
    letter: c_char,
    count: Option<&mut MaybeUninit<u32>>,
) -> BitplyResult {
    guard(|| {
        let piece = Piece::from_letter(char::from(letter.to_ne_bytes()[0]))
            .ok_or_else(|| Failure::bad_argument("a piece is a letter such as Q or p"))?;
        store(count, "count", || Ok(board(position)?.in_pocket(piece).into()))
    })
}

/// Gives how many checks a side must still give to win Three-check: 0 is White, and 1 is Black.
#[unsafe(no_mangle)]
pub extern "C" fn bitply_position_checks_left(
    position: Option<&BitplyPosition>,
    side: u32,
    checks: Option<&mut MaybeUninit<u32>>,
) -> BitplyResult {
    guard(|| {
        let left = board(position)?.checks_left(color(side)?);
        let left = left.ok_or_else(|| Failure::bad_argument("only Three-check counts checks"))?;
        store(checks, "checks", || Ok(left.into()))
    })
}

/// Gives whether the side to move is in check.
#[unsafe(no_mangle)]
pub extern "C" fn bitply_position_is_check(
    position: Option<&BitplyPosition>,
    is_check: Option<&mut MaybeUninit<bool>>,
) -> BitplyResult {
    guard(|| store(is_check, "is_check", || Ok(board(position)?.is_check())))
}

/// Lists all legal moves, in no promised order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bitply_position_legal_moves(
    position: Option<&BitplyPosition>,
    moves: *mut BitplyMove,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> BitplyResult {
    guard(|| {
        let legal = board(position)?.legal_moves();
        store(count, "count", || Ok(legal.len()))?;
        // SAFETY: the header's contract.
        unsafe { Buffer::new(moves, capacity) }.fill(legal.iter().map(|mv| mv.code()))
    })
}

/// Finds the legal move that a text names, in SAN, long algebraic or UCI.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bitply_position_parse_move(
    position: Option<&BitplyPosition>,
    text: *const c_char,
    mv: Option<&mut MaybeUninit<BitplyMove>>,
) -> BitplyResult {
    guard(|| {
        // SAFETY: the header's contract.
        let found = board(position)?.parse_move(unsafe { read(text, "text") }?)?;
        store(mv, "mv", || {
            if found.is_null() { Err(GameError::NullMove.into()) } else { Ok(found.code()) }
        })
    })
}

/// Writes a legal move as UCI text. Castling is "e1g1", or king-takes-rook in Chess960.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bitply_position_uci(
    position: Option<&BitplyPosition>,
    mv: BitplyMove,
    buffer: *mut c_char,
    capacity: usize,
) -> BitplyResult {
    // SAFETY: the header's contract.
    let buffer = unsafe { Buffer::new(buffer, capacity) };
    guard(|| buffer.write(board(position)?.uci(given(position, "position")?.decode(mv)?)))
}

/// Writes a legal move in standard algebraic notation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bitply_position_san(
    position: Option<&BitplyPosition>,
    mv: BitplyMove,
    buffer: *mut c_char,
    capacity: usize,
) -> BitplyResult {
    // SAFETY: the header's contract.
    let buffer = unsafe { Buffer::new(buffer, capacity) };
    guard(|| buffer.write(board(position)?.san(given(position, "position")?.decode(mv)?)))
}

/// Makes a move. Any 16 bits are safe to try: what is not legal here is refused.
#[unsafe(no_mangle)]
pub extern "C" fn bitply_position_make(
    position: Option<&mut BitplyPosition>,
    mv: BitplyMove,
) -> BitplyResult {
    guard(|| {
        let position = given(position, "position")?;
        let mv = position.decode(mv)?;
        position.0.make(mv);
        Ok(())
    })
}

/// Takes back the last move that was made.
#[unsafe(no_mangle)]
pub extern "C" fn bitply_position_unmake(position: Option<&mut BitplyPosition>) -> BitplyResult {
    guard(|| {
        Ok(given(position, "position")?.0.unmake().map(drop).ok_or(GameError::NothingToUndo)?)
    })
}

/// Counts the sequences of `depth` legal moves on every core. The count may pass 64 bits, so it is
/// written as decimal text, and the buffer must have room for 40 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bitply_perft(
    position: Option<&BitplyPosition>,
    depth: u32,
    buffer: *mut c_char,
    capacity: usize,
) -> BitplyResult {
    guard(|| {
        // A bad buffer must not cost a long count, so it is checked first.
        // SAFETY: the header's contract.
        let buffer =
            unsafe { Buffer::new(buffer, capacity) }.with_room(u128::MAX.ilog10() as usize + 2)?;
        let failed = |error: bitply_perft::PerftError| {
            Failure::new(BitplyResult::CountFailed, error.code(), error)
        };
        buffer.write(bitply_perft::perft(board(position)?, depth).map_err(failed)?)
    })
}
