import { h } from '../lib/dom.js';
import { t } from '../lib/language.js';

const quietZone = 4;

// qrCode draws rows of modules, in which 1 is dark.
export function qrCode(rows) {
  const size = rows.length + 2 * quietZone;
  const squares = rows.flatMap((row, y) => [...row].map((module, x) => (module === '1' ? `M${x} ${y}h1v1h-1z` : '')));
  return h('svg.qr', { viewBox: `${-quietZone} ${-quietZone} ${size} ${size}`, role: 'img', 'aria-label': t('QR code', '二维码') },
    h('path', { d: squares.join('') }));
}
