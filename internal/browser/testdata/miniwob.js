// An expert for each task of MiniWoB++'s train split. It may read anything in
// the page, but acts only by yielding moves, which must be among jink's offers.
(() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const one = (selector) => document.querySelector(selector);
  const goal = () => one("#query").textContent.replace(/\s+/g, " ");
  const quoted = (n = 0) => goal().split('"')[2 * n + 1];
  const saying = (selector, text) => all(selector).find((e) => e.textContent.trim() === text);
  const least = (items, by) => items.toSorted((a, b) => by(a) - by(b))[0];
  const click = (target) => ({ op: "CLICK", target: typeof target === "string" ? one(target) : target });
  const type = (target, text) => ({ op: "TYPE_TEXT", target: typeof target === "string" ? one(target) : target, text: String(text) });
  const check = (target) => ({ op: "CHECK", target });
  const drag = (target, onto) => ({ op: "DRAG", target, onto });
  const press = (target, text) => ({ op: "PRESS", target, text });
  const submit = () => click(one("#subbtn") ?? all("button").find((b) => /submit/i.test(b.textContent)));
  const date = () => goal().replace(/.*?(\d\d)\/(\d\d)\/(\d{4}).*/, "$3-$1-$2");
  const cell = (key) => saying("td", key).nextElementSibling.textContent;
  const enter = (field, text) => function* () { yield type(field, text()); yield submit(); };
  const clickOnly = (find) => function* () { yield click(find()); };
  const shapes = { rectangles: "rect", circles: "circle", triangles: "polygon" };

  function* bookFlight() {
    const [, best, from, to] = /the (\w+) one-way flight from: (.*) to: (.*) on/.exec(goal());
    for (const [field, place] of [["#flight-from", from], ["#flight-to", to]]) {
      yield type(field, $(field).autocomplete("option", "source").find((name) => name.includes(place)));
    }
    yield type("#datepicker", date());
    yield click("#search");
    const measure = best === "cheapest" ? "price" : "duration";
    yield click(least(all(".flight"), (f) => f.querySelector(`[data-${measure}]`).dataset[measure]).querySelector("button"));
  }
  function* tickListed(wanted = (text) => goal().split(/[ ,]+/).slice(1).includes(text)) {
    for (const label of all("#area label")) if (wanted(label.textContent)) yield check(label.control);
    yield submit();
  }
  function* findInSections() {
    const link = saying(".alink", quoted());
    yield click(link.closest(".ui-accordion-content").previousElementSibling);
    yield click(link);
  }
  function* logIn() {
    for (const [n, field] of [one("#username"), one("#password")].entries()) {
      while (field.value !== quoted(n)) yield one("#popup") ? click("#popup-cancel") : type(field, quoted(n));
    }
    if (one("#popup")) yield click("#popup-cancel");
    yield submit();
  }
  function* movieSearch() {
    const [, genre, director, year] = /for (.*) movies directed by (.*) from year (\d+)/.exec(goal());
    for (const field of all("#area input")) {
      let holder = field;
      while (!holder.innerText.trim()) holder = holder.parentElement;
      yield type(field, /genre/i.test(holder.innerText) ? genre : /director/i.test(holder.innerText) ? director : year);
    }
    yield click(one("#area button, #area .final, #area .ui-submit"));
  }
  function* complete() {
    const names = $("#tags").autocomplete("option", "source");
    const list = Array.isArray(names) ? names : ui_utils.COUNTRIES;
    yield type("#tags", list.find((name) => name.startsWith(quoted()) && name.endsWith(quoted(1) ?? "")));
    yield submit();
  }
  const hex = (color) => {
    const probe = document.createElement("canvas").getContext("2d");
    probe.fillStyle = color;
    return probe.fillStyle.slice(1);
  };

  const experts = {
    "book-flight": bookFlight,
    "buy-ticket": clickOnly(() => {
      const [measure, sign] = [/cost/.test(goal()) ? "price" : "duration", /cheapest|shortest/.test(goal()) ? 1 : -1];
      return least(all(".flight"), (f) => sign * f.querySelector(`[data-${measure}]`).dataset[measure]).querySelector("button");
    }),
    "choose-date": enter("#datepicker", date),
    "click-checkboxes": tickListed,
    "click-checkboxes-soft": () => {
      const asked = /similar to (.*) and click/.exec(goal())[1].split(", ");
      return tickListed((word) => SYNONYMS.some((group) => group.includes(word) && asked.some((other) => group.includes(other))));
    },
    *"click-collapsible"() { yield click("h3"); yield submit(); },
    "click-collapsible-2": findInSections,
    "click-dialog": clickOnly(() => one(".ui-dialog-titlebar-close")),
    "click-dialog-2": clickOnly(() => saying(".ui-dialog button", quoted()) ?? one(".ui-dialog-titlebar-close")),
    "click-option": tickListed,
    *"click-shades"() {
      for (const shade of all(`[data-color=${/shades of (\w+)/.exec(goal())[1]}]`)) yield click(shade);
      yield submit();
    },
    "click-test": clickOnly(() => saying("button", /button (\w+)/.exec(goal())[1])),
    *"count-shape"() {
      const fits = (shape, word) =>
        ({ small: shape.getBBox().height < 17, large: shape.getBBox().height >= 17, items: true, shapes: !shape.textContent, letters: /[a-z]/i.test(shape.textContent), digits: /\d/.test(shape.textContent) })[word] ??
        (shape.getAttribute("fill") === word || shapes[word] === shape.localName || shape.textContent + "s" === word);
      const asked = /many (.*) are/.exec(goal())[1].split(" ");
      yield click(saying("button", String(all("#area_svg > *").filter((shape) => asked.every((word) => fits(shape, word))).length)));
    },
    *"drag-box"() { yield drag(one("#draggableSmall"), one("#draggableLarge")); yield submit(); },
    *"drag-items"() {
      const items = all("#sortable li");
      const from = items.findIndex((item) => goal().startsWith(`Drag ${item.textContent.trim()} `));
      const to = /top/.test(goal()) ? 0 : /bottom/.test(goal()) ? items.length - 1 : / up /.test(goal()) ? from - 1 : / down /.test(goal()) ? from + 1 : /\d/.exec(goal()) - 1;
      yield drag(items[from], items[to]);
    },
    *"drag-shapes"() {
      for (const shape of all(shapes[/all (\w+)/.exec(goal())[1]] + ":not(#shape-container)")) yield drag(shape, one("#shape-container"));
      yield submit();
    },
    *"drag-shapes-2"() {
      const asked = /all (\w+)/.exec(goal())[1];
      for (const shape of all("#area_svg > :not(#shape-container)")) {
        yield drag(shape, all("#shape-container")[shapes[asked] === shape.localName || shape.getAttribute("fill") === asked ? 0 : 1]);
      }
      yield submit();
    },
    *"drag-sort-numbers"() {
      for (let i = 0; i < all("#sortable li").length; i++) {
        const rest = all("#sortable li").slice(i);
        if (least(rest, (item) => item.textContent) !== rest[0]) yield drag(least(rest, (item) => item.textContent), rest[0]);
      }
      yield submit();
    },
    "enter-date": enter("#tt", date),
    *"enter-password"() { yield type("#password", quoted()); yield type("#verify", quoted()); yield submit(); },
    "enter-text": enter("#tt", quoted),
    "enter-text-2": enter("#tt", () => (/lower/.test(goal()) ? quoted().toLowerCase() : quoted().toUpperCase())),
    "enter-time": enter("#tt", () => /Enter (.*) as/.exec(goal())[1]),
    *"focus-text"() { yield press(one("#tt"), "End"); },
    *"focus-text-2"() { yield press(one("#tt" + /\d/.exec(goal())), "End"); },
    *"form-sequence"() {
      const [value, box] = goal().match(/-?\d+/g);
      yield type(".ui-slider-handle", value);
      yield check(one("#checkbox-" + box));
      yield submit();
    },
    "identify-shape": clickOnly(() => {
      const shape = one("#area_svg > *");
      return one(`[data-type=${{ rect: "rectangle", circle: "circle", polygon: "triangle" }[shape.localName] ?? (/\d/.test(shape.textContent) ? "digit" : "letter")}]`);
    }),
    "login-user": logIn,
    "multi-layouts": movieSearch,
    "multi-orderings": movieSearch,
    *"navigate-tree"() {
      const wanted = saying("#tree span", quoted());
      for (const folder of all("#tree li.expandable").filter((item) => item.querySelector("ul").contains(wanted))) yield click(folder.querySelector("span"));
      yield click(wanted);
    },
    *"odd-or-even"() {
      for (const row of all(".row")) yield click(row.querySelector(row.querySelector(".display-number").textContent % 2 ? ".odd" : ".even"));
      yield submit();
    },
    "read-table": enter("#tt", () => cell(/value of (.*) into/.exec(goal())[1])),
    *"read-table-2"() {
      for (const n of [1, 2]) yield type("#tt" + n, cell(one("#ll" + n).dataset.key));
      yield submit();
    },
    *"search-engine"() {
      const place = /(\d)\w\w search/.exec(goal())[1] - 1;
      yield type("#search-text", quoted());
      yield click("#search");
      if (place > 2) yield click(saying("#pagination a", String(Math.floor(place / 3) + 1)));
      yield click(all(".search-title")[place % 3]);
    },
    *"text-editor"() {
      const [word, style] = all("#query .bold").map((part) => part.textContent);
      const field = one(".ql-editor");
      if (word === "everything") {
        yield press(field, "Control+A");
      } else {
        const before = field.textContent.split(" ").slice(0, field.textContent.split(" ").indexOf(word)).join(" ");
        yield press(field, "Control+Home");
        for (const _ of before && before + " ") yield press(field, "ArrowRight");
        for (const _ of word) yield press(field, "Shift+ArrowRight");
      }
      if (COLOR_MAP[style]) {
        yield click(".ql-picker-label");
        yield click(`.ql-picker-item[data-value="${COLOR_MAP[style][0]}"]`);
      } else {
        yield click(".ql-" + ACTION_KEY[style]);
      }
      yield submit();
    },
    "text-transform": enter("#tt", () => one("#captcha").textContent),
    "unicode-test": clickOnly(() => saying("button", quoted())),
    "use-autocomplete": complete,
    "use-colorwheel": enter("#col", () => hex(/Select (\w+)/.exec(goal())[1])),
    "use-colorwheel-2": enter("#col", () => hex(getComputedStyle(one("#query .cc")).backgroundColor)),
    "use-slider": enter(".ui-slider-handle", () => /-?\d+/.exec(goal())),
    *"use-slider-2"() {
      for (const [i, value] of goal().match(/\d+/g).entries()) yield type(all(".ui-slider-handle")[i], value);
      yield submit();
    },
    "visual-addition": enter("#math-answer", () => all(".addition-block").length),
  };

  let moves;
  window.expert = {
    /** Starts an episode. A variant such as "choose-date-easy" goes to its base task's expert. */
    start(task, seed) {
      for (const cover of all("#reward-display, #sync-task-cover")) cover.style.setProperty("display", "none", "important");
      Math.seedrandom(seed);
      core.EPISODE_MAX_TIME = 60000;
      core.startEpisodeReal();
      moves = (experts[task] ?? experts[task.replace(/-\w+$/, "")])();
      return true;
    },
    /** Sets expert.move, and tells its operation and text; "" when there is none. */
    next() {
      this.move = WOB_DONE_GLOBAL ? undefined : moves.next().value;
      return this.move ? `${this.move.op} ${this.move.text ?? ""}` : "";
    },
  };
  return true;
})();
