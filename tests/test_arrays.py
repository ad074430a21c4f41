import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from sayagain.arrays import join_rows, kernel, packed_rows, record, take_rows, unpacked_rows
from sayagain.hashing import hash_table, look_up

ROW = record(ints="first second", floats="weight")
WHOLE = st.integers(-(2**63), 2**63 - 1)
ROWS = st.lists(st.tuples(WHOLE, WHOLE, st.floats(allow_nan=False)), min_size=1, max_size=5)


@given(ROWS, ROWS)
def test_rows_move_as_numpy_would_move_them(some, more):
    rows = join_rows([packed_rows(some, ROW), packed_rows(more, ROW)])
    assert rows.tolist() == list(unpacked_rows(rows)) == some + more
    assert take_rows(rows, np.array([len(some), 0])).tolist() == [more[0], some[0]]


@kernel
def found(table, key):
    return look_up(table, key)


@given(st.dictionaries(WHOLE.filter(bool), WHOLE.filter(bool)), WHOLE)
def test_a_kernel_finds_in_a_hash_table_what_a_dictionary_holds(entries, other):
    table = hash_table(entries)
    for key in [*entries, other]:
        assert found(table, key) == entries.get(key, 0)
