-- The schema of sql/mysql, which gives the reasons, in SQLite's words.

-- +goose Up
CREATE TABLE tb_shop_type (
  id          INTEGER PRIMARY KEY AUTOINCREMENT,
  name        TEXT NOT NULL DEFAULT '',
  icon        TEXT NOT NULL DEFAULT '',
  sort        INTEGER NOT NULL DEFAULT 0,
  create_time DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
  update_time DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);

CREATE TABLE tb_shop (
  id          INTEGER PRIMARY KEY AUTOINCREMENT,
  name        TEXT NOT NULL,
  type_id     INTEGER NOT NULL DEFAULT 0,
  images      TEXT NOT NULL DEFAULT '',
  area        TEXT NULL,
  address     TEXT NOT NULL DEFAULT '',
  x           REAL NOT NULL DEFAULT 0,
  y           REAL NOT NULL DEFAULT 0,
  avg_price   INTEGER NULL,
  sold        INTEGER NOT NULL DEFAULT 0,
  comments    INTEGER NOT NULL DEFAULT 0,
  score       INTEGER NOT NULL DEFAULT 0,
  open_hours  TEXT NULL,
  create_time DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
  update_time DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE INDEX shop_by_type ON tb_shop (type_id);
CREATE INDEX shop_by_place ON tb_shop (type_id, y, x);

CREATE TABLE tb_user (
  id          INTEGER PRIMARY KEY AUTOINCREMENT,
  phone       TEXT NULL,
  password    TEXT NULL DEFAULT '',
  nick_name   TEXT NULL DEFAULT '',
  icon        TEXT NULL DEFAULT '',
  external_id TEXT NULL,
  is_test     BOOLEAN NOT NULL DEFAULT 0,
  create_time DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
  update_time DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE UNIQUE INDEX user_by_phone ON tb_user (phone);
CREATE UNIQUE INDEX user_by_external_id ON tb_user (external_id, is_test);
INSERT INTO sqlite_sequence (name, seq) VALUES ('tb_user', 999999999999);

CREATE TABLE tb_voucher (
  id                 INTEGER PRIMARY KEY AUTOINCREMENT,
  shop_id            INTEGER NULL,
  title              TEXT NOT NULL,
  sub_title          TEXT NULL,
  rules              TEXT NULL,
  pay_value          INTEGER NOT NULL,
  actual_value       INTEGER NOT NULL,
  type               INTEGER NOT NULL DEFAULT 0,
  status             INTEGER NOT NULL DEFAULT 1,
  control            INTEGER NOT NULL DEFAULT 0,
  per_user_limit     INTEGER NULL,
  pay_within_seconds INTEGER NULL,
  use_begin_time     DATETIME NULL,
  use_end_time       DATETIME NULL,
  redeem_shop_ids    TEXT NULL,
  is_test            BOOLEAN NOT NULL DEFAULT 0,
  publish_key        TEXT NULL,
  revision           INTEGER NOT NULL DEFAULT 0,
  order_count        INTEGER NOT NULL DEFAULT 0,
  unpaid_count       INTEGER NOT NULL DEFAULT 0,
  paid_count         INTEGER NOT NULL DEFAULT 0,
  redeemed_count     INTEGER NOT NULL DEFAULT 0,
  cancelled_count    INTEGER NOT NULL DEFAULT 0,
  refunding_count    INTEGER NOT NULL DEFAULT 0,
  refunded_count     INTEGER NOT NULL DEFAULT 0,
  revenue            INTEGER NOT NULL DEFAULT 0,
  create_time        DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
  update_time        DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE UNIQUE INDEX voucher_by_shop ON tb_voucher (shop_id, publish_key);

CREATE TABLE tb_seckill_voucher (
  voucher_id           INTEGER NOT NULL PRIMARY KEY,
  stock                INTEGER NOT NULL,
  total_stock          INTEGER NOT NULL,
  begin_time           DATETIME NOT NULL,
  end_time             DATETIME NOT NULL,
  mode                 TEXT NOT NULL DEFAULT 'rush',
  claim_within_seconds INTEGER NOT NULL DEFAULT 0,
  waiting              INTEGER NOT NULL DEFAULT 0,
  seed_hash            TEXT NOT NULL DEFAULT '',
  create_time          DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
  update_time          DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
  CONSTRAINT stock_not_negative CHECK (stock >= 0)
);
CREATE INDEX sale_by_end_time ON tb_seckill_voucher (end_time);

CREATE TABLE tb_voucher_order (
  id              INTEGER NOT NULL PRIMARY KEY,
  user_id         INTEGER NOT NULL,
  voucher_id      INTEGER NOT NULL,
  pay_type        INTEGER NOT NULL DEFAULT 0,
  status          INTEGER NOT NULL DEFAULT 1,
  amount          INTEGER NOT NULL DEFAULT 0,
  slot            INTEGER NULL,
  ordinal         INTEGER NOT NULL DEFAULT 0,
  idempotency_key TEXT NOT NULL DEFAULT '',
  transaction_id  TEXT NOT NULL DEFAULT '',
  paid_at_till    BOOLEAN NOT NULL DEFAULT 0,
  redeem_code     TEXT NOT NULL DEFAULT '',
  redeem_key      TEXT NOT NULL DEFAULT '',
  redeem_shop_id  INTEGER NOT NULL DEFAULT 0,
  pay_deadline    DATETIME NULL,
  pay_time        DATETIME NULL,
  use_time        DATETIME NULL,
  cancel_time     DATETIME NULL,
  refund_time     DATETIME NULL,
  create_time     DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
  update_time     DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE UNIQUE INDEX order_by_shopper ON tb_voucher_order (user_id, voucher_id, slot);
CREATE INDEX order_by_voucher ON tb_voucher_order (voucher_id, create_time);
CREATE INDEX order_by_time ON tb_voucher_order (create_time);

CREATE TABLE tb_redeem_code (
  code     TEXT NOT NULL PRIMARY KEY,
  order_id INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE tb_order_expiry (
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  voucher_id INTEGER NOT NULL,
  order_time DATETIME NOT NULL,
  orders     INTEGER NOT NULL,
  due_time   DATETIME NOT NULL
);
CREATE INDEX expiry_by_due_time ON tb_order_expiry (due_time);

CREATE TABLE tb_entry (
  voucher_id INTEGER NOT NULL,
  user_id    INTEGER NOT NULL,
  status     INTEGER NOT NULL,
  position   INTEGER NOT NULL,
  order_id   INTEGER NOT NULL,
  PRIMARY KEY (voucher_id, user_id)
) WITHOUT ROWID;

CREATE TABLE tb_line (
  voucher_id INTEGER NOT NULL PRIMARY KEY,
  length     INTEGER NOT NULL,
  head       INTEGER NOT NULL,
  served     INTEGER NOT NULL,
  gaps       INTEGER NOT NULL
);

CREATE TABLE tb_line_part (
  voucher_id    INTEGER NOT NULL,
  last_position INTEGER NOT NULL,
  bucket        INTEGER NOT NULL,
  shoppers      BLOB NOT NULL,
  PRIMARY KEY (voucher_id, last_position)
);
CREATE INDEX part_by_bucket ON tb_line_part (voucher_id, bucket);

CREATE TABLE tb_line_gap (
  voucher_id INTEGER NOT NULL,
  node       INTEGER NOT NULL,
  gaps       INTEGER NOT NULL,
  PRIMARY KEY (voucher_id, node)
) WITHOUT ROWID;

CREATE TABLE tb_draw (
  voucher_id         INTEGER NOT NULL PRIMARY KEY,
  seed               TEXT NOT NULL,
  ticket_secret      TEXT NOT NULL,
  announced_end_time DATETIME NOT NULL,
  tickets            INTEGER NOT NULL DEFAULT 0,
  winners            INTEGER NOT NULL DEFAULT 0,
  lease_end_time     DATETIME NULL,
  sort_key           TEXT NOT NULL DEFAULT '',
  draw_time          DATETIME NULL,
  claim_end_time     DATETIME NULL
);
CREATE INDEX draw_by_claim_end_time ON tb_draw (claim_end_time);

CREATE TABLE tb_payment (
  id             INTEGER PRIMARY KEY AUTOINCREMENT,
  transaction_id TEXT NULL,
  order_id       INTEGER NOT NULL,
  voucher_id     INTEGER NOT NULL,
  shop_id        INTEGER NOT NULL,
  amount         INTEGER NOT NULL,
  pay_type       INTEGER NOT NULL,
  outcome        TEXT NOT NULL,
  create_time    DATETIME NOT NULL
);
CREATE UNIQUE INDEX payment_by_transaction ON tb_payment (transaction_id);
CREATE INDEX payment_by_time ON tb_payment (create_time);

CREATE TABLE tb_refund (
  id             INTEGER PRIMARY KEY AUTOINCREMENT,
  transaction_id TEXT NOT NULL,
  order_id       INTEGER NOT NULL,
  voucher_id     INTEGER NOT NULL,
  shop_id        INTEGER NOT NULL,
  amount         INTEGER NOT NULL,
  pay_type       INTEGER NOT NULL,
  reason         TEXT NOT NULL,
  create_time    DATETIME NOT NULL,
  settle_time    DATETIME NULL
);
CREATE INDEX refund_by_order ON tb_refund (order_id);
CREATE INDEX refund_by_time ON tb_refund (create_time);
CREATE INDEX refund_by_settle_time ON tb_refund (settle_time, create_time);

CREATE TABLE tb_event (
  id          INTEGER PRIMARY KEY AUTOINCREMENT,
  action      TEXT NOT NULL,
  actor       TEXT NOT NULL,
  key_id      INTEGER NULL,
  shop_id     INTEGER NOT NULL,
  voucher_id  INTEGER NOT NULL,
  order_id    INTEGER NOT NULL,
  detail      TEXT NOT NULL,
  create_time DATETIME NOT NULL,
  by_staff    BOOLEAN NOT NULL
);
CREATE INDEX event_by_order ON tb_event (order_id);
CREATE INDEX event_by_staff ON tb_event (by_staff, create_time);

CREATE TABLE tb_webhook (
  id          INTEGER PRIMARY KEY AUTOINCREMENT,
  events      INTEGER NOT NULL,
  topic       TEXT NOT NULL,
  order_id    INTEGER NOT NULL,
  attempts    INTEGER NOT NULL,
  last_error  TEXT NOT NULL,
  claim       TEXT NOT NULL DEFAULT '',
  create_time DATETIME NOT NULL,
  due_time    DATETIME NOT NULL,
  webhooks    TEXT NOT NULL
);
CREATE INDEX webhook_by_due_time ON tb_webhook (due_time);

CREATE TABLE tb_staff_key (
  id          INTEGER PRIMARY KEY AUTOINCREMENT,
  name        TEXT NOT NULL,
  role        TEXT NOT NULL,
  shop_id     INTEGER NOT NULL,
  hash        TEXT NOT NULL,
  create_time DATETIME NOT NULL,
  revoke_time DATETIME NULL
);
CREATE UNIQUE INDEX staff_key_by_hash ON tb_staff_key (hash);
