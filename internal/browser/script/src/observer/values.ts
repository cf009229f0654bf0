// Reads what a field holds, whatever draws it.

import { classOf, drawnChildren, isSeen, referenced } from "./dom";
import type { Found } from "./gather";
import { CARET, line } from "./text";
import { attribute } from "./walk";

const MAX_OPTIONS = 2000;
const SENSITIVE_AUTOCOMPLETE = /password|one-time-code|cc-(number|csc|exp)/;
const SENSITIVE_WORDS =
  /\b(password|passcode|card ?(number|no)|cc ?(num|number)|cvv2?|cvc|csc|security code|otp|totp|2fa|one.time|verification code|pin)\b/i;

/** Fields that were once a password or were given a secret. A "show password" toggle does not clear this. */
export const secretFields = new WeakSet<Element>();

export function isSensitive(entry: Found, words: string): boolean {
  const { element } = entry.box;
  if (attribute(entry.box, "type")?.toLowerCase() === "password") secretFields.add(element);
  return (
    secretFields.has(element) ||
    entry.sizes?.[0] === 1 ||
    SENSITIVE_AUTOCOMPLETE.test(attribute(entry.box, "autocomplete") ?? "") ||
    SENSITIVE_WORDS.test(words)
  );
}

/** The choices that a scripted select shows in its closed state, as separate texts. */
function shownChoices(element: Element, found: string[] = []): string[] {
  for (const node of drawnChildren(element)) {
    if (node instanceof Text) {
      if (/[\p{L}\p{N}]/u.test(node.data)) found.push(line(node.data.replace(CARET, "")));
    } else if (
      node instanceof Element &&
      (isSeen(node) || node.localName === "slot") &&
      !node.matches("label,legend,[role=listbox],[role=menu],[aria-live],[aria-hidden=true],svg,ul")
    ) {
      if (!/placeholder|\bdefault\b|\bmenu\b|mirror/i.test(classOf(node)) && !node.hasAttribute("data-placeholder"))
        shownChoices(node, found);
    }
  }
  return found;
}

/** The tags or chips that stand before an input in its widget. */
function chipsBefore(input: HTMLElement): string[] {
  const chips =
    input.parentElement?.querySelectorAll(
      ":scope > :is([class*=tag i],[class*=chip i],[class*=token i],[class*=pill i]):not(input,label)",
    ) ?? [];
  return [...chips].flatMap((chip) => shownChoices(chip));
}

/** The field's whole value. It may be a secret. */
export function valueOf({ box, role, surface, parts }: Found): string {
  const { element } = box;
  if (parts?.[0] instanceof HTMLInputElement) return parts.map((part) => (part as HTMLInputElement).value).join("");
  if (parts)
    return parts.every((part) => part.ariaValueNow)
      ? parts.map((part) => part.ariaValueNow!.padStart(2, "0")).join("/")
      : "";
  if (element instanceof HTMLSelectElement) return chosenLabels(element);
  if (element instanceof HTMLTextAreaElement) return surface === element ? element.value : editorText(surface);
  if (element instanceof HTMLInputElement) {
    if (element.type === "file") return [...(element.files ?? [])].map((file) => file.name).join(", ");
    if (role === "slider" || (element.value && role !== "combobox")) return element.value;
    const chosen =
      role === "combobox" && surface !== element
        ? shownChoices(surface)
        : box.parent!.end - box.parent!.index > 2
          ? chipsBefore(element)
          : [];
    return [...chosen, element.value].filter(Boolean).join(", ");
  }
  if (element.isContentEditable) return editorText(element);
  if (role === "slider" || role === "spinbutton") return element.ariaValueNow ?? nearestNumber(element);
  if (role === "listbox")
    return [...element.querySelectorAll("[aria-selected=true]")].map((option) => line(option.textContent)).join(", ");
  const backing = backingSelect(element);
  if (backing?.multiple) return chosenLabels(backing);
  return element.hasAttribute("data-placeholder") ? "" : shownChoices(element).join(", ");
}

function chosenLabels(select: HTMLSelectElement): string {
  return [...select.selectedOptions]
    .filter((option) => option.value !== "")
    .map((option) => line(option.label))
    .join(", ");
}

function editorText(editor: HTMLElement): string {
  const lines = editor.querySelectorAll(".cm-line,.CodeMirror-code .CodeMirror-line,.view-line,.ace_line");
  const placeholder = editor.querySelector("[class*=placeholder i]")?.textContent ?? "";
  const text = lines.length > 0 ? [...lines].map((row) => row.textContent).join("\n") : editor.innerText;
  return text.trim() === placeholder.trim() ? "" : text.replace(/\n+$/, "");
}

/** A slider with no ARIA shows its value as text beside it. */
function nearestNumber(element: HTMLElement): string {
  for (let at: HTMLElement | null = element, depth = 0; at && depth < 3; at = at.parentElement, depth++) {
    const number = /-?\d+(\.\d+)?/.exec(
      `${at.innerText} ${(at.nextElementSibling as HTMLElement | null)?.innerText ?? ""}`,
    );
    if (number) return number[0];
  }
  return "";
}

/** The native select that a scripted one stands in for. */
export function backingSelect(element: HTMLElement): HTMLSelectElement | undefined {
  for (let at: Element | null = element, depth = 0; at && depth < 4; at = at.parentElement, depth++) {
    for (const near of [at.previousElementSibling, at.nextElementSibling, depth === 0 ? at.firstElementChild : null]) {
      if (near instanceof HTMLSelectElement && (near.ariaHidden === "true" || !isSeen(near))) return near;
    }
    if (at.previousElementSibling?.localName === "label") break;
  }
  return undefined;
}

/** A select's labels, as far as the DOM holds them. */
export function optionsOf(element: HTMLElement): string[] {
  const native =
    element instanceof HTMLSelectElement
      ? element
      : (element instanceof HTMLInputElement && element.list) || backingSelect(element);
  if (native) {
    const offered = [...native.options].filter((option) => !option.disabled && !option.hidden);
    return offered
      .slice(0, MAX_OPTIONS)
      .map((option) => line(option.label || option.value))
      .filter(Boolean);
  }
  // An editable input's list is only the suggestions of the moment.
  if (element instanceof HTMLInputElement && !element.readOnly) return [];
  const host = (element.getRootNode() as ShadowRoot).host as Element | undefined;
  const lists = [
    element,
    ...referenced(element, "aria-controls"),
    ...referenced(element, "aria-owns"),
    ...(host ? [host] : []),
  ];
  const options = new Set(
    lists.flatMap((list) => [...list.querySelectorAll("[role=option]:not([aria-disabled=true])")]),
  );
  // With no roles to go by, the items of a hidden list beside it are its options.
  const beside = element.nextElementSibling;
  if (options.size === 0 && beside && !beside.checkVisibility() && !beside.querySelector("input")) {
    for (const item of beside.querySelectorAll(beside.querySelector("li") ? "li" : ":scope > *")) options.add(item);
  }
  return [...options]
    .slice(0, MAX_OPTIONS)
    .map((option) => line(option.textContent))
    .filter(Boolean);
}
