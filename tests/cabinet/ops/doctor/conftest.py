import pytest

from support.fake_pi import FakePi


@pytest.fixture
def pi(tmp_path, monkeypatch, capsys):
    return FakePi(tmp_path, monkeypatch, capsys)
