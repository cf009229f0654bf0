// Waits for evidence that the page has done what an action asked of it.

import { catchUp, changes, watch } from "./changes";
import { work } from "./hook";

/** A script that changed something this recently is taken to be animating it. */
export const RECENT_MS = 50;
const LOAD_MS = 500;
const RESOURCE_MS = 1000;
const RESTLESS_MS = 250;
const SETTLE_MS = 3500;
/** A longer animation is a timer in disguise, such as a toast's, and is left to run. */
const SKIPPABLE_ANIMATION_MS = 1000;
const MOVES_OR_REVEALS =
  /opacity|transform|translate|scale|height|width|visibility|display|top|left|right|bottom|margin|clip|grid/i;

let sleepers: (() => void)[] = [];
let parsedAt = 0;
let tracked: Document | undefined;
let scrolled = false;
let channel: MessageChannel | undefined;
const yielders: (() => void)[] = [];

/** Ends every pause. */
export function wake(): void {
  const waiting = sleepers;
  sleepers = [];
  for (const resume of waiting) resume();
}

/** Waits for a change, the end of a job, or ms. */
function pause(ms: number): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms);
    sleepers.push(() => (clearTimeout(timer), resolve()));
  });
}

/** Lets the tasks that are already queued run. */
function yieldToPage(): Promise<void> {
  if (!channel) {
    channel = new MessageChannel();
    channel.port1.addEventListener("message", () => yielders.shift()?.());
    channel.port1.start();
  }
  channel.port2.postMessage(0);
  return new Promise((resolve) => yielders.push(resolve));
}

/** Waits for the next frame to be drawn. A frame that is out of sight draws none, hence the timer. */
export function nextFrame(): Promise<void> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => resolve(yieldToPage()));
    setTimeout(resolve, 100);
  });
}

/** Scroll listeners and intersection observers run with the next frame. */
export function noteScroll(): void {
  scrolled = true;
}

/** Jumps short transitions to their end. It reports whether there was one. */
export function skipAnimations(root: Document | ShadowRoot): boolean {
  let skipped = false;
  for (const animation of root.getAnimations()) {
    const effect = animation.effect as KeyframeEffect | null;
    if (animation.playState !== "running" || !effect || animation.playbackRate === 0) continue;
    if (!(Number(effect.getComputedTiming().endTime) <= SKIPPABLE_ANIMATION_MS)) continue;
    if (!effect.getKeyframes().some((frame) => Object.keys(frame).some((key) => MOVES_OR_REVEALS.test(key)))) continue;
    animation.finish();
    skipped = true;
  }
  return skipped;
}

/**
 * Ends a view transition, during which the page takes no pointer. One that is skipped before it is ready
 * fails the page's own promises, so that is waited for, as is the change that it is about.
 */
export async function endViewTransition(): Promise<void> {
  const transition = document.activeViewTransition;
  if (!transition) return;
  await Promise.race([transition.ready.catch(() => {}), new Promise((resolve) => setTimeout(resolve, SETTLE_MS))]);
  transition.skipTransition();
}

let optOut: CSSStyleSheet | undefined;

/**
 * A view transition to the next page holds that back about 300 ms while this one is pictured. Skipping it
 * would log an error as the page's own, so the page is made to ask for none.
 */
function optOutOfTransition(): void {
  if (optOut && document.adoptedStyleSheets.includes(optOut)) return;
  optOut = new CSSStyleSheet();
  optOut.replaceSync("@view-transition { navigation: none }");
  document.adoptedStyleSheets.push(optOut);
  // The rule counts once styles have been worked out.
  document.documentElement.checkVisibility();
}

async function loaded(): Promise<void> {
  trackLoading();
  const since = performance.now();
  const parsing = (): boolean =>
    document.readyState === "loading" || (document.readyState === "interactive" && parsedAt === 0);
  while (parsing() && performance.now() - since < 3 * SETTLE_MS) await pause(100);
  watch(document);
  while (document.readyState !== "complete" && performance.now() < parsedAt + LOAD_MS)
    await pause(parsedAt + LOAD_MS - performance.now());
}

export function trackLoading(): void {
  if (tracked === document) return;
  tracked = document;
  // Deferred scripts run between readyState "interactive" and this event.
  window.addEventListener("DOMContentLoaded", () => ((parsedAt = performance.now()), wake()));
  window.addEventListener("load", wake);
  window.addEventListener("pagereveal", endViewTransition);
  window.navigation?.addEventListener(
    "navigate",
    ({ destination }) => destination.sameDocument || optOutOfTransition(),
  );
  parsedAt = document.readyState === "loading" ? 0 : performance.now();
}

function resourceWaitMs(): number {
  let until = 0;
  for (const since of changes.loading.values()) until = Math.max(until, since + RESOURCE_MS);
  return until - performance.now();
}

/** Whether the markup asks for another page to be loaded soon. */
export function willRefresh(): boolean {
  const refresh = document.querySelector<HTMLMetaElement>("meta[http-equiv=refresh i][content*=url i]:not(noscript *)");
  return !!refresh && 1000 * parseFloat(refresh.content) <= SETTLE_MS && performance.now() < parsedAt + 2 * SETTLE_MS;
}

/** Whether one of the site's own scripts is still on its way, which may yet redraw or reset a form. */
export function awaitsScript(): boolean {
  const now = performance.now();
  const added = [...changes.loading].filter(([, since]) => now < since + SETTLE_MS).map(([node]) => node);
  const early = document.readyState !== "complete" && now < parsedAt + SETTLE_MS ? [...document.scripts] : [];
  const unfetched = (script: HTMLScriptElement): boolean =>
    added.includes(script) || performance.getEntriesByName(script.src).length === 0;
  return [...added, ...early].some(
    (node) =>
      node instanceof HTMLScriptElement &&
      !node.noModule &&
      node.src.startsWith(location.origin + "/") &&
      unfetched(node),
  );
}

/** Whether anything that the action started is still out. */
export function isPending(pendingMs = work().pendingMs): boolean {
  const loading = document.readyState !== "complete" && performance.now() < parsedAt + SETTLE_MS;
  return loading || willRefresh() || awaitsScript() || pendingMs > 0 || resourceWaitMs() > 0;
}

/** Waits for the load, short timers, young requests and transitions. An idle page costs one task. */
export async function settle(roots: () => (Document | ShadowRoot)[]): Promise<void> {
  await loaded();
  const deadline = performance.now() + SETTLE_MS;
  let restlessSince = performance.now();
  let frames = 0;
  while (performance.now() < deadline) {
    const before = work().activity + changes.count;
    await yieldToPage();
    catchUp();
    const now = work();
    const waitMs = Math.max(now.waitMs, resourceWaitMs(), changes.animatedAt + RECENT_MS - performance.now());
    if (waitMs > 0) {
      await pause(Math.min(waitMs, deadline - performance.now()));
      restlessSince = performance.now();
    } else if (now.activity + changes.count !== before && performance.now() - restlessSince < RESTLESS_MS) {
      continue;
    } else if (document.activeViewTransition && frames++ < 3) {
      await endViewTransition();
    } else if (frames++ < 3 && (roots().filter(skipAnimations).length > 0 || scrolled)) {
      scrolled = false;
      await nextFrame();
    } else {
      return;
    }
  }
}

/** Waits until the page changes or ms pass, or with whilePending until nothing is out any more. */
export async function awaitChange(since: number, ms: number, whilePending: boolean): Promise<void> {
  const deadline = performance.now() + ms;
  const count = (): number => (whilePending ? changes.count : changes.any);
  const start = whilePending ? since : count();
  while (
    count() === start &&
    changes.count === since &&
    performance.now() < deadline &&
    (!whilePending || isPending())
  ) {
    await pause(Math.min(100, deadline - performance.now()));
  }
}
