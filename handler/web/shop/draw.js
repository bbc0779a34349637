import { h } from '../lib/dom.js';
import { count, t } from '../lib/language.js';
import { moment } from '../lib/time.js';
import { facts } from '../lib/widgets.js';

const stages = { open: t('Taking entries', '报名中'), drawing: t('Being drawn', '开奖中'), drawn: t('Drawn', '已开奖') };

// drawPanel shows what anyone needs to check that a draw was fair.
export function drawPanel(draw) {
  const closedEarly = Date.parse(draw.announcedEndTime) > Date.parse(draw.endTime);
  return h('section.card.stack', { 'data-key': 'draw' },
    h('h2', t('A draw that you can check', '可验证的抽签')),
    h('p.muted', t(
      'The hash of a secret seed is published before anyone enters. After the draw the seed is too, and anyone can work out the same order from it and the tickets.',
      '随机种子的哈希在报名前公布。开奖后公开种子，任何人都能用它和全部签号算出同样的顺序。')),
    facts([
      [t('Stage', '状态'), stages[draw.state]],
      [t('Tickets', '参与人数'), count(draw.tickets)],
      [t('Winners', '中签人数'), draw.winners && count(draw.winners)],
      [t('Closed early', '提前截止'), closedEarly && t(`Announced for ${moment(draw.announcedEndTime)}`, `原定 ${moment(draw.announcedEndTime)}`)],
      [t('Seed’s hash', '种子哈希'), h('code', draw.seedHash)],
      [t('Seed', '种子'), draw.seed && h('code', draw.seed)],
      [t('Check it', '验证'), draw.seed && h('code', `seckill verify --draw ${new URL(`voucher/${draw.voucherId}/draw`, location.href)}`)],
    ]));
}
