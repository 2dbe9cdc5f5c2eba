{{- if not .Values.existingSecret }}
{{- $name := include "lodewright.name" . }}
{{- $kept := (lookup "v1" "Secret" .Release.Namespace $name).data | default dict }}
{{- $keys := list "admin-token" }}
{{- if not .Values.postgres.host }}{{ $keys = concat $keys (list "postgres-password" "postgres-admin-password") }}{{ end }}
{{- range include "lodewright.workloads" . | fromYaml }}{{ $keys = append $keys (print "nats-" .natsUser) }}{{ end }}
{{- $metadata := include "lodewright.metadata" (list . "secret") | fromYaml }}
apiVersion: v1
kind: Secret
metadata:
  {{- set $metadata "name" $name | toYaml | nindent 2 }}
  annotations:
    # Postgres's volume outlives the release, and is of no use without its passwords.
    helm.sh/resource-policy: keep
data:
  {{- range uniq $keys }}
  {{ . }}: {{ get $kept . | default (print (randAlpha 1) (randAlphaNum 39) | b64enc) }}
  {{- end }}
{{- end }}
