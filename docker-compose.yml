# The service on MySQL 8.4 and Redis: `docker compose up`. Put further SECKILL_* settings in a file named .env.
name: seckill

services:
  seckill:
    build: .
    restart: unless-stopped
    ports:
      - 127.0.0.1:${HTTP_PORT:-8081}:8081
    env_file:
      - path: .env
        required: false
    environment:
      SECKILL_HTTP_ADDR: ":8081"
      SECKILL_MYSQL_DSN_FILE: /secrets/mysql_dsn
      SECKILL_REDIS_ADDRS: redis:6379
      SECKILL_REDIS_PASSWORD_FILE: /secrets/redis_password
      SECKILL_TIME_ZONE: ${SECKILL_TIME_ZONE:-none}
      SECKILL_SMS: ${SECKILL_SMS:-}
    volumes:
      - secrets:/secrets:ro
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 30s
    depends_on: # the service's own health check is in the Dockerfile
      mysql: { condition: service_healthy }
      redis: { condition: service_healthy }

  mysql:
    image: mysql:8.4
    restart: unless-stopped
    command:
      - --innodb-buffer-pool-size=${MYSQL_BUFFER_POOL:-1G}
      - --innodb-redo-log-capacity=1G
      - --innodb-flush-log-at-trx-commit=1
      - --sync-binlog=1
      - --binlog-expire-logs-seconds=604800
      - --max-connections=500
      - --mysqlx=off
    environment:
      MYSQL_DATABASE: seckill
      MYSQL_USER: seckill
      MYSQL_PASSWORD_FILE: /secrets/mysql_password
      MYSQL_ROOT_PASSWORD_FILE: /secrets/mysql_root_password
      MYSQL_ROOT_HOST: localhost
    volumes:
      - mysql:/var/lib/mysql
      - secrets:/secrets:ro
    healthcheck:
      # Over TCP, which the image's temporary first-start server does not offer.
      test: MYSQL_PWD=$$(cat /secrets/mysql_password) mysql --host=127.0.0.1 --user=seckill --execute='SELECT 1' seckill
      interval: 5s
      timeout: 5s
      start_period: 3m
    stop_grace_period: 1m
    depends_on:
      secrets: { condition: service_completed_successfully }

  redis:
    image: redis:7-alpine
    restart: unless-stopped
    command: [redis-server, /secrets/redis.conf, --appendonly, "yes"]
    volumes:
      - redis:/data
      - secrets:/secrets:ro
    healthcheck:
      test: REDISCLI_AUTH=$$(cat /secrets/redis_password) redis-cli ping | grep -q PONG
      interval: 5s
      timeout: 3s
      start_period: 1m
    depends_on:
      secrets: { condition: service_completed_successfully }

  # Runs once before the others, and makes the passwords on the first start.
  secrets:
    image: alpine:3.22
    command: [sh, /generate-secrets, /secrets]
    network_mode: none
    volumes:
      - ./scripts/generate-secrets:/generate-secrets:ro,z
      - secrets:/secrets

volumes:
  mysql:
  redis:
  secrets:
