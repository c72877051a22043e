// A person's decisions. The page changes under its reader, so this sees to it that a click decides
// only what they were looking at, and that no update takes away what they typed.

import { fieldsOf, say, toast } from "./common.js";
import { load } from "./live.js";

/** How long a button that an update has put under a resting pointer ignores it. */
const settleMilliseconds = 1000;
/** How far a resting pointer may stray, in pixels. */
const tremor = 5;

const pointer = { x: -1, y: -1, heldUntil: 0 };

/**
 * What the page showed before the update under way.
 * @type {{underPointer: string, forms: {form: HTMLFormElement, revision: string | null, text: string}[]}}
 */
let before = { underPointer: "", forms: [] };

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
  say(form, "");
  form.ariaBusy = "true";
  let message = "The server does not answer. Check that it runs, and try again.";
  let done = false;
  try {
    const response = await fetch(submitter?.getAttribute("formaction") ?? form.action, { method: "POST", body, headers: { Accept: "text/plain" } });
    message = await messageOf(response);
    done = response.ok;
    if (done) {
      toast(message);
      form.reset();
    }
    await load(location.href); // if this fails, the action stands, and following catches up
  } catch (error) {
    console.warn(error);
  }
  form.ariaBusy = null;
  if (!form.isConnected) {
    toast(message);
    document.querySelector("main")?.focus({ preventScroll: true });
  } else if (!done) say(form, message);
}

/** Names the decision that a click would make now, or returns "". */
function decisionUnderPointer() {
  const button = document.elementFromPoint(pointer.x, pointer.y)?.closest("button");
  const form = button?.closest("form[data-action]");
  return form instanceof HTMLFormElement ? [form.getAttribute("id"), fieldsOf(form).get("revision"), button?.textContent].join(" ") : "";
}

/** @param {HTMLFormElement} form */
function textBoxOf(form) {
  return /** @type {HTMLTextAreaElement} */ (form.querySelector("textarea"));
}

/**
 * Keeps the text of a form that has gone: in its successor, if it has only moved, and else in a corner of the page.
 * @param {HTMLFormElement} form
 * @param {string} text
 */
function keepDraft(form, text) {
  const successor = document.getElementById(form.getAttribute("id") ?? "");
  if (successor instanceof HTMLFormElement) {
    textBoxOf(successor).value = text;
    return;
  }
  const draft = Object.assign(document.createElement("div"), { className: "card reply" });
  const about = `Not sent: your text on ${form.dataset.action}`;
  const box = Object.assign(document.createElement("textarea"), { value: text, ariaLabel: about });
  const discard = Object.assign(document.createElement("button"), { textContent: "Discard", onclick: () => draft.remove() });
  draft.append(`${about}, which no longer waits on you.`, box, discard);
  document.getElementById("drafts")?.append(draft);
}

function beforeUpdate() {
  const forms = /** @type {HTMLFormElement[]} */ ([...document.querySelectorAll("form[data-action]")]);
  before = {
    underPointer: decisionUnderPointer(),
    forms: forms.map((form) => ({ form, revision: fieldsOf(form).get("revision"), text: textBoxOf(form).value })),
  };
}

function afterUpdate() {
  const isOwnChange = before.forms.some(({ form }) => form.ariaBusy);
  for (const { form, revision, text } of before.forms) {
    if (!form.isConnected && text.trim()) keepDraft(form, text);
    if (form.isConnected && !isOwnChange && fieldsOf(form).get("revision") !== revision) {
      say(form, "This changed while the page was open. Read it again before you decide.", "warning");
    }
  }
  if (decisionUnderPointer() !== before.underPointer) pointer.heldUntil = performance.now() + settleMilliseconds;
}

/** @param {MouseEvent} event */
function trackPointer(event) {
  if (Math.hypot(event.clientX - pointer.x, event.clientY - pointer.y) > tremor) {
    Object.assign(pointer, { x: event.clientX, y: event.clientY, heldUntil: 0 });
  }
}

/** @param {MouseEvent} event */
function guardClick(event) {
  // The detail counts the clicks in a row, and is zero for a key.
  if (event.detail === 0 || !(event.target instanceof Element) || !event.target.closest("form[data-action] button")) return;
  const isHeld = performance.now() < pointer.heldUntil;
  if (event.detail > 1 || isHeld) event.preventDefault();
  if (event.detail === 1 && isHeld) toast("The page changed under the pointer, so that click was not counted.");
}

/** Makes the forms of actions act in place. */
export function attachActions() {
  document.addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (form.matches("[data-action]")) {
      event.preventDefault();
      if (!form.ariaBusy) void act(form, event.submitter);
    }
  });
  document.addEventListener("pointermove", trackPointer);
  document.addEventListener("pointerdown", trackPointer);
  document.addEventListener("click", guardClick);
  document.addEventListener("docugraph:updating", beforeUpdate);
  document.addEventListener("docugraph:updated", afterUpdate);
}
