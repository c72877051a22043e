// Pans and zooms the drawing that the server laid out, by pointer, wheel, pinch and keys.

const zoomStep = 1.25;
const leastScale = 0.1;
const mostScale = 3;
const legibleScale = 0.75;
const fittedScale = 1.15;
const keyPixels = 60;
const dragPixels = 4;

/** @type {WeakMap<Element, Viewport>} */
const viewports = new WeakMap();

/** What part of a drawing is in view: the point at the centre, and pixels to a unit. */
class Viewport {
  x = 0;
  y = 0;
  scale = 1;
  /** Once the reader has moved the view, nothing else does. */
  moved = false;
  /** @type {Map<number, {x: number, y: number}>} */
  pointers = new Map();
  dragged = 0;

  /** @param {SVGSVGElement} svg */
  constructor(svg) {
    this.svg = svg;
    new ResizeObserver(() => this.settle()).observe(svg);
    svg.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    svg.addEventListener("pointerdown", (event) => this.press(event));
    svg.addEventListener("pointermove", (event) => this.drag(event));
    for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
      window.addEventListener(type, (event) => this.pointers.delete(event.pointerId));
    }
    svg.addEventListener("dragstart", (event) => event.preventDefault());
    svg.addEventListener("keydown", (event) => this.key(event));
    const figure = /** @type {HTMLElement} */ (svg.parentElement);
    figure.addEventListener("pointerover", (event) => this.light(event));
    figure.addEventListener("focusin", (event) => this.light(event));
    figure.addEventListener("click", (event) => this.command(/** @type {Element} */ (event.target).closest("button")?.dataset.key));
  }

  show() {
    const [width, height] = [this.svg.clientWidth / this.scale, this.svg.clientHeight / this.scale];
    this.svg.setAttribute("viewBox", `${this.x - width / 2} ${this.y - height / 2} ${width} ${height}`);
  }

  /**
   * Shows the whole drawing, or as much around the focused node as the least scale allows.
   * @param {number} least
   */
  fit(least) {
    const { svg } = this;
    const [width, height] = [Number(svg.dataset.width), Number(svg.dataset.height)];
    this.scale = Math.max(Math.min(svg.clientWidth / width, svg.clientHeight / height, fittedScale), least);
    const focus = centreOf(/** @type {SVGGraphicsElement} */ (svg.querySelector(".focus")));
    this.x = within(focus.x, svg.clientWidth / this.scale, width);
    this.y = within(focus.y, svg.clientHeight / this.scale, height);
    this.show();
  }

  settle() {
    if (this.moved) this.show();
    else this.fit(legibleScale);
  }

  /**
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    this.x -= right / this.scale;
    this.y -= down / this.scale;
    this.moved = true;
    this.show();
  }

  /**
   * @param {number} factor
   * @param {{x: number, y: number}} [still] the point of the window that stays where it is
   */
  zoom(factor, still) {
    const frame = this.svg.getBoundingClientRect();
    const [right, down] = still ? [still.x - frame.x - frame.width / 2, still.y - frame.y - frame.height / 2] : [0, 0];
    this.pan(-right, -down);
    this.scale = Math.min(Math.max(this.scale * factor, leastScale), mostScale);
    this.pan(right, down);
  }

  /** @param {WheelEvent} event */
  wheel(event) {
    event.preventDefault();
    // A trackpad's pinch comes as small steps with the control key.
    const steps = event.deltaY / (event.ctrlKey ? 25 : 100);
    this.zoom(zoomStep ** -Math.min(Math.max(steps, -1), 1), event);
  }

  /** @param {PointerEvent} event */
  press(event) {
    if (event.button !== 0) return;
    this.dragged = 0;
    this.pointers.set(event.pointerId, { x: event.x, y: event.y });
  }

  /** @param {PointerEvent} event */
  drag(event) {
    const last = this.pointers.get(event.pointerId);
    if (!last) return;
    const other = [...this.pointers.values()].find((pointer) => pointer !== last);
    this.pointers.set(event.pointerId, { x: event.x, y: event.y });
    this.dragged += distance(event, last);
    if (this.dragged < dragPixels) return;
    // From here on the gesture is the drawing's, so letting go over a box does not follow its link.
    this.svg.setPointerCapture(event.pointerId);
    if (other) this.zoom(distance(event, other) / Math.max(distance(last, other), 1), other);
    else this.pan(event.x - last.x, event.y - last.y);
  }

  /** @param {KeyboardEvent} event */
  key(event) {
    if (!event.ctrlKey && !event.metaKey && !event.altKey && this.command(event.key)) event.preventDefault();
  }

  /**
   * Does what a key stands for, and reports whether it stands for anything.
   * @param {string} [key]
   */
  command(key = "") {
    const action = {
      "+": () => this.zoom(zoomStep),
      "=": () => this.zoom(zoomStep),
      "-": () => this.zoom(1 / zoomStep),
      0: () => this.fit(leastScale),
      ArrowLeft: () => this.pan(keyPixels, 0),
      ArrowRight: () => this.pan(-keyPixels, 0),
      ArrowUp: () => this.pan(0, keyPixels),
      ArrowDown: () => this.pan(0, -keyPixels),
    }[key];
    action?.();
    this.moved ||= action !== undefined;
    return action !== undefined;
  }

  /**
   * Lights the wires of the box that is pointed at, and brings one that the keys reached into view.
   * @param {Event} event
   */
  light(event) {
    const box = /** @type {SVGGraphicsElement | null} */ (/** @type {Element} */ (event.target).closest(".box"));
    for (const wire of /** @type {NodeListOf<SVGElement>} */ (this.svg.querySelectorAll(".wire"))) {
      wire.classList.toggle("lit", [wire.dataset.from, wire.dataset.to].includes(box?.dataset.id));
    }
    if (!box?.matches(":focus-visible") || event.type !== "focusin") return;
    const [frame, seen] = [this.svg.getBoundingClientRect(), box.getBoundingClientRect()];
    if (seen.left < frame.left || seen.right > frame.right || seen.top < frame.top || seen.bottom > frame.bottom) {
      Object.assign(this, centreOf(box));
      this.show();
    }
  }
}

/** @param {SVGGraphicsElement} element */
function centreOf(element) {
  const { x, y, width, height } = element.getBBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * @param {{x: number, y: number}} a
 * @param {{x: number, y: number}} b
 */
function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/**
 * Returns the centre nearest to a wish for a view of one size that wastes no room on a drawing of another.
 * @param {number} wish
 * @param {number} view
 * @param {number} whole
 */
function within(wish, view, whole) {
  return view >= whole ? whole / 2 : Math.min(Math.max(wish, view / 2), whole - view / 2);
}

/** Makes the page's drawing movable, or fits it again after it changed. */
export function attachDrawing() {
  const svg = /** @type {SVGSVGElement | null} */ (document.querySelector(".drawing > svg"));
  if (!svg) return;
  const viewport = viewports.get(svg) ?? new Viewport(svg);
  viewports.set(svg, viewport);
  viewport.settle();
}
