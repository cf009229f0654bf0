// Finds text that is laid out but cannot be read.

import type { Box } from "./walk";

const CLEAR = "rgba(0, 0, 0, 0)";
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
      [...(element.parentElement?.children ?? [])].slice(0, 8).some(layered)
    )
      return true;
  }
  return false;
}

/** Whether the box's own text is too small, too faint or too far away to read. */
export function blendsIn(box: Box, style: CSSStyleDeclaration): boolean {
  if (parseFloat(style.fontSize) < 4) return true;
  if (box.block && (parseFloat(style.textIndent) < -900 || parseFloat(style.opacity) < 0.05)) return true;
  if (box.block && (style.transform.startsWith("matrix(0, 0, 0, 0,") || /^inset\((50|100)%\)$/.test(style.clipPath)))
    return true;
  if (box.element instanceof SVGElement) return false;
  const color = style.color;
  if (color.endsWith(", 0)") && color.startsWith("rgba")) return style.backgroundClip !== "text" && !overPicture(box);
  return alike(color, background(box)) && style.textShadow === "none" && !overPicture(box);
}
