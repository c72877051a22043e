// What the page's scripts share.

const toastMilliseconds = 5000;

let toastTimer = 0;

/** @param {string} message */
export function toast(message) {
  const element = /** @type {HTMLElement} */ (document.getElementById("toast"));
  element.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => element.replaceChildren(), toastMilliseconds);
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [submitter]
 */
export function fieldsOf(form, submitter) {
  return new URLSearchParams([...new FormData(form, submitter)].map(([name, value]) => [name, String(value)]));
}

/**
 * Shows a message at the end of a form, in place of any earlier one. Updates leave it there.
 * @param {HTMLFormElement} form
 * @param {string} message empty to show none
 * @param {string} [tone]
 */
export function say(form, message, tone = "error") {
  form.querySelector(":scope > [role=alert]")?.remove();
  if (!message) return;
  const alert = Object.assign(document.createElement("p"), { className: "note", role: "alert", textContent: message });
  Object.assign(alert.dataset, { tone, local: "" });
  form.append(alert);
}
