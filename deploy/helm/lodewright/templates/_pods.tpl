{{- define "lodewright.confined" -}}
allowPrivilegeEscalation: false
readOnlyRootFilesystem: true
runAsNonRoot: true
capabilities: { drop: [ALL] }
seccompProfile: { type: RuntimeDefault }
{{- end }}

{{/* What every pod has. Takes (dict "root" $ "own" VALUES "component" NAME "security" DEFAULTS). */}}
{{- define "lodewright.podBasics" -}}
serviceAccountName: {{ include "lodewright.name" .root }}-pods
automountServiceAccountToken: false
enableServiceLinks: false
securityContext: {{- mergeOverwrite .security (.own.podSecurityContext | default dict) | toYaml | nindent 2 }}
{{- with .root.Values.image.pullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ quote . }}
  {{- end }}
{{- end }}
{{- with pick .own "nodeSelector" "tolerations" "priorityClassName" }}
{{ toYaml . }}
{{- end }}
{{- $affinity := deepCopy (.own.affinity | default dict) }}
{{- with .own.nearPods }}
  {{- $term := dict "topologyKey" "kubernetes.io/hostname" "labelSelector" (dict "matchLabels" .) }}
  {{- $key := "requiredDuringSchedulingIgnoredDuringExecution" }}
  {{- $terms := append (dig "podAffinity" $key list $affinity) $term }}
  {{- $_ := set $affinity "podAffinity" (set ($affinity.podAffinity | default dict) $key $terms) }}
{{- end }}
{{- with $affinity }}
affinity: {{- toYaml . | nindent 2 }}
{{- end }}
{{- end }}

{{/* A service's volumes, as a list of `name`, `source` and `mount`. Takes (list $ WORKLOAD), as do those below. */}}
{{- define "lodewright.mounts" -}}
{{- $ := first . }}{{ $own := last . }}{{ $name := include "lodewright.name" $ }}
- name: lodewright-settings
  source: { configMap: { name: {{ $name }}-settings } }
  mount: { mountPath: /etc/lodewright, readOnly: true }
- name: lodewright-tmp
  source: { emptyDir: { sizeLimit: 2Gi } }
  mount: { mountPath: /tmp }
{{- range $backing := $own.server | empty | ternary (list "nats" "postgres") (list "nats") }}
{{- $tls := (get $.Values $backing).tls }}
{{- $authority := $tls.caSecret | default $tls.serverSecret }}
{{- if and $tls.enabled (or $authority $tls.clientSecret) }}
- name: lodewright-{{ $backing }}-tls
  mount: { mountPath: /etc/lodewright-tls/{{ $backing }}, readOnly: true }
  source:
    projected:
      sources:
        {{- with $authority }}
        - secret: { name: {{ quote . }}, items: [{ key: ca.crt, path: ca.crt }] }
        {{- end }}
        {{- with $tls.clientSecret }}
        - secret: { name: {{ quote . }}, items: [{ key: tls.crt, path: tls.crt }, { key: tls.key, path: tls.key }] }
        {{- end }}
{{- end }}
{{- end }}
{{- with $own.folder | default $own.sidecar }}
{{- if $own.sidecar }}
- name: {{ quote .volume }}
{{- else }}
- name: minecraft
  source: {{ toJson .volume }}
{{- end }}
  mount: {{ merge (dict "mountPath" (print "/minecraft/" $own.server) "readOnly" true) (pick . "subPath") | toJson }}
{{- end }}
{{- if $own.hasDataFolder }}
- name: lodewright-account
  source: { persistentVolumeClaim: { claimName: {{ $name }}-{{ $own.component }} } }
  mount: { mountPath: /var/lib/lodewright }
{{- end }}
{{- if eq $own.component "workspace" }}
{{- range $directory, $given := $.Values.workspace.directories }}
{{- /* A claim that is named as two volumes of one pod never mounts, so the name comes from the source. */}}
- name: directory-{{ toJson $given.volume | sha256sum | trunc 8 }}
  source: {{ toJson $given.volume }}
  mount: {{ merge (dict "mountPath" (print "/workspace/" $directory)) (pick $given "subPath") | toJson }}
{{- end }}
{{- if $.Values.workspace.claudeCode.enabled }}
- name: claude-code
  source: {{ $.Values.workspace.claudeCode.volume | default (dict "persistentVolumeClaim" (dict "claimName" (print $name "-workspace"))) | toJson }}
  mount: { mountPath: /home/node }
{{- end }}
{{- end }}
{{- end }}

{{- define "lodewright.volumes" -}}
{{- $volumes := list }}
{{- range include "lodewright.mounts" . | fromYamlArray }}
  {{- if .source }}{{ $volumes = append $volumes (merge (dict "name" .name) .source) }}{{ end }}
{{- end }}
{{- concat (uniq $volumes) ((last .).volumes | default list) | toYaml }}
{{- end }}

{{- define "lodewright.container" -}}
{{- $ := first . }}{{ $own := last . }}{{ $image := $.Values.image }}
{{- $repository := required "Set image.repository to where you pushed the images, such as registry.example.com/lodewright." $image.repository -}}
name: {{ $own.sidecar | empty | ternary $own.service "lodewright" }}
image: {{ $repository }}/{{ $own.service }}{{ with get $image.digests $own.service }}@{{ . }}{{ else }}:{{ $image.tag | default $.Chart.AppVersion }}{{ end }}
imagePullPolicy: {{ $image.pullPolicy }}
securityContext:
  {{- include "lodewright.confined" . | nindent 2 }}
  {{- if $own.sidecar }}
  runAsUser: {{ dig "podSecurityContext" "runAsUser" 1000 $own | int64 }}
  runAsGroup: {{ dig "podSecurityContext" "runAsGroup" 1000 $own | int64 }}
  {{- end }}
ports:
  - { name: lw-health, containerPort: 7421 }
  {{- if eq $own.service "gateway" }}
  - { name: http, containerPort: 7420 }
  {{- end }}
env:
  {{- include "lodewright.env" . | trim | nindent 2 }}
{{- $envFrom := $own.envFrom | default list }}
{{- if and (eq $own.service "agent-orchestrator") $.Values.modelKeysSecret }}
  {{- $envFrom = prepend $envFrom (dict "secretRef" (dict "name" $.Values.modelKeysSecret)) }}
{{- end }}
{{- with $envFrom }}
envFrom: {{- toYaml . | nindent 2 }}
{{- end }}
volumeMounts:
  {{- range include "lodewright.mounts" . | fromYamlArray }}
  - {{ merge (dict "name" .name) .mount | toJson }}
  {{- end }}
  {{- with $own.volumeMounts }}{{ toYaml . | nindent 2 }}{{ end }}
resources: {{- toYaml $own.resources | nindent 2 }}
startupProbe:
  httpGet: { path: /healthz, port: lw-health }
  periodSeconds: 2
  failureThreshold: 60
livenessProbe:
  httpGet: { path: /healthz, port: lw-health }
  timeoutSeconds: 5
  failureThreshold: 3
{{- /* A sidecar that was not ready would take the game out of its Service whenever NATS is down. */}}
{{- if not $own.sidecar }}
readinessProbe:
  httpGet: { path: /readyz, port: lw-health }
  periodSeconds: 5
  timeoutSeconds: 3
{{- end }}
{{- if eq $own.service "gateway" }}
# Proxies learn a moment late that a pod is leaving.
lifecycle:
  preStop:
    sleep: { seconds: 5 }
{{- end }}
{{- end }}

{{/* The spec of a claim. Takes (list $ SIZE). */}}
{{- define "lodewright.claim" -}}
accessModes: [ReadWriteOnce]
resources:
  requests: { storage: {{ last . | quote }} }
{{- with (first .).Values.storageClass }}
storageClassName: {{ quote . }}
{{- end }}
{{- end }}
