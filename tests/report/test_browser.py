"""Every page, opened from disk in headless Chromium."""

import os
import shutil
from urllib.parse import unquote

import pytest
from playwright.sync_api import sync_playwright

pytestmark = pytest.mark.xdist_group("report")

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
PHONE, DESK = {"width": 360, "height": 740}, {"width": 1280, "height": 800}
SURVEY = """async () => {
    await document.fonts.ready;
    const all = selector => [...document.querySelectorAll(selector)];
    return {
        links: all("a").map(a => new URL(a.getAttribute("href"), location).href),
        anchors: all("[id]").map(element => `${location}#${element.id}`),
        blank: all("img").filter(image => !image.naturalWidth).map(image => image.src),
        overflow: document.documentElement.scrollWidth - innerWidth,
    };
}"""


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        (pytest.fail if os.environ.get("REQUIRE_CHROMIUM") else pytest.skip)("no Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def page(browser):
    return browser.new_page(offline=True, viewport=DESK)


def faults(page, folder):
    """All that would go wrong for a reader with a phone and no network."""
    found, links, targets, requests = [], set(), set(), set()
    page.set_viewport_size(PHONE)
    page.on("console", lambda message: found.append(f"console: {message.text}"))
    page.on("pageerror", lambda error: found.append(f"error: {error}"))
    page.on("requestfailed", lambda request: found.append(f"failed: {request.url}"))
    page.on("request", lambda request: requests.add(request.url))
    for path in sorted(folder.rglob("*.html")):
        page.goto(path.as_uri())
        survey = page.evaluate(SURVEY)
        links |= {unquote(link) for link in survey["links"]}
        targets |= {unquote(target) for target in (path.as_uri(), *survey["anchors"])}
        found += [f"blank: {image}" for image in survey["blank"]]
        found += [f"too wide: {path.name}"] * (survey["overflow"] > 0)
    found += [f"outside: {url}" for url in requests if not url.startswith(folder.as_uri())]
    return found + [f"broken: {link}" for link in links - targets]


def test_no_page_has_a_broken_link_an_error_or_an_outside_request(page, site):
    assert faults(page, site) == []


def test_each_kind_of_fault_would_be_seen(page, tmp_path):
    folder = tmp_path / "site"
    folder.mkdir()
    (tmp_path / "beside.css").touch()
    (folder / "index.html").write_text(
        '<link rel="stylesheet" href="../beside.css"><a href="#nowhere">a</a><img src="none.svg">'
        '<p style="width: 900px">wide</p><script>undeclared()</script>'
    )
    kinds = {fault.split(":")[0] for fault in faults(page, folder)}
    assert kinds == {"console", "error", "failed", "blank", "too wide", "outside", "broken"}


def test_the_first_screen_has_all_three_answers(page, site):
    page.goto((site / "index.html").as_uri())
    for section in "holds", "false", "stronger":
        assert page.locator(f"#{section} li").last.bounding_box()["y"] < DESK["height"]


def test_a_box_of_the_graph_leads_to_its_claim_in_the_mathematical_font(page, site):
    page.goto((site / "shallow.html").as_uri())
    page.locator(".graph a", has_text="lindsay").click()
    assert page.url.endswith("claims/shallow.lindsay.html")
    assert page.locator(".conclusion msqrt").bounding_box()["height"] > 0
    assert page.evaluate("document.fonts.load('1em \"Report Math\"').then(x => x.length)") == 1
