import pytest

import sayagain
from answering import answering


@pytest.fixture(scope="module")
def client(bank_dir):
    """A client of a worker that has no broker and no token."""
    with answering(sayagain.load(bank_dir)) as client:
        yield client
