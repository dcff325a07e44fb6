use std::io::{self, Read};

use bitply_perft::suite::Suite;
use pretty_assertions::assert_eq;

use crate::common::varied_positions;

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
        "name,fen,counts\n#1,@,20\n# x,@,5\n\"a,\nb\",\"@\",,400\n,@,,,8902",
        "No;Name;FEN;Counts\n1;K/Q, a;@;20;400;8.902",
        "id 7, @, 20, 400\n#x,@,5\n| start | @ | D3 8902 |",
        "start\t@ ;D1 20 ;D2 400 ;D3 8,902",
        "@\t20\t400\t8,902",
        "@ 0 1\tD1 20\tD2 400\tD3 8902",
        "fen,depth,nodes\n@,1,20\n@,2,400\n@,3,8902",
        "# blocks\nid start\nepd @\nperft 1 20\n\nperft 2 400\nPERFT 3 8902\n",
        "@ D1 20; bm Qh4# Nf3; c0 \"a; \\\"D2 1\\\" #\"; dm #3; D2 400; Elo 2400; note fine; D3 8902#x",
        "@ id \"open; D1 20; c0 \"b\"; acd 3; perft(2) = 400; c1 “a; b”; D3 8902",
        "epd @ ;D1 20\nperft 2 400\nperft 3 8902",
        ",Perft(3),FEN,Nodes at depth 1,2,Unnamed: 0\n0,,@,20.0,400.0,7\n1,8902.0,@,,NaN,7",
        "id\tnodes\tposition\tPly\tfen\n#1\t20\ta, b\t1\t@\nid 2\t400\t\t2.0\t@\n\t8,902\t\t3\t@",
        "\"sep=~\"\r\nRemarks~fen~d1~d2~d3\r\n\"two\r\n\r\n\"\"lines\"\"~\"~@~20~400~=\"8902\"",
        "| fen | d1 | d2 | d3 |\n|---|--:|--:|--:|\n| @ | 20 | 400 | 8902 |",
        "fen,depth,anything\n# @,1,5\n@,1,20 # a, b\n@ ;D2 400\nfen;counts\n@;;;8902",
        "\u{feff}\n[{\"FEN\":\"@\",\"d1\":20,\"d2\":\"400\",\"x\":[{}]},\n{\"nodes\":8902.0,\"depth\":3,\"fen\":\"@\"}]",
        "{\"fen\":\"@\",\"d1\":20,\"d2\":400}\n{\"fen\":\"@\",\"d2\":null,\"d3\":8902}",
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
        ("@ ;bm Qh4# D2 400;", "put a ; before it"),
        ("@ ;D1 20; nodes 400", "is not a count"),
        ("@ ;D6 1.19E+08", "rounded"),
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

#[test]
fn a_bad_row_is_reported_and_swallows_no_other() {
    for (row, cause) in [
        ("@,1,20,\"open", "never closed"),
        ("@,3,8,902,x", "more cells"),
        ("@,1,,", "no counts"),
        ("@,,20,", "not a depth"),
        ("x,1,20,", "no FEN"),
    ] {
        let entries = read_text(&format!("fen,depth,nodes,note\n{row}\n@,2,400,\"a\""));
        assert!(entries[0].starts_with("line 2: ") && entries[0].contains(cause), "{entries:?}");
        assert_eq!(entries[1..], ["2=400"]);
    }
}

#[test]
fn json_streams_and_names_the_line_of_a_fault() {
    let object = format!(r#"{{"fen":"{START}","depth":64,"nodes":{}}}"#, u128::MAX);
    let entries = read_text(&format!("[{}]", vec![object.clone(); 10_000].join(",")));
    assert_eq!(entries, vec![format!("64={}", u128::MAX); 10_000]);
    for (rest, cause) in [
        ("", "never closed"),
        ("{\"fen\":1 2}]", "bad JSON"),
        ("{}]", "needs fen"),
        ("7]", "not a JSON object"),
    ] {
        let entries = read_text(&format!("[\n{object},\n{rest}"));
        assert!(
            entries.len() == 2 && entries[1].starts_with("line 3: ") && entries[1].contains(cause),
            "{entries:?}"
        );
    }
}

#[test]
fn columns_can_be_named_apart_from_the_file() {
    let text = format!("a, b\t400\t{START}\t2");
    let mut suite = Suite::new(text.as_bytes()).columns("name,nodes,fen,depth").unwrap();
    assert_eq!(suite.next().unwrap().map(|known| (known.depth(), known.nodes())), Ok((2, 400)));
    assert!(Suite::new(text.as_bytes()).next().unwrap().unwrap_err().is_unlabelled());
    assert!(Suite::new(io::empty()).columns("fen,nodes").is_err());
}

/// `@` is the FEN. Each gives the counts 11 and 22, for depths 1 and 2.
const DIALECTS: [&str; 24] = [
    "@ ;D1 11 ;D2 22",
    "@; d1 11; d2 22;",
    "@ D1 11; D2 22",
    "@ d1 11; id \"@\"; d2 22 # @",
    "@\tD1 11\tD2 22",
    "@,11,22",
    "@;11;22",
    "@\t11\t22",
    "@ | 11 | 22",
    "\"@\",\"11\",\"22\"",
    "name,@,11,22",
    "name\t@\t11\t22",
    "name;fen;counts\nx;@;11;22",
    "fen,d1,d2\n@,11,22",
    "nodes\tdepth\tfen\n11\t1\t@\n22\t2\t\"@\"",
    "| fen | d1 | d2 |\n|---|---|---|\n| @ | 11 | 22 |",
    "id x\nepd @\nperft 1 11\nperft 2 22",
    "id @\nepd @ # d3 5\nperft 1 11\nperft 2 22",
    "epd\t@;\nperft 1 11\nperft 2 22",
    "epd @ bm d4; id \"x\";\nperft 1 11\nperft 2 22",
    "epd @ ;D1 11\nperft 2 22",
    "epd @ bm Qh4#; D1 11; D2 22",
    "[{\"fen\":\"@\",\"d1\":11,\"d2\":22}]",
    "{\"fen\":\"@\",\"depth\":1,\"nodes\":11}\n{\"fen\":\"@\",\"depth\":2,\"nodes\":22}",
];

#[test]
fn any_fen_in_any_dialect_reads_back_as_itself() {
    let mut positions = varied_positions(20, 2000).into_iter().step_by(80).collect::<Vec<_>>();
    // Every en passant square, since `d3 0` and `d6 0` look like counts.
    for file in 'a'..='h' {
        let mut position = bitply_core::Position::startpos();
        for rank in [4, 5] {
            position.make(position.parse_move(&format!("{file}{rank}")).unwrap());
            positions.push(position.clone());
        }
    }
    for position in positions {
        let fen = position.fen().with_skipped_square();
        let spellings = [
            Some(fen.to_string()),
            position
                .is_chess960()
                .then(|| position.fen().with_skipped_square().with_castling_files().to_string()),
        ];
        for (whole, fields) in
            spellings.iter().flatten().flat_map(|fen| [4, 5, 6].map(|fields| (fen, fields)))
        {
            let first_fields =
                |fen: &str| fen.split(' ').take(fields).collect::<Vec<_>>().join(" ");
            let expected = first_fields(&fen.to_string());
            for dialect in DIALECTS {
                let text = dialect.replace('@', &first_fields(whole));
                let counts =
                    Suite::new(text.as_bytes()).chess960(position.is_chess960()).map(|known| {
                        let known = known.unwrap_or_else(|error| panic!("{error}: {text}"));
                        let read = known.position().fen().with_skipped_square().to_string();
                        (first_fields(&read), known.depth(), known.nodes())
                    });
                let expected = [(expected.clone(), 1, 11), (expected.clone(), 2, 22)];
                assert_eq!(counts.collect::<Vec<_>>(), expected, "{text}");
            }
        }
    }
}
