// The hook (in the page's world) and the observer (in an isolated world) share
// no objects, only DOM nodes. They talk through one detached comment, which the
// hook hands over before any script of the page has run. A question is a
// synchronous event of that name, and its answer is left as the comment's text.

export const HANDSHAKE = "jink-mailbox";

/** What an element listens for, as bits. */
export const enum Listens {
  Click = 1,
  Press = 2,
  DoubleClick = 4,
  RightClick = 8,
  Hover = 16,
  Key = 32,
  Input = 64,
  Change = 128,
  Drag = 256,
  Drop = 512,
  Submit = 1024,
}

export const LISTENS: Record<string, Listens | undefined> = {
  click: Listens.Click,
  mousedown: Listens.Press,
  mouseup: Listens.Press,
  pointerdown: Listens.Press,
  pointerup: Listens.Press,
  dblclick: Listens.DoubleClick,
  doubleclick: Listens.DoubleClick,
  contextmenu: Listens.RightClick,
  mouseenter: Listens.Hover,
  mouseover: Listens.Hover,
  pointerenter: Listens.Hover,
  pointerover: Listens.Hover,
  keydown: Listens.Key,
  keypress: Listens.Key,
  keyup: Listens.Key,
  input: Listens.Input,
  change: Listens.Change,
  blur: Listens.Change,
  dragstart: Listens.Drag,
  drop: Listens.Drop,
  submit: Listens.Submit,
};

/** The work that the last action, or the page load, started and has not finished. */
export interface Work {
  /** For how many more milliseconds some of it is worth waiting for, whatever comes next. */
  waitMs: number;
  /** For how many more milliseconds any of it may still bear fruit. */
  pendingMs: number;
  /** A young request is out, or a timer that looks set to draw or load something. */
  promising: boolean;
  /** Counts callbacks and posted messages: while it rises, the page is at work. */
  activity: number;
  /** A socket, poll or clock could change the page at any time. */
  live: boolean;
  /** The status of the last write request since the action began; -1 if it failed, 0 if none. */
  wrote: number;
  /** Some write request since the action began succeeded. */
  accepted: boolean;
}

/** What runs the code that is running now: the page's own routine, a fast loop that the action started, or neither. */
export type Cause = "ambient" | "animation" | "";

export interface Listeners {
  /** What the window and the document listen for. */
  page: number;
  /** For each root, the document being -1: its number, then pairs of element index and bits. */
  roots: number[][];
}

/** The observer's questions, and the hook's answers. Answers are hints: a page can bend them. */
export interface Questions {
  begin: null;
  work: Work;
  cause: Cause;
  listeners: Listeners;
}
