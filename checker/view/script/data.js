// Unpacks what export.c wrote, and names things as the kernel's author would.
const [READ, WRITE, ATOMIC] = [0, 1, 2];
const VERBS = ['reads', 'writes', 'atomically updates'];
const HUES = 4;

const count = number => number.toLocaleString('en');
const several = (number, noun, nouns = `${noun}s`) => `${count(number)} ${number === 1 ? noun : nouns}`;
const range = length => Array.from({length}, (_, i) => i);
const product = numbers => numbers.reduce((a, b) => a * b, 1);
const distinct = values => [...new Set(values)];
const ascending = numbers => distinct(numbers).sort((a, b) => a - b);
// The first of those that score most.
const best = (list, score) => list.reduce((a, b) => (score(b) > score(a) ? b : a), list[0]);

function groupBy(list, keyOf) {
  const groups = new Map();
  for (const item of list) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

function listed(names, most) {
  if (names.length <= most) return names.join(', ');
  return `${names.slice(0, most - 1).join(', ')} … ${names.at(-1)}`;
}

// A cell is an element, or 4 bytes of a wide one.
class MemoryArray {
  constructor(traced, buffer, hue) {
    Object.assign(this, {name: traced.name, isLocal: traced.is_local, hue});
    this.cellBytes = traced.element_size > 8 ? 4 : traced.element_size;
    this.parts = Math.ceil(traced.element_size / this.cellBytes);
    this.length = Math.ceil(traced.size / this.cellBytes);
    // A host's rows of four floats may be the kernel's list of float4.
    const rowBytes = buffer?.row_bytes > traced.element_size ? buffer.row_bytes : traced.row_length * traced.element_size;
    this.rowLength = Math.floor(rowBytes / this.cellBytes);
    this.wrong = new Map((buffer?.wrong ?? []).map(one => [this.cellAt(one.index * buffer.item_bytes), one]));
  }

  cellAt(offset) { return Math.floor(offset / this.cellBytes); }
  holds(cell) { return cell >= 0 && cell < this.length; }

  indices(cell) {
    if (!this.rowLength || !this.holds(cell)) return [Math.floor(cell / this.parts)];
    return [Math.floor(cell / this.rowLength), Math.floor((cell % this.rowLength) / this.parts)];
  }

  part(cell) {
    const part = ((cell % this.parts) + this.parts) % this.parts;
    return this.parts === 1 ? '' : this.parts <= 4 ? `.${'xyzw'[part]}` : `.s${part.toString(16)}`;
  }

  subscript(cell) { return `[${this.indices(cell).join('][')}]${this.part(cell)}`; }
  nameOf(cell) { return this.name + this.subscript(cell); }
  elementOf(cell) { return `${this.name}[${this.indices(cell).join('][')}]`; }
  labelOf(cell) { return this.indices(cell).length > 1 ? this.indices(cell).join(',') + this.part(cell) : this.subscript(cell); }
}

class Launch {
  constructor(written, packedGroups) {
    const {trace} = written;
    Object.assign(this, written, {packedGroups, lines: written.source.replace(/\n$/, '').split('\n')});
    this.local = trace.local.slice(0, trace.dimensions);
    this.groupCounts = trace.groups.slice(0, trace.dimensions);
    this.groupSize = product(this.local);
    const buffers = trace.arrays.filter(array => !array.is_local).sort((a, b) => a.parameter - b.parameter);
    this.arrays = trace.arrays.map(array => new MemoryArray(
      array, written.buffers.find(buffer => buffer.parameter === array.parameter),
      array.is_local ? 'hue-none' : `hue-${buffers.indexOf(array) % HUES}`));
    this.buffers = buffers.map(array => this.arrays[trace.arrays.indexOf(array)]);
    this.counts = new Map(trace.lines.map(({line, counts}) =>
      [line, Object.fromEntries(report.metrics.map((name, i) => [name, counts[i]]))]));
  }

  unpack([step, lane, line, site, turn, kind, number, offset, width, from, fromOffset, flags, value, rival]) {
    const array = this.arrays[number], origin = this.arrays[from];
    return {step, lane, line, turn, kind, array, offset, width, value, site: `${site} ${number} ${kind}`,
      cell: array.cellAt(offset), origin: origin && {array: origin, cell: origin.cellAt(fromOffset)},
      isStray: Boolean(flags & 1), isUnset: Boolean(flags & 2),
      rival: rival && {group: rival[0], lane: rival[1], line: rival[2], kind: rival[3]}};
  }

  group(index) {
    const group = this.groups[index];
    group.accesses ??= this.packedGroups[index].map(packed => this.unpack(packed));
    return group;
  }

  static split(number, sizes) {
    return sizes.map((size, i) => Math.floor(number / product(sizes.slice(0, i))) % size);
  }

  static point(ids) { return ids.length > 1 ? `(${ids.join(',')})` : `${ids[0]}`; }
  groupName(number) { return Launch.point(Launch.split(number, this.groupCounts)); }
  localId(lane) { return Launch.point(Launch.split(lane, this.local)); }

  // By global id, as findings name them.
  itemId(group, lane) {
    if (lane >= this.groupSize) return 'none (a copy by the whole group)';
    const groups = Launch.split(group, this.groupCounts);
    return Launch.point(Launch.split(lane, this.local).map((id, i) => this.trace.offset[i] + groups[i] * this.local[i] + id));
  }

  itemName(group, lane) {
    return lane < this.groupSize ? `work-item ${this.itemId(group, lane)}` : 'an asynchronous copy';
  }
}

const packedGroups = JSON.parse(find('#accesses').textContent);
const launches = report.launches.map(written => new Launch(written, packedGroups.splice(0, written.groups.length)));

// What the reader has chosen. `pick` is {lane} or {array, cell}.
const state = {launch: null, group: null, step: 0, pick: null};
const isFaulty = access => access.isStray || Boolean(access.rival);

function fillSelect(select, labels, chosen) {
  select.replaceChildren();
  labels.forEach((label, value) => add(select, 'option', label, {value}));
  select.value = chosen;
  select.disabled = labels.length < 2;
}
