use bitply_core::{FenError, Position};

/// The names and FENs of the six positions on the Chess Programming Wiki's page of perft results.
pub const NAMED_POSITIONS: &[(&str, &str)] = &[
    ("startpos", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"),
    ("kiwipete", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"),
    ("position3", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1"),
    ("position4", "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1"),
    ("position5", "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8"),
    ("position6", "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10"),
];

/// Reads a FEN, or the name of one of the [`NAMED_POSITIONS`] in any letter case, as every command
/// and binding does.
///
/// ```
/// assert_eq!(bitply_perft::read_position("kiwipete", false)?.legal_move_count(), 48);
/// # Ok::<(), bitply_core::FenError>(())
/// ```
pub fn read_position(text: &str, chess960: bool) -> Result<Position, FenError> {
    let named = NAMED_POSITIONS.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
    let fen = named.map_or(text, |(_, fen)| fen);
    if chess960 { Position::from_fen_chess960(fen) } else { Position::from_fen(fen) }
}
