import { h } from '../lib/dom.js';
import { count, t } from '../lib/language.js';
import { clock, duration, moment } from '../lib/time.js';

// A short sale's few bars keep to the left, rather than filling the chart.
const leastSlots = 24;

export function salesChart({ sales, stepSeconds }) {
  if (!sales.length) return h('p.blank.muted', t('The first order starts the chart.', '有订单后这里会显示趋势。'));
  const peak = Math.max(...sales.map((step) => step.orders));
  const label = stepSeconds < 60 ? clock : moment;
  const summary = t(`At most ${count(peak)} in ${duration(stepSeconds)}`, `峰值：${duration(stepSeconds)}内 ${count(peak)} 单`);
  const bars = sales.map(({ time, orders }, i) =>
    h('rect', { x: i + 0.1, y: peak - orders, width: 0.8, height: orders }, h('title', `${label(time)} · ${count(orders)}`)));
  return h('figure.chart',
    h('figcaption.muted', summary),
    h('svg', { viewBox: `0 0 ${Math.max(sales.length, leastSlots)} ${peak}`, preserveAspectRatio: 'none', role: 'img', 'aria-label': summary }, bars),
    sales.length < leastSlots
      ? h('div.muted', [...new Set([sales[0], sales.at(-1)])].map((step) => label(step.time)).join(' – '))
      : h('div.row.between.muted', h('span', label(sales[0].time)), h('span', label(sales.at(-1).time))));
}
