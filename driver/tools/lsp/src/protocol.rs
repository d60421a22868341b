//! The parts of the protocol that all requests share.

use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use lsp_server::ErrorCode;
use serde_json::Value;
use tilir_ir::clip;

/// How the server's report of a panic starts.
pub const INTERNAL_ERROR: &str = "internal error in the language server";

/// Why a request is not answered.
#[derive(Debug)]
pub struct Refusal {
    pub code: ErrorCode,
    pub message: String,
}

pub type Answer<T = Value> = Result<T, Refusal>;

impl Refusal {
    pub fn new(code: ErrorCode, message: impl Display) -> Self {
        Self { code, message: clip(message, 400) }
    }

    /// For a parameter that is missing, or of the wrong kind.
    pub fn needs(what: &str) -> Self {
        Self::new(ErrorCode::InvalidParams, format_args!("the parameters need {what}"))
    }

    /// For a request that is well-formed, but cannot be granted.
    pub fn failed(why: impl Display) -> Self {
        Self::new(ErrorCode::RequestFailed, why)
    }
}

/// Runs `job`, and turns a panic in it into a refusal.
pub fn guarded<T>(job: impl FnOnce() -> T) -> Answer<T> {
    catch_unwind(AssertUnwindSafe(job)).map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        Refusal::new(ErrorCode::InternalError, format_args!("{INTERNAL_ERROR}: {text}"))
    })
}

/// What the editor says that it can show.
#[derive(Clone, Copy, Default)]
pub struct Abilities {
    pub markdown: bool,
    pub nested_outline: bool,
}

impl Abilities {
    pub fn of(initialize: &Value) -> Self {
        let of_text = &initialize["capabilities"]["textDocument"];
        let formats = of_text["hover"]["contentFormat"].as_array();
        Self {
            markdown: formats.is_none_or(|formats| formats.iter().any(|it| it == "markdown")),
            nested_outline: of_text["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true,
        }
    }
}

/// A URI with its percent escapes resolved, since editors differ in what they escape.
pub fn unescaped(uri: &str) -> Vec<u8> {
    let (mut bytes, mut rest) = (Vec::new(), uri.as_bytes());
    let digit = |byte: &u8| char::from(*byte).to_digit(16);
    while let [first, after @ ..] = rest {
        let digits = after.first().and_then(digit).zip(after.get(1).and_then(digit));
        let (byte, len) = match digits.filter(|_| *first == b'%') {
            Some((high, low)) => ((high * 16 + low) as u8, 3),
            None => (*first, 1),
        };
        bytes.push(byte);
        rest = &rest[len..];
    }
    bytes
}
