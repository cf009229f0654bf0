// Page text is untrusted: it is bounded, and stripped of what a person cannot see.

// Private-use characters are icon glyphs. A joiner or an emoji selector stays where a script or an emoji needs it.
const INVISIBLE =
  /(?![\t-\r]|\p{Join_Control}|\ufe0f)[\p{Cc}\p{Cf}\p{Co}\p{Default_Ignorable_Code_Point}]|(?<![^\p{ASCII}\p{Cf}])\p{Join_Control}|(?<!\p{Emoji})\ufe0f/gu;
const PLAIN = /^[\t\n -~]*$/;
const TIDY = /^(?:[!-~]+(?: [!-~]+)*)?$/;

/** The arrow at the end of a closed select. */
export const CARET = /\s*[▾▼▿▽⌄⏷˅]\s*$/;

export function visible(text: string): string {
  return PLAIN.test(text) ? text : text.replace(INVISIBLE, "");
}

export function bounded(text: string, limit: number): string {
  return text.length > limit ? text.slice(0, limit - 1).toWellFormed() + "…" : text;
}

/** One line of at most limit characters. */
export function line(text: string | null | undefined, limit = 200): string {
  // A form's field hides the form's property of the same name, such as title.
  if (!text || typeof text !== "string") return "";
  if (text.length <= limit && TIDY.test(text)) return text;
  return bounded(visible(text).replace(/\s+/g, " ").trim(), limit);
}

/** Splits identifiers such as "billing_firstName" into words. */
export function identifierWords(identifier: string): string {
  return identifier
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()
    .toLowerCase();
}
