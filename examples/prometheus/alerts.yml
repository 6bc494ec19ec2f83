groups:
  - name: tallyring
    rules:
      # increase() cannot see the value that a series appears with. A series that a scrape of the last
      # five minutes lacked has begun since, so its whole value is its increase.
      - record: series:http_requests_new:scrapes5m
        expr: |
          count_over_time(http_requests_total[5m]) < on (job, instance) group_left ()
            min by (job, instance) (count_over_time(http_requests_completed_total[5m]))

      # A route's errors begin at 0, unless they are among its very first completions.
      - record: route:http_requests_errors:increase5m
        expr: |
          sum by (job, method, route) (
            http_requests_errors_total
              and count_over_time(http_requests_errors_total[5m]) < on (job, instance) group_left ()
                min by (job, instance) (count_over_time(http_requests_completed_total[5m]))
            or increase(http_requests_errors_total[5m])
          )
      - record: route:http_requests_successes:increase5m
        expr: |
          sum by (job, method, route) (
            http_requests_total{status_code!~"5.."} and series:http_requests_new:scrapes5m
            or increase(http_requests_total{status_code!~"5.."}[5m])
          )
      - record: route:http_requests_errors:ratio_rate5m
        expr: |
          route:http_requests_errors:increase5m / (
            route:http_requests_errors:increase5m + route:http_requests_successes:increase5m
            or route:http_requests_errors:increase5m
          )

      - alert: RouteFailing
        expr: route:http_requests_errors:ratio_rate5m > 0.05
        for: 5m
        labels: { severity: page }
        annotations:
          summary: "{{ $labels.method }} {{ $labels.route }} fails {{ $value | humanizePercentage }} of requests"

      # One burst has left the window before RouteFailing has waited its five minutes.
      - alert: RouteErrorBurst
        expr: route:http_requests_errors:increase5m > 100 and route:http_requests_errors:ratio_rate5m > 0.05
        labels: { severity: ticket }
        annotations:
          summary: "{{ $labels.method }} {{ $labels.route }} failed {{ $value | humanize }} requests in five minutes"

      # From the native histogram, or else from the classic buckets.
      - alert: RouteSlow
        expr: |
          (
            histogram_quantile(0.99, sum by (job, method, route) (
              http_request_duration_seconds and series:http_requests_new:scrapes5m
              or increase(http_request_duration_seconds[5m])
            ))
            or histogram_quantile(0.99, sum by (job, method, route, le) (
              http_request_duration_seconds_bucket and ignoring (le) series:http_requests_new:scrapes5m
              or increase(http_request_duration_seconds_bucket[5m])
            ))
          ) > 1
        for: 10m
        labels: { severity: ticket }
        annotations:
          summary: "The p99 of {{ $labels.method }} {{ $labels.route }} is over a second"

      # Sees a burst between two scrapes, which rate() averages away.
      - alert: RequestBurst
        expr: http_requests_peak_rate{window="1m"} > 5000
        labels: { severity: ticket }
        annotations:
          summary: "{{ $value }} requests arrived in one second"

      - alert: TrafficStopped
        expr: |
          sum by (job) (http_requests_rolling{window="1m"}) == 0
            and sum by (job) (http_requests_rolling{window="1h"}) > 1000
        for: 2m
        labels: { severity: page }
        annotations:
          summary: "No request in the last minute, after a busy hour"

      - alert: SeriesOverflowing
        expr: increase(tallyring_overflowed_samples_total[10m]) > 0
        labels: { severity: ticket }
        annotations:
          summary: Some requests are counted as (other)
          description: >-
            Past the limits, idle series give way, and the heaviest routes and label values keep their names.
            The rest are counted as (other). Raise the limits, or give fewer routes and label values.
