// One access by one warp of the chosen group: where its lanes' addresses fall.
const {gpu} = report;
let sites = [], warps = [], turns = []; // what the three menus offer

// The lanes that want each unit of memory, by the unit's number.
function lanesByUnit(turn, unitBytes) {
  const units = new Map();
  for (const {offset, width, lane, isStray} of turn) {
    for (let unit = Math.floor(offset / unitBytes); !isStray && unit * unitBytes < offset + width; unit++)
      units.set(unit, [...units.get(unit) ?? [], lane % gpu.warp]);
  }
  return units;
}

// In sectors for global memory and in turns for local, as the simulator counts them.
function costOf(turn) {
  if (!turn[0].array.isLocal) {
    const bytes = lanesByUnit(turn, 1).size;
    return {taken: lanesByUnit(turn, gpu.sectorBytes).size, least: Math.ceil(bytes / gpu.sectorBytes), bytes};
  }
  const words = [...lanesByUnit(turn, gpu.bankBytes).keys()];
  const queues = [...groupBy(words, word => word % gpu.banks).values()].map(queue => queue.length);
  return {taken: Math.max(0, ...queues), least: Math.ceil(words.length / gpu.banks), words: words.length};
}

// Waste comes first, and then how many lanes take part.
function interestOf(turn) {
  if (turn.interest === undefined) {
    const {taken, least} = costOf(turn);
    turn.interest = (turn.some(access => access.isStray) ? 1e6 : 0) + (taken - least) * 100 + turn.length;
  }
  return turn.interest;
}

const turnsOf = accesses => [...groupBy(accesses, ({step, turn, lane}) => `${step} ${turn} ${Math.floor(lane / gpu.warp)}`).values()];
// Only the first few hundred are compared, so that a long loop keeps the page quick.
const mostTelling = list => best(list.slice(0, 300), interestOf);

function showWarpChoices() {
  const whole = state.group.accesses.filter(({width, lane}) => width && lane < state.launch.groupSize);
  sites = [...groupBy(whole, access => access.site).values()].map(turnsOf).sort((a, b) => a[0][0].line - b[0][0].line);
  find('#warp').hidden = !sites.length;
  if (sites.length) chooseSite(sites);
}

function numberRepeats(labels) {
  const seen = new Map();
  return labels.map(label => {
    seen.set(label, (seen.get(label) ?? 0) + 1);
    return seen.get(label) > 1 ? `${label} (${seen.get(label)})` : label;
  });
}

function chooseSite(among) {
  const label = ([[{line, kind, array}]]) => `${line ? `line ${line}` : 'an included file'} ${VERBS[kind]} ${array.name}`;
  const site = best(among, one => interestOf(mostTelling(one))), turn = mostTelling(site);
  fillSelect(find('#site'), numberRepeats(sites.map(label)), sites.indexOf(site));
  warps = [...groupBy(site, ([{lane}]) => Math.floor(lane / gpu.warp)).entries()].sort((a, b) => a[0] - b[0]);
  const {launch, group} = state, idOf = lane => launch.itemId(group.number, Math.min(lane, launch.groupSize - 1));
  const index = warps.findIndex(([, list]) => list.includes(turn));
  fillSelect(find('#warp-number'), warps.map(([n]) => `work-items ${idOf(n * gpu.warp)} to ${idOf((n + 1) * gpu.warp - 1)}`), index);
  chooseWarp(index, turn);
}

function chooseWarp(index, turn) {
  turns = warps[index][1].slice(0, 1000);
  const repeats = turns.some(([access]) => access.turn);
  const chosen = Math.max(turns.indexOf(turn), 0);
  fillSelect(find('#turn'), turns.map(([access]) => `step ${access.step + 1}${repeats ? `, time ${access.turn + 1}` : ''}`), chosen);
  showTurn(turns[chosen]);
}

function verdictOn(turn, cost) {
  const [{array, kind}] = turn, {taken, least} = cost, inside = turn.filter(access => !access.isStray).length;
  const lanes = inside === 1 ? 'One lane wants' : `${inside} lanes want`;
  const strays = inside < turn.length ? ` ${several(turn.length - inside, 'lane is', 'lanes are')} outside the array.` : '';
  const longest = Math.max(...[...groupBy(turn, access => access.offset).values()].map(list => list.length));
  const queue = kind === ATOMIC && longest > 1 ? ` Atomics on one address take turns too, and here up to ${longest} lanes share one.` : '';
  if (!inside) return strays;
  if (array.isLocal) {
    const shared = kind === READ && longest > 1 ? ' Lanes that want the same word share it at no cost.' : '';
    return `${lanes} ${several(cost.words, 'word')} of ${array.name}. ` + (taken > least ?
      `One bank holds ${taken} of them, so the access takes ${taken} turns where ${least} would do: a bank conflict.` :
      `The banks serve them in ${several(taken, 'turn')}, with no conflict.${shared}`) + queue + strays;
  }
  return `${lanes} ${several(cost.bytes, 'byte')} of ${array.name}, which lie in ${several(taken, 'sector')}` + (taken > least ?
    `. So ${count(taken * gpu.sectorBytes)} bytes are moved, where ${several(least, 'sector')} could hold them all.` : ': the fewest possible.') + queue + strays;
}

function showLanes(turn) {
  const panel = find('#lanes'), byLane = new Map(turn.map(access => [access.lane % gpu.warp, access]));
  panel.replaceChildren();
  for (const lane of range(gpu.warp)) {
    const access = byLane.get(lane);
    const box = add(panel, 'div', '', {class: !access ? 'idle' : access.isStray ? 'stray' : ''});
    add(box, 'b', `lane ${lane}`);
    box.append(access ? access.array.subscript(access.cell) : 'idle');
  }
}

function addWord(parent, lanes, kind = 'wanted') {
  const text = !lanes ? '' : lanes.length > 1 ? `${lanes[0]}+` : lanes[0];
  add(parent, 'span', text, {class: `word ${lanes ? kind : ''}`, title: lanes ? `lanes ${lanes.join(', ')}` : 'not wanted'});
}

function showSectors(panel, turn) {
  const [{array}] = turn, words = lanesByUnit(turn, gpu.bankBytes), each = gpu.sectorBytes / gpu.bankBytes;
  for (const sector of ascending(lanesByUnit(turn, gpu.sectorBytes).keys()).slice(0, 128)) {
    const box = add(panel, 'div');
    add(box, 'small', `from ${array.nameOf(array.cellAt(sector * gpu.sectorBytes))}`);
    const row = add(box, 'div', '', {class: 'words'});
    for (const i of range(each)) addWord(row, words.get(sector * each + i));
  }
}

function showBanks(panel, turn, {least}) {
  const words = lanesByUnit(turn, gpu.bankBytes), byBank = groupBy(ascending(words.keys()), word => word % gpu.banks);
  for (const bank of range(gpu.banks)) {
    const box = add(panel, 'div');
    add(box, 'small', bank);
    const queue = add(box, 'div', '', {class: 'words'});
    (byBank.get(bank) ?? [undefined]).forEach((word, i) => addWord(queue, words.get(word), i < least ? 'wanted' : 'queued'));
  }
}

function showTurn(turn) {
  const [{line, array}] = turn, cost = costOf(turn), panel = find('#places');
  for (const row of document.querySelectorAll('#source [data-line]')) row.classList.toggle('chosen', Number(row.dataset.line) === line);
  find('#warp-code').replaceChildren();
  addExcerptLine(add(find('#warp-code'), 'div', '', {class: 'excerpt'}), line);
  find('#warp-verdict').textContent = verdictOn(turn, cost);
  find('#warp-verdict').classList.toggle('costly', cost.taken > cost.least || turn.some(access => access.isStray));
  showLanes(turn);
  find('#places-heading').textContent = array.isLocal ? 'The queue at each bank' : 'The sectors that are moved';
  find('#places-help').textContent = (array.isLocal ?
    `Each column is a bank, which serves one word a turn. Word n of the array lies in bank n mod ${gpu.banks}.` :
    `Each frame is a sector of ${gpu.sectorBytes} bytes, and is moved whole. The grey words in it are not wanted.`) +
    ' A number is the lane that wants the word, and + means that others do too.';
  panel.replaceChildren();
  panel.className = array.isLocal ? 'banks' : '';
  (array.isLocal ? showBanks : showSectors)(panel, turn, cost);
}

// Turns to a group that runs the line, if the chosen one does not.
function goToLine(line) {
  const {launch} = state, runsLine = group => group.accesses.some(access => access.line === line);
  const other = runsLine(state.group) ? -1 : launch.groups.findIndex((_, i) => runsLine(launch.group(i)));
  if (other >= 0) showGroup(other);
  const among = sites.filter(([[access]]) => access.line === line);
  if (among.length) chooseSite(among);
  else find('#warp-verdict').textContent = `The groups that were recorded do not reach line ${line}. This is another.`;
  find('#warp').scrollIntoView();
  find('#site').focus({preventScroll: true});
}

find('#site').onchange = event => chooseSite([sites[event.target.value]]);
find('#warp-number').onchange = event => chooseWarp(Number(event.target.value));
find('#turn').onchange = event => showTurn(turns[event.target.value]);
