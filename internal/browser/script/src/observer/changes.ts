// Watches the DOM: what changed since the last look, and what changes by itself.

import { ask } from "./hook";

const OPTIONS = { subtree: true, childList: true, characterData: true, attributes: true };
const MAX_TOUCHED = 200;

const watched = new WeakSet<Node>();
const rewrites = new WeakMap<Node, { action: number; count: number }>();
/** Elements that change by themselves, such as clocks and carousels. */
export const ticking = new WeakSet<Node>();
export const changes = {
  /** Counts the changes that are not ambient. */
  count: 0,
  /** Counts every change. */
  any: 0,
  anyTicking: false,
  /** When a loop that the action started last changed something, and when any script last moved something. */
  animatedAt: -Infinity,
  movedAt: -Infinity,
  /** The nodes whose content or meaning changed since the last look, or null if too many did. */
  touched: [] as Node[] | null,
  /** Scripts and style sheets that were added and have not loaded. */
  loading: new Map<Node, number>(),
};
let action = 0;
let notify = (): void => {};
let observer: MutationObserver;

export function onChange(callback: () => void): void {
  notify = callback;
}

export function noteAction(): void {
  action++;
}

export function watch(root: Document | ShadowRoot): void {
  if (watched.has(root)) return;
  watched.add(root);
  (observer ??= new MutationObserver(record)).observe(root, OPTIONS);
}

/** Takes in the changes that have not been delivered yet. */
export function catchUp(): void {
  const records = observer?.takeRecords();
  if (records?.length) record(records);
}

function record(records: MutationRecord[]): void {
  const cause = ask("cause");
  const ambient = cause === "ambient";
  if (cause === "animation") changes.animatedAt = performance.now();
  const batch = new Set<Node>();
  for (const change of records) {
    const node = change.type === "characterData" ? change.target.parentNode : change.target;
    if (!node) continue;
    const looks = change.attributeName === "class" || change.attributeName === "style";
    if (cause && change.attributeName === "style") changes.movedAt = performance.now();
    if (!looks && changes.touched && changes.touched.push(node) > MAX_TOUCHED) changes.touched = null;
    for (const added of change.addedNodes) noteResource(added);
    if (batch.has(node)) continue;
    batch.add(node);
    const textOnly = change.type !== "attributes" && (node as Element).childElementCount === 0;
    const repeats = countRewrite(node);
    if (ambient ? textOnly || looks || repeats > 1 : textOnly && repeats > 3) {
      ticking.add(node);
      changes.anyTicking = true;
    } else {
      ticking.delete(node);
      changes.count++;
    }
  }
  changes.any++;
  notify();
}

/** How often the node changed with no action in between. */
function countRewrite(node: Node): number {
  let seen = rewrites.get(node);
  if (seen?.action !== action) rewrites.set(node, (seen = { action, count: 0 }));
  return ++seen.count;
}

function noteResource(node: Node): void {
  if (
    !(node instanceof HTMLScriptElement && node.src) &&
    !(node instanceof HTMLLinkElement && (node.rel === "stylesheet" || node.rel === "modulepreload"))
  )
    return;
  changes.loading.set(node, performance.now());
  const done = (): void => {
    changes.loading.delete(node);
    notify();
  };
  node.addEventListener("load", done);
  node.addEventListener("error", done);
}
