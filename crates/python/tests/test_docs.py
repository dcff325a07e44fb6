import re

import pytest


@pytest.mark.parametrize("page", ["frontends.md", "python.md", "variants.md"])
def test_the_examples_run(project, page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (project / "docs" / page).read_text(encoding="utf-8")
    examples, names = re.findall(r"```python\n(.*?)```", text, re.DOTALL), {}
    assert examples
    for example in examples:
        exec(example, names)  # noqa: S102
