// Says whether text that the observer listed is painted over. It joins the observer
// in its isolated world when a check would otherwise hold. In doubt, text shows.

import type { Lent } from "../observer";
import { Trait } from "../observer/roles";
import type { Box, Layout } from "../observer/walk";
import { type Part, showingsOf } from "./showings";

const { jink } = globalThis as unknown as { jink: { lent: Lent } };
const { idOf, lastLook, shadowOf } = jink.lent;

const OPAQUE = 0.97;
const ACROSS = [0.5, 0.1, 0.9];
const MAX_SHOWINGS = 50;

interface Point {
  x: number;
  y: number;
}

function pointsOf({ drawn }: Part): Point[] {
  return [...drawn.getClientRects()]
    .filter(({ width }) => width > 0)
    .slice(0, 5)
    .flatMap(({ x, y, width, height }) => ACROSS.map((share) => ({ x: x + share * width, y: y + height / 2 })));
}

function holds(outer: Box, inner: Box): boolean {
  return outer.index <= inner.index && inner.index < outer.end;
}

/** The box and those around it, up to the first that holds the other. */
function apart(box: Box | undefined, other?: Box): Box[] {
  return box && !(other && holds(box, other)) ? [box, ...apart(box.parent, other)] : [];
}

function styleOf(box: Box): CSSStyleDeclaration {
  return getComputedStyle(box.element);
}

function isOpaque(cover: Box, text: Box): boolean {
  const color = styleOf(cover).backgroundColor;
  const alpha = Number(/(?:^rgba\(.*,|\/) ([\d.e-]+)\)$/.exec(color)?.[1] ?? 1);
  if (!color || alpha < OPAQUE || styleOf(cover).backgroundClip !== "border-box") return false;
  return apart(cover, text)
    .map(styleOf)
    .every(
      ({ opacity, mixBlendMode, maskImage }) =>
        Number(opacity) >= OPAQUE && mixBlendMode === "normal" && maskImage === "none",
    );
}

function fillsViewport({ left, top, right, bottom }: DOMRect): boolean {
  const [width, height] = [0.05 * innerWidth, 0.05 * innerHeight];
  return left <= width && top <= height && right >= innerWidth - width && bottom >= innerHeight - height;
}

/** Whether a person could scroll the text out from under it, or is meant to close it: a bar, toast, menu or dialog. */
function passes(cover: Box, text: Box): boolean {
  return [...apart(cover, text), ...apart(text, cover).filter((box) => styleOf(box).position === "sticky")].some(
    (box) => box.traits & (Trait.Dialog | Trait.PopUp | Trait.Alert) || /fixed|sticky/.test(styleOf(box).position),
  );
}

/** The opaque boxes that lie where the text does, above it or below. The rows of a long list lie over nothing. */
function suspects({ boxes }: Layout, text: Box, { x, y }: Point): Box[] {
  const sunk = apart(text).some((box) => parseInt(styleOf(box).zIndex) < 0);
  return boxes.filter((box) => {
    if (!box.seen || box.far || box.tag === "html" || box.tag === "body") return false;
    if (box === text || (holds(box, text) && !sunk)) return false;
    const rect = box.element.getBoundingClientRect();
    const sheet = fillsViewport(rect) && box.layer !== text.layer;
    const there = rect.left <= x && x < rect.right && rect.top <= y && y < rect.bottom;
    return (sheet || there) && isOpaque(box, text) && (sheet || !passes(box, text));
  });
}

/** Runs a test with the part in view, and scrolls back before the page can draw. */
function inView(part: Part, test: () => boolean): boolean {
  const around = apart(part.box).map(({ element }) => ({ element, left: element.scrollLeft, top: element.scrollTop }));
  for (const { element } of around) {
    const frame = element === document.scrollingElement ? undefined : element.getBoundingClientRect();
    const { left, top, right, bottom } = frame ?? new DOMRect(0, 0, innerWidth, innerHeight);
    const { x, y } = pointsOf(part)[0]!;
    if (x < left || x >= right || y < top || y >= bottom)
      element.scrollBy({ left: x - (left + right) / 2, top: y - (top + bottom) / 2, behavior: "instant" });
  }
  try {
    return test();
  } finally {
    for (const { element, left, top } of around)
      if (element.scrollLeft !== left || element.scrollTop !== top)
        element.scrollTo({ left, top, behavior: "instant" });
  }
}

/** Asks the browser which of the two it paints last at the point. */
function isAbove(cover: Box, text: Box, { x, y }: Point): boolean {
  const stack = (cover.element.getRootNode() as Document).elementsFromPoint(x, y);
  const above = stack.indexOf(cover.element);
  // Text in a slot is hit as the box around that, and text in another tree as its host.
  const stands = apart(text).filter((box) => styleOf(box).display !== "contents");
  const hit = stands.find((box, i) => (i === 0 || shadowOf(box.element)) && stack.includes(box.element));
  if (above < 0 || hit) return above >= 0 && above < stack.indexOf(hit!.element);
  // Inert text is not hit at all.
  const layer = cover.layer?.element;
  const shutOff = stands.some(({ element }) => element.inert) && parseInt(styleOf(cover.layer ?? cover).zIndex) > 0;
  return shutOff || (cover.layer !== text.layer && !!layer?.matches(":modal"));
}

function isCovered(layout: Layout, part: Part): boolean {
  const [middle] = pointsOf(part);
  const covers = middle ? suspects(layout, part.box, middle) : [];
  if (covers.length === 0) return false;
  // An animation has them take the pointer with no change to the document.
  const hittable = [part.box, ...covers].map(({ element }) =>
    element.animate({ pointerEvents: ["auto", "auto"] }, { duration: Infinity }),
  );
  try {
    return inView(part, () => pointsOf(part).every((at) => covers.some((cover) => isAbove(cover, part.box, at))));
  } finally {
    for (const animation of hittable) animation.cancel();
  }
}

/** How a text stands in this document, as of the last look. */
function sightOf(text: string): "missing" | "covered" | "shown" {
  const layout = lastLook()?.layout;
  let count = 0;
  for (const parts of layout ? showingsOf(text, layout, shadowOf) : []) {
    if (++count > MAX_SHOWINGS || !parts.every((part) => isCovered(layout!, part))) return "shown";
  }
  return count > 0 ? "covered" : "missing";
}

function isFrameCovered(id: number): boolean {
  const layout = lastLook()?.layout;
  const box = layout?.boxes.find(({ tag, element }) => tag.endsWith("frame") && idOf(element) === id);
  return !!box && isCovered(layout!, { box, drawn: box.element });
}

Object.assign(jink, { sightOf, isFrameCovered });
