import logging

import pytest


@pytest.fixture(autouse=True)
def nothing_fails_quietly(caplog):
    """Jobs, chores and the API log an error and carry on. A test that expects one clears `caplog`."""
    yield
    assert not [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
