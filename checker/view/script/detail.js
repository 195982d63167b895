// Says in words what the chosen work-item or cell has to do with this step.
const capital = text => text[0].toUpperCase() + text.slice(1);
const originName = ({origin}) => origin.array.nameOf(origin.cell);
const onLine = line => (line ? `on line ${line}` : 'in an included file');
const itemName = lane => state.launch.itemName(state.group.number, lane);

function raceSentence(access) {
  const {rival} = access, other = state.launch.itemName(rival.group, rival.lane);
  const reason = rival.group === state.group.number ? access.line === rival.line ? 'Nothing makes them take turns' : 'No barrier orders the two' : 'They are in different groups, which run in any order';
  return `Race: ${itemName(access.lane)} ${VERBS[access.kind]} ${access.array.nameOf(access.cell)} ${onLine(access.line)}, ` +
    `and ${other} ${VERBS[rival.kind]} it ${onLine(rival.line)}. ${reason}, so either can come first.`;
}

function straySentence({lane, kind, array, cell, line}) {
  return `Overrun: ${itemName(lane)} ${VERBS[kind]} ${array.nameOf(cell)} ${onLine(line)}, ` +
    `but ${array.name} has ${several(Math.ceil(array.length / array.parts), 'element')}.`;
}

function sayFaults(say, accesses) {
  const stray = accesses.find(access => access.isStray), racing = accesses.find(access => access.rival);
  const unset = accesses.find(access => access.isUnset);
  if (stray) say(straySentence(stray), 'fault');
  if (racing) say(raceSentence(racing), 'fault');
  if (unset && !racing) say(`Nothing has written ${unset.array.nameOf(unset.cell)} when it is read ${onLine(unset.line)}, so it holds garbage.`, 'fault');
}

function describeItem(say, step, lane) {
  const accesses = step.accesses.filter(access => access.lane === lane);
  const localId = state.launch.localId(lane);
  const isSame = localId === state.launch.itemId(state.group.number, lane);
  say(`${capital(itemName(lane))}${isSame ? '' : `, with the local id ${localId}`}`, 'title');
  sayFaults(say, accesses);
  if (!accesses.length) say('It touches no memory in this step.');
  for (const list of groupBy(accesses, access => access.site).values()) {
    const [{line, kind, array}] = list;
    const isWhole = list[0].width >= array.parts * array.cellBytes;
    const nameOf = place => (isWhole ? place.array.elementOf(place.cell) : place.array.nameOf(place.cell));
    const names = distinct(list.map(nameOf));
    const isCopy = list.every(access => access.origin) && (array.isLocal || kind === WRITE);
    const source = isCopy ? `, ${names.length > 1 ? 'copies' : 'a copy'} of ${listed(distinct(list.map(({origin}) => nameOf(origin))), 3)}`
      : list.length === 1 && !list[0].isStray && !list[0].isUnset ? ` = ${list[0].value}` : '';
    say(`${capital(onLine(line))} it ${VERBS[kind]} ${listed(names, 3)}${source}.`);
  }
}

function sayContents(say, {array, cell}, last, seen) {
  const name = array.nameOf(cell);
  if (!last) {
    say(array.isLocal && array.holds(cell) ? `${name} has not been written.` : seen ? `${name} = ${seen.value}` : name, 'title');
    return;
  }
  say(`${name} = ${last.value}${last.origin ? `, a copy of ${originName(last)}` : ''}`, 'title');
  const when = last.step === state.step ? 'in this step' : `in step ${last.step + 1}`;
  if (last.kind === WRITE) say(`${capital(itemName(last.lane))} wrote it ${onLine(last.line)}, ${when}.`);
  else if (last.step < state.step) say(`It was last updated ${onLine(last.line)}, ${when}.`);
}

// Those that one work-item read in global memory just before each of its accesses to a cell.
function inputsBefore(step, accesses) {
  const lastRead = new Map(), wanted = new Set(accesses), inputs = [];
  for (const access of step.accesses) {
    if (wanted.has(access) && lastRead.has(access.lane)) inputs.push(lastRead.get(access.lane));
    if (access.kind === READ && !access.array.isLocal) lastRead.set(access.lane, access);
  }
  return inputs;
}

// What the readers of a cell got, when that was a matter of luck.
function sayLuck(say, reads) {
  const got = groupBy(reads, read => (read.isUnset ? 'garbage' : read.origin && read.array.isLocal ? originName(read) : read.value));
  if (got.size > 1 || got.has('garbage')) say(`In this run, ${listed([...got].map(([what, list]) => `${several(list.length, 'read')} got ${what}`), 3)}.`);
}

function describeCell(say, step, pick) {
  const {array, cell} = pick, isHere = access => access.array === array && access.cell === cell;
  const accesses = step.accesses.filter(isHere), wrong = array.wrong.get(cell);
  const seen = state.group.accesses.find(access => isHere(access) && access.step <= state.step && !access.isStray);
  sayContents(say, pick, step.contents.get(array)?.get(cell), seen);
  if (wrong) {
    const found = wrong.found ? `ends as ${wrong.found}` : 'is never written';
    say(`Wrong: it ${found}, but should ${wrong.expected ? `be ${wrong.expected}` : 'be left alone'}.`, 'fault');
    if (accesses.length) say('To see what went into it, choose the outlined work-item, and go back through the steps.');
  }
  sayFaults(say, accesses);
  for (const list of groupBy(accesses, access => `${access.line} ${access.kind}`).values()) {
    const [{line, kind}] = list, lanes = ascending(list.map(access => access.lane));
    if (kind === WRITE && list.length === 1) continue;
    const times = list.length > lanes.length ? `, ${count(list.length)} times in all` : '';
    const who = lanes.length === 1 ? `${itemName(lanes[0])} ${VERBS[kind]} it${times}` :
      `${count(lanes.length)} work-items ${VERBS[kind].replace(/s$/, '')} it${times}: ${listed(lanes.map(lane => state.launch.itemId(state.group.number, lane)), 5)}`;
    say(`${capital(onLine(line))}, ${who}.`);
    if (kind === READ && list.some(access => access.rival)) sayLuck(say, list);
    const inputs = kind === ATOMIC ? inputsBefore(step, list) : [];
    if (inputs.length) say(`Just before, they read ${listed(inputs.map(input => `${input.array.nameOf(input.cell)} = ${input.value}`), 3)}.`);
  }
  if (!accesses.length) say('No work-item of this group touches it in this step.');
}

function showDetail(step) {
  const panel = find('#detail'), {pick} = state;
  panel.replaceChildren();
  const say = (text, kind = '') => add(panel, 'p', text, {class: kind});
  if (pick.array) describeCell(say, step, pick);
  else describeItem(say, step, pick.lane);
}
