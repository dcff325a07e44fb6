//! The ways in which engines print their counts.

use bitply_core::{CastlingNotation, CastlingSide, Move, PieceKind, Position};

use crate::{Engine, bugs::Board};

impl Engine {
    pub fn spell(&self, position: &Position, mv: Move) -> String {
        let uci = position.uci(mv).to_string();
        let (squares, promotion) = uci.split_at(4);
        match mv.castling_side() {
            _ if self.has("san") => position.san(mv).to_string(),
            Some(_) if self.has("takes-rook") => {
                mv.uci(CastlingNotation::KingTakesRook).to_string()
            }
            Some(_) if self.has("castles-in-words") => "castles".into(),
            Some(side) if self.has("loud") || self.has("long") => {
                if side == CastlingSide::KingSide { "O-O" } else { "O-O-O" }.into()
            }
            _ if self.has("long") => {
                let kind = mv.piece().kind();
                let letter = (kind != PieceKind::PAWN).then(|| kind.letter().to_ascii_uppercase());
                let link = if mv.is_capture() { 'x' } else { '-' };
                let name = format!("{}{link}{}{}", mv.from(), mv.to(), promotion.to_uppercase());
                letter.into_iter().chain(name.chars()).collect()
            }
            _ if self.has("loud") => squares.to_owned() + &promotion.to_uppercase(),
            _ if self.has("colour") => format!("\x1b[32m{uci}\x1b[0m"),
            _ if self.has("bare-promotions") => squares.into(),
            _ if self.has("knight-is-k") => squares.to_owned() + &promotion.replace('n', "k"),
            _ => uci,
        }
    }

    pub fn report(&self, mut board: Board, depth: u32, as_script: bool) {
        if board.position.legal_moves().iter().any(|mv| mv.promotion().is_some()) {
            self.break_down();
        }
        let count =
            |depth| self.divide(&mut board.clone(), depth).iter().map(|entry| entry.1).sum();
        let totals: Vec<u64> = (1..=depth).map(count).collect();
        let total = match self.has("inner-nodes") {
            true => totals.iter().sum(),
            false => totals[totals.len() - 1] + u64::from(self.has("wrong-total")),
        };
        let is_bulk = self.has("bulk") && depth == 1;
        let mut lines = Vec::new();
        if !(is_bulk || self.has("total") || self.has("info")) {
            let separator = if as_script {
                " "
            } else if self.has("loud") {
                " - "
            } else if self.has("wordy") {
                " leads to this many leaves: "
            } else {
                ": "
            };
            let chatter = if self.has("loud") { "\r\ninfo nodes 7 currmove a2a3" } else { "" };
            for (text, nodes) in self.divide(&mut board, depth) {
                lines.push(format!("{text}{separator}{nodes}{chatter}"));
            }
        }
        if self.has("notes") {
            lines.push("Table hits: 1".into());
        }
        if self.has("stderr") {
            lines.drain(..).for_each(|line| eprintln!("{line}"));
        }
        if self.has("log") {
            eprintln!("a1a1: 5\nNodes: 5");
        }
        if self.has("info") {
            let rows = (1..).zip(totals);
            lines.extend(
                rows.map(|(depth, nodes)| format!("info depth {depth} nodes {nodes} time 1")),
            );
        } else if self.has("sum") {
            lines.push(format!("Sum = {total}\nThreads used: 1"));
        } else if is_bulk || !self.has("no-total") {
            let label = if as_script { "" } else { "Nodes searched: " };
            let place = if self.has("total-first") { 0 } else { lines.len() };
            lines.insert(place, format!("\n{label}{total}\nTime: 1 ms"));
        }
        if self.has("unflushed") {
            *self.unflushed.borrow_mut() = lines;
        } else {
            lines.iter().for_each(|line| println!("{line}"));
        }
    }
}
