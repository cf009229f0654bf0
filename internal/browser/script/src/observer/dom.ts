// The DOM as it is drawn: through shadow roots and slots.

const shadowRoots = new WeakMap<Element, ShadowRoot>();
const ids = new WeakMap<Element, number>();
const elements = new Map<number, WeakRef<Element>>();
let lastId = 0;

export function adoptShadowRoot(root: ShadowRoot): void {
  shadowRoots.set(root.host, root);
}

export function shadowOf(element: Element): ShadowRoot | undefined {
  return element.shadowRoot ?? shadowRoots.get(element);
}

/** A number that names the element for as long as it lives. */
export function idOf(element: Element): number {
  let id = ids.get(element);
  if (id === undefined) {
    ids.set(element, (id = ++lastId));
    elements.set(id, new WeakRef(element));
  }
  return id;
}

export function elementOf(id: number): HTMLElement | undefined {
  const element = elements.get(id)?.deref();
  return element?.isConnected ? (element as HTMLElement) : undefined;
}

export function drawnChildren(element: Element): Iterable<Node> {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assigned.length > 0 ? assigned : (shadowOf(element) ?? element).childNodes;
}

export function drawnParent(node: Node): Element | null {
  const parent = node.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  if (!(parent instanceof Element)) return null;
  // assignedSlot does not tell of a slot in a closed root.
  for (const slot of shadowOf(parent)?.querySelectorAll("slot") ?? []) {
    if (slot.assignedNodes().includes(node)) return slot;
  }
  return parent;
}

export function holds(outer: Node, inner: Node | null): boolean {
  if (outer.contains(inner)) return true;
  for (let node = inner; node; node = drawnParent(node)) if (node === outer) return true;
  return false;
}

/** The innermost element that the pointer would meet at a point of the viewport. */
export function elementAt(x: number, y: number): Element | null {
  let hit = document.elementFromPoint(x, y);
  while (hit) {
    const inner = shadowOf(hit)?.elementFromPoint(x, y);
    if (!inner || inner === hit) break;
    hit = inner;
  }
  return hit;
}

export function focused(): Element | null {
  let element = document.activeElement;
  for (let inner; element && (inner = shadowOf(element)?.activeElement);) element = inner;
  return element;
}

/** The elements that an attribute such as aria-controls lists. */
export function referenced(element: Element, attribute: string): HTMLElement[] {
  const list = element.getAttribute(attribute);
  if (!list) return [];
  const root = element.getRootNode() as Document;
  return list.split(/\s+/).flatMap((id) => root.getElementById(id) ?? []);
}

const SEEN = { opacityProperty: true, visibilityProperty: true };

export function isSeen(element: Element): boolean {
  return element.checkVisibility(SEEN);
}

/** As of the last look. Reading the window's size has the browser check its layout each time. */
export const viewport = { width: 0, height: 0 };

export function measureViewport(): void {
  viewport.width = innerWidth;
  viewport.height = innerHeight;
}

export function rectOf(box: { element: Element; rect: DOMRect | undefined }): DOMRect {
  return (box.rect ??= box.element.getBoundingClientRect());
}

export function inViewport(rect: DOMRect): boolean {
  return rect.bottom > 0 && rect.right > 0 && rect.top < viewport.height && rect.left < viewport.width;
}

export function classOf(element: Element): string {
  return element.getAttribute("class") ?? "";
}
