// Notices when a target is no longer what was seen.

import { catchUp, changes } from "./changes";
import { holds } from "./dom";
import { type Look, type Seen, takeLook } from "./snapshot";
import { textOf } from "./walk";

const CLOCK = /\d+(:\d\d)+|\d+ ?(s|secs?|seconds?|mins?|minutes?)\b/g;

const MAX_FORMS = 100;
const MAX_FORM_FIELDS = 1000;

let last: Look | undefined;
let formValues = new Map<HTMLElement, string>();

/** Makes this the look that targets are compared with. */
export function remember(look: Look): void {
  last = look;
  catchUp();
  changes.touched = [];
  formValues = new Map();
  for (const { form, control } of look.seen.values()) {
    // The rows of a long list each count as a form.
    if (
      form &&
      !formValues.has(form) &&
      (form.localName === "form" || !control.offscreen || formValues.size < MAX_FORMS)
    )
      formValues.set(form, valuesOf(form));
  }
}

export function lastLook(): Look | undefined {
  return last;
}

/** Scripts set values without any DOM mutation, so these are compared outright. */
function valuesOf(form: HTMLElement): string {
  let values = "";
  const fields = Element.prototype.querySelectorAll.call(form, "input,select,textarea") as NodeListOf<HTMLInputElement>;
  for (let i = 0, count = Math.min(fields.length, MAX_FORM_FIELDS); i < count; i++) {
    const field = fields[i]!;
    values += `${field.name}\0${field.value}\0${field.checked}\0`;
  }
  return values;
}

function meaning(look: Look, entry: Seen, commits: boolean): [what: string, text: string][] {
  const { control, box } = entry;
  const steady = (text: string): string =>
    look.snapshot.ticking.length > 0 || changes.anyTicking ? text.replace(CLOCK, "#") : text;
  const whole = (holder: typeof entry.row): string => (holder ? steady(textOf(look.layout, holder, " ", 4000)) : "");
  return [
    [
      "it",
      `${control.role} ${steady(control.name)} ${control.href} ${control.type} ${control.checked} ${control.disabled}`,
    ],
    ["its row", whole(entry.row)],
    ["its form", commits ? whole(box.form) : ""],
    ["its dialog", commits && control.overlay ? whole(box.layer) : ""],
  ];
}

/**
 * Says what changed about the control since the last look, or "".
 * commits widens the check from the control and its row to its whole form.
 */
export function drift(id: number, commits: boolean): string {
  const before = last?.seen.get(id);
  if (!last || !before) return "";
  const { box, form, row, control } = before;
  if (!box.element.isConnected) return "it is gone";
  // A form with no values on record is seen anew once it has been scrolled to.
  if (commits && form && valuesOf(form) !== formValues.get(form)) return "its form changed";
  if (box.element instanceof HTMLInputElement && box.element.checked !== !!control.checked) return "it changed";

  catchUp();
  const scopes = [box.element, row?.element, commits ? form : undefined, commits ? box.layer?.element : undefined];
  const labelled = !!(box.element as HTMLInputElement).labels?.length;
  const touches = (node: Node): boolean =>
    scopes.some((scope) => scope && holds(scope, node)) || (labelled && node instanceof HTMLLabelElement);
  if (changes.touched && !changes.touched.some(touches)) return "";

  const now = takeLook();
  const after = now.seen.get(id);
  if (!after) return "it is gone";
  const was = meaning(last, before, commits);
  const changed = meaning(now, after, commits).find(([, text], i) => text !== was[i]![1]);
  return changed ? `${changed[0]} changed` : "";
}
