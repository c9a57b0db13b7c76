# Rules for Prometheus. docs/operations.md says what to do about each.
groups:
  - name: tablee
    rules:
      - alert: TableeDown
        expr: absent(tablee_postgres_up)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No replica is being scraped.

      - alert: TableePostgresUnreachable
        expr: min by (instance) (tablee_postgres_up) == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot reach Postgres."

      - alert: TableeCommandsUnavailable
        expr: >-
          sum(rate(tablee_commands_total{outcome="unavailable"}[2m]))
          / sum(rate(tablee_commands_total[2m])) > 0.05
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: More than 5% of commands get UNAVAILABLE.

      - alert: TableeClocksOverdue
        expr: max(tablee_overdue_clocks) > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Games are waiting for a clock or a bot that is late.

      - alert: TableeCommandsFailing
        expr: sum(increase(tablee_commands_total{outcome="failed"}[10m])) > 0
        labels: {severity: warning}
        annotations:
          summary: A command has ended in an internal error.

      - alert: TableeCommandsSlow
        expr: histogram_quantile(0.99, sum by (le) (rate(tablee_command_seconds_bucket[5m]))) > 0.5
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: More than 1% of commands take over half a second.

      - alert: TableeUpdatesLate
        expr: >-
          histogram_quantile(0.99, sum by (le) (rate(tablee_fanout_delay_seconds_bucket[5m]))) > 0.5
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: More than 1% of updates reach watchers over half a second late.

      - alert: TableeReplicaSaturated
        expr: >-
          histogram_quantile(
            0.9, sum by (instance, le) (rate(tablee_event_loop_lag_seconds_bucket[5m]))
          ) > 0.1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} often keeps its work waiting for over 100 ms."

      - alert: TableeShedding
        expr: sum by (kind) (rate(tablee_shed_total[2m])) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Work is being turned away: {{ $labels.kind }}."

      - alert: TableeRedisUnreachable
        expr: min by (instance) (tablee_redis_up) == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} cannot reach Redis."

      - alert: TableeProjectionFailed
        expr: max by (projection) (tablee_projection_failed) > 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "The projection {{ $labels.projection }} has stopped on an error."

      - alert: TableeProjectionBehind
        expr: max by (projection) (tablee_projection_lag_entries) > 1000
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "The projection {{ $labels.projection }} is over 1,000 entries behind."

      - alert: TableeMovesLost
        expr: sum(increase(tablee_rewound_games_total[10m])) > 0
        labels: {severity: warning}
        annotations:
          summary: The database has gone back in time, and lost acknowledged moves.

      - alert: TableeClockSkewed
        expr: max by (instance) (tablee_clock_skew_seconds) > 2
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} and Postgres disagree on the time."
