groups:
  - name: lodewright
    rules:
      - alert: LodewrightServiceDown
        expr: |
          absent(process_start_time_seconds{job="lodewright",service="gateway"})
          or absent(process_start_time_seconds{job="lodewright",service="agent-orchestrator"})
          or absent(process_start_time_seconds{job="lodewright",service="memory"})
          or absent(process_start_time_seconds{job="lodewright",service="prompt-vote"})
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No replica of {{ $labels.service }} answers. Read its log.
      - alert: LodewrightNotReady
        expr: max by (service) (lodewright_ready{job="lodewright",service!="mc-connector"}) == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No replica of {{ $labels.service }} is ready. Its /readyz says whether it waits for NATS or Postgres.
      - alert: LodewrightServerUnreachable
        # agent-orchestrator reports every server in the settings, so this fires for a missing connector too.
        # One whose bot joins alone has no series for RCON.
        expr: |
          group by (server) (lodewright_runs_queued{job="lodewright"})
          unless on (server) lodewright_connector_link_up{job="lodewright",link="rcon"} == 1
          unless on (server) (
            lodewright_connector_link_up{job="lodewright",link="bot"}
            unless on (server) lodewright_connector_link_up{job="lodewright",link="rcon"}
          )
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: No connector has RCON to {{ $labels.server }}. GET /v1/servers says why.
      - alert: LodewrightGatewayErrors
        expr: |
          sum(rate(lodewright_http_request_seconds_count{job="lodewright",status=~"5.."}[5m]))
          / sum(rate(lodewright_http_request_seconds_count{job="lodewright"}[5m])) > 0.05
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Over 5% of the gateway's answers are 5xx. Its log has each request's id.
      - alert: LodewrightSheddingLoad
        expr: sum by (server) (rate(lodewright_gateway_shed_total{job="lodewright"}[5m])) > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Calls for {{ $labels.server }} are turned away. Look for a slow game server, or add replicas.
      - alert: LodewrightRunQueueStuck
        expr: max by (server) (lodewright_run_queue_wait_seconds{job="lodewright"}) > 300
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Runs on {{ $labels.server }} wait over 5 minutes. Cancel some, or raise agent.max-concurrent-runs.
      - alert: LodewrightRunsFailing
        expr: |
          sum by (server) (increase(lodewright_runs_total{job="lodewright",status=~"failed|interrupted"}[30m])) >= 5
          and
          sum by (server) (increase(lodewright_runs_total{job="lodewright",status=~"failed|interrupted"}[30m]))
          / sum by (server) (increase(lodewright_runs_total{job="lodewright"}[30m])) > 0.5
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Most runs on {{ $labels.server }} fail. Check the model's key and the day's budget.
      - alert: LodewrightOutcomesUnknown
        expr: sum by (server) (increase(lodewright_tool_calls_total{job="lodewright",outcome="unknown"}[15m])) >= 3
        labels: { severity: warning }
        annotations:
          summary: Writes to {{ $labels.server }} got no answer, and may have happened. The audit log lists them.
      - alert: LodewrightManyRefusals
        expr: sum by (server) (increase(lodewright_tool_calls_total{job="lodewright",outcome="refused"}[15m])) > 50
        labels: { severity: info }
        annotations:
          summary: Over 50 calls on {{ $labels.server }} were refused in 15 minutes. The audit log says whose.
      - alert: LodewrightRconSlow
        expr: |
          histogram_quantile(0.95, sum by (server, le) (rate(lodewright_rcon_command_seconds_bucket{job="lodewright"}[5m]))) > 2.5
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: One command in 20 on {{ $labels.server }} takes over 2.5 s. The game server may be overloaded.
