//! Each call that a variant could make wrong, against an answer that is found another way.

use std::{
    iter,
    panic::{AssertUnwindSafe, catch_unwind},
};

use bitply_core::{
    Book, Change, Color, Move, Piece, PieceKind, Position, Setup, Square, StagedPicker, Variant,
};
use bitply_game::{Game, Line, Status};
use bitply_glue::StoredMove;

use super::{read, varied_positions};
use crate::common::sorted_uci;

type PositionCall = fn(&Position) -> bool;
type MoveCall = fn(&Position, Move) -> bool;

/// Each is true if the call is right for a position, or refuses it as documented.
const POSITION_CALLS: &[(&str, PositionCall)] = &[
    ("find_king", |p| {
        Color::ALL.into_iter().all(|side| p.find_king(side) == kings(p, side).first().copied())
    }),
    ("king", |p| {
        Color::ALL.into_iter().all(|side| match kings(p, side)[..] {
            [king] => p.king(side) == king,
            _ => panics_naming("find_king", || p.king(side)),
        })
    }),
    ("polyglot_key", |p| match p.try_polyglot_key() {
        Some(key) => is_chess(p) && p.polyglot_key() == key,
        None => !is_chess(p) && panics_naming("try_polyglot_key", || p.polyglot_key()),
    }),
    ("Book::moves", |p| {
        let as_chess = p.to_setup().set_variant(Variant::Chess).to_position().ok();
        let Some((twin, mv)) =
            as_chess.and_then(|twin| Some((twin.clone(), *twin.quiet_moves().first()?)))
        else {
            return true;
        };
        let entry = [
            twin.polyglot_key().to_be_bytes(),
            (u64::from(mv.code()) << 48 | 1 << 32).to_be_bytes(),
        ];
        Book::new(entry.concat()).unwrap().moves(p).count() == usize::from(is_chess(p))
    }),
    ("pack", |p| {
        p.pack().map_or(!is_chess(p) || p.occupied().len() > 32, |bytes| {
            Position::unpack(&bytes).as_ref() == Ok(p)
        })
    }),
    ("fen", |p| p.ruleset().read_position(&p.fen().to_string()).as_ref() == Ok(p)),
    ("to_setup, key", |p| {
        p.to_setup().to_position().is_ok_and(|again| again == *p && again.key() == p.key())
    }),
    ("mirror", |p| match p.mirror() {
        Ok(mirrored) => {
            (mirrored.legal_move_count(), mirrored.winner())
                == (p.legal_move_count(), p.winner().map(|side| !side))
        }
        Err(_) => matches!(p.variant(), Variant::Horde | Variant::RacingKings),
    }),
    ("noisy_moves, quiet_moves", |p| {
        is_legal_set(p, [&p.noisy_moves()[..], &p.quiet_moves()].concat())
    }),
    ("StagedPicker", |p| {
        let mut picker = StagedPicker::new(p.legal_moves().last().copied());
        is_legal_set(
            p,
            iter::from_fn(|| picker.next(p, |mv| mv.to().index() as i32 - 32)).collect(),
        )
    }),
    ("attacked_by", |p| {
        Color::ALL.into_iter().all(|side| {
            let is_attacked = |&square: &Square| !p.attackers(square, side).is_empty();
            p.attacked_by(side) == Square::ALL.into_iter().filter(is_attacked).collect()
        })
    }),
    ("drop_squares", |p| {
        let moves = p.legal_moves();
        p.is_check()
            || PieceKind::STANDARD.into_iter().all(|kind| {
                let piece = kind.of(p.turn());
                let drops = moves.iter().filter(|mv| mv.is_drop() && mv.piece() == piece);
                p.drop_squares(piece) - p.occupied() == drops.map(|mv| mv.to()).collect()
            })
    }),
    ("visit_legal_moves", |p| {
        let mut moves = Vec::new();
        p.visit_legal_moves(|set| moves.extend(set));
        is_legal_set(p, moves)
    }),
    ("legal_moves_from", |p| {
        let drops = p.legal_moves().into_iter().filter(|mv| mv.is_drop());
        is_legal_set(
            p,
            p.occupied()
                .into_iter()
                .flat_map(|from| p.legal_moves_from(from))
                .chain(drops)
                .collect(),
        )
    }),
    ("count_legal_moves", |p| {
        bitply_perft::count_legal_moves(std::slice::from_ref(p))[0] as usize
            == p.legal_moves().len()
    }),
    ("en_passant", |p| {
        p.en_passant() == p.legal_moves().iter().find(|mv| mv.is_en_passant()).map(|mv| mv.to())
    }),
    ("pinned", |p| {
        !p.pinned(p.turn()).into_iter().any(|shield| {
            let lifted = p.to_setup().remove(shield).set_skipped_square(None).to_position();
            lifted.is_ok_and(|lifted| lifted.checkers() == p.checkers())
        })
    }),
    ("null_move", |p| {
        p.null_move().is_none_or(|pass| {
            let mut passed = p.clone();
            let undo = passed.make(pass);
            let is_right = passed.reversible_plies() == 0
                && passed.castling_rooks() == p.castling_rooks()
                && p.changes(pass).count() == 0;
            passed.unmake(undo);
            is_right && passed == *p && passed.reversible_plies() == p.reversible_plies()
        })
    }),
    ("is_checkmate, is_stalemate, variant_end", |p| {
        let ends = [p.is_checkmate(), p.is_stalemate(), p.variant_end().is_some()];
        ends.into_iter().filter(|&end| end).count() == usize::from(p.legal_moves().is_empty())
    }),
    ("Game::status, Game::winner", |p| {
        let game = Game::from_position(p.clone());
        let is_decided = matches!(game.status(), Status::Checkmate | Status::VariantEnd);
        game.status() == Line::new(p.clone()).status()
            && game.winner() == p.winner()
            && (is_decided || p.winner().is_none())
    }),
];

/// The same, for a legal move.
const MOVE_CALLS: &[(&str, MoveCall)] = &[
    ("changes", |p, mv| leads_to_next_position(p, mv, p.changes(mv))),
    ("Move::lifted, Move::placed", |p, mv| {
        if p.variant() == Variant::Atomic && mv.is_capture() {
            return panics_naming("changes", || mv.lifted())
                && panics_naming("changes", || mv.placed());
        }
        let lifted = mv.lifted().map(|(piece, square)| Change::Lifted(piece, square));
        let placed = mv.placed().map(|(piece, square)| Change::Placed(piece, square));
        let pockets = p
            .changes(mv)
            .filter(|change| matches!(change, Change::Pocketed(_) | Change::Unpocketed(_)));
        leads_to_next_position(p, mv, lifted.chain(placed).chain(pockets))
    }),
    ("gives_check", |p, mv| p.gives_check(mv) == p.after(mv).is_check()),
    ("key_after", |p, mv| p.key_after(mv) == p.after(mv).to_setup().to_position().unwrap().key()),
    ("is_legal, play, try_make", |p, mv| {
        p.is_legal(mv) && p.clone().play(mv).is_ok() && p.clone().try_make(mv).is_some()
    }),
    ("decode_move", |p, mv| p.decode_move(mv.code()) == Some(mv)),
    ("san, uci, parse_move", |p, mv| {
        [p.san(mv), p.uci(mv)].iter().all(|text| p.parse_move(text) == Ok(mv))
    }),
    ("static_exchange", |p, mv| {
        // With no piece to recapture, the exchange is the change in material.
        let after = p.after(mv);
        let is_contested = !after.attackers(mv.to(), after.turn()).is_empty()
            && after.piece_at(mv.to()).is_some()
            || after.en_passant().is_some();
        let gain = match after.find_king(after.turn()) {
            None if p.variant() == Variant::Atomic => i32::MAX,
            _ => material(&after, p.turn()) - material(p, p.turn()),
        };
        is_contested || p.static_exchange(mv, value) == gain
    }),
    ("static_exchange_at_least", |p, mv| {
        let gain = p.static_exchange(mv, value);
        p.static_exchange_at_least(mv, gain, value)
            && gain.checked_add(1).is_none_or(|more| !p.static_exchange_at_least(mv, more, value))
    }),
    ("a move in a pickle", |p, mv| {
        let stored = StoredMove {
            piece: mv.piece(),
            from: mv.from(),
            to: mv.to(),
            promotion: mv.promotion(),
            captured: mv.captured().zip(mv.captured_on()),
            castling_rook: mv.castling_rook().map(|(from, _)| from),
        };
        stored
            .to_move()
            .is_some_and(|again| p.uci(again) == p.uci(mv) && again.captured() == mv.captured())
    }),
];

fn is_chess(position: &Position) -> bool {
    position.variant() == Variant::Chess
}

fn kings(position: &Position, side: Color) -> Vec<Square> {
    Square::ALL
        .into_iter()
        .filter(|&square| position.piece_at(square) == Some(PieceKind::KING.of(side)))
        .collect()
}

fn is_legal_set(position: &Position, moves: Vec<Move>) -> bool {
    let mut plain = position.pseudo_legal_moves(position.turn());
    position.retain_legal(&mut plain);
    sorted_uci(position, &moves) == sorted_uci(position, &plain)
        && moves.iter().all(|mv| plain.contains(mv))
}

fn panics_naming<T>(name: &str, call: impl FnOnce() -> T) -> bool {
    catch_unwind(AssertUnwindSafe(call)).is_err_and(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str);
        message.or(panic.downcast_ref::<&str>().copied()).unwrap().contains(name)
    })
}

fn value(kind: PieceKind) -> i32 {
    [100, 300, 320, 500, 900, 250][kind.index()]
}

/// One side's lead, on the board and in the pockets.
fn material(position: &Position, side: Color) -> i32 {
    let count =
        |piece| position.by_piece(piece).len() as i32 + i32::from(position.in_pocket(piece));
    PieceKind::STANDARD
        .into_iter()
        .map(|kind| value(kind) * (count(kind.of(side)) - count(kind.of(!side))))
        .sum()
}

fn leads_to_next_position(
    position: &Position,
    mv: Move,
    changes: impl Iterator<Item = Change>,
) -> bool {
    let mut setup = position.to_setup();
    for change in changes {
        match change {
            Change::Lifted(piece, square) if setup.piece_at(square) == Some(piece) => {
                setup.remove(square)
            }
            Change::Placed(piece, square) if setup.piece_at(square).is_none() => {
                setup.put(square, piece)
            }
            Change::Pocketed(piece) => setup.set_in_pocket(piece, setup.in_pocket(piece) + 1),
            Change::Unpocketed(piece) => setup.set_in_pocket(piece, setup.in_pocket(piece) - 1),
            _ => return false,
        };
    }
    let pieces = |setup: Setup| {
        let pocket = |color| PieceKind::STANDARD.map(|kind| setup.in_pocket(kind.of(color)));
        (
            Square::ALL.map(|square| setup.piece_at(square).map(Piece::letter)),
            Color::ALL.map(pocket),
        )
    };
    pieces(setup) == pieces(position.after(mv).to_setup())
}

#[test]
fn every_call_is_right_or_refuses_in_every_variant() {
    for &variant in Variant::ALL {
        for position in varied_positions(variant, 400) {
            for (name, is_right) in POSITION_CALLS {
                assert!(is_right(&position), "{name} in {position:?}");
            }
            for (mv, (name, is_right)) in position
                .legal_moves()
                .into_iter()
                .flat_map(|mv| MOVE_CALLS.iter().map(move |call| (mv, call)))
            {
                assert!(is_right(&position, mv), "{name} of {mv:?} in {position:?}");
            }
        }
    }
}

#[test]
fn an_exchange_follows_the_variant() {
    use Variant::*;
    for (variant, fen, text, gain) in [
        (Chess, "4k3/8/2p5/3p4/8/8/8/3RK3 w", "Rxd5", -400),
        (Crazyhouse, "4k3/8/2p5/3p4/8/8/8/3RK3 w", "Rxd5", -800),
        // The queen explodes, and the pawn on c6 has nothing to take.
        (Atomic, "4k3/8/2p5/3pq3/8/8/8/3R2K1 w", "Rxd5", 500),
        (Atomic, "4k3/8/2p5/8/8/8/8/3R2K1 w", "Rd5", -400),
        // Black must take the pawn, and White must take the queen.
        (Antichess, "3q4/8/8/3p4/2P1P3/8/8/8 w", "exd5", 900),
        // With no king, the rook on a1 is an ordinary piece, and the second to recapture.
        (Horde, "r3k3/r7/8/8/8/8/P7/R7 b", "Rxa2", 100),
        (Horde, "r3k3/8/8/8/8/8/P7/R7 b", "Rxa2", -400),
    ] {
        let position = read(variant, fen);
        assert_eq!(
            position.static_exchange(position.parse_move(text).unwrap(), value),
            gain,
            "{variant}: {fen}"
        );
    }
}
