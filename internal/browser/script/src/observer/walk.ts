// One pass over the drawn DOM. It gives a tree of boxes and the page's text;
// everything else in an observation is worked out from those.

import { Listens } from "../mailbox";
import { changes, ticking, watch } from "./changes";
import { isSeen, measureViewport, shadowOf } from "./dom";
import type { Hearing } from "./hook";
import { flowOf, Kind } from "./kinds";
import { blendsIn } from "./paint";
import { isFar, placement } from "./placement";
import { controlRole, isNativeField, Trait, traitsOf } from "./roles";
import { line } from "./text";

const MAX_ELEMENTS = 300_000;
const { ELEMENT_NODE, TEXT_NODE } = Node;
const SKIPPED = new Set("script style noscript template head link meta br defs title desc datalist".split(" "));
const OPAQUE = new Set("input select textarea iframe frame img canvas video audio object embed".split(" "));
/** The commonest tags that cannot have a shadow root. */
const NEVER_HOSTS = new Set("a button label li ul td th tr em b i strong code svg path".split(" "));
/** Roles whose children are controls in their own right. */
const CONTAINERS = new Set(["listbox", "treeitem"]);
const LANDMARKS = new Map(
  Object.entries({
    nav: "navigation",
    header: "banner",
    footer: "contentinfo",
    aside: "complementary",
    main: "main",
    search: "search",
  }),
);
const LANDMARK_ROLES = new Set(LANDMARKS.values());

/** The ids by which pages from before HTML5 mark the same parts. */
const LANDMARK_IDS: [RegExp, string][] = [
  [/^((top|main|side|site|admin|meta|user)[-_]?(menu|nav)|nav|navbar|navigation)$/i, "navigation"],
  [/^((site|page)[-_]?)?(header|masthead)$/i, "banner"],
  [/^((site|page)[-_]?)?footer$/i, "contentinfo"],
  [/^sidebar$/i, "complementary"],
];

function namedLandmark(element: Element, kind: Kind, parent: Box | undefined): string | undefined {
  if (parent?.landmark || !kind.attributes.has("id") || (element.localName !== "div" && element.localName !== "ul"))
    return undefined;
  return LANDMARK_IDS.find(([pattern]) => pattern.test(element.getAttribute("id") ?? ""))?.[1];
}

/** An element that is laid out. */
export interface Box {
  element: HTMLElement;
  tag: string;
  kind: Kind;
  /** Its role attribute. */
  aria: string;
  parent: Box | undefined;
  /** Its role if it is a control by its markup. */
  role: string;
  traits: number;
  listens: number;
  /** Whether a person can see it. */
  seen: boolean;
  block: boolean;
  cursor: string;
  /** It is known to be below the viewport, without having been measured. */
  far: boolean;
  /** The last of its table rows so far is far. */
  endsFar: boolean;
  /** These are found out when first needed. */
  rect: DOMRect | undefined;
  readable: boolean | undefined;
  erased: boolean | undefined;
  /** The innermost of each that holds it, itself included. */
  control: Box | undefined;
  form: Box | undefined;
  layer: Box | undefined;
  landmark: string;
  heading: Box | undefined;
  /** Its share of Layout.pieces, and of Layout.boxes. */
  textStart: number;
  textEnd: number;
  index: number;
  end: number;
  /** How many controls are inside it. */
  controls: number;
}

export interface Layout {
  boxes: Box[];
  /** The visible text, with "\n" between blocks and "\t" between table cells. */
  pieces: string[];
  /** The box that each piece is in. */
  owners: Box[];
  /** Elements that are not drawn, each with the box that it is in. */
  hidden: [HTMLElement, Box][];
  roots: (Document | ShadowRoot)[];
  hearing: Hearing;
}

export class TooLarge extends Error {}

export function walk(hearing: Hearing): Layout {
  const layout: Layout = { boxes: [], pieces: [], owners: [], hidden: [], roots: [document], hearing };
  const { boxes, pieces, owners } = layout;
  let heading: Box | undefined;
  measureViewport();

  function separate(mark: string, box: Box): void {
    const last = pieces[pieces.length - 1];
    if (last === "\n" || last === mark) return;
    pieces.push(mark);
    owners.push(box);
  }

  function visit(element: HTMLElement, parent: Box | undefined): void {
    const tag = element.localName;
    if (SKIPPED.has(tag)) return parent && tag === "br" ? separate("\n", parent) : undefined;
    let seen = tag === "td" && parent ? isCellSeen(element, parent) : isSeen(element);
    if (!seen) {
      // What is transparent may hold what is not; what has no box of its own draws its children.
      const drawn = element.checkVisibility();
      const boxless = !drawn && getComputedStyle(element).display === "contents";
      if (boxless) seen = !!parent?.seen;
      else if (parent?.seen) layout.hidden.push([element, parent]);
      if (!drawn && !boxless) return;
    }
    if (boxes.length >= MAX_ELEMENTS) throw new TooLarge(`it has over ${MAX_ELEMENTS} elements`);

    const kind = (parent?.kind ?? new Kind()).child(element, tag);
    const flow = flowOf(element, kind);
    const aria = kind.role;
    const role = controlRole(element, tag, kind, parent?.control);
    const landmark =
      aria && LANDMARK_ROLES.has(aria) ? aria : (LANDMARKS.get(tag) ?? namedLandmark(element, kind, parent));
    // A header or footer inside the main content is not the page's.
    const local = parent?.landmark === "main" && (tag === "header" || tag === "footer");
    const box: Box = {
      element,
      tag,
      kind,
      aria,
      parent,
      role,
      traits: traitsOf(element, tag, kind) | ((parent?.traits ?? 0) & Trait.Inherited),
      listens: kind.listens | (hearing.elements.size > 0 ? (hearing.elements.get(element) ?? 0) : 0),
      seen,
      block: flow.block,
      cursor: flow.cursor,
      far: false,
      endsFar: false,
      rect: undefined,
      readable: undefined,
      erased: undefined,
      control: parent?.control,
      form: parent?.form,
      layer: parent?.layer,
      landmark: landmark && !local ? landmark : (parent?.landmark ?? ""),
      heading,
      textStart: 0,
      textEnd: 0,
      index: boxes.length,
      end: 0,
      controls: 0,
    };
    boxes.push(box);
    box.far = isFar(box, flow);
    box.traits |= placement(box, flow);
    if (box.traits & Trait.Clipped && seen) {
      if (parent?.seen) layout.hidden.push([element, parent]);
      box.seen = false;
    }
    if (changes.anyTicking && ticking.has(element)) box.traits |= Trait.Ticking;
    if (role && !CONTAINERS.has(role)) box.control = box;
    if (tag === "form" || aria === "form") box.form = box;
    if (box.traits & Trait.Dialog || (box.traits & Trait.Fixed && !parent?.layer)) box.layer = box;

    // Links that only a margin keeps apart still read as separate words.
    if (flow.mark || (role && owners.at(-1)?.control)) separate(flow.mark || " ", box);
    box.textStart = pieces.length;
    if (!OPAQUE.has(tag) && !(role === "textbox" && element.isContentEditable)) visitChildren(box);
    box.textEnd = pieces.length;
    box.end = boxes.length;
    if (flow.mark) separate(flow.mark, box);
    if (box.traits & Trait.Heading && box.seen) heading = box;
    else if (heading !== box.heading && keepsItsHeading(box)) heading = box.heading;
    if (parent) parent.controls += box.controls + (role && (box.seen || isNativeField(tag)) ? 1 : 0);
  }

  function visitChildren(box: Box): void {
    const { element, tag } = box;
    const shadow = NEVER_HOSTS.has(tag) ? undefined : shadowOf(element);
    if (shadow) {
      layout.roots.push(shadow);
      watch(shadow);
    }
    const assigned = tag === "slot" ? (element as HTMLSlotElement).assignedNodes() : undefined;
    if (assigned?.length) for (const node of assigned) visitNode(node, box);
    // One call reads a leaf, and makes no wrapper for its text node.
    else if (!shadow && element.firstElementChild === null) visitText(element.textContent, box);
    else for (let node = (shadow ?? element).firstChild; node; node = node.nextSibling) visitNode(node, box);
  }

  function visitNode(node: Node, box: Box): void {
    const type = node.nodeType;
    if (type === ELEMENT_NODE) visit(node as HTMLElement, box);
    else if (type === TEXT_NODE) visitText((node as Text).data, box);
  }

  function visitText(text: string, box: Box): void {
    if (!text || !box.seen) return;
    if (!/\S/.test(text)) return separate(" ", box);
    if (box.tag === "details" && !box.kind.attributes.has("open")) return;
    const { readable } = box.kind;
    if (!(box.readable ??= readable.known ?? readable.note(!blendsIn(box)))) return;
    pieces.push(box.traits & Trait.Preformatted || !/[\t\n]/.test(text) ? text : text.replace(/[\t\n]/g, " "));
    owners.push(box);
  }

  visit(document.documentElement, undefined);
  return layout;
}

/** Out of sight, in a table that hides no column, a cell that only wraps one element need not be asked: that element is. */
function isCellSeen(cell: HTMLElement, row: Box): boolean {
  const { cellsSeen } = row.kind;
  const only = row.far && cellsSeen.known ? cell.firstElementChild : null;
  return only && cell.firstChild === only && cell.lastChild === only ? row.seen : cellsSeen.note(isSeen(cell));
}

/** Whether a heading inside the box speaks for the box alone, as a card's does. */
function keepsItsHeading(box: Box): boolean {
  const { tag, element, kind } = box;
  if (box.layer === box || /^(section|article|li|aside|nav|main)$/.test(tag)) return true;
  const alike = (other: Element | null): boolean =>
    other?.getAttribute("class") === kind.classes && !!other.querySelector("h1,h2,h3,h4,h5,h6");
  return kind.classes !== "" && (alike(element.nextElementSibling) || alike(element.previousElementSibling));
}

/** The box's visible text on one line, with joint between its blocks. */
export function textOf(layout: Layout, box: Pick<Box, "textStart" | "textEnd">, joint = " ", limit = 200): string {
  let text = "";
  for (let i = box.textStart; i < box.textEnd && text.length < 4 * limit; i++) text += layout.pieces[i]!;
  return line(text.trim().replace(/\s*[\n\t]\s*/g, joint), limit);
}

/** Whether the box, or one above it, hears one of the bits. */
export function hearsAbove(box: Box | undefined, bits: Listens): boolean {
  for (; box; box = box.parent) if (box.listens & bits) return true;
  return false;
}

/** An attribute, without asking the browser about one that is not there. */
export function attribute({ element, kind }: Box, name: string): string | null {
  return kind.attributes.has(name) ? element.getAttribute(name) : null;
}

export function hasClass(box: Box, pattern: RegExp): boolean {
  return pattern.test(box.kind.classes);
}
