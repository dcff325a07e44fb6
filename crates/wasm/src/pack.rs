//! An object as one string, which JavaScript keeps while the object is not in use.
//!
//! Packing must be quick, because a loop over a file packs every record. The string never leaves
//! the process, so it has no version, and a fault in it is a bug. All but users' text is ASCII,
//! which JavaScript stores in one byte a character.

use std::{io::Read, iter};

use bitply_core::{Bitboard, Color, Piece, PieceKind, Setup, Square, Variant};
use bitply_game::{Game, Line, Status};
use bitply_pgn::{Reader, Record};

const AS_PACKED: &str = "only what was packed is unpacked";
/// A number takes six bits to a character, the lowest first. This bit says that more follow.
const MORE: u8 = 64;
const NO_PIECE: char = '.';
/// The ends of a game that the board does not show.
const DECISIONS: [Status; 4] =
    [Status::Resigned, Status::Timeout, Status::DrawAgreed, Status::DrawClaimed];

#[derive(Default)]
pub struct Packer(String);

impl Packer {
    pub fn finish(self) -> String {
        self.0
    }

    pub fn number(&mut self, mut number: u64) {
        while number >= u64::from(MORE) {
            self.0.push((number as u8 % MORE + MORE).into());
            number /= u64::from(MORE);
        }
        self.0.push((number as u8).into());
    }

    pub fn count(&mut self, count: usize) {
        self.number(count as u64);
    }

    pub fn flag(&mut self, flag: bool) {
        self.number(flag.into());
    }

    pub fn text(&mut self, text: &str) {
        self.count(text.len());
        self.0.push_str(text);
    }

    /// A FEN would not do, as it cannot hold every faulty castling right.
    pub fn setup(&mut self, setup: &Setup) {
        self.0.extend(
            Square::ALL.map(|square| setup.piece_at(square).map_or(NO_PIECE, Piece::letter)),
        );
        self.count(setup.turn().index());
        self.number(setup.castling_rooks().bits());
        self.count(setup.skipped_square().map_or(Square::ALL.len(), Square::index));
        self.number(setup.halfmove_clock().into());
        self.number(setup.fullmove_number().into());
        self.flag(setup.is_chess960());
        self.count(setup.variant() as usize);
        self.number(setup.promoted().bits());
        for color in Color::ALL {
            self.number(setup.checks_left(color).into());
            for kind in PieceKind::STANDARD {
                self.number(setup.in_pocket(kind.of(color)).into());
            }
        }
    }

    /// The warnings are left out.
    pub fn record(&mut self, record: &Record) {
        self.text(&record.to_string());
        self.text(&record.overruled_ending());
    }

    pub fn line(&mut self, line: &Line) {
        self.setup(&line.start().to_setup());
        self.count(line.plies());
        line.moves().into_iter().for_each(|mv| self.number(mv.code().into()));
    }

    /// What has been undone is packed too, so that it can still be redone.
    pub fn game(&mut self, game: &Game) {
        let mut whole = game.clone();
        let undone = iter::from_fn(|| whole.redo().ok()).count();
        self.line(whole.line());
        self.count(
            DECISIONS.iter().position(|&end| end == whole.status()).unwrap_or(DECISIONS.len()),
        );
        self.count(whole.winner().map_or(Color::ALL.len(), Color::index));
        self.count(undone);
        Color::ALL.into_iter().for_each(|color| self.text(game.player(color)));
        self.flag(game.has_automatic_draws());
    }
}

/// Each method reads what the `Packer`'s method of the same name wrote.
pub struct Unpacker<'a>(&'a str);

impl<'a> Unpacker<'a> {
    pub fn new(packed: &'a str) -> Unpacker<'a> {
        Unpacker(packed)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn number(&mut self) -> u64 {
        let last = self.0.bytes().position(|digit| digit < MORE).expect(AS_PACKED);
        let digits = self.take(last + 1).bytes().rev();
        digits.fold(0, |number, digit| number * u64::from(MORE) + u64::from(digit % MORE))
    }

    pub fn count(&mut self) -> usize {
        self.number() as usize
    }

    pub fn flag(&mut self) -> bool {
        self.number() != 0
    }

    pub fn text(&mut self) -> &'a str {
        let length = self.count();
        self.take(length)
    }

    pub fn setup(&mut self) -> Setup {
        let mut setup = Setup::empty();
        for (square, letter) in Square::ALL.into_iter().zip(self.take(Square::ALL.len()).chars()) {
            if let Some(piece) = Piece::from_letter(letter) {
                setup.put(square, piece);
            }
        }
        setup
            .set_turn(Color::ALL[self.count()])
            .set_castling_rooks(Bitboard::from_bits(self.number()))
            .set_skipped_square(Square::from_index(self.count()))
            .set_halfmove_clock(self.number() as u32)
            .set_fullmove_number(self.number() as u32)
            .set_chess960(self.flag())
            .set_variant(Variant::ALL.get(self.count()).copied().unwrap_or(Variant::Freeform))
            .set_promoted(Bitboard::from_bits(self.number()));
        for color in Color::ALL {
            setup.set_checks_left(color, self.number() as u8);
            for kind in PieceKind::STANDARD {
                setup.set_in_pocket(kind.of(color), self.number() as u8);
            }
        }
        setup
    }

    pub fn record(&mut self) -> Record {
        // With the same type of input as `readPgn` has, the reader is compiled only once.
        let input: Box<dyn Read> = Box::new(self.text().as_bytes());
        let mut record = Reader::new(input).trusting().find_map(Result::ok).expect(AS_PACKED);
        record.set_overruled_ending(self.text());
        record
    }

    pub fn line(&mut self) -> Line {
        let mut line = Line::new(self.setup().to_position().expect(AS_PACKED));
        for _ in 0..self.count() {
            let found = match self.number() as u16 {
                0 => line.position().null_move(),
                code => line.position().decode_move(code),
            };
            line.make(found.expect(AS_PACKED));
        }
        line
    }

    pub fn game(&mut self) -> Game {
        let mut game = Game::from_line(self.line());
        game.set_automatic_draws(false);
        let decision = DECISIONS.get(self.count());
        let winner = Color::ALL.get(self.count());
        let loser = winner.map_or(game.turn(), |&winner| !winner);
        let decided = match decision {
            Some(Status::Resigned) => game.resign(loser),
            Some(Status::Timeout) => game.rule_timeout(loser, winner.is_some()),
            Some(Status::DrawAgreed) => game.agree_draw(),
            Some(_) => game.claim_draw().map(drop),
            None => Ok(()),
        };
        let undone = (0..self.count()).all(|_| game.undo().is_ok());
        assert!(decided.is_ok() && undone, "{AS_PACKED}");
        Color::ALL.into_iter().for_each(|color| _ = game.set_player(color, self.text()));
        game.set_automatic_draws(self.flag());
        game
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.0.split_at(length);
        self.0 = rest;
        taken
    }
}
