import os

import pytest
from server import serving


@pytest.fixture
def server(request):
    with serving(os.environ.get("WAYFARE", "target/debug/wayfare"), *getattr(request, "param", [])) as server:
        yield server
