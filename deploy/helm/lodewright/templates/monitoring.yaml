{{- $monitoring := .Values.monitoring }}
apiVersion: v1
kind: Service
metadata: {{- include "lodewright.metadata" (list . "metrics") | nindent 2 }}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {{- include "lodewright.member" . | nindent 4 }}
  ports:
    - { name: metrics, port: 7421, targetPort: lw-health }
{{- if $monitoring.serviceMonitor.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  {{- merge (include "lodewright.metadata" (list . "metrics") | fromYaml) (pick $monitoring.serviceMonitor "labels") | toYaml | nindent 2 }}
spec:
  # The alerts and the dashboard select job="lodewright".
  jobLabel: app.kubernetes.io/name
  selector:
    matchLabels: {{- include "lodewright.selector" (list . "metrics") | nindent 6 }}
  endpoints:
    - port: metrics
      interval: {{ $monitoring.serviceMonitor.interval }}
      # Keeps the label `service`, which the operator would replace with this Service's name.
      honorLabels: true
{{- end }}
{{- if $monitoring.rules.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- merge (include "lodewright.metadata" (list . "alerts") | fromYaml) (pick $monitoring.rules "labels") | toYaml | nindent 2 }}
spec:
  {{- .Files.Get "files/alerts.yaml" | replace `job="lodewright"` (printf `job="lodewright",namespace=%q` .Release.Namespace) | trim | nindent 2 }}
{{- end }}
{{- if $monitoring.dashboard.enabled }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- merge (include "lodewright.metadata" (list . "dashboard") | fromYaml) (pick $monitoring.dashboard "labels") | toYaml | nindent 2 }}
data:
  lodewright.json: | {{- .Files.Get "files/dashboard.json" | trim | nindent 4 }}
{{- end }}
