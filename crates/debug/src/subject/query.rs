//! A request for counts.

use bitply_core::{Move, Position};

#[derive(Clone)]
pub struct Query {
    pub root: Position,
    /// Each with its text, since engines differ on castling.
    pub moves: Vec<(Move, String)>,
    pub depth: u32,
}

impl Query {
    pub fn new(root: Position, depth: u32) -> Query {
        Query { root, moves: Vec::new(), depth }
    }

    pub fn position(&self) -> Position {
        self.moves.iter().fold(self.root.clone(), |position, &(mv, _)| position.after(mv))
    }

    pub fn at_depth(&self, depth: u32) -> Query {
        Query { depth, ..self.clone() }
    }

    /// The request for one move's part of this count.
    pub fn child(&self, mv: Move, text: String) -> Query {
        let mut child = self.at_depth(self.depth - 1);
        child.moves.push((mv, text));
        child
    }

    /// The same request, with the first `skipped` moves made for the program and given as a FEN.
    pub fn rerooted(&self, skipped: usize) -> Query {
        let (made, rest) = self.moves.split_at(skipped);
        let root = Query { moves: made.into(), ..self.clone() }.position();
        Query { root, moves: rest.into(), depth: self.depth }
    }

    /// The same request, with no move left for the program to make.
    pub fn by_fen(&self) -> Query {
        self.rerooted(self.moves.len())
    }

    pub fn move_texts(&self) -> String {
        self.moves.iter().map(|(_, text)| text.as_str()).collect::<Vec<_>>().join(" ")
    }
}

/// Keeps the square of any double push, since dropping it would hide the commonest bug of all.
pub fn sent_fen(position: &Position) -> String {
    let fen = position.fen().with_skipped_square();
    if position.is_chess960() { fen.with_castling_files() } else { fen }.to_string()
}
