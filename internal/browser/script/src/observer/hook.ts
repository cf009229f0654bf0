// The observer's side of the mailbox.

import { HANDSHAKE, type Questions, type Work } from "../mailbox";
import { adoptShadowRoot } from "./dom";

const IDLE: Work = { waitMs: 0, pendingMs: 0, promising: false, activity: 0, live: false, wrote: 0, accepted: false };

const roots: WeakRef<ShadowRoot>[] = [];
let mailbox: Comment | undefined;

/** Waits for the hook, which runs next. onEnded is called whenever one of its jobs ends. */
export function expectHook(onEnded: () => void): void {
  const accept = (event: Event): void => {
    const node = (event as FocusEvent).relatedTarget as Comment;
    node.addEventListener("ended", onEnded);
    node.addEventListener("root", () => {
      const root = node.parentNode as ShadowRoot;
      roots.push(new WeakRef(root));
      adoptShadowRoot(root);
    });
    mailbox = node;
  };
  window.addEventListener(HANDSHAKE, accept, { once: true });
}

/** The answer is undefined in a frame whose scripts are disabled. */
export function ask<Q extends keyof Questions>(question: Q): Questions[Q] | undefined {
  if (!mailbox) return undefined;
  // A window may outlive its first, blank document, whose nodes then get no events.
  if (mailbox.ownerDocument !== document) document.adoptNode(mailbox);
  mailbox.data = "";
  mailbox.dispatchEvent(new Event(question));
  return mailbox.data ? (JSON.parse(mailbox.data) as Questions[Q]) : undefined;
}

export function work(): Work {
  return ask("work") ?? IDLE;
}

export interface Hearing {
  page: number;
  elements: Map<Element, number>;
}

/** What each element listens for, apart from the handlers in its markup. */
export function hearing(): Hearing {
  const heard = ask("listeners");
  const elements = new Map<Element, number>();
  for (const found of heard?.roots ?? []) {
    const all = (found[0] === -1 ? document : roots[found[0]!]?.deref())?.querySelectorAll("*");
    for (let i = 1; i < found.length; i += 2) {
      const element = all?.[found[i]!];
      if (element) elements.set(element, found[i + 1]!);
    }
  }
  return { page: heard?.page ?? 0, elements };
}
