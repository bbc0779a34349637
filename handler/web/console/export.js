import { getFile } from '../lib/api.js';
import { ask } from '../lib/dialog.js';
import { h } from '../lib/dom.js';
import { field, select } from '../lib/form.js';
import { t } from '../lib/language.js';
import { button } from '../lib/widgets.js';

const records = [['orders', t('Orders', '订单')], ['payments', t('Payments', '收款')], ['refunds', t('Refunds', '退款')]];

export const exportButton = (filter, chosen) => button(t('Export', '导出'), () => ask({
  title: t('Export', '导出'),
  body: [
    field(t('Records', '内容'), select('records', records, chosen),
      t('Orders follow the whole search but its order number; payments and refunds, its shop, voucher and dates.', '订单按当前条件（订单号除外）导出；收款和退款仅按店铺、优惠券和日期筛选。')),
    field(t('Format', '格式'), select('format', [['xlsx', 'Excel (.xlsx)'], ['csv', 'CSV']])),
  ],
  confirm: t('Download', '下载'),
  run: async (values) => save(await getFile(`admin/exports/${values.records}`, { ...filter, format: values.format })),
}));

// A plain link could not carry the key.
function save(file) {
  const href = URL.createObjectURL(file);
  h('a', { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
