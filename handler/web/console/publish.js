import { get, newIdempotencyKey, post, put } from '../lib/api.js';
import { fill, h } from '../lib/dom.js';
import { form, submitButton, valuesOf } from '../lib/form.js';
import { t } from '../lib/language.js';
import { live } from '../lib/live.js';
import { parseMoney } from '../lib/money.js';
import { go } from '../lib/router.js';
import { loadSite } from '../lib/site.js';
import { kindOf } from '../lib/states.js';
import { voucherTicket } from '../lib/ticket.js';
import { notice, toast } from '../lib/widgets.js';
import { heading } from './layout.js';
import { confirmPrice } from './price-check.js';
import { allShops, loadShops } from './staff.js';
import { readTerms, showFieldsOf, voucherFields } from './voucher-fields.js';

export const publishScreen = () => [
  heading(t('Publish a voucher', '发布优惠券')),
  live({ load: () => Promise.all([loadSite(), loadShops()]), draw: () => (allShops().length ? publisher() : needsShop()) }),
];

export const editScreen = ({ id }) => [heading(t('Edit the voucher', '修改优惠券')), live({ load: () => get(`admin/vouchers/${id}`), draw: editor })];

const needsShop = () => notice(t('First add a shop', '请先添加店铺'), t('Every voucher belongs to one.', '每张优惠券都属于一家店铺。'),
  h('a.button.primary', { href: '#/shops' }, t('Go to shops', '前往店铺')));

function publisher() {
  const idempotencyKey = newIdempotencyKey();
  return withPreview({}, t('Publish', '发布'), async (values) => {
    const terms = readTerms(values);
    if (!(await confirmPrice(terms))) return;
    const { shopId, kind, stock } = values;
    const id = kind === 'ordinary'
      ? await post('voucher', { ...terms, shopId }, { idempotencyKey })
      : await post('voucher/seckill', { ...terms, shopId, stock, mode: kind }, { idempotencyKey });
    toast(t('Published.', '已发布。'));
    go(`vouchers/${id}`);
  });
}

// Only what changed is sent, so that a colleague's edit of another field holds, and so do a time's seconds.
function editor(voucher) {
  const element = withPreview(voucher, t('Save', '保存'), async (values) => {
    const terms = readTerms(values);
    const changes = Object.fromEntries(Object.entries(terms).filter(([name, value]) => String(value) !== String(before[name])));
    if (('payValue' in changes || 'actualValue' in changes) && !(await confirmPrice(terms, voucher))) return;
    await put(`admin/vouchers/${voucher.id}`, changes);
    toast(t('Saved.', '已保存。'));
    go(`vouchers/${voucher.id}`);
  });
  const before = readTerms(valuesOf(element.querySelector('form')));
  return element;
}

function withPreview(voucher, action, submit) {
  const fields = form(submit, voucherFields(voucher), h('div.row', submitButton(action)));
  const preview = h('div');
  fields.oninput = () => {
    const kind = valuesOf(fields).kind ?? kindOf(voucher);
    showFieldsOf(kind, fields);
    fill(preview, voucherTicket(sketch(kind, valuesOf(fields), voucher)));
  };
  fields.oninput();
  return h('div.split', h('div.card', fields), h('aside.stack.preview', h('span.label.muted', t('What shoppers see', '顾客看到的样子')), preview));
}

// sketch makes a voucher of a form that may be half filled in.
function sketch(kind, values, { stock, totalStock }) {
  return {
    type: kind === 'ordinary' ? 0 : 1,
    mode: kind,
    state: 'on_sale',
    title: values.title || t('Your title', '标题'),
    subTitle: values.subTitle,
    payValue: parseMoney(values.payValue) ?? 0,
    actualValue: parseMoney(values.actualValue) ?? 0,
    stock: stock ?? Number(values.stock),
    totalStock: totalStock ?? Number(values.stock),
  };
}
