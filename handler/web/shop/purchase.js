// A purchase is sent again, with the same Idempotency-Key, until the service says how it went. The tab remembers
// it over a reload, so neither a lost answer nor an impatient shopper can make a second order.
import { newIdempotencyKey, post, Refusal } from '../lib/api.js';
import { h } from '../lib/dom.js';
import { t } from '../lib/language.js';
import { go } from '../lib/router.js';
import { isSale } from '../lib/states.js';
import { toast } from '../lib/widgets.js';
import { logIn } from './login.js';
import { token } from './session.js';

const stored = 'seckill.purchase';
const longestWaitMs = 8000;

const unsettled = () => JSON.parse(sessionStorage.getItem(stored));

export const isBuying = (voucher) => unsettled()?.voucherId === voucher.id;

export async function buy(voucher) {
  if (!(await logIn()) || unsettled()) return;
  const path = isSale(voucher) ? `voucher-order/seckill/${voucher.id}` : `voucher-order/${voucher.id}`;
  sessionStorage.setItem(stored, JSON.stringify({ voucherId: voucher.id, path, idempotencyKey: newIdempotencyKey(), buyer: token() }));
  await resumePurchase();
}

export async function resumePurchase() {
  const purchase = unsettled();
  if (!purchase) return;
  const banner = h('p.offline', { role: 'status' },
    t('Confirming your order. Keep this page open: you will not be sold two.', '正在确认订单，请不要关闭页面，不会重复下单。'));
  try {
    await settle(purchase, () => document.body.append(banner));
  } catch (error) {
    showRefusal(error);
  } finally {
    sessionStorage.removeItem(stored);
    banner.remove();
  }
}

// showRefusal takes a shopper who already has an order to it.
export function showRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
  toast(error.message, error.orderId ? 'info' : 'bad');
  if (error.orderId) go(`orders/${error.orderId}`);
}

async function settle({ path, idempotencyKey, buyer }, delayed) {
  for (let waitMs = 500; token() === buyer; waitMs = Math.min(2 * waitMs, longestWaitMs)) {
    try {
      go(`orders/${await post(path, undefined, { idempotencyKey })}`);
      return toast(t('It’s yours!', '抢购成功！'));
    } catch (error) {
      if (!error.passing) throw error;
      delayed();
      await new Promise((resolve) => setTimeout(resolve, Math.max(error.retryAfterMs || 0, waitMs) * (1 + Math.random() / 2)));
    }
  }
}
