from hypothesis import given
from hypothesis import strategies as st

from lexspan.text.windows import windows


@given(st.lists(st.integers(1, 8), max_size=80), st.integers(8, 40), st.integers(0, 10), st.none() | st.integers(1, 8))
def test_windows_fit_and_keep_each_token_once(sizes, room, overlap, first_room):
    tokens, kept = range(len(sizes)), []
    for window in windows(sizes, room, overlap, first_room):
        assert 0 < sum(sizes[window.tokens]) <= room
        kept += tokens[window.tokens][window.kept]
    assert kept == list(tokens)


def test_a_token_is_kept_where_it_has_most_context():
    kept = [list(range(10)[window.tokens][window.kept]) for window in windows([1] * 10, 6, 2)]
    assert kept == [[0, 1, 2, 3, 4], [5, 6, 7, 8, 9]]
