//! What must hold for any input. The fuzzer and the ordinary tests both run these.

use std::{fs, sync::LazyLock};

use bitply_core::{Bitboard, Color, NAMED_POSITIONS, Piece, Position, Setup, Square, Variant};
use bitply_debug::Divide;
use bitply_game::Game;
use bitply_perft::{Backend, Counter, Journal, Kind, Method, Options, Progress, suite::Suite};
use bitply_pgn::Reader;
use bitply_protocol::{pipe, rpc, uci};
use serde_json::Value;

pub type Target = fn(&[u8]);

pub const ALL: [(&str, Target); 12] = [
    ("backends", backends),
    ("divide", divide),
    ("fen", fen),
    ("journal", journal),
    ("moves", moves),
    ("packed", packed),
    ("pgn", pgn),
    ("pipe", pipe),
    ("rpc", rpc),
    ("saved", saved),
    ("suite", suite),
    ("uci", uci),
];

fn reread(position: &Position) -> Position {
    position.variant().read_fen(&position.fen().to_string(), position.is_chess960()).unwrap()
}

/// The position survives each format, and each of its moves survives each notation.
fn assert_sound(position: &Position) {
    assert_eq!(&reread(position), position);
    assert!(
        position.pack().ok().is_none_or(|bytes| Position::unpack(&bytes).as_ref() == Ok(position))
    );
    let mut board = position.clone();
    for mv in &position.legal_moves() {
        assert_eq!(position.parse_move(&position.san(mv)), Ok(mv));
        assert_eq!(position.parse_move(&position.uci(mv)), Ok(mv));
        assert_eq!(position.decode_move(mv.code()), Some(mv));
        let undo = board.make(mv);
        assert_eq!(reread(&board).key(), board.key());
        board.unmake(undo);
        assert_eq!(&board, position);
    }
}

fn fen(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    for variant in Variant::ALL {
        for read in [
            variant.read_fen(&text, false),
            variant.read_fen(&text, true),
            variant.read_position(&text, false),
        ] {
            match read {
                Ok(position) => assert_sound(&position),
                Err(error) => assert!(!error.to_string().contains(char::is_control)),
            }
        }
    }
    Position::from_board_text(&text).iter().for_each(assert_sound);
}

fn moves(input: &[u8]) {
    let named = NAMED_POSITIONS.iter().map(|(_, fen)| Position::from_fen(fen).unwrap());
    for mut position in named.chain(Variant::ALL.iter().map(|variant| variant.startpos())) {
        for text in input.split(|&byte| byte == b'\n') {
            match position.parse_move_bytes(text) {
                Ok(mv) => {
                    assert!(
                        position.legal_moves().contains(&mv) || position.null_move() == Some(mv)
                    );
                    // The space sends it past the shortcut for usual SAN.
                    assert_eq!(position.parse_move_bytes(&[text, b" "].concat()), Ok(mv));
                    position.make(mv);
                }
                Err(refusal) => assert!(!refusal.to_string().is_empty()),
            }
        }
    }
}

fn packed(input: &[u8]) {
    let Some(bytes) = input.first_chunk() else { return };
    if let Ok(position) = Position::unpack(bytes) {
        assert_eq!(position.pack(), Ok(*bytes));
        assert_sound(&position);
    }
}

/// Flags with the variant, castling files for each side, an en passant file with the checks left,
/// and then pairs of square and piece. A square past h8 is a pocket, or holds a promoted piece.
fn setup(input: &[u8]) -> Option<Setup> {
    let (&[flags, white, black, file], pieces) = input.split_first_chunk()?;
    let mut setup = Setup::empty();
    let turn = Color::ALL[usize::from(flags & 1)];
    for pair in pieces.chunks_exact(2) {
        let piece = Piece::from_letter(b"KkPpNnBbRrQq"[usize::from(pair[1]) % 12].into())?;
        let square = Square::ALL[usize::from(pair[0]) % 64];
        match pair[0] / 64 {
            3 => setup.set_in_pocket(piece, pair[0] % 4),
            2 => setup.put(square, piece).set_promoted(Bitboard::from(square)),
            _ => setup.put(square, piece),
        };
    }
    setup.set_turn(turn).set_chess960(flags & 2 > 0);
    setup.set_variant(Variant::ALL[usize::from(flags >> 5)]);
    setup.set_checks_left(Color::White, file >> 4 & 3).set_checks_left(Color::Black, file >> 6);
    setup.set_castling_rooks(Bitboard::from_bits(u64::from(white) | u64::from(black) << 56));
    setup.set_skipped_square(Square::from_row_column([5, 2][turn.index()], file % 16));
    Some(setup)
}

fn backends(input: &[u8]) {
    static COUNTERS: LazyLock<Vec<Counter>> = LazyLock::new(|| {
        let plain = [Method::Reference, Method::Full].map(|method| Options::new().method(method));
        let fast = Backend::available().map(|backend| Options::new().backend(backend));
        plain
            .into_iter()
            .chain(fast)
            .map(|options| Counter::new(options.threads(1)).unwrap())
            .collect()
    });
    let Some(Ok(position)) = setup(input).map(|setup| setup.to_position()) else { return };
    let plain = &COUNTERS[0];
    let progress = Progress::new();
    // Depth 3 takes the kernel's last two plies through each child, but only small trees are quick.
    let depth = if plain.count(&position, 2, &progress).unwrap() < 400 { 3 } else { 2 };
    let expected = plain.tally(&position, depth, Kind::Stats, &progress).unwrap();
    for counter in &COUNTERS[1..] {
        assert_eq!(
            counter.count(&position, depth, &progress).unwrap(),
            expected.nodes(),
            "{counter:?} {position:?}"
        );
    }
    for counter in &COUNTERS[2..] {
        assert_eq!(
            counter.tally(&position, depth, Kind::Stats, &progress).unwrap(),
            expected,
            "{counter:?} {position:?}"
        );
    }
}

fn suite(input: &[u8]) {
    for known in Suite::new(input) {
        match known {
            Ok(known) => {
                assert!(known.depth() <= 64 && reread(known.position()) == *known.position())
            }
            Err(error) => {
                assert!(error.line() > 0 && !error.to_string().contains(char::is_control))
            }
        }
    }
}

fn pgn(input: &[u8]) {
    let forgiving = Reader::new(input).lenient(true).pieces("КрDTFC").unwrap();
    for game in Reader::new(input).chain(forgiving) {
        match game {
            Ok(record) => {
                let text = record.to_string();
                let again: Vec<_> = Reader::new(text.as_bytes()).map(Result::unwrap).collect();
                assert_eq!(again, std::slice::from_ref(&record));
                let export = record.export().to_string();
                let again: Vec<_> = Reader::new(export.as_bytes()).map(Result::unwrap).collect();
                assert!(again.len() == 1 && again[0].main_line().eq(record.main_line()));
                let status = record.status();
                if let Ok(game) = record.to_game() {
                    assert!(game.status() == status || !status.is_over());
                    assert!(record.updated(&game).elements().eq(record.elements()));
                }
            }
            Err(error) => {
                assert!(error.line().is_some() && !error.message().contains(char::is_control))
            }
        }
    }
}

fn saved(input: &[u8]) {
    if let Ok(game) = serde_json::from_slice::<Game>(input) {
        let text = serde_json::to_string(&game).unwrap();
        let again: Game = serde_json::from_str(&text).unwrap();
        assert_eq!(
            (again.history(), again.status(), again.can_redo()),
            (game.history(), game.status(), game.can_redo())
        );
    }
}

/// A line that ends in `!` gets its checksum there, since a fuzzer would never find one.
fn with_checksums(input: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut header = None;
    for line in input.split_inclusive(|&byte| byte == b'\n') {
        let Some(text) = line.strip_suffix(b" !\n") else {
            file.extend(line);
            continue;
        };
        let mut hasher = crc32fast::Hasher::new_with_initial(header.unwrap_or(0));
        hasher.update(text);
        let checksum = hasher.finalize();
        header.get_or_insert(checksum);
        file.extend([text, format!(" {checksum:08x}\n").as_bytes()].concat());
    }
    file
}

fn journal(input: &[u8]) {
    let file = tempfile::NamedTempFile::new().unwrap();
    let content = with_checksums(input);
    let position = Position::from_fen("k7/8/8/8/8/8/8/K7 w").unwrap();
    for kind in [Kind::Nodes, Kind::Stats] {
        fs::write(&file, &content).unwrap();
        match Journal::open(&file, &position, 3, kind) {
            Ok(mut journal) => {
                let counter = Counter::new(Options::new().threads(1)).unwrap();
                let outcome =
                    counter.complete(&mut journal, &Progress::new()).map_err(|error| error.code());
                assert!(matches!(outcome, Ok(_) | Err("overflow")));
                assert!(fs::read(&file).unwrap().starts_with(&content));
                drop(journal);
                let mut reopened = Journal::open(&file, &position, 3, kind).unwrap();
                assert_eq!(reopened.finish().map_err(|error| error.code()), outcome);
            }
            Err(_) => assert_eq!(fs::read(&file).unwrap(), content),
        }
    }
}

fn divide(input: &[u8]) {
    let mut divide = Divide::new(input.len() as u32 % 4);
    String::from_utf8_lossy(input).lines().for_each(|line| divide.take_in_after_prompt(line));
    let divide = divide.with_learned_layout(400);
    assert!(divide.moves().all(|(line, _)| line.nodes <= divide.sum()));
    assert!(divide.total().is_none() || divide.has_counts());
}

fn pipe(input: &[u8]) {
    let mut output = Vec::new();
    let start = Position::from_fen(NAMED_POSITIONS[1].1).unwrap();
    pipe::serve(
        input,
        &mut output,
        start,
        pipe::Options::new().plain(input.len().is_multiple_of(2)),
    )
    .unwrap();
    assert!(output[66..].chunks(2).all(|reply| matches!(reply, [b'0'..=b'9', 0])));
}

fn rpc(input: &[u8]) {
    const LAST: &[u8] = b"\n{\"jsonrpc\":\"2.0\",\"id\":\"last\",\"method\":\"cancel\"}";
    let mut output = Vec::new();
    rpc::serve(&[input, LAST].concat()[..], &mut output).unwrap();
    let output = String::from_utf8(output).unwrap();
    assert!(output.contains(r#""id":"last","result":"#));
    for line in output.lines() {
        serde_json::from_str::<Box<serde_json::value::RawValue>>(line).unwrap();
        // An id comes back as it was sent, even one that no `Value` can hold.
        let Ok(message) = serde_json::from_str::<Value>(line) else { continue };
        for response in message.as_array().map_or(std::slice::from_ref(&message), Vec::as_slice) {
            assert_ne!(
                response.get("result").is_some(),
                response["error"]["data"]["code"].is_string()
            );
        }
    }
}

fn uci(input: &[u8]) {
    // A count may be deep, so `stop` has to get through: past no `quit`, and no full queue.
    let kept: Vec<_> = input.iter().copied().filter(|byte| !matches!(byte, 0 | 0x1a)).collect();
    if kept.windows(4).any(|word| word == b"quit")
        || kept.iter().filter(|byte| b"\r\n".contains(byte)).count() > 50
    {
        return;
    }
    let mut output = Vec::new();
    uci::serve(&[b"\n\n\n\n", input, b"\nstop\nisready"].concat()[..], &mut output).unwrap();
    let output = String::from_utf8(output).unwrap();
    assert!(output.contains("readyok\n") && !output.replace('\n', "").contains(char::is_control));
}
