// One pass over the drawn DOM. It gives a tree of boxes and the page's text;
// everything else in an observation is worked out from those.

import { Listens } from "../mailbox";
import { changes, ticking, watch } from "./changes";
import { classOf, inViewport, isSeen, shadowOf } from "./dom";
import type { Hearing } from "./hook";
import { blendsIn } from "./paint";
import { controlRole, Trait, traitsOf } from "./roles";
import { visible } from "./text";

const MAX_ELEMENTS = 300_000;
const SKIPPED = new Set([
  "script",
  "style",
  "noscript",
  "template",
  "head",
  "link",
  "meta",
  "br",
  "defs",
  "title",
  "desc",
  "datalist",
]);
const OPAQUE = new Set([
  "input",
  "select",
  "textarea",
  "iframe",
  "frame",
  "img",
  "canvas",
  "video",
  "audio",
  "object",
  "embed",
]);
const LANDMARKS: Record<string, string | undefined> = {
  nav: "navigation",
  header: "banner",
  footer: "contentinfo",
  aside: "complementary",
  main: "main",
  search: "search",
};
const LANDMARK_ROLES = new Set(Object.values(LANDMARKS));

/** An element that is laid out. */
export interface Box {
  element: HTMLElement;
  tag: string;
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

  function separate(mark: string, box: Box): void {
    const last = pieces[pieces.length - 1];
    if (last === "\n" || last === mark) return;
    pieces.push(mark);
    owners.push(box);
  }

  function visit(element: HTMLElement, parent: Box | undefined): void {
    const tag = element.localName;
    if (SKIPPED.has(tag)) return parent && tag === "br" ? separate("\n", parent) : undefined;
    const style = getComputedStyle(element);
    const display = style.display;
    let seen = display === "contents" ? !!parent?.seen : display !== "none" && isSeen(element);
    if (!seen && display !== "contents") {
      if (parent?.seen) layout.hidden.push([element, parent]);
      if (display === "none" || !element.checkVisibility()) return;
    }
    if (boxes.length >= MAX_ELEMENTS) throw new TooLarge(`it has over ${MAX_ELEMENTS} elements`);

    const aria = element.getAttribute("role") ?? "";
    const inline = display === "inline" || display === "contents";
    let traits = traitsOf(element, tag, aria, inline) | ((parent?.traits ?? 0) & Trait.Inherited);
    if (!inline) traits |= placement(element, style, traits, parent);
    if (traits & Trait.Clipped && seen) {
      if (parent?.seen) layout.hidden.push([element, parent]);
      seen = false;
    }
    if (changes.anyTicking && ticking.has(element)) traits |= Trait.Ticking;
    const role = controlRole(element, tag, aria, parent?.control);
    const landmark = LANDMARK_ROLES.has(aria) ? aria : LANDMARKS[tag];
    const box: Box = {
      element,
      tag,
      aria,
      parent,
      role,
      traits,
      listens: hearing.elements.get(element) ?? 0,
      seen,
      block: !inline && !display.startsWith("inline"),
      cursor: role === "link" || parent?.control ? (parent?.cursor ?? "") : style.cursor,
      control: parent?.control,
      form: parent?.form,
      layer: parent?.layer,
      // A header or footer inside the main content is not the page's.
      landmark:
        landmark && !(parent?.landmark === "main" && (tag === "header" || tag === "footer"))
          ? landmark
          : (parent?.landmark ?? ""),
      heading,
      textStart: 0,
      textEnd: 0,
      index: boxes.length,
      end: 0,
      controls: 0,
    };
    boxes.push(box);
    if (role && !CONTAINERS.has(role)) box.control = box;
    if (tag === "form" || aria === "form") box.form = box;
    if (traits & Trait.Dialog || (traits & Trait.Fixed && !parent?.layer)) box.layer = box;

    const mark = display === "table-cell" ? "\t" : box.block ? "\n" : inline ? "" : " ";
    if (mark) separate(mark, box);
    box.textStart = pieces.length;
    if (!OPAQUE.has(tag) && !(role === "textbox" && element.isContentEditable)) visitChildren(box, style);
    box.textEnd = pieces.length;
    box.end = boxes.length;
    if (mark) separate(mark, box);
    if (traits & Trait.Heading && seen) heading = box;
    if (parent) parent.controls += box.controls + (role && seen ? 1 : 0);
  }

  function visitChildren(box: Box, style: CSSStyleDeclaration): void {
    const element = box.element;
    const shadow = shadowOf(element);
    if (shadow) {
      layout.roots.push(shadow);
      watch(shadow);
    }
    let readable: boolean | undefined;
    const take = (node: Node): void => {
      const type = node.nodeType;
      if (type === Node.ELEMENT_NODE) return visit(node as HTMLElement, box);
      if (type !== Node.TEXT_NODE || !box.seen) return;
      const text = (node as Text).data;
      if (!/\S/.test(text)) return separate(" ", box);
      readable ??= !blendsIn(box, style) && !(box.tag === "details" && !(element as HTMLDetailsElement).open);
      if (!readable) return;
      pieces.push(box.traits & Trait.Preformatted ? text : text.replace(/[\t\n]/g, " "));
      owners.push(box);
    };
    const assigned = box.tag === "slot" ? (element as HTMLSlotElement).assignedNodes() : [];
    if (assigned.length > 0) assigned.forEach(take);
    else for (let node = (shadow ?? element).firstChild; node; node = node.nextSibling) take(node);
  }

  visit(document.documentElement, undefined);
  return layout;
}

/** Roles whose children are controls in their own right. */
const CONTAINERS = new Set(["listbox", "treeitem"]);

/** What an element's position and overflow say about it. */
function placement(element: HTMLElement, style: CSSStyleDeclaration, traits: number, parent: Box | undefined): number {
  const position = style.position;
  const overflow = style.overflowY;
  const floats = position === "fixed" || position === "absolute";
  if (!floats && overflow === "visible") return 0;
  const tag = element.localName;
  if (tag === "html" || (tag === "body" && getComputedStyle(document.documentElement).overflowY === "visible"))
    return 0;
  const rect = element.getBoundingClientRect();
  let found = 0;
  if (position === "fixed" || (floats && traits & Trait.PopUp)) found |= Trait.Fixed;
  if ((overflow === "auto" || overflow === "scroll") && element.scrollHeight > element.clientHeight + 8)
    found |= Trait.Scrolls;
  const squeezed =
    overflow !== "visible" &&
    (rect.width <= 1 || rect.height <= 1) &&
    !element.querySelector("dialog[open],[role=dialog]");
  const empty = rect.width === 0 || rect.height === 0;
  const outside =
    !empty &&
    (position === "fixed"
      ? !inViewport(rect)
      : floats && !scrolls(parent) && (rect.bottom + scrollY <= 0 || offSide(rect)));
  const masked =
    floats && (/^rect\(([01]px,? ?){4}\)$/.test(style.clip) || /^inset\((50|100)%\)$/.test(style.clipPath));
  return squeezed || outside || masked ? found | Trait.Clipped : found;
}

function offSide(rect: DOMRect): boolean {
  const width = document.documentElement.scrollWidth;
  return document.dir === "rtl"
    ? rect.right < innerWidth - width || rect.left > innerWidth - scrollX
    : rect.right + scrollX <= 0 || rect.left + scrollX >= width;
}

function scrolls(box: Box | undefined): boolean {
  for (; box; box = box.parent)
    if (box.element.scrollTop > 0 || box.element.scrollLeft !== 0) return box.tag !== "html";
  return false;
}

/** The box's visible text on one line, with joint between its blocks. */
export function textOf(layout: Layout, box: Pick<Box, "textStart" | "textEnd">, joint = " ", limit = 200): string {
  let text = "";
  for (let i = box.textStart; i < box.textEnd && text.length < 4 * limit; i++) text += layout.pieces[i]!;
  if (!text) return "";
  const parts = visible(text).split(/\s*[\n\t]\s*/);
  text = parts.filter(Boolean).join(joint).replace(/\s+/g, " ").trim();
  return text.length > limit ? text.slice(0, limit - 1).toWellFormed() + "…" : text;
}

/** Whether the box, or one above it, hears one of the bits. */
export function hearsAbove(box: Box | undefined, bits: Listens): boolean {
  for (; box; box = box.parent) if (box.listens & bits) return true;
  return false;
}

export function hasClass(box: Box, pattern: RegExp): boolean {
  return pattern.test(classOf(box.element));
}
