// The head of the page, and the choice of a launch.
function addPassage(parent, {file, line, message}) {
  const paragraph = add(parent, 'p');
  if (file) add(paragraph, 'strong', `${file.split('/').pop()}${line ? `:${line}` : ''}: `);
  paragraph.append(message);
}

function showFinding(finding) {
  const box = add(find('#findings'), 'div', '', {class: 'finding'});
  addPassage(box, finding);
  if (finding.related) addPassage(box, finding.related);
  if (finding.detail || finding.advice) {
    const more = add(box, 'details');
    add(more, 'summary', 'Details and advice');
    if (finding.detail) add(more, 'pre', finding.detail, {tabindex: 0});
    if (finding.advice) add(more, 'p', finding.advice);
  }
  const launch = launches.findIndex(({remarks, groups}) => groups.length && remarks.some(remark => remark.message === finding.message));
  if (launch >= 0) add(box, 'button', 'Show me where').onclick = () => goToFinding(launch, finding);
}

function goToFinding(index, finding) {
  showLaunch(index);
  const {line} = state.launch.remarks.find(remark => remark.message === finding.message);
  if (finding.kind === 'too-much-traffic' && state.launch.counts.get(line)?.warp_accesses) {
    goToLine(line);
  } else if (firstFault(state.group)) {
    find('#stepper').scrollIntoView();
    find('#next').focus({preventScroll: true});
  } else {
    (find(`#source [data-line="${line}"]`) ?? find('#source')).scrollIntoView({block: 'center'});
  }
}

function rangeSentence({trace, local, groupCounts, label}) {
  const sizes = list => list.map(count).join(' × '), groups = product(groupCounts);
  return `${label ? `With ${label}, ` : ''}${trace.kernel} runs as ${groups === 1 ? 'one work-group' : `${sizes(groupCounts)} work-groups`} ` +
    `of ${sizes(local)} work-item${product(local) === 1 ? '' : 's'}.${trace.is_stopped ? ' It was stopped before it finished, so the counts are for its start.' : ''}` +
    (trace.lacks_warps ? ' A loop was too long to follow, so sectors, bank conflicts and idle lanes are counted only for its start.' : '');
}

function groupNotes({trace, groups, groupCounts, is_left_out: isLeftOut}) {
  return [product(groupCounts) > groups.length && 'The page holds the first group, the last, and any in which a fault was found.',
    trace.is_cut && 'A group made more accesses than can be recorded, so only its first are shown.',
    isLeftOut && 'The page had no room for some groups.'].filter(Boolean).join(' ');
}

function showLaunch(index) {
  const launch = state.launch = launches[index];
  find('#launch').value = index;
  find('#range').textContent = launch.trace.kernel ? rangeSentence(launch) : 'The kernel did not run, so there is only its source to show.';
  if (launch.trace.kernel && !launch.groups.length)
    find('#range').append(launch.is_left_out ? ' The page had no room for its groups.' : ' The recorded groups touch no global or local memory.');
  showSource();
  find('nav').hidden = find('#group').hidden = find('#warp').hidden = !launch.groups.length;
  if (!launch.groups.length) return;
  const faulty = launch.groups.map((_, i) => Boolean(firstFault(launch.group(i))));
  fillSelect(find('#group-number'), launch.groups.map(({number}, i) => launch.groupName(number) + (faulty[i] ? ', with a fault' : '')), 0);
  find('#group-notes').textContent = groupNotes(launch);
  showGroup(Math.max(faulty.indexOf(true), 0));
}

document.title = find('h1').textContent = report.title;
find('#summary').textContent = report.summary;
report.findings.forEach(showFinding);
for (const note of report.notes) add(find('#notes'), 'p', note);
fillSelect(find('#launch'), launches.map(({trace, label}) => trace.kernel + (label ? ` with ${label}` : '')), 0);
find('#launch-choice').hidden = launches.length < 2;
find('#launch').onchange = event => showLaunch(Number(event.target.value));
find('nav').hidden = find('#lines').hidden = find('#group').hidden = find('#warp').hidden = !launches.length;
if (launches.length) showLaunch(Math.max(launches.findIndex(({remarks}) => remarks.length), 0));
