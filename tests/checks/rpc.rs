use bitply_protocol::rpc;
use bitply_tests::Sampler;
use pretty_assertions::assert_eq;
use serde_json::{Value, json};

fn raw(input: impl AsRef<[u8]>) -> Vec<Value> {
    let mut output = Vec::new();
    rpc::serve(input.as_ref(), &mut output).unwrap();
    String::from_utf8(output)
        .unwrap()
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn request(id: usize, method: &str, params: Value) -> Value {
    json!({ "jsonrpc": "2.0", "id": id, "method": method, "params": params })
}

/// Each call's result, or its error's `data.code`, in the order of the calls.
fn calls(calls: &[(&str, Value)]) -> Vec<Value> {
    let lines = calls
        .iter()
        .enumerate()
        .map(|(id, (method, params))| format!("{}\n", request(id, method, params.clone())));
    let mut responses = raw(lines.collect::<String>());
    responses.sort_by_key(|response| response["id"].as_u64());
    assert_eq!(responses.len(), calls.len());
    let outcome = |response: &Value| {
        response.get("result").unwrap_or(&response["error"]["data"]["code"]).clone()
    };
    responses.iter().map(outcome).collect()
}

fn play(text: &str) -> (&'static str, Value) {
    ("move", json!({ "move": text }))
}

fn bare(method: &str) -> (&str, Value) {
    (method, json!({}))
}

#[test]
fn a_game_is_refereed() {
    let name = "A \"quoted\"\nname";
    let results = calls(&[
        ("new", json!({ "white": name })),
        ("move", json!(["f3", "white"])),
        play("e5"),
        play("g2g4"),
        play("Qh4"),
        play("a3"),
        bare("undo"),
        bare("redo"),
        bare("undo"),
        ("resign", json!({ "player": "black" })),
        bare("pgn"),
        bare("undo"),
        bare("agree_draw"),
    ]);
    assert_eq!(
        (&results[0]["white"], results[0]["legal"].as_array().unwrap().len()),
        (&json!(name), 20)
    );
    let mate = &results[4];
    assert_eq!(
        [&mate["status"], &mate["winner"], &mate["checkers"][0]],
        ["checkmate", "black", "h4"]
    );
    assert_eq!(
        mate["history"][3],
        json!({ "uci": "d8h4", "san": "Qh4#", "from": "d8", "to": "h4" })
    );
    assert_eq!(
        (&results[5], &results[6]["can_redo"], &results[7]),
        (&json!("game_over"), &json!(true), mate)
    );
    assert_eq!(
        [&results[9]["status"], &results[9]["winner"], &results[12]["status"]],
        ["resigned", "white", "draw_agreed"]
    );
    assert!(results[10].as_str().unwrap().ends_with("\n\n1. f3 e5 2. g4 1-0\n\n"));
    assert_eq!(
        calls(&[("new", json!({ "pgn": results[10] }))])[0]["history"],
        results[9]["history"]
    );
}

#[test]
fn draws_by_rule_are_enforced() {
    let shuffled = |times| ("new", json!({ "pgn": "Nf3 Nf6 Ng1 Ng8 ".repeat(times) }));
    let results = calls(&[shuffled(2), bare("claim_draw"), shuffled(4), play("e4"), shuffled(5)]);
    assert_eq!(results[0]["claimable"], json!(["threefold_repetition"]));
    assert_eq!(
        [&results[1]["status"], &results[2]["status"]],
        ["draw_claimed", "fivefold_repetition"]
    );
    assert_eq!([&results[3], &results[4]["status"]], ["game_over", "fivefold_repetition"]);
}

#[test]
fn a_game_ends_on_time_or_by_a_claim_with_its_move() {
    let results = calls(&[
        ("time_out", json!({ "player": "white" })),
        ("new", json!({ "pgn": "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1" })),
        ("claim_draw", json!({ "move": "e5" })),
        ("claim_draw", json!({ "move": "Ng8" })),
    ]);
    assert_eq!(results[0]["winner"], "black");
    assert_eq!(results[2], "no_draw_to_claim");
    assert_eq!(results[3]["status"], "draw_claimed");
}

#[test]
fn a_refusal_has_its_code_and_changes_nothing() {
    for (call, code) in [
        (play("Ra3"), "path_blocked"),
        (play("--"), "bad_notation"),
        (("move", json!({ "move": "e4", "player": "black" })), "wrong_turn"),
        (("move", json!({ "move": "e4", "player": "red" })), "invalid_params"),
        (("move", json!({ "mvoe": "e4" })), "invalid_params"),
        (bare("undo"), "nothing_to_undo"),
        (bare("redo"), "nothing_to_redo"),
        (bare("claim_draw"), "no_draw_to_claim"),
        (bare("resign"), "invalid_params"),
        (bare("castle"), "unknown_method"),
        (("new", json!({ "fen": "8/8", "white": "Ann" })), "bad_fen"),
        (("new", json!({ "pgn": "1. e5" })), "unreachable"),
        (("new", json!({ "pgn": "1. e4 * 1. d4 *" })), "invalid_params"),
        (("new", json!({ "pgn": "*", "fen": "startpos" })), "invalid_params"),
        (("perft", json!({ "depth": 65 })), "too_deep"),
        (("perft", json!({ "depth": -1 })), "invalid_params"),
    ] {
        let results = calls(&[bare("state"), call, bare("state")]);
        assert_eq!((&results[1], &results[2]), (&json!(code), &results[0]));
    }
}

#[test]
fn the_kept_history_equals_a_fresh_one() {
    let mut sampler = Sampler::new(2);
    let mut script = Vec::new();
    for _ in 0..5 {
        let start = sampler.start();
        script.push((
            "new",
            json!({ "fen": start.fen().to_string(), "chess960": start.is_chess960() }),
        ));
        for (position, mv) in sampler.playout(start, 60) {
            let other = sampler.legal_move(&position).unwrap();
            script.extend([play(&position.uci(other)), bare("undo"), play(&position.uci(mv))]);
        }
        script.push(bare("pgn"));
    }
    let results = calls(&script);
    for pair in results.windows(2).filter(|pair| pair[1].is_string()) {
        assert_eq!(calls(&[("new", json!({ "pgn": pair[1] }))])[0], pair[0]);
    }
}

#[test]
fn bad_lines_get_the_errors_of_the_specification() {
    let long = "x".repeat(3 << 20);
    let deep = "[".repeat(200_000);
    for (line, number, id) in [
        (&b"{"[..], -32700, json!(null)),
        (b"\"\xff\"", -32700, json!(null)),
        (deep.as_bytes(), -32700, json!(null)),
        (long.as_bytes(), -32600, json!(null)),
        (b"[]", -32600, json!(null)),
        (b"7", -32600, json!(null)),
        (br#"{"jsonrpc":"2.0","method":1,"params":"bar"}"#, -32600, json!(null)),
        (br#"{"jsonrpc":"2.0","method":"state","id":{}}"#, -32600, json!(null)),
        (br#"{"method":"state","id":"a"}"#, -32600, json!("a")),
        (br#"{"jsonrpc":"2.0","method":"state","params":3,"id":4}"#, -32600, json!(4)),
        (br#"{"jsonrpc":"2.0","method":"no","id":null}"#, -32601, json!(null)),
        (br#"{"jsonrpc":"2.0","method":"move","id":1.5}"#, -32602, json!(1.5)),
    ] {
        let next = format!("\r\n\n{}", request(1, "state", json!([])));
        let [error, state] = &raw([line, next.as_bytes()].concat())[..] else { panic!("{number}") };
        assert_eq!((&error["error"]["code"], &error["id"]), (&json!(number), &id));
        assert_eq!(state["result"]["status"], "ongoing");
    }
}

#[test]
fn notifications_are_obeyed_in_silence_and_batches_answered_as_one() {
    let notify = |method, params| json!({ "jsonrpc": "2.0", "method": method, "params": params });
    let quiet = json!([
        notify("move", json!(["e4"])),
        notify("move", json!(["e4"])),
        notify("no", json!([])),
        notify("perft", json!([20]))
    ]);
    let mixed = json!([
        1,
        notify("move", json!(["e5"])),
        request(1, "perft", json!([1, true])),
        request(2, "undo", json!([]))
    ]);
    let responses = raw(format!("{quiet}\n{mixed}\n"));
    let [Value::Array(batch)] = &responses[..] else { panic!("{responses:?}") };
    assert_eq!((batch.len(), &batch[0]["error"]["code"]), (3, &json!(-32600)));
    assert_eq!(
        [
            &batch[1]["result"]["nodes"],
            &batch[1]["result"]["divide"]["g1f3"],
            &batch[2]["result"]["turn"]
        ],
        ["29", "1", "black"]
    );

    let large: Value = (0..500).map(|id| request(id, "state", json!({}))).collect();
    assert_eq!(raw(large.to_string())[0].as_array().unwrap().len(), 500);
}

#[test]
fn the_game_goes_on_during_a_count_and_cancel_stops_it() {
    let perft = |depth: u32| ("perft", json!({ "depth": depth }));
    let tiny = ("new", json!({ "fen": "kiwipete" }));
    let results = calls(&[bare("cancel"), perft(14), perft(14), tiny, bare("cancel"), perft(2)]);
    assert_eq!([&results[0], &results[4]], [false, true]);
    assert_eq!(
        [&results[1], &results[2], &results[5]["nodes"]],
        ["cancelled", "cancelled", "2039"]
    );
}
