// Picks the boxes that a person can operate.

import { Listens } from "../mailbox";
import { isSeen, rectOf, referenced, viewport } from "./dom";
import type { Labels } from "./names";
import { dateSegments, joinParts } from "./parts";
import { isTiny, TINY } from "./placement";
import { holdsValue, isNativeField, isTickable, Trait } from "./roles";
import { line } from "./text";
import { FRAME_ROLE, type Operation } from "./types";
import { backingSelect } from "./values";
import { attribute, type Box, hasClass, type Layout, textOf } from "./walk";

const MAX_CLICKABLE_TEXT = 300;
const MAX_ICON = 64;
const HIDDEN_CONTROLS =
  "a[href],button,[role^=menuitem],[role=option],[role=button],[role=link],input:not([type=hidden]),select,textarea,.item";
const GRAB_CURSORS = new Set(["grab", "move", "all-scroll", "-webkit-grab"]);

/** A box that is a control. */
export interface Found {
  box: Box;
  role: string;
  /** Where a person points to operate it: itself, or the label or widget that stands for it. */
  surface: HTMLElement;
  /** The rare operations that apply. */
  extra: Operation[];
  /** The inputs of a split code or number, or the day, month and year of a date. */
  parts?: HTMLElement[];
  /** How many characters each input among the parts takes. */
  sizes?: number[];
  reveals?: string;
}

export function gather(layout: Layout, labels: Labels): Found[] {
  const found = new Map<Box, Found>();
  const add = (box: Box, role: string, surface = box.element): Found => {
    let entry = found.get(box);
    if (!entry) found.set(box, (entry = { box, role, surface, extra: [] }));
    return entry;
  };
  let segmentsEnd = 0;
  for (const box of layout.boxes) {
    const segments = box.aria === "group" ? dateSegments(box) : undefined;
    if (segments) {
      add(box, "textbox").parts = segments;
      segmentsEnd = box.end;
    } else if (box.index < segmentsEnd && box.role !== "button") {
      continue;
    } else if (box.role) {
      const surface = surfaceOf(box, labels);
      if (surface && !isShell(layout, box)) add(box, box.role, surface);
    } else if (!box.seen || box.tag === "html" || box.tag === "body") {
      continue;
    } else if (box.tag === "iframe" || box.tag === "frame") {
      add(box, FRAME_ROLE);
    } else if (box.tag === "img" && box.kind.attributes.has("usemap")) {
      for (const area of areasOf(box)) add(area, "link", box.element);
    } else if (!box.control) {
      for (const target of clickables(layout, box)) add(target, "clickable").extra.push("CLICK");
    }
    if (!box.seen) continue;
    if (box.traits & Trait.Scrolls && !box.control) add(box, "region").extra.push("SCROLL");
    else if (box.traits & Trait.Scrolls && box.tag === "textarea") found.get(box)?.extra.push("SCROLL");
    if (!box.listens && !box.kind.attributes.size && box.cursor === box.parent?.cursor) continue;
    for (const [operation, targets] of gestures(layout, box))
      for (const target of targets)
        if (!target.role || !isShell(layout, target)) add(target, target.role || "clickable").extra.push(operation);
  }
  for (const [element, parent] of layout.hidden) {
    for (const box of hiddenInputs(element, parent, labels))
      add(box, box.role, labels.of(box.element).find(isSeen) ?? parent.element);
  }
  for (const [element, parent] of layout.hidden) noteReveal(layout, element, parent, found, add);
  if (found.values().some((entry) => entry.extra.includes("DRAG"))) {
    for (const box of dropTargets(layout, found)) add(box, box.role || "region").extra.push("DROP");
  }
  return joinParts(
    layout,
    [...found.values()].toSorted((a, b) => a.box.index - b.box.index),
    labels,
  );
}

/** Where a control is in the viewport. */
export function placeOf({ box, surface }: Found): DOMRect {
  return surface === box.element ? rectOf(box) : surface.getBoundingClientRect();
}

/** The element to point at for a control, or undefined if a person cannot reach it. */
function surfaceOf(box: Box, labels: Labels): HTMLElement | undefined {
  const { element, tag, role } = box;
  if (!isNativeField(tag)) return box.seen ? element : undefined;
  const tiny = isTiny(box);
  if (box.seen && !tiny) return role === "combobox" && tag === "input" ? widgetOf(box) : element;
  // What follows are real fields that a styled stand-in covers for.
  if (element.ariaHidden === "true" && !isTickable(role)) return undefined;
  const type = (element as HTMLInputElement).type;
  if (isTickable(role) || type === "file") {
    if (
      element.ariaHidden === "true" &&
      element.parentElement?.querySelector("[role=checkbox],[role=switch],[role=radio]")
    )
      return undefined;
    const label = labels.of(element).find(isSeen);
    if (!box.parent?.seen) return label;
    return !tiny && !(box.traits & Trait.Clipped) && element.checkVisibility({ visibilityProperty: true })
      ? element
      : (label ?? box.parent.element);
  }
  if (tag === "textarea") return editorAround(box)?.element;
  if (!box.parent?.seen || getComputedStyle(element).visibility !== "visible") return undefined;
  if (role === "slider") return box.parent.element;
  return role === "combobox" && (tag === "input" || !tiny) ? widgetOf(box) : undefined;
}

/** Code editors take their input through a hidden textarea. */
function editorAround(box: Box): Box | undefined {
  for (let at = box.parent, depth = 0; at && depth < 3; at = at.parent, depth++) {
    if (at.seen && at.controls <= 1 && hasClass(at, /codemirror|monaco-editor|ace_editor/i)) return at;
  }
  return undefined;
}

/** The box that a scripted select draws around its input: the widest on the same line. */
function widgetOf(box: Box): HTMLElement {
  let widget = box.element;
  if (box.tag !== "input") return widget;
  const height = Math.max(widget.getBoundingClientRect().height, 24);
  for (let at = box.parent, depth = 0; at && depth < 5; at = at.parent, depth++) {
    if (
      at.form === at ||
      at.element.querySelector("label,[role=listbox],[role=menu]") ||
      at.element.querySelectorAll("input:not([type=hidden]),select,textarea").length > 1
    )
      break;
    const style = getComputedStyle(at.element);
    const outlined = parseFloat(style.borderBottomWidth) > 0 || style.boxShadow !== "none";
    if (outlined && at.element.getBoundingClientRect().height < 5 * height) return at.element;
    if (widget.getBoundingClientRect().width <= 8 * TINY) widget = at.element;
  }
  return widget;
}

/** Whether the box only wraps, or only decorates, another control. */
function isShell(layout: Layout, box: Box): boolean {
  if (box.role === "listbox" && box.tag !== "select") return !(box.traits & Trait.Scrolls);
  const outer = box.parent?.control;
  if (outer?.role === "link" && outer.tag === "a" && box.tag === "button" && outer.controls === 1) return true;
  if (outer?.role === "combobox" && box.role === "textbox" && !isNativeField(box.tag) && !box.element.isContentEditable)
    return true;
  // What is typed into a closed select's own search field would choose nothing.
  if (outer?.role === "link" && outer.tag === "a" && box.tag === "button" && outer.controls === 1) return true;
  if (outer?.role === "combobox" && holdsValue(box.role) && attribute(outer, "aria-expanded") === "false")
    if (backingSelect(outer.element)) return true;
  if (box.controls > 0 && isTickable(box.role)) {
    return layout.boxes
      .slice(box.index + 1, box.end)
      .some((other) => other.role === box.role && other.seen && !isTiny(other) && other.element.ariaHidden !== "true");
  }
  if (box.controls !== 1 || (box.role !== "menuitem" && box.role !== "tab")) return false;
  const inner = layout.boxes.slice(box.index + 1, box.end).find((other) => other.role && other.seen);
  return (
    (inner?.role === "button" || (inner?.role === "link" && !box.element.hasAttribute("aria-selected"))) &&
    textOf(layout, inner) === textOf(layout, box)
  );
}

function children(layout: Layout, box: Box): Box[] {
  const found: Box[] = [];
  for (let child = layout.boxes[box.index + 1]; child && child.index < box.end; child = layout.boxes[child.end])
    if (child.seen) found.push(child);
  return found;
}

/** Whether the box is a control or an icon, whose parts are not pointed at by themselves. */
function isWhole(box: Box): boolean {
  return box.control === box || (box.tag === "svg" && rectOf(box).width <= MAX_ICON);
}

/** The items that a listener on the box serves: its like children, or else itself. */
function served(layout: Layout, box: Box): Box[] {
  let items = isWhole(box) ? [] : children(layout, box);
  while (items.length === 1 && items[0]!.end > items[0]!.index + 1 && !isWhole(items[0]!))
    items = children(layout, items[0]!);
  if (box.tag === "table") items = layout.boxes.slice(box.index, box.end).filter((row) => row.tag === "tr" && row.seen);
  const first = items[0];
  const listed =
    first &&
    items.length > 1 &&
    items.every((item) => item.tag === first.tag && item.element.classList[0] === first.element.classList[0]);
  const list =
    listed &&
    first.tag !== "td" &&
    (first.tag === "li" ||
      first.tag === "tr" ||
      items.length > 2 ||
      first.element.classList.length > 0 ||
      first.element.getAttributeNames().some((name) => name.startsWith("data-")));
  return (list ? items : [box]).filter(
    (item) => textOf(layout, item, " ", MAX_CLICKABLE_TEXT + 1).length <= MAX_CLICKABLE_TEXT,
  );
}

/** The boxes that the markup does not call controls, but a pointer cursor or a listener on this box does. */
function clickables(layout: Layout, box: Box): Box[] {
  const pointer = box.cursor === "pointer" && box.parent?.cursor !== "pointer";
  const listens = (box.listens & (Listens.Click | Listens.Press)) !== 0 && !GRAB_CURSORS.has(box.cursor);
  if (!listens && (!pointer || box.tag === "path")) return [];
  if (box.tag === "form" || (box.element.closest("label")?.control ?? null) !== null) return [];
  if (isTiny(box)) return [];
  const inner = (at: Box): Box[] => layout.boxes.slice(at.index + 1, Math.min(at.end, at.index + 200));
  if (box.cursor === "pointer") {
    if (box.controls === 0) {
      const items = served(layout, box);
      // A drawing too large for an icon is pointed at by its parts.
      if (box.tag === "svg" && rectOf(box).width > MAX_ICON && box.end - box.index < 100) {
        const parts = children(layout, box).filter((part) => /^(circle|ellipse|rect|polygon|text)$/.test(part.tag));
        if (parts.length > 1) return parts;
      }
      if (items.length > 1 && items.every((item) => item.block && item.textEnd > item.textStart)) return items;
      return listens || !inner(box).some((other) => other.listens & Listens.Click) ? [box] : [];
    }
    // A card may be clickable around its own buttons, but a wrapper adds nothing.
    const ownText = layout.owners
      .slice(box.textStart, box.textEnd)
      .some((owner, i) => !owner.control && /\S/.test(layout.pieces[box.textStart + i]!));
    const isTableRow = box.tag === "tr" || box.aria === "row";
    return ownText &&
      (isTableRow ||
        (box.controls < 6 &&
          !inner(box).some((other) => other.role && other.role !== "button" && other.role !== "link")))
      ? [box]
      : [];
  }
  if (box.controls > 0 && rectOf(box).width * rectOf(box).height > 0.5 * viewport.width * viewport.height) return [];
  return served(layout, box).filter(
    (item) =>
      item.controls === 0 &&
      !item.role &&
      !inner(item).some((other) => other.cursor === "pointer" || other.listens & Listens.Click),
  );
}

/** The rare gestures that the box asks for, each with the boxes that take it. */
function gestures(layout: Layout, box: Box): [Operation, Box[]][] {
  const found: [Operation, Box[]][] = [];
  if (box.tag === "html" || box.tag === "body" || isNativeField(box.tag)) return found;
  if (box.listens) {
    const targets = (): Box[] => (box.control ? [box.control] : served(layout, box));
    if (box.listens & Listens.DoubleClick) found.push(["DOUBLE_CLICK", targets()]);
    // Buttons with a ripple, and editors, listen to this only to tidy up.
    const incidental =
      box.listens & Listens.Press && (box.role ? box.role !== "treeitem" && box.role !== "link" : box.controls > 0);
    if (box.listens & Listens.RightClick && !incidental) found.push(["RIGHT_CLICK", targets()]);
    if (box.listens & Listens.Hover && box.controls < 4) found.push(["HOVER", targets()]);
  }
  const grabs = GRAB_CURSORS.has(box.cursor) && box.parent?.cursor !== box.cursor && box.role !== "slider";
  // What hears of a press but not of a click usually follows the pointer from there.
  const follows =
    box.listens & Listens.Press && !(box.listens & Listens.Click) && !box.control && box.end === box.index + 1;
  if (grabs || follows || (box.role !== "link" && isDraggable(box))) found.push(["DRAG", [box]]);
  return found;
}

function isDraggable(box: Box): boolean {
  if (attribute(box, "draggable") === "true") return true;
  if (box.aria && /draggable|sortable/.test(attribute(box, "aria-roledescription") ?? "")) return true;
  return box.block && box.kind.classes !== "" && hasClass(box, /(draggable|sortable|drag)-handle/);
}

/** Where a drag may end: other draggables, drop listeners, and boxes drawn as places. */
function dropTargets(layout: Layout, found: Map<Box, Found>): Box[] {
  const targets: Box[] = [];
  let guesses = 0;
  for (const box of layout.boxes) {
    if (!box.seen || box.tag === "html" || box.tag === "body") continue;
    if (
      box.listens & Listens.Drop ||
      found.get(box)?.extra.includes("DRAG") ||
      hasClass(box, /drop-?(zone|target|area)|droppable/i)
    ) {
      targets.push(box);
    } else if (
      !box.control &&
      (box.landmark === "" || box.landmark === "main") &&
      guesses < 30 &&
      !GRAB_CURSORS.has(box.cursor) &&
      box.textEnd - box.textStart < 60
    ) {
      const { width, height } = rectOf(box);
      if (width < 40 || height < 30 || width * height > 0.5 * viewport.width * viewport.height) continue;
      const style = getComputedStyle(box.element);
      if (box.tag === "rect" || parseFloat(style.borderLeftWidth) > 0 || style.backgroundColor !== "rgba(0, 0, 0, 0)")
        guesses += targets.push(box) && 1;
    }
  }
  return targets;
}

/** Inputs under display: none that a person operates all the same, through a label or a button. */
function hiddenInputs(element: HTMLElement, parent: Box, labels: Labels): Box[] {
  if (!(element instanceof HTMLInputElement) || element.checkVisibility()) return [];
  const tickable = element.type === "checkbox" || element.type === "radio";
  if (element.type !== "file" && !(tickable && labels.of(element).some(isSeen))) return [];
  return [unlaidBox(element, tickable ? element.type : "button", parent)];
}

/** The links of an image map. */
function areasOf(image: Box): Box[] {
  const map = (image.element.getRootNode() as Document).querySelector(
    `map[name="${CSS.escape(attribute(image, "usemap")!.slice(1))}"]`,
  );
  return [...(map?.querySelectorAll<HTMLElement>("area[href]") ?? [])].map((area) => unlaidBox(area, "link", image));
}

/** A box for a control that has none of its own, and is operated through its parent's. */
function unlaidBox(element: HTMLElement, role: string, parent: Box): Box {
  const tag = element.localName;
  const kind = parent.kind.child(element, tag);
  const { index: end, textStart: textEnd } = parent;
  return {
    ...parent,
    element,
    tag,
    kind,
    role,
    parent,
    textEnd,
    end,
    aria: "",
    rect: undefined,
    seen: false,
    listens: 0,
    traits: 0,
    controls: 0,
  };
}

/** Tells the control that would show a hidden menu, panel or row action what is in it. */
function noteReveal(
  layout: Layout,
  hidden: HTMLElement,
  parent: Box,
  found: Map<Box, Found>,
  add: (box: Box, role: string) => Found,
): void {
  if (isNativeField(hidden.localName) || parent.tag === "html" || hidden.matches("dialog,[role=dialog],.modal")) return;
  const inner = hidden.matches(HIDDEN_CONTROLS)
    ? [hidden]
    : [...hidden.querySelectorAll<HTMLElement>(HIDDEN_CONTROLS)].slice(0, 30);
  // The entries of a submenu or a tree's branch may be bare list items.
  if (inner.length === 0 && hidden.localName === "ul" && parent.tag === "li")
    for (const item of [...hidden.querySelectorAll("li")].slice(0, 30))
      inner.push(item.firstChild instanceof HTMLElement ? item.firstChild : item);
  const names = inner.map((element) =>
    line(
      element.ariaLabel ||
        (element as HTMLInputElement).labels?.[0]?.textContent ||
        (isNativeField(element.localName) || !/\p{L}/u.test(element.textContent) ? "" : element.textContent) ||
        element.title ||
        element.querySelector("img")?.alt,
      40,
    ),
  );
  const reveals = line([...new Set(names)].filter(Boolean).join(" | "), 400);
  if (!reveals) return;

  const near =
    parent.end - parent.index < 400
      ? layout.boxes.slice(parent.index, parent.end).flatMap((box) => found.get(box) ?? [])
      : [];
  const controls = (entry: Found): boolean =>
    referenced(entry.box.element, "aria-controls").includes(hidden) ||
    [entry.box.element.getAttribute("href"), entry.box.element.dataset["bsTarget"]].includes("#" + hidden.id);
  let trigger = hidden.id && layout.hidden.length < 200 ? found.values().find(controls) : undefined;
  const small = parent.tag !== "body" && parent.controls <= 6 && parent.textEnd - parent.textStart < 40;
  const before = hidden.previousElementSibling;
  trigger ??= found.get(parent.control ?? parent);
  if (parent.tag === "details") trigger ??= near.find((entry) => entry.box.tag === "summary");
  if (inner[0] !== hidden)
    trigger ??= near.findLast(
      (entry) => before?.contains(entry.box.element) && (small || entry.box.element.matches("summary,[aria-expanded]")),
    );
  // What a style sheet hides, a style sheet may show on :hover. What a script hid needs a listener.
  const byScript = hidden.matches('[hidden],[style*="none"]');
  const hovers = small && !byScript && parent.tag !== "details";
  if (!trigger && hovers && parent.tag !== "form") {
    let row = parent;
    while (row.parent && row.parent.tag !== "body" && !textOf(layout, row) && !row.element.querySelector("img"))
      row = row.parent;
    if (row.controls <= 6 && row.textEnd - row.textStart < 40 && rectOf(row).height < viewport.height / 2)
      trigger = add(row, row.role || "clickable");
  }
  if (!trigger) return;
  if (trigger.role === "clickable" && trigger.box.cursor === "pointer") trigger.extra.push("CLICK");
  trigger.reveals = trigger.reveals ? line(`${trigger.reveals} | ${reveals}`, 400) : reveals;
  if (hovers && !trigger.box.element.hasAttribute("aria-expanded")) trigger.extra.push("HOVER");
}
