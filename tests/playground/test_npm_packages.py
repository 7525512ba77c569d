"""Fetching the runtime, from a server on this machine and from a stand-in for npm."""

import hashlib
import http.server
import os
import shutil
import socket
import ssl
import subprocess
import sys
import tarfile
import threading
from functools import partial

import pytest
import truststore
from helpers import names, write

from sweeplib.playground import download, npm_packages
from sweeplib.support.errors import InputError

FILES = {"engine@1.0": {"engine.wasm": b"wasm"}, "@maker/editor@2.0": {"dist/index.js": b"js"}}


@pytest.fixture
def served(tmp_path, monkeypatch, host):
    """The folder that a local CDN serves. There is no npm, and the cache is empty."""
    pins = {spec: {} for spec in FILES}
    for spec, files in FILES.items():
        for name, data in files.items():
            write(tmp_path / "cdn" / spec / name, data.decode())
            pins[spec][name] = hashlib.sha256(data).hexdigest()
    monkeypatch.setattr(download, "CDN", f"{host.address}/cdn")
    monkeypatch.setattr(npm_packages, "PINS", pins)
    monkeypatch.setattr(npm_packages, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("no_proxy", "*")
    yield tmp_path / "cdn"
    truststore.extract_from_ssl()


def provide_npm(tmp_path, program):
    write(tmp_path / "bin/npm", f"#!{sys.executable}\nimport shutil, sys\n{program}").chmod(0o755)


def test_fetches_once_with_progress(served, capsys):
    assert npm_packages.load_packages(None, "en") == FILES
    assert "2 / 2" in capsys.readouterr().err
    shutil.rmtree(served)
    assert npm_packages.load_packages(None, "en") == FILES
    assert capsys.readouterr().err == ""


def test_a_damaged_cache_is_repaired(served):
    npm_packages.load_packages(None, "en")
    damaged = write(npm_packages.cache_folder() / "engine@1.0/engine.wasm", "wa")
    assert npm_packages.load_packages(None, "en") == FILES
    assert damaged.read_bytes() == b"wasm"


@pytest.mark.parametrize("tampered", [True, False])
def test_one_bad_download_keeps_the_others(served, host, tampered):
    first = write(served / "engine@1.0/engine.wasm", "other")
    if not tampered:
        first.unlink()
    reason = "does not match its checksum" if tampered else "404"
    said = rf"{reason}.* for engine@1.0/engine.wasm\. 1 of 2 files are kept"
    with pytest.raises(InputError, match=said) as refusal:
        npm_packages.load_packages(None, "en")
    assert "--runtime" in refusal.value.ja and "1 個は保存済み" in refusal.value.ja
    assert names(npm_packages.cache_folder()) == ["@maker"]
    write(first, "wasm")
    host.requests.clear()
    assert npm_packages.load_packages(None, "en") == FILES
    assert host.requests == ["/cdn/engine@1.0/engine.wasm"]


def test_nothing_is_said_to_be_kept_in_a_cache_that_cannot_be_written(served):
    write(npm_packages.cache_folder(), "a file in the way")
    assert npm_packages.load_packages(None, "en") == FILES
    (served / "engine@1.0/engine.wasm").unlink()
    with pytest.raises(InputError, match="0 of 2 files are kept"):
        npm_packages.load_packages(None, "en")


def test_a_network_that_gives_nothing_is_not_asked_for_every_file(served, host, monkeypatch):
    monkeypatch.setattr(npm_packages, "PINS", {"gone@1.0": dict.fromkeys("abcdef", "")})
    with pytest.raises(InputError, match="0 of 6"):
        npm_packages.load_packages(None, "en")
    assert len(host.requests) == 2


def test_a_reply_in_many_small_chunks(served, monkeypatch, capsys):
    data = b"0123456789" * 100_000

    class InChunks(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.wfile.write(b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n")
            for start in range(0, len(data) + 1, 1000):  # the empty one ends the reply
                chunk = data[start : start + 1000]
                self.wfile.write(b"%x\r\n%s\r\n" % (len(chunk), chunk))

    pins = {"engine@1.0": {"engine.wasm": hashlib.sha256(data).hexdigest()}}
    monkeypatch.setattr(npm_packages, "PINS", pins)
    with http.server.HTTPServer(("127.0.0.1", 0), InChunks) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        monkeypatch.setattr(download, "CDN", f"http://127.0.0.1:{server.server_port}")
        assert npm_packages.load_packages(None, "en") == {"engine@1.0": {"engine.wasm": data}}
    assert capsys.readouterr().err.endswith("1 / 1  1.0 MB\n")


def test_a_failed_connection_gives_the_systems_reason(served, monkeypatch):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        monkeypatch.setattr(download, "CDN", f"http://127.0.0.1:{not_listening.getsockname()[1]}")
        with pytest.raises(InputError, match=r"failed \(\[\w+ \d+\] [^()]*refused"):
            npm_packages.load_packages(None, "en")


def test_a_file_that_goes_on_and_on_is_cut_off(served, monkeypatch):
    monkeypatch.setattr(download, "_MAX_BYTES", 100_000)
    write(served / "engine@1.0/engine.wasm", "x" * 1_000_000)
    with pytest.raises(InputError, match="too large"):
        npm_packages.load_packages(None, "en")


def test_a_copy_is_checked_and_nothing_is_fetched(served, tmp_path):
    copy = shutil.copytree(served, tmp_path / "stick")
    assert npm_packages.load_packages(copy, "en") == FILES
    write(copy / "engine@1.0/engine.wasm", "other")
    with pytest.raises(InputError, match=r"engine\.wasm is missing or changed"):
        npm_packages.load_packages(copy, "en")
    assert not npm_packages.cache_folder().exists()


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for npm is a Unix script")
@pytest.mark.parametrize("fault", [None, "fails midway", "wrong checksum"])
def test_npm_is_used_and_the_cdn_gives_only_what_it_did_not(served, host, tmp_path, fault):
    source = shutil.copytree(served, tmp_path / "registry")
    if fault == "wrong checksum":
        write(source / "engine@1.0/engine.wasm", "other")
    (packed := tmp_path / "packed").mkdir()
    for spec, stem in zip(FILES, ["engine-1.0", "maker-editor-2.0"], strict=True):
        with tarfile.open(packed / f"{stem}.tgz", "w:gz") as archive:
            archive.add(source / spec, "package")
    program = f"shutil.copytree({str(packed)!r}, '.', dirs_exist_ok=True)"
    if fault == "fails midway":
        (packed / "engine-1.0.tgz").unlink()
        program += "; sys.exit('npm error 403')"
    provide_npm(tmp_path, program)
    assert npm_packages.load_packages(None, "en") == FILES
    assert host.requests == (["/cdn/engine@1.0/engine.wasm"] if fault else [])


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for npm is a Unix script")
@pytest.mark.parametrize(
    ("npm", "reason"),
    [("sys.exit('npm error ENOTFOUND\\nand much more')", "(npm error ENOTFOUND)"), ("", "engine")],
    ids=["fails", "packs nothing"],
)
def test_when_npm_fails_the_cdn_is_tried(served, tmp_path, capsys, npm, reason):
    provide_npm(tmp_path, npm)
    assert npm_packages.load_packages(None, "en") == FILES
    (line,) = [line for line in capsys.readouterr().err.split("\n") if "trying the CDN" in line]
    assert reason in line


@pytest.fixture
def web_filter(served, tmp_path, monkeypatch):
    """Serves the CDN's files over TLS. Returns the certificate of its own authority.

    As with many filters, that lacks the key usage which a strict check asks for.
    """
    openssl = shutil.which("openssl", path=os.defpath)
    if not openssl:
        pytest.skip("needs openssl")
    new = f"{openssl} req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1"
    for options in (
        "-subj /CN=filter -keyout filter.key -out filter.pem",
        "-subj /CN=site -keyout site.key -out site.pem -CA filter.pem -CAkey filter.key "
        "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE",
    ):
        subprocess.run(f"{new} {options}".split(), cwd=tmp_path, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "site.pem", tmp_path / "site.key")
    handler = partial(http.server.SimpleHTTPRequestHandler, directory=served)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setattr(download, "CDN", f"https://127.0.0.1:{server.server_port}")
        yield tmp_path / "filter.pem"
        server.shutdown()


def test_behind_a_web_filter_that_the_system_trusts(web_filter, monkeypatch):
    with pytest.raises(InputError, match="certificate verify failed"):
        npm_packages.load_packages(None, "en")
    monkeypatch.setenv("SSL_CERT_FILE", str(web_filter))  # the system's store, on Linux
    assert npm_packages.load_packages(None, "en") == FILES
