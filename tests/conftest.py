import pytest

from tests.table import Table


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches a player's own data folder."""
    folder = tmp_path / "home"
    monkeypatch.setenv("NIGHTBANY_HOME", str(folder))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return folder


@pytest.fixture
def table(home):
    table = Table("Trial")
    yield table
    table.workspace.close()
