// Changes the order of a pack's levels, which are a list for each chapter.

import { remove, set } from "../app/json.js";

/** A chapter, and a position in it. @typedef {[number, number]} Place */

/**
 * Returns the lists with one level moved to the gap before a place.
 * @param {string[][]} lists @param {Place} from @param {Place} to
 */
export function moved(lists, from, to) {
  const next = lists.map((list) => [...list]);
  const [ref] = next[from[0]].splice(from[1], 1);
  next[to[0]].splice(to[1] - Number(from[0] === to[0] && from[1] < to[1]), 0, ref);
  return next;
}

/** Deals levels out to lists as long as some others. @param {string[]} refs @param {string[][]} lists */
export function dealt(refs, lists) {
  const left = [...refs];
  return lists.map((list) => left.splice(0, list.length));
}

/**
 * Returns the edits from one order to another. They replace single entries, so that comments stay.
 * @param {string[][]} before @param {string[][]} after
 */
export function listEdits(before, after) {
  return after.flatMap((list, chapter) => {
    const [old, at] = [before[chapter], `/chapters/${chapter}/levels`];
    const changed = list.flatMap((ref, i) => (ref === old[i] ? [] : set(`${at}/${i < old.length ? i : "-"}`, ref)));
    return [...changed, ...old.slice(list.length).map(() => remove(`${at}/${list.length}`))];
  });
}
