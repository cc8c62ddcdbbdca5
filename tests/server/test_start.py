"""What keeps a server from starting is said at once, with its cause."""

import os
import shutil
import socket
import subprocess

from harness import DATA, command


def refuses(status, cause, folder, *options):
    arguments = command(folder, "--listen", "127.0.0.1:0", *options)
    ended = subprocess.run(arguments, capture_output=True, text=True, errors="replace", timeout=120)
    assert ended.returncode == status, ended.stderr
    assert cause in ended.stderr
    assert "/dev/fd" not in ended.stderr


def test_the_default_address_is_loopback(folder):
    """Whether or not that port is free, the last line names it."""
    with subprocess.Popen(command(folder), stderr=subprocess.PIPE, text=True) as process:
        line = next(line for line in process.stderr if "prover" not in line)
        process.terminate()
    assert "127.0.0.1:8716" in line


def test_other_addresses_need_a_token(folder):
    for address in ["0.0.0.0:0", "[::]:0"]:
        refuses(2, "needs --token-file", folder, "--listen", address)


def test_bad_options(folder):
    for address in ["8080", ":8080", "localhost", "localhost:65536", "::1:80", "localhost:8x"]:
        refuses(2, "HOST:PORT", folder, "--listen", address)
    refuses(2, "--queue takes a number", folder, "--queue", 0)
    refuses(2, "unknown option --trace", folder, "--trace=file")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        refuses(1, "in use", folder, "--listen", f"127.0.0.1:{taken.getsockname()[1]}")


def test_bad_tokens(folder):
    token = folder / "token"
    refuses(1, "No such file", folder, "--token-file", token)
    for text in ["", "\n", "short", "x" * 20 + " " + "y" * 20, "é" * 20, "x" * 1024]:
        token.write_text(text, encoding="utf-8")
        refuses(1, "one word of 16 to 1023", folder, "--token-file", token)


def test_bad_folders(folder):
    refuses(1, "No such file", folder / "absent")
    refuses(1, "no NAME.zkey", folder.parent)
    for name in ["a\nb.zkey", os.fsdecode(b"\xff.zkey")]:
        shutil.copy(folder / "bare.zkey", folder / name)
        refuses(1, "must be UTF-8", folder)
        (folder / name).unlink()


def test_bad_keys(folder):
    key = folder / "bare.zkey"
    whole = key.read_bytes()
    for contents in [b"", whole[:-1000], (DATA / "poly-bn254/verification_key.json").read_bytes()]:
        key.write_bytes(contents)
        refuses(1, "bare.zkey: ", folder)
    key.unlink()
    os.mkfifo(key)
    refuses(1, "bare.zkey: ", folder)


def test_bad_calculators(folder):
    wasm = folder / "bare.wasm"
    wasm.symlink_to("absent")
    refuses(1, "bare.wasm: No such file", folder)
    wasm.unlink()
    for other, cause in [
        ("factors.wasm", "bare.wasm makes 4 wires on bn254, but bare.zkey takes 99 on bn254"),
        ("poly.wasm", "bare.wasm makes 99 wires on bls12-381"),
        ("poly.zkey", "bare.wasm: expected"),
    ]:
        shutil.copy(folder / other, wasm)
        refuses(1, cause, folder)
