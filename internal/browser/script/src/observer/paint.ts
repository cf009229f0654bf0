// Finds text that is laid out but cannot be read.

import type { Box } from "./walk";

const CLEAR = "rgba(0, 0, 0, 0)";
const FAINT = 0.05;
const NO_AREA = /^(inset\((50|100)%|(circle|ellipse)\(0(px|%)?[ )])/;
const backgrounds = new WeakMap<Box, string>();

/** The colour behind the box, or "" where that is a picture. */
function background(box: Box | undefined): string {
  if (!box)
    return getComputedStyle(document.documentElement).colorScheme.includes("dark") || window !== top
      ? ""
      : "rgb(255, 255, 255)";
  let color = backgrounds.get(box);
  if (color === undefined) {
    const style = getComputedStyle(box.element);
    color = style.backgroundColor;
    if (box.block && style.backgroundImage !== "none") color = "";
    else if (color === CLEAR) color = background(box.parent);
    backgrounds.set(box, color);
  }
  return color;
}

const likeness = new Map<string, boolean>();

function alike(first: string, second: string): boolean {
  let same = likeness.get(first + second);
  if (same === undefined) {
    const [a, b] = [first, second].map((color) =>
      color.startsWith("rgb(") ? color.match(/\d+/g)!.map(Number) : undefined,
    );
    same = !!a && !!b && a.every((channel, i) => Math.abs(channel - b[i]!) < 8);
    likeness.set(first + second, same);
  }
  return same;
}

/** Whether something other than a background colour may be painted behind the box. */
function overPicture(box: Box): boolean {
  for (let at: Box | undefined = box, depth = 0; at && at.tag !== "body" && depth < 4; at = at.parent, depth++) {
    const { element } = at;
    if (
      getComputedStyle(element).backgroundImage !== "none" ||
      getComputedStyle(element, "::before").content !== "none"
    )
      return true;
    const layered = (sibling: Element): boolean =>
      sibling !== element &&
      (getComputedStyle(sibling).position === "absolute" || sibling.matches("img,picture,video,canvas,svg"));
    if (
      getComputedStyle(element).position !== "static" &&
      [...(element.parentElement?.querySelectorAll(":scope > :nth-child(-n + 8)") ?? [])].some(layered)
    )
      return true;
  }
  return false;
}

/** Whether an effect on the box leaves nothing of it, or of what it holds, to see. */
function isErased(box: Box | undefined): boolean {
  if (!box) return false;
  const { erased } = box.kind;
  if (box.erased === undefined && erased.known === undefined) {
    const style = getComputedStyle(box.element);
    box.erased = erased.note(
      parseFloat(style.opacity) < FAINT ||
        style.filter.includes("opacity(0)") ||
        NO_AREA.test(style.clipPath) ||
        (box.block && (style.transform.startsWith("matrix(0, 0, 0, 0,") || style.contentVisibility === "hidden")),
    );
  }
  return (box.erased ?? erased.known!) || isErased(box.parent);
}

/** Whether the box's own text is too small, too faint or too far away to read. */
export function blendsIn(box: Box): boolean {
  const style = getComputedStyle(box.element);
  if (parseFloat(style.fontSize) < 4 || (box.block && parseFloat(style.textIndent) < -900) || isErased(box))
    return true;
  if (box.element instanceof SVGElement) return false;
  const color = style.webkitTextFillColor;
  const faint = color.startsWith("rgba(") && parseFloat(color.slice(color.lastIndexOf(",") + 1)) < FAINT;
  if (faint) return style.backgroundClip !== "text" && !overPicture(box);
  return alike(color, background(box)) && style.textShadow === "none" && !overPicture(box);
}
