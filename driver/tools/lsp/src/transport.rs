//! Reading messages from a stream.
//!
//! The reader of `lsp-server` allocates whatever length a header claims, and cannot find the next message after a bad one.

use std::io::{self, BufRead, Read};

use lsp_server::{ErrorCode, Notification, Request, RequestId};
use serde_json::Value;

use crate::protocol::Refusal;

const LENGTH_HEADER: &[u8] = b"content-length:";
/// More bytes than a length's header takes.
const HEADER_ROOM: usize = 64;
/// The most memory that is set aside on the word of a header.
const MOST_RESERVED: u64 = 1 << 30;

/// What the editor sent.
pub enum Incoming {
    Request(Request),
    Notification(Notification),
    /// With its id, if it has one.
    Malformed(Option<RequestId>, Refusal),
}

/// The messages of a stream, up to its end. Responses are left out, since the server sends no requests.
pub struct Messages<R> {
    input: R,
    /// The end of a malformed message, where the next header may have begun.
    leftover: Vec<u8>,
}

impl<R: BufRead> Messages<R> {
    pub fn new(input: R) -> Self {
        Self { input, leftover: Vec::new() }
    }

    /// Reads up to the empty line after the next header that gives a length.
    fn length(&mut self) -> io::Result<Option<u64>> {
        let (mut line, mut length) = (std::mem::take(&mut self.leftover), None);
        loop {
            if !line.ends_with(b"\n") && self.input.read_until(b'\n', &mut line)? == 0 {
                return Ok(None);
            }
            if length.is_some() && line.trim_ascii().is_empty() {
                return Ok(length);
            }
            length = length_at_end(&line).or(length);
            line.clear();
        }
    }

    /// Reads `length` bytes, or up to the next header if the length is too large. JSON cannot hold a header.
    fn body(&mut self, length: u64) -> io::Result<Vec<u8>> {
        let (mut input, mut body) = (self.input.by_ref().take(length), Vec::new());
        _ = body.try_reserve_exact(length.min(MOST_RESERVED) as usize);
        while input.read_until(b'\n', &mut body)? > 0 {
            if body.ends_with(b"\n") && length_at_end(&body).is_some() {
                break;
            }
        }
        Ok(body)
    }
}

impl<R: BufRead> Iterator for Messages<R> {
    type Item = Incoming;

    fn next(&mut self) -> Option<Incoming> {
        loop {
            let length = self.length().ok()??;
            let body = self.body(length).ok()?;
            match serde_json::from_slice(&body).or_else(|_| serde_json::from_str(&repaired(&body)))
            {
                Ok(value) if is_response(&value) => {}
                Ok(value) => return Some(classify(value)),
                Err(error) => {
                    self.leftover = body[body.len().saturating_sub(HEADER_ROOM)..].into();
                    let refusal = Refusal::new(ErrorCode::ParseError, error);
                    return Some(Incoming::Malformed(None, refusal));
                }
            }
        }
    }
}

/// The length in the header that `text` ends with. After a wrong length, a header does not start its line.
fn length_at_end(text: &[u8]) -> Option<u64> {
    let end = &text[text.len().saturating_sub(HEADER_ROOM)..];
    let is_header = |window: &[u8]| window.eq_ignore_ascii_case(LENGTH_HEADER);
    let start = end.windows(LENGTH_HEADER.len()).rposition(is_header)? + LENGTH_HEADER.len();
    str::from_utf8(end[start..].trim_ascii()).ok()?.parse().ok()
}

/// Editors send the bytes that are not UTF-8, and the half surrogate pairs, that a document has. Each becomes U+FFFD.
fn repaired(body: &[u8]) -> String {
    let text = String::from_utf8_lossy(body);
    let unit = |at: usize| {
        let digits = text.get(at..at + 6)?.strip_prefix("\\u")?;
        u16::from_str_radix(digits, 16).ok()
    };
    let (mut whole, mut copied, mut at) = (String::new(), 0, 0);
    while let Some(found) = text.as_bytes().get(at..).and_then(|rest| memchr::memchr(b'\\', rest)) {
        at += found;
        match (unit(at), unit(at + 6)) {
            (Some(0xD800..0xDC00), Some(0xDC00..0xE000)) => at += 12,
            (Some(0xD800..0xE000), _) => {
                whole.extend([&text[copied..at], "\u{FFFD}"]);
                at += 6;
                copied = at;
            }
            _ => at += 2,
        }
    }
    whole + &text[copied..]
}

fn is_response(message: &Value) -> bool {
    message.get("method").is_none() && message.get("result").or(message.get("error")).is_some()
}

/// The id in a request or a cancellation.
pub fn request_id(id: &Value) -> Option<RequestId> {
    match id {
        Value::String(id) => Some(id.clone().into()),
        _ => i32::try_from(id.as_i64()?).ok().map(RequestId::from),
    }
}

fn classify(mut message: Value) -> Incoming {
    let params = message.get_mut("params").map(Value::take).unwrap_or_default();
    let method = message["method"].as_str().map(str::to_owned);
    match (method, message.get("id").map(request_id)) {
        (Some(method), None) => Incoming::Notification(Notification { method, params }),
        (Some(method), Some(Some(id))) => Incoming::Request(Request { id, method, params }),
        (_, id) => {
            let why = "a message is an object with a method, and an id is an integer or a string";
            Incoming::Malformed(id.flatten(), Refusal::new(ErrorCode::InvalidRequest, why))
        }
    }
}
