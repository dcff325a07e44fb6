//! An alpha-beta searcher with quiescence, a table and repetition, which counts material only:
//! `cargo run --release -p bitply-core --example search -- "FEN"`.

use std::cmp::Ordering;

use bitply_core::{Change, Color, FenError, Move, Piece, PieceKind, Position, StagedPicker};

/// The score of giving mate now. Each ply of delay costs one.
pub const MATE: i32 = 30_000;
const TABLE_SIZE: usize = 1 << 18;

fn value(kind: PieceKind) -> i32 {
    [100, 320, 330, 500, 900, 0][kind.index()]
}

/// A piece's worth to White.
fn signed(piece: Piece) -> i32 {
    if piece.color() == Color::White { value(piece.kind()) } else { -value(piece.kind()) }
}

fn gain_for_white(change: Change) -> i32 {
    match change {
        Change::Placed(piece, _) | Change::Pocketed(piece) => signed(piece),
        Change::Lifted(piece, _) | Change::Unpocketed(piece) => -signed(piece),
        _ => 0,
    }
}

/// Orders the moves of a stage. A losing capture scores below 0, so it waits for the quiet moves.
fn promise(position: &Position, mv: Move) -> i32 {
    if position.gives_check(mv) { MATE } else { position.static_exchange(mv, value) }
}

#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    best: u16,
    depth: u32,
    score: i32,
    /// How the true score compares with `score`.
    bound: Ordering,
}

struct Searcher {
    position: Position,
    /// White's lead, kept up from each move's changes.
    material: i32,
    table: Vec<Option<Entry>>,
    /// The keys of the positions before this one, in the game and then in the search.
    keys: Vec<u64>,
}

/// The best move, and its score for the side to move. `keys` are those of the game's earlier positions.
pub fn search(position: &Position, keys: &[u64], depth: u32) -> (Option<Move>, i32) {
    let pieces = Color::ALL.into_iter().flat_map(|color| position.pieces(color));
    let material = pieces.map(|(piece, _)| signed(piece)).sum();
    let table = vec![None; TABLE_SIZE];
    let mut searcher = Searcher { position: position.clone(), material, table, keys: keys.into() };
    (1..=depth).map(|depth| searcher.alpha_beta(depth, -MATE, MATE)).last().unwrap_or((None, 0))
}

impl Searcher {
    fn alpha_beta(&mut self, depth: u32, mut alpha: i32, beta: i32) -> (Option<Move>, i32) {
        let key = self.position.key();
        let entry = self.table[key as usize % TABLE_SIZE].filter(|entry| entry.key == key);
        let hint = entry.and_then(|entry| self.position.decode_move(entry.best));
        if let Some(Entry { score, bound, .. }) = entry.filter(|entry| entry.depth >= depth)
            && (bound.is_eq() || bound.is_gt() && score >= beta || bound.is_lt() && score <= alpha)
        {
            return (hint, score);
        }
        // At depth 0 only sound captures and promotions go on, or else all answers to a check.
        let is_check = self.position.is_check();
        let may_stand = depth == 0 && !is_check;
        let mut best = match self.position.turn() {
            Color::White if may_stand => (None, self.material),
            Color::Black if may_stand => (None, -self.material),
            _ if !is_check && self.position.legal_move_count() == 0 => (None, 0),
            _ => (None, -MATE),
        };
        let mut picker = StagedPicker::new(hint);
        if may_stand {
            picker.skip_quiet_moves();
        }

        let first_alpha = alpha;
        while best.1 < beta
            && let Some(mv) = picker.next(&self.position, |mv| promise(&self.position, mv))
        {
            if may_stand && !self.position.static_exchange_at_least(mv, 0, value) {
                continue;
            }
            alpha = alpha.max(best.1);
            let score = self.score_of(mv, depth.saturating_sub(1), alpha, beta);
            if score > best.1 {
                best = (Some(mv), score);
            }
        }
        let bound = match best.1 {
            score if score >= beta => Ordering::Greater,
            score if score <= first_alpha => Ordering::Less,
            _ => Ordering::Equal,
        };
        let entry = Entry { key, best: best.0.map_or(0, Move::code), depth, score: best.1, bound };
        self.table[key as usize % TABLE_SIZE] = Some(entry);
        best
    }

    /// Mate scores count plies from their own node, so the table holds them as they are.
    fn score_of(&mut self, mv: Move, depth: u32, alpha: i32, beta: i32) -> i32 {
        let delay = |score: i32| if score.abs() > MATE / 2 { score.signum() } else { 0 };
        let change = self.position.changes(mv).map(gain_for_white).sum::<i32>();
        self.keys.push(self.position.key());
        let undo = self.position.make(mv);
        self.material += change;
        // A side that can repeat once can repeat twice, so the first repetition scores as a draw.
        let score = match self.position.repetitions(&self.keys) {
            0 => -self.alpha_beta(depth, -beta - delay(beta), -alpha - delay(alpha)).1,
            _ => 0,
        };
        self.material -= change;
        self.position.unmake(undo);
        self.keys.pop();
        score - delay(score)
    }
}

fn main() -> Result<(), FenError> {
    let fen = std::env::args().nth(1);
    let position = Position::from_fen(fen.as_deref().unwrap_or("r5rk/5p1p/5R2/4B3/8/8/7P/7K w"))?;
    match search(&position, &[], 5) {
        (Some(mv), score) if score > MATE / 2 => {
            println!("{}, mate in {}", position.san(mv), (MATE - score + 1) / 2)
        }
        (Some(mv), score) => println!("{}, {score:+} centipawns", position.san(mv)),
        (None, _) => println!("there is no legal move"),
    }
    Ok(())
}
