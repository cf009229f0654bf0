// Packs controls for the trip to Go, where browser/report.go unpacks them. On a
// large page the trip costs more than the look, and most controls differ from
// an earlier one only in a few strings.

import type { Kind } from "./kinds";
import type { Seen } from "./snapshot";
import type { Control } from "./types";

type Shape = Omit<Control, "id" | "name" | "value" | "href" | "row" | "form">;

/** No text of a control holds this, and it needs no escaping. */
const SEPARATOR = "\x7f";

/** Each list but shapes and rows has an entry for every control. shape and row index those two. */
export interface Packed<Texts = string> {
  shapes: Shape[];
  rows: Texts;
  id: number[];
  shape: number[];
  row: number[];
  form: number[];
  name: Texts;
  value: Texts;
  href: Texts;
}

function isOwn(key: string): boolean {
  return key === "id" || key === "name" || key === "value" || key === "href" || key === "row" || key === "form";
}

function fits(control: Control, shape: Shape, size: number): boolean {
  for (const key in control) {
    if (isOwn(key)) continue;
    const [a, b] = [control[key as keyof Shape], shape[key as keyof Shape]];
    if (
      a !== b &&
      !(Array.isArray(a) && Array.isArray(b) && a.length === b.length && a.every((item, i) => item === b[i]))
    )
      return false;
    size--;
  }
  return size === 0;
}

export function pack(seen: Iterable<Seen>): Packed {
  const packed: Packed<string[]> = {
    shapes: [],
    rows: [""],
    id: [],
    shape: [],
    row: [],
    form: [],
    name: [],
    value: [],
    href: [],
  };
  const latest = new Map<Kind, { index: number; size: number }[]>();
  for (const { control, box } of seen) {
    let recent = latest.get(box.kind);
    if (!recent) latest.set(box.kind, (recent = []));
    let known = recent.find(({ index, size }) => fits(control, packed.shapes[index]!, size));
    if (!known) {
      const entries = Object.entries(control).filter(([key]) => !isOwn(key));
      known = { index: packed.shapes.push(Object.fromEntries(entries) as Shape) - 1, size: entries.length };
      if (recent.unshift(known) > 3) recent.pop();
    }
    if (control.row && control.row !== packed.rows.at(-1)) packed.rows.push(control.row);
    packed.id.push(control.id);
    packed.shape.push(known.index);
    packed.row.push(control.row ? packed.rows.length - 1 : 0);
    packed.form.push(control.form ?? 0);
    packed.name.push(control.name);
    packed.value.push(control.value ?? "");
    packed.href.push(control.href ?? "");
  }
  const [rows, name, value, href] = [packed.rows, packed.name, packed.value, packed.href].map((texts) =>
    texts.join(SEPARATOR),
  );
  return { ...packed, rows: rows!, name: name!, value: value!, href: href! };
}
