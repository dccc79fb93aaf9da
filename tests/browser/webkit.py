"""WebKit, the engine of every browser on an iPhone, driven by Selenium on a virtual screen."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests import packages
from tests.browser.chromium import HOST

_TEXTS = """return [...document.querySelectorAll(arguments[0])]
  .filter((element) => element.getClientRects().length)
  .map((element) => element.textContent.trim().replace(/\\s+/g, " "))"""


@contextmanager
def _virtual_screen():
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "800x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()


@contextmanager
def launch(proxy, home):
    """A phone whose every request goes to `proxy`, which gives it a made-up host name."""
    driver = packages.need(packages.webkit)
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    options.set_capability("proxy", {"proxyType": "manual", "httpProxy": f"127.0.0.1:{proxy.port}"})
    with _virtual_screen() as display:
        # With no session bus named, GTK would start one that outlives the test.
        own = {"DISPLAY": display, "HOME": str(home), "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
        service = webdriver.WebKitGTKService(driver, env=os.environ | own)
        with webdriver.WebKitGTK(options, service) as browser:
            browser.set_window_size(450, 700)
            yield WebKitPhone(browser, f"http://{HOST}:{proxy.port}")


class WebKitPhone:
    def __init__(self, browser, origin):
        self.browser, self.origin = browser, origin
        # A control may be covered for a moment, or its page replaced.
        self.wait = WebDriverWait(browser, 20, 0.05, ignored_exceptions=[WebDriverException])

    def start(self, names):
        self.browser.get(self.origin)
        for seat, name in enumerate(names, start=1):
            self.browser.find_element(By.NAME, f"player{seat}").send_keys(name)
        self.tap("Start game")

    def tap(self, text="", selector="a, button, summary"):
        """The first visible control whose text or label starts like that."""

        def tapped(browser):
            for control in browser.find_elements(By.CSS_SELECTOR, selector):
                name = control.get_dom_attribute("aria-label") or control.text
                if name.startswith(text) and control.is_displayed():
                    control.click()
                    return True
            return False

        self.wait.until(tapped, f"Nothing to tap: {selector} {text}")

    def keys(self, *numbers):
        for number in numbers:
            self.tap(selector=f'#numbers [value="{number}"]:enabled')

    def expect(self, selector, *texts):
        """Wait until the visible matches of the selector read like that."""
        wanted = [str(text).replace("-", "−") for text in texts]
        try:
            self.wait.until(lambda browser: browser.execute_script(_TEXTS, selector) == wanted)
        except WebDriverException:
            assert self.browser.execute_script(_TEXTS, selector) == wanted

    def save_screenshot(self, name):
        if folder := os.environ.get("SCREENSHOTS"):
            self.browser.save_screenshot(Path(folder) / f"webkit-{name}.png")
