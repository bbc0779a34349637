import { get } from '../lib/api.js';
import { h } from '../lib/dom.js';
import { live } from '../lib/live.js';
import { kindOf } from '../lib/states.js';
import { terms, voucherTicket } from '../lib/ticket.js';
import { drawPanel } from './draw.js';
import { entryPanel, isInLine, ownEntry } from './entry.js';
import { heldOrders, offerButton } from './offer.js';
import { shopHeading } from './offers.js';

export function voucherScreen({ id }) {
  const held = heldOrders(id);
  let shop, entry;

  async function load() {
    const voucher = await get(`voucher/${id}`);
    const isDraw = kindOf(voucher) === 'draw';
    shop ??= voucher.shopId && (await get(`shop/${voucher.shopId}`));
    // Entering reopens this screen, so there is no need to keep asking for an entry that was not there.
    if (entry !== null) entry = await ownEntry(voucher);
    return { voucher, entry, orders: await held, draw: isDraw && (await get(`voucher/${id}/draw`)) };
  }

  const draw = (shown, refresh) => h('div.stack.narrow',
    shop && shopHeading(shop),
    voucherTicket(shown.voucher, { action: !isInLine(shown.entry) && offerButton(shown.voucher, shown.orders) }),
    shown.entry && entryPanel(shown.entry, shown.voucher, refresh),
    h('div.card.terms', terms(shown.voucher)),
    shown.draw && drawPanel(shown.draw));

  return live({ load, draw, everyMs: 3000, ticks: true });
}
