"""Finding the outside programs that some tests run."""

import os
import shutil

import pytest


def program(*names):
    """The path of the first that is installed. With none, the test is skipped, or in CI fails."""
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")
    return path
