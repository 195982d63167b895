// What the checker's pages share. Their data comes from someone's program, so it is only ever set
// as text.
'use strict';
const find = selector => document.querySelector(selector);
const report = JSON.parse(find('#report').textContent);

function add(parent, tag, text = '', attributes = {}) {
  const element = document.createElementNS(parent.namespaceURI, tag);
  element.textContent = text;
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return parent.appendChild(element);
}

const figure = (value, digits = 3) => value.toLocaleString('en', {maximumSignificantDigits: digits});
