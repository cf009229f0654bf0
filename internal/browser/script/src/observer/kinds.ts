// Large pages are mostly repetition, and asking the browser about an element
// is the main cost of a look. Elements with the same markup under the same kind
// of parent are one kind, which is asked about only until its answers agree.
// Whether a control or a text is visible is always asked of each one.

import { LISTENS } from "../mailbox";

const SAMPLES = 8;

/** An answer that is taken as known once enough elements in a row have given it. */
class Sampled<T extends string | boolean> {
  private value: T | undefined;
  private agreed = 0;

  get known(): T | undefined {
    return this.agreed >= SAMPLES ? this.value : undefined;
  }

  note(value: T): T {
    this.agreed = this.agreed === 0 || value === this.value ? this.agreed + 1 : -Infinity;
    return (this.value = value);
  }
}

export class Kind {
  readonly attributes: ReadonlySet<string>;
  readonly hasAria: boolean;
  /** What the handlers in its markup listen for. */
  readonly listens: number;
  readonly flow = new Sampled<string>();
  readonly readable = new Sampled<boolean>();
  readonly cellsSeen = new Sampled<boolean>();
  readonly erased = new Sampled<boolean>();
  readonly tiny = new Sampled<boolean>();
  readonly shutOff = new Sampled<boolean>();
  private children: Map<string, Kind> | undefined;

  constructor(
    names: string[] = [],
    readonly classes = "",
    readonly role = "",
  ) {
    this.attributes = new Set(names);
    this.listens = names.reduce((bits, name) => bits | ((name.startsWith("on") && LISTENS[name.slice(2)]) || 0), 0);
    this.hasAria = names.some((name) => name.startsWith("aria-"));
  }

  /** The kind of a child of an element of this kind. */
  child(element: Element, tag: string): Kind {
    const names = element.getAttributeNames();
    let [key, classes, role] = [tag, "", ""];
    for (const name of names) {
      key += " " + name;
      if (name === "class") key += classes = element.getAttribute(name)!;
      else if (name === "role") key += role = element.getAttribute(name)!;
      else if (name === "style" || name === "type") key += element.getAttribute(name)!;
      else if (name === "id") key += element.getAttribute(name)!.replace(/\d+/g, "");
    }
    let kind = (this.children ??= new Map()).get(key);
    if (!kind) this.children.set(key, (kind = new Kind(names, classes, role)));
    return kind;
  }
}

/** How an element takes part in the layout. */
export interface Flow {
  inline: boolean;
  block: boolean;
  /** It is laid out as a row of a table. */
  row: boolean;
  /** What separates its text from the text around it. */
  mark: string;
  position: string;
  overflow: string;
  cursor: string;
}

const flows = new Map<string, Flow>();

export function flowOf(element: Element, kind: Kind): Flow {
  let key = kind.flow.known;
  if (key === undefined) {
    const style = getComputedStyle(element);
    const display = style.display;
    const inline = display === "inline" || display === "contents";
    // Shifting a box far to the side hides it as well as floating it there does.
    const position = inline
      ? "static"
      : style.position === "relative" && parseFloat(style.left) < -2000
        ? "absolute"
        : style.position;
    key = kind.flow.note(`${display}|${style.cursor}|${position}|${inline ? "visible" : style.overflowY}`);
  }
  let flow = flows.get(key);
  if (!flow) {
    const [display, cursor, position, overflow] = key.split("|") as [string, string, string, string];
    const inline = display === "inline" || display === "contents";
    const block = !inline && !display.startsWith("inline");
    const mark = display === "table-cell" ? "\t" : block ? "\n" : inline ? "" : " ";
    flows.set(key, (flow = { inline, block, row: display === "table-row", mark, position, overflow, cursor }));
  }
  return flow;
}
