// Turns a found box into the control that deciders see.

import { Listens } from "../mailbox";
import { classOf, focused, idOf, inViewport, referenced } from "./dom";
import type { Found } from "./gather";
import { givenName, iconName, iconWords, type Labels, labelledBy } from "./names";
import { holdsValue, isNativeField, isTickable, Trait } from "./roles";
import type { Surroundings } from "./surroundings";
import { bounded, identifierWords, line, visible } from "./text";
import { type Control, FRAME_ROLE } from "./types";
import { backingSelect, isSensitive, optionsOf, valueOf } from "./values";
import { type Box, hearsAbove, type Layout, textOf } from "./walk";

const MAX_VALUE = 2000;
const UPLOADS =
  /\b(upload|attach|browse|(choose|select|add|pick) (an? )?(file|image|photo|document)s?|drop (your )?files?)\b/i;
const DATED = /date|calendar|check.?(in|out)|depart|arriv|return|birth|dd.mm|mm.dd|yyyy/i;
const CURRENT = /(^|[\s_-])(active|selected|current|checked)(\s|$)/;

/** Buttons that were seen to open a file chooser. */
export const choosers = new WeakSet<Element>();
/** Fields that the browser's validation has complained of. */
export const complained = new WeakSet<Element>();

export class Describer {
  private readonly focus = focused();
  private readonly sections = new Map<Box, string>();
  private readonly here = location.origin + "/";

  constructor(
    private readonly layout: Layout,
    private readonly labels: Labels,
    private readonly around: Surroundings,
  ) {}

  describe(entry: Found, rect: DOMRect): Control {
    const { box } = entry;
    const { element } = box;
    const role = entry.role === "button" && element.ariaHasPopup === "listbox" ? "combobox" : entry.role;
    const control: Control = { id: idOf(element), role, name: this.name(entry, role), operations: [] };
    if (holdsValue(role) || (element as HTMLInputElement).type === "file") this.field(entry, control);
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
    if (!inViewport(rect)) control.offscreen = true;
    if (element === this.focus) control.focused = true;
    // Most links have nothing but an href, and there are thousands of them.
    if (role !== "link" || element.attributes.length > 1) this.states(box, control);
    const group = this.around.group(box);
    if (group && group !== control.name) control.group = group;
    return control;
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
    if (role === "region" || entry.extra.includes("SCROLL"))
      return (
        labelledBy(element, role) ||
        line(this.around.text(box).split(" | ")[0], 60) ||
        this.around.textBefore(box).text ||
        iconName(element)
      );
    if (entry.parts) return this.around.group(box) || this.around.textBefore(box).text || "Code";
    const file = (element as HTMLInputElement).type === "file";
    const given = givenName(element, box.tag, role, this.labels) || this.hostName(element, role);
    if (!holdsValue(role) && !isTickable(role) && !file)
      return /[\p{L}\p{N}]/u.test(given) ? given : line(element.title) || given || iconName(element);
    if (given) return given;

    const backing = role === "combobox" ? backingSelect(element) : undefined;
    const before = this.around.textBefore(this.widgetBox(entry));
    return (
      (backing && givenName(backing, "select", role, this.labels)) ||
      (isTickable(role) && this.around.textAfter(box)) ||
      this.around.columnHeader(box) ||
      (before.isLabel && before.text) ||
      line(element.title || placeholderOf(element)) ||
      before.text ||
      (file && box.parent && box.parent.controls < 3 ? textOf(this.layout, box.parent, " ", 80) : "") ||
      line(identifierWords(element.getAttribute("name") ?? element.id), 60)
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
    const { element, tag } = entry.box;
    const input = element as HTMLInputElement;
    const native = isNativeField(tag);
    const editor = element.isContentEditable || (tag === "textarea" && entry.surface !== element);
    const type = entry.parts ? "code" : editor ? "editor" : tag === "input" ? input.type : native ? tag : "";
    if (type) control.type = type;
    const placeholder = line(placeholderOf(element));
    if (placeholder) control.placeholder = placeholder;
    const autocomplete = line(element.getAttribute("autocomplete"), 60);
    if (autocomplete && autocomplete !== "off") control.autocomplete = autocomplete;
    this.hint(element, control);

    const locked = (native && input.readOnly) || element.ariaReadOnly === "true";
    const selects =
      tag === "select" ||
      ((control.role === "combobox" || control.role === "listbox") &&
        (locked || (!native && !editor) || input.type === "button"));
    const dated =
      DATED.test(`${control.name} ${control.hint} ${placeholder} ${classOf(element)}`) ||
      /picker|pickr/i.test(classOf(element));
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
        element.ariaMultiSelectable === "true" ||
        /multi/i.test(classOf(entry.surface) + classOf(entry.surface.parentElement ?? element))
      )
        control.multiple = true;
    }
    const min = element.getAttribute("min") ?? element.ariaValueMin;
    const max = element.getAttribute("max") ?? element.ariaValueMax;
    if (min) control.min = line(min, 30);
    if (max) control.max = line(max, 30);

    const value = valueOf(entry);
    if (!selects && isSensitive(entry, `${control.name} ${control.hint}`)) control.sensitive = true;
    if (value) control.value = control.sensitive ? "(filled)" : bounded(visible(value), MAX_VALUE);
    this.validity(entry.box, control);
  }

  private tickable({ box }: Found, control: Control): void {
    const { element } = box;
    if (box.tag === "input" ? (element as HTMLInputElement).checked : element.ariaChecked === "true")
      control.checked = true;
    control.operations.push("CHECK");
    if (!control.role.endsWith("radio")) control.operations.push("UNCHECK");
    this.hint(element, control);
    this.validity(box, control);
  }

  private button({ box }: Found, control: Control): void {
    const { element, tag } = box;
    control.operations.push("CLICK");
    if (tag === "a") {
      const href = (element as HTMLAnchorElement).href;
      const written = element.getAttribute("href");
      if (written?.startsWith("#")) control.href = line(written, 300);
      else if (written !== null && typeof href === "string") control.href = this.relative(href);
      if (element.firstElementChild === null && element.attributes.length === 1) return;
    }
    const button = element as HTMLButtonElement;
    if (button.form && (button.type === "submit" || (button.type as string) === "image")) {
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
        button.type === "reset" ||
        element.hasAttribute("popovertarget") ||
        element.hasAttribute("commandfor");
      if (!native && !hearsAbove(box, Listens.Click | Listens.Press) && !(this.layout.hearing.page & Listens.Click))
        control.inert = true;
    }
    if (control.role !== "link" && !control.submits && (choosers.has(element) || UPLOADS.test(control.name)))
      control.operations.push("UPLOAD");
    if (control.role === "menuitem" && element.ariaHasPopup) control.operations.push("HOVER");
    this.hint(element, control);
  }

  private relative(href: string): string {
    return line(href.startsWith(this.here) ? href.slice(this.here.length - 1) : href, 300);
  }

  private hint(element: HTMLElement, control: Control): void {
    const parts = [element.getAttribute("name"), element.id].map((part) => (part ? identifierWords(part) : ""));
    if (element.title && element.title !== control.name) parts.push(element.title);
    if (element.firstElementChild && control.name.length < 30 && !holdsValue(control.role))
      parts.push(iconWords(element));
    const hint = line([...new Set(parts)].join(" "), 120);
    if (hint && hint !== control.name) control.hint = hint;
  }

  private validity(box: Box, control: Control): void {
    const field = box.element as HTMLInputElement;
    if (field.required || field.ariaRequired === "true" || /\*\s*:?$/.test(control.name)) control.required = true;
    const native = field.validity?.valid === false && (complained.has(field) || field.value !== "");
    if (
      !native &&
      field.ariaInvalid !== "true" &&
      !(box.traits & Trait.Error) &&
      !/\bis-invalid\b/.test(classOf(field))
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
    const expanded = box.tag === "summary" ? String(element.parentElement?.hasAttribute("open")) : element.ariaExpanded;
    if (expanded === "true") control.expanded = true;
    else if (expanded === "false") control.collapsed = true;
    if (element.ariaPressed === "true") control.checked = true;
    const current = element.ariaCurrent;
    const styled =
      control.operations[0] === "CLICK" &&
      control.role !== "option" &&
      (CURRENT.test(classOf(element)) || (box.parent?.controls === 1 && CURRENT.test(classOf(box.parent.element))));
    if (
      element.ariaSelected === "true" ||
      (current && current !== "false") ||
      (styled && element.ariaSelected === null)
    )
      control.selected = true;
    if (element.matches(":disabled,[aria-disabled=true],.disabled")) {
      control.disabled = true;
      control.operations = [];
    }
  }
}

function placeholderOf(element: HTMLElement): string | null {
  return element.getAttribute("placeholder") ?? element.ariaPlaceholder ?? element.getAttribute("data-placeholder");
}
