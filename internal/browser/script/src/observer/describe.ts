// Turns a found box into the control that deciders see.

import { Listens } from "../mailbox";
import { classOf, focused, idOf, inViewport, referenced } from "./dom";
import { type Found, placeOf } from "./gather";
import { givenName, iconName, iconWords, type Labels, labelledBy } from "./names";
import { segmentFormat } from "./parts";
import { holdsValue, isNativeField, isTickable, Trait } from "./roles";
import type { Surroundings } from "./surroundings";
import { bounded, CARET, identifierWords, line, visible } from "./text";
import { type Control, FRAME_ROLE } from "./types";
import { backingSelect, isSensitive, optionsOf, valueOf } from "./values";
import { attribute, type Box, hearsAbove, type Layout, textOf } from "./walk";

const MAX_VALUE = 2000;
const UPLOADS =
  /\b(upload|attach|browse|(choose|select|add|pick) (an? )?(file|image|photo|document)s?|drop (your )?files?)\b/i;
const DATED = /date|calendar|check.?(in|out)|depart|arriv|return|birth|dd.mm|mm.dd|yyyy|picke?r/i;
const PLAIN_PATH = /^\/(?!\/)[\w/%:?=&#.,~+()-]*$/;
const SELECT_CLASS = /(^|[\s_-])(select|selectbox|drop-?down|combo(box)?)([\s_-]|$)/i;
const DRAWN_SELECT = /select|chosen|choice|drop-?down/i;
const CURRENT = /(^|[\s_-])(active|selected|current|checked)(\s|$)/;

/** Buttons that were seen to open a file chooser. */
export const choosers = new WeakSet<Element>();
/** Fields that the browser's validation has complained of. */
export const complained = new WeakSet<Element>();

export class Describer {
  private readonly focus = focused();
  private readonly sections = new Map<Box, string>();
  private readonly here = location.origin + "/";
  private readonly based = document.baseURI.startsWith(this.here);

  constructor(
    private readonly layout: Layout,
    private readonly labels: Labels,
    private readonly around: Surroundings,
  ) {}

  describe(entry: Found): Control {
    const { box } = entry;
    const { element } = box;
    if (this.isSelect(entry)) entry.role = "combobox";
    const { role } = entry;
    const control: Control = { id: idOf(element), role, name: this.name(entry, role), operations: [] };
    if (holdsValue(role) || attribute(box, "type") === "file") this.field(entry, control);
    else if (isTickable(role)) this.tickable(entry, control);
    else if (role !== FRAME_ROLE && role !== "region" && (role !== "clickable" || entry.extra.includes("CLICK")))
      this.button(entry, control);

    for (const operation of entry.extra)
      if (!control.operations.includes(operation)) control.operations.push(operation);
    if (entry.extra.includes("SCROLL")) {
      if (element.scrollTop > 0) control.moreAbove = true;
      if (element.scrollTop + element.clientHeight < element.scrollHeight - 2) control.moreBelow = true;
    }
    if (entry.reveals) control.reveals = entry.reveals;
    if (box.landmark) control.landmark = box.landmark;
    if (box.heading) control.section = this.section(box.heading);
    if (box.traits & Trait.Sponsored) control.sponsored = true;
    if (box.far || !inViewport(placeOf(entry))) control.offscreen = true;
    if (element === this.focus) control.focused = true;
    this.states(box, control);
    const group = this.around.group(box);
    if (group && group !== control.name) control.group = group;
    return control;
  }

  /** Whether a button or a bare box is drawn as a labelled select. */
  private isSelect({ box, role, extra }: Found): boolean {
    if (role === "button" && attribute(box, "aria-haspopup") === "listbox") return true;
    // A button that a label points at shows its value, not its name.
    if (
      role === "button" &&
      box.tag === "button" &&
      this.labels.of(box.element).length > 0 &&
      attribute(box, "type") === "button"
    )
      return box.textEnd > box.textStart && !box.kind.attributes.has("aria-pressed");
    if (/clear|remove/.test(box.kind.classes) && role === "button") return false;
    if ((role === "link" || role === "button") && DRAWN_SELECT.test(box.kind.classes) && backingSelect(box.element))
      return true;
    if (
      (role !== "button" && !extra.includes("CLICK")) ||
      box.far ||
      box.controls > 0 ||
      (box.landmark !== "" && box.landmark !== "main")
    )
      return false;
    const looksIt =
      SELECT_CLASS.test(
        `${box.kind.classes} ${box.parent?.controls === (box.role ? 1 : 0) ? box.parent.kind.classes : ""}`,
      ) || CARET.test(this.layout.pieces[box.textEnd - 1] ?? "");
    if (
      !looksIt ||
      box.textEnd === box.textStart ||
      box.tag === "li" ||
      box.tag === "th" ||
      /option|item/i.test(box.kind.classes)
    )
      return false;
    const before = this.around.textBefore(box);
    return (
      !!before.adjacent && (before.isLabel || (role !== "button" && before.text.length <= 30 && !before.isHeading))
    );
  }

  private section(heading: Box): string {
    let text = this.sections.get(heading);
    if (text === undefined) this.sections.set(heading, (text = textOf(this.layout, heading, " ", 80)));
    return text;
  }

  private name(entry: Found, role: string): string {
    const { box } = entry;
    const { element } = box;
    if (role === FRAME_ROLE) return this.around.textBefore(box).text || line(element.title);
    if (role === "region" || (entry.extra.includes("SCROLL") && !isNativeField(box.tag)))
      return (
        labelledBy(element, role) ||
        line(this.around.text(box).split(" | ")[0], 60) ||
        this.around.textBefore(box).text ||
        iconName(element)
      );
    if (role === "clickable" && box.tag === "tr") return textOf(this.layout, box, " ", 100);
    if (entry.sizes?.[0] === 1) return this.around.group(box) || this.around.textBefore(box).text || "Code";
    // Most links and buttons are one piece of text, which the walk has read already.
    const plain =
      (role === "link" || role === "button") &&
      !box.kind.hasAria &&
      box.end === box.index + 1 &&
      box.textEnd === box.textStart + 1;
    const piece = plain && !box.kind.attributes.has("id") ? this.layout.pieces[box.textStart]! : "";
    if (/[a-z]/.test(piece)) return line(piece);
    const file = attribute(box, "type") === "file";
    const given = givenName(element, box.tag, role, this.labels, box.kind.hasAria) || this.hostName(element, role);
    if (!holdsValue(role) && !isTickable(role) && !file)
      return /[\p{L}\p{N}]/u.test(given) ? given : line(element.title) || given || iconName(element);
    if (given) return given;
    if (role === "checkbox" && this.around.selectsRow(box)) return "Select";
    // A scripted select's title is often its value.
    const title = role === "combobox" && line(element.title) === line(valueOf(entry)) ? "" : element.title;
    const backing = role === "combobox" ? backingSelect(element) : undefined;
    const before = this.around.textBefore(this.widgetBox(entry));
    return (
      (backing && givenName(backing, "select", role, this.labels)) ||
      (isTickable(role) && this.around.textAfter(box)) ||
      (entry.sizes && this.around.group(box)) ||
      this.around.columnHeader(box) ||
      (before.isLabel && before.text) ||
      line(title || placeholderOf(box)) ||
      // A select that is drawn as a menu button has its caption inside it.
      (role === "combobox" && !isNativeField(box.tag) && !before.adjacent && !before.text.endsWith(":")
        ? line(valueOf(entry), 80)
        : before.text) ||
      (file && box.parent && box.parent.controls < 3 ? textOf(this.layout, box.parent, " ", 80) : "") ||
      line(element.closest("td")?.parentElement?.querySelector<HTMLElement>(":scope > th")?.innerText, 80) ||
      line(identifierWords(attribute(box, "name") ?? element.id), 60)
    );
  }

  /** A field in a web component goes by the component's name. */
  private hostName(element: HTMLElement, role: string): string {
    const host = role === "link" ? undefined : ((element.getRootNode() as ShadowRoot).host as HTMLElement | undefined);
    return host ? givenName(host, host.localName, "textbox", this.labels) || line(host.getAttribute("label")) : "";
  }

  private widgetBox({ box, surface }: Found): Box {
    for (let at: Box | undefined = box; at; at = at.parent) if (at.element === surface) return at;
    return box;
  }

  private field(entry: Found, control: Control): void {
    const { box } = entry;
    const { element, tag } = box;
    const input = element as HTMLInputElement;
    const native = isNativeField(tag);
    const editor = native ? tag === "textarea" && entry.surface !== element : element.isContentEditable;
    const type = typeOf(entry, editor);
    if (type) control.type = type;
    const placeholder = type === "segments" ? entry.parts!.map(segmentFormat).join("/") : line(placeholderOf(box));
    if (placeholder) control.placeholder = placeholder;
    const autocomplete = line(attribute(box, "autocomplete"), 60);
    if (autocomplete && autocomplete !== "off") control.autocomplete = autocomplete;
    this.hint(box, control);

    const locked = (native && box.kind.attributes.has("readonly")) || attribute(box, "aria-readonly") === "true";
    const selects =
      tag === "select" ||
      ((control.role === "combobox" || control.role === "listbox") &&
        (locked || (!native && !editor) || input.type === "button"));
    const dated = locked && DATED.test(`${control.name} ${control.hint} ${placeholder} ${box.kind.classes}`);
    if (type === "file") control.operations.push("UPLOAD");
    else if (selects)
      control.operations.push(...(tag === "select" ? (["SELECT"] as const) : (["SELECT", "CLICK"] as const)));
    else if (!locked || dated) control.operations.push("TYPE_TEXT");
    else if (entry.box.cursor === "pointer" || entry.box.listens) control.operations.push("SELECT", "CLICK");
    if (control.role === "combobox" || control.role === "listbox") {
      const options = optionsOf(element);
      if (options.length > 0) control.options = options;
      if (
        input.multiple ||
        backingSelect(element)?.multiple ||
        attribute(box, "aria-multiselectable") === "true" ||
        /multi/i.test(classOf(entry.surface) + classOf(entry.surface.parentElement ?? element))
      )
        control.multiple = true;
    }
    const min = attribute(box, "min") ?? attribute(box, "aria-valuemin");
    const max = attribute(box, "max") ?? attribute(box, "aria-valuemax");
    if (min) control.min = line(min, 30);
    if (max) control.max = line(max, 30);

    const value = valueOf(entry);
    if (!selects && isSensitive(entry, `${control.name} ${control.hint}`)) control.sensitive = true;
    if (value) control.value = control.sensitive ? "(filled)" : bounded(visible(value), MAX_VALUE);
    this.validity(entry.box, control);
  }

  private tickable({ box }: Found, control: Control): void {
    const { element } = box;
    if (box.tag === "input" ? (element as HTMLInputElement).checked : attribute(box, "aria-checked") === "true")
      control.checked = true;
    control.operations.push("CHECK");
    if (!control.role.endsWith("radio")) control.operations.push("UNCHECK");
    this.hint(box, control);
    this.validity(box, control);
  }

  private button({ box }: Found, control: Control): void {
    const { element, tag } = box;
    control.operations.push("CLICK");
    if (isSurface(box)) control.type = "canvas";
    if (tag === "a" || tag === "area") {
      const written = attribute(box, "href");
      // Resolving a URL is slow, and a plain path or fragment needs none.
      if (written && (written.startsWith("#") || (this.based && PLAIN_PATH.test(written))))
        control.href = line(written, 300);
      else if (written !== null) control.href = this.relative(URL.parse(written, document.baseURI)?.href ?? written);
    }
    const button = element as HTMLButtonElement;
    if (
      (tag === "button" || tag === "input") &&
      button.form &&
      (button.type === "submit" || (button.type as string) === "image")
    ) {
      control.submits = true;
      // A field named "action" or "method" hides the form's property of that name.
      const action =
        button.getAttribute("formaction") ?? Element.prototype.getAttribute.call(button.form, "action") ?? "";
      control.href = this.relative(URL.parse(action, document.baseURI)?.href ?? action);
      if (action === "" && !hearsAbove(box, Listens.Submit | Listens.Click) && !this.layout.hearing.page)
        control.inert = true;
    } else if (tag === "button" || control.role === "button") {
      const native =
        tag === "summary" ||
        tag === "a" ||
        attribute(box, "type") === "reset" ||
        box.kind.attributes.has("popovertarget") ||
        box.kind.attributes.has("commandfor");
      if (!native && !hearsAbove(box, Listens.Click | Listens.Press) && !(this.layout.hearing.page & Listens.Click))
        control.inert = true;
    }
    if (control.role !== "link" && !control.submits && (choosers.has(element) || UPLOADS.test(control.name)))
      control.operations.push("UPLOAD");
    if (control.role === "menuitem" && attribute(box, "aria-haspopup")) control.operations.push("HOVER");
    const shown = (): string => (tag === "input" ? line(button.value, 60) : textOf(this.layout, box, " ", 60));
    this.hint(box, control, box.kind.attributes.has("aria-label") ? shown() : "");
  }

  /** What the icons inside a control say. Most controls hold only plain spans, which are passed over unasked. */
  private icons(box: Box): string {
    const inner = this.layout.boxes.slice(box.index + 1, Math.min(box.end, box.index + 8));
    return inner.some((other) => other.textEnd === other.textStart) ? iconWords(box.element) : "";
  }

  private relative(href: string): string {
    return line(href.startsWith(this.here) ? href.slice(this.here.length - 1) : href, 300);
  }

  private hint(box: Box, control: Control, shown = ""): void {
    const [name, id, title] = [attribute(box, "name"), attribute(box, "id"), attribute(box, "title")];
    const icons =
      box.end > box.index + 1 && control.name.length < 30 && !holdsValue(control.role) ? this.icons(box) : "";
    if (!name && !id && !title && !shown && !icons) return;
    const parts = [identifierWords(name ?? ""), identifierWords(id ?? ""), icons];
    for (const text of [title, shown]) if (text && !control.name.includes(text)) parts.push(text);
    const hint = line([...new Set(parts)].join(" "), 120);
    if (hint && hint !== control.name) control.hint = hint;
  }

  private validity(box: Box, control: Control): void {
    const field = box.element as HTMLInputElement;
    if (
      box.kind.attributes.has("required") ||
      attribute(box, "aria-required") === "true" ||
      /\*\s*:?$/.test(control.name)
    )
      control.required = true;
    const native = (complained.has(field) || !!control.value) && field.validity?.valid === false;
    if (
      !native &&
      attribute(box, "aria-invalid") !== "true" &&
      !(box.traits & Trait.Error) &&
      !/\bis-invalid\b/.test(box.kind.classes)
    )
      return;
    control.invalid = true;
    let holder = box;
    while (holder.parent && holder.parent.controls <= 1) holder = holder.parent;
    const beside = this.layout.boxes
      .slice(holder.index, holder.end)
      .find((other) => other !== box && other.seen && other.traits & Trait.Alert && other.controls === 0);
    const described = [...referenced(field, "aria-errormessage"), ...referenced(field, "aria-describedby")].filter(
      (note) => note.checkVisibility(),
    );
    const error =
      line(described.map((note) => note.textContent).join(" ")) ||
      (beside && textOf(this.layout, beside)) ||
      line(field.validationMessage);
    if (error) control.error = error;
  }

  private states(box: Box, control: Control): void {
    const { element } = box;
    const expanded =
      box.tag === "summary" ? String(element.parentElement?.hasAttribute("open")) : attribute(box, "aria-expanded");
    if (expanded === "true") control.expanded = true;
    else if (expanded === "false") control.collapsed = true;
    if (attribute(box, "aria-pressed") === "true") control.checked = true;
    const current = attribute(box, "aria-current");
    const styled =
      control.operations[0] === "CLICK" &&
      control.role !== "option" &&
      (CURRENT.test(box.kind.classes) || (box.parent?.controls === 1 && CURRENT.test(box.parent.kind.classes)));
    if (
      attribute(box, "aria-selected") === "true" ||
      (current && current !== "false") ||
      (styled && attribute(box, "aria-selected") === null)
    )
      control.selected = true;
    if (isDisabled(box)) {
      control.disabled = true;
      control.operations = control.operations.filter((operation) => operation === "SCROLL");
    }
  }
}

function typeOf({ box, parts, sizes }: Found, editor: boolean): string {
  if (sizes) return sizes[0] === 1 ? "code" : "split";
  if (parts) return "segments";
  if (editor) return "editor";
  if (box.tag === "input") return (box.element as HTMLInputElement).type;
  return isNativeField(box.tag) ? box.tag : "";
}

function isDisabled(box: Box): boolean {
  const { kind, tag } = box;
  if (attribute(box, "aria-disabled") === "true" || /(^| )disabled( |$)/.test(kind.classes)) return true;
  if (tag !== "button" && !isNativeField(tag)) return false;
  // A disabled fieldset makes a kind of its own, as does the attribute itself.
  return (
    kind.shutOff.known ??
    kind.shutOff.note(box.element.matches(":disabled") || (box.role === "textbox" && isShutOff(box)))
  );
}

/** Whether a style sheet has greyed out the section that holds the box. A modal that shuts off the whole page does not count. */
function isShutOff(box: Box): boolean {
  const off = (element: Element): boolean => getComputedStyle(element).pointerEvents === "none";
  return off(box.element) && !!box.parent && off(box.parent.element) && !off(document.body);
}

function placeholderOf(box: Box): string | null {
  return attribute(box, "placeholder") ?? attribute(box, "aria-placeholder") ?? attribute(box, "data-placeholder");
}

/** Whether it matters where in the box a click lands, as on a map or a drawing. */
function isSurface({ tag, aria, kind, element }: Box): boolean {
  return (
    tag === "canvas" ||
    aria === "application" ||
    (tag === "img" && kind.attributes.has("ismap")) ||
    element.firstElementChild?.localName === "canvas"
  );
}
