import logging

import pytest

from tests.support.postgres import Cluster
from tests.support.server import Site

# A line for each of thousands of requests would bury the reason for a failure.
logging.getLogger("httpx").setLevel(logging.WARNING)


@pytest.fixture(scope="package")
def _cluster(tmp_path_factory):
    with Cluster() as cluster:
        # Every new database is a copy of this one, so no test waits for the migrations.
        template = f"{cluster.url.rpartition('/')[0]}/template1"
        Site(tmp_path_factory.mktemp("template"), "", DATABASE_URL=template).manage("migrate")
        yield cluster


@pytest.fixture
def cluster(_cluster):
    _cluster.start()  # The last test may have failed while it was down.
    return _cluster
