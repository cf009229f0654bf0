"""Fixed Playwright scripts for the journeys in ../apps.go. None sleeps or waits for an idle network."""

from collections.abc import Callable

from playwright.sync_api import Page

from jobs import Job


def sign_in_to_gitea(page: Page, job: Job) -> None:
    page.get_by_role("link", name="Sign In").first.click()
    page.get_by_label("Username or Email Address").fill(job.values["username"])
    page.get_by_label("Password").fill(job.values["password"])
    page.get_by_role("button", name="Sign In", exact=True).click()


def gitea_issue(page: Page, job: Job) -> None:
    sign_in_to_gitea(page, job)
    page.get_by_role("link", name="New Issue").click()
    page.get_by_placeholder("Title").fill("Crash on start")
    page.get_by_placeholder("Leave a comment").fill("It fails at once.")
    page.get_by_role("button", name="Create Issue").click()


def evershop_cart(page: Page, _: Job) -> None:
    page.get_by_role("link", name="Desk Pen Holder").first.click()
    page.wait_for_load_state()  # the buttons do nothing until React has taken over
    page.get_by_role("button", name="Black").click()
    page.get_by_text("PEN-002-BLK").wait_for()
    page.get_by_role("button", name="Add to cart").click()


def widgets_booking(page: Page, _: Job) -> None:
    page.get_by_role("button", name="Reject all").click()
    page.get_by_label("Full name").fill("Ada Byron")
    page.locator("#country").select_option("Austria")
    page.get_by_label("Date").click()
    page.get_by_role("spinbutton", name="Year").fill("2027")
    page.keyboard.press("Enter")
    page.get_by_role("combobox", name="Month").select_option("March")
    page.get_by_label("March 14, 2027").click()
    page.get_by_role("combobox", name="Level").click()
    page.get_by_role("option", name="Advanced").click()
    page.locator("sl-switch label").click()
    page.get_by_label("Topics").click()
    page.get_by_title("Baking").click()
    page.get_by_title("Pottery").click()
    page.keyboard.press("Escape")
    page.locator(".ql-editor").fill("Vegan, please.")
    page.get_by_role("button", name="Book", exact=True).click()
    page.get_by_role("button", name="Confirm").click()


SCRIPTS: dict[str, Callable[[Page, Job], None]] = {
    script.__name__: script for script in (gitea_issue, evershop_cart, widgets_booking)
}


def follow(page: Page, job: Job) -> None:
    page.goto(job.url)
    SCRIPTS[job.name](page, job)
    page.get_by_text(job.expect).filter(visible=True).first.wait_for()
