// Reads lists. It joins the observer in its isolated world when the first one is asked for.

import { line } from "../observer/text";
import { type Cell, Cells, isSponsored } from "./cells";
import { findList, headingOver, isNamed, type List, type Wish } from "./find";
import { emptyNotice, promiseOf } from "./notices";
import { findPager } from "./pager";
import { gridOf, groupOver, isRow } from "./table";
import { grow, jink, membersOf, type Part } from "./tree";

/** A list with more items than this in the page at once is not one that reuses its elements. */
const RECYCLED_AT_MOST = 400;

/** What has been read of the list in this document, since a wish that had no likeness. */
let read = new WeakSet<Element>();
let lasting: Element[] = [];
let last: Element | undefined;
let lastBatch = "";
let failedAt = -1;
let askedAt = Infinity;
/** Settles once what was last read has been drawn. */
let drawn = Promise.resolve();

new PerformanceObserver((entries) => {
  for (const {
    initiatorType,
    responseStatus,
    name,
    startTime,
  } of entries.getEntries() as PerformanceResourceTiming[]) {
    const own = /^(?:fetch|xmlhttprequest)$/.test(initiatorType) && name.startsWith(location.origin);
    if (own && (responseStatus === 0 || responseStatus === 429 || responseStatus >= 500)) failedAt = startTime;
  }
}).observe({ type: "resource" });

/** A list that only grows is not walked again, but for its last items, which show where it is. */
function survey(wish: Wish): { root: Part; list: List | undefined } | undefined {
  if (lasting.length > 0 && !(lasting[0]!.isConnected && lasting.at(-1)!.isConnected))
    [read, lasting] = [new WeakSet(), []];
  const root = grow(document.documentElement, undefined, read);
  return root && { root, list: findList(root, wish) };
}

const earlier = new WeakMap<Element, { cells: Cell[]; hovered: boolean }>();

/** An item that shows more while the pointer rests on it is still the item that was read. */
function despiteHover({ element }: Part, cells: Cell[]): Cell[] {
  const [was, hovered] = [earlier.get(element), element.matches(":hover")];
  const among = (few: Cell[], all: Cell[]): boolean => few.every(({ text }) => all.some((cell) => cell.text === text));
  if (was && (hovered ? among(was.cells, cells) : was.hovered && among(cells, was.cells))) return was.cells;
  earlier.set(element, { cells, hovered });
  return cells;
}

function itemsOf({ items, columns, sectioned }: List): { cells: Cell[]; sponsored: boolean }[] {
  const grid = columns.length > 0 || isRow(items[0]!) ? gridOf(items, false) : [];
  return items.map((item, y) => {
    const cells = new Cells(item);
    const row = grid[y];
    if (row && columns.length > 0 && row.length <= columns.length && row.length > columns.length / 2) {
      row.forEach((cell, x) => cell && cells.visitColumn(cell, columns[x] ?? ""));
    } else cells.visit(item);
    if (sectioned)
      cells.all.push({
        text: groupOver(item) || headingOver(item),
        path: "section",
        line: -1,
        place: 0,
        label: "section",
      });
    return {
      cells: despiteHover(
        item,
        cells.all.filter((cell) => cell.text),
      ),
      sponsored: isSponsored(item),
    };
  });
}

/** A list that reuses its elements keeps them in any order, and places each itself. */
function inReadingOrder(items: Part[]): Part[] {
  if (!items.every(({ element }) => element.matches("[style*=top],[style*=translate]"))) return items;
  const tops = new Map(items.map((item) => [item, Math.round(item.element.getBoundingClientRect().top)]));
  return items.toSorted((a, b) => tops.get(a)! - tops.get(b)!);
}

const signature = (list: List | undefined): string =>
  list ? JSON.stringify(itemsOf(list).map(({ cells }) => cells.map(({ text }) => text))) : "";

function readList(wish: Wish & { turned: number; grows: boolean }): string {
  if (!wish.grows) [read, lasting] = [new WeakSet(), []];
  const { root, list } = survey(wish) ?? {};
  const failed = failedAt >= askedAt;
  if (!root || !list) return JSON.stringify({ failed, empty: root && emptyNotice(root, []) });
  const pager = findPager(root, list.items, wish.turned);
  const promise = pager ? undefined : promiseOf(list.items);
  list.items = inReadingOrder(list.items);
  const items = itemsOf(list);
  const again = lasting.length > 0 ? list.items.findIndex((item) => item.element === last) + 1 : 0;
  last = list.items.at(-1)!.element;
  if (lasting.length > 0 || list.items.length > RECYCLED_AT_MOST) {
    const done = list.items.splice(0, list.items.length - 3);
    for (const { element } of membersOf(done)) read.add(element);
    if (done.length > 0) lasting = [lasting[0] ?? done[0]!.element, done.at(-1)!.element];
  }
  lastBatch = signature(list);
  drawn = jink.nextFrame();
  const { path, shape, columns, chrome, sectioned, score } = list;
  const likeness = wish.like ?? { path, shape, columns, chrome, sectioned };
  return JSON.stringify({
    items: items.slice(again),
    likeness,
    score,
    named: isNamed(list, wish),
    promise,
    extent: scrollerOf(last).scrollHeight,
    pager,
    failed,
    ...origin(),
  });
}

const origin = () => ({ language: line(document.documentElement.lang), url: location.href });

function scrollerOf(element: Element): Element {
  for (
    let at: Element | null = element;
    at;
    at = at.assignedSlot ?? at.parentElement ?? (at.getRootNode() as ShadowRoot).host ?? null
  ) {
    const scrolls = at.scrollHeight > at.clientHeight + 4 && /auto|scroll/.test(getComputedStyle(at).overflowY);
    if (
      scrolls &&
      at !== element &&
      at !== document.documentElement &&
      (at !== document.body || at.scrollHeight > document.documentElement.scrollHeight)
    )
      return at;
  }
  return document.scrollingElement ?? document.documentElement;
}

/**
 * Scrolls the last item read to the top, or if that is there already a screen further, so that a list which
 * draws only what is in view skips nothing. It then waits up to patience for the list to change.
 */
async function scrollList(wish: Wish, patience: number): Promise<boolean> {
  if (!last) return false;
  // A list loads when its end comes into view, which it notices only if a frame has shown that end out of view.
  await drawn;
  const anchor = last.isConnected ? last : survey(wish)?.list?.items.at(-1)?.element;
  const scroller = scrollerOf(anchor ?? document.body);
  const before = scroller.scrollTop;
  const top = scroller === document.scrollingElement ? 0 : scroller.getBoundingClientRect().top;
  const below = (anchor?.getBoundingClientRect().top ?? 0) - top;
  jink.begin();
  askedAt = performance.now();
  scroller.scrollBy({ top: below > 8 ? below : 0.8 * scroller.clientHeight, behavior: "instant" });
  const moved = Math.abs(scroller.scrollTop - before) >= 1;
  await awaitList(wish, moved ? patience : 0);
  return moved;
}

/** Waits a frame, and then up to patience for the list to differ from what was last read. */
async function awaitList(wish: Wish, patience: number): Promise<void> {
  const deadline = performance.now() + patience;
  do {
    await jink.nextFrame();
  } while (performance.now() < deadline && signature(survey(wish)?.list) === lastBatch);
}

/** Shows the top of a list that draws only what is in view. */
function rewindList(): boolean {
  const scroller = last?.isConnected ? scrollerOf(last) : undefined;
  const moved = !!scroller && scroller.scrollTop > 0;
  scroller?.scrollTo({ top: 0, behavior: "instant" });
  return moved;
}

/** All of the document as one item, for values that stand alone. */
function readWhole(): string {
  const root = grow(document.documentElement, undefined);
  const cells = root && new Cells(root);
  cells?.visit(root!);
  return JSON.stringify({ items: [{ cells: cells?.all ?? [] }], ...origin() });
}

Object.assign(jink, { readList, awaitList, scrollList, rewindList, readWhole });
