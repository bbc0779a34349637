import { withQuery } from '../lib/api.js';
import { h } from '../lib/dom.js';
import { field, form, select } from '../lib/form.js';
import { t } from '../lib/language.js';
import { go } from '../lib/router.js';
import { shopOptions } from './staff.js';

export const heading = (title, ...actions) => h('header.row.between.heading', h('h1', title), h('div.row', actions));

export const link = (path, label) => h('a', { href: `#/${path}` }, label);

export const twoLines = (first, second) => h('div', h('div', first), h('small.muted', second));

// table takes [heading, cell] columns. On a phone each row becomes a card, and each cell carries its heading.
export function table(rows, columns) {
  return h('div.card.sheet', h('table',
    h('thead', h('tr', columns.map(([label]) => h('th', { scope: 'col' }, label)))),
    h('tbody', rows.map((row) => h('tr', { 'data-key': row.id }, columns.map(([label, cell]) => h('td', { 'data-label': label }, cell(row))))))));
}

// filters keeps its values in the address, so that a search survives a reload and the Back button.
export function filters(path, ...fields) {
  const element = form((values) => go(withQuery(path, values)), fields);
  element.className = 'filters';
  return element;
}

export function shopFilter(chosen) {
  const shops = shopOptions();
  return shops.length > 1 && field(t('Shop', '店铺'), select('shopId', [['', t('All shops', '全部店铺')], ...shops], chosen));
}
