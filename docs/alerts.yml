# Alert rules for Prometheus. They expect the scrape job to be named seckill. docs/operations.md says what to do.
groups:
  - name: seckill
    rules:
      # A series appears with its first answer, which increase() alone would miss.
      - record: outcome:seckill_answers:increase2m
        expr: |
          sum by (outcome) (
            (seckill_answers_total{route!="/readyz"} unless seckill_answers_total offset 2m)
              and on (instance) (up{job="seckill"} offset 2m == 1)
            or increase(seckill_answers_total{route!="/readyz"}[2m])
          )

      - alert: SeckillDown
        expr: up{job="seckill"} == 0 or absent(up{job="seckill"})
        for: 1m
        labels: { severity: critical }
        annotations: { summary: An instance does not answer. }

      - alert: SeckillStoreFailing
        expr: sum by (store) (rate(seckill_store_errors_total[1m])) > 0.1
        for: 1m
        labels: { severity: critical }
        annotations: { summary: "Calls to the {{ $labels.store }} store are failing." }

      - alert: SeckillOutcomeUnknown
        expr: outcome:seckill_answers:increase2m{outcome="OUTCOME_UNKNOWN"} > 0
        labels: { severity: warning }
        annotations: { summary: A COMMIT went unanswered; some callers must retry to learn the result. }

      - alert: SeckillInternalErrors
        expr: outcome:seckill_answers:increase2m{outcome="INTERNAL"} > 0
        labels: { severity: warning }
        annotations: { summary: A request met a bug; the log has the details. }

      - alert: SeckillOverloaded
        expr: sum(outcome:seckill_answers:increase2m{outcome="BUSY"}) / sum(outcome:seckill_answers:increase2m) > 0.05
        for: 1m
        labels: { severity: warning }
        annotations: { summary: More than 5% of requests are refused as BUSY. }

      - alert: SeckillSlowCommits
        expr: histogram_quantile(0.9, sum by (le) (rate(seckill_batch_seconds_bucket{queue="purchases"}[2m]))) > 0.25
        for: 2m
        labels: { severity: warning }
        annotations: { summary: Batches of purchases take more than 250 ms. }

      - alert: SeckillExpiryBehind
        expr: max(seckill_lag_seconds{work="expiry"}) > 30
        for: 1m
        labels: { severity: warning }
        annotations: { summary: Unpaid orders keep their stock past their time. }

      - alert: SeckillWebhooksBehind
        expr: max(seckill_lag_seconds{work="webhooks"}) > 300
        for: 5m
        labels: { severity: warning }
        annotations: { summary: Webhooks are more than five minutes behind. }

      - alert: SeckillConnectionsNearlyFull
        expr: seckill_connections / seckill_connections_max > 0.9 or process_open_fds{job="seckill"} / process_max_fds > 0.9
        for: 1m
        labels: { severity: warning }
        annotations: { summary: An instance is near its limit on connections or open files. }
