import pytest

from tests.table import Table


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches a player's own data folder, or leaves a file in the project."""
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    folder = tmp_path / "home"
    monkeypatch.setenv("NIGHTBANY_HOME", str(folder))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return folder


@pytest.fixture
def table(home):
    table = Table("Trial")
    yield table
    table.workspace.close()
