import { Refusal } from './api.js';
import { h, patch, uniqueKey } from './dom.js';
import { t } from './language.js';
import { now } from './site.js';
import { button, notice } from './widgets.js';

const retryMs = 3000;

// live is an element that shows draw(await load(), refresh), and meanwhile that it is loading or why it failed.
// It loads again every everyMs, and if it ticks, draws again each second. Both end when it leaves the page.
export function live({ load, draw, everyMs, ticks }) {
  const element = h('div.live', { 'data-key': uniqueKey() }, loading());
  let data, failure, timer, latest;

  function paint() {
    if (!data || (failure && !failure.passing)) return patch(element, failed(failure, refresh));
    patch(element, h('div.stack', draw(data, refresh)), failure && h('p.offline', { role: 'status' }, failure.message, ' ', t('Trying again…', '正在重试…')));
  }

  async function refresh() {
    clearTimeout(timer);
    const attempt = (latest = load());
    const [result] = await Promise.allSettled([attempt]);
    if (attempt !== latest) return;
    failure = result.reason;
    if (failure && !(failure instanceof Refusal)) throw failure;
    data = result.value ?? data;
    paint();
    schedule(failure?.passing ? Math.max(retryMs, failure.retryAfterMs || 0) : everyMs);
  }

  // The waits differ a little, so that a crowd that came at once does not keep asking at once.
  function schedule(waitMs) {
    if (!waitMs) return;
    timer = setTimeout(() => element.isConnected && (document.hidden ? schedule(1000) : refresh()), waitMs * (0.8 + 0.4 * Math.random()));
  }

  function tick() {
    if (!element.isConnected) return;
    if (data && !document.hidden) paint();
    setTimeout(tick, 1005 - (now() % 1000));
  }

  refresh();
  if (ticks) setTimeout(tick);
  return Object.assign(element, { refresh });
}

const loading = () => h('div.loading', { role: 'status', 'data-key': 'loading' }, t('Loading…', '加载中…'));

function failed(refusal, refresh) {
  return h('div', { role: 'alert', 'data-key': 'failed' }, refusal.passing
    ? notice(refusal.message, t('This page keeps trying.', '页面会自动重试。'), button(t('Try again now', '立即重试'), refresh))
    : notice(refusal.message));
}
