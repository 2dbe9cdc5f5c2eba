{{- $settings := include "lodewright.settings" . | fromJson }}
{{- range $component, $own := include "lodewright.workloads" . | fromYaml }}
{{- $claude := $.Values.workspace.claudeCode }}
{{- $hasHome := and (eq $component "workspace") $claude.enabled (not $claude.volume) }}
{{- $hasClaim := or $hasHome $own.hasDataFolder }}
{{- if $hasClaim }}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {{- include "lodewright.metadata" (list $ $component) | nindent 2 }}
spec: {{- include "lodewright.claim" (list $ ($hasHome | ternary $claude.size ($own.snapshotsSize | default "1Gi"))) | nindent 2 }}
{{- end }}
{{- if not $own.sidecar }}
{{- $selector := include "lodewright.selector" (list $ $component) }}
{{- $autoscaled := dig "autoscaling" "enabled" false $own }}
{{- /* The services take up a changed list of servers as they run, so it restarts only that server's connector. */}}
{{- $restartOn := list (omit $settings "servers") (get $settings.servers ($own.server | default "")) }}
{{- $security := dict "runAsUser" 1000 "runAsGroup" 1000 }}
{{- if $hasClaim }}{{ $security = merge $security (dict "fsGroup" 1000 "fsGroupChangePolicy" "OnRootMismatch") }}{{ end }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "lodewright.metadata" (list $ $component) | nindent 2 }}
spec:
  {{- if not $autoscaled }}
  replicas: {{ $own.replicas }}
  {{- end }}
  revisionHistoryLimit: 5
  {{- if and (or $hasClaim (eq $component "workspace")) (not $own.nearPods) }}
  # A successor on another node could not mount a ReadWriteOnce volume.
  strategy: { type: Recreate }
  {{- else }}
  strategy:
    type: RollingUpdate
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  {{- end }}
  selector:
    matchLabels: {{- $selector | nindent 6 }}
  template:
    metadata:
      labels:
        {{- merge (fromYaml $selector) (include "lodewright.member" $ | fromYaml) ($own.podLabels | default dict) | toYaml | nindent 8 }}
      annotations:
        {{- merge (dict "checksum/settings" (toJson $restartOn | sha256sum)) ($own.podAnnotations | default dict) | toYaml | nindent 8 }}
    spec:
      {{- include "lodewright.podBasics" (dict "root" $ "own" $own "security" $security) | nindent 6 }}
      # A service stops within 20 s.
      terminationGracePeriodSeconds: 30
      topologySpreadConstraints:
        {{- with $own.topologySpreadConstraints }}{{ toYaml . | nindent 8 }}{{ else }}
        {{- range list "kubernetes.io/hostname" "topology.kubernetes.io/zone" }}
        - topologyKey: {{ . }}
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- $selector | nindent 14 }}
        {{- end }}
        {{- end }}
      containers:
        - {{- include "lodewright.container" (list $ $own) | nindent 10 }}
      volumes: {{- include "lodewright.volumes" (list $ $own) | nindent 8 }}
{{- if and $.Values.podDisruptionBudgets.enabled (or $autoscaled (gt (int $own.replicas) 1)) }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "lodewright.metadata" (list $ $component) | nindent 2 }}
spec:
  maxUnavailable: 1
  # Otherwise a drain would hang while NATS or Postgres is down.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- $selector | nindent 6 }}
{{- end }}
{{- if $autoscaled }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {{- include "lodewright.metadata" (list $ $component) | nindent 2 }}
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: {{ include "lodewright.name" $ }}-{{ $component }} }
  minReplicas: {{ $own.replicas }}
  maxReplicas: {{ $own.autoscaling.maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: {{ $own.autoscaling.targetCPUUtilizationPercentage }} }
  behavior:
    # A replica of agent-orchestrator that stops interrupts its runs.
    scaleDown:
      stabilizationWindowSeconds: 900
      policies: [{ type: Pods, value: 1, periodSeconds: 300 }]
{{- end }}
{{- end }}
{{- end }}
