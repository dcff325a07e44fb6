import re

import pytest

PAGES = ["frontends", "python", "python-arrays", "python-engines", "python-pgn", "variants"]


@pytest.mark.parametrize("page", PAGES)
def test_the_examples_run(project, page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (project / "docs" / f"{page}.md").read_text(encoding="utf-8")
    examples, names = re.findall(r"```python\n(.*?)```", text, re.DOTALL), {}
    assert examples
    for example in examples:
        exec(example, names)  # noqa: S102
