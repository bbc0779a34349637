import { get, withQuery } from '../lib/api.js';
import { h } from '../lib/dom.js';
import { form, input, submitButton } from '../lib/form.js';
import { t } from '../lib/language.js';
import { live } from '../lib/live.js';
import { go } from '../lib/router.js';
import { kindOf, stateNow } from '../lib/states.js';
import { voucherTicket } from '../lib/ticket.js';
import { msUntil } from '../lib/time.js';
import { notice } from '../lib/widgets.js';
import { heldOrders, offerButton } from './offer.js';

const shopsAPage = 10;
const resultShownMs = 7 * 86_400_000;
const endShownMs = 3_600_000;

export function offersScreen({ query }) {
  const { name = '' } = query;
  const current = Number(query.current) || 1;
  const pageLink = (page, label) => h('a.button', { href: `#/${withQuery('', { name, current: page })}` }, label);
  const nothing = name || current > 1
    ? notice(t('No more shops to show', '没有找到更多店铺'), null, h('a.button', { href: '#/' }, t('See all offers', '查看全部优惠')))
    : notice(t('Nothing on offer yet', '暂时没有优惠'), t('Vouchers appear here as soon as a shop publishes them.', '店铺发布优惠券后会显示在这里。'));
  return [hero(name), live({
    load: () => get('shop/of/name', { name, current }),
    draw: (shops) => [
      shops.length ? shelves(shops) : nothing,
      h('div.row.pager',
        current > 1 && pageLink(current - 1, t('← Previous shops', '← 上一页')),
        shops.length === shopsAPage && pageLink(current + 1, t('More shops →', '下一页 →'))),
    ],
  })];
}

export const shopScreen = ({ id }) => live({ load: () => get(`shop/${id}`), draw: (shop) => shelves([shop]) });

export const shopHeading = (shop) => h('header.shop',
  h('h2', h('a', { href: `#/shop/${shop.id}` }, shop.name)),
  h('p.muted', [shop.area, shop.address, shop.openHours].filter(Boolean).join(' · ')));

function hero(name) {
  const label = t('Find a shop', '搜索店铺');
  return h('section.hero',
    h('h1', t('Good things, ', '好东西，'), h('em', t('while they last.', '手慢无。'))),
    form((values) => go(withQuery('', values)), h('div.joined', { role: 'search' },
      input('name', { type: 'search', value: name, placeholder: label, 'aria-label': label }), submitButton(t('Search', '搜索'), 'plain'))));
}

function shelves(shops) {
  const held = heldOrders();
  return live({
    load: () => Promise.all([held, ...shops.map((shop) => get(`voucher/list/${shop.id}`))]),
    draw: ([orders, ...lists]) => shops.map((shop, i) => shelf(shop, lists[i].filter(isCurrent), orders)),
    everyMs: 8000,
    ticks: true,
  });
}

// Vouchers keep their order whatever their state, so that none moves under a finger as a sale opens.
function shelf(shop, vouchers, held) {
  const tickets = vouchers.map((voucher) => voucherTicket(voucher, { href: `#/voucher/${voucher.id}`, action: offerButton(voucher, held) }));
  return h('section.stack.shelf', shopHeading(shop), tickets.length ? h('div.tickets', tickets) : h('p.muted', t('No offers right now.', '暂无优惠。')));
}

function isCurrent(voucher) {
  const shownForMs = kindOf(voucher) === 'draw' ? resultShownMs : endShownMs;
  return stateNow(voucher) === 'ended' ? -msUntil(voucher.endTime) < shownForMs : !['stopped', 'voided'].includes(voucher.state);
}
