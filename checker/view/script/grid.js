// A grid of cells, of which one can be chosen with the mouse or the arrow keys.
const MOST_CELLS = 4400, MOST_COLUMNS = 96;

// All of a small array, and of a large one the rows and columns that hold a cell of `touched`.
function windowOn(length, rowLength, touched, smallCells = MOST_CELLS) {
  const rowCount = Math.ceil(length / rowLength), width = Math.min(rowLength, length);
  const allColumns = width <= MOST_COLUMNS ? range(width) : ascending(touched.map(cell => cell % rowLength));
  const columns = allColumns.slice(0, MOST_COLUMNS);
  const allRows = rowCount * columns.length <= smallCells ? range(rowCount) : ascending(touched.map(cell => Math.floor(cell / rowLength)));
  const rows = allRows.slice(0, Math.floor(MOST_CELLS / Math.max(columns.length, 1)));
  return {rows, columns, isWhole: rows.length === rowCount && columns.length === width,
    isCut: rows.length < allRows.length || columns.length < allColumns.length};
}

class Grid {
  // `shape` has length, rowLength, rows, columns, rowLabel(row) and columnLabel(column).
  constructor(parent, shape, kind, name, onPick) {
    Object.assign(this, {shape, onPick, cells: new Map()});
    const {rows, columns, rowLength, length} = shape;
    const isRoomy = !kind && columns.length <= 20 && rows.length <= 8;
    const element = this.element = add(add(parent, 'div', '', {class: 'scroll', tabindex: -1}), 'div', '', {
      class: `grid ${kind} ${isRoomy ? 'roomy' : ''}`, tabindex: 0, role: 'application',
      'aria-label': `${name}. The arrow keys choose a cell.`});
    element.style.setProperty('--columns', columns.length);
    const labelEvery = kind || isRoomy ? 1 : 4;
    add(element, 'span');
    columns.forEach((column, i) => add(element, 'span', i % labelEvery ? '' : shape.columnLabel(column), {class: 'axis top'}));
    for (const row of rows) {
      add(element, 'span', shape.rowLabel(row), {class: 'axis left'});
      for (const index of columns.map(column => row * rowLength + column)) {
        const cell = add(element, 'span');
        if (index < length) this.cells.set(index, Object.assign(cell, {onclick: () => onPick(index)}));
      }
    }
    element.onkeydown = event => this.move(event);
  }

  // `look(index)` gives a cell's classes and text.
  paint(look, chosen) {
    this.chosen = chosen;
    for (const [index, cell] of this.cells) {
      const {classes, text = ''} = look(index);
      cell.className = `cell ${classes.filter(Boolean).join(' ')} ${index === chosen ? 'chosen' : ''}`;
      if (cell.textContent !== text) cell.textContent = text;
    }
  }

  // Scrolls the grid, but not the page.
  reveal(index) {
    const cell = this.cells.get(index), frame = this.element.parentElement, MARGIN = 40;
    if (!cell) return;
    const [top, left] = [cell.offsetTop - frame.scrollTop, cell.offsetLeft - frame.scrollLeft];
    if (top < 0 || top > frame.clientHeight - MARGIN) frame.scrollTop = cell.offsetTop - MARGIN;
    if (left < 0 || left > frame.clientWidth - MARGIN) frame.scrollLeft = cell.offsetLeft - MARGIN;
  }

  move(event) {
    const width = this.shape.columns.length, indices = [...this.cells.keys()];
    const by = {ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width, Enter: 0, ' ': 0}[event.key];
    if (by === undefined) return;
    event.preventDefault();
    const at = indices.indexOf(this.chosen), index = at < 0 ? indices[0] : indices[at + by];
    if (index === undefined) return;
    this.onPick(index);
    this.cells.get(index).scrollIntoView({block: 'nearest', inline: 'nearest'});
  }
}
