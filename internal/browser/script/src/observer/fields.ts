// Readies fields for typing, and sets those that take no keys.

import { Listens } from "../mailbox";
import { reach } from "./aim";
import { classOf, drawnParent, elementOf, focused, holds } from "./dom";
import { drift, lastLook } from "./drift";
import { expect, expectNothing } from "./gate";
import { endViewTransition, nextFrame, noteScroll } from "./settle";
import type { Seen } from "./snapshot";
import { identifierWords, line } from "./text";
import type { Refusal } from "./types";
import { secretFields } from "./values";
import { hearsAbove } from "./walk";

/** How a field wants its text. */
export interface Manner {
  /** "each" needs real keys throughout; "last" is content with one at the end. */
  keys: "" | "last" | "each";
  /** Its content is not selected yet: it answers only to the select-all key. */
  selectByKey: boolean;
  /** It hears of a new value only when it loses focus. */
  commitsOnBlur: boolean;
  suggests: boolean;
  takesTags: boolean;
  sizes: number[];
}

/** The control as it was seen, if it still is so and nothing covers it. */
async function recheck(id: number, commits: boolean): Promise<Seen | Refusal> {
  await endViewTransition();
  const entry = lastLook()?.seen.get(id);
  if (!entry || !elementOf(id)) return { stale: "it is gone" };
  const { surface, box } = entry;
  // A floating label or an icon may lie over a field without being in its way.
  const holder = drawnParent(surface);
  const snug = holder && holder.getBoundingClientRect().height < 3 * surface.getBoundingClientRect().height + 20;
  const point = reach(
    surface,
    (hit) =>
      holds(surface, hit) ||
      (!!snug && hit !== holder && holds(holder, hit)) ||
      hit?.closest("label")?.control === box.element,
  );
  const stale = drift(id, commits);
  if (stale) return { stale };
  return "x" in point ? entry : point;
}

export interface FocusOptions {
  /** Select the content, so that typing replaces it. */
  replace?: boolean;
  /** The keys may send the field's form. */
  commits?: boolean;
  noSubmit?: boolean;
  secret?: boolean;
  /** Which input of a split code, from 0. */
  part?: number;
}

/** Gives a control the focus, and sets the gate for the keys that follow. */
export async function focus(id: number, options: FocusOptions): Promise<Manner | Refusal> {
  const entry = await recheck(id, !!options.commits);
  if (!("box" in entry)) return entry;
  const { box, control } = entry;
  const element = entry.parts?.[options.part ?? 0] ?? box.element;
  if (options.secret) secretFields.add(box.element);
  expect({
    keys: element,
    typing: !!options.replace || !!options.secret,
    noSubmit: !!options.noSubmit,
    ...(options.commits && { drift: () => drift(id, true) }),
  });
  element.focus({ preventScroll: true });
  if (!holds(element, focused())) return { refused: "it does not take the focus" };
  const editor = control.type === "editor";
  if (options.replace && !editor) (element as HTMLInputElement).select?.();

  const masked =
    control.type === "tel" ||
    !!entry.parts ||
    /[_#]{2}|\(\d{3}\)/.test(control.placeholder ?? "") ||
    element.getAttributeNames().some((name) => name.includes("mask"));
  const ownKeys = (box.listens & Listens.Key) !== 0;
  const anyKeys = hearsAbove(box, Listens.Key) || (lastLook()!.layout.hearing.page & Listens.Key) !== 0;
  const words = identifierWords(
    `${control.name} ${control.hint} ${control.placeholder} ${classOf(element)} ${classOf(box.parent!.element)}`,
  );
  const scripted = box.tag === "input" && (box.listens & (Listens.Key | Listens.Input)) !== 0;
  return {
    suggests:
      (control.role === "combobox" && !(element as HTMLInputElement).list) ||
      element.hasAttribute("aria-autocomplete") ||
      (box.tag === "input" && /auto ?complete|type ?ahead|suggest/.test(words)) ||
      (scripted && element.getAttribute("autocomplete") === "off"),
    takesTags:
      box.tag === "input" &&
      (ownKeys || control.role === "combobox") &&
      /\b(tags?|tagify|chips?|tokens? input|keywords|labels|skills|topics|recipients)\b/.test(words),
    keys: editor ? "" : masked || (ownKeys && !(box.listens & Listens.Input)) ? "each" : anyKeys ? "last" : "",
    selectByKey: editor && !!options.replace,
    commitsOnBlur:
      (box.listens & Listens.Change) !== 0 &&
      !(box.listens & (Listens.Key | Listens.Input)) &&
      control.role !== "combobox",
    sizes: entry.sizes ?? [],
  };
}

/** Confirms that a child frame has the focus, and holds back any key that arrives here instead. */
export async function focusThrough(frameId: number): Promise<Refusal> {
  const frame = elementOf(frameId);
  if (!frame) return { stale: "its frame is gone" };
  if (lastLook()?.seen.get(frameId)?.control.coveredBy) return { refused: "its frame is covered" };
  // Focus in a cross-site frame is reported here a moment later.
  for (let waits = 0; focused() !== frame && waits < 10; waits++) await nextFrame();
  if (focused() !== frame) return { refused: "its frame does not take the focus" };
  expectNothing();
  return {};
}

export function blur(): void {
  (focused() as HTMLElement | null)?.blur();
}

export function announce(element: HTMLElement): void {
  element.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  element.dispatchEvent(new Event("change", { bubbles: true }));
}

/**
 * Sets a native select to the options with these labels, or a date, colour or
 * range input to the one value. Their pickers are the browser's, out of the pointer's reach.
 */
export async function assign(id: number, values: string[]): Promise<Refusal> {
  const entry = await recheck(id, false);
  if (!("box" in entry)) return entry;
  const field = entry.box.element as HTMLInputElement | HTMLSelectElement;
  expect({});
  field.focus({ preventScroll: true });
  if (field instanceof HTMLSelectElement) {
    const options = [...field.options];
    const wanted = values.map((value) =>
      options.find((option) => !option.disabled && line(option.label || option.value) === value),
    );
    if (wanted.includes(undefined)) return { stale: "its options changed" };
    for (const option of options) option.selected = wanted.includes(option);
  } else {
    field.value = values[0] ?? "";
  }
  announce(field);
  return {};
}

/** The element that scrolls when a person turns the wheel over the page: a modal's, else the widest. */
function mainScroller(): Element {
  const look = lastLook();
  const modal = look?.snapshot.overlays.find((overlay) => overlay.modal)?.id;
  const regions = [...(look?.seen.values() ?? [])].filter(
    ({ extra, control }) => extra.includes("SCROLL") && !control.coveredBy,
  );
  const area = ({ box: { element } }: Seen): number => element.clientWidth * element.clientHeight;
  const widest = regions.toSorted((a, b) => area(b) - area(a))[0]?.box.element;
  const root = document.scrollingElement ?? document.documentElement;
  if (modal) return widest ?? elementOf(modal) ?? root;
  return root.scrollHeight > root.clientHeight + 8 ? root : (widest ?? root);
}

/** Scrolls a region, or with id 0 the page. It reports whether anything moved. */
export function scroll(id: number, direction: string): { moved: boolean } | Refusal {
  const region = id ? elementOf(id) : mainScroller();
  if (!region) return { stale: "it is gone" };
  expect({});
  if (id) region.scrollIntoView({ block: "nearest", behavior: "instant" });
  const before = region.scrollTop;
  const step = direction === "top" || direction === "bottom" ? region.scrollHeight : 0.9 * region.clientHeight;
  region.scrollBy({ top: direction === "up" || direction === "top" ? -step : step, behavior: "instant" });
  noteScroll();
  return { moved: region.scrollTop !== before };
}
