"""Every test that uses these fixtures fails on an error in the console, and on a request that leaves the site."""

import contextlib

import pytest
from playwright.sync_api import expect

from tools.assets import assets
from tools.chromium import PATIENCE_MS, SHORT_LIVED, chromium, wait_for_engine
from tools.serve import serving
from tools.single_file import single_file
from tools.site import site

SUB_PATH = "any/folder/"

expect.set_options(timeout=PATIENCE_MS / 2)


def pytest_generate_tests(metafunc):
    if "form" in metafunc.fixturenames:
        only = metafunc.definition.get_closest_marker("only")
        metafunc.parametrize("form", only.args if only else metafunc.config.getoption("against") or ["site"])


@pytest.fixture(scope="session")
def built(pytestconfig):
    return assets(quick=not pytestconfig.getoption("against"))


@pytest.fixture(scope="session")
def site_address(built):
    files = {SUB_PATH + path: data for path, data in site(built).items()}
    with serving(lambda: files) as root:
        yield root + SUB_PATH


@pytest.fixture(scope="session")
def file_address(built, tmp_path_factory):
    path = tmp_path_factory.mktemp("single file") / "symspot.html"
    path.write_bytes(single_file(built))
    return path.as_uri()


@pytest.fixture
def address(form, request):
    return request.getfixturevalue(f"{form}_address")


@pytest.fixture(scope="session")
def browser():
    with chromium(SHORT_LIVED) as launched:
        yield launched


@pytest.fixture
def console_errors():
    """A test that provokes errors checks this list and clears it."""
    errors = []
    yield errors
    assert not errors


@pytest.fixture
def new_context(browser, address, console_errors):
    """Makes a watched browser profile. Takes the options of Playwright's `new_context`."""
    requests = []

    def make(**options):
        defaults = {
            "viewport": {"width": 1440, "height": 900},
            "offline": address.startswith("file:"),
            "service_workers": "block",  # it would copy the whole site for each test
        }
        context = contexts.enter_context(browser.new_context(**defaults | options))
        context.set_default_timeout(PATIENCE_MS / 2)
        context.on("console", lambda message: message.type == "error" and console_errors.append(message.text))
        context.on("weberror", lambda failure: console_errors.append(failure.error.stack or failure.error.message))
        context.on("request", lambda request: requests.append(request.url))
        return context

    with contextlib.ExitStack() as contexts:
        yield make
    assert not [url for url in requests if not url.startswith((address, "blob:", "data:"))]


@pytest.fixture
def blank_page(new_context):
    """A tab that has not gone to `address` yet."""
    return new_context().new_page()


@pytest.fixture
def page(blank_page, address):
    """The product, with its engine ready."""
    blank_page.goto(address)
    wait_for_engine(blank_page)
    return blank_page
