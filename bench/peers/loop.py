"""An agent on Playwright that asks the model once for each action, and once more to hear that it is done."""

import json
import re
from dataclasses import dataclass, field
from http.client import HTTPConnection
from urllib.parse import urlsplit

from playwright.sync_api import Page

from jobs import Job

MAX_STEPS = 20
OPERATIONS = {"link": "CLICK", "button": "CLICK", "textbox": "TYPE_TEXT", "combobox": "SELECT"}
SNAPSHOT_LINE = re.compile(r'- (?P<role>\w+) "(?P<label>[^"]*)"(?P<marks>(?: \[[^]]*\])*)(?:: (?P<value>.*))?')


@dataclass
class Element:
    index: str
    role: str
    label: str
    value: str
    options: list[str] = field(default_factory=list)


def elements_in(snapshot: str) -> list[Element]:
    elements: list[Element] = []
    for line in SNAPSHOT_LINE.finditer(snapshot):
        ref = re.search(r"ref=(\w+)", line["marks"])
        if line["role"] == "option":
            elements[-1].options.append(line["label"])
            if "[selected]" in line["marks"]:
                elements[-1].value = line["label"]
        elif ref and line["role"] in OPERATIONS:
            elements.append(Element(ref[1], line["role"], line["label"], (line["value"] or "").strip('"')))
    return elements


def questions_about(elements: list[Element], job: Job) -> dict[str, object]:
    targets: dict[str, dict[str, str]] = {}
    for element in elements:
        name = f"[{element.index}] {element.label}"
        options = {f"{element.index}:{i}": f"{name} → {option}" for i, option in enumerate(element.options)}
        targets.setdefault(OPERATIONS[element.role], {}).update(options or {element.index: name})
    choices = {"operation": {operation: operation for operation in [*targets, "DONE"]}}
    choices |= {f"{operation.lower()}_target": options for operation, options in targets.items()}
    if "TYPE_TEXT" in targets:
        choices["value"] = job.values
    return {key: {"type": "choice", "instructions": job.goal, "criteria": options} for key, options in choices.items()}


def ask(model: HTTPConnection, job: Job, state: object, questions: object) -> dict[str, str]:
    body = json.dumps({"model": "jev-latest", "state": state, "questions": questions}).encode()
    headers = {"Authorization": f"Bearer {job.model_key}", "Content-Type": "application/json"}
    model.request("POST", "/v1/systemone", body, headers)
    reply = json.load(model.getresponse())
    if "answers" not in reply:
        raise RuntimeError(f"the model refused: {reply}")
    return {key: answer["choice"] for key, answer in reply["answers"].items()}


def pursue(page: Page, job: Job) -> None:
    model = HTTPConnection(urlsplit(job.model_url).netloc)
    page.goto(job.url)
    for _step in range(MAX_STEPS):
        snapshot = page.aria_snapshot(mode="ai")
        elements = elements_in(snapshot)
        text = re.sub(r" *- /url: .*\n", "", snapshot)
        state = {"goal": job.goal, "page": {"url": page.url, "text": text}, "elements": [vars(e) for e in elements]}
        answers = ask(model, job, state, questions_about(elements, job))
        operation = answers["operation"]
        if operation == "DONE":
            model.close()
            return
        ref, _, option = answers[f"{operation.lower()}_target"].partition(":")
        target = page.locator(f"aria-ref={ref}")
        if operation == "TYPE_TEXT":
            target.fill(job.values[answers["value"]])
        elif operation == "SELECT":
            target.select_option(index=int(option))
        else:
            target.click()
            page.wait_for_load_state()
    raise RuntimeError(f"not done after {MAX_STEPS} steps")
