import pytest
import wezk


@pytest.fixture(scope="session", params=["cpu", "gpu"])
def context(request):
    return wezk.Context(request.param)
