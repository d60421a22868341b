import pytest

from tilir.ir import Context, InsertionPoint, Location, Module


@pytest.fixture
def module():
    """A module in a new context, which takes the ops that the test builds."""
    with Context(), Location.unknown():
        made = Module.create()
        with InsertionPoint(made.body):
            yield made
