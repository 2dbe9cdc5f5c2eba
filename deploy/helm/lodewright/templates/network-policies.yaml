{{- if .Values.networkPolicy.enabled }}
{{- $policy := .Values.networkPolicy }}
{{- $workloads := include "lodewright.workloads" . | fromYaml }}
{{- $natsPorts := list }}
{{- range splitList "," .Values.nats.url }}{{ $natsPorts = append $natsPorts (include "lodewright.portOf" (list (trim .) 4222)) }}{{ end }}
{{- $modelPorts := list }}
{{- range append (values (.Values.settings.models | default dict)) (get .Values.settings "claude-code" | default dict) }}
  {{- with get . "base-url" }}{{ $modelPorts = append $modelPorts (include "lodewright.portOf" (list . 80)) }}{{ end }}
{{- end }}
{{- range $component, $own := $workloads }}
{{- /* A policy on a sidecar's pod would cut off the game's players. */}}
{{- if not $own.sidecar }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "lodewright.metadata" (list $ $component) | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "lodewright.selector" (list $ $component) | nindent 6 }}
  policyTypes: [Ingress, Egress]
  ingress:
    {{- with $policy.metricsFrom }}
    - ports: [{ port: 7421 }]
      from: {{- toYaml . | nindent 8 }}
    {{- end }}
    {{- if eq $component "gateway" }}
    - ports: [{ port: 7420 }]
      {{- with $policy.gatewayFrom }}
      from: {{- toYaml . | nindent 8 }}
      {{- end }}
    {{- end }}
  egress:
    - ports: [{ port: 53, protocol: UDP }, { port: 53, protocol: TCP }]
    - ports:
        {{- range uniq $natsPorts }}
        - port: {{ . }}
        {{- end }}
      {{- if not $.Values.nats.url }}
      to:
        - podSelector:
            matchLabels: {{- include "lodewright.selector" (list $ "nats") | nindent 14 }}
      {{- end }}
    {{- if $own.server }}
    - ports: [{ port: {{ dig "settings" "port" 25565 $own }} }, { port: {{ dig "settings" "rcon" "port" 25575 $own }} }]
    {{- else }}
    - ports: [{ port: {{ $.Values.postgres.port }} }]
      {{- if not $.Values.postgres.host }}
      to:
        - podSelector:
            matchLabels: {{- include "lodewright.selector" (list $ "postgres") | nindent 14 }}
      {{- end }}
    {{- end }}
    {{- if and $policy.internet (or $own.signsIn (eq $own.service "agent-orchestrator")) }}
    - ports: [{ port: 443 }]
      to: {{- toYaml $policy.internet | nindent 8 }}
    {{- end }}
    {{- if eq $own.service "agent-orchestrator" }}
    {{- range without ($modelPorts | sortAlpha | uniq) "443" }}
    - ports: [{ port: {{ . }} }]
    {{- end }}
    {{- end }}
    {{- with $.Values.traces.endpoint }}
    - ports: [{ port: {{ include "lodewright.portOf" (list . 80) }} }]
    {{- end }}
    {{- with $own.egress }}{{ toYaml . | nindent 4 }}{{ end }}
{{- end }}
{{- end }}
{{- if not .Values.nats.url }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "lodewright.metadata" (list . "nats") | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "lodewright.selector" (list . "nats") | nindent 6 }}
  policyTypes: [Ingress, Egress]
  ingress:
    - ports: [{ port: 4222 }]
      from:
        - podSelector:
            matchLabels: {{- include "lodewright.member" . | nindent 14 }}
{{- end }}
{{- if not .Values.postgres.host }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "lodewright.metadata" (list . "postgres") | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "lodewright.selector" (list . "postgres") | nindent 6 }}
  policyTypes: [Ingress, Egress]
  ingress:
    - ports: [{ port: {{ .Values.postgres.port }} }]
      from:
        {{- range $component, $own := $workloads }}
        {{- if not $own.server }}
        - podSelector:
            matchLabels: {{- include "lodewright.selector" (list $ $component) | nindent 14 }}
        {{- end }}
        {{- end }}
{{- end }}
{{- end }}
