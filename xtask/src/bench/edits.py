"""Times a language server from an edit to its diagnostics, and prints the median of the seconds.

edits.py SERVER INPUT RUNS CLOCK

The edits break the name of the last `return` and repair it, in turn, so a server that stops at the
first error has as much to read. The time is wall time, whatever CLOCK says.
"""

from __future__ import annotations

import json
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

INCREMENTAL = 2

program, source, runs, _ = sys.argv[1:]
server = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def encode(method: str, params: object, **more: object) -> bytes:
    body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def send(message: bytes) -> None:
    assert server.stdin
    server.stdin.write(message)
    server.stdin.flush()


def receive() -> Any:
    assert server.stdout
    headers = {}
    while line := server.stdout.readline().strip():
        name, _, value = line.partition(b":")
        headers[name.lower()] = value
    return json.loads(server.stdout.read(int(headers[b"content-length"])))


def request(method: str, params: object) -> Any:
    send(encode(method, params, id=method))
    while (message := receive()).get("id") != method:
        pass
    return message["result"]


def await_diagnostics(expects_error: bool) -> None:
    while (message := receive()).get("method") != "textDocument/publishDiagnostics":
        pass
    if bool(message["params"]["diagnostics"]) != expects_error:
        sys.exit(f"unexpected diagnostics: {message}")


def main() -> None:
    text, uri = Path(source).read_text(), Path(source).resolve().as_uri()
    offset = text.rindex("return")
    line, column = text.count("\n", 0, offset), offset - text.rindex("\n", 0, offset) - 1
    first_letter = {
        "start": {"line": line, "character": column},
        "end": {"line": line, "character": column + 1},
    }
    answer = request("initialize", {"processId": None, "rootUri": None, "capabilities": {}})
    takes_ranges = answer["capabilities"]["textDocumentSync"]["change"] == INCREMENTAL
    send(encode("initialized", {}))
    document = {"uri": uri, "languageId": "mlir", "version": 0, "text": text}
    send(encode("textDocument/didOpen", {"textDocument": document}))
    await_diagnostics(expects_error=False)
    seconds = []
    for version in range(1, 2 + int(runs)):
        letter = "rx"[version % 2]
        part = {"range": first_letter, "text": letter}
        whole = {"text": text[:offset] + letter + text[offset + 1 :]}
        edit = {
            "textDocument": {"uri": uri, "version": version},
            "contentChanges": [part if takes_ranges else whole],
        }
        message = encode("textDocument/didChange", edit)
        start = time.perf_counter()
        send(message)
        await_diagnostics(expects_error=letter == "x")
        seconds.append(time.perf_counter() - start)
    request("shutdown", None)
    send(encode("exit", None))
    server.communicate()
    print(statistics.median(seconds[1:]))


main()
