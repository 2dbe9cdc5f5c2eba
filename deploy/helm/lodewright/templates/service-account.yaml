# It has no rights, and no pod gets its token.
apiVersion: v1
kind: ServiceAccount
metadata: {{- include "lodewright.metadata" (list . "pods") | nindent 2 }}
automountServiceAccountToken: false
