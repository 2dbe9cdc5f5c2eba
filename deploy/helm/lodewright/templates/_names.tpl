{{/* Short enough that a StatefulSet's revision label still fits in 63 characters. */}}
{{- define "lodewright.name" -}}
{{- if gt (len .Release.Name) 40 }}{{ fail "The release's name may have 40 characters at most." }}{{ end -}}
{{ .Release.Name }}
{{- end }}

{{- define "lodewright.secret" -}}
{{ .Values.existingSecret | default (include "lodewright.name" .) }}
{{- end }}

{{/* Takes (list $ COMPONENT), as do the next two. */}}
{{- define "lodewright.host" -}}
{{ include "lodewright.name" (first .) }}-{{ last . }}.{{ (first .).Release.Namespace }}.svc
{{- end }}

{{- define "lodewright.selector" -}}
app.kubernetes.io/name: lodewright
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "lodewright.metadata" -}}
{{- $ := first . -}}
name: {{ include "lodewright.name" $ }}-{{ last . }}
namespace: {{ $.Release.Namespace | quote }}
labels:
  {{- include "lodewright.selector" . | nindent 2 }}
  app.kubernetes.io/version: {{ $.Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ $.Release.Service }}
  helm.sh/chart: {{ $.Chart.Name }}-{{ $.Chart.Version | replace "+" "_" }}
{{- end }}

{{/* On every pod that runs a service. It has its own prefix because a sidecar's pod has the game's other labels. */}}
{{- define "lodewright.member" -}}
lodewright/release: {{ .Release.Name | quote }}
{{- end }}

{{/* The port of an address, as (list ADDRESS DEFAULT). */}}
{{- define "lodewright.portOf" -}}
{{- $url := urlParse (first .) -}}
{{ regexFind ":[0-9]+$" $url.host | trimPrefix ":" | default (eq $url.scheme "https" | ternary 443 (last .)) }}
{{- end }}
