use std::collections::{HashMap, HashSet};

use bitply_core::{Bitboard, Color, Move, MoveList, PieceKind, Position, Square, StagedPicker};
use pretty_assertions::assert_eq;

use crate::common::*;

#[allow(dead_code)]
#[path = "../../crates/core/examples/search.rs"]
mod search;

#[test]
fn noisy_and_quiet_moves_partition_the_legal_ones() {
    for position in varied_positions(9, 30_000) {
        let noisy = position.noisy_moves();
        let quiet = position.quiet_moves();
        assert!(noisy.iter().all(|mv| mv.captured().is_some() || mv.promotion().is_some()));
        assert!(quiet.iter().all(|mv| mv.captured().is_none() && mv.promotion().is_none()));
        let both = [&noisy[..], &quiet[..]].concat();
        assert_eq!(sorted_uci(&position, &both), sorted_uci(&position, &position.legal_moves()));
    }
}

#[test]
fn of_all_bit_patterns_exactly_the_legal_moves_decode() {
    for position in varied_positions(10, 1000) {
        let decoded: Vec<_> =
            (0..=u16::MAX).filter_map(|code| position.decode_move(code)).collect();
        assert_eq!(sorted_uci(&position, &decoded), sorted_uci(&position, &position.legal_moves()));
        assert!(
            position.legal_moves().iter().all(|&mv| position.decode_move(mv.code()) == Some(mv))
        );
    }
}

#[test]
fn move_codes_stay_as_documented() {
    let position = position("r3k3/1P6/8/8/8/8/4P3/4K2R w K -");
    let code = |text| position.parse_move(text).unwrap().code();
    assert_eq!(
        ["e4", "O-O", "bxa8=Q", "--"].map(code),
        [12 << 6 | 28, 4 << 6 | 7, 1 << 15 | 16 << 9 | 1 << 6 | 56, 0]
    );
}

#[test]
fn what_is_told_of_a_move_equals_making_it() {
    for position in varied_positions(11, 20_000) {
        for mv in position.legal_moves().into_iter().chain(position.null_move()) {
            let after = position.after(mv);
            let mut board = position.to_setup();
            assert_eq!(position.gives_check(mv), after.is_check(), "{mv:?} in {position:?}");
            assert_eq!(position.key_after(mv), after.key(), "{mv:?} in {position:?}");
            for (piece, square) in mv.lifted() {
                assert_eq!(board.piece_at(square), Some(piece));
                board.remove(square);
            }
            for (piece, square) in mv.placed() {
                board.put(square, piece);
            }
            assert!(
                Square::ALL.iter().all(|&square| board.piece_at(square) == after.piece_at(square))
            );
        }
    }
}

#[test]
fn the_pawn_key_follows_the_pawns_alone() {
    let mut by_pawns = HashMap::new();
    let mut by_key = HashMap::new();
    for position in varied_positions(12, 50_000) {
        let pawns = Color::ALL.map(|color| position.by_piece(PieceKind::PAWN.of(color)));
        assert_eq!(*by_pawns.entry(pawns).or_insert(position.pawn_key()), position.pawn_key());
        assert_eq!(*by_key.entry(position.pawn_key()).or_insert(pawns), pawns);
    }
}

#[test]
fn polyglot_keys() {
    for row in cases("polyglot.jsonl") {
        let mut position = position(text(&row, "fen"));
        for mv in row["moves"].as_array().unwrap() {
            position.make(position.parse_move(mv.as_str().unwrap()).unwrap());
        }
        assert_eq!(format!("{:016x}", position.polyglot_key()), text(&row, "polyglot"));
    }
    for position in varied_positions(13, 10_000) {
        use shakmaty::{EnPassantMode, Position as _, zobrist::Zobrist64};
        let theirs = oracle(&position)
            .map(|theirs| theirs.zobrist_hash::<Zobrist64>(EnPassantMode::PseudoLegal));
        assert!(theirs.is_none_or(|key| key.0 == position.polyglot_key()), "{position:?}");
    }
}

#[test]
fn board_questions_agree_with_each_other() {
    for position in varied_positions(14, 4000) {
        for color in Color::ALL {
            for square in Square::ALL {
                let hits = position
                    .pieces(color)
                    .filter(|&(_, from)| position.attacks_from(from).contains(square));
                assert_eq!(
                    position.attackers(square, color),
                    hits.map(|(_, from)| from).collect::<Bitboard>()
                );
            }
            let king = position.king(color);
            for (_, square) in position.pieces(color).filter(|&(_, square)| square != king) {
                let mut lifted = position.to_setup();
                lifted
                    .remove(square)
                    .set_turn(color)
                    .set_castling_rooks(Bitboard::EMPTY)
                    .set_skipped_square(None);
                // Lifting a piece may also check the other king, which no position can hold.
                let Ok(lifted) = lifted.to_position() else { continue };
                let uncovers = lifted.checkers() != position.attackers(king, !color);
                assert_eq!(
                    position.pinned(color).contains(square),
                    uncovers,
                    "{square} in {position:?}"
                );
            }
        }
        let by_piece: Vec<_> =
            Square::ALL.into_iter().flat_map(|from| position.legal_moves_from(from)).collect();
        assert_eq!(
            sorted_uci(&position, &by_piece),
            sorted_uci(&position, &position.legal_moves())
        );
        if let Some(passed) = position.null_move().map(|pass| position.after(pass)) {
            let mut theirs = position.pseudo_legal_moves(passed.turn());
            position.retain_legal(&mut theirs);
            assert_eq!(sorted_uci(&passed, &theirs), sorted_uci(&passed, &passed.legal_moves()));
        }
    }
}

#[test]
fn static_exchange() {
    let usual = |kind: PieceKind| [100, 300, 300, 500, 900][kind.index()];
    for (why, fen, text, gain) in [
        ("undefended", "4k3/8/8/3p4/8/8/8/3RK3 w", "Rxd5", 100),
        ("a quiet move into a capture", "4k3/8/2p5/8/8/8/8/3RK3 w", "Rd5", -500),
        ("a rook behind joins in", "3rk3/8/8/3p4/8/8/3R4/3RK3 w", "Rxd5", 100),
        ("so does theirs", "3rk3/3r4/8/3p4/8/8/3R4/3RK3 w", "Rxd5", -400),
        ("the queen had better not", "3qk3/8/8/3p4/8/2N5/8/3RK3 w", "Nxd5", 100),
        ("the king takes", "8/8/4k3/3p4/8/8/8/3RK3 w", "Rxd5", -400),
        ("the king may not", "8/8/4k3/3p4/8/8/3R4/3RK3 w", "Rxd5", 100),
        ("the mover is the king", "4k3/8/8/8/8/8/3r4/4K3 w", "Kxd2", 500),
        ("en passant opens the file", "3rk3/8/8/3pP3/8/8/8/3RK3 w - d6", "exd6", 100),
        ("a promotion is captured", "r3k3/1P6/8/8/8/8/8/4K3 w", "b8=Q", -100),
        ("a recapture promotes", "4k3/8/8/8/8/8/1p6/n1R1K3 w", "Rxa1", -1000),
        ("castling", "4k3/8/8/8/8/8/8/4K2R w K", "O-O", 0),
    ] {
        let position = position(fen);
        assert_eq!(
            position.static_exchange(position.parse_move(text).unwrap(), usual),
            gain,
            "{why}"
        );
    }

    // The caller's values also decide who recaptures first, and cannot overflow.
    let position = position("3rk3/8/5n2/3p4/8/8/Q7/3RK3 w");
    let mv = position.parse_move("Rxd5").unwrap();
    assert_eq!(position.static_exchange(mv, |kind| [1, 9, 0, 2, 1][kind.index()]), 0);
    assert_eq!(position.static_exchange(mv, |_| i32::MAX), 0);
}

#[test]
fn an_exchange_passes_exactly_the_thresholds_up_to_its_gain() {
    let extreme = [i32::MAX, i32::MIN, 0, -7, i32::MAX];
    let tables = [[100, 300, 300, 500, 900], [1, 9, 0, 2, 1], [-5, 3, -1, 4, 2], extreme];
    for (position, values) in varied_positions(16, 8000).into_iter().zip(tables.into_iter().cycle())
    {
        let value = |kind: PieceKind| values[kind.index()];
        for mv in position.legal_moves().into_iter().chain(position.null_move()) {
            let gain = position.static_exchange(mv, value);
            for threshold in [i32::MIN, -200, 0, 1, gain, gain.saturating_add(1), i32::MAX] {
                assert_eq!(
                    position.static_exchange_at_least(mv, threshold, value),
                    gain >= threshold,
                    "{mv:?} at {threshold} with {values:?} in {position:?}"
                );
            }
        }
    }
}

#[test]
fn the_picker_yields_each_move_once_from_the_best_down() {
    let scorers: [fn(Move) -> i32; 3] = [
        |mv| i32::from(mv.code()).wrapping_mul(0x5bd1_e995),
        |mv| [i32::MIN, 0, i32::MAX][mv.to().index() % 3],
        |_| i32::MIN,
    ];
    for (position, score) in varied_positions(17, 6000).into_iter().zip(scorers.into_iter().cycle())
    {
        let legal = sorted_uci(&position, &position.legal_moves());
        let mut moves = position.legal_moves();
        let picker = moves.pick_best(score);
        assert_eq!(picker.len(), legal.len());
        let (picked, scores): (Vec<_>, Vec<_>) = picker.unzip();
        assert!(scores.is_sorted_by(|earlier, later| earlier >= later), "{position:?}");
        assert!(picked.iter().map(|&mv| score(mv)).eq(scores));
        assert_eq!(sorted_uci(&position, &picked), legal);
        assert_eq!(sorted_uci(&position, &moves), legal);
    }
}

#[test]
fn the_staged_picker_yields_each_move_once_in_the_order_of_its_stages() {
    let scorers: [fn(Move) -> i32; 3] = [
        |mv| i32::from(mv.code()).wrapping_mul(0x5bd1_e995),
        |mv| [i32::MIN, 0, i32::MAX][mv.to().index() % 3],
        |_| i32::MIN,
    ];
    for (index, position) in varied_positions(18, 6000).into_iter().enumerate() {
        let score = scorers[index % 3];
        let legal = position.legal_moves();
        let hash_move = legal.get(index % 41).copied();
        // So many moves come before the search asks to skip the quiet ones.
        let skip_after = [0, 3, usize::MAX, usize::MAX][index % 4];
        let mut picker = StagedPicker::new(hash_move);
        let mut picked = MoveList::new();
        let mut scored = Vec::new();
        loop {
            if picked.len() == skip_after {
                picker.skip_quiet_moves();
            }
            let note = |mv| {
                scored.push(mv);
                score(mv)
            };
            let Some(mv) = picker.next(&position, note) else { break };
            let is_early = Some(mv) == hash_move || mv.is_noisy() && score(mv) >= 0;
            assert!(!is_early || scored.iter().all(|mv| mv.is_noisy()), "{position:?}");
            picked.push(mv);
        }
        assert_eq!(scored.iter().collect::<HashSet<_>>().len(), scored.len());

        let rank = |&mv: &Move| match Some(mv) == hash_move {
            true => (2, 0),
            false => (i32::from(mv.is_noisy() && score(mv) >= 0), score(mv)),
        };
        assert!(picked.iter().rev().is_sorted_by_key(rank), "{position:?}");
        let mut expected = legal.clone();
        let before_skip = &picked[..skip_after.min(picked.len())];
        expected
            .retain(|mv| mv.is_noisy() || picked.len() < skip_after || before_skip.contains(&mv));
        assert_eq!(sorted_uci(&position, &picked), sorted_uci(&position, &expected));
        assert!(picked.len() >= skip_after || picked.len() == legal.len());
    }
}

#[test]
fn the_numbers_of_pieces_and_of_the_turn_make_up_the_key() {
    for position in varied_positions(19, 2000) {
        if position.castling_rooks().is_empty() && position.en_passant().is_none() {
            let pieces = Color::ALL.into_iter().flat_map(|color| position.pieces(color));
            let turn = if position.turn() == Color::Black { Position::TURN_KEY } else { 0 };
            assert_eq!(
                pieces.fold(turn, |key, (piece, square)| key ^ piece.key(square)),
                position.key()
            );
        }
    }
}

#[test]
fn positions_that_ignore_the_clocks_differ_in_all_else() {
    let distinct = |fens: &[&str]| {
        fens.iter().map(|fen| position(fen).ignoring_clocks()).collect::<HashSet<_>>().len()
    };
    let same = ["4k3/8/8/3p4/8/8/8/R3K3 w Q d6 0 2", "4k3/8/8/3p4/8/8/8/R3K3 w Q - 31 70"];
    assert_eq!(distinct(&same), 1);
    let different = [
        "4k3/8/8/3pP3/8/8/8/R3K3 w Q d6",
        "4k3/8/8/3pP3/8/8/8/R3K3 w Q -",
        "4k3/8/8/3pP3/8/8/8/R3K3 w A -",
        "4k3/8/8/3pP3/8/8/8/R3K3 w - -",
        "4k3/8/8/3pP3/8/8/8/R3K3 b - -",
    ];
    assert_eq!(distinct(&different), different.len());
}

/// Whether the side to move mates within so many moves, by trying everything.
fn mates(position: &Position, moves: u32) -> bool {
    moves > 0 && position.legal_moves().iter().any(|&mv| is_mated(&position.after(mv), moves - 1))
}

fn is_mated(position: &Position, moves: u32) -> bool {
    !position.is_stalemate()
        && position.legal_moves().iter().all(|&mv| mates(&position.after(mv), moves))
}

#[test]
fn repetitions_by_key_are_those_that_a_game_counts() {
    let mut repeated = 0;
    for (seed, start) in varied_positions(21, 300).into_iter().enumerate() {
        let (mut game, mut keys) = (bitply_game::Game::from_position(start), Vec::new());
        for ply in 0..60 {
            // Few choices, so that pieces often go back.
            let moves = game.legal_moves();
            let Some(&mv) = moves.iter().rev().nth((seed + ply / 4) % 2) else { break };
            keys.push(game.position().key());
            game.play(mv).unwrap();
            assert_eq!(game.position().repetitions(&keys) + 1, game.occurrences() as usize);
            repeated += usize::from(game.occurrences() > 2);
        }
    }
    assert!(repeated > 10, "{repeated}");
}

#[test]
fn a_mirrored_position_has_the_mirrored_moves() {
    for position in varied_positions(22, 3_000) {
        let mirrored = position.mirror().unwrap();
        let squares = |position: &Position| {
            let relative = |mv: &bitply_core::Move| {
                [mv.from(), mv.to()].map(|square| square.relative_to(position.turn()).index())
            };
            let mut squares: Vec<_> = position.legal_moves().iter().map(relative).collect();
            squares.sort();
            squares
        };
        assert_eq!(squares(&mirrored), squares(&position), "{position:?}");
        assert_eq!(mirrored.mirror().unwrap(), position);
    }
}

#[test]
fn the_example_searcher_saves_a_lost_game_by_perpetual_check() {
    let position = Position::from_fen("6k1/6p1/8/7Q/8/1r6/rq4PP/7K w").unwrap();
    assert_eq!(search::search(&position, &[], 6).1, 0);
}

#[test]
fn the_example_searcher_finds_mates_in_three() {
    let mut sampler = bitply_tests::Sampler::new(15);
    let puzzles = std::iter::repeat_with(|| sampler.thick_position()).filter(|position| {
        position.occupied().len() <= 10 && !mates(position, 2) && mates(position, 3)
    });
    for puzzle in puzzles.take(20) {
        let (best, score) = search::search(&puzzle, &[], 5);
        assert_eq!(score, search::MATE - 5, "{puzzle:?}");
        assert!(is_mated(&puzzle.after(best.unwrap()), 2), "{best:?} in {puzzle:?}");
    }
}

#[test]
fn a_book_with_a_misplaced_entry_is_read_whole() {
    let start = Position::startpos();
    let entry = |key: u64, text| {
        let code = start.parse_move(text).unwrap().code();
        [key.to_be_bytes(), (u64::from(code) << 48 | 1 << 32).to_be_bytes()].concat()
    };
    let sorted: Vec<_> = (0..50).map(|key| entry(key << 58, "a3")).collect();
    for place in 0..=sorted.len() {
        let mut entries = sorted.clone();
        entries.insert(place, entry(start.polyglot_key(), "e4"));
        let book = bitply_core::Book::new(entries.concat()).unwrap();
        assert!(book.moves(&start).eq([(start.parse_move("e4").unwrap(), 1)]), "{place}");
    }
    assert!(
        bitply_core::Book::new(sorted.into_iter().rev().flatten().collect::<Vec<_>>()).is_err()
    );
}
