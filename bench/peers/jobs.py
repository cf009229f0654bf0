"""The benchmark's side of a peer: a job on each line of stdin, and its time on a line of stdout."""

import json
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Job:
    name: str
    url: str = ""
    goal: str = ""
    values: dict[str, str] = field(default_factory=dict)
    # Text that shows once the job is done.
    expect: str = ""
    model_url: str = ""
    model_key: str = ""


def timed(work: Callable[[], object]) -> float:
    """Return the milliseconds that work takes."""
    began = time.perf_counter()
    work()
    return (time.perf_counter() - began) * 1000


def serve(do: Callable[[Job], float]) -> None:
    """Answer jobs until stdin closes."""
    for line in sys.stdin:
        try:
            reply: dict[str, object] = {"ms": do(Job(**json.loads(line)))}
        except Exception as error:
            reply = {"error": f"{type(error).__name__}: {error}"}
        print(json.dumps(reply), flush=True)
