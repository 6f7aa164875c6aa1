"""Real Chromium. Loopback counts as secure, so pages are opened on a name, as in a school."""

import io
import os
import shutil
from contextlib import contextmanager

import numpy as np
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect, sync_playwright

HOST = "pondlight.test"
LAPTOP, TABLET, PHONE = (1366, 650), (820, 1100), (390, 760)  # inside the browser's own bars
FLAGS = [
    # Mesa keeps compiled shaders on disk, where Chromium's own SwiftShader compiles for each page.
    *("--use-angle=gl-egl", "--ignore-gpu-blocklist", "--enable-unsafe-swiftshader"),
    *("--disable-gpu-compositing", "--disable-gpu-rasterization"),  # Mesa is for WebGL alone
    *("--disable-accelerated-2d-canvas", "--no-proxy-server"),
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]

expect.set_options(timeout=60_000)  # it only keeps a failure from hanging


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=FLAGS,
            env={**os.environ, "EGL_PLATFORM": "surfaceless"},
        )
        yield browser
        browser.close()


def device(browser, size=LAPTOP, faults=None, **options):
    """Return a page in a browser of its own. Scripts' errors go into `faults`."""
    context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **options)
    context.set_default_timeout(60_000)
    page = context.new_page()

    def note(message):
        if message.type == "error" and not any(it in message.text for it in ("net::", "status of")):
            faults.append(message.text)

    if faults is not None:
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", note)
    return page


def address(served, path="/"):
    return f"http://{HOST}:{served.port}{path}"


def click(page, name):
    page.get_by_role("button", name=name, exact=True).locator("visible=true").first.click()


def pixels(element):
    return np.asarray(Image.open(io.BytesIO(element.screenshot())).convert("RGB")).astype(int)


def audit(page):
    """Check what the page shows now with all of axe-core's usual rules."""
    found = Axe().run(page).response["violations"]
    broken = [
        (it["id"], node["target"], node["failureSummary"]) for it in found for node in it["nodes"]
    ]
    assert not broken, broken


def tab_to(page, name):
    """Press Tab until the focus is on this element."""
    for _ in range(120):
        if page.locator(name).evaluate("it => it === document.activeElement"):
            return
        if page.evaluate("document.activeElement.tagName") == "TEXTAREA":
            page.keyboard.press("Escape")
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {name}")
