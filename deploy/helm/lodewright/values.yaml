# values.schema.json has every key, and refuses any other. docs/reference/deploying.md explains the choices.

image:
  # Required. Each service's image is REPOSITORY/SERVICE, such as registry.example.com/lodewright/gateway.
  repository: ''
  # By default the chart's appVersion.
  tag: ''
  # By service, such as `gateway: sha256:...`. A digest wins over the tag.
  digests: {}
  pullPolicy: IfNotPresent
  pullSecrets: []

# As in lodewright.yml, less `servers`, `directories`, listening addresses and secrets.
settings: {}

# One mc-connector for each. An entry also takes the keys of `services.mc-connector`.
servers: {}
#  survival:
#    settings: { host: survival.games.svc } # as under servers.ID in lodewright.yml
#    rconSecret: { name: survival, key: rcon-password } # without it, the password comes from the folder
#    folder: # mounted read-only, for the log and ops.json
#      volume: { persistentVolumeClaim: { claimName: survival-data } }
#    snapshotsSize: 15Gi # a claim for the world's snapshots; without it there are none
#    nearPods: { app: survival } # runs on their node, as a ReadWriteOnce volume needs
#    schematics: true # a claim of 1Gi for the schematics folder
#  creative:
#    sidecar: { volume: data } # no Deployment, but a patch for the game's own pod

# Holds admin-token, nats-USER for each NATS user, and for the bundled Postgres postgres-password and
# postgres-admin-password. Without it the chart generates them. Set it under Argo CD or `helm template`, which cannot
# read the last ones back.
existingSecret: ''

# Its keys become variables of agent-orchestrator alone, such as ANTHROPIC_API_KEY.
modelKeysSecret: ''

# With either of these, a second Deployment of agent-orchestrator has the volumes and gets the work that needs them.
workspace:
  directories: {}
  #  plugins:
  #    volume: { persistentVolumeClaim: { claimName: survival-data } }
  #    subPath: plugins
  claudeCode:
    enabled: false
    # tokenSecret: { name: claude, key: oauth-token }
    # volume: { persistentVolumeClaim: { claimName: claude-home } } # its home folder; by default a new claim
    size: 2Gi

# Each also takes env, envFrom, volumes, volumeMounts, egress, nearPods, podAnnotations, podLabels, podSecurityContext,
# nodeSelector, tolerations, affinity, topologySpreadConstraints and priorityClassName.
services:
  gateway:
    replicas: 2
    autoscaling: { enabled: false, maxReplicas: 6, targetCPUUtilizationPercentage: 70 }
    resources:
      requests: { cpu: 200m, memory: 192Mi }
      limits: { memory: 512Mi }
  agent-orchestrator:
    replicas: 2
    autoscaling: { enabled: false, maxReplicas: 4, targetCPUUtilizationPercentage: 70 }
    resources:
      requests: { cpu: 250m, memory: 384Mi }
      limits: { memory: 1536Mi }
  workspace:
    replicas: 1
    resources:
      requests: { cpu: 250m, memory: 512Mi }
      limits: { memory: 3Gi }
  memory:
    replicas: 2
    autoscaling: { enabled: false, maxReplicas: 4, targetCPUUtilizationPercentage: 70 }
    resources:
      requests: { cpu: 100m, memory: 192Mi }
      limits: { memory: 512Mi }
  prompt-vote:
    replicas: 2
    autoscaling: { enabled: false, maxReplicas: 3, targetCPUUtilizationPercentage: 70 }
    resources:
      requests: { cpu: 50m, memory: 160Mi }
      limits: { memory: 384Mi }
  mc-connector:
    # A second one waits as a standby.
    replicas: 1
    resources:
      requests: { cpu: 200m, memory: 384Mi }
      limits: { memory: 1536Mi }

# For the claims that the chart makes. By default the cluster's own.
storageClass: ''

service:
  type: ClusterIP
  port: 7420
  annotations: {}

ingress:
  enabled: false
  className: ''
  annotations: {}
  host: ''
  tlsSecret: ''

nats:
  # Another NATS, such as nats://nats-1:4222,nats://nats-2:4222. With none, the chart runs one.
  url: ''
  tls:
    enabled: false
    # For the bundled server: tls.crt and tls.key, for the name RELEASE-nats.NAMESPACE.svc.
    serverSecret: ''
    # ca.crt. By default that of serverSecret, else the public authorities.
    caSecret: ''
    # tls.crt and tls.key that the services show. The bundled server then asks for them.
    clientSecret: ''
  image: nats:2.10.29-alpine
  size: 2Gi
  resources:
    requests: { cpu: 100m, memory: 128Mi }
    limits: { memory: 1Gi }

postgres:
  # Another Postgres. With no host, the chart runs one.
  host: ''
  port: 5432
  database: lodewright
  user: lodewright
  # passwordSecret: { name: lodewright-db, key: password } # by default postgres-password of existingSecret
  tls:
    # The same keys as under nats.tls. The certificate's name is always checked.
    enabled: false
    serverSecret: ''
    caSecret: ''
    clientSecret: ''
  image: postgres:17-bookworm
  size: 10Gi
  # Each replica of a service other than mc-connector holds up to 10.
  maxConnections: 250
  resources:
    requests: { cpu: 250m, memory: 512Mi }
    limits: { memory: 2Gi }

podDisruptionBudgets:
  enabled: true

networkPolicy:
  enabled: true
  # Peers that may call the gateway. With none, all may.
  gatewayFrom: []
  # Peers that may read /metrics.
  metricsFrom:
    - podSelector: {}
    - namespaceSelector:
        matchLabels: { kubernetes.io/metadata.name: monitoring }
  # Where HTTPS may go, for models, Claude Code and a bot's sign-in: anywhere but private and link-local addresses.
  internet:
    - ipBlock:
        cidr: 0.0.0.0/0
        except: [10.0.0.0/8, 100.64.0.0/10, 169.254.0.0/16, 172.16.0.0/12, 192.168.0.0/16]
    - ipBlock:
        cidr: 2000::/3

monitoring:
  serviceMonitor: { enabled: false, interval: 30s, labels: {} }
  rules: { enabled: false, labels: {} }
  dashboard:
    enabled: false
    labels: { grafana_dashboard: '1' }

traces:
  # An OTLP/HTTP collector, such as http://collector.monitoring.svc:4318.
  endpoint: ''
  sampleRatio: 0.1
