//! What each variant refuses, and in which words.

use bitply_core::{
    Book, Color, MAX_MOVES, PackError, Position, Square,
    Variant::{self, *},
};

use super::{read, variants};

#[test]
fn a_refused_move_is_explained_in_the_terms_of_its_variant() {
    let pockets = "4k3/8/8/8/8/8/4P3/r3K3[NP] w";
    for (variant, position, text, code, words) in [
        (
            Antichess,
            "startpos moves e4 d5",
            "Nf3",
            "capture_required",
            "a capture is compulsory: the pawn on e4 can take the pawn on d5",
        ),
        (
            Antichess,
            "8/8/8/3pP3/8/8/7P/k7 w - d6",
            "h3",
            "capture_required",
            "the pawn on e5 can take the pawn on d5",
        ),
        (
            Antichess,
            "4k3/8/8/8/8/8/8/4K2R w K",
            "O-O",
            "castling_no_right",
            "White has no castling in Antichess",
        ),
        (Antichess, "8/8/p7/P7/8/8/8/8 w", "a6", "game_over", "the game is over: stalemate"),
        (
            Atomic,
            "4k3/8/8/8/8/8/3n4/2B1K3 w",
            "Bxd2",
            "explodes_own_king",
            "the explosion would destroy your own king on e1",
        ),
        (Atomic, "4k3/8/8/8/8/8/3n4/2B1K3 w", "Kxd2", "explodes_own_king", "a king cannot capture"),
        (
            Atomic,
            "4r2k/8/8/3p4/4N3/8/8/3RK3 w",
            "Rxd5",
            "king_in_check",
            "expose the king to the rook on e8",
        ),
        (Atomic, "startpos moves Nf3 a6 Ne5 a5 Nxf7", "a4", "game_over", "explosion of the king"),
        (Atomic, "8/P7/8/8/8/8/8/k3K3 w", "a8=K", "bad_promotion", "cannot promote to 'K'"),
        (Crazyhouse, pockets, "Q@c1", "not_in_pocket", "White has no queen in the pocket"),
        (Crazyhouse, pockets, "K@c1", "not_in_pocket", "White has no king in the pocket"),
        (Crazyhouse, pockets, "N@e2", "bad_drop", "not on the pawn on e2"),
        (Crazyhouse, pockets, "@c1", "bad_drop", "no pawn can be dropped on rank 1 or 8"),
        (
            Crazyhouse,
            pockets,
            "N@f3",
            "king_in_check",
            "a drop on f3 leaves the king in check from the rook on a1",
        ),
        (Chess, "startpos", "N@f3", "bad_notation", "only Crazyhouse has drops"),
        (Horde, "startpos", "O-O", "castling_no_right", "White has no castling in Horde"),
        (Horde, "4k3/8/8/8/8/1p6/8/P7 w moves a3", "bxa2", "unreachable", "cannot move to a2"),
        (
            KingOfTheHill,
            "4k3/8/8/8/8/4K3/8/8 w moves Ke4",
            "Kd8",
            "game_over",
            "king in the centre",
        ),
        (
            RacingKings,
            "startpos",
            "Nc3",
            "gives_check",
            "moving the knight on e2 to c3 would check the king on a2",
        ),
        (ThreeCheck, "4k3/8/8/8/8/8/8/4K2R w - - 1+3 moves Rh8", "--", "game_over", "third check"),
    ] {
        let refusal = read(variant, position).parse_move(text).unwrap_err();
        assert_eq!(refusal.code(), code, "{text} in {position}");
        assert!(refusal.to_string().contains(words), "{refusal}");
    }
}

#[test]
fn each_spelling_of_a_fen_is_read() {
    let kings = "4k3/8/8/8/8/8/8/4K3";
    for (variant, given, written) in [
        (Crazyhouse, "/nQ w", "[Qn] w - - 0 1"),
        (Crazyhouse, "[pPPq] b - - 0 7", "[PPqp] b - - 0 7"),
        (Crazyhouse, "[-] w", "[] w - - 0 1"),
        (Crazyhouse, "/ w", "[] w - - 0 1"),
        (Crazyhouse, "", "[] w - - 0 1"),
        (ThreeCheck, " w - - 2+1 5 9", " w - - 2+1 5 9"),
        (ThreeCheck, " w - - 5 9 +1+2", " w - - 2+1 5 9"),
        (ThreeCheck, " w - - +0+1", " w - - 3+2 0 1"),
        (ThreeCheck, " w - - 5 9", " w - - 3+3 5 9"),
        (ThreeCheck, " w - - 1+2 ;D1 5; hmvc 4", " w - - 1+2 4 1"),
        (Antichess, " w KQkq - 0 1", " w - - 0 1"),
    ] {
        assert_eq!(
            read(variant, &format!("{kings}{given}")).fen().to_string(),
            format!("{kings}{written}")
        );
    }
}

#[test]
fn a_fen_that_a_variant_cannot_have_is_refused_with_its_cause() {
    let crowd = format!("4k3/8/8/8/8/8/8/4K3[{}] w", "P".repeat(63));
    let flood = format!("4k3/8/8/8/8/8/8/4K3[{}] w", "pnbrqPNBRQ".repeat(99));
    for (variant, fen, words) in [
        (Chess, "4k3/8/8/8/8/8/8/4K3[Q] w", "belong to Crazyhouse"),
        (Chess, "4k3/8/8/8/8/8/8/4K3/Q w", "belong to Crazyhouse"),
        (Atomic, "4k3/8/8/8/8/8/8/Q~3K3 w", "belong to Crazyhouse"),
        (Chess, "4k3/8/8/8/8/8/8/4K3 w - - 3+3 0 1", "belongs to Three-check"),
        (Crazyhouse, "4k3/8/8/8/8/8/8/4K3[K] w", "not 'K'"),
        (Crazyhouse, "4k3/8/8/8/8/8/8/4K~3 w", "a ~ on rank 1 must follow"),
        (Crazyhouse, "4k3/8/8/8/8/8/8/4K3[Q w", "'[' on rank 1"),
        (Crazyhouse, &crowd, "at most 64 pieces"),
        (Crazyhouse, &flood, "at most 64 pieces"),
        (ThreeCheck, "4k3/8/8/8/8/8/8/4K3 w - - 4+3 0 1", "from 0 to 3"),
        (ThreeCheck, "4k3/8/8/8/8/8/8/4K3 w - - 3+3 0 1 +0+0", "once"),
        (ThreeCheck, "4k3/8/8/8/8/8/8/4K3 w - - 0+0 0 1", "both sides cannot"),
        (Atomic, "8/8/8/8/8/8/8/4K3 w", "Black has no king"),
        (Atomic, "r7/8/8/8/8/8/8/4K3 b q", "a side with no king cannot castle"),
        (Antichess, "8/8/8/8/8/8/8/8 w", "must have a piece"),
        (Antichess, "P7/8/8/8/8/8/8/k7 w", "a pawn stands on a8"),
        (Horde, "kiwipete", "in Horde, White has no king; see e1"),
        (Horde, "P3k3/8/8/8/8/8/8/8 w", "no white pawn can be on rank 8; see a8"),
        (Horde, "4k3/8/8/8/8/8/8/R7 w Q", "a side with no king cannot castle"),
        (RacingKings, "kiwipete", "Racing Kings has no pawns"),
        (RacingKings, "8/8/8/8/8/8/k6r/7K w", "no piece may give check; see h2"),
        (RacingKings, "960:1", "Racing Kings has no Chess960 start"),
    ] {
        let error = variant.read_position(fen, false).unwrap_err().to_string();
        assert!(error.contains(words), "{fen}: {error}");
    }
}

#[test]
fn the_fullest_positions_of_crazyhouse_fit() {
    let queens = "Q~Q~Q~Q~Q~Q~Q~Q~/".repeat(6);
    let longest = format!(
        "kb~N~Q~Q~Q~Q~Q~/b~b~N~Q~Q~Q~Q~Q~/N~N~N~Q~Q~Q~Q~Q~/{}Q~Q~Q~Q~Q~Q~Q~K[] b - - 4294967295 4294967295",
        &queens[..4 * 17]
    );
    assert_eq!(read(Crazyhouse, &longest).fen().to_string(), longest);
    let pawns = format!("4k3/8/8/8/8/8/8/4K3[{}] w - - 0 1", "P".repeat(62));
    assert_eq!(read(Crazyhouse, &pawns).fen().to_string(), pawns);
    let most =
        read(Crazyhouse, "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1[QRBNP] w").legal_moves();
    assert!((400..MAX_MOVES).contains(&most.len()));
}

#[test]
fn names_are_read_as_lichess_and_engines_spell_them() {
    for &variant in Variant::ALL {
        assert_eq!([variant.name(), variant.title()].map(str::parse), [Ok(variant); 2]);
    }
    let spellings = ["threeCheck", "kingOfTheHill", "racing-kings", "ZH"];
    assert_eq!(
        spellings.map(str::parse),
        [ThreeCheck, KingOfTheHill, RacingKings, Crazyhouse].map(Ok)
    );
    for other in ["", "giveaway", "suicide", "chess960"] {
        assert!(
            other.parse::<Variant>().unwrap_err().to_string().contains("3check, kingofthehill")
        );
    }
}

#[test]
fn each_variant_has_its_chess960_starts() {
    let fen = |variant| read(variant, "960:0").fen().with_castling_files().to_string();
    assert_eq!(fen(Atomic), "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFhf - 0 1");
    assert_eq!(fen(Antichess), "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w - - 0 1");
    assert_eq!(
        fen(Horde),
        "bbqnnrkr/pppppppp/8/1PP2PP1/PPPPPPPP/PPPPPPPP/PPPPPPPP/PPPPPPPP w hf - 0 1"
    );
}

#[test]
fn a_side_with_no_royal_king_is_never_checked_or_pinned() {
    for position in
        [read(Horde, "r3k3/8/8/8/8/8/P7/R6r w"), read(Antichess, "r3k3/8/8/8/8/8/P7/K6r w")]
    {
        assert!(!position.is_check() && position.pinned(Color::White).is_empty(), "{position:?}");
    }
    assert_eq!(Horde.startpos().find_king(Color::White), None);
    assert_eq!(Horde.startpos().find_king(Color::Black), Some(Square::E8));
}

#[test]
fn formats_of_standard_chess_take_no_variant() {
    let start = Position::startpos();
    let entry = [start.polyglot_key().to_be_bytes(), [0x03, 0x1c, 0, 7, 0, 0, 0, 0]].concat();
    let book = Book::new(entry).unwrap();
    assert_eq!(book.moves(&start).count(), 1);
    for variant in variants() {
        assert_eq!(variant.startpos().pack(), Err(PackError::Variant(variant)));
        assert_eq!(book.moves(&variant.startpos()).count(), 0);
        assert!(variant.startpos() != start && variant.startpos().key() != start.key());
    }
}
