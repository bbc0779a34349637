import { post } from '../lib/api.js';
import { h } from '../lib/dom.js';
import { count, t } from '../lib/language.js';
import { paged } from '../lib/paged.js';
import { moment } from '../lib/time.js';
import { button, notice, toast } from '../lib/widgets.js';
import { heading, table, twoLines } from './layout.js';
import { orderLink } from './orders.js';

const columns = (refresh) => [
  [t('Event', '事件'), ({ type, events, orderId }) =>
    twoLines([h('b', type), events > 1 && t(` and ${count(events - 1)} more`, ` 等 ${count(events)} 条`)], orderId && orderLink(orderId))],
  [t('Last error', '最近错误'), ({ lastError, attempts }) => twoLines(lastError, t(`Tries: ${count(attempts)}`, `已尝试 ${count(attempts)} 次`))],
  [t('Next try', '下次重试'), ({ nextTime, createTime }) => twoLines(moment(nextTime), t(`waiting since ${moment(createTime)}`, `产生于 ${moment(createTime)}`))],
  ['', ({ id }) => button(t('Send now', '立即重发'), () => replay(id).finally(refresh))],
];

export const webhooksScreen = () => [
  heading(t('Failed webhooks', '失败的回调')),
  paged({
    path: 'admin/webhooks',
    draw: (deliveries, refresh) => table(deliveries, columns(refresh)),
    empty: notice(t('No failed webhooks', '没有失败的回调'), t('Events that your receiver does not take wait here, and are tried until it does.', '接收方未确认的事件会列在这里，并持续重试。')),
    everyMs: 5000,
  }),
];

async function replay(id) {
  await post(`admin/webhooks/${id}/replay`);
  toast(t('Sending it again.', '正在重新发送。'));
}
