// What an element is, by its tag, role and class names.

import type { Kind } from "./kinds";
import { identifierWords } from "./text";
import type { Box } from "./walk";

export const enum Trait {
  Heading = 1,
  Alert = 2,
  Loading = 4,
  Dialog = 8,
  PopUp = 16,
  Fixed = 32,
  Scrolls = 64,
  Ticking = 128,
  Error = 256,
  Clipped = 512,
  Sponsored = 1024,
  Preformatted = 2048,
  Inherited = Clipped | Sponsored | Preformatted,
}

const WIDGET_ROLES = new Set(
  "button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio option treeitem textbox searchbox combobox listbox slider spinbutton".split(
    " ",
  ),
);
const INPUT_ROLES: Record<string, string | undefined> = {
  hidden: "",
  button: "button",
  submit: "button",
  reset: "button",
  image: "button",
  file: "button",
  checkbox: "checkbox",
  radio: "radio",
  range: "slider",
  number: "spinbutton",
  search: "searchbox",
};
const ROLE_TRAITS = new Map(
  Object.entries({
    heading: Trait.Heading,
    alert: Trait.Alert,
    status: Trait.Alert,
    dialog: Trait.Dialog,
    alertdialog: Trait.Dialog,
  }),
);
const TAG_TRAITS = new Map(
  Object.entries({
    h1: Trait.Heading,
    h2: Trait.Heading,
    h3: Trait.Heading,
    h4: Trait.Heading,
    h5: Trait.Heading,
    h6: Trait.Heading,
    dialog: Trait.Dialog,
    pre: Trait.Preformatted,
  }),
);
const CLASS_TRAITS: [RegExp, number][] = [
  [/\b(toast|snackbar|flash|alert|notice|notification|success)\b/, Trait.Alert],
  [/\b(errors?|errorlist|errornote|errorbox|invalid feedback)\b/, Trait.Alert | Trait.Error],
  [/\b(spinner|loading|loader|skeleton|shimmer)\b/, Trait.Loading],
  [/\b(modal|popup|overlay|lightbox|dialog|backdrop)\b/, Trait.PopUp],
  [/\b(sponsored|advert|advertisement|promoted|adsbygoogle|ad (slot|unit|container|banner))\b/, Trait.Sponsored],
];
const classTraits = new Map<string, number>();

export function traitsOf(element: Element, tag: string, { role: aria, classes, hasAria }: Kind): number {
  let traits = (TAG_TRAITS.get(tag) ?? 0) | (aria ? (ROLE_TRAITS.get(aria) ?? 0) : 0);
  if (tag === "body" || tag === "html") return traits;
  if (classes) {
    let known = classTraits.get(classes);
    if (known === undefined) {
      // Utility classes such as "hover:loading" apply only in some state.
      const words = identifierWords(classes.replace(/\S*:\S*/g, ""));
      known = CLASS_TRAITS.reduce((all, [pattern, trait]) => (pattern.test(words) ? all | trait : all), 0);
      classTraits.set(classes, known);
    }
    traits |= known;
  }
  if (aria === "progressbar" && !element.hasAttribute("aria-valuenow")) traits |= Trait.Loading;
  if (hasAria) {
    if (element.ariaBusy === "true") traits |= Trait.Loading;
    if (element.ariaLive === "polite" || element.ariaLive === "assertive") traits |= Trait.Alert;
  }
  return traits;
}

/** The role of an element that its markup makes a control, else "". within is the control that holds it. */
export function controlRole(element: HTMLElement, tag: string, kind: Kind, within: Box | undefined): string {
  const { role: aria, attributes } = kind;
  const given = aria && (aria.split(" ").find((role) => WIDGET_ROLES.has(role)) ?? "");
  switch (tag) {
    case "a":
      return given || (attributes.has("href") ? "link" : "");
    case "button":
    case "summary":
      return given || "button";
    case "textarea":
      return given || "textbox";
    case "select": {
      const select = element as HTMLSelectElement;
      return select.multiple || select.size > 1 ? "listbox" : "combobox";
    }
    case "input": {
      const input = element as HTMLInputElement;
      const native = INPUT_ROLES[input.type] ?? (attributes.has("list") ? "combobox" : "textbox");
      return native && (given || native);
    }
  }
  if (given) return given;
  const editable = attributes.has("contenteditable") || (tag === "body" && document.designMode === "on");
  if (editable && element.isContentEditable && within?.role !== "textbox") return "textbox";
  return tag === "span" || tag === "div"
    ? attributes.has("tabindex") && /slider.*(handle|thumb)/.test(kind.classes)
      ? "slider"
      : ""
    : "";
}

export function isNativeField(tag: string): boolean {
  return tag === "input" || tag === "select" || tag === "textarea";
}

export function isTickable(role: string): boolean {
  return (
    role === "checkbox" ||
    role === "radio" ||
    role === "switch" ||
    role === "menuitemcheckbox" ||
    role === "menuitemradio"
  );
}

/** Whether the role holds a value of its own, which is then no part of its name. */
export function holdsValue(role: string): boolean {
  return (
    role === "textbox" ||
    role === "searchbox" ||
    role === "combobox" ||
    role === "listbox" ||
    role === "slider" ||
    role === "spinbutton"
  );
}
