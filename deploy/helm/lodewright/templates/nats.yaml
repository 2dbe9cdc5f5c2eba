{{- $nats := .Values.nats }}{{ $name := include "lodewright.name" . }}
{{- $users := .Files.Get "files/nats-users.json" | fromJson }}
{{- $workloads := omit (include "lodewright.workloads" . | fromYaml) "workspace" }}
apiVersion: v1
kind: ConfigMap
metadata: {{- include "lodewright.metadata" (list . "nats") | nindent 2 }}
data:
  # Another NATS needs these too. Each password is a variable, named as its key in the Secret.
  users.conf: |
    {{- range $key, $value := $users.pings }}
    {{ $key }}: {{ toJson $value }}
    {{- end }}
    authorization {
      users: [
        {{- range $workloads }}
        {
          user: {{ quote .natsUser }}
          password: $nats-{{ .natsUser }}
          permissions: {{ get $users.permissions .service | toRawJson | replace "SERVER_ID" (.server | default "") }}
        }
        {{- end }}
      ]
    }
{{- if not $nats.url }}
  server.conf: |
    listen: "0.0.0.0:4222"
    http: "0.0.0.0:8222"
    jetstream { store_dir: "/var/lib/nats" }
    {{- if $nats.tls.enabled }}
    tls {
      cert_file: "/etc/nats-input/tls.crt"
      key_file: "/etc/nats-input/tls.key"
      {{- if $nats.tls.clientSecret }}
      ca_file: "/etc/nats-input/ca.crt"
      verify: true
      {{- end }}
    }
    {{- end }}
  run-nats.sh: | {{- .Files.Get "files/run-nats.sh" | trim | nindent 4 }}
---
apiVersion: v1
kind: Service
metadata: {{- include "lodewright.metadata" (list . "nats") | nindent 2 }}
spec:
  selector: {{- include "lodewright.selector" (list . "nats") | nindent 4 }}
  ports:
    - { name: nats, port: 4222, targetPort: nats, appProtocol: tcp }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {{- include "lodewright.metadata" (list . "nats") | nindent 2 }}
spec:
  replicas: 1
  serviceName: {{ $name }}-nats
  selector:
    matchLabels: {{- include "lodewright.selector" (list . "nats") | nindent 6 }}
  template:
    metadata:
      labels: {{- include "lodewright.selector" (list . "nats") | nindent 8 }}
      {{- with $nats.podAnnotations }}
      annotations: {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      {{- $security := dict "runAsUser" 1000 "runAsGroup" 1000 "fsGroup" 1000 "fsGroupChangePolicy" "OnRootMismatch" }}
      {{- include "lodewright.podBasics" (dict "root" . "own" $nats "security" $security) | nindent 6 }}
      containers:
        - name: nats
          image: {{ quote $nats.image }}
          command: [sh, /etc/nats-input/run-nats.sh, /etc/nats-input, /run/nats]
          securityContext: {{- include "lodewright.confined" . | nindent 12 }}
          ports:
            - { name: nats, containerPort: 4222 }
            - { name: monitor, containerPort: 8222 }
          startupProbe:
            httpGet: { path: /healthz, port: monitor }
            periodSeconds: 2
            failureThreshold: 150
          readinessProbe:
            httpGet: { path: /healthz, port: monitor }
            timeoutSeconds: 5
          livenessProbe:
            httpGet: { path: '/healthz?js-enabled-only=true', port: monitor }
            timeoutSeconds: 5
          resources: {{- toYaml $nats.resources | nindent 12 }}
          volumeMounts:
            - { name: input, mountPath: /etc/nats-input, readOnly: true }
            - { name: run, mountPath: /run/nats }
            - { name: data, mountPath: /var/lib/nats }
      volumes:
        - name: run
          emptyDir: { medium: Memory, sizeLimit: 16Mi }
        # The Secret is mounted whole: a list of its keys would change with the servers, and restart NATS.
        - name: input
          projected:
            sources:
              - configMap: { name: {{ $name }}-nats }
              - secret: { name: {{ include "lodewright.secret" . | quote }} }
              {{- if $nats.tls.enabled }}
              - secret:
                  name: {{ required "With TLS, the bundled NATS needs nats.tls.serverSecret." $nats.tls.serverSecret | quote }}
                  items: [{ key: tls.crt, path: tls.crt }, { key: tls.key, path: tls.key }]
              {{- if $nats.tls.clientSecret }}
              - secret:
                  name: {{ $nats.tls.caSecret | default $nats.tls.serverSecret | quote }}
                  items: [{ key: ca.crt, path: ca.crt }]
              {{- end }}
              {{- end }}
  volumeClaimTemplates:
    - metadata: { name: data }
      spec: {{- include "lodewright.claim" (list . $nats.size) | nindent 8 }}
{{- end }}
