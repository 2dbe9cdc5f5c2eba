# For `promtool test rules`. Each alert is quiet at one time, and fires at a later one.
rule_files: [../../../deploy/helm/lodewright/files/alerts.yaml]
tests:
  - name: a service with no replica left
    interval: 1m
    input_series:
      - { series: 'process_start_time_seconds{job="lodewright",service="gateway"}', values: 1x30 }
      - { series: 'process_start_time_seconds{job="lodewright",service="agent-orchestrator"}', values: 1x30 }
      - { series: 'process_start_time_seconds{job="lodewright",service="prompt-vote"}', values: 1x30 }
      - { series: 'process_start_time_seconds{job="lodewright",service="memory"}', values: 1x5 stale }
    alert_rule_test:
      - { alertname: LodewrightServiceDown, eval_time: 7m }
      - alertname: LodewrightServiceDown
        eval_time: 9m
        exp_alerts:
          - exp_labels: { job: lodewright, service: memory, severity: critical }
            exp_annotations:
              summary: No replica of memory answers. Read its log.
  - name: a service of which no replica is ready
    interval: 1m
    input_series:
      - { series: 'lodewright_ready{job="lodewright",service="memory",pod="a"}', values: 0x30 }
      - { series: 'lodewright_ready{job="lodewright",service="memory",pod="b"}', values: 1x5 0x25 }
    alert_rule_test:
      - { alertname: LodewrightNotReady, eval_time: 7m }
      - alertname: LodewrightNotReady
        eval_time: 9m
        exp_alerts:
          - exp_labels: { service: memory, severity: critical }
            exp_annotations:
              summary: No replica of memory is ready. Its /readyz says whether it waits for NATS or Postgres.
  - name: a server with no connector, beside one with a link
    interval: 1m
    input_series:
      - { series: 'lodewright_runs_queued{job="lodewright",server="a"}', values: 0x30 }
      - { series: 'lodewright_runs_queued{job="lodewright",server="b"}', values: 0x30 }
      - { series: 'lodewright_connector_link_up{job="lodewright",server="b",link="rcon"}', values: 1x30 }
    alert_rule_test:
      - { alertname: LodewrightServerUnreachable, eval_time: 4m }
      - alertname: LodewrightServerUnreachable
        eval_time: 6m
        exp_alerts:
          - exp_labels: { server: a, severity: warning }
            exp_annotations:
              summary: No connector has RCON to a. GET /v1/servers says why.
  - name: a bot alone whose world is closed
    interval: 1m
    input_series:
      - { series: 'lodewright_runs_queued{job="lodewright",server="a"}', values: 0x30 }
      - { series: 'lodewright_connector_link_up{job="lodewright",server="a",link="bot"}', values: 0x30 }
    alert_rule_test:
      - { alertname: LodewrightServerUnreachable, eval_time: 16m }
  - name: a connector that has the log but loses RCON
    interval: 1m
    input_series:
      - { series: 'lodewright_runs_queued{job="lodewright",server="a"}', values: 0x30 }
      - { series: 'lodewright_connector_link_up{job="lodewright",server="a",link="log"}', values: 1x30 }
      - { series: 'lodewright_connector_link_up{job="lodewright",server="a",link="rcon"}', values: 1x9 0x20 }
    alert_rule_test:
      - { alertname: LodewrightServerUnreachable, eval_time: 12m }
      - alertname: LodewrightServerUnreachable
        eval_time: 16m
        exp_alerts:
          - exp_labels: { server: a, severity: warning }
            exp_annotations:
              summary: No connector has RCON to a. GET /v1/servers says why.
  - name: errors that rise from 1% to 17%
    interval: 1m
    input_series:
      - { series: 'lodewright_http_request_seconds_count{job="lodewright",status="200"}', values: 0+100x40 }
      - { series: 'lodewright_http_request_seconds_count{job="lodewright",status="503"}', values: 0+1x19 20+20x20 }
    alert_rule_test:
      - { alertname: LodewrightGatewayErrors, eval_time: 19m }
      - alertname: LodewrightGatewayErrors
        eval_time: 38m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: Over 5% of the gateway's answers are 5xx. Its log has each request's id.
  - name: steady shedding, beside one burst
    interval: 1m
    input_series:
      - { series: 'lodewright_gateway_shed_total{job="lodewright",server="a"}', values: 0+5x30 }
      - { series: 'lodewright_gateway_shed_total{job="lodewright",server="b"}', values: 0 500x30 }
    alert_rule_test:
      - { alertname: LodewrightSheddingLoad, eval_time: 5m }
      - alertname: LodewrightSheddingLoad
        eval_time: 15m
        exp_alerts:
          - exp_labels: { server: a, severity: warning }
            exp_annotations:
              summary: Calls for a are turned away. Look for a slow game server, or add replicas.
  - name: a run that waits on and on, beside a line that moves
    interval: 1m
    input_series:
      - { series: 'lodewright_run_queue_wait_seconds{job="lodewright",server="a"}', values: 0+60x30 }
      - { series: 'lodewright_run_queue_wait_seconds{job="lodewright",server="b"}', values: 200x30 }
    alert_rule_test:
      - { alertname: LodewrightRunQueueStuck, eval_time: 8m }
      - alertname: LodewrightRunQueueStuck
        eval_time: 12m
        exp_alerts:
          - exp_labels: { server: a, severity: warning }
            exp_annotations:
              summary: Runs on a wait over 5 minutes. Cancel some, or raise agent.max-concurrent-runs.
  - name: runs that all fail, beside a busy server where a few do
    interval: 1m
    input_series:
      - { series: 'lodewright_runs_total{job="lodewright",server="a",status="failed"}', values: 0+1x30 }
      - { series: 'lodewright_runs_total{job="lodewright",server="b",status="failed"}', values: 0+1x30 }
      - { series: 'lodewright_runs_total{job="lodewright",server="b",status="done"}', values: 0+9x30 }
    alert_rule_test:
      - { alertname: LodewrightRunsFailing, eval_time: 6m }
      - alertname: LodewrightRunsFailing
        eval_time: 20m
        exp_alerts:
          - exp_labels: { server: a, severity: warning }
            exp_annotations:
              summary: Most runs on a fail. Check the model's key and the day's budget.
  - name: one lost answer, then several
    interval: 1m
    input_series:
      - { series: 'lodewright_tool_calls_total{job="lodewright",server="a",outcome="unknown"}', values: 0 1x9 2+1x10 }
      - { series: 'lodewright_tool_calls_total{job="lodewright",server="a",outcome="ok"}', values: 0+50x30 }
    alert_rule_test:
      - { alertname: LodewrightOutcomesUnknown, eval_time: 9m }
      - alertname: LodewrightOutcomesUnknown
        eval_time: 16m
        exp_alerts:
          - exp_labels: { server: a, severity: warning }
            exp_annotations:
              summary: Writes to a got no answer, and may have happened. The audit log lists them.
  - name: a few refusals, then many
    interval: 1m
    input_series:
      - {
          series: 'lodewright_tool_calls_total{job="lodewright",server="a",outcome="refused"}',
          values: 0+1x15 16+20x10,
        }
    alert_rule_test:
      - { alertname: LodewrightManyRefusals, eval_time: 15m }
      - alertname: LodewrightManyRefusals
        eval_time: 20m
        exp_alerts:
          - exp_labels: { server: a, severity: info }
            exp_annotations:
              summary: Over 50 calls on a were refused in 15 minutes. The audit log says whose.
  - name: commands that grow slow
    interval: 1m
    input_series:
      - {
          series: 'lodewright_rcon_command_seconds_bucket{job="lodewright",server="a",le="2.5"}',
          values: 0+10x14 140x25,
        }
      - { series: 'lodewright_rcon_command_seconds_bucket{job="lodewright",server="a",le="10"}', values: 0+10x40 }
      - { series: 'lodewright_rcon_command_seconds_bucket{job="lodewright",server="a",le="+Inf"}', values: 0+10x40 }
    alert_rule_test:
      - { alertname: LodewrightRconSlow, eval_time: 14m }
      - alertname: LodewrightRconSlow
        eval_time: 35m
        exp_alerts:
          - exp_labels: { server: a, severity: warning }
            exp_annotations:
              summary: One command in 20 on a takes over 2.5 s. The game server may be overloaded.
