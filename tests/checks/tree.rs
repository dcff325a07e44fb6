use bitply_core::{Color, Position};
use bitply_game::{Game, Status};
use bitply_glue::RecordedGame;
use bitply_pgn::{Element, GameResult, NodeMut, Reader, Record};
use pretty_assertions::assert_eq;

fn record(text: &str) -> Record {
    Reader::new(text.as_bytes()).next().unwrap().unwrap()
}

#[test]
fn variations_are_added_promoted_and_removed() {
    let mut record = record("1. e4 e5 2. Nf3 *");
    let mut sicilian = record.root_mut().add("e4").unwrap().add("c5").unwrap();
    let id = sicilian.as_node().id();
    sicilian.set_nags(&[1]);
    assert_eq!(record.to_string(), "1. e4 e5 (1... c5 $1) 2. Nf3 *\n\n");

    record.node_mut(id).unwrap().promote();
    assert_eq!(record.to_string(), "1. e4 c5 $1 (1... e5 2. Nf3) *\n\n");
    assert_eq!(record.main_line().count(), 2);

    record.node_mut(id).unwrap().remove().unwrap();
    assert_eq!(record.to_string(), "1. e4 e5 2. Nf3 *\n\n");
    assert!(record.node(id).is_none());
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut record = record("1. e4 *");
    assert!(record.root_mut().add("e5").is_err());
    assert!(record.root_mut().remove().is_err());
    assert_eq!(record.to_string(), "1. e4 *\n\n");
}

#[test]
fn a_comment_cannot_become_moves() {
    let mut written = record("1. e4 *");
    written.root_mut().add("e4").unwrap().set_comment("} 1... e5 {").unwrap();
    let read = record(&written.to_string());
    assert_eq!(read.main_line().count(), 1);
    assert!(read.root().children().next().unwrap().comment().contains("1... e5"));
}

fn line<'a>(record: &'a mut Record, moves: &str) -> NodeMut<'a> {
    moves.split(' ').fold(record.root_mut(), |node, text| node.add(text).unwrap())
}

#[test]
fn an_edit_leaves_the_other_moves_text_as_it_was() {
    let text = "1. c4 {A} (1. b3) {C} ($142 {s} 1. d4 (1. e4) {v} 1... d5) 1... e5 {x} { y }";
    let mut record = record(text);
    line(&mut record, "c4 e5 g3");
    assert_eq!(record.to_string().replace('\n', " ").trim(), format!("{text} 2. g3 *"));
}

#[test]
fn a_starting_comment_stays_with_its_move() {
    let text = "1. d4 d5 ({[%eval 0.6]} 1... f5 {Dutch}) *";
    let mut promoted = record(text);
    line(&mut promoted, "d4 f5").promote();
    assert_eq!(promoted.to_string(), "1. d4 f5 {[%eval 0.6]} {Dutch} (1... d5) *\n\n");
    let mut left_alone = record(text);
    line(&mut left_alone, "d4 d5").remove().unwrap();
    assert_eq!(left_alone.to_string(), "1. d4 f5 {[%eval 0.6]} {Dutch} *\n\n");
}

#[test]
fn the_result_follows_a_mate_but_a_resignation_stays() {
    let tags = "[Result \"0-1\"] [PlyCount \"2\"] [Termination \"Time forfeit\"]";
    let mut record = record(&format!("{tags} 1. e4 e5 (1... f6 2. d4 g5 3. Qh5#) 0-1"));
    let ending = |record: &Record| {
        let tags =
            ["Result", "PlyCount", "Termination"].map(|name| record.tag(name).unwrap_or("-"));
        format!("{} {}", record.result(), tags.join(" "))
    };
    line(&mut record, "e4 e5 Nf3");
    assert_eq!(ending(&record), "0-1 0-1 3 Time forfeit");
    line(&mut record, "e4 f6").promote();
    assert_eq!(ending(&record), "1-0 1-0 5 -");
    line(&mut record, "e4 f6 d4 g5 Qh5").remove().unwrap();
    assert_eq!(ending(&record), "0-1 0-1 4 Time forfeit");
    record.push(Element::Move(record.end().parse_move("Qh5").unwrap())).unwrap();
    assert_eq!(ending(&record), "1-0 1-0 5 -");
    record.remove_tag("Result").unwrap();
    assert_eq!(ending(&record), "* - 5 -");
}

#[test]
fn variations_of_any_depth_read_back() {
    let mut written = Record::new(Position::startpos());
    let mut node = written.root_mut();
    for text in ["Nf3", "Nf6", "Ng1", "Ng8"].iter().cycle().take(20_000) {
        let parent = node.as_node().id();
        node.add("--").unwrap();
        node = written.node_mut(parent).unwrap().add(text).unwrap();
    }
    assert_eq!(written.to_string().matches('(').count(), 20_000);
    assert!(record(&written.to_string()) == written);
}

#[test]
fn a_tag_about_the_start_may_be_set_if_it_agrees() {
    let fen = "4k3/8/8/8/8/8/8/4K2R w K - 0 1";
    let mut ending = record(&format!("[Variant \"From Position\"] [FEN \"{fen}\"] *"));
    let mut usual = record("[Variant \"Standard\"] 1. e4 *");
    let start = Position::startpos().fen().to_string();
    for (name, value, fits_ending, fits_usual) in [
        ("Variant", "Standard", true, true),
        ("Variant", "Chess960", false, false),
        ("Variant", "Atomic", false, false),
        ("FEN", fen, true, false),
        ("FEN", &start, false, true),
        ("SetUp", "0", false, true),
        ("SetUp", "1", true, true),
    ] {
        let fits = [&mut ending, &mut usual].map(|record| record.set_tag(name, value).is_ok());
        assert_eq!(fits, [fits_ending, fits_usual], "{name} {value}");
    }
    assert!(ending.remove_tag("FEN").is_err() && usual.remove_tag("FEN").is_ok());
    assert_eq!([record(&ending.to_string()), record(&usual.to_string())], [ending, usual]);
}

#[test]
fn a_loaded_timeout_keeps_its_result_and_its_words() {
    // Kxg7 is forced in the first position, but a server may have given White the win.
    let [forced, open] = ["7k/6Q1/8/8/8/8/8/K7 b - -", "7k/8/8/8/8/8/Q7/K7 b - -"];
    let [won, drawn] = [("1-0", Some(Color::White)), ("1/2-1/2", None)];
    for (fen, (result, winner)) in [(forced, won), (forced, drawn), (open, won), (open, drawn)] {
        let fen = format!("[FEN \"{fen}\"]");
        let source = record(&format!("{fen} [Termination \"Time forfeit\"] {{flag}} {result}"));
        let mut game = RecordedGame::load(source.clone(), true).unwrap();
        assert_eq!((game.status(), game.winner()), (Status::Timeout, winner));
        assert_eq!(game.record(), source);

        let saved: Game = serde_json::from_str(&serde_json::to_string(&*game).unwrap()).unwrap();
        assert_eq!((saved.status(), saved.winner()), (Status::Timeout, winner));

        game.undo().unwrap();
        let reopened = game.record();
        assert_eq!((reopened.result(), reopened.tag("Termination")), (GameResult::Unknown, None));
    }
}

#[test]
fn a_bad_game_has_its_number_and_its_tags() {
    let text = "1. e4 * [White \"Ann\"] 1. e5 * [White \"Bo\"] 1. e4 (";
    let errors = Reader::new(text.as_bytes()).filter_map(Result::err);
    let places: Vec<_> = errors
        .map(|error| format!("{:?} {:?}", error.game_number(), error.tags().last()))
        .collect();
    assert_eq!(places, [r#"Some(2) Some(("White", "Ann"))"#, r#"Some(3) Some(("White", "Bo"))"#]);
}

#[test]
fn a_whole_number_before_a_depth_is_in_centipawns() {
    use bitply_pgn::Evaluation::{Centipawns, Mate};
    for (operand, evaluation, depth, rewritten) in [
        ("250,5", Centipawns(250), Some(5), "2.50,5"),
        ("-37, 18", Centipawns(-37), Some(18), "-0.37,18"),
        ("0.30,22", Centipawns(30), Some(22), "0.30,22"),
        ("#-3,40", Mate(-3), Some(40), "#-3,40"),
        ("2", Centipawns(200), None, "2.00"),
    ] {
        let text = format!("{{[%eval {operand}]}} 1. e4 *");
        let mut record = Reader::new(text.as_bytes()).next().unwrap().unwrap();
        assert_eq!(record.main_line_evaluations()[0], Some(evaluation));
        assert_eq!(
            (record.root().evaluation(), record.root().evaluation_depth()),
            (Some(evaluation), depth)
        );
        record.root_mut().set_evaluation(Some(evaluation)).unwrap();
        assert_eq!(record.root().comment(), format!("[%eval {rewritten}]"));
    }
}

#[test]
fn an_edit_that_is_taken_back_gives_the_recorded_result_back() {
    let tags =
        |result| format!("[Result \"{result}\"]\n[Termination \"Normal\"]\n[Round \"1\"]\n\n");
    for (result, moves) in [
        ("0-1", "g4 0-1"),
        ("1-0", "g4 1-0"),
        ("1/2-0", "g4 *"),
        ("*", "g4 *"),
        ("0-1", "g4 Qh4# 0-1"),
    ] {
        let text = format!("{}1. f3 e5 2. {moves}\n\n", tags(result));
        let mut record = Reader::new(text.as_bytes()).next().unwrap().unwrap();
        for _ in 0..2 {
            let end = record.root().end().id();
            let end = record.node_mut(end).unwrap();
            if end.as_node().position().is_checkmate() {
                end.remove().unwrap()
            } else {
                end.add("Qh4").unwrap();
            }
        }
        assert_eq!(record.to_string(), text);
    }
}
