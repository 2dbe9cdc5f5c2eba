{{- range $component, $own := include "lodewright.workloads" . | fromYaml }}
{{- if $own.sidecar }}
---
apiVersion: v1
kind: ConfigMap
metadata: {{- include "lodewright.metadata" (list $ $component) | nindent 2 }}
data:
  # A strategic merge patch for the game's StatefulSet or Deployment.
  patch.yaml: |
    spec:
      template:
        metadata:
          labels: {{- include "lodewright.member" $ | nindent 12 }}
        spec:
          containers:
            - {{- include "lodewright.container" (list $ $own) | nindent 14 }}
          volumes: {{- include "lodewright.volumes" (list $ $own) | nindent 12 }}
          {{- with $.Values.image.pullSecrets }}
          imagePullSecrets:
            {{- range . }}
            - name: {{ quote . }}
            {{- end }}
          {{- end }}
{{- end }}
{{- end }}
