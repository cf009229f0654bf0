"""Does the benchmark's jobs with jev-ra, in one open browser: jev_ra_peer.py BROWSER."""

import os
import sys
from pathlib import Path

from browser_harness.admin import restart_daemon as stop_daemon
from jev_ra import Agent
from jev_ra.browser import chrome

from jobs import Job, serve, timed

FLAGS = ("--headless", "--no-sandbox", "--disable-background-networking", "--disable-component-update")


def pursue(agent: Agent, job: Job) -> None:
    result = agent.run(job.goal, values=job.values, url=job.url)
    if result.status != "done":
        raise RuntimeError(f"jev-ra ended with {result}")


def main() -> None:
    # The browser is started here only to turn its background networking off.
    profile = Path.home() / "profile"
    browser = chrome.launch(sys.argv[1], profile, flags=FLAGS)
    try:
        os.environ["BU_CDP_URL"] = chrome.url_for(chrome.wait_for_port(profile, browser))
        with Agent() as agent:
            serve(lambda job: timed(lambda: pursue(agent, job)))
    finally:
        stop_daemon()
        browser.terminate()
        browser.wait()


if __name__ == "__main__":
    main()
