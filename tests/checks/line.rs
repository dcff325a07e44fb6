//! A start with its moves. The command and each binding pass `lines.jsonl` through their own entry points.

use bitply_core::{Color, Position, Ruleset, Variant};
use bitply_game::{DrawClaim, Game, Line, Status};
use bitply_pgn::{Reader, Record};
use bitply_tests::Sampler;
use serde_json::{Value, json};

use crate::common::*;

fn verdict(plies: usize, status: Status, claims: Vec<DrawClaim>) -> Value {
    json!([plies, status.code(), claims.into_iter().map(DrawClaim::code).collect::<Vec<_>>()])
}

#[test]
fn every_entry_point_gives_the_same_verdict() {
    for row in cases("lines.jsonl") {
        let ruleset = Ruleset::new(text(&row, "variant").parse().unwrap(), false);
        let line = Line::read(text(&row, "text"), ruleset).unwrap();
        let written = Record::from_line(&line).to_string();
        let record = Reader::new(written.as_bytes()).next().unwrap().unwrap();
        let game = Game::from_line(line.clone());
        let saved: Game = serde_json::from_value(json!(game)).unwrap();
        let expected = json!([row["plies"], row["status"], row["claimable"]]);

        let lines = [
            line,
            record.line(),
            record.root().end().line().clone(),
            Record::from_game(&game).line(),
            saved.line().clone(),
        ];
        for line in lines {
            assert_eq!(
                verdict(line.plies(), line.status(), line.claimable_draws()),
                expected,
                "{row}"
            );
        }
        let loaded = record.to_game();
        assert_eq!(loaded.is_err(), written.contains("--"), "{row}");
        for game in [game, saved].into_iter().chain(loaded) {
            assert_eq!(
                verdict(game.history().len(), game.status(), game.claimable_draws()),
                expected,
                "{row}"
            );
        }
        assert_eq!(record.status().code(), row["status"]);
    }
}

/// Walks make, take back and pass at random. Copies go on by themselves, so that moves are shared.
#[test]
fn repetition_equals_a_plain_count_at_any_length() {
    // Only the kings can move in the first, so its walks go far past the plies that are scanned.
    let starts = [
        (Variant::Chess, "k7/8/8/p1p1p1p1/P1P1P1P1/8/8/K7 w", 3000),
        (Variant::Chess, "r3k3/8/8/8/1p6/8/P7/4K2R w Kq", 40),
        (Variant::Crazyhouse, "k7/8/8/8/8/8/8/K7[Nn] w", 700),
    ];
    let mut sampler = Sampler::new(3);
    for (variant, fen, plies_between_passes) in starts {
        let start = variant.read_position(fen, false).unwrap();
        // Each position of the line, and whether a null move led to it.
        let mut walk = (Line::new(start.clone()), vec![(start, false)]);
        let mut copy = walk.clone();
        let (mut repeats, mut longest) = (0, 0);
        for step in 1..6000 {
            let (line, past) = &mut walk;
            let pass = line.position().null_move().filter(|_| step % plies_between_passes == 0);
            match pass.or(sampler.legal_move(line.position())) {
                Some(mv) if step % 11 > 2 || mv.is_null() => {
                    past.push((line.position().after(mv), mv.is_null()));
                    line.make(mv);
                }
                _ => _ = line.unmake().and_then(|_| past.pop()),
            }
            let (now, earlier) =
                (line.position(), &past[past.iter().rposition(|ply| ply.1).unwrap_or(0)..]);
            let distances: Vec<_> = (0..)
                .zip(earlier.iter().rev())
                .filter(|(_, ply)| ply.0.repeats(now))
                .map(|(distance, _)| distance)
                .collect();
            assert_eq!(
                (line.occurrences() as usize, line.repetition_distance()),
                (distances.len(), distances.get(1).copied()),
                "{line:?}"
            );
            let keys: Vec<_> = past[..past.len() - 1].iter().map(|ply| ply.0.key()).collect();
            assert_eq!((now.repetitions(&keys) + 1, line.plies()), (distances.len(), keys.len()));
            repeats += usize::from(distances.len() > 1);
            longest = longest.max(line.plies().min(now.reversible_plies() as usize));
            match step % 97 {
                0 | 5 => copy = walk.clone(),
                2 | 20 => std::mem::swap(&mut walk, &mut copy),
                _ => {}
            }
        }
        assert!(
            repeats > 10 && (longest > 256 || plies_between_passes < 256),
            "{repeats}, {longest}"
        );
    }
}

#[test]
fn a_long_line_of_copies_is_dropped_without_recursion() {
    let mut line = Line::new(Position::startpos());
    for text in ["Nf3", "Nf6", "Ng1", "Ng8"].into_iter().cycle().take(100_000) {
        line = line.after(line.position().parse_move(text).unwrap());
    }
    assert_eq!((line.occurrences(), line.start()), (25_001, Position::startpos()));
}

#[test]
fn a_saved_claim_of_a_repetition_across_null_moves_still_loads() {
    let mut saved = json!(Game::new());
    let events = "g1f3 0000 f3g1 0000 g1f3 0000 f3g1 0000 draw_claimed";
    saved["events"] = events.split(' ').collect();
    assert_eq!(serde_json::from_value::<Game>(saved).unwrap().status(), Status::DrawClaimed);
}

#[test]
fn a_recorded_win_stands_past_the_75_move_rule() {
    let pgn = "[FEN \"4k3/8/8/8/8/8/4P3/R3K3 w - - 149 90\"]\n[Result \"1-0\"]\n\n90. Ra2 Kd7 91. Ra3 1-0\n\n";
    let record = Reader::new(pgn.as_bytes()).next().unwrap().unwrap();
    let mut game = record.to_game().unwrap();
    assert_eq!((game.status(), game.winner()), (Status::Resigned, Some(Color::White)));
    assert_eq!(record.updated(&game).to_string(), pgn);
    game.undo().unwrap();
    assert_eq!(game.status(), Status::SeventyFiveMoves);
}
