// One box takes a redeem code or an order number, typed or scanned. A scanner ends with Enter, so Enter only
// ever looks up: nothing is redeemed until somebody has seen what it is worth.
import { get, post } from '../lib/api.js';
import { fill, h } from '../lib/dom.js';
import { form, input, submitButton } from '../lib/form.js';
import { t } from '../lib/language.js';
import { live } from '../lib/live.js';
import { notice } from '../lib/widgets.js';
import { cameraButton } from './camera.js';
import { heading } from './layout.js';
import { orderNumber } from './orders.js';
import { receipt } from './receipt.js';

const codeLength = 12;

export function tillScreen() {
  const label = t('Redeem code or order number', '核销码或订单号');
  const box = input('code', { 'aria-label': label, placeholder: 'XXXX-XXXX-XXXX', autocapitalize: 'characters', spellcheck: 'false', autofocus: true, required: true });
  const result = h('div', { 'aria-live': 'polite' },
    notice(t('Scan or type a code', '请扫描或输入'), t('A redeem code shows what it is worth. An order number lets you take payment.', '核销码用于核销，订单号用于收款。')));

  function lookUp(typed) {
    box.value = '';
    const isOrder = /^\d+$/.test(orderNumber(typed)) && orderNumber(typed).length !== codeLength;
    fill(result, h('p.scanned.muted', h('code', typed)), live({
      load: () => (isOrder ? get(`admin/orders/${orderNumber(typed)}`) : post('admin/redemptions/lookup', { code: typed })),
      draw: (order) => receipt(order, !isOrder && typed),
    }));
  }

  return h('div.stack.till',
    heading(t('Till', '收银台'), cameraButton(lookUp)),
    form((values) => lookUp(values.code), h('div.joined', box, submitButton(t('Look up', '查询'), 'plain'))),
    result);
}

// A scanner types wherever the focus is, and its Enter would press the button there.
addEventListener('keydown', (event) => {
  const typing = /^[0-9a-z]$/i.test(event.key) && !event.ctrlKey && !event.metaKey && !event.altKey;
  const box = document.querySelector('.till [name=code]');
  if (!typing || !box || event.target === box) return;
  document.querySelector('dialog')?.close();
  box.focus();
}, { capture: true });
