// Checks input as it arrives. What would miss its target, or meet a changed
// one, is swallowed before the page hears of it.

import { noteAction } from "./changes";
import { complained } from "./describe";
import { elementAt, focused, holds } from "./dom";
import { ask } from "./hook";
import { line } from "./text";

const POINTER = ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "auxclick", "dblclick", "contextmenu"];
const KEYS = ["keydown", "keypress", "keyup", "beforeinput"];

export interface Expectation {
  /** Whether a pointer event on this element counts as on target. Unset, the pointer is not checked. */
  pointer?: (hit: Element | null) => boolean;
  /** The element that must have focus when the first key arrives. */
  keys?: Element;
  /** The focus must stay there for every key, as it need not for Tab or Enter. */
  typing?: boolean;
  /** Says what changed about the target, or "". */
  drift?: () => string;
  /** Holds back a form's submission, for an Enter that is meant for a widget. */
  noSubmit?: boolean;
}

/** What became of the last input. */
export interface Outcome {
  swallowed?: string;
  /** The browser's complaint about a form that it would not send. */
  invalid?: string;
  arrived?: boolean;
  /** A download was asked for. The browser tells of it only once the server answers. */
  downloading?: boolean;
}

let expected: Expectation | undefined;
let outcome: Outcome = {};
let holdSubmit = false;

/** Listens first, ahead of the page. document.open() drops listeners, so each action listens again. */
export function listen(): void {
  for (const type of [...POINTER, ...KEYS]) window.addEventListener(type, check, true);
  window.addEventListener("submit", checkSubmit, true);
  window.addEventListener("invalid", noteInvalid, true);
}

/** Marks the start of an action. */
export function expect(expectation: Expectation): void {
  listen();
  window.navigation?.addEventListener("navigate", noteDownload);
  ask("begin");
  noteAction();
  expected = expectation;
  holdSubmit = !!expectation.noSubmit;
  outcome = {};
}

/** Swallows the input that reaches this frame: it is meant for another. */
export function expectNothing(): void {
  expect({ keys: document.createElement("template"), pointer: () => false });
}

/** Opens the gate again. */
export function release(): void {
  expected = undefined;
  holdSubmit = false;
}

/** Tells, once, what became of the last input. */
export function takeOutcome(): Outcome {
  const result = outcome;
  outcome = {};
  return result;
}

/** Whether the focus is in the field, or in the copy that a page which redraws on every key has put in its place. */
export function hasFocus(field: Element): boolean {
  const now = focused();
  const identity = (element: Element): string =>
    ["id", "name", "type", "placeholder"].map((name) => element.getAttribute(name)).join();
  return (
    holds(field, now) || (!field.isConnected && now?.localName === field.localName && identity(now) === identity(field))
  );
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function check(event: Event): void {
  if (!expected || !event.isTrusted) return;
  const pointing = event instanceof MouseEvent;
  if (pointing ? !expected.pointer : !expected.keys) return;
  if (!outcome.arrived) {
    outcome.arrived = true;
    const missed = pointing
      ? !expected.pointer!(elementAt(event.clientX, event.clientY)) && "something else came under the pointer"
      : !hasFocus(expected.keys!) && "it lost the focus";
    const problem = missed || expected.drift?.();
    if (problem) outcome.swallowed = problem;
  } else if (expected.typing && !pointing && event.type !== "keyup" && !hasFocus(expected.keys!)) {
    outcome.swallowed ??= "it lost the focus";
  } else if (event.type === "click" && pointing && !outcome.swallowed) {
    // The press may have put another control under the pointer. Its release must not work that one.
    const target = event.target as Element;
    const control = target.closest("a,button,input[type=submit],[role=button]");
    if (control && !expected.pointer!(target) && !expected.pointer!(elementAt(event.clientX, event.clientY)))
      swallow(event);
    // A label passes its click on to its field as a second event.
    if (event.detail === 1) expected = undefined;
    return;
  }
  if (outcome.swallowed) swallow(event);
}

function checkSubmit(event: Event): void {
  if (holdSubmit) swallow(event);
}

function noteInvalid(event: Event): void {
  const field = event.target as HTMLInputElement;
  if (holdSubmit) return event.preventDefault();
  complained.add(field);
  outcome.invalid ??= line(
    `${field.labels?.[0]?.firstChild?.textContent?.trim() || field.placeholder || field.name}: ${field.validationMessage}`,
  );
}

function noteDownload(event: NavigateEvent): void {
  if (event.downloadRequest !== null) outcome.downloading = true;
}
