use bitply_pgn::{Reader, Record};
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
