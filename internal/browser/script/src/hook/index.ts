// Runs in the page's own world before its scripts, and reports what an isolated
// world cannot see: timers, requests, listeners and closed shadow roots.

import { HANDSHAKE, type Questions } from "../mailbox";
import { listeners, trackListeners } from "./listeners";
import { begin, cause, trackWork, work } from "./work";

// Taken now, since pages replace these.
const mailbox = document.createComment("");
const post = mailbox.dispatchEvent.bind(mailbox);
const write = mailbox.replaceData.bind(mailbox, 0, -1);
const Message = Event;
const encode = JSON.stringify;

const answers: { [Q in keyof Questions]: () => Questions[Q] } = { begin, work, cause, listeners };
for (const [question, answer] of Object.entries(answers))
  mailbox.addEventListener(question, () => write(encode(answer())));
window.dispatchEvent(new FocusEvent(HANDSHAKE, { relatedTarget: mailbox }));

trackWork(() => post(new Message("ended")));
trackListeners((root) => {
  // Events hide a closed root from outside listeners, so the mailbox visits it.
  root.append(mailbox);
  post(new Message("root"));
  mailbox.remove();
});
