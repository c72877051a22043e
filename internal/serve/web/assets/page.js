// Every view works without script. This adds what a form and a link cannot do: following changes,
// acting in place, moving the drawing, copying, and keys.

import { attachActions } from "./actions.js";
import { fieldsOf, say, toast } from "./common.js";
import { attachDrawing } from "./drawing.js";
import { follow, load } from "./live.js";

const typingPause = 200;
/** What the up and down arrows move through. */
const arrowStops = "input[type=search], a.entry, a.tile";

let typingTimer = 0;

/**
 * Shows what a form of filters asks for, and keeps the address in step.
 * @param {HTMLFormElement} form
 */
async function applyFilters(form) {
  const url = new URL(form.action);
  url.search = String(new URLSearchParams([...fieldsOf(form)].filter(([, value]) => value !== "")));
  history.replaceState(null, "", url);
  typingTimer = 0;
  try {
    await load(url.href);
  } catch {
    document.body.dataset.revision = ""; // so that following tries again
    say(form, "The server did not answer, so what is shown is not for these settings.");
  }
}

/**
 * Fills an open entry with the text that it stands for.
 * @param {HTMLElement} entry
 */
async function loadExcerpt(entry) {
  const excerpt = Object.assign(document.createElement("div"), { className: "prose" });
  excerpt.dataset.local = "";
  try {
    const response = await fetch(String(entry.dataset.excerpt));
    excerpt[response.ok ? "innerHTML" : "textContent"] = await response.text();
  } catch {
    excerpt.textContent = "The server does not answer.";
  }
  const shown = entry.querySelector(".prose");
  if (!shown) entry.append(excerpt);
  else if (!shown.isEqualNode(excerpt)) shown.replaceWith(excerpt);
}

/** @param {HTMLElement} source */
async function copy(source) {
  if ("outdated" in document.body.dataset) {
    toast("Nothing was copied: the text is not yet that of these settings.");
    return;
  }
  try {
    await navigator.clipboard.writeText(source.textContent);
    toast("Copied.");
  } catch {
    // Browsers keep the clipboard from pages that are served over plain HTTP.
    getSelection()?.selectAllChildren(source);
    toast("The text is selected: press Ctrl+C or ⌘C to copy it.");
  }
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
  // biome-ignore lint/suspicious/noDocumentCookie: the cookie store is missing over plain HTTP. The server reads this, so no page flashes.
  document.cookie = `docugraph-theme=${dataset.theme}; path=/; max-age=31536000; samesite=lax`;
}

/**
 * Moves the focus through the search boxes and the entries of the view.
 * @param {number} step
 */
function moveFocus(step) {
  const stops = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(arrowStops)]).filter((stop) => stop.checkVisibility());
  const at = stops.indexOf(/** @type {HTMLElement} */ (document.activeElement));
  stops[Math.max(at, 0) + step]?.focus();
}

document.addEventListener("input", (event) => {
  const input = /** @type {HTMLInputElement} */ (event.target);
  const { form } = input;
  // A number and its slider share a label.
  for (const twin of input.closest("label")?.querySelectorAll("input") ?? []) {
    if (twin !== input) twin.value = input.value;
  }
  if (form?.matches("[data-filters]")) {
    clearTimeout(typingTimer);
    document.body.dataset.outdated = "";
    typingTimer = window.setTimeout(() => void applyFilters(form), typingPause);
  }
});

document.addEventListener("click", (event) => {
  const button = /** @type {Element} */ (event.target).closest("button");
  const source = document.getElementById(button?.dataset.copy ?? "");
  if (source) void copy(source);
  if (button?.id === "theme") switchTheme();
});

document.addEventListener("keydown", (event) => {
  const target = /** @type {HTMLElement} */ (event.target);
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
  const arrow = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (arrow && target.matches(arrowStops)) {
    event.preventDefault();
    moveFocus(arrow);
  } else if (event.key === "/" && !target.matches("input, textarea, select")) {
    event.preventDefault();
    const query = /** @type {HTMLInputElement} */ (document.getElementById("query"));
    query.focus();
    query.select();
  }
});

// This event does not bubble.
document.addEventListener("toggle", ({ target }) => target instanceof HTMLElement && target.matches("[data-excerpt][open]") && void loadExcerpt(target), true);

document.addEventListener("docugraph:updated", () => {
  if (!typingTimer) delete document.body.dataset.outdated;
  for (const form of document.forms) {
    if (form.matches("[data-filters]")) say(form, "");
  }
  for (const entry of document.querySelectorAll("[data-excerpt][open]")) void loadExcerpt(/** @type {HTMLElement} */ (entry));
  attachDrawing();
});

attachActions();
attachDrawing();
follow();
