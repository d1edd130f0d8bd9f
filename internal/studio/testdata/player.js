// A careless player who uses nothing but the table's own controls.

const PATIENCE_MS = 90_000;

const frame = () => new Promise((resolve) => requestAnimationFrame(resolve));
/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/**
 * Waits until the page has drawn what it knows, and then from change to change until something is there.
 * @template T
 * @param {() => T} look
 */
async function until(look) {
  await frame();
  while (!look()) await change();
  return look();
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
    await until(() => document.querySelector(".table[aria-busy=false]"));
    const fault = document.querySelector(".turn [role=alert]");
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

  /** Plays until the game is over or some controls have been pressed, and returns whether it is over. @param {number} most */
  async play(most) {
    for (let control = await this.next(); control; control = await this.next()) {
      if (this.clicks > most) return false;
      control.click();
    }
    return true;
  }

  /** Where a mouse presses the next control. It builds by the city on the board. */
  async point() {
    const control = await this.next();
    if (!control) return { X: -1, Y: -1 };
    const city = control.dataset.move?.match(/^\d (?:build|place) (.*)/)?.[1];
    const target = city ? await find(`.city[data-id="${city}"] .dot`) : control;
    if (!city) control.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = target.getBoundingClientRect();
    return { X: x + width / 2, Y: y + height / 2 };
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

/**
 * Sets up a game on the open map, plays it, leaves it, and returns who won.
 * @param {number} players
 * @param {number} seed
 * @param {number} clicks After so many, a bot finishes.
 */
export async function playThrough(players, seed, clicks) {
  document.body.hidden = true; // laying out and painting would be most of the work
  (await find("[role=tab]", "Playtest")).click();
  await choose("select[name=seats]", String(players));
  (await find("button", "Start a game")).click();
  if (!(await new Player(seed).play(clicks))) {
    await choose(".players select[aria-label^='The bot']", "strong");
    (await find("button", "Let it finish")).click();
  }
  const ending = (await find(".ending h2")).textContent;
  (await find("button", "Leave the game")).click();
  all("dialog [type=submit]")[0]?.click();
  await find("select[name=seats]");
  return ending;
}
