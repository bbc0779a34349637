// Pages are built from nodes, never from markup, so a string can only ever become text.

const svgTags = new Set(['svg', 'path', 'rect', 'title']);

// h('a.button', { href }, 'Buy') makes an element. Attributes and children that are false or absent are left out.
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split('.');
  const element = svgTags.has(tag) ? document.createElementNS('http://www.w3.org/2000/svg', tag) : document.createElement(tag);
  element.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) element[name] = value;
    else if (isShown(value)) element.setAttribute(name, value === true ? '' : value);
  }
  element.append(...flatten(children));
  return element;
}

export function fill(parent, ...children) {
  parent.replaceChildren(...flatten(children));
}

// patch is fill for a redraw: it changes nodes in place, so that focus and a click under way survive.
// An element that holds state of its own has a data-key, and is replaced when that differs.
export function patch(parent, ...children) {
  const wanted = flatten(children).map((child) => (child instanceof Node ? child : new Text(child)));
  const present = [...parent.childNodes];
  wanted.forEach((node, i) => (present[i] ? update(present[i], node) : parent.append(node)));
  present.slice(wanted.length).forEach((node) => node.remove());
}

let keys = 0;
export const uniqueKey = () => `k${++keys}`;

// These say what the visitor did, which a redraw must not undo.
const visitorsAttributes = new Set(['open', 'aria-busy']);

function update(old, node) {
  if (old.nodeName !== node.nodeName || old.dataset?.key !== node.dataset?.key) {
    old.replaceWith(node);
  } else if (old instanceof Text) {
    if (old.data !== node.data) old.data = node.data;
  } else {
    for (const name of old.getAttributeNames()) {
      if (!node.hasAttribute(name) && !visitorsAttributes.has(name)) old.removeAttribute(name);
    }
    for (const { name, value } of node.attributes) {
      if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
    old.onclick = node.onclick;
    patch(old, [...node.childNodes]);
  }
}

const isShown = (value) => value !== false && value != null;
const flatten = (children) => children.flat(Infinity).filter((child) => isShown(child) && child !== '');
