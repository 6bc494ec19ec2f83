# promtool test rules slo.test.yml
rule_files: [slo.yml]
evaluation_interval: 5m

tests:
  # Two good hours, half an hour in which 10% fail, then good again. "quiet" never fails.
  - interval: 1m
    input_series:
      - series: http_requests_completed_total{job="shop", outcome="success"}
        values: 0+1000x120 120900+900x29 148000+1000x60
      - series: http_requests_completed_total{job="shop", outcome="error"}
        values: 0x120 100+100x29 3000x60
      - series: http_requests_completed_total{job="quiet", outcome="success"}
        values: 0+1000x210
      - series: http_requests_completed_total{job="quiet", outcome="error"}
        values: 0x210
    alert_rule_test:
      # The short window is over the threshold, and the long one is not yet.
      - { alertname: ErrorBudgetBurningFast, eval_time: 125m, exp_alerts: [] }
      - alertname: ErrorBudgetBurningFast
        eval_time: 130m
        exp_alerts:
          - exp_labels: { job: shop, slo: availability, severity: page }
            exp_annotations: { summary: shop has used 2% of its availability budget in an hour }
      # The long window is still over it, and the short one has recovered.
      - { alertname: ErrorBudgetBurningFast, eval_time: 160m, exp_alerts: [] }

  # No request has ever succeeded.
  - interval: 1m
    input_series:
      - series: http_requests_completed_total{job="shop", outcome="success"}
        values: 0x10
      - series: http_requests_completed_total{job="shop", outcome="error"}
        values: 0+1000x10
    alert_rule_test:
      - alertname: ErrorBudgetBurningFast
        eval_time: 5m
        exp_alerts:
          - exp_labels: { job: shop, slo: availability, severity: page }
            exp_annotations: { summary: shop has used 2% of its availability budget in an hour }

  # 8% are slow, a burn rate of 8. 0.2% fail, a burn rate of 2.
  - interval: 1m
    input_series:
      - series: http_request_duration_seconds_bucket{job="shop", le="0.5"}
        values: 0+920x420
      - series: http_request_duration_seconds_count{job="shop"}
        values: 0+1000x420
      - series: http_requests_completed_total{job="shop", outcome="success"}
        values: 0+998x420
      - series: http_requests_completed_total{job="shop", outcome="error"}
        values: 0+2x420
    alert_rule_test:
      - { alertname: ErrorBudgetBurningFast, eval_time: 7h, exp_alerts: [] }
      - alertname: ErrorBudgetBurning
        eval_time: 7h
        exp_alerts:
          - exp_labels: { job: shop, slo: latency, severity: page }
            exp_annotations: { summary: shop has used 5% of its latency budget in six hours }
      - alertname: ErrorBudgetBurningSlowly
        eval_time: 7h
        exp_alerts:
          - exp_labels: { job: shop, slo: latency, severity: ticket }
            exp_annotations: { summary: shop has used 10% of its latency budget in three days }
          - exp_labels: { job: shop, slo: availability, severity: ticket }
            exp_annotations: { summary: shop has used 10% of its availability budget in three days }

  # After a good hour, the first 2,000 errors fall between two scrapes. They are timeouts, so slow too.
  - interval: 1m
    input_series:
      - series: http_requests_completed_total{job="shop", outcome="success"}
        values: 0+100x90
      - series: http_requests_completed_total{job="shop", outcome="error"}
        values: 0x62 2000x27
      - series: http_requests_total{job="shop", status_code="504"}
        values: _x63 2000x7 stale
      - series: http_request_duration_seconds_count{job="shop", status_code="504"}
        values: _x63 2000x7 stale
      - series: http_request_duration_seconds_bucket{job="shop", status_code="504", le="0.5"}
        values: _x63 0x7 stale
    alert_rule_test:
      - { alertname: ErrorBudgetBurningFast, eval_time: 60m, exp_alerts: [] }
      - alertname: ErrorBudgetBurningFast
        eval_time: 65m
        exp_alerts:
          - exp_labels: { job: shop, slo: availability, severity: page }
            exp_annotations: { summary: shop has used 2% of its availability budget in an hour }
          - exp_labels: { job: shop, slo: latency, severity: page }
            exp_annotations: { summary: shop has used 2% of its latency budget in an hour }
      - { alertname: ErrorBudgetBurningFast, eval_time: 70m, exp_alerts: [] }
      # The series has left the scrape, and the longer windows still have its requests.
      - alertname: ErrorBudgetBurning
        eval_time: 85m
        exp_alerts:
          - exp_labels: { job: shop, slo: availability, severity: page }
            exp_annotations: { summary: shop has used 5% of its availability budget in six hours }
          - exp_labels: { job: shop, slo: latency, severity: page }
            exp_annotations: { summary: shop has used 5% of its latency budget in six hours }

  # A fleet's old slow requests are no burst when it is first scraped, or has a new fixed label.
  - interval: 1m
    input_series:
      - series: http_requests_completed_total{job="shop", version="1", outcome="success"}
        values: _x4 2000x9 stale
      - series: http_requests_total{job="shop", version="1"}
        values: _x4 2000x9 stale
      - series: http_request_duration_seconds_count{job="shop", version="1"}
        values: _x4 2000x9 stale
      - series: http_request_duration_seconds_bucket{job="shop", version="1", le="0.5"}
        values: _x4 0x9 stale
      - series: http_requests_completed_total{job="shop", version="2", outcome="success"}
        values: _x14 2000x9
      - series: http_requests_total{job="shop", version="2"}
        values: _x14 2000x9
      - series: http_request_duration_seconds_count{job="shop", version="2"}
        values: _x14 2000x9
      - series: http_request_duration_seconds_bucket{job="shop", version="2", le="0.5"}
        values: _x14 0x9
    promql_expr_test:
      - expr: max_over_time(job:slo_slow_requests:increase5m[1h])
        eval_time: 20m
        exp_samples: [{ labels: '{job="shop"}', value: 0 }]
