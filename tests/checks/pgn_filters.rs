use bitply_core::{Position, Variant};
use bitply_pgn::{Filter, PgnError, Reader};
use bitply_tests::Sampler;

const GAMES: &str = r#"[White "Ann"] [WhiteElo "2600"] [Date "2024.01.31"] [Event "Rated Blitz"] 1. Nf3 d5 2. d4 (2. e4) *
[White "Bob"] [WhiteElo "900"] [Date "2023.??.??"] 1. d4 d5 2. Nf3 e6 *
[White "Cy"] [WhiteElo "?"] [FEN "4k3/4p3/4r3/8/8/n7/8/R5K1 w"] 1. Rxa3 *
[White "Di"] [Variant "Crazyhouse"] 1. e4 d5 2. exd5 Qxd5 3. P@e2 P@d7 *
"#;

fn kept(filter: Result<Filter, PgnError>) -> String {
    let games = Reader::new(GAMES.as_bytes()).matching(filter.unwrap());
    games.map(|game| game.unwrap().tag("White").unwrap().to_owned()).collect()
}

#[test]
fn a_tag_compares_by_value() {
    for (test, wanted) in [
        ("WhiteElo>=2500", "Ann"),
        ("whiteelo < 1000", "Bob"),
        ("WhiteElo=2600.0", "Ann"),
        ("White!=Ann", "BobCyDi"),
        ("Event~Blitz", "Ann"),
        ("Event!=x", "Ann"),
        ("Date>=2024-1-5", "Ann"),
        ("Date<2024.01.01", "Bob"),
        ("Date>2023.06.01", "Ann"),
        ("Date=2024", "Ann"),
    ] {
        assert_eq!(kept(Filter::new().tag(test)), wanted, "{test}");
    }
    assert_eq!(kept(Filter::new().tag("White~o").unwrap().tag("WhiteElo>1000")), "");
}

#[test]
fn only_the_main_line_reaches_a_position() {
    let board = "rnbqkbnr/ppp1pppp/8/3p4/3P4/5N2/PPP1PPPP/RNBQKB1R";
    for (fen, wanted) in [
        (&*format!("{board} b KQkq - 40 90"), "AnnBob"),
        (&format!("{board} b - -"), ""),
        (&format!("{board} w"), ""),
        (board, "AnnBob"),
        ("startpos moves Nf3 d5 e4", ""),
        ("rnb1kbnr/pppppppp/8/3q4/8/8/PPPPPPPP/RNBQKBNR", "Di"),
    ] {
        assert_eq!(kept(Filter::new().position(fen)), wanted, "{fen}");
    }
}

#[test]
fn either_colour_may_have_the_material() {
    for (pieces, wanted) in [("KRPvKR", "Cy"), ("krvkpr", "Cy"), ("KRNPvKR", "Cy"), ("KRvKR", "")] {
        assert_eq!(kept(Filter::new().material(pieces)), wanted, "{pieces}");
    }
}

#[test]
fn a_bad_filter_says_why() {
    for (filter, words) in [
        (Filter::new().tag("WhiteElo"), "needs one of ="),
        (Filter::new().tag("WhiteElo=>2500"), "needs one of ="),
        (Filter::new().tag("WhiteElo>high"), "a number"),
        (Filter::new().tag("Date>May"), "a date"),
        (Filter::new().tag("=Ann"), "a tag's name"),
        (Filter::new().position("8/8 w"), "rank"),
        (Filter::new().material("KRP"), "a v between"),
        (Filter::new().material("KXvK"), "'X'"),
    ] {
        let error = filter.unwrap_err();
        assert!(error.code() == "bad_filter" && error.to_string().contains(words), "{error}");
    }
}

#[test]
fn shards_share_out_the_games_and_the_errors() {
    let text = "1. e4 * 1. e5 * 1. d4 * 1. c4 * 1. Nf3 *";
    let shard = |index| Reader::new(text.as_bytes()).shard(index, 2);
    let goodness = |index| shard(index).unwrap().map(|game| game.is_ok()).collect::<Vec<_>>();
    assert_eq!([goodness(0), goodness(1)], [vec![true; 3], vec![false, true]]);
    assert!(shard(2).is_err());
}

#[test]
fn a_stable_key_that_is_carried_along_equals_a_fresh_one() {
    let mut sampler = Sampler::new(36);
    for round in 0..400 {
        let variant = Variant::ALL[round % Variant::ALL.len()];
        let start =
            if round % 3 == 0 { Position::startpos() } else { sampler.variant_start(variant) };
        for (before, mv) in sampler.playout(start, 120) {
            let mut position = before.clone();
            let key = position.make_with_stable_key(mv, before.stable_key());
            assert_eq!(key, position.stable_key(), "{mv:?} in {before:?}");
        }
    }
}
