// Accessible names, after https://www.w3.org/TR/accname-1.2/. Unlike there, one
// field's value never becomes part of another's name, where it could leak.

import { classOf, drawnChildren, referenced, shadowOf } from "./dom";
import { glyphName } from "./glyphs";
import { holdsValue, isNativeField } from "./roles";
import { identifierWords, line } from "./text";

const NONE: HTMLLabelElement[] = [];
const MAX_CONTENT = 1000;
const BUTTON_DEFAULTS: Record<string, string | undefined> = {
  submit: "Submit",
  reset: "Reset",
  image: "Submit",
  button: "",
};
const ICON_CLASS =
  /(?:^|\s)(?:fa|fas|bi|mdi|ti|ri|pi|la|bx|icon|ico|glyphicon|octicon|lucide|feather|anticon|ui-icon|oo-ui-icon)[-_]+([a-z][\w-]*)|(?:^|\s)([a-z][\w-]*?)[-_ ]icon\b/gi;
const ICON_STYLES =
  /^(p|solid|regular|light|brands|fw|lg|sm|xs|md|small|large|\dx|button|btn|only|svg|ui|has|with|left|right|wrapper|outlined?)$/;

function content(element: Element, skip: Element, hiddenToo: boolean): string {
  if (!element.firstElementChild && element.localName !== "slot" && !shadowOf(element)) return element.textContent;
  let text = "";
  for (const node of drawnChildren(element)) {
    if (text.length > MAX_CONTENT) break;
    if (node.nodeType === Node.TEXT_NODE) text += (node as Text).data;
    else if (node instanceof Element && node !== skip) text += part(node, skip, hiddenToo);
  }
  return text;
}

/** What a descendant adds to a name. */
function part(element: Element, skip: Element, hiddenToo: boolean): string {
  const tag = element.localName;
  if (isNativeField(tag) || tag === "script" || tag === "style" || (element as HTMLElement).isContentEditable)
    return " ";
  const role = element.getAttribute("role");
  if (role === "menu" || role === "listbox" || role === "group" || role === "tooltip") return " ";
  const style = getComputedStyle(element);
  if (!hiddenToo && (element.ariaHidden === "true" || style.display === "none" || style.visibility === "hidden"))
    return "";
  // Tooltip libraries give a label to any child, over the words that people see.
  const own =
    (!/\p{L}/u.test(element.textContent) && element.ariaLabel?.trim()) ||
    (tag === "img" ? element.getAttribute("alt") : tag === "svg" ? element.querySelector("title")?.textContent : "");
  if (own) return ` ${own} `;
  const text = (tag !== "svg" && content(element, skip, hiddenToo)) || element.getAttribute("title") || "";
  return style.display === "inline" && tag !== "br" && tag !== "a" ? text : ` ${text} `;
}

/** The labels of a field. element.labels scans the whole document for each field. */
export class Labels {
  private readonly byField = new Map<Element, HTMLLabelElement[]>();

  constructor(roots: (Document | ShadowRoot)[]) {
    for (const root of roots) {
      for (const label of root.querySelectorAll("label")) {
        // A label may point at a custom element, which is no labelable control.
        const field = label.htmlFor ? root.getElementById(label.htmlFor) : label.control;
        if (field) this.byField.set(field, [...this.of(field), label]);
      }
    }
  }

  of(field: Element): HTMLLabelElement[] {
    return this.byField.get(field) ?? NONE;
  }
}

export function labelledBy(element: Element, role: string): string {
  // A select often lists its own value among its labels.
  const labels = referenced(element, "aria-labelledby").filter(
    (label) => !holdsValue(role) || !element.contains(label),
  );
  return (
    line(labels.map((label) => label.ariaLabel || content(label, element, !label.checkVisibility())).join(" ")) ||
    line(element.ariaLabel)
  );
}

/** The name that the markup gives, short of a title or placeholder. */
export function givenName(element: HTMLElement, tag: string, role: string, labels: Labels, hasAria = true): string {
  const aria = hasAria ? labelledBy(element, role) : "";
  if (aria) return aria;
  if (labels.of(element).length > 0) {
    const labelled = line(
      labels
        .of(element)
        .map((label) => label.ariaLabel || content(label, element, !label.checkVisibility()))
        .join(" "),
    );
    // A star or an arrow says less than its label's title does.
    if (labelled)
      return /[\p{L}\p{N}]/u.test(labelled)
        ? labelled
        : line(labels.of(element)[0]!.title || element.title) || labelled;
  }
  if (tag === "input") {
    const input = element as HTMLInputElement;
    const fallback = BUTTON_DEFAULTS[input.type];
    return fallback === undefined
      ? ""
      : line((input.type === "image" && input.alt) || input.value || input.title || fallback);
  }
  if (holdsValue(role)) return "";
  return line(tag === "img" || tag === "area" ? element.getAttribute("alt") : content(element, element, false));
}

/** The words that an icon's class, sprite or file name gives away. */
export function iconWords(element: Element): string {
  const words: string[] = [];
  for (const node of [element, ...element.querySelectorAll("i,svg,span,use,img")].slice(0, 6)) {
    for (const match of classOf(node).matchAll(ICON_CLASS)) words.push(match[1] ?? match[2]!);
    const file = node.localName === "use" ? (node as SVGUseElement).href.baseVal : node.getAttribute("src");
    const named =
      node.getAttribute("data-icon") ??
      node.getAttribute("data-testid") ??
      (file?.startsWith("data:") ? "" : file?.split(/[#/]/).pop()?.split(/[.?]/)[0]);
    if (named) words.push(named);
  }
  return withoutStyles(words.join(" "));
}

/** The words of the file that a style sheet draws an icon from. A sprite's name says nothing about its part. */
function pictureWords(element: Element): string {
  const { content: drawn, maskImage, backgroundImage } = getComputedStyle(element);
  const file = /url\("(?!data:)[^"]*?([a-z][a-z_-]*)(?:@\dx|\d*)\.\w+(?:\?[^"]*)?"/i.exec(
    drawn + maskImage + backgroundImage,
  )?.[1];
  return !file || /sprite|icons/i.test(file) ? "" : withoutStyles(file);
}

function withoutStyles(identifier: string): string {
  const kept = identifierWords(identifier)
    .split(" ")
    .filter((word) => word !== "icon" && !ICON_STYLES.test(word));
  return line([...new Set(kept)].join(" "), 60);
}

/** The words that a menu hides while it is folded to its icons. */
function foldedLabel(element: HTMLElement): string {
  const text = line(element.textContent);
  return /^\p{L}.{1,39}$/u.test(text) && !element.querySelector("a,button,li,style") ? text : "";
}

/** A name for a control that shows no words. */
export function iconName(element: HTMLElement): string {
  const generated = (side: string): string => /^"(.*?)"/.exec(getComputedStyle(element, side).content)?.[1] ?? "";
  const path =
    element instanceof HTMLAnchorElement
      ? element.pathname.split("/").findLast((segment) => /\p{L}/u.test(segment))
      : "";
  const tooltip = element.getAttributeNames().find((name) => /^data-.*(title|tooltip|label)/.test(name));
  return (
    line(tooltip && element.getAttribute(tooltip)) ||
    foldedLabel(element) ||
    line(generated("::before") + generated("::after")) ||
    iconWords(element) ||
    glyphName(element) ||
    pictureWords(element) ||
    (element instanceof SVGGeometryElement &&
      line(
        `${element.id ? identifierWords(element.id) : (element.getAttribute("fill") ?? "")} ${element.localName}`,
      )) ||
    line(element.textContent) ||
    (path && !element.getAttribute("href")?.startsWith("#")
      ? line(identifierWords(path.replace(/\.\w+$/, "")), 60)
      : "") ||
    [element.getAttribute("id") ?? "", classOf(element)]
      .map(identifierWords)
      .find((words) => /^\p{L}+( \p{L}+){0,3}$/u.test(words)) ||
    ""
  );
}
