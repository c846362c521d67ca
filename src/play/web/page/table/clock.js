// Runs the times that a session holds.

const TICK = 100;

/** @param {number} milliseconds */
export function clockText(milliseconds) {
  const tenths = Math.max(0, Math.floor(milliseconds / 100));
  const seconds = Math.floor(tenths / 10);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}${seconds < 10 ? `.${tenths % 10}` : ""}`;
}

export class Clock {
  /** @type {{left: [number, number], side: Side, since: number, timer: number} | null} */
  running = null;

  /**
   * @param {() => void} onTick
   * @param {(side: Side) => void} onFlag
   */
  constructor(onTick, onFlag) {
    this.onTick = onTick;
    this.onFlag = onFlag;
  }

  /**
   * Takes time from `left[side]` until it is stopped.
   * @param {[number, number]} left
   * @param {Side} side
   */
  run(left, side) {
    this.stop();
    const tick = () => {
      this.charge();
      this.onTick();
      if (left[side] > 0) return;
      this.stop();
      this.onFlag(side);
    };
    this.running = { left, side, since: performance.now(), timer: window.setInterval(tick, TICK) };
  }

  charge() {
    if (!this.running) return;
    const [{ left, side, since }, now] = [this.running, performance.now()];
    left[side] = Math.max(0, left[side] - (now - since));
    this.running.since = now;
  }

  stop() {
    this.charge();
    clearInterval(this.running?.timer);
    this.running = null;
  }
}
