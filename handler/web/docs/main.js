// The API reference, drawn from openapi.json.

import { fill, h } from '../lib/dom.js';
import { field, fields, prose, resolve } from './schema.js';

const tones = { get: 'info', post: 'good', put: 'warn', delete: 'bad' };
const anchor = (name) => name.toLowerCase().replaceAll(' ', '-');

function operations(api) {
  const of = (items, place) => Object.entries(items).flatMap(([path, item]) =>
    Object.entries(item).map(([method, operation]) => ({ ...operation, method, path: place(path) })));
  return [...of(api.paths, (path) => path), ...of(api.webhooks, () => '→ your URL')];
}

function callers({ security }) {
  return security.map(({ token, key }) => (key ? key[0] ?? 'any key' : token ? 'shopper' : 'signed')).join(', ') || 'anyone';
}

const part = (title, ...content) => h('div.part', h('h3', title), content);
const term = (name, text) => h('div', h('dt', h('code', name)), h('dd', prose(text)));

function refusals(api, codes) {
  return h('dl.fields', codes.map((code) => term(code, api.components.schemas.Code['x-enumDescriptions'][code])));
}

function parameter(api, reference) {
  const { name, in: place, required, description, schema } = resolve(api, reference);
  return field(api, place === 'header' ? `${name}:` : place === 'path' ? `{${name}}` : `?${name}`, { ...schema, ...(description && { description }) }, !required);
}

// answer leaves out the shape of a refusal, which the overview shows once.
function answer(api, response) {
  const { description, content } = resolve(api, response);
  const schema = content?.['application/json']?.schema;
  return [prose(description), schema && fields(api, schema.oneOf?.[0] ?? schema)];
}

function route(api, o) {
  return h('details.route', { id: o.operationId },
    h('summary', h(`span.badge.${tones[o.method]}`, o.method.toUpperCase()), h('code', o.path), h('span.muted', o.summary)),
    h('div.stack',
      prose(o.description),
      h('p', h('b', 'Caller: '), callers(o), ' · ', h('a', { href: `#${o.operationId}` }, h('code', o.operationId))),
      o.parameters && part('Parameters', h('dl.fields', o.parameters.map((one) => parameter(api, one)))),
      o.requestBody && part('Body', fields(api, o.requestBody.content['application/json'].schema)),
      part('Answer', answer(api, o.responses[200] ?? o.responses['2XX'])),
      o['x-refusals'] && part('Refusals', refusals(api, o['x-refusals']))));
}

function overview(api) {
  const fold = (title, content) => h('details.route', h('summary', title), content);
  return h('section.stack', { id: 'overview' },
    h('h1', 'API reference'),
    prose(api.info.description),
    h('div',
      fold('Callers', h('dl.fields', Object.entries(api.components.securitySchemes).map(([name, { description }]) => term(name, description)))),
      fold('Refusals of any route', refusals(api, api['x-refusals'])),
      fold('The fields of a refusal', fields(api, api.components.schemas.Refusal))));
}

function page(api) {
  const all = operations(api);
  return [
    h('nav', { 'aria-label': 'Topics' },
      h('a.brand', { href: '#overview' }, api.info.title),
      api.tags.map(({ name }) => h('a', { href: `#${anchor(name)}` }, name)),
      ['openapi.yaml', 'openapi.json'].map((file) => h('a', { href: file }, h('code', file)))),
    h('main', overview(api), api.tags.map(({ name, description }) => h('section.stack', { id: anchor(name) },
      h('h2', name), prose(description), h('div', all.filter((o) => o.tags.includes(name)).map((o) => route(api, o)))))),
  ];
}

function followLink() {
  const target = document.getElementById(location.hash.slice(1));
  if (target instanceof HTMLDetailsElement) target.open = true;
  target?.scrollIntoView();
}

fill(document.body, h('p.loading', 'Loading…'));
try {
  fill(document.body, page(await (await fetch('openapi.json')).json()));
  followLink();
  addEventListener('hashchange', followLink);
} catch (error) {
  fill(document.body, h('p.callout.bad', { role: 'alert' }, `The reference could not be loaded (${error.message}). Reload to try again.`));
}
