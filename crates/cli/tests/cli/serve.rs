use std::io::{BufRead, BufReader, Write};

use serde_json::Value;

use crate::common::{finish, spawn};

#[test]
fn each_request_is_answered_before_the_next_is_sent() {
    let mut server = spawn(&["serve"]);
    let mut responses = BufReader::new(server.stdout.take().unwrap()).lines();
    let mut send = |id: u32, method: &str, params: &str| {
        let input = server.stdin.as_mut().unwrap();
        writeln!(input, r#"{{"jsonrpc":"2.0","id":{id},"method":"{method}","params":{params}}}"#)
            .unwrap();
    };
    let mut receive =
        || serde_json::from_str::<Value>(&responses.next().unwrap().unwrap()).unwrap();

    send(1, "perft", "[3]");
    assert_eq!(receive()["result"]["nodes"], "8902");
    send(2, "perft", "[14]");
    send(3, "move", r#"["e4"]"#);
    assert_eq!(receive()["result"]["turn"], "black");
    send(4, "cancel", "{}");
    let mut last = [receive(), receive()];
    last.sort_by_key(|response| response["id"].as_u64());
    assert_eq!(last[0]["error"]["data"]["code"], "cancelled");
    assert_eq!((&last[1]["result"], finish(server).status), (&true.into(), 0));
}
