import io

import pytest

from pattern_bounds.cli.console import spell_out_signs


@pytest.mark.parametrize(
    ("encoding", "shown"),
    [
        ("ascii", r"risk <= 0.1, beta >= 2 at delta, Jos\xe9"),
        ("cp1252", "risk <= 0.1, beta >= 2 at delta, José"),
        ("utf-8", "risk ≤ 0.1, β ≥ 2 at δ, José"),
    ],
)
def test_signs_that_the_console_lacks_are_spelled_out(encoding, shown):
    stream = io.TextIOWrapper(io.BytesIO(), encoding=encoding, write_through=True)
    spell_out_signs(stream)
    stream.write("risk ≤ 0.1, β ≥ 2 at δ, José")
    assert stream.buffer.getvalue().decode(encoding) == shown
