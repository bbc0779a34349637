# Settings for seckill. None is required: a line shows the default, or an example where there is none.
# A variable overrides its key (SECKILL_HTTP_ADDR for http_addr), and a flag overrides both.
# Keep secrets out of version control: each can come from the file that SECKILL_<KEY>_FILE names.
# docs/configuration.md is the reference.

## Network

# Use 0.0.0.0:8081 to accept other machines.
#http_addr: 127.0.0.1:8081

# Metrics and pprof, with no key: keep it private. Off until set.
#metrics_addr: 127.0.0.1:9091

# Origins whose pages may call the shopper routes.
#cors_origins: [https://shop.example.com]

# Proxies whose X-Forwarded-For is believed.
#trusted_proxies: [10.0.0.0/8]

# At this many connections, a new one takes the place of one that is idle or stalled.
#max_connections: 16384

# After SIGTERM, how long /readyz fails while requests are still served. Longer than your load balancer takes to notice.
#drain_delay: 5s

## Stores

# Without MySQL and Redis, the service keeps an SQLite database in this folder.
#data_dir: data

# Set both to run on MySQL or MariaDB and Redis, with any number of instances.
#mysql_dsn: seckill:password@tcp(127.0.0.1:3306)/seckill
#redis_addrs: [127.0.0.1:6379]

# Start although the database's settings let it lose a committed order.
#allow_unsafe_commits: false

#redis_username: seckill
#redis_password: password
#redis_db: 0

# With Sentinel, redis_addrs lists the sentinels. With Cluster, it lists some of the nodes.
#redis_sentinel_master: mymaster
#redis_sentinel_password: password
#redis_cluster: false

# TLS. A CA file is for a server whose certificate the system does not trust.
#mysql_ca_file: mysql-ca.pem
#redis_tls: false
#redis_ca_file: redis-ca.pem

## Keys and calls to other systems

# An owner key, 16 characters or more. Without one, the first start makes a key and shows it once.
#admin_key:

# Where login codes go: console, or the URL of your own sender. Without it, phone login is refused.
#sms: console

# Where order events go.
#webhook_url: https://shop.example.com/hooks/seckill

# Make each signing secret with: echo "whsec_$(openssl rand -base64 32)"
#sms_secret:
#webhook_secret:
#payment_secret:

## Sales

# The zone of times that carry no offset, and of times in answers. The default is the machine's.
#time_zone: Asia/Shanghai

# Choose these two before the first sale, and keep them.
#currency: CNY
#id_epoch: 1640995200

# A purchase is answered within this time.
#purchase_timeout: 1.5s

# debug, info, warn or error.
#log_level: info
