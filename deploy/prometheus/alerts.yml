# For a scrape job named lorepool. docs/troubleshooting.md has the action for each.
groups:
  - name: lorepool
    rules:
      - alert: LorepoolDown
        expr: up{job="lorepool"} == 0
        for: 2m
        labels: { severity: critical }
        annotations: { summary: '{{ $labels.instance }} does not answer.' }

      - alert: LorepoolNotReady
        expr: lorepool_ready == 0
        for: 5m
        labels: { severity: critical }
        annotations: { summary: '{{ $labels.instance }} is waiting for its {{ $labels.part }}.' }

      - alert: LorepoolDiskFull
        expr: max(lorepool_disk_full) == 1
        labels: { severity: critical }
        annotations: { summary: "The database's disk is full, so changes are refused." }

      # Every copy reports the same backlog, so these take the maximum and not the sum.
      - alert: LorepoolWritesWait
        expr: max by (topic) (lorepool_backlog_oldest_seconds{topic=~"commit|propose|vote"}) > 60
        for: 2m
        labels: { severity: critical }
        annotations: { summary: 'A job on {{ $labels.topic }} has waited {{ $value | humanizeDuration }}.' }

      - alert: LorepoolBacklogStuck
        expr: >-
          max by (topic) (lorepool_backlog_oldest_seconds) > 600
          unless on (topic) sum by (topic) (increase(lorepool_jobs_total{outcome="done"}[10m])) > 0
        for: 5m
        labels: { severity: warning }
        annotations: { summary: 'Jobs wait on {{ $labels.topic }}, and none was finished in 10 minutes.' }

      - alert: LorepoolDeadLetters
        expr: max by (topic) (lorepool_dead_letters) > 0
        labels: { severity: warning }
        annotations:
          { summary: 'Given up on {{ $labels.topic }}: {{ $value }}. Run lorepool --admin doctor.' }

      - alert: LorepoolRequestsFail
        expr: >-
          sum(rate(lorepool_requests_total{outcome=~"internal|unavailable"}[5m]))
          / sum(rate(lorepool_requests_total[5m])) > 0.05
        for: 5m
        labels: { severity: warning }
        annotations: { summary: '{{ $value | humanizePercentage }} of requests fail.' }

      - alert: LorepoolRecallSlow
        expr: >-
          histogram_quantile(0.95,
          sum by (le) (rate(lorepool_request_duration_seconds_bucket{operation="recall"}[10m]))) > 1
        for: 15m
        labels: { severity: warning }
        annotations: { summary: 'One recall in 20 takes over {{ $value | humanizeDuration }}.' }
