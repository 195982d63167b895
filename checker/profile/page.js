// Draws the report that export.c puts in the page.
function withUnit(amount, units, scale = amount, digits = 3) {
  const step = Math.max(0, Math.min(3, Math.floor(Math.log10(scale) / 3)));
  return `${figure(amount / 1000 ** step, digits)} ${units[step]}`;
}
const time = (amount, scale, digits) => withUnit(amount, ['ns', 'µs', 'ms', 's'], scale, digits);
const bytes = amount => withUnit(amount, ['B', 'kB', 'MB', 'GB']);

function showText() {
  document.title = find('h1').textContent = `Profile of ${report.title}`;
  find('#conclusion').textContent = report.conclusion;
  for (const kind of ['work', 'failed'])
    find(`#${kind}`).hidden = !report.timeline.names.some(name => name[1] === kind);
  const columns = [add(find('#tables'), 'div'), add(find('#tables'), 'div')];
  report.tables.forEach(({rows}, index) => {
    const table = add(columns[Math.min(index, 1)], 'table');
    rows.forEach(({cells}, i) => {
      const row = add(table, 'tr');
      for (const cell of cells) add(row, i ? 'td' : 'th', cell);
    });
  });
  for (const note of report.notes) add(find('#notes'), 'p', note);
}

function openSection(name, title, height) {
  const section = find(`#${name}`), picture = section.querySelector('svg');
  section.hidden = false;
  section.querySelector('h2').textContent = `${title} with ${report[name].label}`;
  section.querySelector('p').textContent = report[name].sentence;
  picture.setAttribute('viewBox', `0 0 520 ${height}`);
  return picture;
}

function showMemory({spaces}) {
  const used = spaces.filter(space => space.read + space.written > 0);
  const band = 132, height = Math.max(used.length, 1) * band;
  const most = Math.max(...used.flatMap(space => [space.read, space.written]));
  const svg = openSection('memory', 'Memory traffic', height);
  const box = (x, y, tall, label) => {
    add(svg, 'rect', '', {x, y: y + 4, width: 124, height: tall - 8, rx: 8, class: 'box'});
    add(svg, 'text', label, {x: x + 62, y: y + tall / 2 + 4});
  };
  const arrow = (y, from, to, amount, kind) => {
    const half = Math.max(14 * amount / most, 0.75), neck = to + Math.sign(from - to) * 16;
    add(svg, 'text', `${amount.toLocaleString('en')} bytes ${kind}`, {x: 260, y: y - half - 6});
    if (amount)
      add(svg, 'path', '', {class: kind, d: `M${from} ${y - half} H${neck} v-5 L${to} ${y} ` +
                                             `L${neck} ${y + half + 5} v-5 H${from} Z`});
  };
  box(394, 0, height, 'work-items');
  used.forEach((space, i) => {
    box(2, i * band, band, `${space.name} memory`);
    arrow(i * band + 44, 132, 388, space.read, 'read');
    arrow(i * band + 102, 388, 132, space.written, 'written');
  });
}

function showRoofline(roof) {
  const svg = openSection('roofline', 'Roofline', roof.operations ? 290 : 0);
  if (!roof.operations) return;
  const ridge = roof.peak_operations / roof.peak_bytes, intensity = roof.operations / roof.bytes;
  const decade = value => Math.floor(Math.log10(value));
  const left = decade(Math.min(intensity, ridge) / 2), right = decade(Math.max(intensity, ridge) * 3) + 1;
  const bottom = decade(Math.min(roof.operations, roof.peak_bytes * 10 ** left));
  const top = decade(Math.max(roof.operations, roof.peak_operations) * 2) + 1;
  const x = value => 80 + 420 * (Math.log10(value) - left) / (right - left);
  const y = value => 245 - 235 * (Math.log10(value) - bottom) / (top - bottom);
  for (let power = left; power <= right; power++) {
    add(svg, 'path', '', {class: 'grid', d: `M${x(10 ** power)} 10 V245`});
    add(svg, 'text', figure(10 ** power), {x: x(10 ** power), y: 262});
  }
  for (let power = bottom; power <= top; power++) {
    add(svg, 'path', '', {class: 'grid', d: `M80 ${y(10 ** power)} H500`});
    add(svg, 'text', figure(10 ** (power - 9)), {x: 74, y: y(10 ** power) + 4, style: 'text-anchor: end'});
  }
  add(svg, 'text', 'operations for each byte of global memory', {x: 290, y: 284});
  add(svg, 'text', 'GFLOP/s', {transform: 'translate(12 128) rotate(-90)'});
  const peak = y(roof.peak_operations);
  add(svg, 'path', '', {class: 'roof', d: `M80 ${y(roof.peak_bytes * 10 ** left)} L${x(ridge)} ${peak} H500`});
  add(svg, 'text', `${figure(roof.peak_operations / 1e9)} GFLOP/s`, {x: (x(ridge) + 500) / 2, y: peak - 8});
  add(svg, 'circle', '', {class: 'dot', cx: x(intensity), cy: y(roof.operations), r: 6});
  add(svg, 'text', 'this kernel', {x: x(intensity) + 12, y: y(roof.operations) + 12, style: 'text-anchor: start'});
}

// The timeline. A track has as many rows as its spans need, and a row's spans are in order.
const ROW = 24, HEADING = 22, AXIS = 22, NARROWEST = 200;
const canvas = find('canvas'), {length, names, tracks} = report.timeline;
const view = {from: 0, width: Math.max(length, NARROWEST)};

function layOut() {
  for (const record of JSON.parse(find('#spans').textContent)) {
    const [track, row, start, duration, tally, count, busy, wait, size] = record;
    const [name, kind] = names[tally] || ['several', 'mixed'];
    const own = tracks[track].rows ??= [];
    (own[row] ??= []).push({start, end: start + duration, name, kind, count, busy, wait, size});
  }
  const headings = [], rows = [];
  let y = AXIS;
  const used = tracks.filter(track => track.rows).sort((a, b) => a.device.localeCompare(b.device));
  for (const {name, device, rows: own} of used) {
    headings.push({y, text: `${device || 'Host'}: ${name}`});
    own.forEach((spans, row) => rows.push({y: y + HEADING + row * ROW, spans, device}));
    y += HEADING + own.length * ROW;
  }
  return {headings, rows, height: y + 2};
}
const {headings, rows, height} = layOut();
const xOf = moment => (moment - view.from) / view.width * canvas.clientWidth;

function drawAxis(pen, colour) {
  const least = view.width * 120 / canvas.clientWidth, power = 10 ** Math.floor(Math.log10(least));
  const step = power * [1, 2, 5, 10].find(factor => factor * power >= least);
  for (let tick = Math.ceil(view.from / step) * step; tick < view.from + view.width; tick += step) {
    pen.fillStyle = colour('rule');
    pen.fillRect(xOf(tick), 0, 1, height);
    pen.fillStyle = colour('muted');
    pen.fillText(time(Math.abs(tick), view.from + view.width, 12), xOf(tick) + 4, 13);
  }
}

function drawRow(pen, colour, {y, spans}) {
  pen.fillStyle = colour('stripe');
  pen.fillRect(0, y, canvas.clientWidth, ROW - 2);
  let drawnTo = -1;
  for (const span of spans) {
    const left = Math.max(xOf(span.start), -1), right = Math.min(xOf(span.end), canvas.clientWidth);
    if (right < drawnTo || left > right) continue;
    const width = Math.max(right - left - (right - left > 4), 1);
    drawnTo = left + width;
    pen.globalAlpha = span.count > 1 ? 0.35 + 0.65 * Math.min(span.busy / (span.end - span.start), 1) : 1;
    pen.fillStyle = colour(span.kind);
    pen.fillRect(left, y, width, ROW - 2);
    pen.globalAlpha = 1;
    pen.fillStyle = colour('paper');
    if (width > 24 && pen.measureText(span.name).width < width - 6) pen.fillText(span.name, left + 4, y + 15);
  }
  // A failed call is usually too short to see among its neighbours.
  pen.fillStyle = colour('failed');
  for (const span of spans) if (span.kind === 'failed') pen.fillRect(xOf(span.start), y, 3, ROW - 2);
}

function draw() {
  canvas.style.height = `${height}px`;
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = height * devicePixelRatio;
  const pen = canvas.getContext('2d'), style = getComputedStyle(canvas), colours = {};
  const colour = name => colours[name] ??= style.getPropertyValue(`--${name}`);
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = '12px system-ui, sans-serif';
  drawAxis(pen, colour);
  for (const row of rows) drawRow(pen, colour, row);
  pen.fillStyle = colour('ink');
  for (const {y, text} of headings) pen.fillText(text, 4, y + 16);
}

function look(from, width) {
  view.width = Math.max(Math.min(width, length), NARROWEST);
  view.from = Math.max(0, Math.min(from, length - view.width));
  draw();
}

function zoom(factor, share = 0.5) {
  const width = Math.max(view.width * factor, NARROWEST);
  look(view.from + share * (view.width - width), width);
}

function lookAtDevice() {
  const used = rows.filter(row => row.device).map(row => row.spans);
  const first = Math.min(...used.map(spans => spans[0].start));
  const width = Math.max(...used.map(spans => spans.at(-1).end)) - first;
  if (used.length) look(first - width / 20, width * 1.1);
}

function describe({offsetX: x, offsetY: y}) {
  const row = rows.find(candidate => y >= candidate.y && y < candidate.y + ROW);
  const under = slack => row?.spans.find(({start, end}) => xOf(start) - slack <= x && x <= xOf(end) + slack);
  const span = under(0) ?? under(2);
  if (!span) return;
  const facts = [`${time(span.busy)}, starting at ${time(span.start, span.start, 6)}`];
  if (span.count > 1) facts.push(`${span.count} joined in a block of ${time(span.end - span.start)}`);
  if (row.device) facts.push(`waited ${time(span.wait / span.count)} from queued to started`);
  if (span.size) facts.push(`${bytes(span.size)} at ${figure(span.size / span.busy)} GB/s`);
  find('#detail').textContent = `${span.name}: ${facts.join('; ')}.`;
}

function listen() {
  const pan = share => look(view.from + share * view.width, view.width);
  const keys = {'+': () => zoom(0.5), '=': () => zoom(0.5), '-': () => zoom(2),
                ArrowLeft: () => pan(-0.2), ArrowRight: () => pan(0.2)};
  find('#in').onclick = keys['+'];
  find('#out').onclick = keys['-'];
  find('#whole').onclick = () => look(0, length);
  find('#busy').onclick = lookAtDevice;
  canvas.onkeydown = event => keys[event.key]?.();
  canvas.onpointerdown = describe;
  canvas.onpointermove = event => event.buttons ? pan(-event.movementX / canvas.clientWidth) : describe(event);
  canvas.onwheel = event => {
    event.preventDefault();
    zoom(1.25 ** Math.sign(event.deltaY), event.offsetX / canvas.clientWidth);
  };
  matchMedia('(prefers-color-scheme: dark)').onchange = window.onresize = draw;
}

showText();
if (report.memory) showMemory(report.memory);
if (report.roofline) showRoofline(report.roofline);
listen();
draw();
