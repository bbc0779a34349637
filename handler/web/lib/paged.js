import { getPage } from './api.js';
import { h } from './dom.js';
import { t } from './language.js';
import { live } from './live.js';
import { button } from './widgets.js';

// paged shows a list that runs from new to old, one page at a time.
export function paged({ path, query, draw, empty, ...timing }) {
  let cursors = [];
  return live({
    ...timing,
    load: async () => ({ trail: cursors, ...(await getPage(path, { ...query, limit: 25, cursor: cursors.at(-1) })) }),
    draw({ data, nextCursor, trail }, refresh) {
      const turnTo = (next) => () => {
        cursors = next;
        return refresh();
      };
      return [
        data.length ? draw(data, refresh) : empty,
        (trail.length > 0 || nextCursor) && h('div.row.pager',
          button(t('← Newer', '← 较新'), turnTo(trail.slice(0, -1)), { disabled: !trail.length }),
          button(t('Older →', '较早 →'), turnTo([...trail, nextCursor]), { disabled: !nextCursor })),
      ];
    },
  });
}
