//! JSON-RPC 2.0's requests, responses and errors.

use std::{collections::BTreeMap, fmt::Display};

use serde::{Serialize, de::DeserializeOwned};
use serde_json::value::RawValue;

pub(super) struct Error {
    number: i32,
    code: &'static str,
    message: String,
}

impl Error {
    pub(super) fn parse(message: impl Display) -> Error {
        Error { number: -32700, code: "parse_error", message: message.to_string() }
    }

    pub(super) fn invalid_request(message: impl Display) -> Error {
        Error { number: -32600, code: "invalid_request", message: message.to_string() }
    }

    pub(super) fn unknown_method(message: impl Display) -> Error {
        Error { number: -32601, code: "unknown_method", message: message.to_string() }
    }

    pub(super) fn invalid_params(message: impl Display) -> Error {
        Error { number: -32602, code: "invalid_params", message: message.to_string() }
    }

    /// A well-formed request that the rules or the limits do not allow.
    pub(super) fn refusal(code: &'static str, message: impl Display) -> Error {
        Error { number: -32000, code, message: message.to_string() }
    }
}

pub(super) struct Request<'a> {
    /// As it was written, so that any number comes back unchanged. A notification has none.
    pub(super) id: Option<&'a str>,
    pub(super) method: String,
    params: Option<&'a str>,
}

/// What is not a request is answered even without an id, under `null`.
pub(super) type Parsed<'a> = Result<Request<'a>, (&'a str, Error)>;

pub(super) enum Message<'a> {
    Single(Parsed<'a>),
    Batch(Vec<Parsed<'a>>),
}

impl<'a> Message<'a> {
    pub(super) fn failed(error: Error) -> Message<'a> {
        Message::Single(Err(("null", error)))
    }

    pub(super) fn read(line: &'a [u8]) -> Message<'a> {
        let json = str::from_utf8(line)
            .map_err(|error| format!("the line is not UTF-8 at byte {}", error.valid_up_to() + 1))
            .and_then(|text| {
                serde_json::from_str(text).map_err(|error| format!("the line is not JSON: {error}"))
            });
        let json: &RawValue = match json {
            Ok(json) => json,
            Err(message) => return Message::failed(Error::parse(message)),
        };
        if !json.get().starts_with('[') {
            return Message::Single(Request::read(json));
        }
        match serde_json::from_str::<Vec<_>>(json.get()).unwrap_or_default() {
            items if items.is_empty() => {
                Message::failed(Error::invalid_request("the batch is empty"))
            }
            items => Message::Batch(items.into_iter().map(Request::read).collect()),
        }
    }
}

impl<'a> Request<'a> {
    fn read(json: &'a RawValue) -> Parsed<'a> {
        let members: BTreeMap<String, &RawValue> = serde_json::from_str(json.get())
            .map_err(|_| ("null", Error::invalid_request("a request must be an object")))?;
        let member = |name| members.get(name).map(|value| value.get());
        let string = |name| serde_json::from_str::<String>(member(name)?).ok();
        let id = member("id");
        if id.is_some_and(|id| id.starts_with(['{', '[', 't', 'f'])) {
            return Err(("null", Error::invalid_request("id must be a string, a number or null")));
        }
        let invalid = |message| (id.unwrap_or("null"), Error::invalid_request(message));
        if string("jsonrpc").as_deref() != Some("2.0") {
            return Err(invalid(r#"a request must have "jsonrpc":"2.0""#));
        }
        let method = string("method").ok_or_else(|| invalid("method must be a string"))?;
        // Many clients send null for none.
        let params = member("params").filter(|&params| params != "null");
        if params.is_some_and(|params| !params.starts_with(['{', '['])) {
            return Err(invalid("params must be an object or an array"));
        }
        Ok(Request { id, method, params })
    }

    /// Reads the parameters by name or by position.
    pub(super) fn params<T: DeserializeOwned>(&self) -> Result<T, Error> {
        serde_json::from_str(self.params.unwrap_or("{}")).map_err(|error| {
            let cause = error.to_string();
            let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
            Error::invalid_params(format_args!("the params of {}: {cause:.200}", self.method))
        })
    }
}

#[derive(Serialize)]
struct ErrorObject {
    code: i32,
    message: String,
    data: ErrorData,
}

#[derive(Serialize)]
struct ErrorData {
    code: &'static str,
}

pub(super) fn write_json(out: &mut Vec<u8>, value: &impl Serialize) {
    serde_json::to_writer(out, value).expect("it is plain data, and goes to memory");
}

/// Writes a response, whose result `write_result` adds. Only this envelope is written as text, so
/// that the id comes back as it was spelled, and the result needs no copy.
pub(super) fn respond(
    out: &mut Vec<u8>,
    id: &str,
    write_result: impl FnOnce(&mut Vec<u8>) -> Result<(), Error>,
) {
    out.extend(br#"{"jsonrpc":"2.0","id":"#);
    out.extend(id.as_bytes());
    let after_id = out.len();
    out.extend(br#","result":"#);
    if let Err(Error { number, code, message }) = write_result(out) {
        out.truncate(after_id);
        out.extend(br#","error":"#);
        write_json(out, &ErrorObject { code: number, message, data: ErrorData { code } });
    }
    out.push(b'}');
}
