"""What the build promises: it works offline, releases never mix, nothing leaves, and a failed start says why."""

import re

import pytest
from playwright.sync_api import expect

from tools.chromium import PATIENCE_MS, wait_for_engine
from tools.driving import drop, open_drawing
from tools.packages import packages
from tools.paths import ROOT
from tools.serve import serving
from tools.single_file import single_file
from tools.site import site

LARGEST_SINGLE_FILE = 30_000_000
KEPT = "navigator.serviceWorker.ready.then(() => caches.keys())"
RELEASE = "document.querySelector('script[src]').src.split('/').at(-2)"
# Each way out, tried on the test's own second server.
REQUESTS = """async (url) => {
  const image = globalThis.Image && Object.assign(new Image(), { src: url }).decode();
  const tries = [fetch(url, { mode: "no-cors", method: "POST", body: "a drawing" }), import(url), image];
  return (await Promise.allSettled(tries.filter(Boolean))).map(({ status }) => status);
}"""


def open_plans(page, plans, names=("plan.pdf", "plan.dxf", "plan.png", "plan.svgz")):
    for name in names:
        open_drawing(page, name, (plans / name).read_bytes())


def test_the_single_file_is_small_enough(built):
    assert len(single_file(built)) <= LARGEST_SINGLE_FILE


def test_every_bundled_package_has_its_licence_listed_and_shipped(built):
    listed, shipped = (
        (ROOT / "docs" / "licences.md").read_text("utf-8"),
        built["licences.txt"].decode("latin-1").lower(),
    )
    for name, version in (package.pin.split("==") for package in packages()):
        assert name in listed
        assert f"===== {name}-{version}.dist-info/" in shipped


def test_every_format_opens_and_the_policy_lets_no_request_leave(browser, address, plans):
    class Elsewhere(dict):
        def __contains__(self, path):
            arrived.append(path)

    arrived, asked = [], []
    with serving(Elsewhere) as elsewhere, browser.new_page() as page:
        page.set_default_timeout(PATIENCE_MS)
        page.context.on("request", lambda request: asked.append(request.url))
        page.goto(address)
        wait_for_engine(page)
        open_plans(page, plans)
        assert [url for url in asked if not url.startswith((address, "blob:", "data:"))] == []
        assert page.evaluate(REQUESTS, f"{elsewhere}page") == ["rejected"] * 3
        assert page.workers[0].evaluate(REQUESTS, f"{elsewhere}worker") == ["rejected"] * 2
    assert arrived == []


@pytest.mark.only("site")
def test_the_site_installs_and_works_offline_after_one_visit(browser, built, plans):
    files = {f"a/b/{path}": data for path, data in site(built).items()}
    with browser.new_page() as page:
        page.set_default_timeout(PATIENCE_MS)
        with serving(lambda: files) as root:
            page.goto(f"{root}a/b/")
            wait_for_engine(page)
            page.evaluate(KEPT)
            refusals = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")["installabilityErrors"]
            assert {refusal["errorId"] for refusal in refusals} <= {"in-incognito"}
        open_plans(page, plans, ["set.pdf"])
        page.goto(f"{root}a/b/index.html?again")
        wait_for_engine(page)
        open_plans(page, plans)


@pytest.mark.only("site")
def test_a_new_release_shows_at_once_and_never_mixes_with_the_old(browser, built, plans):
    host = site(built)
    with serving(lambda: host) as address, browser.new_context() as context:
        context.set_default_timeout(PATIENCE_MS)
        old = context.new_page()
        old.goto(address)
        wait_for_engine(old)
        old.evaluate("caches.open('another app')")
        old.evaluate(KEPT)

        host.clear()
        host.update(site(built | {"news.txt": b"a change"}))
        new, asked = context.new_page(), []
        new.on("request", lambda request: asked.append(request.url))
        new.goto(address)
        wait_for_engine(new)
        release = new.evaluate(RELEASE)
        assert release != old.evaluate(RELEASE)
        assert all(release in url for url in asked if "/static-" in url)

        open_plans(old, plans, ["plan.pdf"])  # the host no longer has this tab's PDF reader

        old.close()
        new.goto(f"{address}{release}/news.txt")
        new.evaluate("navigator.serviceWorker.ready.then((registration) => registration.update())")
        new.close()
        for _ in range(100):
            with context.new_page() as probe:
                probe.goto(f"{address}{release}/news.txt")
                names = probe.evaluate("caches.keys()")
            if not any("static-" in name and release not in name for name in names):
                break
        assert sorted(name.split()[-1] for name in names) == ["app", release]


@pytest.mark.only("site")
@pytest.mark.parametrize(
    ("asset", "answer", "cause"),
    [
        ("numpy.zip", {"status": 404}, "python/numpy.zip: the site answered 404"),
        ("pyodide.asm.wasm", {"body": "cut short"}, "WebAssembly"),
        ("python_stdlib.zip", {"body": "cut short"}, r"\w"),
        ("symspot.zip", {"body": "cut short"}, "zip file"),
    ],
)
def test_a_failed_start_says_why(blank_page, address, console_errors, asset, answer, cause):
    blank_page.context.route(f"**/{asset}", lambda route: route.fulfill(**answer))
    blank_page.goto(address)
    expect(blank_page.locator("html")).to_have_attribute("data-engine", "failed")
    expect(blank_page.locator("#failure-cause")).to_have_text(re.compile(cause))
    blank_page.close()
    console_errors.clear()


@pytest.mark.only("site")
def test_a_reader_that_cannot_be_fetched_is_named_and_tried_again(page, plans, console_errors):
    page.context.route("**/ezdxf.zip", lambda route: route.abort(), times=1)
    drop(page, "plan.dxf", (plans / "plan.dxf").read_bytes())
    expect(page.locator("#toasts")).to_contain_text("ezdxf.zip: the site cannot be reached")
    open_plans(page, plans, ["plan.dxf"])
    console_errors.clear()
