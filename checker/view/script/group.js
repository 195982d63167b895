// One work-group, from barrier to barrier: its work-items, and the memory that they touch.
let grids = {items: null, arrays: new Map()};

// What the chosen step does, and what the group has done by its end.
function currentStep() {
  const step = {accesses: [], contents: new Map(), touched: new Map()};
  for (const array of state.launch.arrays) {
    step.contents.set(array, new Map());
    step.touched.set(array, new Set());
  }
  for (const access of state.group.accesses) {
    if (access.step > state.step) break;
    if (access.step === state.step) step.accesses.push(access);
    step.touched.get(access.array).add(access.cell);
    if (access.kind !== READ && !access.isStray) step.contents.get(access.array).set(access.cell, access);
  }
  return step;
}

function choose(pick) {
  state.pick = pick;
  showStep();
}

function addFigure(parent, name, caption) {
  const element = add(parent, 'figure'), heading = add(element, 'figcaption');
  add(heading, 'strong', name);
  heading.append(` ${caption}`);
  return element;
}

function addItemGrid() {
  const {launch} = state, isFlat = launch.local.length === 1 || launch.local[0] > 32;
  const rowLength = isFlat ? 16 : launch.local[0], length = launch.groupSize;
  const rowLabel = row => (isFlat ? row * rowLength : Launch.split(row, launch.local.slice(1)).join(','));
  const shape = {length, rowLength, ...windowOn(length, rowLength, []), rowLabel, columnLabel: column => column};
  find('#items').replaceChildren();
  const element = addFigure(find('#items'), 'work-items', 'by local id; shaded if active');
  return new Grid(element, shape, '', 'Work-items', lane => choose({lane}));
}

// An array with no rows of its own is folded: a local one to the group's width, if that fits it.
function foldedLength(array) {
  const {local} = state.launch;
  if (!array.isLocal) return array.length > 1024 ? 64 : 32;
  const fits = width => array.length % width === 0;
  return (local.length > 1 && local[0] > 1 && [local[0], local[0] + 1].find(fits)) || 16;
}

function addArrayGrid(array) {
  const touched = state.group.accesses.filter(access => access.array === array && !access.isStray).map(access => access.cell);
  const rowLength = array.rowLength || foldedLength(array), {length, parts} = array;
  const isList = !array.isLocal && !array.rowLength && !array.wrong.size;
  const shape = {length, rowLength, ...windowOn(length, rowLength, touched, isList ? 320 : undefined),
    rowLabel: row => (array.rowLength ? row : Math.floor(row * rowLength / parts)),
    columnLabel: column => (column % parts ? '' : `${array.rowLength ? '' : '+'}${column / parts}`)};
  const size = array.rowLength ? `${several(Math.ceil(length / rowLength), 'row')} of ${rowLength / parts}` : several(Math.ceil(length / parts), 'element');
  const part = shape.isWhole ? '' : `; only ${shape.isCut ? 'the start of ' : ''}what this group touches is shown`;
  const element = addFigure(find(array.isLocal ? '#local' : '#global'), array.name, size + part);
  const grid = new Grid(element, shape, array.isLocal ? 'labelled' : '', array.name, cell => choose({array, cell}));
  grid.use = add(element.firstChild, 'span');
  grid.strays = add(element, 'p', '', {class: 'strays'});
  return grid;
}

function showGroup(index) {
  const {launch} = state;
  state.group = launch.group(index);
  find('#group-number').value = index;
  find('#step').max = state.group.barriers.length;
  find('#local').replaceChildren();
  find('#global').replaceChildren();
  const locals = launch.arrays.filter(array => array.isLocal);
  grids = {items: addItemGrid(), arrays: new Map([...locals, ...launch.buffers].map(array => [array, addArrayGrid(array)]))};
  find('#labels').parentElement.hidden = !state.group.accesses.some(({array, origin}) => array.isLocal && origin);
  if (!locals.length) add(find('#local'), 'p', 'This launch uses none.', {class: 'help'});
  Object.assign(state, firstFault(state.group) ?? {step: 0, pick: {lane: typicalLane()}});
  showStep();
  showWarpChoices();
}

// One that reaches as many lines as any, and is not at the very corner, where every index is 0.
function typicalLane() {
  const {local, groupSize} = state.launch, inner = local.length > 1 ? local[0] + 2 : 2;
  const byLane = groupBy(state.group.accesses, access => access.lane);
  return best([Math.min(inner, groupSize - 1), ...range(groupSize)], lane => distinct((byLane.get(lane) ?? []).map(access => access.site)).length);
}

function firstFault(group) {
  const remarked = new Set(state.launch.remarks.map(remark => remark.line));
  const faulty = group.accesses.filter(isFaulty);
  const barrier = group.barriers.findIndex(one => one.is_fault && remarked.has(one.line));
  const access = faulty.find(one => one.line === state.launch.remarks[0]?.line) ?? (barrier < 0 ? faulty[0] : null) ??
    group.accesses.find(one => one.isUnset && remarked.has(one.line));
  if (!access && barrier >= 0) return {step: barrier, pick: {lane: 0}};
  const found = access ?? group.accesses.findLast(one => one.kind !== READ && one.cell === one.array.wrong.keys().next().value);
  return found && {step: found.step, pick: {array: found.array, cell: found.cell}};
}

function showStepCode(step) {
  const {barriers} = state.group, panel = find('#step-code');
  const before = barriers[state.step - 1], after = barriers[state.step];
  panel.replaceChildren();
  const excerpt = add(panel, 'div', '', {class: 'excerpt'});
  if (before) addExcerptLine(excerpt, before.line, 'barrier');
  for (const line of distinct(step.accesses.map(access => access.line))) addExcerptLine(excerpt, line);
  if (after) addExcerptLine(excerpt, after.line, 'barrier');
  excerpt.hidden = !excerpt.firstChild;
  const remark = after?.is_fault && state.launch.remarks.find(one => one.line === after.line);
  if (remark) add(panel, 'p', capital(remark.message), {class: 'remark'});
  const barrierName = ({line, fences_local: isLocal}) =>
    `the barrier ${onLine(line)}${isLocal || !state.launch.arrays.some(array => array.isLocal) ? '' : ', which does not fence local memory'}`;
  const end = after ? barrierName(after) : state.launch.trace.is_cut || state.launch.trace.is_stopped ? 'where the record ends' : 'the end';
  find('#step-name').textContent = `Step ${state.step + 1} of ${barriers.length + 1}: from ${before ? `the barrier ${onLine(before.line)}` : 'the start'} to ${end}`;
}

// The lanes and cells that the chosen one has to do with.
function linksOf(step) {
  const {pick} = state, lanes = new Set(), cells = new Map(state.launch.arrays.map(array => [array, new Set()]));
  const link = place => place && cells.get(place.array).add(place.cell);
  const isPicked = place => place?.array === pick.array && place.cell === pick.cell;
  if (!pick.array) {
    for (const access of step.accesses.filter(({lane}) => lane === pick.lane)) [access, access.origin].forEach(link);
    return {lanes, cells};
  }
  const accesses = step.accesses.filter(isPicked);
  for (const {lane} of accesses) lanes.add(lane);
  inputsBefore(step, accesses.filter(({kind}) => kind === ATOMIC)).forEach(link);
  link(step.contents.get(pick.array).get(pick.cell)?.origin);
  for (const contents of step.contents.values()) [...contents.values()].filter(last => isPicked(last.origin)).forEach(link);
  return {lanes, cells};
}

function shortValue(value) {
  return value.length > 5 && Number.isFinite(Number(value)) ? Number(value).toPrecision(2).replace('e+', 'e') : value;
}

function localLook(last, here) {
  const showsOrigin = find('#labels').value === 'origins' && last?.origin;
  return {classes: [last?.origin?.array.hue ?? 'hue-none', last && (last.step === state.step ? 'now' : 'earlier'),
    here.some(({kind}) => kind === READ) && 'read', last?.origin && !last.origin.array.holds(last.origin.cell) && 'fault'],
  text: showsOrigin ? last.origin.array.labelOf(last.origin.cell) : last ? shortValue(last.value) : here.length ? '?' : ''};
}

function showStrays(grid, array, accesses) {
  const MOST = 12, cells = ascending(accesses.filter(access => access.isStray).map(access => access.cell));
  const hadFocus = [...grid.strays.children].indexOf(document.activeElement);
  grid.strays.replaceChildren(cells.length ? 'Outside the array:' : '');
  for (const cell of cells.slice(0, MOST)) {
    const isChosen = state.pick.array === array && state.pick.cell === cell;
    add(grid.strays, 'button', array.nameOf(cell), {class: `cell fault ${isChosen ? 'chosen' : ''}`}).onclick = () => choose({array, cell});
  }
  if (cells.length > MOST) grid.strays.append(`and ${count(cells.length - MOST)} more`);
  grid.strays.children[hadFocus]?.focus();
}

function paintArray(grid, array, step, linked) {
  const accesses = step.accesses.filter(access => access.array === array), byCell = groupBy(accesses, access => access.cell);
  grid.paint(cell => {
    const here = byCell.get(cell) ?? [];
    const look = array.isLocal ? localLook(step.contents.get(array).get(cell), here) :
      {classes: [array.hue, here.length ? 'now' : step.touched.get(array).has(cell) && 'earlier', array.wrong.has(cell) && 'wrong']};
    look.classes.push(here.some(isFaulty) && 'fault', linked.has(cell) && 'linked');
    return look;
  }, state.pick.array === array ? state.pick.cell : undefined);
  const kinds = ascending(accesses.map(access => access.kind)).map(kind => ['read', 'written', 'updated'][kind]);
  grid.use.textContent = kinds.length ? `; ${kinds.join(' and ')} in this step` : '';
  showStrays(grid, array, accesses);
  grid.reveal(grid.chosen ?? [...linked][0] ?? accesses[0]?.cell);
}

function showKeys(selector, keys) {
  find(selector).replaceChildren();
  for (const [classes, meaning] of keys.filter(Boolean)) {
    const key = add(find(selector), 'span');
    add(key, 'span', '', {class: `cell ${classes}`});
    key.append(meaning);
  }
}

function showAllKeys(step) {
  const {arrays} = state.launch, lasts = arrays.filter(array => array.isLocal).flatMap(array => [...step.contents.get(array).values()]);
  const origins = distinct(lasts.map(last => last.origin?.array)), usual = origins[0]?.hue ?? 'hue-none';
  const hasRace = isLocal => step.accesses.some(access => access.rival && access.array.isLocal === isLocal);
  showKeys('#local-keys', !arrays.some(array => array.isLocal) ? [] : [
    ...origins.map(array => (array ? [`${array.hue} now`, `holds ${array.name}[${array.rowLength ? 'row][column' : 'index'}]`] : ['hue-none now', 'not a copy: shows its value'])),
    [`${usual} earlier`, 'from an earlier step'], [`${usual} earlier read`, 'read in this step'], ['', 'never written'],
    hasRace(true) && ['fault', 'a race']]);
  showKeys('#global-keys', [['hue-0 now', 'touched in this step'], ['hue-0 earlier', 'in an earlier one'], ['linked', 'linked to your choice'],
    hasRace(false) && ['fault', 'a race'], arrays.some(array => array.wrong.size) && ['wrong', 'wrong in the end']]);
}

function showStep() {
  const step = currentStep(), links = linksOf(step), byLane = groupBy(step.accesses, access => access.lane);
  find('#step').value = state.step;
  find('#back').setAttribute('aria-disabled', state.step === 0);
  find('#next').setAttribute('aria-disabled', state.step === state.group.barriers.length);
  showStepCode(step);
  grids.items.paint(lane => ({classes: ['hue-none', byLane.has(lane) && 'now', byLane.get(lane)?.some(isFaulty) && 'fault',
    links.lanes.has(lane) && 'linked']}), state.pick.lane);
  for (const [array, grid] of grids.arrays) paintArray(grid, array, step, links.cells.get(array));
  showAllKeys(step);
  showDetail(step);
}

function goToStep(step) {
  state.step = Math.max(0, Math.min(step, state.group.barriers.length));
  showStep();
}

find('#back').onclick = () => goToStep(state.step - 1);
find('#next').onclick = () => goToStep(state.step + 1);
find('#step').oninput = event => goToStep(Number(event.target.value));
find('#labels').onchange = showStep;
find('#group-number').onchange = event => showGroup(Number(event.target.value));
