import pytest
from hypothesis import HealthCheck, settings

from tests.plans import write_plans
from tools.paths import SHARED

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption(
        "--against",
        action="append",
        choices=["site", "file"],
        help="run the browser tests against the release build of the site, the single file, or both if given twice "
        "(default: a quick build of the site)",
    )


@pytest.fixture(scope="session")
def shared():
    """The folder of benchmark cases and real drawings that may stand beside the checkout."""
    if not (SHARED / "bench").is_dir():
        pytest.skip("needs the evaluation data in ../shared, which is no part of the project")
    return SHARED


@pytest.fixture(scope="session")
def plans(tmp_path_factory):
    """A folder with one small plan in every format."""
    return write_plans(tmp_path_factory.mktemp("plans"))
