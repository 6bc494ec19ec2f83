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
    alert_rule_test:
      - { alertname: RouteFailing, eval_time: 3m, exp_alerts: [] }
      - alertname: RouteFailing
        eval_time: 10m
        exp_alerts:
          - exp_labels: { job: shop, method: POST, route: /checkout, severity: page }
            exp_annotations: { summary: POST /checkout fails 10% of requests }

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
              summary: "New routes are counted as (other): raise maxSeries or mend the route option"
