//! PGN as people write it.

use bitply_core::Position;
use bitply_pgn::{Reader, Record};
use pretty_assertions::assert_eq;

/// Each game's movetext with the codes of its warnings, or the code of its error.
fn outline(games: Reader<&[u8]>) -> String {
    let describe = |record: Record| {
        let text = record.to_string();
        let moves = text.trim_end().rsplit("\n\n").next().unwrap().replace('\n', " ");
        record.warnings().iter().fold(moves, |text, warning| format!("{text} <{}>", warning.code()))
    };
    let refuse = |error: bitply_pgn::PgnError| {
        if error.needs_pieces() { "foreign" } else { error.code() }.into()
    };
    games.map(|game| game.map_or_else(refuse, describe)).collect::<Vec<_>>().join(" | ")
}

fn reader(text: &str) -> Reader<&[u8]> {
    Reader::new(text.as_bytes())
}

#[track_caller]
fn assert_outlines(cases: &[(&str, &str)]) {
    let read: Vec<_> = cases.iter().map(|&(text, _)| (text, outline(reader(text)))).collect();
    assert_eq!(
        read,
        cases.iter().map(|&(text, outline)| (text, outline.into())).collect::<Vec<_>>()
    );
}

#[test]
fn a_foreign_letter_is_never_a_pawn() {
    for moves in
        ["Cc3", "Aa3", "Ff3", "Hh3", "Dd4", "Pf3", "Sf3", "Кf3", "c4 d5 Cxd5", "d4 d5 C1d2", "CC3"]
    {
        assert_eq!(outline(reader(moves)), "foreign", "{moves}");
    }
    assert!(Position::startpos().parse_move("Cc3").is_err());
    assert_outlines(&[
        ("E2E4 D7-D5 EXD5 G8f6 Pd4", "1. e4 d5 2. exd5 Nf6 3. d4 *"),
        ("[FEN \"8/P7/8/8/8/8/8/K6k w\"] a8=D", "foreign"),
    ]);
}

#[test]
fn other_languages_read_with_their_letters() {
    let english = "1. b8=Q Kg7 2. Rd1 Be5 3. Nc3 Kh6 4. Qb2 *";
    for (letters, moves) in [
        ("KDTLS", "b8=D Kg7 Td1 Le5 Sc3 G7H6 Db2"),
        ("kdtls", "b7b8q Kg7 Rd1 Le5 S1c3 Kh6 D8b2"),
        ("RDTFC", "b8D Rg7 Td1 Fe5 Cc3 Rh6 Db2"),
        ("KDTLP", "b8=d Kg7 Td1 Le5 Pc3 Kh6 Db2"),
        ("КрФЛСК", "b8Ф Крg7 Лd1 Сe5 Кc3 Крh6 Фb2"),
    ] {
        let text = format!("[FEN \"8/1P3k2/5b2/8/8/8/4K3/1N5R w\"] {moves}");
        assert_eq!(outline(reader(&text).pieces(letters).unwrap()), english, "{letters}");
    }
    assert_eq!(outline(reader("Nf3").pieces("RDTFC").unwrap()), "bad_notation");
    for letters in ["KDTL", "KDTLSB", "KDTLK", "KDT1S"] {
        assert_eq!(reader("").pieces(letters).unwrap_err().code(), "bad_pieces");
    }
}

#[test]
fn marks_and_results_may_be_joined_to_a_move() {
    assert_outlines(&[
        (
            "1.e4± e5= 2.Nf3+- Nc6=+ 3.Bb5!?⩲ a6N",
            "1. e4 $16 e5 $10 2. Nf3 $18 Nc6 $15 3. Bb5 $5 $14 a6 $146 *",
        ),
        (
            "1.e4,e5. 2.Nf3: , Nc6!!! 3.d4TN ↑ ⌓3...d6∞ =/∞",
            "1. e4 e5 2. Nf3 Nc6 3. d4 $146 $36 d6 $13 $142 $44 *",
        ),
        ("e4 f5 Qh5+= g6+=", "1. e4 f5 2. Qh5+ $10 g6 $14 *"),
        (
            "f3 e5 g4 Qh4#0-1 e41-0 d4½–½. c4! 0,5-0,5",
            "1. f3 e5 2. g4 Qh4# 0-1 | 1. e4 1-0 | 1. d4 1/2-1/2 | 1. c4 $1 1/2-1/2",
        ),
        (
            "[FEN \"4k3/P7/8/8/8/8/8/4K2R w K\"] a8=N= Ke7 0-0-+ Kd7 1:0",
            "1. a8=N $10 Ke7 2. O-O $19 Kd7 1-0",
        ),
        ("[\u{2009}A\n\"x\"\u{a0}\n]\u{3000}e4\u{2003}e5 Ke3", "unreachable"),
    ]);
    let error = reader("[A\n\"x\"\n]\ne5").next().unwrap().unwrap_err();
    assert_eq!(error.line(), Some(4));
}

#[test]
fn an_arbiters_result_is_no_move() {
    let ready = "[FEN \"r3k2r/8/8/8/8/8/8/R3K2R w KQkq\"]";
    let forfeit = |moves| format!("{ready}[Result \"0-0\"] {moves}");
    assert_outlines(&[
        (&forfeit("0-0"), "*"),
        (&forfeit("1. Rb1 0–0 {late}"), "1. Rb1 {late} *"),
        (&forfeit("1. 0-0 0-0-0 0-0"), "1. O-O O-O-O *"),
        (&forfeit("1. Rb1 0-0-0 2. 0-0"), "1. Rb1 O-O-O 2. O-O * <bad_result>"),
        (&forfeit("0-0 *"), "1. O-O *"),
        (&format!("{ready} 0-0"), "1. O-O *"),
        ("e4 0-½ d4 +:- c4 -:- b3 0F-1F", "1. e4 * | 1. d4 1-0 | 1. c4 * | 1. b3 0-1"),
        ("[Result \"+/-\"] e4 +/- e5 +/- [Result \"-/-\"] -/-", "1. e4 $16 e5 * | *"),
    ]);
    assert_eq!(reader("e4 1/2-0").next().unwrap().unwrap().tag("Result"), Some("1/2-0"));
}

#[test]
fn numbers_that_start_again_start_a_game() {
    assert_outlines(&[
        ("1. e4 e5 1.d4 d5\n1. c4\n1. Nf3", "1. e4 e5 * | 1. d4 d5 * | 1. c4 * | 1. Nf3 *"),
        ("1. e4 (1. d4) 1. e5 {x} 2. Nf3", "1. e4 (1. d4) 1... e5 {x} 2. Nf3 *"),
        ("1. e4 e4 (1. d4) 2. d4\n1. d4", "unreachable | 1. d4 *"),
        ("[FEN \"4k3/8/8/8/8/8/4P3/4K3 b\"] 1... Kd7 1. e4", "1... Kd7 2. e4 *"),
    ]);
}

#[test]
fn repairs_and_contradictions_are_warnings() {
    assert_outlines(&[
        ("[FEN \"rk5r/8/8/8/8/8/8/RK5R w KQkq\"] O-O-O", "1. O-O-O *"),
        ("[FEN \"4k3/8/8/8/8/8/8/RK6 w Q\"] O-O-O", "1. O-O-O * <bad_fen>"),
        ("[FEN \"r3k2r/8/8/8/8/8/8/R2K3R w KQkq\"] Kc1 O-O", "1. Kc1 O-O * <bad_fen>"),
        ("[FEN \"r3k2r/8/8/8/8/8/8/R2K3R w KQkq\"] O-O", "castling_no_right"),
        ("[FEN \"8/4k3/8/8/8/8/8/4K2R w KQkq\"] O-O", "1. O-O * <bad_fen>"),
        ("[Variant \"Standard\"][FEN \"rk5r/8/8/8/8/8/8/RK5R w KQkq\"]", "* <bad_fen>"),
        ("[FEN \"8/8/8/8/8/8/8/4K2R w Kq\"]", "bad_fen"),
        ("[Result \"1-0\"] e4 0-1", "1. e4 0-1 <bad_result>"),
        ("[Result \"1/2-1/2\"] f3 e5 g4 Qh4 1/2", "1. f3 e5 2. g4 Qh4# 1/2-1/2 <bad_result>"),
        ("[FEN \"k7/2Q5/8/8/8/8/8/K7 b\"] 1-0", "1-0 <bad_result>"),
        ("[Result \"?\"] f3 e5 g4 Qh4 0-1", "1. f3 e5 2. g4 Qh4# 0-1"),
    ]);
    assert_eq!(outline(reader("[Result \"1-0\"] 0-1 e4 *").strict(true)), "bad_result | 1. e4 *");
}

#[test]
fn a_lenient_reader_forgives_only_variations() {
    for (text, expected) in [
        (
            "e4 (Ke2 {x} (d4) 1-0) (d4 d5 oops e5) e5",
            "1. e4 (1. d4 d5) 1... e5 * <bad_variation> <bad_variation>",
        ),
        ("(d4) e4 (d4 (c5) d5)", "1. e4 (1. d4 d5) * <bad_variation> <bad_variation>"),
        ("e4 (Ke2) Ke7", "own_piece"),
        ("e4 (Ke2 e5", "bad_variation"),
    ] {
        assert_eq!(outline(reader(text).lenient(true)), expected);
    }
}

#[test]
fn a_promotion_is_not_a_bishops_move_with_glyphs() {
    let start = "[FEN \"2r4k/1P6/4B3/8/8/8/8/K7 w - - 0 1\"]";
    for (written, from) in [
        ("bxc8=N", "b7"),
        ("bxc8N", "b7"),
        ("bxc8=N!", "b7"),
        ("bxc8=N=", "b7"),
        ("Bxc8", "e6"),
        ("Bxc8=", "e6"),
        ("Bxc8TN", "e6"),
    ] {
        let text = format!("{start} 1. {written} *");
        let record = Reader::new(text.as_bytes()).next().unwrap().unwrap();
        assert_eq!(record.main_line().next().unwrap().from().to_string(), from, "{written}");
    }
}

#[test]
fn capitals_in_another_language_may_be_a_piece_or_a_file() {
    for (letters, board, moves, expected) in [
        ("KDTLS", "4k3/8/8/2p5/3P4/8/8/2Q1K3", "DXC5", "ambiguous"),
        ("KDTLS", "4k3/8/8/2p5/3P4/8/8/2Q1K3", "Dxc5", "1. Qxc5 *"),
        ("KDTLS", "4k3/8/8/2p5/3P4/8/8/3QK3", "DXC5", "1. dxc5 *"),
        ("KDTLS", "4k3/8/8/2p5/8/8/8/2Q1K3", "DXC5", "1. Qxc5 *"),
        ("RDTFC", "4k3/8/8/2p5/1P6/8/8/4K3", "BXC5", "1. bxc5 *"),
        ("KQRBN", "2r4k/rP3K2/4B3/8/8/8/8/8", "BXC8=N", "king_in_check"),
    ] {
        let text = format!("[FEN \"{board} w\"] {moves}");
        assert_eq!(outline(reader(&text).pieces(letters).unwrap()), expected, "{text}");
    }
}

#[test]
fn a_result_may_have_spaces() {
    assert_outlines(&[
        ("e4 1 - 0 d4 0 -1\nc4 1/2 - 1/2", "1. e4 1-0 | 1. d4 0-1 | 1. c4 1/2-1/2"),
        ("e4 ½\u{a0}–\u{a0}½. d4 1 : 0 c4 0-\t1{x}", "1. e4 1/2-1/2 | 1. d4 1-0 | 1. c4 {x} 0-1"),
        ("1 e4 (1 d4 1 - 0) e5 1/2 1 --", "1. e4 (1. d4 {1-0}) 1... e5 1/2-1/2 | 1. -- *"),
        ("e5 1 - 0 d4 *", "unreachable | 1. d4 *"),
        ("[Result \"1 - 0\"] e4 1 - 0 [Result \"0 - 0\"] 0 - 0", "1. e4 1-0 | *"),
    ]);
}

#[test]
fn a_promotion_may_stand_in_parentheses() {
    let game = |moves| format!("[FEN \"3r4/4P1k1/8/8/8/8/8/K7 w\"] {moves}");
    assert_outlines(&[
        (
            &game("1.e8(N)+! (exd8(Q)) (e8=(R)) (e7-e8(♗))"),
            "1. e8=N+ $1 (1. exd8=Q) (1. e8=R) (1. e8=B) *",
        ),
        (&game("Kb1(Kb2)Rd1(--)"), "1. Kb1 (1. Kb2) 1... Rd1+ (1... --) *"),
        (&game("Kb1(N)Rd1(D)"), "1. Kb1 $146 Rd1+ $201 *"),
        (&game("e8(K)"), "bad_promotion"),
        (&game("e8(D)"), "foreign"),
        (&game("e8=D+"), "foreign"),
    ]);
    for (letters, moves) in [("KDTLS", "e8(D)"), ("KDTLS", "e8=(D)"), ("КрФЛСК", "e8(Ф)")] {
        assert_eq!(outline(reader(&game(moves)).pieces(letters).unwrap()), "1. e8=Q *");
    }
}

#[test]
fn a_mark_may_join_two_moves() {
    assert_outlines(&[
        ("1.e4!c5?!2.Nf3±d6$2d4 !cxd4", "1. e4 $1 c5 $6 2. Nf3 $16 d6 $2 3. d4 $1 cxd4 *"),
        ("e4 f5 Qh5+g6=♕e2!1-0", "1. e4 f5 2. Qh5+ g6 $10 3. Qe2 $1 1-0"),
        ("1. e4 e5 1. d4!d5", "1. e4 e5 * | 1. d4 $1 d5 *"),
        ("e5!c5", "unreachable"),
        ("e4!c4", "unreachable"),
        ("e4:d5", "no_piece"),
        ("e4!oops", "bad_notation"),
    ]);
}

#[test]
fn an_editors_marks_are_glyphs() {
    assert_outlines(&[
        ("1. e4 e5 (RR 1... c5) (RR1...e6)", "1. e4 e5 ($145 1... c5) (1... e6 $145) *"),
        ("1. e4 D e5 (D) 2. Nf3!D Nc6D", "1. e4 $201 e5 $201 2. Nf3 $1 $201 Nc6 $201 *"),
        ("D4 (D3) D5", "1. d4 (1. d3) 1... d5 *"),
    ]);
}

#[test]
fn a_file_that_ends_before_its_announced_result_gets_a_warning() {
    assert_outlines(&[
        ("[Result \"1-0\"] 1. e4 e5 2.", "1. e4 e5 1-0 <bad_result>"),
        ("[Result \"1/2-1/2\"] e4 {x}\n\n", "1. e4 {x} 1/2-1/2 <bad_result>"),
        ("[Result \"0-1\"]\n", "0-1 <bad_result>"),
        ("[Result \"1-0\"] e4 [Result \"*\"] d4", "1. e4 1-0 | 1. d4 *"),
    ]);
    assert_eq!(outline(reader("[Result \"1-0\"] e4").strict(true)), "bad_result");
}
