import { h, uniqueKey } from '../lib/dom.js';
import { languageSwitch, t } from '../lib/language.js';
import { live } from '../lib/live.js';
import { outlet } from '../lib/router.js';
import { loadSite } from '../lib/site.js';
import { zoneNote } from '../lib/time.js';
import { brand } from '../lib/widgets.js';
import { accountButton } from './login.js';
import { offersScreen, shopScreen } from './offers.js';
import { orderScreen } from './order.js';
import { ordersScreen } from './orders.js';
import { resumePurchase } from './purchase.js';
import { onSessionChange } from './session.js';
import { voucherScreen } from './voucher.js';

const screens = { '': offersScreen, 'shop/:id': shopScreen, 'voucher/:id': voucherScreen, orders: ordersScreen, 'orders/:id': orderScreen };

const page = live({
  load: loadSite,
  draw: () => h('div.page', { 'data-key': uniqueKey() },
    h('header.masthead',
      brand(),
      h('nav.row', h('a', { href: '#/' }, t('Offers', '优惠')), h('a', { href: '#/orders' }, t('My orders', '我的订单'))),
      h('div.row.account', languageSwitch(), accountButton())),
    outlet(screens),
    h('footer.row.between.muted', h('span', zoneNote()), h('a', { href: 'console' }, t('Staff console', '商家后台')))),
});

document.title = t('Offers · seckill', '限时优惠 · seckill');
document.querySelector('.loading').replaceWith(page);
onSessionChange(page.refresh);
resumePurchase();
