// The fields of the publishing form, and how their values become a voucher's terms.
import { h } from '../lib/dom.js';
import { field, input, invalid, select } from '../lib/form.js';
import { t } from '../lib/language.js';
import { currencySign, major, parseMoney } from '../lib/money.js';
import { site } from '../lib/site.js';
import { kinds } from '../lib/states.js';
import { duration, fromWall, wall, wallTomorrow, zoneNote } from '../lib/time.js';
import { isOwner, shopOptions } from './staff.js';

const kindHints = {
  rush: t('First come, first served.', '限量，先到先得。'),
  draw: t('Enter in time, win by lot.', '限时报名，随机中签。'),
  ordinary: t('Always on offer, with no stock.', '长期有效，不限库存。'),
};

// voucherFields of a voucher with no ID also ask for what cannot be edited later.
export function voucherFields(v) {
  const isNew = !v.id;
  return [
    isNew && h('fieldset.choices', { 'aria-label': t('Kind', '类型') }, Object.entries(kinds).map(([kind, label]) =>
      h('label', input('kind', { type: 'radio', value: kind, checked: kind === 'rush' }), h('b', label), h('small.muted', kindHints[kind])))),
    isNew && field(t('Shop', '店铺'), select('shopId', shopOptions())),
    field(t('Title', '标题'), input('title', { value: v.title, required: true })),
    field(t('Subtitle', '副标题'), input('subTitle', { value: v.subTitle })),
    h('div.pair',
      moneyField(t('Price', '售价'), 'payValue', v, t('What the shopper pays; 0 is free.', '顾客支付的金额，0 为免费。')),
      moneyField(t('Worth', '面值'), 'actualValue', v, t('What it takes off the bill.', '到店可抵扣的金额。'))),
    h('div.pair',
      isNew && only('rush draw', field(t('Stock', '库存'), input('stock', { type: 'number', min: 1, value: 100, required: true }))),
      only('rush ordinary', field(t('Limit for each shopper', '每人限购'), input('perUserLimit', { type: 'number', min: 1, value: isNew ? 1 : v.perUserLimit })))),
    only('rush draw', h('div.pair',
      field(t('Starts', '开始时间'), timeInput('beginTime', v.beginTime, !isNew), isNew && t('Empty starts it now.', '留空则立即开始。')),
      field(t('Ends', '结束时间'), timeInput('endTime', v.endTime, true, wallTomorrow()), zoneNote()))),
    h('details', h('summary', t('More terms', '更多设置')), h('div.stack', moreFields(v))),
  ];
}

function moreFields(v) {
  const lapses = t('An unpaid order is then cancelled.', '超时未支付的订单会自动取消。');
  return [
    field(t('Rules', '使用规则'), h('textarea', { name: 'rules', rows: 3 }, v.rules)),
    h('div.pair',
      field(t('Valid from', '可用起始'), timeInput('useBeginTime', v.useBeginTime)),
      field(t('Valid until', '可用截止'), timeInput('useEndTime', v.useEndTime), zoneNote())),
    h('div.pair',
      field(t('Time to pay', '支付时限'), durations('payWithinSeconds', v.payWithinSeconds, [['', t('No limit', '不限')]]), lapses),
      only('draw', field(t('Hand on unpaid prizes for', '递补期限'), durations('claimWithinSeconds', v.claimWithinSeconds ?? 86_400, [])))),
    isOwner() && field(t('Redeemed in', '可用门店'), redeemShops(v.redeemShopIds)),
  ];
}

export function showFieldsOf(kind, form) {
  for (const part of form.querySelectorAll('[data-kinds]')) part.hidden = part.disabled = !part.dataset.kinds.includes(kind);
}

// readTerms has the terms whose fields are in the form. Null clears one.
export function readTerms(values) {
  const text = (value) => value;
  const optional = (read) => (value) => (value ? read(value) : null);
  const readers = {
    title: text, subTitle: text, rules: text, payValue: readMoney, actualValue: readMoney,
    perUserLimit: optional(Number), payWithinSeconds: optional(Number), claimWithinSeconds: optional(Number),
    beginTime: optional(fromWall), endTime: optional(fromWall), useBeginTime: optional(fromWall), useEndTime: optional(fromWall),
    redeemShopIds: optional(JSON.parse),
  };
  return Object.fromEntries(Object.keys(readers).filter((name) => name in values).map((name) => [name, readers[name](values[name], name)]));
}

function readMoney(typed, name) {
  const minor = parseMoney(typed);
  if (minor !== undefined) return minor;
  const example = (1280).toFixed(site.minorDigits);
  throw invalid(name, t(`Write an amount of ${site.currency} like ${example}.`, `请输入 ${site.currency} 金额，例如 ${example}。`));
}

const only = (kindNames, fields) => h('fieldset', { 'data-kinds': kindNames }, fields);

const moneyField = (label, name, voucher, hint) =>
  field(`${label} (${currencySign()})`, input(name, { inputmode: 'decimal', value: voucher.id && major(voucher[name]), required: true }), hint);

const timeInput = (name, time, required, otherwise) =>
  input(name, { type: 'datetime-local', value: time ? wall(time).slice(0, 16) : otherwise, required });

function durations(name, chosen, first) {
  const seconds = [...new Set([300, 900, 1800, 3600, 43_200, 86_400, 259_200, chosen ?? 300])].sort((a, b) => a - b);
  return select(name, [...first, ...seconds.map((n) => [n, duration(n)])], chosen);
}

// A list of shops is set through the API, and kept here.
function redeemShops(chosen) {
  const options = [['', t('This shop only', '仅本店')], ['"all"', t('Every shop', '所有门店')]];
  if (Array.isArray(chosen)) options.push([JSON.stringify(chosen), t(`This shop and ${chosen.length} more`, `本店及另外 ${chosen.length} 家`)]);
  return select('redeemShopIds', options, JSON.stringify(chosen));
}
