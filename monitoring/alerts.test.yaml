# For `promtool test rules`. A value is one minute. A check without `exp_alerts` expects none.
rule_files: [alerts.yaml]

tests:
  - name: One replica goes, and later the last
    interval: 1m
    input_series:
      - {series: 'tablee_postgres_up{instance="a"}', values: 1 stale}
      - {series: 'tablee_postgres_up{instance="b"}', values: 1x9 stale}
    alert_rule_test:
      - {alertname: TableeDown, eval_time: 11m}
      - alertname: TableeDown
        eval_time: 12m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: No replica is being scraped.}

  - name: One replica loses Postgres and Redis for a moment, and later for good
    interval: 1m
    input_series:
      - {series: 'tablee_postgres_up{instance="a"}', values: 1 0 1 0x9}
      - {series: 'tablee_postgres_up{instance="b"}', values: 1x12}
      - {series: 'tablee_redis_up{instance="a"}', values: 1 0 1 0x9}
      - {series: 'tablee_redis_up{instance="b"}', values: 1x12}
    alert_rule_test:
      - {alertname: TableePostgresUnreachable, eval_time: 1m}
      - alertname: TableePostgresUnreachable
        eval_time: 4m
        exp_alerts:
          - exp_labels: {severity: critical, instance: a}
            exp_annotations: {summary: a cannot reach Postgres.}
      - {alertname: TableeRedisUnreachable, eval_time: 7m}
      - alertname: TableeRedisUnreachable
        eval_time: 8m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations: {summary: a cannot reach Redis.}

  - name: Many illegal moves and a few unavailable, then more unavailable and one error
    interval: 1m
    input_series:
      - {series: 'tablee_commands_total{outcome="accepted"}', values: 0+50x30}
      - {series: 'tablee_commands_total{outcome="refused"}', values: 0+50x30}
      - {series: 'tablee_commands_total{outcome="unavailable"}', values: 0+4x10 47+7x19}
      - {series: 'tablee_commands_total{outcome="failed"}', values: 0x14 1x15}
    alert_rule_test:
      - {alertname: TableeCommandsUnavailable, eval_time: 10m}
      - alertname: TableeCommandsUnavailable
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: More than 5% of commands get UNAVAILABLE.}
      - {alertname: TableeCommandsFailing, eval_time: 14m}
      - alertname: TableeCommandsFailing
        eval_time: 15m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: A command has ended in an internal error.}
      - {alertname: TableeCommandsFailing, eval_time: 26m}

  - name: Clocks catch up after an outage, and later stay late
    interval: 1m
    input_series:
      - {series: tablee_overdue_clocks, values: 40 40 40 0 0 0 1x9}
    alert_rule_test:
      - {alertname: TableeClocksOverdue, eval_time: 2m}
      - alertname: TableeClocksOverdue
        eval_time: 11m
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: Games are waiting for a clock or a bot that is late.}

  - name: Just within each threshold for 20 minutes, and then just beyond
    interval: 1m
    input_series:
      - {series: 'tablee_command_seconds_bucket{le="0.5"}', values: &most 0+995x20 20885+985x19}
      - {series: 'tablee_command_seconds_bucket{le="1.0"}', values: &all 0+1000x40}
      - {series: 'tablee_command_seconds_bucket{le="+Inf"}', values: *all}
      - {series: 'tablee_fanout_delay_seconds_bucket{le="0.5"}', values: *most}
      - {series: 'tablee_fanout_delay_seconds_bucket{le="1.0"}', values: *all}
      - {series: 'tablee_fanout_delay_seconds_bucket{le="+Inf"}', values: *all}
      - series: 'tablee_event_loop_lag_seconds_bucket{instance="a", le="0.1"}'
        values: 0+920x20 19280+880x19
      - {series: 'tablee_event_loop_lag_seconds_bucket{instance="a", le="0.25"}', values: *all}
      - {series: 'tablee_event_loop_lag_seconds_bucket{instance="a", le="+Inf"}', values: *all}
    alert_rule_test:
      - {alertname: TableeCommandsSlow, eval_time: 20m}
      - alertname: TableeCommandsSlow
        eval_time: 40m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations: {summary: More than 1% of commands take over half a second.}
      - {alertname: TableeUpdatesLate, eval_time: 20m}
      - alertname: TableeUpdatesLate
        eval_time: 40m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: More than 1% of updates reach watchers over half a second late.
      - {alertname: TableeReplicaSaturated, eval_time: 20m}
      - alertname: TableeReplicaSaturated
        eval_time: 40m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations: {summary: a often keeps its work waiting for over 100 ms.}

  - name: A burst is turned away, and later a steady flow
    interval: 1m
    input_series:
      - {series: 'tablee_shed_total{kind="new_game"}', values: 0 500x9 501+1x9}
      - {series: 'tablee_shed_total{kind="mutation"}', values: 0x20}
    alert_rule_test:
      - {alertname: TableeShedding, eval_time: 7m}
      - alertname: TableeShedding
        eval_time: 17m
        exp_alerts:
          - exp_labels: {severity: warning, kind: new_game}
            exp_annotations: {summary: "Work is being turned away: new_game."}

  - name: One projection catches up, and another stops
    interval: 1m
    input_series:
      - {series: 'tablee_projection_failed{projection="statistics"}', values: 0x20}
      - {series: 'tablee_projection_failed{projection="ratings"}', values: 0 0 1x18}
      - {series: 'tablee_projection_lag_entries{projection="statistics"}', values: 9000-1000x9 0x10}
      - {series: 'tablee_projection_lag_entries{projection="ratings"}', values: 0+200x20}
    alert_rule_test:
      - {alertname: TableeProjectionFailed, eval_time: 3m}
      - alertname: TableeProjectionFailed
        eval_time: 4m
        exp_alerts:
          - exp_labels: {severity: warning, projection: ratings}
            exp_annotations: {summary: The projection ratings has stopped on an error.}
      - {alertname: TableeProjectionBehind, eval_time: 15m}
      - alertname: TableeProjectionBehind
        eval_time: 16m
        exp_alerts:
          - exp_labels: {severity: warning, projection: ratings}
            exp_annotations: {summary: "The projection ratings is over 1,000 entries behind."}

  - name: A failover loses the last moves of some games
    interval: 1m
    input_series:
      - {series: tablee_rewound_games_total, values: 0x4 12x20}
    alert_rule_test:
      - {alertname: TableeMovesLost, eval_time: 4m}
      - alertname: TableeMovesLost
        eval_time: 6m
        exp_alerts:
          - exp_labels: {severity: warning}
            exp_annotations:
              summary: The database has gone back in time, and lost acknowledged moves.
      - {alertname: TableeMovesLost, eval_time: 20m}

  - name: One machine's clock is a little out, and another's far
    interval: 1m
    input_series:
      - {series: 'tablee_clock_skew_seconds{instance="a"}', values: 0 12x9}
      - {series: 'tablee_clock_skew_seconds{instance="b"}', values: 0.4x10}
    alert_rule_test:
      - {alertname: TableeClockSkewed, eval_time: 2m}
      - alertname: TableeClockSkewed
        eval_time: 3m
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations: {summary: a and Postgres disagree on the time.}
