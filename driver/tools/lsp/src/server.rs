//! The loop over messages, and the state that they change.

use std::collections::{BTreeMap, VecDeque};
use std::io::{self, BufReader, Read, Write};
use std::sync::mpsc;

use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use serde_json::{Value, json};

use crate::document::{Document, Query};
use crate::protocol::{Abilities, Answer, Refusal, guarded, unescaped};
use crate::text::{Change, Position};
use crate::transport::{Incoming, Messages, request_id};
use crate::{Language, completion, diagnostics, hover, navigation, outline};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Starting,
    Running,
    ShutDown,
}

struct Server<'a> {
    language: &'a Language<'a>,
    output: &'a mut dyn Write,
    stage: Stage,
    abilities: Abilities,
    /// By their unescaped URIs.
    documents: BTreeMap<Vec<u8>, Document>,
    /// What has arrived, and has not been handled.
    pending: VecDeque<Incoming>,
}

/// Answers messages until the editor leaves, and says whether that asked for a shutdown first.
pub fn serve(
    language: &Language<'_>,
    input: Box<dyn Read + Send>,
    output: &mut dyn Write,
) -> io::Result<bool> {
    // Reading on another thread shows whether an edit has been superseded. It is not joined: it may wait for input forever.
    let (sender, receiver) = mpsc::channel();
    std::thread::Builder::new().spawn(move || {
        let mut messages = Messages::new(BufReader::with_capacity(1 << 16, input));
        _ = messages.try_for_each(|message| sender.send(message).ok());
    })?;
    let mut server = Server {
        language,
        output,
        stage: Stage::Starting,
        abilities: Abilities::default(),
        documents: BTreeMap::new(),
        pending: VecDeque::new(),
    };
    loop {
        server.pending.extend(receiver.try_iter());
        if server.pending.is_empty() {
            server.publish_changed()?;
        }
        match server.pending.pop_front().or_else(|| receiver.recv().ok()) {
            Some(Incoming::Request(request)) => server.answer(request)?,
            Some(Incoming::Notification(it)) if it.method != "exit" => server.take_note(it)?,
            Some(Incoming::Malformed(id, refusal)) => server.refuse(id, refusal)?,
            _ => return Ok(server.stage == Stage::ShutDown),
        }
    }
}

fn capabilities() -> Value {
    const INCREMENTAL: u8 = 2;
    json!({
        "positionEncoding": "utf-16",
        "textDocumentSync": { "openClose": true, "change": INCREMENTAL },
        "definitionProvider": true,
        "referencesProvider": true,
        "documentHighlightProvider": true,
        "renameProvider": { "prepareProvider": true },
        "hoverProvider": true,
        "completionProvider": { "triggerCharacters": [".", "%", "^", "@", "#", "!"] },
        "documentSymbolProvider": true,
        "codeActionProvider": { "codeActionKinds": [diagnostics::QUICK_FIX] },
    })
}

fn handler(method: &str) -> Option<fn(&Query<'_>) -> Answer> {
    Some(match method.strip_prefix("textDocument/")? {
        "definition" => navigation::definition,
        "references" => navigation::references,
        "documentHighlight" => navigation::highlights,
        "prepareRename" => navigation::prepare_rename,
        "rename" => navigation::rename,
        "hover" => hover::hover,
        "completion" => completion::complete,
        "documentSymbol" => outline::outline,
        "codeAction" => diagnostics::quick_fixes,
        _ => return None,
    })
}

fn uri_in(params: &Value) -> Answer<&str> {
    params["textDocument"]["uri"].as_str().ok_or_else(|| Refusal::needs("a document's URI"))
}

/// Moves a text out of a message, since it may be very long.
fn take_text(holder: Option<&mut Value>) -> Answer<String> {
    match holder.and_then(|holder| holder.get_mut("text")).map(Value::take) {
        Some(Value::String(text)) => Ok(text),
        _ => Err(Refusal::needs("a text")),
    }
}

fn not_open(uri: &str) -> Refusal {
    Refusal::new(ErrorCode::InvalidParams, format_args!("'{uri}' is not open"))
}

impl Server<'_> {
    fn send(&mut self, message: impl Into<Message>) -> io::Result<()> {
        let mut frame = Vec::new();
        message.into().write(&mut frame)?;
        self.output.write_all(&frame).and_then(|()| self.output.flush())
    }

    fn notify(&mut self, method: &str, params: Value) -> io::Result<()> {
        self.send(Notification { method: method.into(), params })
    }

    fn refuse(
        &mut self,
        id: Option<RequestId>,
        Refusal { code, message }: Refusal,
    ) -> io::Result<()> {
        if let Some(id) = id {
            return self.send(Response::new_err(id, code as i32, message));
        }
        // A `Response` cannot have the null id that this needs.
        let error = json!({ "code": code as i32, "message": message });
        let body = json!({ "jsonrpc": "2.0", "id": null, "error": error }).to_string();
        self.output.write_all(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes())
    }

    fn answer(&mut self, Request { id, method, params }: Request) -> io::Result<()> {
        let cancels = |later: &Incoming| {
            matches!(later, Incoming::Notification(it)
                if it.method == "$/cancelRequest" && request_id(&it.params["id"]).as_ref() == Some(&id))
        };
        // An editor cancels soon or not at all, and a bound keeps a long queue linear.
        let is_cancelled = handler(&method).is_some() && self.pending.iter().take(64).any(cancels);
        let answer = if is_cancelled {
            Err(Refusal::new(ErrorCode::RequestCanceled, "the request was cancelled"))
        } else {
            self.publish_changed()?;
            self.result(&method, &params)
        };
        match answer {
            Ok(result) => self.send(Response { id, response_result: Ok(result) }),
            Err(refusal) => self.refuse(Some(id), refusal),
        }
    }

    fn result(&mut self, method: &str, params: &Value) -> Answer {
        match (self.stage, method) {
            (Stage::Starting, "initialize") => {
                (self.stage, self.abilities) = (Stage::Running, Abilities::of(params));
                let about = json!({ "name": self.language.tool.name, "version": env!("CARGO_PKG_VERSION") });
                Ok(json!({ "capabilities": capabilities(), "serverInfo": about }))
            }
            (Stage::Starting, _) => {
                Err(Refusal::new(ErrorCode::ServerNotInitialized, "'initialize' must come first"))
            }
            (Stage::ShutDown, _) => {
                Err(Refusal::new(ErrorCode::InvalidRequest, "only 'exit' can follow 'shutdown'"))
            }
            (Stage::Running, "initialize") => {
                Err(Refusal::new(ErrorCode::InvalidRequest, "the server is initialized already"))
            }
            (Stage::Running, "shutdown") => {
                self.stage = Stage::ShutDown;
                self.documents.clear();
                Ok(Value::Null)
            }
            (Stage::Running, _) => {
                let handler = handler(method).ok_or_else(|| {
                    Refusal::new(ErrorCode::MethodNotFound, format_args!("there is no '{method}'"))
                })?;
                let uri = uri_in(params)?;
                let document = self.documents.get(&unescaped(uri)).ok_or_else(|| not_open(uri))?;
                let (language, abilities) = (self.language, self.abilities);
                guarded(|| handler(&Query { language, abilities, document, params }))?
            }
        }
    }

    /// A notification cannot be refused, so what is wrong with one goes to the editor's log.
    fn take_note(&mut self, Notification { method, params }: Notification) -> io::Result<()> {
        const WARNING: u8 = 2;
        let outcome = match &*method {
            _ if self.stage != Stage::Running => Ok(()),
            "textDocument/didOpen" => self.open(params),
            "textDocument/didChange" => self.change(params),
            "textDocument/didClose" => match self.close(&params) {
                Ok(uri) => return self.publish(json!({ "uri": uri, "diagnostics": [] })),
                Err(refusal) => Err(refusal),
            },
            _ => Ok(()),
        };
        match outcome {
            Ok(()) if method == "textDocument/didOpen" => self.publish_changed(),
            Ok(()) => Ok(()),
            Err(Refusal { message, .. }) => {
                let message = format!("'{method}' is ignored: {message}");
                self.notify("window/logMessage", json!({ "type": WARNING, "message": message }))
            }
        }
    }

    fn open(&mut self, mut params: Value) -> Answer<()> {
        let uri = uri_in(&params)?.to_owned();
        let text = take_text(params.get_mut("textDocument"))?;
        let version = params["textDocument"]["version"].as_i64();
        self.documents.insert(unescaped(&uri), Document::new(uri, version, text));
        Ok(())
    }

    fn change(&mut self, mut params: Value) -> Answer<()> {
        let uri = uri_in(&params)?;
        let document = self.documents.get_mut(&unescaped(uri)).ok_or_else(|| not_open(uri))?;
        let version = params["textDocument"]["version"].as_i64();
        if version.is_some() && version < document.version {
            return Err(Refusal::failed("the document has a later version"));
        }
        let changes = params.get_mut("contentChanges").and_then(Value::as_array_mut);
        let changes = changes.ok_or_else(|| Refusal::needs("a list of changes"))?.iter_mut();
        let read = |change: &mut Value| {
            let range = Some(&change["range"]).filter(|range| !range.is_null());
            let range = range.map(Position::ends_of).transpose()?;
            Ok(Change { range, text: take_text(Some(change))? })
        };
        document.change(version, changes.map(read).collect::<Answer<_>>()?);
        Ok(())
    }

    fn close(&mut self, params: &Value) -> Answer<String> {
        let uri = uri_in(params)?;
        Ok(self.documents.remove(&unescaped(uri)).ok_or_else(|| not_open(uri))?.uri)
    }

    fn publish(&mut self, params: Value) -> io::Result<()> {
        self.notify("textDocument/publishDiagnostics", params)
    }

    /// Analyzes the documents that have changed, and sends their diagnostics.
    fn publish_changed(&mut self) -> io::Result<()> {
        let changed = self.documents.values_mut().filter(|document| document.analysis.is_none());
        let language = self.language;
        let reports = Vec::from_iter(changed.map(|document| {
            document.analyze(language);
            diagnostics::report(document, language.tool.name)
        }));
        reports.into_iter().try_for_each(|report| self.publish(report))
    }
}
