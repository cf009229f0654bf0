// Records which elements listen for input. Only the page's own world can see that.

import { LISTENS, Listens, type Listeners } from "../mailbox";
import { apply, wrap } from "./wrap";

const INLINE_HANDLERS = [
  "click",
  "mousedown",
  "dblclick",
  "contextmenu",
  "mouseover",
  "mouseenter",
  "keydown",
  "keypress",
  "keyup",
  "input",
  "change",
  "dragstart",
  "drop",
  "submit",
];

const heard = new WeakMap<EventTarget, number>();
const roots: WeakRef<ShadowRoot>[] = [];
let anyElement = false;
/** React listens once, at its root, and keeps each element's handlers under this key. */
let reactProps: string | undefined;
let reactRoot: EventTarget | undefined;

function hear(target: EventTarget, type: string): void {
  // Only React binds this event to a container.
  if (type === "gotpointercapture" && Object.keys(target).some((key) => key.startsWith("_reactListening"))) {
    reactRoot = target;
    anyElement = true;
  }
  const bit = LISTENS[type];
  if (typeof bit !== "number") return;
  heard.set(target, (heard.get(target) ?? 0) | bit);
  anyElement ||= target instanceof Element;
}

/** Starts recording. onShadowRoot is called with each new root, open or closed. */
export function trackListeners(onShadowRoot: (root: ShadowRoot) => void): void {
  wrap(EventTarget.prototype, "addEventListener", (native, self, args) => {
    const result = apply(native, self, args);
    if (args[1]) hear((self as EventTarget | undefined) ?? window, String(args[0]));
    return result;
  });
  for (const type of INLINE_HANDLERS) {
    for (const owner of [HTMLElement.prototype, Document.prototype]) {
      const property = Object.getOwnPropertyDescriptor(owner, "on" + type);
      if (!property?.set) continue;
      wrap(property, "set", (native, self, args) => {
        if (args[0]) hear(self as EventTarget, type);
        return apply(native, self, args);
      });
      Object.defineProperty(owner, "on" + type, property);
    }
  }
  wrap(Element.prototype, "attachShadow", (native, self, args) => {
    const root = apply(native, self, args) as ShadowRoot;
    roots.push(new WeakRef(root));
    onShadowRoot(root);
    return root;
  });
}

function reactBits(element: Element): number {
  reactProps ??= Object.keys(element).find((key) => key.startsWith("__reactProps$"));
  const props = reactProps && (element as unknown as Record<string, Record<string, unknown> | undefined>)[reactProps];
  let bits = 0;
  if (props) {
    for (const name in props) {
      if (!name.startsWith("on") || !props[name]) continue;
      // React's onChange fires on every edit.
      bits |= name === "onChange" ? Listens.Input : (LISTENS[name.slice(2).toLowerCase()] ?? 0);
    }
  }
  return bits;
}

function survey(root: Document | ShadowRoot, number: number): number[] {
  const found = [number];
  const elements = root.querySelectorAll("*");
  for (let i = 0, count = elements.length; i < count; i++) {
    const element = elements[i]!;
    let bits = heard.get(element) ?? 0;
    // A root that hears everything says nothing about what is inside it.
    if (bits & Listens.Submit && bits & Listens.DoubleClick && bits & Listens.Drop) bits = Listens.Click;
    if (reactRoot) bits |= reactBits(element);
    if (bits) found.push(i, bits);
  }
  return found;
}

export function listeners(): Listeners {
  const found: number[][] = [];
  if (anyElement) {
    found.push(survey(document, -1));
    roots.forEach((ref, number) => {
      const root = ref.deref();
      if (root?.isConnected) found.push(survey(root, number));
    });
  }
  return { page: (heard.get(window) ?? 0) | (heard.get(document) ?? 0), roots: found };
}
