// Finds a point at which the pointer would really meet a control.

import { changes } from "./changes";
import { classOf, drawnParent, elementAt, elementOf, holds } from "./dom";
import { drift, lastLook } from "./drift";
import { expect } from "./gate";
import { endViewTransition, nextFrame, RECENT_MS, skipAnimations } from "./settle";
import { line } from "./text";
import type { Refusal } from "./types";

const ALIGNMENTS: ScrollLogicalPosition[] = ["center", "end", "start"];
const SPOTS: [number, number][] = [
  [0.5, 0.5],
  [0.2, 0.5],
  [0.8, 0.5],
  [0.5, 0.2],
  [0.5, 0.8],
  [0.04, 0.5],
  [0.96, 0.5],
];
/** The links of an image map may be anywhere in it. */
function grid(): [number, number][] {
  return Array.from({ length: 900 }, (_, i) => [((i % 30) + 0.5) / 30, (Math.floor(i / 30) + 0.5) / 30]);
}

const OTHER_CONTROL = "a[href],button,input,select,textarea,[role=button]";
const REMOVES = /(^|[\s_-])(remove|clear)(\s|$)/;
const MAX_CROSS = 48;
const MAX_MOVING_FRAMES = 60;

export interface Point {
  x: number;
  y: number;
}

export interface Aim extends Point {
  /** The page was scrolled to get there. */
  scrolled?: boolean;
  width?: number;
  height?: number;
}

/** Whether a hit on an element works the target, and not some other control inside it. */
function accepts(element: HTMLElement, surface: HTMLElement): (hit: Element | null) => boolean {
  return (hit) => {
    if (!hit || element instanceof HTMLAreaElement) return hit === element;
    const labels = [...((element as HTMLInputElement).labels ?? [])];
    const host = (element.getRootNode() as ShadowRoot).host as Element | undefined;
    // Text that is slotted into a component's button is hit as the component.
    if (hit === host && element.querySelector("slot")) return true;
    const outer = [surface, element, ...labels].find((candidate) => holds(candidate, hit));
    if (!outer) return false;
    for (let at: Element | null = hit; at && at !== outer; at = drawnParent(at))
      if (at !== element && isOtherControl(at as HTMLElement, element)) return false;
    return true;
  };
}

/** A scripted select's search field opens it like any other part, but the cross on one of its choices does not. */
function isOtherControl(inner: HTMLElement, target: HTMLElement): boolean {
  if (target.role === "combobox") {
    if (inner.matches("input,textarea")) return false;
    if (REMOVES.test(classOf(inner)) && inner.offsetWidth < MAX_CROSS) return true;
  }
  return inner.matches(OTHER_CONTROL) && inner.tabIndex >= 0 && !standsFor(inner, target);
}

/** Whether a link or button fills the entry that it is in and has its words, and so is that entry. */
function standsFor(inner: HTMLElement, outer: HTMLElement): boolean {
  const words = line(inner.innerText);
  return (
    inner.matches("a,button") &&
    outer.role !== "row" &&
    inner.offsetWidth > outer.offsetWidth / 2 &&
    words !== "" &&
    line(outer.innerText).startsWith(words)
  );
}

/** Tries each line box of the surface, since the middle of a wrapped link is not on the link. */
function findPoint(surface: HTMLElement, good: (hit: Element | null) => boolean, at?: Point): Aim | undefined {
  if (at) {
    const { left, top, width, height } = surface.getBoundingClientRect();
    const [x, y] = [left + Math.min(width * at.x, width - 1), top + Math.min(height * at.y, height - 1)];
    return good(elementAt(x, y)) ? { x, y, width, height } : undefined;
  }
  let rects = [...surface.getClientRects()].filter((rect) => rect.width > 0 && rect.height > 0);
  if (rects.length === 0 || getComputedStyle(surface).display === "inline")
    rects = [...rects, ...[...surface.children].map((child) => child.getBoundingClientRect())];
  for (const rect of rects.slice(0, 6)) {
    const [left, top] = [Math.max(rect.left, 0), Math.max(rect.top, 0)];
    const [width, height] = [Math.min(rect.right, innerWidth) - left, Math.min(rect.bottom, innerHeight) - top];
    if (width < Math.min(rect.width, 4) || height < Math.min(rect.height, 4) || width <= 0 || height <= 0) continue;
    for (const [across, down] of surface.matches("img[usemap]") ? grid() : SPOTS) {
      const [x, y] = [Math.floor(left + width * across), Math.floor(top + height * down)];
      if (good(elementAt(x, y))) return { x, y, width, height };
    }
  }
  return undefined;
}

async function holdStill(element: HTMLElement): Promise<void> {
  await endViewTransition();
  skipAnimations(document);
  for (let frame = 0; frame < MAX_MOVING_FRAMES && performance.now() - changes.movedAt < RECENT_MS; frame++) {
    const before = element.getBoundingClientRect();
    await nextFrame();
    const after = element.getBoundingClientRect();
    if (before.x === after.x && before.y === after.y && before.height === after.height) return;
  }
}

function covered(element: HTMLElement): Refusal {
  const rect = element.getBoundingClientRect();
  let cover = elementAt(rect.left + rect.width / 2, rect.top + rect.height / 2) as HTMLElement | null;
  if (!cover || holds(cover, element)) return { refused: "it cannot be reached" };
  while (!cover.innerText?.trim() && cover.parentElement && !holds(cover.parentElement, element))
    cover = cover.parentElement;
  const name = line(cover.innerText || cover.ariaLabel || cover.title, 60);
  return { refused: `it is covered by ${name ? JSON.stringify(name) : `a <${cover.localName}>`}` };
}

/** Scrolls until the pointer can meet the surface, trying each alignment to get out from under sticky bars. */
export function reach(surface: HTMLElement, good: (hit: Element | null) => boolean, at?: Point): Aim | Refusal {
  let point = findPoint(surface, good, at);
  if (point) return point;
  for (const block of ALIGNMENTS) {
    surface.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
    point = findPoint(surface, good, at);
    if (point) return { ...point, scrolled: true };
  }
  return covered(surface);
}

export interface AimOptions {
  /** The input may send a form, so all of the form must be as it was seen. */
  commits?: boolean;
  /** Only find the point: this is a drag's end, or a hover. */
  free?: boolean;
  /** The page has frames, so a scroll must be drawn before the pointer can be routed. */
  framed?: boolean;
  /** The one point that will do, in fractions of the control's box. */
  at?: Point;
}

/** Rechecks a control, finds its point, and sets the gate for the input that follows. */
export async function aim(id: number, options: AimOptions): Promise<Aim | Refusal> {
  const element = elementOf(id);
  if (!element) return { stale: "it is gone" };
  const surface = lastLook()?.seen.get(id)?.surface ?? element;
  await holdStill(surface);
  const changed = (): string => drift(id, !!options.commits);
  // A drag may end inside an outline, where the pointer meets what is behind it, or on what lies in it.
  const good = options.free
    ? (hit: Element | null): boolean =>
        holds(surface, hit) || (surface instanceof SVGElement && holds(surface.ownerSVGElement ?? surface, hit))
    : accepts(element, surface);
  const point = reach(surface, good, options.at);
  if (options.framed && "x" in point && point.scrolled) await nextFrame().then(nextFrame);
  const stale = changed();
  if (stale) return { stale };
  if ("x" in point) expect(options.free ? {} : { pointer: good, drift: changed });
  return point;
}

/** Carries a point in a child frame out into this one, and checks that nothing covers it there. */
export async function aimThrough(frameId: number, inner: Aim): Promise<Aim | Refusal> {
  const frame = elementOf(frameId);
  if (!frame) return { stale: "its frame is gone" };
  const locate = (): Point => {
    const rect = frame.getBoundingClientRect();
    const style = getComputedStyle(frame);
    const scale = frame.offsetWidth ? rect.width / frame.offsetWidth : 1;
    return {
      x: rect.left + (frame.clientLeft + parseFloat(style.paddingLeft) + inner.x) * scale,
      y: rect.top + (frame.clientTop + parseFloat(style.paddingTop) + inner.y) * scale,
    };
  };
  // The browser routes input to a frame by where it was last drawn, and a
  // scroll in a cross-site frame reaches this one late.
  await nextFrame();
  for (const block of [undefined, ...ALIGNMENTS, "point" as const]) {
    if (block === "point") window.scrollBy({ top: locate().y - innerHeight / 2, behavior: "instant" });
    else if (block) frame.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
    if (block || inner.scrolled) await nextFrame().then(nextFrame);
    const point = locate();
    if (elementAt(point.x, point.y) !== frame) continue;
    return { ...inner, ...point };
  }
  return covered(frame);
}
