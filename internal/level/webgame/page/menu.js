// The list of levels, with its chapters and what unlocks them.

/**
 * @typedef {object} Chapter
 * @property {string} id
 * @property {string} name
 * @property {string} [description]
 * @property {{after?: string, clears?: number, stars?: number}} [unlock]
 * @property {boolean} [inOrder]
 */

/** @typedef {{id: string, chapters: Chapter[]}} PackData */

/** What a player has earned in a pack, at one moment. */
class Progress {
  /** @param {Game} game */
  constructor({ pack, chapters, saves }) {
    this.pack = pack;
    this.chapters = new Map(chapters.map((chapter) => [chapter.id, chapter]));
    this.stars = pack.map((level) => saves.of(level).stars);
    this.total = this.stars.reduce((sum, stars) => sum + stars, 0);
    /** @type {Map<string, number>} */
    this.clears = new Map();
    pack.forEach(({ chapter }, i) => this.clears.set(chapter, (this.clears.get(chapter) ?? 0) + Math.sign(this.stars[i])));
  }

  /**
   * Says what a chapter still waits for, or "" if it is open.
   * @param {string} id
   */
  chapterLock(id) {
    const { after = "", clears = 0, stars = 0 } = this.chapters.get(id)?.unlock ?? {};
    const [levelsShort, starsShort] = [clears - (this.clears.get(after) ?? 0), stars - this.total];
    const tasks = [
      levelsShort > 0 && `clear ${counted(levelsShort, "more level")} of ${this.chapters.get(after)?.name}`,
      starsShort > 0 && `earn ${counted(starsShort, "more star")}`,
    ].filter(Boolean);
    return tasks.length > 0 ? `Locked: ${tasks.join(" and ")}.` : "";
  }

  /**
   * Says what a level still waits for, or "" if it is open. One that has been cleared always is.
   * @param {number} index
   */
  lock(index) {
    const { chapter } = this.pack[index];
    if (this.stars[index] > 0) return "";
    const waits = this.chapters.get(chapter)?.inOrder && this.pack[index - 1]?.chapter === chapter && !this.stars[index - 1];
    return this.chapterLock(chapter) || (waits ? `Locked: clear level ${index} first.` : "");
  }
}

/** @param {Game} game */
function showLevels(game) {
  const progress = new Progress(game);
  const holder = part("cards");
  holder.replaceChildren();
  let list = holder;
  const cards = game.pack.map((level, i) => {
    if (level.chapter !== game.pack[i - 1]?.chapter) list = startChapter(holder, progress, level.chapter);
    const card = add(add(list, "li", ""), "button", "card");
    const lock = progress.lock(i);
    drawThumbnail(card, level);
    add(card, "span", "card-name", `${i + 1}. ${level.name}`);
    if (lock) add(card, "span", "", "Locked");
    else showStars(add(card, "span", "stars"), progress.stars[i]);
    card.title = lock;
    card.setAttribute("aria-disabled", String(lock !== ""));
    card.setAttribute("aria-current", String(i === game.index));
    card.addEventListener("click", () => {
      if (lock) return;
      dialog("levels").close();
      game.open(i);
      part("surface").focus();
    });
    return card;
  });
  holder.onkeydown = (event) => moveAmong(cards, event);
  part("total").textContent = `${progress.total} of ${3 * game.pack.length} stars`;
  dialog("levels").showModal();
  cards[Math.max(game.index, 0)].focus();
}

/**
 * Adds a chapter's heading, and returns the list for its levels.
 * @param {HTMLElement} holder
 * @param {Progress} progress
 * @param {string} id
 */
function startChapter(holder, progress, id) {
  const chapter = progress.chapters.get(id);
  if (progress.chapters.size > 0) add(holder, "h3", "", chapter?.name ?? "More levels");
  for (const line of [chapter?.description, progress.chapterLock(id)]) if (line) add(holder, "p", "", line);
  return add(holder, "ol", "");
}

/**
 * Moves the focus by an arrow, Home or End. Up and down go to the nearest card of the next row.
 * @param {HTMLElement[]} cards
 * @param {KeyboardEvent} event
 */
function moveAmong(cards, event) {
  const at = cards.findIndex((card) => card === event.target);
  if (at < 0) return;
  const from = cards[at].getBoundingClientRect();
  /** @param {HTMLElement[]} beyond */
  const inNextRow = (beyond) => {
    const boxes = beyond.map((card) => ({ card, box: card.getBoundingClientRect() }));
    const top = boxes.find(({ box }) => box.top !== from.top)?.box.top;
    const row = boxes.filter(({ box }) => box.top === top);
    return row.sort((a, b) => Math.abs(a.box.left - from.left) - Math.abs(b.box.left - from.left))[0]?.card;
  };
  /** @type {Record<string, () => HTMLElement | undefined>} */
  const targets = {
    ArrowLeft: () => cards[at - 1],
    ArrowRight: () => cards[at + 1],
    ArrowUp: () => inNextRow(cards.slice(0, at).reverse()),
    ArrowDown: () => inNextRow(cards.slice(at + 1)),
    Home: () => cards[0],
    End: () => cards.at(-1),
  };
  if (!Object.hasOwn(targets, event.key)) return;
  event.preventDefault();
  targets[event.key]()?.focus();
}
