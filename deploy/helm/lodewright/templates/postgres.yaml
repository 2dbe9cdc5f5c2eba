{{- if not .Values.postgres.host }}
{{- $postgres := .Values.postgres }}{{ $tls := $postgres.tls }}{{ $name := include "lodewright.name" . }}
{{- $access := printf "%s all all all scram-sha-256" ($tls.enabled | ternary "hostssl" "host") }}
{{- if and $tls.enabled $tls.clientSecret }}{{ $access = print $access " clientcert=verify-ca" }}{{ end }}
apiVersion: v1
kind: ConfigMap
metadata: {{- include "lodewright.metadata" (list . "postgres") | nindent 2 }}
data:
  pg_hba.conf: |
    local all all trust
    {{ $access }}
  create-database.sh: | {{- .Files.Get "files/create-database.sh" | trim | nindent 4 }}
---
apiVersion: v1
kind: Service
metadata: {{- include "lodewright.metadata" (list . "postgres") | nindent 2 }}
spec:
  selector: {{- include "lodewright.selector" (list . "postgres") | nindent 4 }}
  ports:
    - { name: postgres, port: {{ $postgres.port }}, targetPort: postgres, appProtocol: tcp }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {{- include "lodewright.metadata" (list . "postgres") | nindent 2 }}
spec:
  replicas: 1
  serviceName: {{ $name }}-postgres
  selector:
    matchLabels: {{- include "lodewright.selector" (list . "postgres") | nindent 6 }}
  template:
    metadata:
      labels: {{- include "lodewright.selector" (list . "postgres") | nindent 8 }}
      annotations:
        {{- merge (dict "checksum/access" (sha256sum $access)) ($postgres.podAnnotations | default dict) | toYaml | nindent 8 }}
    spec:
      {{- $security := dict "runAsUser" 999 "runAsGroup" 999 "fsGroup" 999 "fsGroupChangePolicy" "OnRootMismatch" }}
      {{- include "lodewright.podBasics" (dict "root" . "own" $postgres "security" $security) | nindent 6 }}
      terminationGracePeriodSeconds: 60
      containers:
        - name: postgres
          image: {{ quote $postgres.image }}
          args:
            - --port={{ $postgres.port }}
            - --hba_file=/etc/postgres-access/pg_hba.conf
            - --max_connections={{ $postgres.maxConnections }}
            - --jit=off
            {{- if $tls.enabled }}
            - --ssl=on
            - --ssl_cert_file=/etc/postgres-tls/tls.crt
            - --ssl_key_file=/etc/postgres-tls/tls.key
            {{- if $tls.clientSecret }}
            - --ssl_ca_file=/etc/postgres-tls/ca.crt
            {{- end }}
            {{- end }}
          env:
            # A folder below the volume's root, which Postgres could not own.
            - { name: PGDATA, value: /var/lib/postgresql/data/cluster }
            - { name: PGPORT, value: {{ quote $postgres.port }} }
            - { name: POSTGRES_USER, value: postgres }
            {{- include "lodewright.fromSecret" (list "POSTGRES_PASSWORD" (include "lodewright.secret" .) "postgres-admin-password") | nindent 12 }}
            - { name: APP_DATABASE, value: {{ quote $postgres.database }} }
            - { name: APP_USER, value: {{ quote $postgres.user }} }
            {{- include "lodewright.postgresPassword" (list . "APP_PASSWORD") | nindent 12 }}
          securityContext: {{- include "lodewright.confined" . | nindent 12 }}
          ports:
            - { name: postgres, containerPort: {{ $postgres.port }} }
          # Over TCP, since the server that sets up a new volume listens only on its socket. There is no liveness
          # probe: one would cut a long recovery short.
          readinessProbe:
            exec:
              command: [pg_isready, --host=127.0.0.1]
            periodSeconds: 5
            timeoutSeconds: 5
          resources: {{- toYaml $postgres.resources | nindent 12 }}
          volumeMounts:
            - { name: data, mountPath: /var/lib/postgresql/data }
            - { name: access, mountPath: /etc/postgres-access, readOnly: true }
            - { name: setup, mountPath: /docker-entrypoint-initdb.d, readOnly: true }
            - { name: run, mountPath: /var/run/postgresql }
            - { name: tmp, mountPath: /tmp }
            - { name: shm, mountPath: /dev/shm }
            {{- if $tls.enabled }}
            - { name: tls, mountPath: /etc/postgres-tls, readOnly: true }
            {{- end }}
      volumes:
        - name: access
          configMap: { name: {{ $name }}-postgres, items: [{ key: pg_hba.conf, path: pg_hba.conf }] }
        - name: setup
          configMap: { name: {{ $name }}-postgres, items: [{ key: create-database.sh, path: create-database.sh }] }
        - { name: run, emptyDir: {} }
        - { name: tmp, emptyDir: {} }
        - { name: shm, emptyDir: { medium: Memory, sizeLimit: 256Mi } }
        {{- if $tls.enabled }}
        - name: tls
          projected:
            # 0640. Postgres refuses a key that others can read.
            defaultMode: 416
            sources:
              - secret:
                  name: {{ required "With TLS, the bundled Postgres needs postgres.tls.serverSecret." $tls.serverSecret | quote }}
                  items: [{ key: tls.crt, path: tls.crt }, { key: tls.key, path: tls.key }]
              {{- if $tls.clientSecret }}
              - secret:
                  name: {{ $tls.caSecret | default $tls.serverSecret | quote }}
                  items: [{ key: ca.crt, path: ca.crt }]
              {{- end }}
        {{- end }}
  volumeClaimTemplates:
    - metadata: { name: data }
      spec: {{- include "lodewright.claim" (list . $postgres.size) | nindent 8 }}
{{- end }}
