"use strict";

/**
 * @typedef {{name: string, shapes: number}} Move
 * @typedef {[played: number[], winner: number, forfeit: string]} GameRecord
 * @typedef {[first: number, second: number, records: GameRecord[]]} Match
 * @typedef {{played: number[], forfeit: string, result: string, title: string}} Game
 */

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function part(selector, type) {
  const element = document.querySelector(selector);
  if (!(element instanceof type)) {
    throw new Error(`The page has no ${selector}`);
  }
  return element;
}

/** @type {{players: string[], sides: string[], moves: Move[], matches: Match[]}} */
const {players, sides, moves, matches} = JSON.parse(part("#games", Element).textContent ?? "");
const drawing = part("#viewer svg", SVGElement);
const chooser = part("#game", HTMLSelectElement);
const slider = part("#step", HTMLInputElement);
const back = part("#back", HTMLButtonElement);
const forward = part("#forward", HTMLButtonElement);
const forfeitNote = part("#forfeit", HTMLElement);

// The drawing ends with the shapes of every move, in order.
const shapes = [...drawing.children];
const board = shapes.splice(0, shapes.length - moves.reduce((sum, move) => sum + move.shapes, 0));
const shapesOfMove = moves.map((move) => shapes.splice(0, move.shapes));
/** @type {Game[]} */
let games = [];

/** @param {number} count */
function showMove(count) {
  const game = games[chooser.selectedIndex];
  slider.max = String(game.played.length);
  slider.value = String(count);
  drawing.replaceChildren(...board, ...game.played.slice(0, count).flatMap((i) => shapesOfMove[i]));
  const atEnd = count === game.played.length;
  const move = count === 0 ? "The start." : `Move ${count}: ${moves[game.played[count - 1]].name}.`;
  part("#status", Element).textContent = atEnd ? `${move} ${game.result}.` : move;
  forfeitNote.textContent = game.forfeit;
  forfeitNote.hidden = !atEnd || !game.forfeit;
  back.disabled = count === 0;
  forward.disabled = atEnd;
}

const showEnd = () => showMove(games[chooser.selectedIndex].played.length);

/** @param {number} index */
function showMatch(index) {
  const [first, second, records] = matches[index];
  games = records.map(([played, winner, forfeit], number) => {
    const names = (number % 2 === 0 ? [first, second] : [second, first]).map((one) => players[one]);
    const result = winner < 0 ? "Drawn" : `${sides[winner]} wins${forfeit ? " by forfeit" : ""}`;
    const pairing = `${names[0]} (${sides[0]}) against ${names[1]} (${sides[1]})`;
    return {played, forfeit, result, title: `${number + 1}. ${pairing}: ${result}`};
  });
  chooser.replaceChildren(...games.map((game) => new Option(game.title)));
  showEnd();
}

part("#cross", Element).addEventListener("click", ({target}) => {
  if (target instanceof HTMLElement && target.dataset.match) {
    showMatch(Number(target.dataset.match));
  }
});
chooser.addEventListener("change", showEnd);
slider.addEventListener("input", () => showMove(Number(slider.value)));
back.addEventListener("click", () => showMove(Number(slider.value) - 1));
forward.addEventListener("click", () => showMove(Number(slider.value) + 1));
showMatch(Number(part("#cross a", HTMLElement).dataset.match));
part("#viewer", HTMLElement).hidden = false;
