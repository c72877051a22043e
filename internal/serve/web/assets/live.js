// Keeps the page current. It asks for the project's revision, which is cheap, and fetches the view
// again only when that differs. Asking, unlike a stream, holds no connection for each open tab.

const pollMilliseconds = 1000;

/** The attributes that the reader sets, by opening, zooming or sending. */
const readersAttributes = ["open", "viewBox", "aria-busy"];

let latestLoad = 0;

/**
 * Fetches a view and brings the page in line with it. Of several under way, the last asked for wins.
 * It throws if the answer is no view, as after signing out.
 * @param {string} url
 */
export async function load(url) {
  const thisLoad = ++latestLoad;
  const response = await fetch(url, { headers: { Accept: "text/html" } });
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  if (thisLoad !== latestLoad) return;
  if (fresh.body.dataset.revision === undefined) throw new Error(`the server answers ${response.status}`);
  document.dispatchEvent(new Event("docugraph:updating"));
  document.title = fresh.title;
  document.body.dataset.revision = fresh.body.dataset.revision;
  for (const selector of [".bar nav", "main"]) {
    const [shown, wanted] = [document.querySelector(selector), fresh.querySelector(selector)];
    if (shown && wanted) morph(shown, wanted);
  }
  document.dispatchEvent(new Event("docugraph:updated"));
}

/**
 * Changes only what differs, so that the focus, the scroll position and typed text stay. An element
 * with an ID is matched by that alone, so a draft never moves to another item's form.
 * @param {Element} shown
 * @param {Element} wanted
 */
function morph(shown, wanted) {
  if (shown.isEqualNode(wanted)) return;
  copyAttributes(shown, wanted);
  // Moving an element takes the focus from it, so elements stay put and the text is made anew around them.
  const spare = Map.groupBy(
    [...shown.children].filter((child) => !child.hasAttribute("data-local")),
    keyOf,
  );
  const pairs = [...wanted.childNodes].map((child) => ({ child, match: child instanceof Element ? spare.get(keyOf(child))?.shift() : undefined }));
  for (const stale of [...shown.childNodes].filter((child) => !(child instanceof Element)).concat(...spare.values())) stale.remove();
  let next = shown.firstChild;
  for (const { child, match } of pairs) {
    if (match === next) next = match.nextSibling;
    else shown.insertBefore(match ?? child, next);
    if (match) morph(match, /** @type {Element} */ (child));
  }
}

/**
 * @param {Element} shown
 * @param {Element} wanted
 */
function copyAttributes(shown, wanted) {
  for (const name of new Set([...shown.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (readersAttributes.includes(name) || value === shown.getAttribute(name)) continue;
    if (value === null) shown.removeAttribute(name);
    else shown.setAttribute(name, value);
  }
}

/** @param {Element} element */
function keyOf(element) {
  // A form's id property is its field of that name.
  return `${element.nodeName}#${element.getAttribute("id") ?? ""}`;
}

async function check() {
  const offline = /** @type {HTMLElement} */ (document.getElementById("offline"));
  try {
    const response = await fetch("/revision");
    if (response.ok && (await response.text()) !== document.body.dataset.revision) await load(location.href);
    offline.textContent = response.status === 401 ? "You are signed out. Reload to sign in." : `The server answers ${response.status}.`;
    offline.hidden = response.ok;
  } catch {
    offline.textContent = "The server does not answer, so this page may be out of date.";
    offline.hidden = false;
  }
}

/**
 * Follows the project for as long as the page is open and in view. Where asking is slow, as with many worktrees, it asks less often.
 * @param {number} [pause]
 */
export function follow(pause = pollMilliseconds) {
  setTimeout(async () => {
    const start = performance.now();
    if (!document.hidden) await check();
    follow(Math.min(Math.max(pollMilliseconds, 3 * (performance.now() - start)), 5 * pollMilliseconds));
  }, pause);
}
