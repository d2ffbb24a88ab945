"""The main flows in Firefox and WebKit, through WebDriver, since Playwright drives only its own builds of them."""

import base64
import contextlib
import shutil

import pytest
from pyvirtualdisplay import Display
from selenium import webdriver
from selenium.common import TimeoutException
from selenium.webdriver.support.wait import WebDriverWait

from tests.plans import VALVE
from tools.chromium import PATIENCE_MS
from tools.driving import DROP

DOOR_BOX = [400 + 280j, 500 + 380j]
VALVE_BOX = [650 + 105j, 750 + 175j]
SHOWS = "return document.querySelector(arguments[0])?.textContent.includes(arguments[1])"
# The stage tells its view at each frame, so just after a drawing opens it still tells the last one's.
STEADY = """const [done] = arguments;
const { dataset } = document.getElementById("stage");
const watch = (view, frames) => requestAnimationFrame(() => {
  const same = dataset.view === view && dataset.paint === "sharp";
  frames < 6 ? watch(dataset.view, same ? frames + 1 : 0) : done();
});
watch("", 0);"""


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"needs {names[0]} on the PATH")


@contextlib.contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextlib.contextmanager
def webkit():
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"))
    program("Xvfb")
    with Display(size=(1440, 900), manage_global_env=False) as screen:
        service.env = screen.env()
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield driver


def wait_for(driver, selector, text=""):
    try:
        WebDriverWait(driver, PATIENCE_MS / 1000).until(lambda _: driver.execute_script(SHOWS, selector, text))
    except TimeoutException:
        pytest.fail(f"{selector} never showed {text!r}: {driver.execute_script('return document.body.innerText')}")


def drag(driver, element, points):
    """Through the points, in pixels from the element's middle."""
    mouse = webdriver.ActionChains(driver, duration=0)
    for index, point in enumerate(points):
        mouse.move_to_element_with_offset(element, round(point.real), round(point.imag))
        if index == 0:
            mouse.click_and_hold()
    mouse.release().perform()


def box(driver, corners):
    driver.set_script_timeout(PATIENCE_MS / 1000)
    driver.execute_async_script(STEADY)
    stage = driver.find_element("id", "stage")
    x0, y0, x1, y1 = map(float, stage.get_attribute("data-view").split())
    middle, scale = complex(x0 + x1, y0 + y1) / 2, stage.size["width"] / (x1 - x0)
    first, last = (scale * (corner - middle) for corner in corners)
    drag(driver, stage, [first, (first + last) / 2, last])


def open_drawing(driver, path):
    driver.execute_script(f"({DROP})(arguments)", path.name, base64.b64encode(path.read_bytes()).decode())
    wait_for(driver, "title", path.name)


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # inside Selenium's own WebKitGTK class
@pytest.mark.parametrize("launch", [firefox, webkit])
def test_a_sketch_and_a_box_in_every_format(launch, address, plans):
    with launch() as driver:
        driver.set_window_size(1400, 860)
        driver.get(address)
        wait_for(driver, "html[data-engine=ready] #switcher", "flat.svg")
        open_drawing(driver, plans / "plan.svgz")
        drag(driver, driver.find_element("css selector", ".find .pad-surface"), [2 * z for z in VALVE])
        wait_for(driver, "#count", "5 matches")
        # Each count differs from the last, so none can be left over.
        for name, corners, count in [("plan.pdf", DOOR_BOX, 3), ("plan.dxf", VALVE_BOX, 5), ("plan.png", DOOR_BOX, 3)]:
            open_drawing(driver, plans / name)
            box(driver, corners)
            wait_for(driver, "#count", f"{count} matches")
