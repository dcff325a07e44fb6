//! A request for counts.

use bitply_core::{Move, Position};

#[derive(Clone)]
pub struct Query {
    pub root: Position,
    /// Each move with the text that is sent for it, since engines differ in how they write castling.
    pub moves: Vec<(Move, String)>,
    pub depth: u32,
    /// Whether the root is sent as the word `startpos`, which bypasses the engine's FEN reader.
    pub names_startpos: bool,
}

impl Query {
    pub fn new(root: Position, depth: u32) -> Query {
        Query { root, moves: Vec::new(), depth, names_startpos: false }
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
        Query { moves: rest.into(), ..Query::new(root, self.depth) }
    }

    /// The same request, with no move left for the program to make.
    pub fn by_fen(&self) -> Query {
        self.rerooted(self.moves.len())
    }

    /// The true count, by the plain move list. Only for the tiny counts of the start position.
    pub(super) fn true_nodes(&self) -> u128 {
        plain_count(&self.position(), self.depth, Position::legal_move_count)
    }

    /// The UCI command that sets the position.
    pub fn position_command(&self) -> String {
        let fen = (!self.names_startpos).then(|| sent_fen(&self.root));
        bitply_uci::position_command(fen.as_deref(), &self.move_texts())
    }

    pub fn move_texts(&self) -> String {
        self.moves.iter().map(|(_, text)| text.as_str()).collect::<Vec<_>>().join(" ")
    }
}

/// The FEN that an engine is sent. It has the en passant square after every double push, even if
/// the capture is illegal. Otherwise an engine that wrongly allows the capture would pass.
pub fn sent_fen(position: &Position) -> String {
    let fen = position.fen().with_skipped_square();
    if position.is_chess960() { fen.with_castling_files() } else { fen }.to_string()
}

/// A perft whose last ply has so many moves as `leaves` says.
pub fn plain_count(position: &Position, depth: u32, leaves: fn(&Position) -> usize) -> u128 {
    match depth {
        0 => 1,
        1 => leaves(position) as u128,
        _ => position
            .legal_moves()
            .iter()
            .map(|&mv| plain_count(&position.after(mv), depth - 1, leaves))
            .sum(),
    }
}
