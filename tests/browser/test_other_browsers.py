"""The main flows in Firefox and WebKit, through WebDriver, since Playwright drives only its own builds of them."""

import base64
import contextlib
import shutil

import pytest
from pyvirtualdisplay import Display
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from tests.plans import VALVE
from tools.chromium import PATIENCE_MS
from tools.driving import DROP

DOOR_BOX = [400 + 280j, 500 + 380j]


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


def wait_for(driver, selector, text):
    def shown(_):
        return text in driver.execute_script("return document.querySelector(arguments[0])?.textContent ?? ''", selector)

    WebDriverWait(driver, PATIENCE_MS / 1000).until(shown, f"{selector} never showed {text!r}")


def drag(driver, element, points):
    """Through the points, in pixels from the element's middle."""
    mouse = webdriver.ActionChains(driver, duration=0)
    for index, point in enumerate(points):
        mouse.move_to_element_with_offset(element, round(point.real), round(point.imag))
        if index == 0:
            mouse.click_and_hold()
    mouse.release().perform()


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_box_and_sketch_in_every_format(launch, address, plans):
    with launch() as driver:
        driver.set_window_size(1400, 860)
        driver.get(address)
        wait_for(driver, "html[data-engine=ready] #switcher", "flat.svg")
        for name in ["plan.pdf", "plan.dxf", "plan.png", "plan.svgz"]:
            driver.execute_script(f"({DROP})(arguments)", name, base64.b64encode((plans / name).read_bytes()).decode())
            wait_for(driver, "title", name)

            drag(driver, driver.find_element("css selector", ".find .pad-surface"), [2 * z for z in VALVE])
            wait_for(driver, "#count", "5 matches")

            stage = driver.find_element("id", "stage")
            x0, y0, x1, y1 = map(float, stage.get_attribute("data-view").split())
            middle, scale = complex(x0 + x1, y0 + y1) / 2, stage.size["width"] / (x1 - x0)
            drag(driver, stage, [scale * (corner - middle) for corner in DOOR_BOX])
            wait_for(driver, "#count", "3 matches")
            stage.send_keys(webdriver.Keys.ESCAPE)
