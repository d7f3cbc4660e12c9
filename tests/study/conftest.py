import pytest

from tests.study.toys import FRAGILE, RACE, TOWN


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "race.yaml").write_text(RACE)
    (tmp_path / "fragile.yaml").write_text(FRAGILE)
    (tmp_path / "town.yaml").write_text(TOWN, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    return tmp_path
