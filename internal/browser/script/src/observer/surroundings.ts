// What the things around a control say about it: its label, row and group.

import { classOf } from "./dom";
import { labelledBy } from "./names";
import { holdsValue, isTickable, Trait } from "./roles";
import { line } from "./text";
import { attribute, type Box, type Layout, textOf } from "./walk";

const ROW_ROLES = new Set(["row", "listitem", "article"]);
const GROUP_ROLES = new Set(["group", "radiogroup", "menu", "listbox", "tablist", "toolbar"]);
const MAX_ROW_PIECES = 120;
const MAX_ROW_CONTROLS = 12;
const MAX_LABEL = 80;

export class Surroundings {
  private readonly rows = new Map<Box, boolean>();
  private readonly texts = new Map<Box, string>();
  private readonly groups = new Map<Box, string>();
  private readonly headers = new Map<Box, string>();

  constructor(private readonly layout: Layout) {}

  /** The box's text with " | " between its blocks. */
  text(box: Box): string {
    let text = this.texts.get(box);
    if (text === undefined) this.texts.set(box, (text = textOf(this.layout, box, " | ")));
    return text;
  }

  /** The row or card that holds the control and says more than its name. A twin takes any box that does. */
  row(box: Box, name: string, twin: boolean): Box | undefined {
    // A link in running text belongs to no row, and needs none.
    if (box.role === "link" && box.parent?.tag === "p" && box.parent.textEnd - box.parent.textStart > 8)
      return undefined;
    // An entry that is pressed as a whole is its own row.
    if (
      box.role !== "link" &&
      box.role !== "button" &&
      (box.controls === 0 || box.tag === "tr" || box.aria === "row") &&
      this.isRow(box) &&
      this.text(box).includes(" | ")
    )
      return box;
    let nearest: Box | undefined;
    for (let at = box.parent; at && at.tag !== "body" && at.textEnd - at.textStart <= MAX_ROW_PIECES; at = at.parent) {
      if (at.controls > MAX_ROW_CONTROLS && at.tag !== "tr" && at.aria !== "row") break;
      if ((twin || this.isRow(at)) && this.saysMore(at, name)) {
        if (this.isRow(at)) return at;
        nearest ??= at;
      }
      if (at === box.layer || (at.tag === "li" && at.landmark === "navigation")) break;
    }
    return nearest;
  }

  /** The list's entry of which the row is only a part, such as its footer: the widest box that holds neither neighbouring twin. */
  card(row: Box, ...twins: (Box | undefined)[]): Box | undefined {
    if (row.tag === "tr") return undefined;
    const holdsTwin = (box: Box): boolean =>
      twins.some((twin) => twin && twin.index >= box.index && twin.index < box.end);
    let at = row;
    while (at.parent && !holdsTwin(at.parent)) at = at.parent;
    const fits = at.controls <= 2 * MAX_ROW_CONTROLS && at.textEnd - at.textStart <= 2 * MAX_ROW_PIECES;
    return at !== row && fits && at.parent && !holdsTwin(at) ? at : undefined;
  }

  /** Whether the box has text of its own, or more than a strip of buttons has. */
  private saysMore(box: Box, name: string): boolean {
    const text = this.text(box);
    if (!text || (text.length <= name.length + 1 && text.includes(name))) return false;
    if (box.tag === "tr" || box.tag === "li") return true;
    for (let i = box.textStart; i < box.textEnd; i++) {
      const control = this.layout.owners[i]!.control;
      if (
        control?.role !== "button" &&
        /[\p{L}\p{N}]/u.test(this.layout.pieces[i]!) &&
        line(this.layout.pieces[i]) !== name
      )
        return true;
    }
    return false;
  }

  private isRow(box: Box): boolean {
    let row = this.rows.get(box);
    if (row === undefined) {
      const { element, tag } = box;
      const alike = (other: Element | null): boolean =>
        other?.localName === tag &&
        other.hasChildNodes() &&
        classOf(other).split(" ")[0] === box.kind.classes.split(" ")[0] &&
        // With no class, being the same tag says little.
        (box.kind.classes !== "" || other.firstElementChild?.localName === element.firstElementChild?.localName);
      const cell = tag === "td" || tag === "p" || box.aria.endsWith("cell") || box.parent?.aria === "row";
      row =
        tag === "tr" ||
        tag === "li" ||
        tag === "article" ||
        ROW_ROLES.has(box.aria) ||
        (box.block &&
          !cell &&
          (alike(element.previousElementSibling) || alike(element.nextElementSibling)) &&
          !element.querySelector("h1"));
      this.rows.set(box, row);
    }
    return row;
  }

  /** The label of the fieldset, menu or set of choices that holds the control. */
  group(box: Box): string {
    for (let at = box.parent; at; at = at.parent) {
      if (at.tag !== "fieldset" && !GROUP_ROLES.has(at.aria)) continue;
      let name = this.groups.get(at);
      if (name === undefined) {
        name =
          labelledBy(at.element, "group") || line(at.element.querySelector<HTMLElement>(":scope > legend")?.innerText);
        if (!name && at.aria === "radiogroup") name = this.textBefore(at).text;
        this.groups.set(at, name);
      }
      if (name) return name;
    }
    return isTickable(box.role) ? this.choicesLabel(box) : "";
  }

  /** The text that leads a run of radios or checkboxes with one name attribute. */
  private choicesLabel(box: Box): string {
    const name = attribute(box, "name");
    if (!name) return "";
    let holder = box.parent;
    while (holder && holder.controls < 2) holder = holder.parent;
    if (!holder || holder.controls > 60 || box.parent?.tag === "td") return "";
    const peers = this.layout.boxes
      .slice(holder.index, holder.end)
      .filter((other) => other.role === box.role && attribute(other, "name") === name);
    const first = peers[0];
    if (!first || peers.length < 2) return "";
    return this.textBefore(first.parent?.tag === "label" ? first.parent : first, true).text;
  }

  /** The nearest line of text before the box that no other field could claim. */
  textBefore(
    box: Box,
    skipOwnLabel = false,
  ): { text: string; isLabel: boolean; isHeading?: boolean; adjacent?: boolean } {
    const { pieces, owners, boxes } = this.layout;
    let floor = 0;
    for (let i = box.index - 1; i >= 0 && i > box.index - 400; i--) {
      const other = boxes[i]!;
      if (
        other.seen &&
        other.end <= box.index &&
        (holdsValue(other.role) || isTickable(other.role) || other.tag === "iframe")
      ) {
        floor = other.textEnd;
        break;
      }
    }
    for (let i = box.textStart - 1; i >= floor && i > box.textStart - 80; i--) {
      const owner = owners[i]!;
      if (!/\p{L}/u.test(pieces[i]!) || owner.control || owner.layer !== box.layer) continue;
      // The last cell of a table is no label for what stands below it.
      if (
        owner.tag === "td" &&
        owner.element.previousElementSibling &&
        !owner.element.closest("table")?.contains(box.element)
      )
        break;
      if (owner.landmark !== box.landmark && owner.landmark !== "main" && owner.landmark !== "") break;
      const label = labelAround(owner);
      if (label && (label.element as HTMLLabelElement).control?.matches("[type=radio],[type=checkbox]")) {
        if (skipOwnLabel) continue;
        break;
      }
      let start = i;
      while (start > floor && pieces[start - 1] !== "\n" && pieces[start - 1] !== "\t" && !owners[start - 1]!.control)
        start--;
      const text = textOf(this.layout, label && label.controls === 0 ? label : { textStart: start, textEnd: i + 1 });
      if (text.length > MAX_LABEL || (owner.traits & Trait.Heading && owner.tag === "h1")) break;
      const between = boxes.slice(owner.end, box.index);
      return {
        text,
        isLabel: !!label,
        isHeading: !!(owner.traits & Trait.Heading),
        adjacent: between.every((other) => other.end > box.index || !other.block || !other.seen),
      };
    }
    return { text: "", isLabel: false };
  }

  /** The text that follows the box on its line, as a checkbox's label does. */
  textAfter(box: Box): string {
    const { pieces, boxes } = this.layout;
    let holder = box;
    while (holder.parent && holder.parent.controls <= 1 && !this.text(holder)) holder = holder.parent;
    if (holder !== box && holder.controls <= 1 && this.text(holder)) return textOf(this.layout, holder);
    const ceiling =
      boxes.slice(box.end, box.end + 20).find((other) => other.role && other.role !== "link")?.textStart ??
      pieces.length;
    let end = box.textEnd;
    while (end < ceiling && pieces[end] !== "\n" && pieces[end] !== "\t") end++;
    return textOf(this.layout, { textStart: box.textEnd, textEnd: end });
  }

  /** The headers of the row's table, with " | " between them. */
  columns(row: Box): string {
    let text = this.headers.get(row.parent!);
    if (text === undefined) {
      const head = row.element.closest("table")?.rows[0];
      const isHead = head && (head.closest("thead") ? head !== row.element : !head.querySelector("td"));
      const names = isHead ? [...head.cells].map((cell) => line(cell.innerText, MAX_LABEL)) : [];
      this.headers.set(row.parent!, (text = line(names.filter(Boolean).join(" | "), 300)));
    }
    return text;
  }

  /** Whether the box stands alone in a headless first or last cell of a wide table's row. */
  selectsRow(box: Box): boolean {
    const cell = box.element.closest<HTMLTableCellElement>("td,th");
    if (!cell || cell.textContent.trim() || cell.parentElement!.childElementCount < 4) return false;
    return (!cell.previousElementSibling || !cell.nextElementSibling) && !this.columnHeader(box);
  }

  /** The header of the table column that the box is in. */
  columnHeader(box: Box): string {
    const cell = box.element.closest("td");
    const head = cell?.closest("table")?.rows[0];
    if (!cell || !head || head === cell.parentElement || (head.querySelector("td") && !head.closest("thead")))
      return "";
    let column = 0;
    for (let before = cell.previousElementSibling; before; before = before.previousElementSibling)
      column += (before as HTMLTableCellElement).colSpan;
    for (const header of head.cells) if ((column -= header.colSpan) < 0) return line(header.textContent, MAX_LABEL);
    return "";
  }
}

function labelAround(box: Box): Box | undefined {
  for (let at: Box | undefined = box, depth = 0; at && depth < 3; at = at.parent, depth++)
    if (at.tag === "label") return at;
  return undefined;
}
