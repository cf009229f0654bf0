"""The fixed Playwright script for the hat. As a program: hat.py BROWSER URL."""

import sys

from playwright.sync_api import Browser, Page, Playwright, sync_playwright


def launch(playwright: Playwright, path: str) -> Browser:
    """Start a browser with Playwright's own flags, which turn background networking off."""
    return playwright.chromium.launch(executable_path=path)


def buy(page: Page, url: str) -> None:
    page.goto(url)
    page.get_by_role("link", name="Afterimage Cap").click()
    page.get_by_label("Size").select_option("M/L")
    page.get_by_role("button", name="Add to bag").click()
    page.get_by_role("link", name="Checkout").click()
    page.get_by_label("Name").fill("Ada Byron")
    page.get_by_label("Email").fill("ada@example.test")
    page.get_by_label("Postcode").fill("01234")
    page.get_by_role("button", name="Place order").click()
    page.get_by_text("IT'S YOURS.").wait_for()


if __name__ == "__main__":
    with sync_playwright() as running:
        browser = launch(running, sys.argv[1])
        buy(browser.new_page(), sys.argv[2])
        browser.close()
