//! What the search knows of a move, and what that is worth.

pub const PAWN: usize = 0;
pub const ROOK: usize = 3;
pub const KING: usize = 5;
pub const VALUES: [i32; 6] = [100, 320, 330, 500, 900, 0];

/// By kind and square, for White: the value, with a bonus for advanced pawns and central pieces.
/// Rooks have no bonus, so castling changes the king's term alone.
static WORTH: [[i32; 64]; 6] = {
    let mut table = [[0; 64]; 6];
    let mut index = 0;
    while index < 6 * 64 {
        let kind = index / 64;
        let row = (index % 64 / 8) as i32;
        let column = (index % 8) as i32;
        let centrality = 14 - (2 * row - 7).abs() - (2 * column - 7).abs();
        let bonus = match kind {
            PAWN => 5 * row + centrality,
            ROOK => 0,
            KING => -2 * centrality,
            _ => 3 * centrality,
        };
        table[kind][index % 64] = VALUES[kind] + bonus;
        index += 1;
    }
    table
};

/// A move in terms that the crates share. Squares count from a1, and kinds from the pawn.
#[derive(Clone, Copy)]
pub struct Facts {
    pub from: usize,
    /// In castling, the king's target.
    pub to: usize,
    pub mover: usize,
    /// The kind and its square.
    pub captured: Option<(usize, usize)>,
    pub promotion: Option<usize>,
}

impl Facts {
    #[inline(always)]
    pub fn code(self) -> u16 {
        (self.promotion.unwrap_or(0) << 12 | self.from << 6 | self.to) as u16
    }

    #[inline(always)]
    pub fn is_noisy(self) -> bool {
        self.captured.is_some() || self.promotion.is_some()
    }

    /// The most valuable victim first, and then the least valuable attacker.
    #[inline(always)]
    pub fn greed(self) -> i32 {
        let victim = self.captured.map_or(0, |(kind, _)| kind + 1);
        (8 * (victim + self.promotion.unwrap_or(0)) + KING - self.mover) as i32
    }

    /// What the move adds to the mover's evaluation.
    #[inline(always)]
    pub fn gain(self, is_white: bool) -> i32 {
        let flip = if is_white { 0 } else { 56 };
        let worth = |kind: usize, square: usize| WORTH[kind][(square ^ flip) % 64];
        worth(self.promotion.unwrap_or(self.mover), self.to) - worth(self.mover, self.from)
            + self.captured.map_or(0, |(kind, square)| worth(kind, square ^ 56))
    }
}
