// One look at this frame.

import { Describer } from "./describe";
import { idOf, rectOf, referenced, viewport } from "./dom";
import { addFolds } from "./folds";
import { type Found, gather } from "./gather";
import { hearing } from "./hook";
import { addLooks } from "./looks";
import { Labels } from "./names";
import { findOverlays } from "./overlays";
import { isTiny } from "./placement";
import { holdsValue, isTickable, Trait } from "./roles";
import { Surroundings } from "./surroundings";
import { line, visible } from "./text";
import { type Control, FRAME_ROLE, type Snapshot } from "./types";
import { attribute, type Box, type Layout, textOf, TooLarge, walk } from "./walk";

const MAX_CONTROLS = 50_000;
const MAX_CROWD = 200;
const MAX_TEXT = 5_000_000;
const BUSY_LINE =
  /^(?:(?:loading|please wait|searching|saving|processing|redirecting|updating|fetching|sending|one moment)\b.{0,40}|\w+ing\b.{0,30}(?:…|\.\.\.))$/im;
const SPONSORED =
  /(?:^|\| )(?:sponsored|advertisement|promoted|ad|anzeige|gesponsert|sponsorisé|patrocinado)(?: by [^|]*)?(?: \||$)|^sponsored\b/i;
const AD_HOSTS =
  /doubleclick\.net|googlesyndication\.com|amazon-adsystem\.com|adnxs\.com|taboola\.com|outbrain\.com|criteo\./;
const CHALLENGE_FRAME =
  /recaptcha\/(api2|enterprise)\/(anchor|bframe)(?!.*size=invisible)|hcaptcha\.com|challenges\.cloudflare\.com|arkoselabs\.com|captcha-delivery\.com/;
const CHALLENGE_CONTROL = /\bnot a robot\b|\b(you are|you're|i am|i'm) (a )?human\b|captcha/i;
const CHALLENGE_TEXT =
  /\b(verify|verifying|confirm|prove) (that )?you( are|'re) (a )?(human|not a (ro)?bot)|checking (your browser|if the site connection)|unusual traffic|are you a (robot|human)|complete the (captcha|security check)/i;

/** A control, with what is needed to operate it and to notice that it has changed. */
export interface Seen extends Found {
  control: Control;
  row?: Box | undefined;
  form?: HTMLElement | undefined;
}

export interface Look {
  snapshot: Snapshot;
  layout: Layout;
  seen: Map<number, Seen>;
}

export function takeLook(): Look {
  const layout = walk(hearing());
  const labels = new Labels(layout.roots);
  const found = gather(layout, labels);
  if (found.length > MAX_CONTROLS) throw new TooLarge(`it has over ${MAX_CONTROLS} controls`);
  const around = new Surroundings(layout);
  const describer = new Describer(layout, labels, around);

  let challenge = false;
  let seen: Seen[] = [];
  for (const entry of found as Seen[]) {
    const { box, role } = entry;
    const hollow = box.textEnd === box.textStart && box.end <= box.index + 1;
    if ((role === FRAME_ROLE || hollow) && box.seen && entry.surface === box.element && isTiny(box)) continue;
    entry.control = describer.describe(entry);
    if (isChallenge(entry)) challenge = true;
    else seen.push(entry);
  }
  seen = withoutNoise(seen);
  addRows(seen, around);
  addForms(seen);
  addFolds(layout, seen);
  addLooks(seen);
  const overlays = findOverlays(layout, seen);

  const text = linesOf(layout, layout.boxes[0]);
  if (text.length > MAX_TEXT) throw new TooLarge(`it has over ${MAX_TEXT} characters of text`);
  const marked = layout.boxes.filter(
    (box) => box.seen && box.traits & (Trait.Heading | Trait.Alert | Trait.Ticking | Trait.Loading),
  );
  const having = (trait: Trait): Box[] => marked.filter((box) => box.traits & trait);
  const alerts = having(Trait.Alert)
    .filter((box) => !box.control && box.controls < 3 && !holdsField(layout, box))
    .map((box) => textOf(layout, box, " ", 301));
  const snapshot: Snapshot = {
    url: location.href,
    title: line(document.title, 300),
    status:
      (performance.getEntriesByType("navigation")[0] as PerformanceNavigationTiming | undefined)?.responseStatus ?? 0,
    text,
    headings: having(Trait.Heading)
      .slice(0, 200)
      .map((box) => textOf(layout, box))
      .filter(Boolean),
    alerts: [...new Set(alerts)].filter((alert) => alert && alert.length <= 300).slice(0, 20),
    ticking: tickingLines(layout, having(Trait.Ticking)),
    overlays,
    challenge: challenge || (text.length < 1500 && CHALLENGE_TEXT.test(text)),
    busy:
      having(Trait.Loading).some((box) => box.element.getClientRects().length > 0) ||
      BUSY_LINE.test(text) ||
      overlays.some((overlay) => overlay.modal && !overlay.text),
  };
  const byId = new Map<number, Seen>();
  for (const entry of seen) byId.set(entry.control.id, entry);
  return { snapshot, layout, seen: byId };
}

function linesOf(layout: Layout, range: Pick<Box, "textStart" | "textEnd"> | undefined): string {
  const text = visible(layout.pieces.slice(range?.textStart, range?.textEnd).join(""));
  return text
    .replace(/\s*\n\s*/g, "\n")
    .replace(/[^\S\n]{2,}|[^\S \n]/g, " ")
    .trim();
}

function holdsField(layout: Layout, box: Box): boolean {
  return box.controls > 0 && layout.boxes.slice(box.index, box.end).some((other) => holdsValue(other.role));
}

/** The whole lines that the ticking boxes are part of. */
function tickingLines(layout: Layout, boxes: Box[]): string[] {
  const lines = boxes.slice(0, 50).flatMap(({ textStart, textEnd }) => {
    if (textEnd === textStart || textEnd - textStart > 30) return [];
    while (textStart > 0 && layout.pieces[textStart - 1] !== "\n") textStart--;
    while (textEnd < layout.pieces.length && layout.pieces[textEnd - 1] !== "\n") textEnd++;
    return linesOf(layout, { textStart, textEnd }).split("\n");
  });
  return [...new Set(lines)];
}

/** A bot check is for a person to pass, so its controls are never on offer. */
function isChallenge({ role, box, control }: Seen): boolean {
  if (role === FRAME_ROLE) return CHALLENGE_FRAME.test((box.element as HTMLIFrameElement).src);
  return (
    (isTickable(role) || role === "textbox" || role === "button") &&
    CHALLENGE_CONTROL.test(isTickable(role) ? control.name.replace(/captcha/i, "") : control.name) &&
    !/settings?|enable|key|search/i.test(control.name)
  );
}

/** Drops the clickables that only decorate a field or label it, and crowds of them with nothing to tell them apart. */
function withoutNoise(seen: Seen[]): Seen[] {
  const clickables = seen.filter(({ role }) => role === "clickable");
  if (clickables.length === 0) return seen;
  const fields = seen.filter(({ role }) => holdsValue(role) || isTickable(role));
  const widgets = new Set(fields.filter(({ role }) => role === "combobox").map(({ surface }) => surface));
  const labels = new Set(fields.flatMap(({ box }) => referenced(box.element, "aria-labelledby")));
  const wordless = ({ box }: Seen): boolean => !/\S/.test(box.element.textContent) && !box.element.ariaLabel;
  const crowds = Map.groupBy(clickables.filter(wordless), ({ control }) => control.name);
  const noise = new Set(
    clickables.filter((entry) => {
      const { box, control } = entry;
      for (let at: Box | undefined = box, depth = 0; at && depth < 5; at = at.parent, depth++) {
        if (widgets.has(at.element) && !/close|clear|remove/i.test(control.name)) return true;
      }
      const rect = rectOf(box);
      const sheet = rect.width >= 0.9 * viewport.width && rect.height >= 0.9 * viewport.height;
      return (
        labels.has(box.element) ||
        (wordless(entry) && (box.controls > 0 || sheet || crowds.get(control.name)!.length > MAX_CROWD))
      );
    }),
  );
  const kept = seen.filter((entry) => !noise.has(entry));
  if (kept.some(({ extra }) => extra.includes("DRAG"))) return kept;
  return kept.filter(({ control }) => control.operations[0] !== "DROP");
}

function addRows(seen: Seen[], around: Surroundings): void {
  const namesakes = Map.groupBy(seen, ({ control }) => control.name);
  const cards = new Set<Box>();
  for (const twins of namesakes.values()) {
    for (const [i, entry] of twins.entries()) {
      const { control, box } = entry;
      entry.row = around.row(box, control.name, twins.length > 1 && (!holdsValue(entry.role) || !box.heading));
      const card = entry.row && twins.length > 2 && around.card(entry.row, twins[i - 1]?.box, twins[i + 1]?.box);
      if (card) cards.add(card);
    }
  }
  for (const entry of seen) {
    const { control, box } = entry;
    // All of a card's controls share its row, so that its buttons are known by its title.
    for (let at = cards.size > 0 ? box.parent : undefined; at && entry.row?.tag !== "tr"; at = at.parent) {
      if (!cards.has(at)) continue;
      entry.row = at;
      break;
    }
    if (entry.row) control.row = around.text(entry.row);
    // The row that names the columns is known by having itself for them.
    const columns =
      entry.row?.tag === "tr" && (entry.row.parent?.tag === "thead" ? control.row : around.columns(entry.row));
    if (columns) control.columns = columns;
    const advert =
      entry.role === FRAME_ROLE
        ? AD_HOSTS.test((box.element as HTMLIFrameElement).src) || SPONSORED.test(box.element.title)
        : attribute(box, "rel")?.includes("sponsored");
    if (advert || (control.row && SPONSORED.test(control.row))) control.sponsored = true;
  }
}

/** Gives each control its form. Fields outside any form make one with their nearest button. */
function addForms(seen: Seen[]): void {
  const withButton = new Set<Box>();
  for (const { box, role } of seen) {
    if (
      role === "button" &&
      !box.form &&
      !box.kind.attributes.has("aria-expanded") &&
      box.textEnd + Number(box.tag === "input") > box.textStart
    ) {
      for (let at = box.parent; at && !withButton.has(at); at = at.parent) withButton.add(at);
    }
  }
  const loose = new Set<Box>();
  const methods = new Map<HTMLElement, string | null>();
  const hasForms = document.forms.length > 0;
  for (const entry of seen) {
    // Careless markup can leave a form's fields outside it, and the form attribute can put them anywhere.
    const owner = hasForms && entry.role !== "link" ? (entry.box.element as HTMLInputElement).form : undefined;
    entry.form = owner && owner instanceof HTMLFormElement ? owner : entry.box.form?.element;
    if (entry.form || !(holdsValue(entry.role) || isTickable(entry.role))) continue;
    let holder = entry.box.parent;
    while (holder && !withButton.has(holder) && holder !== holder.layer && holder.landmark === holder.parent?.landmark)
      holder = holder.parent;
    if (holder) loose.add(holder);
  }
  for (const entry of seen) {
    if (!entry.form && loose.size > 0 && entry.role !== "link") {
      for (let at = entry.box.parent; at && !entry.form; at = at === at.layer ? undefined : at.parent)
        if (loose.has(at)) entry.form = at.element;
    }
    if (!entry.form) continue;
    entry.control.form = idOf(entry.form);
    const { form, box, role } = entry;
    if (!methods.has(form)) methods.set(form, Element.prototype.getAttribute.call(form, "method"));
    if (role !== "link" && (attribute(box, "formmethod") ?? methods.get(form))?.toLowerCase() === "post")
      entry.control.posts = true;
  }
}
