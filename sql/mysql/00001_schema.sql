-- DDL commits at once, so every statement is safe to run again after a crash.
-- Times are UTC. Money is in minor units. Text that must match exactly is VARBINARY.

-- +goose NO TRANSACTION
-- +goose Up
CREATE TABLE IF NOT EXISTS tb_shop_type (
  id          BIGINT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY,
  name        VARCHAR(32) NOT NULL DEFAULT '',
  icon        VARCHAR(255) NOT NULL DEFAULT '',
  sort        INT UNSIGNED NOT NULL DEFAULT 0,
  create_time DATETIME(3) NOT NULL DEFAULT CURRENT_TIMESTAMP(3),
  update_time DATETIME(3) NOT NULL DEFAULT CURRENT_TIMESTAMP(3)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS tb_shop (
  id          BIGINT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY,
  name        VARCHAR(128) NOT NULL,
  type_id     BIGINT UNSIGNED NOT NULL DEFAULT 0,
  images      VARCHAR(1024) NOT NULL DEFAULT '',
  area        VARCHAR(128) NULL,
  address     VARCHAR(255) NOT NULL DEFAULT '',
  x           DOUBLE NOT NULL DEFAULT 0,
  y           DOUBLE NOT NULL DEFAULT 0,
  avg_price   BIGINT UNSIGNED NULL,
  sold        INT UNSIGNED NOT NULL DEFAULT 0,
  comments    INT UNSIGNED NOT NULL DEFAULT 0,
  score       INT UNSIGNED NOT NULL DEFAULT 0,
  open_hours  VARCHAR(32) NULL,
  create_time DATETIME(3) NOT NULL DEFAULT CURRENT_TIMESTAMP(3),
  update_time DATETIME(3) NOT NULL DEFAULT CURRENT_TIMESTAMP(3),
  KEY shop_by_type (type_id),
  KEY shop_by_place (type_id, y, x)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_general_ci;

-- IDs start clear of the small ones in logins that other programs write to Redis.
CREATE TABLE IF NOT EXISTS tb_user (
  id          BIGINT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY,
  phone       VARCHAR(16) NULL,
  password    VARCHAR(128) NULL DEFAULT '',
  nick_name   VARCHAR(32) NULL DEFAULT '',
  icon        VARCHAR(255) NULL DEFAULT '',
  external_id VARBINARY(512) NULL,
  is_test     BOOLEAN NOT NULL DEFAULT 0,
  create_time DATETIME(3) NOT NULL DEFAULT CURRENT_TIMESTAMP(3),
  update_time DATETIME(3) NOT NULL DEFAULT CURRENT_TIMESTAMP(3),
  UNIQUE KEY user_by_phone (phone),
  UNIQUE KEY user_by_external_id (external_id, is_test)
) ENGINE = InnoDB AUTO_INCREMENT = 1000000000000 DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_general_ci;

-- Every change to a voucher or its orders locks this row first and raises its revision.
CREATE TABLE IF NOT EXISTS tb_voucher (
  id                 BIGINT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY,
  shop_id            BIGINT UNSIGNED NULL,
  title              VARCHAR(255) NOT NULL,
  sub_title          VARCHAR(255) NULL,
  rules              VARCHAR(1024) NULL,
  pay_value          BIGINT UNSIGNED NOT NULL,
  actual_value       BIGINT NOT NULL,
  type               TINYINT UNSIGNED NOT NULL DEFAULT 0,
  status             TINYINT UNSIGNED NOT NULL DEFAULT 1,
  control            TINYINT UNSIGNED NOT NULL DEFAULT 0,
  per_user_limit     INT NULL,
  pay_within_seconds INT NULL,
  use_begin_time     DATETIME(3) NULL,
  use_end_time       DATETIME(3) NULL,
  redeem_shop_ids    TEXT NULL,
  is_test            BOOLEAN NOT NULL DEFAULT 0,
  publish_key        VARBINARY(128) NULL,
  revision           BIGINT NOT NULL DEFAULT 0,
  order_count        BIGINT NOT NULL DEFAULT 0,
  unpaid_count       BIGINT NOT NULL DEFAULT 0,
  paid_count         BIGINT NOT NULL DEFAULT 0,
  redeemed_count     BIGINT NOT NULL DEFAULT 0,
  cancelled_count    BIGINT NOT NULL DEFAULT 0,
  refunding_count    BIGINT NOT NULL DEFAULT 0,
  refunded_count     BIGINT NOT NULL DEFAULT 0,
  revenue            BIGINT NOT NULL DEFAULT 0,
  create_time        DATETIME(3) NOT NULL DEFAULT CURRENT_TIMESTAMP(3),
  update_time        DATETIME(3) NOT NULL DEFAULT CURRENT_TIMESTAMP(3),
  UNIQUE KEY voucher_by_shop (shop_id, publish_key)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS tb_seckill_voucher (
  voucher_id           BIGINT UNSIGNED NOT NULL PRIMARY KEY,
  stock                INT NOT NULL,
  total_stock          INT NOT NULL,
  begin_time           DATETIME(3) NOT NULL,
  end_time             DATETIME(3) NOT NULL,
  mode                 VARCHAR(8) NOT NULL DEFAULT 'rush',
  claim_within_seconds INT NOT NULL DEFAULT 0,
  waiting              BIGINT NOT NULL DEFAULT 0,
  seed_hash            VARCHAR(64) NOT NULL DEFAULT '',
  create_time          DATETIME(3) NOT NULL DEFAULT CURRENT_TIMESTAMP(3),
  update_time          DATETIME(3) NOT NULL DEFAULT CURRENT_TIMESTAMP(3),
  KEY sale_by_end_time (end_time),
  CONSTRAINT stock_not_negative CHECK (stock >= 0)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_general_ci;

-- order_by_shopper is the only index that a purchase writes at a random place.
CREATE TABLE IF NOT EXISTS tb_voucher_order (
  id              BIGINT NOT NULL PRIMARY KEY,
  user_id         BIGINT UNSIGNED NOT NULL,
  voucher_id      BIGINT UNSIGNED NOT NULL,
  pay_type        TINYINT UNSIGNED NOT NULL DEFAULT 0,
  status          TINYINT UNSIGNED NOT NULL DEFAULT 1,
  amount          BIGINT NOT NULL DEFAULT 0,
  slot            INT NULL,
  ordinal         BIGINT NOT NULL DEFAULT 0,
  idempotency_key VARBINARY(128) NOT NULL DEFAULT '',
  transaction_id  VARBINARY(128) NOT NULL DEFAULT '',
  paid_at_till    BOOLEAN NOT NULL DEFAULT 0,
  redeem_code     VARBINARY(12) NOT NULL DEFAULT '',
  redeem_key      VARBINARY(128) NOT NULL DEFAULT '',
  redeem_shop_id  BIGINT UNSIGNED NOT NULL DEFAULT 0,
  pay_deadline    DATETIME(3) NULL,
  pay_time        DATETIME(3) NULL,
  use_time        DATETIME(3) NULL,
  cancel_time     DATETIME(3) NULL,
  refund_time     DATETIME(3) NULL,
  create_time     DATETIME(3) NOT NULL DEFAULT CURRENT_TIMESTAMP(3),
  update_time     DATETIME(3) NOT NULL DEFAULT CURRENT_TIMESTAMP(3),
  UNIQUE KEY order_by_shopper (user_id, voucher_id, slot),
  KEY order_by_voucher (voucher_id, create_time),
  KEY order_by_time (create_time)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_general_ci;

-- This table and the next stand in for indexes that every purchase would pay for.
CREATE TABLE IF NOT EXISTS tb_redeem_code (
  code     VARBINARY(12) NOT NULL PRIMARY KEY,
  order_id BIGINT NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS tb_order_expiry (
  id         BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  voucher_id BIGINT UNSIGNED NOT NULL,
  order_time DATETIME(3) NOT NULL,
  orders     INT NOT NULL,
  due_time   DATETIME(3) NOT NULL,
  KEY expiry_by_due_time (due_time)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_general_ci;

-- A shopper's place in a waiting list or ticket in a draw. It has no other index, so entering costs less than buying.
CREATE TABLE IF NOT EXISTS tb_entry (
  voucher_id BIGINT UNSIGNED NOT NULL,
  user_id    BIGINT UNSIGNED NOT NULL,
  status     TINYINT UNSIGNED NOT NULL,
  position   BIGINT NOT NULL,
  order_id   BIGINT NOT NULL,
  PRIMARY KEY (voucher_id, user_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_general_ci;

-- This table and the next two hold the order in which entries are served: see model.Line.
CREATE TABLE IF NOT EXISTS tb_line (
  voucher_id BIGINT UNSIGNED NOT NULL PRIMARY KEY,
  length     BIGINT NOT NULL,
  head       BIGINT NOT NULL,
  served     BIGINT NOT NULL,
  gaps       BIGINT NOT NULL
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS tb_line_part (
  voucher_id    BIGINT UNSIGNED NOT NULL,
  last_position BIGINT NOT NULL,
  bucket        BIGINT NOT NULL,
  shoppers      VARBINARY(4000) NOT NULL,
  PRIMARY KEY (voucher_id, last_position),
  KEY part_by_bucket (voucher_id, bucket)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS tb_line_gap (
  voucher_id BIGINT UNSIGNED NOT NULL,
  node       BIGINT NOT NULL,
  gaps       BIGINT NOT NULL,
  PRIMARY KEY (voucher_id, node)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS tb_draw (
  voucher_id         BIGINT UNSIGNED NOT NULL PRIMARY KEY,
  seed               VARCHAR(64) NOT NULL,
  ticket_secret      VARCHAR(64) NOT NULL,
  announced_end_time DATETIME(3) NOT NULL,
  tickets            BIGINT NOT NULL DEFAULT 0,
  winners            BIGINT NOT NULL DEFAULT 0,
  lease_end_time     DATETIME(3) NULL,
  sort_key           VARCHAR(64) NOT NULL DEFAULT '',
  draw_time          DATETIME(3) NULL,
  claim_end_time     DATETIME(3) NULL,
  KEY draw_by_claim_end_time (claim_end_time)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS tb_payment (
  id             BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  transaction_id VARBINARY(128) NULL,
  order_id       BIGINT NOT NULL,
  voucher_id     BIGINT UNSIGNED NOT NULL,
  shop_id        BIGINT UNSIGNED NOT NULL,
  amount         BIGINT NOT NULL,
  pay_type       TINYINT UNSIGNED NOT NULL,
  outcome        VARCHAR(16) NOT NULL,
  create_time    DATETIME(3) NOT NULL,
  UNIQUE KEY payment_by_transaction (transaction_id),
  KEY payment_by_time (create_time)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS tb_refund (
  id             BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  transaction_id VARBINARY(128) NOT NULL,
  order_id       BIGINT NOT NULL,
  voucher_id     BIGINT UNSIGNED NOT NULL,
  shop_id        BIGINT UNSIGNED NOT NULL,
  amount         BIGINT NOT NULL,
  pay_type       TINYINT UNSIGNED NOT NULL,
  reason         VARCHAR(16) NOT NULL,
  create_time    DATETIME(3) NOT NULL,
  settle_time    DATETIME(3) NULL,
  KEY refund_by_order (order_id),
  KEY refund_by_time (create_time),
  KEY refund_by_settle_time (settle_time, create_time)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS tb_event (
  id          BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  action      VARCHAR(32) NOT NULL,
  actor       VARCHAR(128) NOT NULL,
  key_id      BIGINT NULL,
  shop_id     BIGINT UNSIGNED NOT NULL,
  voucher_id  BIGINT UNSIGNED NOT NULL,
  order_id    BIGINT NOT NULL,
  detail      VARCHAR(255) NOT NULL,
  create_time DATETIME(3) NOT NULL,
  by_staff    BOOLEAN NOT NULL,
  KEY event_by_order (order_id),
  KEY event_by_staff (by_staff, create_time)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_general_ci;

-- The events of one transaction, until the receiver has taken them.
CREATE TABLE IF NOT EXISTS tb_webhook (
  id          BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  events      INT NOT NULL,
  topic       VARCHAR(32) NOT NULL,
  order_id    BIGINT NOT NULL,
  attempts    INT NOT NULL,
  last_error  VARCHAR(255) NOT NULL,
  claim       VARBINARY(32) NOT NULL DEFAULT '',
  create_time DATETIME(3) NOT NULL,
  due_time    DATETIME(3) NOT NULL,
  webhooks    MEDIUMTEXT NOT NULL,
  KEY webhook_by_due_time (due_time)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_general_ci;

CREATE TABLE IF NOT EXISTS tb_staff_key (
  id          BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
  name        VARCHAR(64) NOT NULL,
  role        VARCHAR(16) NOT NULL,
  shop_id     BIGINT UNSIGNED NOT NULL,
  hash        VARBINARY(64) NOT NULL,
  create_time DATETIME(3) NOT NULL,
  revoke_time DATETIME(3) NULL,
  UNIQUE KEY staff_key_by_hash (hash)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_general_ci;
