//! The flags that name a position.

use bitply_core::{
    FenError, LineError, LineMoves, NAMED_POSITIONS, Position, Ruleset, SetupError, Variant,
};
use bitply_game::Line;

use crate::failure::Failure;

pub const CHESS960_HINT: &str = " (pass --chess960)";

#[derive(clap::Args, Clone)]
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

    #[command(flatten)]
    pub rules: VariantArg,
}

#[derive(clap::Args, Clone)]
pub struct VariantArg {
    /// The rules: chess, crazyhouse, atomic, antichess, horde, 3check, kingofthehill or racingkings
    #[arg(long, value_name = "NAME", default_value = "chess")]
    pub variant: Variant,
}

impl PositionArgs {
    pub fn is_given(&self) -> bool {
        self.fen.is_some() || self.moves.is_some()
    }

    /// Whether the user wrote this very word in `--moves`.
    pub fn has_move_text(&self, text: &str) -> bool {
        self.moves.as_deref().is_some_and(|moves| moves.split_whitespace().any(|word| word == text))
    }

    pub fn ruleset(&self) -> Ruleset {
        Ruleset::new(self.rules.variant, self.chess960)
    }

    /// The position after the moves.
    pub fn position(&self) -> Result<Position, Failure> {
        Ok(self.line()?.position().clone())
    }

    /// The position of the FEN, and the moves from there.
    pub fn line(&self) -> Result<Line, Failure> {
        let fen = self.fen.as_deref().unwrap_or("startpos");
        let (start, pasted) = self.ruleset().read_line(fen).map_err(|error| bad_fen(fen, error))?;
        let mut line = Line::new(start);
        for mv in pasted {
            line.make(mv.map_err(refused("--fen"))?);
        }
        for mv in LineMoves::new(line.position().clone(), self.moves.as_deref().unwrap_or("")) {
            line.make(mv.map_err(refused("--moves"))?);
        }
        Ok(line)
    }
}

fn refused(flag: &str) -> impl Fn(LineError) -> Failure {
    move |LineError { number, text, cause, .. }| {
        Failure::new(cause.reason().code(), format!("move {number} of {flag}, {text:.24}: {cause}"))
    }
}

/// Reads a FEN or a name.
pub fn read_position(text: &str, ruleset: Ruleset) -> Result<Position, Failure> {
    ruleset.read_position(text).map_err(|error| bad_fen(text, error))
}

fn bad_fen(text: &str, error: FenError) -> Failure {
    Failure::new("bad_fen", format!("bad FEN: {error}{}", hint(text, error)))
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
