import logging

import pytest

from tests.support.postgres import Cluster

pytest.register_assert_rewrite("tests.faults.crowd")
# A line for each of thousands of requests would bury the reason for a failure.
logging.getLogger("httpx").setLevel(logging.WARNING)


@pytest.fixture(scope="package")
def _cluster():
    with Cluster() as cluster:
        yield cluster


@pytest.fixture
def cluster(_cluster):
    _cluster.start()  # The last test may have failed while it was down.
    return _cluster
