//! Each variant against shakmaty, and its fast generator against its plain one.

use bitply_core::{Color, PieceKind, Position, Setup, Square, Variant};
use bitply_perft::suite::Suite;
use bitply_tests::Sampler;
use shakmaty::{
    CastlingMode, EnPassantMode, Position as _, PositionError, fen::Fen, san::SanPlus,
    variant::VariantPosition,
};

use super::{variants, varied_positions};
use crate::common::{announce, project_file, scaled, sorted_uci};

/// The same position in shakmaty, which refuses some that no game can reach.
fn oracle(position: &Position) -> Option<VariantPosition> {
    let variant = shakmaty::variant::Variant::from_uci(position.variant().name()).unwrap();
    let fen: Fen = position.fen().with_skipped_square().to_string().parse().unwrap();
    let mode = CastlingMode::from_chess960(position.is_chess960());
    let read = VariantPosition::from_setup(variant, fen.into_setup(), mode);
    read.or_else(PositionError::ignore_too_much_material).ok()
}

fn side(color: shakmaty::Color) -> Color {
    color.fold_wb(Color::White, Color::Black)
}

/// shakmaty writes a pocket in another order, and a pawn's drop as `@e4`.
fn comparable(text: impl ToString) -> String {
    let text = text.to_string().replace("P@", "@");
    let Some((start, end)) = text.find('[').zip(text.find(']')) else { return text };
    let mut bytes = text.into_bytes();
    bytes[start..end].sort();
    String::from_utf8(bytes).unwrap()
}

fn assert_agrees(ours: &Position, theirs: &VariantPosition) {
    let mode = CastlingMode::from_chess960(ours.is_chess960());
    let described = |mv: shakmaty::Move| {
        let mut after = theirs.clone();
        let san = SanPlus::from_move_and_play_unchecked(&mut after, mv);
        let fen = Fen::from_position(&after, EnPassantMode::Legal);
        [mv.to_uci(mode).to_string(), san.to_string(), fen.to_string()].map(comparable)
    };
    let has_ended = theirs.is_variant_end();
    let mut expected: Vec<_> =
        theirs.legal_moves().into_iter().filter(|_| !has_ended).map(described).collect();
    let described = |mv| {
        [ours.uci(mv).to_string(), ours.san(mv).to_string(), ours.after(mv).fen().to_string()]
            .map(comparable)
    };
    let mut actual: Vec<_> = ours.legal_moves().into_iter().map(described).collect();
    expected.sort();
    actual.sort();
    pretty_assertions::assert_eq!(actual, expected, "{ours:?}");

    assert_eq!(ours.checkers().bits(), theirs.checkers().0, "{ours:?}");
    assert_eq!(ours.variant_end().is_some(), theirs.variant_outcome().is_known(), "{ours:?}");
    assert_eq!(ours.winner(), theirs.outcome().winner().map(side), "{ours:?}");
    assert_same_material(ours, theirs);
}

fn assert_same_material(ours: &Position, theirs: &VariantPosition) {
    for color in shakmaty::Color::ALL {
        let bishops = |side| ours.by_piece(PieceKind::BISHOP.of(side)).len();
        // shakmaty misses the mate by Atomic's opposite bishops. `endings.rs` has a search for it.
        let may_hem_king_in = ours.variant() == Variant::Atomic
            && bishops(!side(color)) > 1
            && bishops(side(color)) > 0;
        let expected = theirs.has_insufficient_material(color) && !may_hem_king_in;
        assert_eq!(ours.has_insufficient_material(side(color)), expected, "{color} in {ours:?}");
    }
}

#[test]
fn moves_text_and_endings_are_those_of_shakmaty() {
    for variant in variants() {
        let positions = varied_positions(variant, 4000);
        let mut compared = 0;
        for ours in &positions {
            if let Some(theirs) = oracle(ours) {
                assert_agrees(ours, &theirs);
                compared += 1;
            }
        }
        let ends = positions.iter().filter(|position| position.winner().is_some()).count();
        assert!(compared > positions.len() * 3 / 4 && ends > 0, "{variant}: {compared}, {ends}");
        announce(&format!("{compared} positions of {variant} compared, of which {ends} are won"));
    }
}

#[test]
fn small_endings_have_the_material_that_shakmaty_says() {
    let mut sampler = Sampler::new(1);
    for variant in variants() {
        let size = if variant == Variant::Horde { 60_000 } else { 5000 };
        let mut lacking = 0;
        for ours in (0..scaled(size)).map(|_| sampler.small_ending(variant)) {
            if let Some(theirs) = oracle(&ours) {
                assert_same_material(&ours, &theirs);
                lacking += usize::from(ours.has_insufficient_material(Color::White));
            }
        }
        let can_lack = !matches!(variant, Variant::KingOfTheHill | Variant::RacingKings);
        assert_eq!(lacking > 0, can_lack, "{variant}");
    }
}

#[test]
fn shakmaty_confirms_the_known_counts() {
    for variant in variants() {
        let file = project_file(&format!("perft-data/variants/{variant}.epd"));
        let counts = Suite::new(file.as_bytes()).variant(variant).map(Result::unwrap);
        let shallow: Vec<_> = counts
            .filter(|known| known.is_first() || known.nodes() < scaled(200_000) as u128)
            .collect();
        assert!(shallow.len() > 10);
        for known in shallow {
            let nodes = shakmaty::perft(&oracle(known.position()).unwrap(), known.depth());
            assert_eq!(u128::from(nodes), known.nodes(), "{known:?}");
        }
    }
}

#[test]
fn every_way_to_ask_gives_the_moves_of_the_plain_generator() {
    for position in variants().flat_map(|variant| varied_positions(variant, 3000)) {
        let pseudo_legal = position.pseudo_legal_moves(position.turn());
        let mut plain = pseudo_legal.clone();
        position.retain_legal(&mut plain);
        let expected = sorted_uci(&position, &plain);
        let mut visited = Vec::new();
        position.visit_legal_moves(|set| visited.extend(set));
        let split = [&position.noisy_moves()[..], &position.quiet_moves()].concat();
        for moves in [&position.legal_moves()[..], &visited, &split] {
            assert_eq!(sorted_uci(&position, moves), expected, "{position:?}");
        }
        assert_eq!(position.legal_move_count(), plain.len(), "{position:?}");
        for &mv in pseudo_legal.iter() {
            let legal = plain.contains(&mv).then_some(mv);
            assert_eq!(position.is_legal(mv), legal.is_some(), "{mv:?} in {position:?}");
            assert_eq!(position.decode_move(mv.code()), legal, "{position:?}");
            assert_eq!(position.parse_move(&position.uci(mv)).ok(), legal, "{position:?}");
            assert_eq!(position.clone().play(mv).is_ok(), legal.is_some(), "{position:?}");
        }
    }
}

#[test]
fn each_move_is_read_back_and_unmade_exactly() {
    for position in variants().flat_map(|variant| varied_positions(variant, 1500)) {
        let mut board = position.clone();
        for mv in position.legal_moves().into_iter().chain(position.null_move()) {
            assert_eq!(position.parse_move(&position.san(mv)), Ok(mv), "{position:?}");
            let undo = board.make(mv);
            let rebuilt = board.to_setup().to_position().unwrap();
            assert_eq!((&rebuilt, rebuilt.key()), (&board, board.key()), "{mv:?} in {position:?}");
            assert_eq!(
                (position.key_after(mv), position.gives_check(mv)),
                (board.key(), board.is_check())
            );
            board.unmake(undo);
            assert_eq!(
                (&board, board.key(), board.occupied()),
                (&position, position.key(), position.occupied())
            );
        }
    }
}

/// `make` may spoil a position with a move that is not legal there, but nothing may panic.
#[test]
fn a_move_from_another_position_causes_no_panic() {
    let positions: Vec<_> = variants().flat_map(|variant| varied_positions(variant, 100)).collect();
    let mut listed = 0;
    for (index, position) in positions.iter().enumerate() {
        for mv in positions[index * 7919 % positions.len()].legal_moves() {
            let mut spoilt = position.clone();
            let undo = spoilt.make(mv);
            listed += spoilt.legal_moves().len();
            spoilt.unmake(undo);
        }
    }
    assert!(listed > 0);
}

#[test]
fn a_setup_takes_only_what_its_variant_has() {
    let queen = PieceKind::QUEEN.of(Color::White);
    let mut setup: Setup = Position::startpos().to_setup();
    setup.set_in_pocket(queen, 2).set_checks_left(Color::Black, 1).set_promoted(Square::D1.into());
    let fen = |variant| setup.clone().set_variant(variant).to_position().unwrap().fen().to_string();
    assert_eq!(fen(Variant::Chess), Position::startpos().fen().to_string());
    assert!(fen(Variant::Crazyhouse).ends_with("/RNBQ~KBNR[QQ] w KQkq - 0 1"));
    assert!(fen(Variant::ThreeCheck).ends_with("/RNBQKBNR w KQkq - 3+1 0 1"));
    assert!(fen(Variant::Antichess).ends_with("/RNBQKBNR w - - 0 1"));
}
