// Tells the server what was done. A form is reported with its filled fields and
// the button that sent it; unless it has a handler of its own, it then gives way
// to a receipt.
const record = (what) => fetch("/record", { method: "POST", body: what, keepalive: true });
const $ = (selector) => document.querySelector(selector);
const say = (text) => document.body.insertAdjacentHTML("beforeend", `<p role=status>${text}</p>`);

addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  event.preventDefault();
  const form = event.target;
  const fields = [...new FormData(form, event.submitter)].map(([k, v]) => [k, v.name ?? v]).filter(([, v]) => v !== "");
  record([form.getAttribute("id"), ...fields.map(([k, v]) => `${k}=${v}`)].join(" ")).then(() => {
    if (!("stays" in form.dataset)) form.remove();
    say("Thank you, that went through.");
  });
});
