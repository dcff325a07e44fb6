//! Files that the releases wrote. `tests/cases/README.md` says how.

use std::fs;

use bitply_core::{Color, Position, Variant};
use bitply_game::{Game, Status};
use bitply_perft::{Counter, Journal, Kind, Options, Progress};

use crate::common::*;

const RELEASES: [&str; 2] = ["0.1.0", "0.1.1"];

#[test]
fn their_journals_resume() {
    let folder = tempfile::tempdir().unwrap();
    let counter = Counter::new(Options::new().hash_mib(8)).unwrap();
    let standard = RELEASES.into_iter().flat_map(|release| {
        [
            (release, "stopped", Variant::Chess, "startpos", 8, Kind::Nodes, 84_998_978_956),
            (release, "stats", Variant::Chess, "kiwipete", 4, Kind::Stats, 4_085_603),
        ]
    });
    let variants = [
        ("0.2.0", "atomic", Variant::Atomic, "startpos", 6, Kind::Nodes, 118_926_425),
        ("0.2.0", "crazyhouse-stats", Variant::Crazyhouse, "kiwipete", 4, Kind::Stats, 4_916_262),
    ];
    for (release, name, variant, root, depth, kind, nodes) in standard.chain(variants) {
        let text = project_file(&format!("tests/cases/{release}/{name}.journal"));
        let path = folder.path().join(name);
        fs::write(&path, &text).unwrap();
        let root = variant.read_position(root, false).unwrap();
        let mut journal = Journal::open(&path, &root, depth, kind).unwrap();
        assert_eq!(journal.finished_units(), text.lines().count() - 1);
        let recounts = counter.recheck(&journal, 48, &Progress::new()).unwrap();
        assert!(recounts.iter().all(|unit| unit.recorded() == unit.recounted()));
        assert_eq!(counter.complete(&mut journal, &Progress::new()).unwrap().nodes(), nodes);
    }
}

#[test]
fn their_packed_positions_unpack() {
    let bytes = include_bytes!("../cases/0.1.0/positions.packed");
    assert_eq!(bytes, include_bytes!("../cases/0.1.1/positions.packed"));
    let (packed, _) = bytes.as_chunks();
    let fens = project_file("tests/cases/0.1.0/positions.fen");
    assert_eq!((packed.len(), fens.lines().count()), (40, 40));
    for (bytes, line) in packed.iter().zip(fens.lines()) {
        let (fen, chess960) = line.split_once(", ").unwrap();
        assert_eq!(Position::unpack(bytes).unwrap(), read_fen(fen, chess960 == "true").unwrap());
    }
}

#[test]
fn their_saved_games_load_whole() {
    let games = [
        ("0.1.0", Status::Resigned, 4),
        ("0.1.1", Status::Timeout, 4),
        ("0.2.0", Status::Resigned, 3),
    ];
    for (release, status, plies) in games {
        let text = project_file(&format!("tests/cases/{release}/game.json"));
        let mut game: Game = serde_json::from_str(&text).unwrap();
        assert_eq!(serde_json::to_string(&game).unwrap(), text);
        assert_eq!((game.player(Color::White), game.history().len()), ("Zoë \"Z\"", plies));
        while game.redo().is_ok() {}
        assert_eq!((game.status(), game.winner()), (status, Some(Color::Black)));
    }
}
