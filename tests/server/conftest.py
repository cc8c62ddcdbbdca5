import contextlib

import pytest
from harness import Server, fill_folder


@pytest.fixture
def folder(tmp_path):
    return fill_folder(tmp_path / "circuits")


@pytest.fixture
def serve(folder):
    """Start a server on the folder, with these options. It must exit with 0 after the test."""
    with contextlib.ExitStack() as servers:

        def start(*options, **more):
            server = Server(folder, *options, **more)
            servers.callback(server.stop)
            return server.wait_until_listening()

        yield start


@pytest.fixture
def server(serve):
    return serve()
