# The team's own NATS, Postgres and Secret.
image:
  repository: registry.example.com/lodewright
  digests: { gateway: 'sha256:0000000000000000000000000000000000000000000000000000000000000000' }
existingSecret: passwords
storageClass: fast
settings:
  models:
    agent: { provider: openai, model: local, base-url: 'http://models.ai.svc:8000/v1' }
servers:
  lobby-2:
    settings: { host: lobby.example.com, port: 25600, rcon: { port: 25601 } }
    rconSecret: { name: lobby, key: password }
    replicas: 2
  online:
    settings: { host: online.example.com, bot: { auth: microsoft } }
    rconSecret: { name: online, key: password }
    resources:
      limits: { memory: 2Gi }
services:
  agent-orchestrator:
    autoscaling: { enabled: true, maxReplicas: 8 }
    env: [{ name: HTTPS_PROXY, value: 'http://proxy.example.com:3128' }]
    egress: [{ ports: [{ port: 3128 }] }]
    nodeSelector: { pool: general }
    tolerations: [{ key: spot, operator: Exists }]
nats:
  url: nats://nats-1.example.com:4222,nats://nats-2.example.com:4223
  tls: { enabled: true, caSecret: authority }
postgres:
  host: db.example.com
  port: 6432
  passwordSecret: { name: database, key: password }
  tls: { enabled: true, caSecret: authority }
networkPolicy:
  gatewayFrom: [{ namespaceSelector: { matchLabels: { kubernetes.io/metadata.name: ingress } } }]
