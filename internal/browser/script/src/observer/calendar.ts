// Reads a scripted calendar, and says what to click next to get to a date.

import { classOf, idOf } from "./dom";
import { lastLook } from "./drift";
import { announce } from "./fields";
import { type Box, type Layout, textOf } from "./walk";

export interface CalendarStep {
  /** The element to click: the day itself if final, else an arrow. */
  click?: number;
  final?: boolean;
  /** A month or year field was set; look again. */
  turned?: boolean;
  absent?: boolean;
  problem?: string;
}

interface Day {
  box: Box;
  number: number;
}

/** Runs of cells that count from 1 to a month's end. */
function findMonths(layout: Layout): Day[][] {
  const months: Day[][] = [];
  let run: Day[] = [];
  const close = (): void => {
    if (run.length >= 28) months.push(run);
    run = [];
  };
  layout.pieces.forEach((piece, i) => {
    if (!/^\s*\d{1,2}\s*$/.test(piece)) return;
    const day = { box: layout.owners[i]!, number: Number(piece) };
    if (day.number === 1) close();
    if (day.number === run.length + 1) run.push(day);
  });
  close();
  return months;
}

function monthNames(): string[][] {
  const languages = [
    "en",
    ...(/^[a-z]{2,3}(-[A-Z]{2})?$/.test(document.documentElement.lang) ? [document.documentElement.lang] : []),
  ];
  return Array.from({ length: 12 }, (_, month) =>
    languages.flatMap((language) =>
      (["long", "short"] as const).map((style) =>
        new Date(2001, month, 1).toLocaleString(language, { month: style }).toLowerCase().replace(".", ""),
      ),
    ),
  );
}

function monthIn(text: string, names: string[][]): number {
  const words = text.toLowerCase().split(/[^\p{L}]+/u);
  for (const word of words) {
    const month = names.findIndex((spellings) => spellings.includes(word));
    if (month >= 0) return month;
  }
  return -1;
}

function fieldText(field: Element): string {
  return field instanceof HTMLSelectElement
    ? (field.selectedOptions[0]?.label ?? "")
    : (field as HTMLInputElement).value;
}

/** The month on show, counted from year 0, and the box that holds both the days and that caption. */
function captionOf(layout: Layout, days: Day[], names: string[][]): { shown: number; holder: Box } | undefined {
  for (let holder = days[0]!.box.parent; holder; holder = holder.parent) {
    if (holder.end <= days.at(-1)!.box.index) continue;
    const fields = layout.boxes
      .slice(holder.index, days[0]!.box.index)
      .filter((box) => box.seen && (box.tag === "select" || box.tag === "input"));
    const above = layout.pieces.slice(holder.textStart, days[0]!.box.textStart).join(" ");
    const text = `${fields.map((box) => fieldText(box.element)).join(" ")} ${above}`;
    const month = monthIn(text, names);
    const year = /\b(1[89]|2\d)\d\d\b/.exec(text);
    if (month >= 0 && year) return { shown: Number(year[0]) * 12 + month, holder };
  }
  return undefined;
}

/** Sets the calendar's own year or month field, which saves a click for each month. */
function turn(boxes: Box[], year: number, month: number, names: string[][]): boolean {
  for (const { element } of boxes) {
    if (!(element instanceof HTMLSelectElement) && !(element instanceof HTMLInputElement && element.type === "number"))
      continue;
    const text = fieldText(element).trim();
    const isYear = /^\d{4}$/.test(text);
    if (isYear ? Number(text) === year : [-1, month].includes(monthIn(text, names))) continue;
    if (element instanceof HTMLSelectElement) {
      const index = [...element.options].findIndex((option) =>
        isYear ? Number(option.label) === year : monthIn(option.label, names) === month,
      );
      if (index < 0) continue;
      element.selectedIndex = index;
    } else {
      element.value = String(year);
    }
    announce(element);
    element.dispatchEvent(new KeyboardEvent("keyup", { bubbles: true }));
    return true;
  }
  return false;
}

function arrow(layout: Layout, holder: Box, months: number): Box | undefined {
  const wanted = months > 0 ? /next|forward|later|[›>→»]/i : /prev|back|earlier|[‹<←«]/i;
  const says = (box: Box): string =>
    `${box.element.ariaLabel ?? ""} ${box.element.title ?? ""} ${classOf(box.element).replace(/\S*[:[]\S*/g, "")} ${box.element.id} ${textOf(layout, box, " ", 20)}`;
  for (let at: Box | undefined = holder, depth = 0; at && depth < 4; at = at.parent, depth++) {
    const arrows = layout.boxes
      .slice(at.index + 1, at.end)
      .filter(
        (box) =>
          box.seen &&
          !box.parent?.control &&
          box.textEnd - box.textStart < 5 &&
          box.controls === 0 &&
          !/^\d+$/.test(textOf(layout, box)) &&
          wanted.test(says(box)),
      );
    const byYear = (box: Box): boolean => /year|super|double|[«»]|<<|>>/i.test(says(box));
    const found =
      (Math.abs(months) >= 12 && arrows.length > 1 && arrows.find(byYear)) ||
      arrows.find((box) => !byYear(box)) ||
      arrows[0];
    if (found) return found;
  }
  return undefined;
}

/** month counts from 1. fieldId is the date field, whose own calendar is the nearest. */
export function calendarStep(
  fieldId: number,
  year: number,
  month: number,
  day: number,
  mayTurn: boolean,
): CalendarStep {
  const look = lastLook();
  if (!look) return { absent: true };
  const { layout } = look;
  const names = monthNames();
  const field = look.seen.get(fieldId)?.surface.getBoundingClientRect();
  const distance = (days: Day[]): number => {
    const rect = days[0]!.box.element.getBoundingClientRect();
    return field ? Math.hypot(rect.x - field.x, rect.y - field.y) : 0;
  };
  const shown = findMonths(layout)
    .toSorted((a, b) => distance(a) - distance(b))
    .flatMap((days) => {
      const caption = captionOf(layout, days, names);
      return caption ? [{ days, ...caption }] : [];
    });
  const nearest = shown[0];
  if (!nearest) return { absent: true };

  const wanted = year * 12 + month - 1;
  const cell = shown.find((panel) => panel.shown === wanted)?.days[day - 1]?.box;
  if (cell) {
    const off = cell.element.closest(":disabled,[aria-disabled=true],[class*=disabled]:not([class*='disabled:'])");
    return off && nearest.holder.element.contains(off)
      ? { problem: "the calendar does not offer that day" }
      : { click: idOf(cell.element), final: true };
  }
  if (mayTurn && turn(layout.boxes.slice(nearest.holder.index, nearest.holder.end), year, month - 1, names))
    return { turned: true };
  const button = arrow(layout, nearest.holder, wanted - nearest.shown);
  return button ? { click: idOf(button.element) } : { problem: "the calendar does not go to that month" };
}
