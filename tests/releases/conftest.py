import pytest

from releases import RELEASES, ReleaseError, install


@pytest.fixture(scope="session", params=RELEASES, ids=str)
def release(request):
    """Each release in turn, installed. The first use takes a minute, so its tests are lengthy."""
    try:
        return install(request.param)
    except ReleaseError as error:
        pytest.skip(str(error))
