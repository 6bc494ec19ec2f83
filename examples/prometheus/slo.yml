# Burn-rate alerts for two objectives over 30 days:
#   availability  99.9% of requests do not end in a 5xx
#   latency       99% of requests take at most 0.5 s, which must be one of the tally's `buckets`
#
# A burn rate of 1 uses up the error budget in exactly 30 days. Each alert needs a long window, so
# that enough of the budget has gone, and a short one, so that it ends soon after the fault does.
groups:
  - name: tallyring-slo
    rules:
      # The share of requests that may be bad. Change the objectives here.
      - record: slo:error_budget:ratio
        expr: vector(1 - 0.999)
        labels: { slo: availability }
      - record: slo:error_budget:ratio
        expr: vector(1 - 0.99)
        labels: { slo: latency }

      # Both outcomes are there at 0 from the start, so rate() sees the first errors too.
      - record: job:slo_errors:ratio_rate5m
        expr: |
          sum by (job) (rate(http_requests_completed_total{outcome="error"}[5m]))
            / sum by (job) (rate(http_requests_completed_total[5m]))
        labels: { slo: availability }
      - record: job:slo_errors:ratio_rate30m
        expr: |
          sum by (job) (rate(http_requests_completed_total{outcome="error"}[30m]))
            / sum by (job) (rate(http_requests_completed_total[30m]))
        labels: { slo: availability }
      - record: job:slo_errors:ratio_rate1h
        expr: |
          sum by (job) (rate(http_requests_completed_total{outcome="error"}[1h]))
            / sum by (job) (rate(http_requests_completed_total[1h]))
        labels: { slo: availability }
      - record: job:slo_errors:ratio_rate6h
        expr: |
          sum by (job) (rate(http_requests_completed_total{outcome="error"}[6h]))
            / sum by (job) (rate(http_requests_completed_total[6h]))
        labels: { slo: availability }
      - record: job:slo_errors:ratio_rate3d
        expr: |
          sum by (job) (rate(http_requests_completed_total{outcome="error"}[3d]))
            / sum by (job) (rate(http_requests_completed_total[3d]))
        labels: { slo: availability }

      # increase() cannot see the value that a series appears with. A series that a scrape of the last
      # five minutes lacked has begun since, so its whole value is its increase.
      - record: series:slo_new:scrapes5m
        expr: |
          count_over_time(http_requests_total[5m]) < on (job, instance) group_left ()
            min by (job, instance) (count_over_time(http_requests_completed_total[5m]))

      # From the classic buckets, which are exact, or else from the native histogram. Write the bound
      # between \Q and \E as the scrape has it. Prometheus 3 stores a bound of 1 as 1.0, so both match.
      # `>= 0` drops the NaN of an idle native histogram.
      - record: job:slo_slow_requests:increase5m
        expr: |
          sum by (job) (
            http_request_duration_seconds_count
              - ignoring (le) http_request_duration_seconds_bucket{le=~`\Q0.5\E(\.0)?`}
              and series:slo_new:scrapes5m
            or increase(http_request_duration_seconds_count[5m])
              - ignoring (le) increase(http_request_duration_seconds_bucket{le=~`\Q0.5\E(\.0)?`}[5m])
            or histogram_count(http_request_duration_seconds)
              * (1 - histogram_fraction(-Inf, 0.5, http_request_duration_seconds))
              and series:slo_new:scrapes5m
            or histogram_count(increase(http_request_duration_seconds[5m]))
              * (1 - histogram_fraction(-Inf, 0.5, increase(http_request_duration_seconds[5m]))) >= 0
          )
      - record: job:slo_requests:increase5m
        expr: sum by (job) (increase(http_requests_completed_total[5m]))

      # The longer windows add up the short one, so they keep what a series had before it left the scrape.
      - record: job:slo_errors:ratio_rate5m
        expr: |
          job:slo_slow_requests:increase5m / job:slo_requests:increase5m
        labels: { slo: latency }
      - record: job:slo_errors:ratio_rate30m
        expr: |
          sum_over_time(job:slo_slow_requests:increase5m[30m]) / sum_over_time(job:slo_requests:increase5m[30m])
        labels: { slo: latency }
      - record: job:slo_errors:ratio_rate1h
        expr: |
          sum_over_time(job:slo_slow_requests:increase5m[1h]) / sum_over_time(job:slo_requests:increase5m[1h])
        labels: { slo: latency }
      - record: job:slo_errors:ratio_rate6h
        expr: |
          sum_over_time(job:slo_slow_requests:increase5m[6h]) / sum_over_time(job:slo_requests:increase5m[6h])
        labels: { slo: latency }
      - record: job:slo_errors:ratio_rate3d
        expr: |
          sum_over_time(job:slo_slow_requests:increase5m[3d]) / sum_over_time(job:slo_requests:increase5m[3d])
        labels: { slo: latency }

      - alert: ErrorBudgetBurningFast
        expr: |
          job:slo_errors:ratio_rate1h > on (slo) group_left () 14.4 * slo:error_budget:ratio
            and job:slo_errors:ratio_rate5m > on (slo) group_left () 14.4 * slo:error_budget:ratio
        labels: { severity: page }
        annotations:
          summary: "{{ $labels.job }} has used 2% of its {{ $labels.slo }} budget in an hour"

      - alert: ErrorBudgetBurning
        expr: |
          job:slo_errors:ratio_rate6h > on (slo) group_left () 6 * slo:error_budget:ratio
            and job:slo_errors:ratio_rate30m > on (slo) group_left () 6 * slo:error_budget:ratio
        labels: { severity: page }
        annotations:
          summary: "{{ $labels.job }} has used 5% of its {{ $labels.slo }} budget in six hours"

      - alert: ErrorBudgetBurningSlowly
        expr: |
          job:slo_errors:ratio_rate3d > on (slo) group_left () 1 * slo:error_budget:ratio
            and job:slo_errors:ratio_rate6h > on (slo) group_left () 1 * slo:error_budget:ratio
        labels: { severity: ticket }
        annotations:
          summary: "{{ $labels.job }} has used 10% of its {{ $labels.slo }} budget in three days"
