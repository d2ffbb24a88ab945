/** @typedef {[number, number, number, number]} Box x0, y0, x1, y1 in sheet units, y down */
/** @typedef {{x: number, y: number}} Point */

/** What a canvas of `width` by `height` CSS pixels shows of a sheet. It never changes: a move gives a new view. */
export class View {
  /**
   * @param {number} width
   * @param {number} height
   * @param {Point} centre in sheet units
   * @param {number} scale CSS pixels to a sheet unit
   */
  constructor(width, height, centre = { x: 0, y: 0 }, scale = 1) {
    this.width = width;
    this.height = height;
    this.centre = centre;
    this.scale = scale;
  }

  /** From the sheet to the canvas. @param {number} x */
  x(x) {
    return (x - this.centre.x) * this.scale + this.width / 2;
  }

  /** From the sheet to the canvas. @param {number} y */
  y(y) {
    return (y - this.centre.y) * this.scale + this.height / 2;
  }

  /**
   * A box of the sheet as x, y, width and height on the canvas.
   * @param {Box} box
   * @param {number} margin px added on each side
   * @returns {[number, number, number, number]}
   */
  rect([x0, y0, x1, y1], margin = 0) {
    const [width, height] = [(x1 - x0) * this.scale, (y1 - y0) * this.scale];
    return [this.x(x0) - margin, this.y(y0) - margin, width + 2 * margin, height + 2 * margin];
  }

  /** From the canvas to the sheet. @param {Point} point */
  toSheet({ x, y }) {
    return {
      x: this.centre.x + (x - this.width / 2) / this.scale,
      y: this.centre.y + (y - this.height / 2) / this.scale,
    };
  }

  /** @returns {Box} */
  get box() {
    return boxOf(this.toSheet({ x: 0, y: 0 }), this.toSheet({ x: this.width, y: this.height }));
  }

  /**
   * @param {number} right px by which the sheet moves
   * @param {number} down
   */
  panned(right, down) {
    const centre = this.toSheet({ x: this.width / 2 - right, y: this.height / 2 - down });
    return new View(this.width, this.height, centre, this.scale);
  }

  /**
   * @param {number} factor
   * @param {Point} pivot the point of the canvas that stays in place
   */
  zoomed(factor, pivot = { x: this.width / 2, y: this.height / 2 }) {
    const onPivot = new View(this.width, this.height, this.toSheet(pivot), this.scale * factor);
    return onPivot.panned(pivot.x - this.width / 2, pivot.y - this.height / 2);
  }

  /**
   * @param {Box} box
   * @param {number} share of the canvas that the box is to take
   */
  fitted([x0, y0, x1, y1], share) {
    const scale = share * Math.min(this.width / (x1 - x0), this.height / (y1 - y0));
    return new View(
      this.width,
      this.height,
      { x: (x0 + x1) / 2, y: (y0 + y1) / 2 },
      Number.isFinite(scale) ? scale : 1,
    );
  }

  /**
   * A share `t` of the way to another view, along the zoom that would lead there, so that the goal stays in sight.
   * @param {View} goal
   * @param {number} t
   */
  towards(goal, t) {
    const scale = this.scale * (goal.scale / this.scale) ** t;
    const left = ((1 - t) * this.scale) / scale;
    const centre = {
      x: goal.centre.x + (this.centre.x - goal.centre.x) * left,
      y: goal.centre.y + (this.centre.y - goal.centre.y) * left,
    };
    return new View(this.width, this.height, centre, scale);
  }
}

/**
 * @param {Point} one
 * @param {Point} other
 * @returns {Box}
 */
export function boxOf(one, other) {
  return [Math.min(one.x, other.x), Math.min(one.y, other.y), Math.max(one.x, other.x), Math.max(one.y, other.y)];
}
