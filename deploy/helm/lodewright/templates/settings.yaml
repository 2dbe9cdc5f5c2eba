apiVersion: v1
kind: ConfigMap
metadata: {{- include "lodewright.metadata" (list . "settings") | nindent 2 }}
data:
  lodewright.yml: | {{- include "lodewright.settings" . | nindent 4 }}
