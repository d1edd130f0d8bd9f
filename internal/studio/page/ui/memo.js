/** Keeps one result, and works it out again only when one of its inputs is another. @template T */
export class Memo {
  /** @type {{inputs: unknown[], result: T} | undefined} */
  #kept;

  /** @param {unknown[]} inputs All that the result depends on. @param {() => T} work */
  of(inputs, work) {
    if (!this.#kept?.inputs.every((input, i) => input === inputs[i])) this.#kept = { inputs, result: work() };
    return this.#kept.result;
  }
}
