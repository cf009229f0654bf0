// Finds what floats above the page, and which controls it is in the way of.

import { elementAt, holds, idOf } from "./dom";
import { placeOf } from "./gather";
import { Trait } from "./roles";
import type { Seen } from "./snapshot";
import { FRAME_ROLE, type Overlay } from "./types";
import { type Box, hasClass, type Layout, textOf } from "./walk";

const MAX_HIT_TESTS = 300;

interface Layer {
  box: Box;
  rect: DOMRect;
}

function fillsViewport(rect: DOMRect): boolean {
  return rect.width >= 0.9 * innerWidth && rect.height >= 0.9 * innerHeight;
}

/** Whether a fixed box is the page's own furniture: a header, a side bar or the app's shell. */
function isFurniture({ box, rect }: Layer, seen: Seen[]): boolean {
  if (
    box.traits & (Trait.Dialog | Trait.PopUp) ||
    hasClass(box, /cookie|consent/i) ||
    /cookie|consent/i.test(box.element.id)
  )
    return false;
  if (
    box.landmark === "navigation" ||
    (box.landmark && box.landmark !== box.parent?.landmark && box.landmark !== "complementary")
  )
    return true;
  if (fillsViewport(rect))
    return (
      seen.every((entry) => holds(box.element, entry.box.element)) &&
      box.controls > 0 &&
      !!box.element.querySelector("main,nav,[role=main]")
    );
  const header = rect.top <= 0 && rect.width >= 0.7 * innerWidth && rect.height < 0.3 * innerHeight;
  const sideBar = rect.height >= 0.8 * innerHeight && rect.width < 0.35 * innerWidth && rect.left <= 0;
  return (header || sideBar) && !/cookie/i.test(box.element.textContent);
}

/** What the pointer would meet instead of the control, if anything. */
function coverOf(entry: Seen): Element | null {
  const rect = placeOf(entry);
  const x = (Math.max(rect.left, 0) + Math.min(rect.right, innerWidth)) / 2;
  const y = (Math.max(rect.top, 0) + Math.min(rect.bottom, innerHeight)) / 2;
  const hit = elementAt(x, y);
  return hit && holds(entry.surface, hit) ? null : hit;
}

/** Lists the overlays, topmost last, and sets each control's overlay and coveredBy. */
export function findOverlays(layout: Layout, seen: Seen[]): Overlay[] {
  const floating = layout.boxes
    .filter((box) => box.layer === box && (box.seen || box.controls > 0))
    .map((box) => ({ box, rect: box.element.getBoundingClientRect() }))
    .filter((layer) => !isFurniture(layer, seen));
  if (floating.length === 0) return [];

  const members = Map.groupBy(seen, (entry) => entry.box.layer);
  const inner = (layer: Layer): Seen[] => members.get(layer.box) ?? [];
  const wraps = (layer: Layer): boolean =>
    floating.some((other) => other.box.index > layer.box.index && other.box.index < layer.box.end);
  const reachable = (layer: Layer): boolean =>
    inner(layer)
      .slice(0, 5)
      .some((entry) => !entry.control.offscreen && !coverOf(entry));
  const operable = (layer: Layer): boolean =>
    inner(layer).some((entry) => entry.role !== "region" && entry.box !== layer.box);
  const worded = (layer: Layer): boolean =>
    textOf(layout, layer.box) !== "" || inner(layer).some((entry) => entry.role === FRAME_ROLE);
  const shown = floating
    .filter((layer) =>
      operable(layer)
        ? worded(layer) || layer.box.traits & (Trait.Dialog | Trait.PopUp)
        : !wraps(layer) && worded(layer) && (layer.box.traits & Trait.Dialog || fillsViewport(layer.rect)),
    )
    .toSorted((a, b) => Number(reachable(a)) - Number(reachable(b)));

  const backdrop = findBackdrop(layout);
  const within = shown.some(reachable) ? shown.filter((layer) => reachable(layer) || !operable(layer)) : shown;
  const declared = within.findLast(
    (layer) =>
      layer.box.element.matches(":modal") || (layer.box.element.ariaModal === "true" && !showsPageThrough(layer, seen)),
  );
  let modal =
    declared ??
    (backdrop &&
      within.findLast(
        (layer) =>
          layer.box.traits & Trait.Dialog ||
          layer.box === backdrop ||
          holds(layer.box.element, elementAt(innerWidth / 2, innerHeight / 2)),
      ));
  if (backdrop) modal ??= shown.at(-1);
  // Some menus shut the page off with no sheet over it.
  if (document.body && getComputedStyle(document.body).pointerEvents === "none") modal ??= shown.findLast(reachable);
  if (backdrop && !modal) shown.push((modal = { box: backdrop, rect: backdrop.element.getBoundingClientRect() }));

  let hitTests = 0;
  for (const entry of seen) {
    const own = shown.find((layer) => layer.box === entry.box.layer);
    if (own) entry.control.overlay = idOf(own.box.element);
    if (own && own === (modal ?? shown.at(-1))) continue;
    const near = modal
      ? [modal]
      : shown.filter((layer) => layer !== own && !entry.control.offscreen && overlap(layer.rect, placeOf(entry)));
    if (near.length === 0) continue;
    // A list that a modal's field opened may lie outside the modal, yet above it.
    const testable = !entry.control.offscreen && hitTests++ < MAX_HIT_TESTS;
    const hit = testable ? coverOf(entry) : null;
    const cover = modal
      ? (!testable && entry.role !== "option") || hit
        ? modal
        : undefined
      : near.find((layer) => holds(layer.box.element, hit));
    if (cover) entry.control.coveredBy = idOf(cover.box.element);
  }
  return shown.map((layer) => ({
    id: idOf(layer.box.element),
    text: textOf(layout, layer.box, " ", 600),
    ...(layer === modal && { modal: true }),
  }));
}

/** Banners often claim aria-modal while the page stays usable. */
function showsPageThrough(layer: Layer, seen: Seen[]): boolean {
  const outside = seen.filter(
    (entry) =>
      !entry.box.layer && !entry.control.offscreen && entry.role !== "option" && !overlap(layer.rect, placeOf(entry)),
  );
  return outside.length > 0 && outside.slice(0, 3).every((entry) => !coverOf(entry));
}

/** The fixed sheet, if any, that takes the pointer all over the viewport and hides other content. */
function findBackdrop(layout: Layout): Box | undefined {
  const hits = [0.03, 0.97].flatMap((x) => [0.3, 0.7].map((y) => elementAt(x * innerWidth, y * innerHeight)));
  const all = layout.boxes[0]!.controls;
  return layout.boxes.findLast(
    (box) =>
      box.traits & Trait.Fixed &&
      (box.controls < all || box.traits & Trait.PopUp) &&
      fillsViewport(box.element.getBoundingClientRect()) &&
      hits.filter((hit) => holds(box.element, hit)).length >= 2 &&
      !box.element.querySelector("main"),
  )?.layer;
}

function overlap(a: DOMRect, b: DOMRect): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}
