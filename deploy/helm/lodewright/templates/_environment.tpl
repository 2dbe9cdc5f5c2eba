{{/* Takes (list VARIABLE SECRET KEY). */}}
{{- define "lodewright.fromSecret" -}}
- name: {{ first . }}
  valueFrom:
    secretKeyRef: { name: {{ index . 1 | quote }}, key: {{ last . | quote }} }
{{- end }}

{{/* The services' Postgres password. Takes (list $ VARIABLE). */}}
{{- define "lodewright.postgresPassword" -}}
{{- $ := first . }}
{{- if and $.Values.postgres.host (not (or $.Values.postgres.passwordSecret $.Values.existingSecret)) }}
  {{- fail "With postgres.host, set postgres.passwordSecret, or put postgres-password in existingSecret." }}
{{- end }}
{{- $secret := $.Values.postgres.passwordSecret | default (dict "name" (include "lodewright.secret" $) "key" "postgres-password") }}
{{- include "lodewright.fromSecret" (list (last .) $secret.name $secret.key) }}
{{- end }}

{{/* Takes (list $ WORKLOAD). Each secret goes only to the service that needs it. */}}
{{- define "lodewright.env" -}}
{{- $ := first . }}{{ $own := last . }}{{ $secret := include "lodewright.secret" $ }}
{{- $nats := $.Values.nats }}{{ $postgres := $.Values.postgres }}{{ $claude := $.Values.workspace.claudeCode }}
{{- $natsUrl := $nats.url | default (printf "nats://%s:4222" (include "lodewright.host" (list $ "nats"))) }}
- { name: LODEWRIGHT_CONFIG, value: /etc/lodewright/lodewright.yml }
- { name: NATS_URL, value: {{ $nats.tls.enabled | ternary (replace "nats://" "tls://" $natsUrl) $natsUrl | quote }} }
- { name: NATS_USER, value: {{ $own.natsUser }} }
{{ include "lodewright.fromSecret" (list "NATS_PASSWORD" $secret (print "nats-" $own.natsUser)) }}
{{- if and $nats.tls.enabled (or $nats.tls.caSecret $nats.tls.serverSecret) }}
- { name: NATS_CA_FILE, value: /etc/lodewright-tls/nats/ca.crt }
{{- end }}
{{- if and $nats.tls.enabled $nats.tls.clientSecret }}
- { name: NATS_CERT_FILE, value: /etc/lodewright-tls/nats/tls.crt }
- { name: NATS_KEY_FILE, value: /etc/lodewright-tls/nats/tls.key }
{{- end }}

{{- if $own.server }}
- { name: LODEWRIGHT_SERVER, value: {{ quote $own.server }} }
{{- with $own.rconSecret }}
{{ include "lodewright.fromSecret" (list (printf "LODEWRIGHT_SERVERS__%s__RCON__PASSWORD" ($own.server | upper | replace "-" "_")) .name .key) }}
{{- end }}
{{- if $own.hasDataFolder }}
- { name: LODEWRIGHT_DATA_DIR, value: /var/lib/lodewright }
{{- end }}
{{- else }}
{{- $query := "" }}
{{- if $postgres.tls.enabled }}
  {{- $query = "?sslmode=verify-full" }}
  {{- if or $postgres.tls.caSecret $postgres.tls.serverSecret }}
    {{- $query = print $query "&sslrootcert=/etc/lodewright-tls/postgres/ca.crt" }}
  {{- end }}
  {{- if $postgres.tls.clientSecret }}
    {{- $query = print $query "&sslcert=/etc/lodewright-tls/postgres/tls.crt&sslkey=/etc/lodewright-tls/postgres/tls.key" }}
  {{- end }}
{{- end }}
{{- $host := $postgres.host | default (include "lodewright.host" (list $ "postgres")) }}
- name: DATABASE_URL
  value: {{ printf "postgres://%s@%s:%d/%s%s" (urlquery $postgres.user) $host (int $postgres.port) $postgres.database $query | quote }}
{{ include "lodewright.postgresPassword" (list $ "PGPASSWORD") }}
{{- end }}

{{- if eq $own.component "gateway" }}
{{ include "lodewright.fromSecret" (list "LODEWRIGHT_ADMIN_TOKEN" $secret "admin-token") }}
{{- end }}
{{- if and (eq $own.component "agent-orchestrator") (include "lodewright.hasWorkspace" $) }}
- { name: LODEWRIGHT_HAS_WORKSPACE, value: 'false' }
{{- end }}
{{- if and (eq $own.component "workspace") $claude.enabled }}
- { name: HOME, value: /home/node }
{{- with $claude.tokenSecret }}
{{ include "lodewright.fromSecret" (list "LODEWRIGHT_CLAUDE_CODE__OAUTH_TOKEN" .name .key) }}
{{- end }}
{{- end }}

{{- with $.Values.traces.endpoint }}
- { name: OTEL_EXPORTER_OTLP_ENDPOINT, value: {{ quote . }} }
- { name: OTEL_TRACES_SAMPLER, value: parentbased_traceidratio }
- { name: OTEL_TRACES_SAMPLER_ARG, value: {{ quote $.Values.traces.sampleRatio }} }
{{- end }}
{{- with $own.env }}
{{ toYaml . }}
{{- end }}
{{- end }}
