# promtool test rules alerts.test.yml
rule_files: [alerts.yml]

tests:
  - interval: 1m
    input_series:
      - series: http_requests_total{job="shop", method="POST", route="/checkout", status_code="200"}
        values: 0+90x20
      - series: http_requests_total{job="shop", method="POST", route="/checkout", status_code="503"}
        values: 0+10x20
      - series: http_requests_total{job="shop", method="GET", route="/", status_code="200"}
        values: 0+990x20
      - series: http_requests_total{job="shop", method="GET", route="/", status_code="500"}
        values: 0+10x20
      - series: http_requests_errors_total{job="shop", method="POST", route="/checkout"}
        values: 0+10x20
      - series: http_requests_errors_total{job="shop", method="GET", route="/"}
        values: 0+10x20
    alert_rule_test:
      - { alertname: RouteErrorBurst, eval_time: 10m, exp_alerts: [] }
      - { alertname: RouteFailing, eval_time: 3m, exp_alerts: [] }
      - alertname: RouteFailing
        eval_time: 10m
        exp_alerts:
          - exp_labels: { job: shop, method: POST, route: /checkout, severity: page }
            exp_annotations: { summary: POST /checkout fails 10% of requests }

  # In the second minute, /known has its first errors, and /new and /busy their first completions.
  - interval: 1m
    input_series:
      - series: http_requests_completed_total{job="shop", outcome="error"}
        values: 0 0 4200x10
      - series: http_requests_errors_total{job="shop", method="GET", route="/known"}
        values: 0 0 2000x10
      - series: http_requests_errors_total{job="shop", method="GET", route="/new"}
        values: _ _ 2000x10
      - series: http_requests_errors_total{job="shop", method="GET", route="/busy"}
        values: _ _ 200x10
      - series: http_requests_total{job="shop", method="GET", route="/busy", status_code="200"}
        values: _ _ 100000x10
    alert_rule_test:
      - alertname: RouteErrorBurst
        eval_time: 2m
        exp_alerts:
          - exp_labels: { job: shop, method: GET, route: /known, severity: ticket }
            exp_annotations: { summary: GET /known failed 2k requests in five minutes }
          - exp_labels: { job: shop, method: GET, route: /new, severity: ticket }
            exp_annotations: { summary: GET /new failed 2k requests in five minutes }
      - { alertname: RouteErrorBurst, eval_time: 8m, exp_alerts: [] }

  # Old errors are no burst when a target is first scraped, is back, or has a new fixed label.
  - interval: 1m
    input_series:
      - series: http_requests_completed_total{job="shop", outcome="error", version="1"}
        values: _ 2000 2000 stale _x6 2000x4 stale
      - series: http_requests_errors_total{job="shop", method="GET", route="/", version="1"}
        values: _ 2000 2000 stale _x6 2000x4 stale
      - series: http_requests_completed_total{job="shop", outcome="error", version="2"}
        values: _x15 2000x6
      - series: http_requests_errors_total{job="shop", method="GET", route="/", version="2"}
        values: _x15 2000x6
    promql_expr_test:
      - expr: max_over_time(route:http_requests_errors:increase5m[1h])
        eval_time: 21m
        exp_samples: [{ labels: '{job="shop", method="GET", route="/"}', value: 0 }]

  - interval: 1m
    input_series:
      - series: http_request_duration_seconds_bucket{job="shop", method="GET", route="/search", le="1"}
        values: 0+90x20
      - series: http_request_duration_seconds_bucket{job="shop", method="GET", route="/search", le="2.5"}
        values: 0+100x20
      - series: http_request_duration_seconds_bucket{job="shop", method="GET", route="/search", le="+Inf"}
        values: 0+100x20
      - series: http_request_duration_seconds_bucket{job="shop", method="GET", route="/", le="1"}
        values: 0+100x20
      - series: http_request_duration_seconds_bucket{job="shop", method="GET", route="/", le="+Inf"}
        values: 0+100x20
    alert_rule_test:
      - alertname: RouteSlow
        eval_time: 15m
        exp_alerts:
          - exp_labels: { job: shop, method: GET, route: /search, severity: ticket }
            exp_annotations: { summary: The p99 of GET /search is over a second }

  - interval: 1m
    input_series:
      - series: http_requests_peak_rate{job="shop", window="1m"}
        values: 40 7200 40
      - series: http_requests_rolling{job="shop", window="1m"}
        values: 900 9000 900 0 0 0 0
      - series: http_requests_rolling{job="shop", window="1h"}
        values: 50000x6
      - series: tallyring_overflowed_samples_total{job="shop"}
        values: 0 0 0 0 12 12 12
    alert_rule_test:
      - alertname: RequestBurst
        eval_time: 1m
        exp_alerts:
          - exp_labels: { job: shop, window: 1m, severity: ticket }
            exp_annotations: { summary: 7200 requests arrived in one second }
      - { alertname: RequestBurst, eval_time: 2m, exp_alerts: [] }
      - { alertname: TrafficStopped, eval_time: 4m, exp_alerts: [] }
      - alertname: TrafficStopped
        eval_time: 5m
        exp_alerts:
          - exp_labels: { job: shop, severity: page }
            exp_annotations: { summary: "No request in the last minute, after a busy hour" }
      - { alertname: SeriesOverflowing, eval_time: 3m, exp_alerts: [] }
      - alertname: SeriesOverflowing
        eval_time: 5m
        exp_alerts:
          - exp_labels: { job: shop, severity: ticket }
            exp_annotations:
              summary: Some requests are counted as (other)
              description: >-
                Past the limits, idle series give way, and the heaviest routes and label values keep their names.
                The rest are counted as (other). Raise the limits, or give fewer routes and label values.
