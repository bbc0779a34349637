rule_files: [../../../docs/alerts.yml]
evaluation_interval: 1m
tests:
  - name: a healthy sale that sells out, and an instance that drains, raise nothing
    interval: 1m
    input_series:
      - { series: 'up{job="seckill",instance="a"}', values: 1x10 }
      - { series: 'seckill_answers_total{instance="a",route="/buy",outcome="SOLD_OUT"}', values: 0+9000x10 }
      - { series: 'seckill_answers_total{instance="a",route="/buy",outcome="BUSY"}', values: 0+10x10 }
      - { series: 'seckill_answers_total{instance="a",route="/buy",outcome="OUTCOME_UNKNOWN"}', values: 4x10 }
      - { series: 'seckill_answers_total{instance="a",route="/readyz",outcome="UNAVAILABLE"}', values: 0+9x10 }
      - { series: 'seckill_store_errors_total{instance="a",store="redis"}', values: 3x10 }
      - { series: 'seckill_lag_seconds{instance="a",work="expiry"}', values: 1x10 }
    promql_expr_test:
      - { expr: ALERTS, eval_time: 1m, exp_samples: [] }
      - { expr: ALERTS, eval_time: 10m, exp_samples: [] }

  - name: every rule fires on its fault, also on a series that has just appeared
    interval: 1m
    input_series:
      - { series: 'up{job="seckill",instance="a"}', values: 1x10 }
      - { series: 'up{job="seckill",instance="b"}', values: 0x10 }
      - { series: 'seckill_store_errors_total{instance="a",store="database"}', values: 0+60x10 }
      - { series: 'seckill_answers_total{instance="a",route="/buy",outcome="OK"}', values: 0+100x10 }
      - { series: 'seckill_answers_total{instance="a",route="/buy",outcome="BUSY"}', values: 0+100x10 }
      - { series: 'seckill_answers_total{instance="a",route="/buy",outcome="OUTCOME_UNKNOWN"}', values: _x9 7 7 }
      - { series: 'seckill_answers_total{instance="a",route="/buy",outcome="INTERNAL"}', values: 1+1x10 }
      - { series: 'seckill_batch_seconds_bucket{instance="a",queue="purchases",le="0.25"}', values: 0x10 }
      - { series: 'seckill_batch_seconds_bucket{instance="a",queue="purchases",le="1"}', values: 0+60x10 }
      - { series: 'seckill_batch_seconds_bucket{instance="a",queue="purchases",le="+Inf"}', values: 0+60x10 }
      - { series: 'seckill_lag_seconds{instance="a",work="expiry"}', values: 60x10 }
      - { series: 'seckill_lag_seconds{instance="a",work="webhooks"}', values: 600x10 }
      - { series: 'seckill_connections{instance="a"}', values: 99x10 }
      - { series: 'seckill_connections_max{instance="a"}', values: 100x10 }
    promql_expr_test:
      - expr: count(count by (alertname) (ALERTS{alertstate="firing"}))
        eval_time: 10m
        exp_samples: [{ labels: "{}", value: 9 }]
