// Shows the schemas of an OpenAPI document as lists of fields.

import { h } from '../lib/dom.js';

// resolve follows a $ref and merges allOf, so that the rest of the page meets neither.
export function resolve(api, { $ref, allOf = [], ...own }) {
  const parts = $ref ? [$ref.split('/').slice(1).reduce((node, name) => node[name], api)] : allOf;
  return [...parts.map((part) => resolve(api, part)), own].reduce((whole, part) => ({
    ...whole,
    ...part,
    ...(whole.properties && { properties: { ...whole.properties, ...part.properties }, required: [...whole.required ?? [], ...part.required ?? []] }),
  }));
}

// prose knows the only Markdown that the document uses: paragraphs and `code`.
export function prose(text) {
  return text?.trim().split('\n\n').map((paragraph) => h('p', paragraph.split('`').map((piece, i) => (i % 2 ? h('code', piece) : piece))));
}

export function fields(api, schema) {
  const { properties, required = [], items, oneOf } = resolve(api, schema);
  if (items) return fields(api, items);
  if (oneOf) {
    const objects = oneOf.map((one) => fields(api, one)).filter(Boolean);
    return objects.length > 0 && objects.map((list, i) => [i > 0 && h('p.muted', 'or'), list]);
  }
  return properties && h('dl.fields', Object.entries(properties).map(([name, inner]) => field(api, name, inner, !required.includes(name))));
}

export function field(api, name, schema, optional) {
  return h('div',
    h('dt', h('code', name), optional && h('small.muted', ' optional')),
    h('dd', h('span.type', kind(api, schema)), prose(resolve(api, schema).description)),
    fields(api, schema));
}

function kind(api, schema) {
  const s = resolve(api, schema);
  if (s.oneOf) return s.oneOf.map((one) => kind(api, one)).join(' or ');
  const number = (n) => n.toLocaleString('en');
  let name = s.format === 'date-time' ? 'time' : [s.type].flat().join(' or ');
  if (s.items) name = `list of ${kind(api, s.items)}`;
  if (s.enum && !s['x-enumDescriptions']) name = s.enum.map((value) => JSON.stringify(value)).join(' | ');
  return [
    name,
    s.maximum !== undefined && `${number(s.minimum)} to ${number(s.maximum)}`,
    s.maxLength && `up to ${number(s.maxLength)} characters`,
    s.maxItems && `up to ${number(s.maxItems)} items`,
    s.default !== undefined && `${s.default} by default`,
  ].filter(Boolean).join(', ');
}
