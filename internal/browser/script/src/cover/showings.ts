// Finds where a text is drawn.

import type { Box, Layout } from "../observer/walk";

/** A run of text or a frame, in the box that holds it. It is measured when asked, since scrolling moves it. */
export interface Part {
  box: Box;
  drawn: Range | Element;
}

const UNSEEN = String.raw`[\p{Cf}\p{Co}]*`;
const QUOTES: Record<string, string | undefined> = { "'": "['‘’‚ʼ]", '"': '["“”„]', " ": String.raw`\s[\s\p{Cf}]*` };

/** Matches what a check takes for the text, which comes in lower case with plain quotes and single spaces. */
function patternOf(text: string): RegExp {
  const letters = Array.from(text, (letter) => QUOTES[letter] ?? `\\u{${letter.codePointAt(0)!.toString(16)}}`);
  const [before, after] = [/^\d/.test(text) ? String.raw`(?<!\d)` : "", /\d$/.test(text) ? String.raw`(?!\d)` : ""];
  return new RegExp(before + letters.join(UNSEEN) + after, "giu");
}

function rangeOf({ element }: Box, piece: string, start: number, end: number, shadow: ShadowRoot | undefined): Range {
  const range = new Range();
  const nodes = element instanceof HTMLSlotElement ? element.assignedNodes() : (shadow ?? element).childNodes;
  const node = [...nodes].find(
    (child) => child instanceof Text && (child.data === piece || child.data.replace(/[\t\n]/g, " ") === piece),
  );
  if (node) {
    range.setStart(node, start);
    range.setEnd(node, end);
  } else range.selectNodeContents(element);
  return range;
}

/** Each place where the text shows, as the parts that it is made of. */
export function* showingsOf(
  text: string,
  { pieces, owners }: Layout,
  shadowOf: (element: Element) => ShadowRoot | undefined,
): Generator<Part[]> {
  let [first, firstAt] = [0, 0];
  for (const { 0: found, index } of pieces.join("").matchAll(patternOf(text))) {
    while (firstAt + pieces[first]!.length <= index) firstAt += pieces[first++]!.length;
    const parts: Part[] = [];
    for (let i = first, at = firstAt; at < index + found.length; at += pieces[i++]!.length) {
      const [piece, box] = [pieces[i]!, owners[i]!];
      const [start, end] = [Math.max(index - at, 0), Math.min(index + found.length - at, piece.length)];
      if (piece.slice(start, end).trim())
        parts.push({ box, drawn: rangeOf(box, piece, start, end, shadowOf(box.element)) });
    }
    yield parts;
  }
}
