// Strokes show at once. Each message repeats all of them since the server last caught up, with the text that they were
// painted on, so a slow or lost message drops none and none lands on another map. See views/your_map/painter.py.
const FREE = ".", START = "S";

export default function ({ data, parentElement, setStateValue }) {
  const board = parentElement.querySelector(".board"), brushes = parentElement.querySelector(".brushes");
  const held = (board.held ??= { painting: null, stroke: null });

  function catchUp() {
    const { painting, stroke } = held;
    const isDone = painting?.id === data.id && painting?.strokes.length === data.done;
    if (!painting || (isDone && !stroke)) {
      Object.assign(held, { painting: null, base: data.text, rows: data.rows, wind: data.wind, brush: data.brush });
    }
    draw();
  }

  function tiles() {
    let tiles = [...held.rows.join("")];
    for (const { cells, tile } of [...(held.painting?.strokes ?? []), ...(held.stroke ? [held.stroke] : [])]) {
      const moves = tile === START && cells.length > 0;
      if (moves) tiles = tiles.map((old) => (old === START ? FREE : old));
      for (const cell of moves ? cells.slice(-1) : cells) tiles[cell] = tile;
    }
    return tiles;
  }

  function draw() {
    const now = tiles();
    if (board.children.length !== now.length) board.replaceChildren(...now.map(() => document.createElement("i")));
    const gusts = (cell) => "↑".repeat(Math.min(held.wind[cell % held.rows[0].length] ?? 0, 3));
    now.forEach((tile, cell) => Object.assign(board.children[cell].dataset, { tile, wind: gusts(cell) }));
    board.style.cssText = `--rows: ${held.rows.length}; --columns: ${held.rows[0]?.length}`;
    for (const button of brushes.children) button.ariaPressed = button.textContent === held.brush;
  }

  function begin(tile, cells) {
    held.painting ??= { id: String(Math.random()), base: held.base, strokes: [] };
    held.stroke = { tile, cells, brush: held.brush };
  }

  function finish() {
    if (!held.stroke) return;
    held.painting.strokes.push(held.stroke);
    held.stroke = null;
    setStateValue("painting", structuredClone(held.painting));
    draw();
  }

  function cellAt(x, y) {
    const box = board.getBoundingClientRect(), rows = held.rows.length, columns = held.rows[0].length;
    const row = Math.floor(((y - box.top) / box.height) * rows), column = Math.floor(((x - box.left) / box.width) * columns);
    return row >= 0 && row < rows && column >= 0 && column < columns ? row * columns + column : null;
  }

  board.onpointerdown = (event) => {
    const cell = cellAt(event.clientX, event.clientY), tile = data.brushes[held.brush];
    if (event.button !== 0 || held.stroke || cell === null) return;
    document.activeElement?.blur(); // this sends a map that is being typed, which a finger on the board would not
    board.setPointerCapture(event.pointerId);
    begin(tiles()[cell] === tile && tile !== START ? FREE : tile, [cell]);
    held.pointer = event;
    draw();
  };

  board.onpointermove = (event) => {
    if (!held.stroke || event.pointerId !== held.pointer.pointerId) return;
    // A quick drag reports few places, so the cells between them are painted too.
    const { clientX: x, clientY: y } = held.pointer, [dx, dy] = [event.clientX - x, event.clientY - y];
    const points = Math.ceil(Math.hypot(dx, dy) / 3);
    for (let point = 1; point <= points; point++) {
      const cell = cellAt(x + (dx * point) / points, y + (dy * point) / points);
      if (cell !== null && cell !== held.stroke.cells.at(-1)) held.stroke.cells.push(cell);
    }
    held.pointer = event;
    draw();
  };

  board.onpointerup = finish;

  // The browser cancels a touch once it knows that it is a scroll.
  board.onpointercancel = () => {
    held.stroke = null;
    if (!held.painting?.strokes.length) held.painting = null;
    catchUp();
  };

  if (!brushes.children.length) {
    for (const [name, tile] of Object.entries(data.brushes)) {
      const swatch = document.createElement("i");
      swatch.dataset.tile = tile;
      brushes.appendChild(document.createElement("button")).append(swatch, name);
    }
  }
  for (const button of brushes.children) {
    button.onclick = () => {
      held.brush = button.textContent;
      begin(FREE, []);
      finish();
    };
  }
  catchUp();
}
