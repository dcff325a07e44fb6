//! The flags that name a position.

use bitply_core::{FenError, Move, Position, SetupError, split_moves};
use bitply_perft::NAMED_POSITIONS;

use crate::failure::Failure;

pub const CHESS960_HINT: &str = " (pass --chess960)";

#[derive(clap::Args)]
#[command(next_help_heading = "Position")]
pub struct PositionArgs {
    /// A FEN, an EPD line, a FEN tag, a UCI position command, 960:NUMBER, or a name: startpos,
    /// kiwipete, position3 to position6 [default: startpos]
    #[arg(long)]
    fen: Option<String>,

    /// Moves to play first, in UCI or SAN: "e2e4 e5 2. Nf3"
    #[arg(long, allow_hyphen_values = true)]
    moves: Option<String>,

    /// Read the FEN as Chess960, and write castling as king-takes-rook
    #[arg(long)]
    chess960: bool,
}

impl PositionArgs {
    pub fn is_given(&self) -> bool {
        self.fen.is_some() || self.moves.is_some()
    }

    pub fn is_chess960(&self) -> bool {
        self.chess960
    }

    /// The position after the moves.
    pub fn position(&self) -> Result<Position, Failure> {
        let (start, moves) = self.line()?;
        Ok(moves.into_iter().fold(start, |position, mv| position.after(mv)))
    }

    /// The position of the FEN, and the moves from there.
    pub fn line(&self) -> Result<(Position, Vec<Move>), Failure> {
        let (start, pasted) = split_moves(self.fen.as_deref().unwrap_or("startpos"));
        let start = read_position(start, self.chess960)?;
        let mut position = start.clone();
        let mut moves = Vec::new();
        let pasted = move_texts(pasted).zip(1..).map(|numbered| (numbered, "--fen"));
        let given = move_texts(self.moves.as_deref().unwrap_or(""))
            .zip(1..)
            .map(|numbered| (numbered, "--moves"));
        for ((text, number), flag) in pasted.chain(given) {
            let mv = position.parse_move(text).map_err(|refusal| {
                let shown: String = text.chars().take(24).collect();
                Failure::new(
                    refusal.reason().code(),
                    format!("move {number} of {flag}, {shown}: {refusal}"),
                )
            })?;
            position.make(mv);
            moves.push(mv);
        }
        Ok((start, moves))
    }
}

/// Reads a FEN or a name.
pub fn read_position(text: &str, chess960: bool) -> Result<Position, Failure> {
    bitply_core::read_position(text, chess960)
        .map_err(|error| Failure::new("bad_fen", format!("bad FEN: {error}{}", hint(text, error))))
}

fn hint(fen: &str, error: FenError) -> String {
    match error.setup_error() {
        Some(SetupError::CastlingNeedsChess960(..)) => CHESS960_HINT.into(),
        _ if !fen.contains(['/', ':']) => {
            let names: Vec<_> = NAMED_POSITIONS.iter().map(|&(name, _)| name).collect();
            format!(" (the names are {})", names.join(", "))
        }
        _ => String::new(),
    }
}

/// The words that are moves, without move numbers, `e.p.` or a closing result.
pub fn move_texts(line: &str) -> impl Iterator<Item = &str> {
    let words = line.split(|symbol: char| symbol.is_whitespace() || symbol == ',');
    words.map(without_number).filter(|word| {
        let word = word.trim_end_matches(['+', '#', '!', '?']);
        !["", "e.p.", "e.p", "ep", "1-0", "0-1", "1/2-1/2", "½-½", "*"].contains(&word)
    })
}

fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    if rest.starts_with(['.', '…']) { rest.trim_start_matches(['.', '…']) } else { word }
}
