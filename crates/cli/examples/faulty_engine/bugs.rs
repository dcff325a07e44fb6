//! The generator, with the bugs that can be planted in it.

use std::{process::Command, time::Duration};

use bitply_core::{Move, PieceKind, Position, Reason, Variant};

use crate::Engine;

#[derive(Clone)]
pub struct Board {
    pub position: Position,
    /// Castling moves whose rook was captured, with the squares that must be empty.
    stale_rights: Vec<(&'static str, &'static [&'static str])>,
}

impl Engine {
    fn make(&self, board: &Board, mv: Move) -> Board {
        let mut after = Board { position: board.position.after(mv), ..board.clone() };
        if self.has("kept-right")
            && board.position.castling_rooks().contains(mv.to())
            && mv.is_capture()
        {
            after.stale_rights.push(match mv.to().to_string().as_str() {
                "h1" => ("e1g1", &["f1", "g1"]),
                "a1" => ("e1c1", &["b1", "c1", "d1"]),
                "h8" => ("e8g8", &["f8", "g8"]),
                _ => ("e8c8", &["b8", "c8", "d8"]),
            });
        }
        after
    }

    /// The illegal moves that the bug lets through.
    fn extra_moves(&self, board: &Board, depth: u32) -> Vec<String> {
        let position = &board.position;
        let mut extra = Vec::new();
        if self.has("pinned-en-passant") {
            let moves = position.pseudo_legal_moves(position.turn()).into_iter();
            extra.extend(
                moves
                    .filter(|&mv| mv.is_en_passant() && !position.is_legal(mv))
                    .map(|mv| position.uci(mv).to_string()),
            );
        }
        if self.has("castles-through-check") {
            let crosses = |text: &&str| {
                position
                    .parse_move(text)
                    .is_err_and(|error| error.reason() == Reason::CastlingThroughCheck)
            };
            extra.extend(
                ["e1g1", "e1c1", "e8g8", "e8c8"].into_iter().filter(crosses).map(String::from),
            );
        }
        if self.has("ignores-pins") {
            let pinned = position.pinned(position.turn());
            let moves = position.pseudo_legal_moves(position.turn()).into_iter();
            let moves = moves.filter(|&mv| pinned.contains(mv.from()) && !position.is_legal(mv));
            extra.extend(moves.map(|mv| position.uci(mv).to_string()));
        }
        if self.has("no-legality") || self.has("pseudo-legal-leaves") && depth == 1 {
            let moves = position.pseudo_legal_moves(position.turn()).into_iter();
            let moves = moves.filter(|&mv| !position.is_legal(mv));
            extra.extend(moves.map(|mv| position.uci(mv).to_string()));
        }
        for (text, path) in &board.stale_rights {
            let is_clear =
                path.iter().all(|name| position.piece_at(name.parse().unwrap()).is_none());
            if is_clear && text.starts_with(&position.king(position.turn()).to_string()) {
                extra.push(text.to_string());
            }
        }
        extra
    }

    pub fn divide(&self, board: &mut Board, depth: u32) -> Vec<(String, u64)> {
        let mut moves = board.position.legal_moves().to_vec();
        if self.has("separate-counter") && depth == 1 {
            return vec![(String::new(), moves.len() as u64)];
        }
        moves.retain(|mv| {
            !(self.has("no-underpromotion") && mv.promotion() == Some(PieceKind::BISHOP))
        });
        if self.has("only-queens") {
            moves.retain(|mv| mv.promotion().is_none_or(|kind| kind == PieceKind::QUEEN));
        }
        if self.has("no-knight-drops") {
            moves.retain(|mv| !mv.is_drop() || mv.piece().kind() != PieceKind::KNIGHT);
        }
        if self.has("leftover") && self.requests > 3 {
            moves.pop();
        }
        if self.has("duplicate") {
            moves.extend(moves.clone().into_iter().filter(|mv| mv.is_en_passant()));
        }
        let mut counts: Vec<_> =
            self.extra_moves(board, depth).into_iter().map(|text| (text, 1)).collect();
        for mv in moves {
            let below = |board: &Board| {
                self.divide(&mut self.make(board, mv), depth - 1).iter().map(|entry| entry.1).sum()
            };
            counts
                .push((self.spell(&board.position, mv), if depth == 1 { 1 } else { below(board) }));
            if self.has("bad-unmake") && depth > 1 && mv.piece().kind() == PieceKind::KING {
                // Forgets to restore the rights, and takes the other side's with them.
                let mut setup = board.position.to_setup();
                board.position =
                    setup.set_castling_rooks(Default::default()).to_position().unwrap();
            }
        }
        counts
    }

    pub fn read_board(&self, fen: &str, moves: &str) -> Board {
        let variant = if self.has("crazyhouse") { Variant::Crazyhouse } else { Variant::Chess };
        let mut setup = variant.read_position(fen, false).unwrap().to_setup();
        if self.has("fen-drops-en-passant") {
            setup.set_skipped_square(None);
        }
        if self.has("fen-drops-castling") && fen != "startpos" {
            setup.set_castling_rooks(Default::default());
        }
        let start = Board { position: setup.to_position().unwrap(), stale_rights: Vec::new() };
        moves.split_whitespace().fold(start, |board, text| self.play(&board, text))
    }

    /// Plays a move of the `position` command.
    fn play(&self, board: &Board, text: &str) -> Board {
        let queens = text.len() == 5 && self.has("plays-queens");
        let text = if queens { format!("{}q", &text[..4]) } else { text.into() };
        let mv = board.position.parse_move(&text).unwrap();
        let after = self.make(board, mv);
        let mut setup = after.position.to_setup();
        match mv.castling_rook() {
            Some((from, to)) if self.has("leaves-rook") => {
                setup.remove(to).put(from, board.position.piece_at(from).unwrap())
            }
            _ if self.has("forgets-en-passant") => setup.set_skipped_square(None),
            _ => return after,
        };
        Board { position: setup.to_position().unwrap(), ..after }
    }

    /// The ways of failing outright, all set off by a position with a promotion.
    pub fn break_down(&self) {
        if let Some(marker) = self.quirks.iter().find_map(|quirk| quirk.strip_prefix("spawns=")) {
            let helper = Command::new(std::env::current_exe().unwrap())
                .arg("sleeper")
                .spawn()
                .map(|child| child.id());
            std::fs::write(marker, format!("{} {}\n", std::process::id(), helper.unwrap()))
                .unwrap();
        }
        assert!(!self.has("crash"), "the move list overflowed");
        while self.has("hang") {
            std::thread::sleep(Duration::from_secs(1));
        }
        while self.has("flood") {
            println!("info string still here");
        }
        while self.has("endless-line") {
            print!("more ");
        }
    }
}
