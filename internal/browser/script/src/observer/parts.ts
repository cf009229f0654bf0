// Fields that are drawn as several boxes but hold one value.

import { rectOf } from "./dom";
import type { Found } from "./gather";
import type { Labels } from "./names";
import { attribute, type Box, type Layout, textOf } from "./walk";

const MIN_CODE = 4;
const MAX_PART = 4;

/** The parts of a date field that is drawn as three spin buttons. */
export function dateSegments(box: Box): HTMLElement[] | undefined {
  const parts = box.end - box.index < 40 ? [...box.element.querySelectorAll<HTMLElement>("[role=spinbutton]")] : [];
  return parts.length === 3 && new Set(parts.map(segmentFormat).filter(Boolean)).size === 3 ? parts : undefined;
}

/** "DD", "MM" or "YYYY", by the segment's range, which unlike its label is the same in every language. */
export function segmentFormat(part: HTMLElement): string {
  const most = Number(part.ariaValueMax);
  return most === 12 ? "MM" : most >= 28 && most <= 31 ? "DD" : most > 1000 ? "YYYY" : "";
}

/** How many characters an input takes as part of a value, or 0 if it is a field by itself. */
function sizeOf({ box, role }: Found): number {
  if (box.tag !== "input" || box.parent?.tag === "td" || (role !== "textbox" && role !== "spinbutton")) return 0;
  const limit = Number(attribute(box, "maxlength"));
  if (limit > 0 && limit <= MAX_PART) return limit;
  // A code's boxes may have no limit, or one that lets the whole code be pasted.
  const { width, height } = rectOf(box);
  return width < 72 && width < 1.8 * height + 8 ? 1 : 0;
}

/** Makes one control of each one-time code, and of each number that is split over unlabelled boxes. */
export function joinParts(layout: Layout, all: Found[], labels: Labels): Found[] {
  const kept: Found[] = [];
  for (let i = 0; i < all.length;) {
    const first = all[i]!;
    const code = sizeOf(first) === 1;
    const follows = (entry: Found): boolean => {
      const { box } = entry;
      const named =
        labels.of(box.element).length > 0 || box.kind.hasAria || /[a-z]/i.test(attribute(box, "placeholder") ?? "");
      const between = textOf(layout, { textStart: first.box.textEnd, textEnd: box.textStart });
      return (
        (code ? sizeOf(entry) === 1 : sizeOf(entry) > 1 && !named) &&
        Math.abs(rectOf(box).top - rectOf(first.box).top) < 8 &&
        !/[\p{L}\p{N}/:]/u.test(between)
      );
    };
    let end = i + 1;
    if (sizeOf(first) > 0) while (end < all.length && follows(all[end]!)) end++;
    if (end - i >= (code ? MIN_CODE : 2)) {
      first.parts = all.slice(i, end).map((entry) => entry.box.element);
      first.sizes = all.slice(i, end).map(sizeOf);
    } else {
      end = i + 1;
    }
    kept.push(first);
    i = end;
  }
  return kept;
}
