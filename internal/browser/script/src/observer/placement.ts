// What an element's position and overflow say about it.

import { inViewport, rectOf, viewport } from "./dom";
import type { Flow } from "./kinds";
import { Trait } from "./roles";
import type { Box } from "./walk";

export const TINY = 4;
const POP_UP_ID = /(^|[-_])(modal|pop-?up|dialog)$/i;

/** Whether the box lies in a row of a long list that is below the viewport. One measure then serves the whole row. */
export function isFar(box: Box, { position, block, row }: Flow): boolean {
  if (position === "fixed" || position === "absolute" || box.kind.flow.known === undefined) return false;
  const { parent } = box;
  if (!parent || parent.far) return !!parent;
  if (!block || parent.kind.flow.known !== undefined) return false;
  // A table's rows only go down.
  if (row && parent.endsFar) return true;
  const far = rectOf(box).top > viewport.height;
  parent.endsFar = far && row;
  return far;
}

/** Whether the box is too small to see or point at. */
export function isTiny(box: Box): boolean {
  const { tiny } = box.kind;
  return (box.far ? tiny.known : undefined) ?? tiny.note(rectOf(box).width <= TINY || rectOf(box).height <= TINY);
}

export function placement(box: Box, { position, overflow }: Flow): number {
  const { element, tag } = box;
  const floats = position === "fixed" || position === "absolute";
  if (!floats && overflow === "visible") return 0;
  // The root's overflow, or else the body's, is the viewport's.
  if (tag === "html" || (tag === "body" && getComputedStyle(document.documentElement).overflowY === "visible"))
    return 0;

  let traits = 0;
  if (
    position === "fixed" ||
    (floats && (box.traits & Trait.PopUp || POP_UP_ID.test(element.getAttribute("id") ?? "")))
  )
    traits |= Trait.Fixed;
  if ((overflow === "auto" || overflow === "scroll") && element.scrollHeight > element.clientHeight + 8)
    traits |= Trait.Scrolls;
  if (!floats && !isTiny(box)) return traits;
  const rect = rectOf(box);
  const squeezed =
    overflow !== "visible" &&
    (rect.width <= 1 || rect.height <= 1) &&
    !element.querySelector("dialog[open],[role=dialog]");
  return squeezed || (floats && (isOutside(box, position) || isMasked(element))) ? traits | Trait.Clipped : traits;
}

/** Whether no scrolling would bring the box into view. */
function isOutside(box: Box, position: string): boolean {
  const rect = rectOf(box);
  if (rect.width === 0 || rect.height === 0 || inViewport(rect)) return false;
  if (position === "fixed") return true;
  for (let at = box.parent; at && at.tag !== "html"; at = at.parent)
    if (at.traits & Trait.Scrolls || at.element.scrollLeft !== 0) return false;
  const width = document.documentElement.scrollWidth;
  const left = (document.dir === "rtl" ? viewport.width - width : 0) - scrollX;
  return rect.bottom + scrollY <= 0 || rect.right <= left || rect.left >= left + width;
}

function isMasked(element: Element): boolean {
  const style = getComputedStyle(element);
  return /^rect\(([01]px,? ?){4}\)$/.test(style.clip) || /^inset\((50|100)%\)$/.test(style.clipPath);
}
