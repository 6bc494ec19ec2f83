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

      - record: job:slo_errors:ratio_rate5m
        expr: |
          1 - (
            sum by (job) (rate(http_requests_total{status_code!~"5.."}[5m]))
              or 0 * sum by (job) (rate(http_requests_total[5m]))
          ) / sum by (job) (rate(http_requests_total[5m]))
        labels: { slo: availability }
      - record: job:slo_errors:ratio_rate30m
        expr: |
          1 - (
            sum by (job) (rate(http_requests_total{status_code!~"5.."}[30m]))
              or 0 * sum by (job) (rate(http_requests_total[30m]))
          ) / sum by (job) (rate(http_requests_total[30m]))
        labels: { slo: availability }
      - record: job:slo_errors:ratio_rate1h
        expr: |
          1 - (
            sum by (job) (rate(http_requests_total{status_code!~"5.."}[1h]))
              or 0 * sum by (job) (rate(http_requests_total[1h]))
          ) / sum by (job) (rate(http_requests_total[1h]))
        labels: { slo: availability }
      - record: job:slo_errors:ratio_rate6h
        expr: |
          1 - (
            sum by (job) (rate(http_requests_total{status_code!~"5.."}[6h]))
              or 0 * sum by (job) (rate(http_requests_total[6h]))
          ) / sum by (job) (rate(http_requests_total[6h]))
        labels: { slo: availability }
      - record: job:slo_errors:ratio_rate3d
        expr: |
          1 - (
            sum by (job) (rate(http_requests_total{status_code!~"5.."}[3d]))
              or 0 * sum by (job) (rate(http_requests_total[3d]))
          ) / sum by (job) (rate(http_requests_total[3d]))
        labels: { slo: availability }

      # From the classic buckets, which are exact, or else from the native histogram. Write the bound
      # between \Q and \E as the scrape has it. Prometheus 3 stores a bound of 1 as 1.0, so both match.
      - record: job:slo_errors:ratio_rate5m
        expr: |
          1 - (
            sum by (job) (rate(http_request_duration_seconds_bucket{le=~`\Q0.5\E(\.0)?`}[5m]))
              / sum by (job) (rate(http_request_duration_seconds_count[5m]))
            or histogram_fraction(-Inf, 0.5, sum by (job) (rate(http_request_duration_seconds[5m])))
          )
        labels: { slo: latency }
      - record: job:slo_errors:ratio_rate30m
        expr: |
          1 - (
            sum by (job) (rate(http_request_duration_seconds_bucket{le=~`\Q0.5\E(\.0)?`}[30m]))
              / sum by (job) (rate(http_request_duration_seconds_count[30m]))
            or histogram_fraction(-Inf, 0.5, sum by (job) (rate(http_request_duration_seconds[30m])))
          )
        labels: { slo: latency }
      - record: job:slo_errors:ratio_rate1h
        expr: |
          1 - (
            sum by (job) (rate(http_request_duration_seconds_bucket{le=~`\Q0.5\E(\.0)?`}[1h]))
              / sum by (job) (rate(http_request_duration_seconds_count[1h]))
            or histogram_fraction(-Inf, 0.5, sum by (job) (rate(http_request_duration_seconds[1h])))
          )
        labels: { slo: latency }
      - record: job:slo_errors:ratio_rate6h
        expr: |
          1 - (
            sum by (job) (rate(http_request_duration_seconds_bucket{le=~`\Q0.5\E(\.0)?`}[6h]))
              / sum by (job) (rate(http_request_duration_seconds_count[6h]))
            or histogram_fraction(-Inf, 0.5, sum by (job) (rate(http_request_duration_seconds[6h])))
          )
        labels: { slo: latency }
      - record: job:slo_errors:ratio_rate3d
        expr: |
          1 - (
            sum by (job) (rate(http_request_duration_seconds_bucket{le=~`\Q0.5\E(\.0)?`}[3d]))
              / sum by (job) (rate(http_request_duration_seconds_count[3d]))
            or histogram_fraction(-Inf, 0.5, sum by (job) (rate(http_request_duration_seconds[3d])))
          )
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
