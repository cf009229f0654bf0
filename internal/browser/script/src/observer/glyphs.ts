// Tells the two icons that are known by their shape alone, where an inline picture has no name or class that says what it is.

const MAX_SHAPES = 6;
const MAX_KNOWN = 200;
/** Sample points along a side. */
const STEPS = 21;
/** How far, as a share of its size, a plus's arms reach to either side of their axis. */
const ARM = 0.13;

/** The same icon stands in every row of a list. */
const known = new Map<string, string>();

/** "plus", "ellipsis" or nothing. */
export function glyphName(element: Element): string {
  const picture = element instanceof SVGSVGElement ? element : element.querySelector("svg");
  if (!picture || picture.childElementCount > MAX_SHAPES) return "";
  const markup = picture.innerHTML;
  if (!known.has(markup) && known.size < MAX_KNOWN) known.set(markup, recognise(picture));
  return known.get(markup) ?? "";
}

function recognise(picture: SVGSVGElement): string {
  const shapes = [...picture.querySelectorAll("*")]
    .filter((shape) => shape instanceof SVGGeometryElement)
    .map((shape) => {
      const { fill, stroke } = getComputedStyle(shape);
      return { shape, filled: fill !== "none", stroked: stroke !== "none", box: shape.getBBox() };
    })
    .filter(({ filled, stroked }) => filled || stroked);
  if (shapes.length === 0 || shapes.length > MAX_SHAPES) return "";
  const left = Math.min(...shapes.map(({ box }) => box.x));
  const top = Math.min(...shapes.map(({ box }) => box.y));
  const width = Math.max(...shapes.map(({ box }) => box.x + box.width)) - left;
  const height = Math.max(...shapes.map(({ box }) => box.y + box.height)) - top;
  // Both run from -0.5 to 0.5 across the drawing.
  const inked = (across: number, down: number): boolean => {
    const point = new DOMPoint(left + width * (0.5 + across), top + height * (0.5 + down));
    return shapes.some(
      ({ shape, filled, stroked }) =>
        (filled && shape.isPointInFill(point)) || (stroked && shape.isPointInStroke(point)),
    );
  };
  const line = Array.from({ length: STEPS }, (_, i) => (0.96 * i) / (STEPS - 1) - 0.48);
  if (Math.max(width, height) > 2.5 * Math.min(width, height)) {
    const along = line.map((at) => (width > height ? inked(at, 0) : inked(0, at)));
    return along.filter((ink, i) => ink && !along[i - 1]).length === 3 ? "ellipsis" : "";
  }
  // The rim is left out, where a circle or a square may frame it.
  const inner = line.filter((at) => Math.abs(at) < 0.3);
  const hasArms = inner.every((at) => Math.abs(at) > 0.15 || (inked(at, 0) && inked(0, at)));
  const corners = inner.filter((at) => Math.abs(at) > ARM);
  return hasArms && !corners.some((across) => corners.some((down) => inked(across, down))) ? "plus" : "";
}
