//! Four new pieces, added from outside the library: `cargo run -p bitply-core --example fairy`.

use bitply_core::{FenError, Movement, PieceDef, PieceSet, Position};

const KNIGHT: Movement = Movement::leap(1, 2);
const BISHOP: Movement = Movement::ride(1, 1);
const ROOK: Movement = Movement::ride(0, 1);

const ARCHBISHOP: PieceDef = PieceDef::new('A', "archbishop", &[BISHOP, KNIGHT]);
const CHANCELLOR: PieceDef = PieceDef::new('C', "chancellor", &[ROOK, KNIGHT]);
const AMAZON: PieceDef = PieceDef::new('Z', "amazon", &[BISHOP, ROOK, KNIGHT]);
/// Moves as a rook, but captures over exactly one piece.
const CANNON: PieceDef =
    PieceDef::new('O', "cannon", &[ROOK.quiet_only(), Movement::hop(0, 1).captures_only()]);

/// The standard pieces and those four. Pawns promote as usual, since `PROMOTIONS` is not set.
pub struct Fairy;

impl PieceSet for Fairy {
    const EXTRA: &[PieceDef] = &[ARCHBISHOP, CHANCELLOR, AMAZON, CANNON];
}

/// Counts the move sequences of a given length, with any pieces.
pub fn perft<S: PieceSet>(position: &mut Position<S>, depth: u32) -> u64 {
    if depth == 0 {
        return 1;
    }
    let mut nodes = 0;
    for mv in &position.legal_moves() {
        let undo = position.make(mv);
        nodes += perft(position, depth - 1);
        position.unmake(undo);
    }
    nodes
}

fn main() -> Result<(), FenError> {
    let mut position: Position<Fairy> = "onazkcno/pppppppp/8/8/8/8/PPPPPPPP/ONAZKCNO w".parse()?;
    println!("{}", position.fen());
    for mv in &position.legal_moves() {
        print!("{} ", position.san(mv));
    }
    println!("\nperft 4: {}", perft(&mut position, 4));
    Ok(())
}
