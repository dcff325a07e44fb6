//! JSON-RPC 2.0's requests, responses and errors.

use std::{collections::BTreeMap, fmt::Display, io};

use serde::{Serialize, de::DeserializeOwned};
use serde_json::value::RawValue;

use crate::json::CountObject;

#[derive(Serialize)]
pub(super) struct Error {
    /// JSON-RPC's number for the kind of error.
    code: i32,
    message: String,
    data: ErrorData,
}

#[derive(Serialize)]
struct ErrorData {
    code: &'static str,
}

impl Error {
    fn new(number: i32, code: &'static str, message: impl Display) -> Error {
        Error { code: number, message: message.to_string(), data: ErrorData { code } }
    }

    pub(super) fn parse(message: impl Display) -> Error {
        Error::new(-32700, "parse_error", message)
    }

    pub(super) fn invalid_request(message: impl Display) -> Error {
        Error::new(-32600, "invalid_request", message)
    }

    pub(super) fn unknown_method(message: impl Display) -> Error {
        Error::new(-32601, "unknown_method", message)
    }

    pub(super) fn invalid_params(message: impl Display) -> Error {
        Error::new(-32602, "invalid_params", message)
    }

    /// A well-formed request that the rules or the limits do not allow.
    pub(super) fn refusal(code: &'static str, message: impl Display) -> Error {
        Error::new(-32000, code, message)
    }
}

pub(super) struct Request<'a> {
    /// As it was written, so that any number comes back unchanged. A notification has none.
    pub(super) id: Option<&'a RawValue>,
    pub(super) method: String,
    params: Option<&'a str>,
}

/// What is not a request is answered even without an id, under `null`.
pub(super) type Parsed<'a> = Result<Request<'a>, (&'a RawValue, Error)>;

pub(super) enum Message<'a> {
    Single(Parsed<'a>),
    Batch(Vec<Parsed<'a>>),
}

impl<'a> Message<'a> {
    pub(super) fn failed(error: Error) -> Message<'a> {
        Message::Single(Err((RawValue::NULL, error)))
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
            .map_err(|_| (RawValue::NULL, Error::invalid_request("a request must be an object")))?;
        let member = |name| members.get(name).map(|value| value.get());
        let string = |name| serde_json::from_str::<String>(member(name)?).ok();
        let id = members.get("id").copied();
        if id.is_some_and(|id| id.get().starts_with(['{', '[', 't', 'f'])) {
            return Err((
                RawValue::NULL,
                Error::invalid_request("id must be a string, a number or null"),
            ));
        }
        let invalid = |message| (id.unwrap_or(RawValue::NULL), Error::invalid_request(message));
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

/// The result of a method.
pub(super) enum Answer<'a> {
    /// As JSON.
    State(&'a str),
    Pgn(String),
    Count(Box<CountObject>),
    /// Whether `cancel` found a count to stop.
    Cancelled(bool),
    /// A notification gets no response.
    Unwanted,
}

pub(super) struct Response<'a> {
    id: &'a RawValue,
    outcome: Result<Answer<'a>, Error>,
}

impl<'a> Response<'a> {
    pub(super) fn new(id: &'a RawValue, outcome: Result<Answer<'a>, Error>) -> Response<'a> {
        Response { id, outcome }
    }

    pub(super) fn write(&self, out: &mut impl io::Write) -> io::Result<()> {
        let member = if self.outcome.is_ok() { "result" } else { "error" };
        write!(out, r#"{{"jsonrpc":"2.0","id":{},"{member}":"#, self.id.get())?;
        match &self.outcome {
            Ok(Answer::State(json)) => out.write_all(json.as_bytes())?,
            Ok(Answer::Pgn(text)) => serde_json::to_writer(&mut *out, text)?,
            Ok(Answer::Count(count)) => serde_json::to_writer(&mut *out, count)?,
            Ok(Answer::Cancelled(had_counts)) => write!(out, "{had_counts}")?,
            Ok(Answer::Unwanted) => write!(out, "null")?,
            Err(error) => serde_json::to_writer(&mut *out, error)?,
        }
        out.write_all(b"}")
    }

    pub(super) fn to_json(&self) -> io::Result<Vec<u8>> {
        let mut json = Vec::new();
        self.write(&mut json).map(|()| json)
    }
}
