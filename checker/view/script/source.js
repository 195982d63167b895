// The source, with each line's counts.
const TOKENS = new RegExp([
  String.raw`(?<co>//.*|/\*[^]*?(?:\*/|$))`,
  String.raw`(?<st>"(?:\\.|[^"\\\n])*")`,
  String.raw`(?<pp>#\s*\w+)`,
  String.raw`\b(?<kw>if|else|for|while|do|return|break|continue|switch|case|default|struct|typedef|sizeof|(?:__)?(?:kernel|global|local|constant|private))\b`,
  String.raw`\b(?<dt>const|restrict|volatile|void|bool|size_t|unsigned|(?:u?(?:char|short|int|long)|float|double|half)\d*)\b`,
  String.raw`\b(?<fu>barrier|atomic_\w+)\b`,
  String.raw`\b(?<dv>\d[\w.]*)`,
].join('|'), 'g');

// For each line, its pieces as [text, class].
function highlight(source) {
  const lines = [[]];
  const put = (text, kind) => text.split('\n').forEach((piece, i) => {
    if (i) lines.push([]);
    if (piece) lines.at(-1).push([piece, kind]);
  });
  let done = 0;
  for (const token of source.matchAll(TOKENS)) {
    put(source.slice(done, token.index), '');
    put(token[0], Object.keys(token.groups).find(kind => token.groups[kind]));
    done = token.index + token[0].length;
  }
  put(source.slice(done), '');
  return lines;
}

const ELSEWHERE = 0; // the number of every line of an included file

function addCode(row, line, isTrimmed) {
  const {launch} = state;
  launch.pieces ??= highlight(launch.source);
  const code = add(row, 'span', '', {class: 'code', role: 'cell'});
  const pieces = launch.pieces[line - 1] ?? [['(in an included file)', 'co']];
  pieces.forEach(([text, kind], i) => add(code, 'span', isTrimmed && !i ? text.trimStart() : text, {class: kind}));
}

function addExcerptLine(excerpt, line, kind = '') {
  const row = add(excerpt, 'div', '', {class: `row ${kind}`});
  add(row, 'span', line || '', {class: 'number'});
  addCode(row, line, true);
}

const bySpace = (global, local) => global + local > 0 && {
  figure: count(global + local),
  note: global && local ? `${count(global)} global` : global ? 'global' : 'local',
};

const COLUMNS = [
  {name: 'Loads', meaning: 'Reads of global or local memory, by all the work-items together. Private variables are not counted.',
    show: counts => bySpace(counts.global_loads, counts.local_loads)},
  {name: 'Stores', meaning: 'Writes, counted in the same way.',
    show: counts => bySpace(counts.global_stores, counts.local_stores)},
  {name: 'Sectors', meaning: `Global memory moves in sectors of ${report.gpu.sectorBytes} bytes. This is how many the warps touch, and below it how that compares with the fewest that could hold their bytes.`,
    show({global_sectors: sectors, least_sectors: least}) {
      const note = sectors > least ? `${figure(sectors / least, 2)} × fewest` : 'the fewest';
      return sectors > 0 && {figure: count(sectors), note, isCostly: sectors > 2 * least};
    }},
  {name: 'Bank conflicts', meaning: `Local memory has ${report.gpu.banks} banks, and each serves one word a turn. These are the extra turns that warps spend waiting for a bank.`,
    show: counts => counts.local_bytes > 0 && {figure: count(counts.bank_conflicts), isCostly: counts.bank_conflicts > 0}},
  {name: 'Atomics', meaning: 'Atomic operations. Those on one address take turns, and in global memory the whole device queues for them.',
    show: counts => bySpace(counts.global_atomics, counts.local_atomics)},
  {name: 'Idle lanes', meaning: `The share of a warp's ${report.gpu.warp} lanes that take no part in the line's accesses, because of a guard, a shorter loop or a small group.`,
    show({warp_accesses: accesses, idle_lanes: idle}) {
      const share = idle / (accesses * report.gpu.warp);
      return accesses > 0 && {figure: `${figure(100 * share, 2)}%`, isCostly: share > 0.5};
    }},
];

function addSourceLine(table, line, columns) {
  const counts = state.launch.counts.get(line);
  const remarks = state.launch.remarks.filter(remark => remark.line === line);
  const isCounted = counts?.warp_accesses > 0;
  const row = add(table, 'div', '', {role: 'row', 'data-line': line,
    class: `row ${isCounted ? 'counted' : ''} ${remarks.length ? 'blamed' : ''}`});
  const number = add(row, 'span', isCounted ? '' : line, {class: 'number', role: 'cell'});
  if (isCounted) {
    add(number, 'button', line || '…', {'aria-label': `Show the addresses of line ${line}`}).onclick = () => goToLine(line);
  }
  addCode(row, line, false);
  for (const column of isCounted ? columns : []) {
    const shown = column.show(counts) || {};
    const cell = add(row, 'span', shown.figure, {role: 'cell', 'data-name': column.name, class: `count ${shown.isCostly ? 'costly' : ''}`});
    if (shown.note) add(cell, 'small', shown.note);
  }
  for (const remark of remarks) add(row, 'span', remark.message, {class: 'remark', role: 'cell'});
}

function showSource() {
  const {launch} = state, table = find('#source');
  const columns = launch.counts.size ? COLUMNS : [];
  table.replaceChildren();
  table.style.setProperty('--columns', columns.length);
  table.classList.toggle('bare', !columns.length);
  const head = add(table, 'div', '', {class: 'row head', role: 'row'});
  add(head, 'span', launch.file, {role: 'columnheader', 'aria-colspan': 2});
  for (const {name, meaning} of columns) add(head, 'span', name, {class: 'column', role: 'columnheader', title: meaning});
  for (const line of linesToShow(launch)) {
    if (line === null) add(add(table, 'div', '', {class: 'row'}), 'span', '⋮', {class: 'number'});
    else addSourceLine(table, line, columns);
  }
  find('#lines-help').hidden = find('#terms').hidden = !columns.length;
}

// Of a long source, only what lies near a line that has something to show. A gap is null.
function linesToShow(launch) {
  const [LONG, NEAR] = [120, 8];
  const marked = [...launch.counts.keys(), ...launch.remarks.map(remark => remark.line)];
  const isShown = line => launch.lines.length <= LONG || !marked.length || marked.some(at => at && Math.abs(at - line) <= NEAR);
  const lines = range(launch.lines.length).map(i => (isShown(i + 1) ? i + 1 : null));
  return [...lines.filter((line, i) => line !== null || lines[i - 1] !== null), ...(launch.counts.has(ELSEWHERE) ? [ELSEWHERE] : [])];
}

for (const {name, meaning} of COLUMNS) {
  add(find('#terms dl'), 'dt', name);
  add(find('#terms dl'), 'dd', meaning);
}
