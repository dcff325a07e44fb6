use std::io::{self, Read};

use bitply_perft::suite::Suite;
use pretty_assertions::assert_eq;

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";

/// Each count as `depth=nodes`, and each error with its line.
fn read(input: impl Read) -> Vec<String> {
    let describe = |entry: Result<
        bitply_perft::suite::KnownCount,
        bitply_perft::suite::SuiteError,
    >| match entry {
        Ok(known) => {
            assert!(known.position().fen().to_string().starts_with(START));
            format!("{}={}", known.depth(), known.nodes())
        }
        Err(error) => format!("line {}: {error}", error.line()),
    };
    Suite::new(input).map(describe).collect()
}

fn read_text(template: &str) -> Vec<String> {
    read(template.replace('@', START).as_bytes())
}

#[test]
fn every_dialect_gives_the_same_counts() {
    for template in [
        "@ 0 1 ;D1 20 ;D2 400 ;D3 8902",
        "@; d1 20; D2: 400; D3 8,902; id \"start; #1\"; # a comment",
        "@ D1 20; D2 400; D3 8 902;",
        "@,20,400,8902",
        "FEN,D1,D2,D3\n\"@\",\"20\",400,\"8,902\",,\n,,,",
        "@;20;400;8.902",
        "@\t20\t400\t8,902",
        "@ 0 1\tD1 20\tD2 400\tD3 8902",
        "fen,depth,nodes\n@,1,20\n@,2,400\n@,3,8902",
        "# blocks\nid start\nepd @\nperft 1 20\n\nperft 2 400\nPERFT 3 8902\n",
    ] {
        assert_eq!(read_text(template), ["1=20", "2=400", "3=8902"], "{template}");
    }
}

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    for end in ["\n", "\r\n", "\r", "\0\n"] {
        let text =
            format!("# café{end}{end}{} ;D1 20{end}nonsense{end}", START.replace(' ', "\u{a0}"));
        let marked = format!("\u{feff}{text}");
        for bytes in [
            text.as_bytes().to_vec(),
            marked.as_bytes().to_vec(),
            text.chars().map(|symbol| symbol as u8).collect(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        ] {
            let entries = read(&bytes[..]);
            assert!(
                entries.len() == 2 && entries[0] == "1=20" && entries[1].starts_with("line 4:"),
                "{entries:?}"
            );
        }
    }
}

#[test]
fn a_bad_line_is_reported_and_the_rest_are_read() {
    for (line, cause) in [
        ("@", "the FEN has no counts"),
        ("@ ;D1 twenty", "\"twenty\" is not a count"),
        ("@ ;D1 20 400 8902", "is not a count"),
        ("@ ;E1 20", "is not a count"),
        ("@ ;D1", "a depth has no count"),
        ("@ ;D65 1", "limit of 64"),
        ("@ ;D1 340282366920938463463374607431768211456", "limit of 128 bits"),
        ("8/8/8/8/8/8/8/8 w - - ;D1 0", "White has no king"),
        ("My positions", "does not start with a FEN"),
        ("perft 1 20", "needs an epd line"),
        ("epd @", "has no perft line"),
    ] {
        let entries = read_text(&format!("@ ;D1 20\n{line}\n@ ;D2 400"));
        assert!(entries[1].starts_with("line 2: ") && entries[1].contains(cause), "{entries:?}");
        assert_eq!([&entries[0], &entries[2]], ["1=20", "2=400"]);
    }
}

#[test]
fn an_endless_line_is_refused() {
    let entries = read(io::repeat(b'x'));
    assert!(entries.len() == 1 && entries[0].contains("limit of 1 MiB"), "{entries:?}");
}
