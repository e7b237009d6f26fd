import json

import pytest


@pytest.fixture
def audit(run):
    """The screens of a JSON audit."""
    return lambda *paths: json.loads(run("audit", *paths, "--no-model", "--format=json", "-j1").stdout)["screens"]
