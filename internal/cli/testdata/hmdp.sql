-- A database as the Java hmdp service leaves it, with one of each oddity. Its times are as that service read them.
SET time_zone = @@global.time_zone, sql_mode = '';

CREATE TABLE tb_shop_type (
  id BIGINT UNSIGNED AUTO_INCREMENT PRIMARY KEY, name VARCHAR(32), icon VARCHAR(255), sort INT UNSIGNED,
  create_time TIMESTAMP NULL DEFAULT NOW(), update_time TIMESTAMP NULL DEFAULT NOW() ON UPDATE NOW()
) CHARSET utf8mb4 COLLATE utf8mb4_general_ci;
INSERT INTO tb_shop_type VALUES (1, '面馆', '/types/noodles.png', 1, '2022-01-01', '2022-01-01'), (2, NULL, NULL, NULL, NULL, 0);

CREATE TABLE tb_shop (
  id BIGINT UNSIGNED AUTO_INCREMENT PRIMARY KEY, name VARCHAR(128) NOT NULL, type_id BIGINT UNSIGNED NOT NULL,
  images VARCHAR(1024) NOT NULL, area VARCHAR(128), address VARCHAR(255) NOT NULL, x DOUBLE UNSIGNED NOT NULL, y DOUBLE UNSIGNED NOT NULL,
  avg_price BIGINT UNSIGNED, sold INT ZEROFILL NOT NULL, comments INT ZEROFILL NOT NULL, score INT ZEROFILL NOT NULL, open_hours VARCHAR(32),
  create_time TIMESTAMP NULL DEFAULT NOW(), update_time TIMESTAMP NULL DEFAULT NOW() ON UPDATE NOW(), KEY by_type (type_id)
) AUTO_INCREMENT 50 CHARSET utf8mb4 COLLATE utf8mb4_general_ci;
INSERT INTO tb_shop VALUES (1, '巷口拌面 🍜', 1, '', NULL, '小河路 3 号', 120.151234, 30.331234, NULL, 412, 35, 46, '9:00-21:00', '2022-01-01', '2022-01-01');

CREATE TABLE tb_user (
  id BIGINT UNSIGNED AUTO_INCREMENT PRIMARY KEY, phone VARCHAR(11) NOT NULL UNIQUE, password VARCHAR(128) DEFAULT '',
  nick_name VARCHAR(32) DEFAULT '', icon VARCHAR(255) DEFAULT '',
  create_time TIMESTAMP NOT NULL DEFAULT NOW(), update_time TIMESTAMP NOT NULL DEFAULT NOW() ON UPDATE NOW()
) CHARSET utf8mb4 COLLATE utf8mb4_general_ci;
INSERT INTO tb_user VALUES (1, '13800000001', 'salt@hash', '阿青', '/icons/1.png', '2022-01-01', '2022-01-01'), (2, '13800000002', NULL, NULL, NULL, '2022-01-01', '2022-01-01');

CREATE TABLE tb_voucher (
  id BIGINT UNSIGNED AUTO_INCREMENT PRIMARY KEY, shop_id BIGINT UNSIGNED, title VARCHAR(255) NOT NULL, sub_title VARCHAR(255), rules VARCHAR(1024),
  pay_value BIGINT UNSIGNED NOT NULL, actual_value BIGINT NOT NULL,
  type TINYINT(1) UNSIGNED NOT NULL DEFAULT 0, status TINYINT(1) UNSIGNED NOT NULL DEFAULT 1,
  create_time TIMESTAMP NOT NULL DEFAULT '2022-01-01', update_time TIMESTAMP NOT NULL DEFAULT '2022-01-01' ON UPDATE NOW()
) CHARSET utf8mb4 COLLATE utf8mb4_general_ci;
INSERT INTO tb_voucher (id, shop_id, title, pay_value, actual_value, type, status) VALUES
  (1, 1, 'Ordinary', 4500, 5000, 0, 1), (2, 1, 'On sale', 8000, 10000, 1, 1), (3, 1, 'Oversold', 100, 1000, 1, 1),
  (4, 1, 'No window', 100, 1000, 1, 1), (5, NULL, 'No stock, expired', 100, 1000, 1, 3), (6, 1, 'Published with no type', 100, 1000, 0, 1);

CREATE TABLE tb_seckill_voucher (
  voucher_id BIGINT UNSIGNED PRIMARY KEY, stock INT NOT NULL, create_time TIMESTAMP NOT NULL DEFAULT '2022-01-01',
  begin_time TIMESTAMP NOT NULL DEFAULT 0, end_time TIMESTAMP NOT NULL DEFAULT 0, update_time TIMESTAMP NOT NULL DEFAULT '2022-01-01' ON UPDATE NOW()
) CHARSET utf8mb4 COLLATE utf8mb4_general_ci;
INSERT INTO tb_seckill_voucher (voucher_id, stock, begin_time, end_time) VALUES
  (2, 100, '2022-07-01 10:00', '2037-12-01 10:00'), (3, -2, '2022-07-01 10:00', '2037-12-01 10:00'), (4, 5, 0, 0),
  (6, 5, '2022-03-13 03:30', '2022-11-06 01:30'), (8, 5, '2022-07-01 10:00', '2037-12-01 10:00');

CREATE TABLE tb_voucher_order (
  id BIGINT PRIMARY KEY, user_id BIGINT UNSIGNED NOT NULL, voucher_id BIGINT UNSIGNED NOT NULL,
  pay_type TINYINT(1) UNSIGNED NOT NULL DEFAULT 1, status TINYINT(1) UNSIGNED NOT NULL DEFAULT 1,
  create_time TIMESTAMP NOT NULL DEFAULT NOW(), pay_time TIMESTAMP NULL, use_time TIMESTAMP NULL, refund_time TIMESTAMP NULL,
  update_time TIMESTAMP NOT NULL DEFAULT '2022-07-03' ON UPDATE NOW()
) CHARSET utf8mb4 COLLATE utf8mb4_general_ci;
INSERT INTO tb_voucher_order (id, user_id, voucher_id, status, create_time, pay_time) VALUES
  (201, 1, 2, 4, '2022-07-01 10:00', NULL), (202, 1, 2, 1, '2022-07-01 10:05', NULL), (203, 1, 2, 1, '2022-07-01 10:05', NULL),
  (204, 2, 2, 2, '2022-07-01 10:01', '2022-07-01 10:30'), (205, 3, 2, 3, '2022-07-01 10:06', '2022-07-01 10:30'),
  (206, 4, 2, 5, '2022-07-01 10:07', 0), (207, 5, 2, 6, '2022-07-01 10:08', '2022-07-01 10:30'),
  (301, 1, 3, 1, 0, NULL), (302, 2, 3, 1, '2022-07-01 10:00', NULL),
  (101, 1, 1, 2, '2022-07-01 10:00', NULL), (102, 1, 1, 2, '2022-07-01 10:00', NULL),
  (901, 1, 9, 2, '2022-07-01 10:00', NULL), (902, 1, 9, 5, '2022-07-01 10:00', NULL);

CREATE TABLE tb_blog (id BIGINT AUTO_INCREMENT PRIMARY KEY, shop_id BIGINT, user_id BIGINT UNSIGNED, title VARCHAR(255), create_time TIMESTAMP NOT NULL DEFAULT 0) CHARSET utf8mb4;
INSERT INTO tb_blog VALUES (1, 1, 1, '好吃', '2022-01-01'), (2, 49, 2, '关门了', 0);
