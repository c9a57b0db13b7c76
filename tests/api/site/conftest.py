import pytest

from tests.support.sites import own_site


@pytest.fixture(scope="package")
def site(embedded):
    with own_site(embedded) as running:
        yield running
