// Sends links and forms without leaving the page, so that a failed save leaves the question in
// view. The server makes all the HTML. A button or link with data-key answers to those keys.
"use strict";

const POLL_MILLISECONDS = 700;
const DONE_BUT_NO_PAGE = 424;
const SILENT = "pbound does not answer. Start it again, and open the new address that it prints.";
const one = (selector, within = document) => within.querySelector(selector);
const all = (selector) => [...document.querySelectorAll(selector)];

// The tab's name is stored only while no page is open: a reload keeps it, and a copy gets its own.
const tab = sessionStorage.getItem("tab") ?? crypto.randomUUID();
const headers = { "X-Tab": tab };
addEventListener("pageshow", () => sessionStorage.removeItem("tab"));
addEventListener("pagehide", () => {
  sessionStorage.setItem("tab", tab);
  const leave = one("#status").dataset.leave;
  if (leave) fetch(leave, { method: "POST", headers, keepalive: true }).catch(() => {});
});

let busy = false;
let loads = 0;
let typedAhead = [];
let byMouse = false;

async function fetched(address, body) {
  let reply, text;
  try {
    reply = await fetch(address, { method: body ? "POST" : "GET", body, headers });
    text = await reply.text();
  } catch {
    throw new Error(SILENT);
  }
  if (!reply.ok) throw new Error(text, { cause: reply.status });
  const page = new DOMParser().parseFromString(text, "text/html");
  return { address: reply.headers.get("Content-Location") ?? reply.url, page };
}

function complain(text) {
  one("#trouble").textContent = text;
  one("#trouble").hidden = !text;
}

async function go(address, { body, remember = false } = {}) {
  if (busy) return;
  busy = true;
  loads += 1;
  document.body.setAttribute("aria-busy", "true");
  const subject = one("main").dataset.subject;
  try {
    const reply = await fetched(address, body);
    history[remember ? "pushState" : "replaceState"](null, "", reply.address);
    show(reply.page);
    complain("");
  } catch (error) {
    typedAhead = [];
    complain((body && error.cause !== DONE_BUT_NO_PAGE ? "Not saved. " : "") + error.message);
  } finally {
    busy = false;
    document.body.removeAttribute("aria-busy");
  }
  // A key must never answer a question that was not yet in view.
  if (one("main").dataset.subject !== subject) typedAhead = [];
  while (typedAhead.length && !busy) press(typedAhead.shift());
}

function show(page, unasked = false) {
  const isSame = one("main", page).dataset.subject === one("main").dataset.subject;
  const focused = document.activeElement.id;
  const top = scrollY;
  document.title = page.title;
  one("#page").replaceWith(one("#page", page));
  // The row in focus must not hide under the drawn record, which stays in view.
  const covered = one(".drawn")?.offsetHeight;
  document.documentElement.style.scrollPaddingTop = covered ? `${covered}px` : "";
  scrollTo(0, isSame ? top : 0);
  const target = unasked ? focused && document.getElementById(focused) : one("[data-focus]");
  (target || one("main")).focus({ preventScroll: byMouse || unasked || !target });
}

function press(key) {
  const step = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1 }[key];
  const rows = all("[data-row]");
  const row = document.activeElement.closest("[data-row]");
  if (step && rows.length) {
    rows[row ? rows.indexOf(row) + step : 0]?.focus();
    return true;
  }
  const target = all("[data-key]").find(
    (element) =>
      element.dataset.key.split(" ").includes(key) &&
      [null, row].includes(element.closest("[data-row]")),
  );
  if (target?.matches("input[type=search]")) target.select();
  else target?.click();
  return Boolean(target);
}

// The page must not scroll under a pointer that is about to click again.
addEventListener("pointerdown", () => (byMouse = true));

addEventListener("keydown", (event) => {
  byMouse = false;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (event.target.matches("input:not([type=checkbox])")) {
    if (key === "Escape") (one("[data-row]") ?? one("main")).focus();
  } else if (event.repeat && !key.startsWith("Arrow") && key !== "Tab") {
    event.preventDefault();
  } else if (key === "Enter" && event.target.matches("a, button, summary")) {
    return;
  } else if (busy) {
    typedAhead.push(key);
  } else if (press(key)) {
    event.preventDefault();
  }
});

addEventListener("click", (event) => {
  const link = event.target.closest("a:not([download])");
  // The second half of a double click would land on the next question.
  if (event.detail > 1 && event.target.closest("button")) {
    event.preventDefault();
  } else if (link && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    go(link.href, { remember: true });
  }
});

addEventListener("submit", (event) => {
  event.preventDefault();
  const [form, button] = [event.target, event.submitter];
  const address = button?.getAttribute("formaction") ?? form.getAttribute("action");
  const fields = new URLSearchParams(new FormData(form, button));
  if ((button?.getAttribute("formmethod") ?? form.method) === "post") go(address, { body: fields });
  else go(`${address}&${fields}`, { remember: true });
});

addEventListener("popstate", () => go(location.href));

// A page with data-shows is renewed when the server knows more, unless that would undo typing.
async function poll() {
  const [status, before] = [one("#status"), busy ? null : loads];
  try {
    const fresh = one("#status", (await fetched(status.dataset.from)).page);
    if (loads !== before) return;
    if (one("#trouble").textContent === SILENT) complain("");
    if (!fresh.isEqualNode(status)) status.replaceWith(fresh);
    const shows = one("main").dataset.shows;
    if (shows && shows !== fresh.dataset.knows && !isEdited()) {
      const reply = await fetched(location.href);
      if (loads === before && !isEdited()) show(reply.page, true);
    }
  } catch (error) {
    if (one("#trouble").hidden) complain(error.message);
  } finally {
    setTimeout(poll, POLL_MILLISECONDS);
  }
}

function isEdited() {
  const isTyping = (input) => input === document.activeElement || input.value !== input.defaultValue;
  return one("input:checked") || all("input[type=search]").some(isTyping);
}

if ("opening" in one("main").dataset) go(location.href);
setTimeout(poll, POLL_MILLISECONDS);
