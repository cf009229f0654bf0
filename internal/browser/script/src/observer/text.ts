// Page text is untrusted: it is bounded, and stripped of what a person cannot see.

// Joiners stay, since some scripts and emoji need them. Private-use characters are icon glyphs.
// oxlint-disable-next-line no-control-regex -- finding control characters is the point
const INVISIBLE =
  /[\0-\x08\x0e-\x1f\x7f-\x9f\xad\u061c\u115f\u1160\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\u3164\ue000-\uf8ff\ufeff\ufff9-\ufffb]|\udb40[\udc00-\uddef]/g;
const TIDY = /^(?:[!-~]+(?: [!-~]+)*)?$/;

export function visible(text: string): string {
  return text.replace(INVISIBLE, "");
}

export function bounded(text: string, limit: number): string {
  return text.length > limit ? text.slice(0, limit - 1).toWellFormed() + "…" : text;
}

/** One line of at most limit characters. */
export function line(text: string | null | undefined, limit = 200): string {
  if (!text) return "";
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
