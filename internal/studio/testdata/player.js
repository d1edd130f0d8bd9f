// A careless player who uses nothing but the table's own controls.

const PATIENCE_MS = 90_000;
const MOST_CLICKS = 3000;

const frame = () => new Promise((resolve) => requestAnimationFrame(resolve));
/** Runs something as the next task, which a timer would delay. @param {() => void} run */
const soon = (run) => Reflect.get(window, "scheduler").postTask(run);
/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/**
 * Waits until the page has drawn what it knows, and then from change to change until something is there.
 * @template T
 * @param {() => T | null | undefined} look
 * @returns {Promise<T>}
 */
async function until(look) {
  await frame();
  for (;;) {
    const found = look();
    if (found) return found;
    await change();
  }
}

function change() {
  return new Promise((resolve, reject) => {
    const giveUp = () => reject(new Error(`nothing happens; the page says: ${document.body.textContent}`));
    const timer = setTimeout(giveUp, PATIENCE_MS);
    const observer = new MutationObserver(() => {
      observer.disconnect();
      clearTimeout(timer);
      resolve(undefined);
    });
    observer.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
  });
}

export class Player {
  clicks = 0;

  /** @param {number} seed */
  constructor(seed) {
    this.seed = seed;
  }

  #chance() {
    this.seed = (this.seed * 1103515245 + 12345) % 2147483648;
    return (this.seed >>> 8) / 8388608;
  }

  /** @param {string} selector @param {number} share */
  #any(selector, share) {
    const found = all(selector);
    return this.#chance() < share ? found[Math.floor(this.#chance() * found.length)] : undefined;
  }

  /** Waits for its turn, and returns the control to press, or nothing once the game is over. */
  async next() {
    await until(() => document.querySelector(".table[aria-busy=false], .fault[role=alert]"));
    const fault = document.querySelector(".fault[role=alert]");
    if (fault) throw new Error(fault.textContent);
    if (document.querySelector(".ending")) return undefined;
    this.clicks++;
    const pass = all(".turn .pass:not(.refused)").at(0);
    const confirm = all(".amount [type=submit]").at(0);
    const sure = (/** @type {number} */ share) => (pass ? share : 1);
    if (confirm?.textContent.startsWith("Offer")) return confirm;
    if (confirm) return this.#chance() < 0.3 ? confirm : pass;
    return (
      this.#any(".move[data-move*=' choose ']:not(.refused)", sure(0.3)) ??
      this.#any("button.plant-card:not(.refused)", sure(0.5)) ??
      this.#any("button.track:not(.refused)", 0.6) ??
      this.#any(".turn .best", 1) ??
      this.#any(".move:not(.refused, [data-move*=' choose '], [data-move*=' buy ']):first-child", sure(0.8)) ??
      pass ??
      all(".move:not(.refused)")[0]
    );
  }

  /**
   * Plays until the game is over, some controls have been pressed, or the table says something.
   * @param {number} most
   * @param {RegExp} [goal]
   * @returns {Promise<boolean>} Whether the game is over.
   */
  async play(most, goal) {
    for (let control = await this.next(); control; control = await this.next()) {
      if (this.clicks > most || goal?.test(all(".table")[0].textContent)) return false;
      control.click();
    }
    return true;
  }

  /** Where a mouse presses the next control, and whether that makes a move. It builds by the city on the board. */
  async point() {
    const control = await this.next();
    if (!control) return { X: -1, Y: -1 };
    const city = control.dataset.move?.match(/^\d (?:build|place) (.*)/)?.[1];
    const target = city ? await find(`.city[data-id="${city}"] .dot`) : control;
    if (!city) control.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = target.getBoundingClientRect();
    return { X: x + width / 2, Y: y + height / 2, Moves: !control.matches(".plant-card") };
  }
}

/** @param {string} selector */
function find(selector, text = "") {
  return until(() => all(selector).find((element) => element.textContent.includes(text)));
}

/** @param {string} selector @param {string} value */
async function choose(selector, value) {
  Object.assign(await find(selector), { value }).dispatchEvent(new Event("change"));
}

/** Does some work on a page that is neither laid out nor painted, and that waits for no frame. @template T @param {() => Promise<T>} work */
export async function unseen(work) {
  const paced = window.requestAnimationFrame;
  await frame();
  window.requestAnimationFrame = (run) => {
    soon(() => run(performance.now()));
    return 0;
  };
  document.body.hidden = true;
  try {
    return await work();
  } finally {
    document.body.hidden = false;
    window.requestAnimationFrame = paced;
  }
}

/**
 * Sets up a game on the open map, plays it to its end, looks at the board, leaves it, and says who won.
 * @param {number} players
 * @param {number} seed
 */
export async function playThrough(players, seed) {
  const player = new Player(seed);
  await unseen(async () => {
    (await find("[role=tab]", "Playtest")).click();
    await choose("select[name=seats]", String(players));
    (await find("button", "Start a game")).click();
    if (!(await player.play(MOST_CLICKS))) throw new Error(`the game does not end: ${document.body.textContent}`);
  });
  await find(".house");
  const ending = (await find(".ending h2")).textContent;
  await unseen(async () => {
    (await find("button", "Leave the game")).click();
    (await find("dialog [type=submit]")).click();
    await find("select[name=seats]");
  });
  return `${ending} It took ${player.clicks} clicks.`;
}

/** Lists the names on the board that a price tag lies on. */
export function coveredNames() {
  const tags = all(".price rect").map((tag) => tag.getBoundingClientRect());
  const isCovered = (/** @type {DOMRect} */ { left, top, right, bottom }) =>
    tags.some((tag) => tag.left + 1 < right && left < tag.right - 1 && tag.top + 1 < bottom && top < tag.bottom - 1);
  return all(".game .name").flatMap((name) => (isCovered(name.getBoundingClientRect()) ? name.textContent : []));
}

/**
 * Times the next click, from the release of the button to the end of the first frame that shows a later move.
 * @returns {Promise<number>} Milliseconds.
 */
export async function timeAMove() {
  const shown = () => all(".timeline .hint")[0].textContent;
  const before = shown();
  const { timeStamp } = await new Promise((resolve) => addEventListener("pointerup", resolve, { once: true, capture: true }));
  while (shown() === before) await change();
  await soon(() => {}); // the page changes at the start of a frame, and a task waits for its end
  return performance.now() - timeStamp;
}
