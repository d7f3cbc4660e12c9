import pytest

from tests.study.toys import FRAGILE, RACE


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "race.yaml").write_text(RACE)
    (tmp_path / "fragile.yaml").write_text(FRAGILE)
    monkeypatch.chdir(tmp_path)
    return tmp_path
