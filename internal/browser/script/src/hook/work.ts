// Tracks the timers and requests that an action starts, and tells them from the
// page's ambient work: clocks, polls, carousels and standing connections.

import type { Cause, Work } from "../mailbox";
import { apply, wrap } from "./wrap";

const FRAME_MS = 17;
const SHORT_TIMER_MS = 60;
const LONGEST_TIMER_MS = 3500;
const ANIMATION_MS = 700;
/** How long a request is waited for, and how long it then counts as pending. */
const LOAD_REQUEST_MS = [500, 5000] as const;
const READ_REQUEST_MS = [1000, 8000] as const;
const WRITE_REQUEST_MS = [3000, 30000] as const;
/** Timers may fire this late on a busy machine. */
const LATENESS_MS = 2000;

/** What a callback's source says when it will go to another page, or add to this one. Most other timers hide a message. */
const LEAVES = /location(\.href)? ?=[^=]|location\.(assign|replace|reload)\(|(navigate|submit|router\.push)\(/i;
const DRAWS =
  /innerHTML ?\+?= ?(?!''|"")[^= ]|(append|appendChild|insertAdjacent\w+|replaceChildren|showModal|fetch|render\w*)\(|(hidden|disabled) ?= ?(false|!1)/;

interface Job {
  waitUntil: number;
  pendingUntil: number;
  promisingUntil?: number;
  /** Set for a request. */
  habit?: Habit;
}

/** Work of one kind: the same callback and delay, or the same endpoint. */
interface Habit {
  born: number;
  /** The action during which it last ended. */
  endedIn: number;
  /** How often it began again with no action in between. */
  repeats: number;
}

const now = performance.now.bind(performance);
const microtask = queueMicrotask.bind(window);
const jobs = new Map<unknown, Job>();
const habits = new Map<string, Habit>();
const standing = new Set<unknown>();
let action = 0;
let actionAt = 0;
let activity = 0;
let ambient = 0;
let ambientAt = -Infinity;
let animation = 0;
let wrote = 0;
let accepted = false;
let notify = (): void => {};

export function begin(): null {
  action++;
  actionAt = now();
  wrote = 0;
  accepted = false;
  // A request that outlasts a whole decision is a long poll.
  for (const [id, job] of jobs) {
    if (job.habit && job.waitUntil < actionAt) {
      job.habit.repeats = 2;
      jobs.delete(id);
      standing.add(id);
    }
  }
  return null;
}

export function work(): Work {
  const at = now();
  let waitUntil = at;
  let pendingUntil = at;
  let promising = false;
  for (const job of jobs.values()) {
    waitUntil = Math.max(waitUntil, job.waitUntil);
    pendingUntil = Math.max(pendingUntil, job.pendingUntil);
    promising ||= (job.promisingUntil ?? 0) > at;
  }
  return {
    waitMs: waitUntil - at,
    pendingMs: pendingUntil - at,
    promising,
    activity,
    live: standing.size > 0 || at - ambientAt < LONGEST_TIMER_MS,
    wrote,
    accepted,
  };
}

export function cause(): Cause {
  return ambient > 0 ? "ambient" : animation > 0 ? "animation" : "";
}

/** Calls back after the promise reactions and mutation observers that follow the running task. */
function afterTask(callback: () => void): void {
  let turns = 12;
  const turn = (): void => (turns-- > 0 ? microtask(turn) : callback());
  microtask(turn);
}

function enterAmbient(): void {
  ambient++;
  ambientAt = now();
  afterTask(() => ambient--);
}

function enterAnimation(): void {
  animation++;
  afterTask(() => animation--);
}

function habitOf(key: string): Habit {
  let habit = habits.get(key);
  if (!habit) {
    if (habits.size > 2000) habits.clear();
    habits.set(key, (habit = { born: now(), endedIn: -1, repeats: 0 }));
  }
  if (window.event?.isTrusted && window.event instanceof UIEvent) {
    habit.repeats = 0;
    habit.born = now();
  } else if (habit.endedIn === action) {
    habit.repeats++;
  }
  return habit;
}

function end(id: unknown): void {
  standing.delete(id);
  if (jobs.delete(id)) notify();
}

function trackTimers(set: string, clear: string, kind: "once" | "interval" | "frame"): void {
  // Timeouts and intervals share their ids; frames have their own.
  const jobId = (id: number): number => (kind === "frame" ? -id : id);
  wrap(window, set, (native, self, args) => {
    const callback: unknown = args[0];
    const delay = kind === "frame" ? FRAME_MS : Number(args[1]) || 0;
    if (typeof callback !== "function") return apply(native, self, args);
    const source = apply(Function.prototype.toString, callback, []).slice(0, 600);
    const habit = habitOf(delay + source);
    const repeating = kind === "interval" || habit.repeats > 1;
    const inherited = ambient > 0;
    const fast = delay <= SHORT_TIMER_MS;
    // A repeating timer is the action's doing only if the action started it, and only for a while.
    const youngUntil = action > 0 && habit.born >= actionAt ? actionAt + (fast ? ANIMATION_MS : LONGEST_TIMER_MS) : 0;
    args[0] = function (this: unknown, ...params: unknown[]): unknown {
      const repeats = habit.repeats;
      habit.endedIn = action;
      if (inherited || (repeating && now() > youngUntil)) enterAmbient();
      else if (fast && (repeating || repeats > 0)) enterAnimation();
      else activity++;
      try {
        return apply(callback, this, params);
      } finally {
        if (habit.repeats > repeats && !fast) enterAmbient();
        if (kind !== "interval") end(id);
        else if (fast && jobs.delete(id)) notify();
      }
    };
    const handle = apply(native, self, args) as number;
    const id = jobId(handle);
    const due = now() + delay + LATENESS_MS;
    let job: Job | undefined;
    if (repeating) job = fast ? undefined : { waitUntil: 0, pendingUntil: youngUntil };
    else if (!inherited)
      job = {
        waitUntil: fast ? due : 0,
        pendingUntil: due,
        promisingUntil: LEAVES.test(source) || (action > 0 && DRAWS.test(source)) ? due : 0,
      };
    // An interval as fast as the frames is an animation, whose first step shows whether it moves anything.
    if (kind === "interval" && delay <= FRAME_MS && youngUntil > now()) job = { waitUntil: due, pendingUntil: 0 };
    if (job && delay <= LONGEST_TIMER_MS) jobs.set(id, job);
    if (kind === "interval" && delay <= LONGEST_TIMER_MS) standing.add(id);
    return handle;
  });
  wrap(window, clear, (native, self, args) => {
    end(jobId(args[0] as number));
    return apply(native, self, args);
  });
}

/** Starts tracking a request. The result ends it, with its status or -1. */
function request(method: string, url: string, body: unknown): (status: number) => void {
  const writes = !/^(get|head)$/i.test(method);
  const habit = habitOf(method + url.replace(/\d+/g, "") + (typeof body === "string" ? body.length : ""));
  const own = ambient === 0 && habit.repeats < 2;
  const id = {};
  if (own) {
    const [wait, pending] = action === 0 ? LOAD_REQUEST_MS : writes ? WRITE_REQUEST_MS : READ_REQUEST_MS;
    jobs.set(id, {
      waitUntil: now() + wait,
      pendingUntil: now() + pending,
      promisingUntil: action > 0 ? now() + LONGEST_TIMER_MS : 0,
      habit,
    });
  } else {
    standing.add(id);
  }
  return (status) => {
    habit.endedIn = action;
    if (!jobs.has(id)) enterAmbient();
    // What another site answers, an analytics service say, tells nothing about the action.
    else if (writes && URL.parse(url, location.href)?.hostname === location.hostname) wrote = status;
    accepted ||= wrote > 0 && wrote < 400;
    activity++;
    end(id);
  };
}

function trackRequests(): void {
  wrap(window, "fetch", (native, self, args) => {
    const [input, init] = args as [RequestInfo | URL, RequestInit | undefined];
    const given = input instanceof Request ? input : undefined;
    const finish = request(init?.method ?? given?.method ?? "GET", given?.url ?? String(input), init?.body);
    return settled(apply(native, self, args) as Promise<Response>, (response) => finish(response?.status ?? -1));
  });
  for (const read of ["json", "text", "blob", "arrayBuffer"]) {
    wrap(Response.prototype, read, (native, self, args) => {
      const finish = request("GET", (self as Response).url + read, null);
      return settled(apply(native, self, args) as Promise<unknown>, () => finish(0));
    });
  }
  const opened = new WeakMap<XMLHttpRequest, [string, string]>();
  wrap(XMLHttpRequest.prototype, "open", (native, self, args) => {
    opened.set(self as XMLHttpRequest, [String(args[0]), String(args[1])]);
    return apply(native, self, args);
  });
  wrap(XMLHttpRequest.prototype, "send", (native, self, args) => {
    const xhr = self as XMLHttpRequest;
    const [method, url] = opened.get(xhr) ?? ["GET", ""];
    const finish = request(method, url, args[0]);
    xhr.addEventListener("loadend", () => finish(xhr.status || -1), { once: true });
    return apply(native, self, args);
  });
}

/** Calls back when the promise settles, leaving a rejection for the page to handle. */
function settled<T>(promise: Promise<T>, callback: (value?: T) => void): Promise<T> {
  return promise.then(
    (value) => (callback(value), value),
    (error: unknown) => {
      callback();
      throw error;
    },
  );
}

/** Starts tracking. onEnd is called whenever a job ends. */
export function trackWork(onEnd: () => void): void {
  notify = onEnd;
  trackTimers("setTimeout", "clearTimeout", "once");
  trackTimers("setInterval", "clearInterval", "interval");
  trackTimers("requestAnimationFrame", "cancelAnimationFrame", "frame");
  trackRequests();
  // UI frameworks schedule their rendering through message channels.
  wrap(MessagePort.prototype, "postMessage", (native, self, args) => {
    if (ambient === 0) activity++;
    return apply(native, self, args);
  });
  // The answer to a message is the next one that comes back.
  for (const [owner, send] of [
    [WebSocket.prototype, "send"],
    [Worker.prototype, "postMessage"],
  ] as const) {
    wrap(owner, send, (native, self, args) => {
      if (ambient === 0 && now() - actionAt < LONGEST_TIMER_MS) {
        jobs.set(self, { waitUntil: 0, pendingUntil: now() + LONGEST_TIMER_MS });
        (self as EventTarget).addEventListener("message", () => end(self), { once: true });
      }
      return apply(native, self, args);
    });
  }
  const globals = window as unknown as Record<string, new (...args: unknown[]) => object>;
  for (const name of ["WebSocket", "EventSource", "Worker"]) {
    const native = globals[name];
    if (!native) continue;
    globals[name] = new Proxy(native, {
      construct: (target, args, derived) => (standing.add(name), Reflect.construct(target, args, derived) as object),
    });
  }
}
