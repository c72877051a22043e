// Every view works without script. This adds what a form and a link cannot do: following changes,
// acting in place, moving the drawing, copying, and keys.

import { attachDrawing } from "./drawing.js";
import { follow, load } from "./live.js";

const toastMilliseconds = 5000;
const typingPause = 200;
/** What the up and down arrows move through. */
const arrowStops = "input[type=search], a.entry, a.tile";

let toastTimer = 0;
let typingTimer = 0;

/** @param {string} message */
function toast(message) {
  const element = /** @type {HTMLElement} */ (document.getElementById("toast"));
  element.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => element.replaceChildren(), toastMilliseconds);
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [submitter]
 */
function fieldsOf(form, submitter) {
  return new URLSearchParams([...new FormData(form, submitter)].map(([name, value]) => [name, String(value)]));
}

/**
 * An action answers in text. What the server refuses before that, such as too large a body, comes as JSON.
 * @param {Response} response
 */
async function messageOf(response) {
  if (response.status === 401) return "You are signed out. Sign in again in another tab, and retry.";
  return response.headers.get("Content-Type") === "application/json" ? (await response.json()).error.message : response.text();
}

/**
 * Sends an action. A refusal shows beside its form, with what was typed left in place.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} submitter
 */
async function act(form, submitter) {
  const body = fieldsOf(form, submitter);
  form.querySelector("[role=alert]")?.remove();
  form.ariaBusy = "true";
  let message = "The server does not answer. Check that it runs, and try again.";
  try {
    const response = await fetch(submitter?.getAttribute("formaction") ?? form.action, { method: "POST", body, headers: { Accept: "text/plain" } });
    message = await messageOf(response);
    if (response.ok) {
      toast(message);
      form.reset();
      await load(location.href).catch(console.warn); // the action stands, and following catches up
      if (!form.isConnected) document.querySelector("main")?.focus({ preventScroll: true });
      return;
    }
  } catch (error) {
    console.warn(error);
  } finally {
    form.ariaBusy = null;
  }
  const alert = Object.assign(document.createElement("p"), { className: "note", role: "alert", textContent: message });
  Object.assign(alert.dataset, { tone: "error", local: "" });
  form.append(alert);
}

/**
 * Shows what a form of filters asks for, and keeps the address in step.
 * @param {HTMLFormElement} form
 */
async function applyFilters(form) {
  const url = new URL(form.action);
  url.search = String(new URLSearchParams([...fieldsOf(form)].filter(([, value]) => value !== "")));
  history.replaceState(null, "", url);
  await load(url.href).catch(() => toast("The server does not answer."));
}

/** @param {HTMLElement} source */
async function copy(source) {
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

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (form.matches("[data-action]")) {
    event.preventDefault();
    if (!form.ariaBusy) void act(form, event.submitter);
  }
});

document.addEventListener("input", (event) => {
  const input = /** @type {HTMLInputElement} */ (event.target);
  const { form } = input;
  // A number and its slider share a label.
  for (const twin of input.closest("label")?.querySelectorAll("input") ?? []) {
    if (twin !== input) twin.value = input.value;
  }
  if (form?.matches("[data-filters]")) {
    clearTimeout(typingTimer);
    typingTimer = window.setTimeout(() => form.checkValidity() && void applyFilters(form), typingPause);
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

attachDrawing();
document.addEventListener("docugraph:updated", attachDrawing);
follow();
