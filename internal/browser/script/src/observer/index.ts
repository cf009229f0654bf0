// The observer's entry point. It runs in an isolated world of every frame, and
// Go calls the methods of `jink` there.

import { aim, aimThrough } from "./aim";
import { calendarStep } from "./calendar";
import { changes, onChange } from "./changes";
import { choosers } from "./describe";
import { adoptShadowRoot, elementOf, focused, idOf, shadowOf } from "./dom";
import { lastLook, remember } from "./drift";
import { assign, blur, focus, focusThrough, scroll } from "./fields";
import { expect, expectNothing, hasFocus, listen, release, takeOutcome } from "./gate";
import { expectHook, work } from "./hook";
import { pack } from "./pack";
import { awaitChange, awaitsScript, isPending, nextFrame, settle, trackLoading, wake, willRefresh } from "./settle";
import { takeLook } from "./snapshot";
import { secretFields, valueOf } from "./values";
import { type Layout, TooLarge } from "./walk";

const MAX_SUSPECTS = 100;
const probed = new WeakSet<Element>();
let suspects: Element[] = [];
let changesAtLook = 0;

/** Elements that take up room yet seem empty. A closed root in their markup passes the hook by. */
function findSuspects(layout: Layout): Element[] {
  const found: Element[] = [];
  for (const { element, tag, seen, control, index, end, textStart, textEnd } of layout.boxes) {
    const custom = tag.includes("-");
    const hollow =
      end === index + 1 && textEnd - textStart < 2 && (tag === "div" || tag === "section") && !element.firstChild;
    if (!seen || control || !(custom || hollow) || probed.has(element) || shadowOf(element)) continue;
    probed.add(element);
    if (element.offsetHeight > 12 && element.offsetWidth > 12 && found.push(element) >= MAX_SUSPECTS) break;
  }
  return found;
}

/** Settles, then reports the frame as JSON, which crosses the protocol faster than an object does. */
async function look(readId: number): Promise<string> {
  release();
  await settle(() => lastLook()?.layout.roots.slice(0, 200) ?? [document]);
  try {
    const began = performance.now();
    const previous = lastLook()?.seen.get(readId);
    const now = takeLook();
    remember(now);
    changesAtLook = changes.count;
    suspects = findSuspects(now.layout);
    const copy = previous && hasFocus(previous.box.element) ? now.seen.get(idOf(focused()!)) : undefined;
    const read = now.seen.get(readId) ?? copy ?? previous;
    const { live, wrote, accepted, promising, pendingMs } = work();
    const canGoBack = window === top && (window.navigation?.canGoBack || history.length > 2);
    return JSON.stringify({
      ...now.snapshot,
      packed: pack(now.seen.values()),
      canGoBack,
      busy: now.snapshot.busy || promising || willRefresh() || awaitsScript(),
      pending: isPending(pendingMs),
      ...takeOutcome(),
      live,
      wrote,
      accepted,
      read: read && valueOf(read),
      suspects: suspects.length,
      walkMs: performance.now() - began,
    });
  } catch (error) {
    if (error instanceof TooLarge) return JSON.stringify({ tooLarge: error.message });
    throw error;
  }
}

/** What the camera, a bundle of its own, needs of the observer's state. */
const lent = { idOf, lastLook, secretFields, shadowOf };
export type Lent = typeof lent;

expectHook(wake);
onChange(wake);
trackLoading();
listen();

Object.assign(globalThis, {
  jink: {
    look,
    lent,
    awaitChange: (ms: number, whilePending: boolean) => awaitChange(changesAtLook, ms, whilePending),
    aim,
    aimThrough,
    focus,
    focusThrough,
    expectNothing,
    nextFrame,
    blur,
    assign,
    scroll,
    calendarStep,
    idOf,
    element: (id: number) => (expect({}), elementOf(id)),
    adoptShadowRoot,
    storage: () => Object.entries(localStorage).map(([name, value]: [string, string]) => ({ name, value })),
    store: (items: { name: string; value: string }[]) =>
      items.forEach(({ name, value }) => localStorage.setItem(name, value)),
    begin: () => expect({}),
    suspects: () => suspects,
    noteChooser: (id: number) => void choosers.add(elementOf(id) ?? document.body),
  },
});
