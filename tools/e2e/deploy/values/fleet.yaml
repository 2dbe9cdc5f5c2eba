# Bundled NATS and Postgres, both with client certificates, and every optional part.
image:
  repository: registry.example.com/lodewright
  pullSecrets: [registry]
settings:
  budget: { tokens-per-day: 20000000 }
  gateway: { allowed-hosts: [agent.example.org] }
servers:
  survival:
    settings: { host: survival.games.svc, trust-offline-names: true }
    folder:
      volume: { persistentVolumeClaim: { claimName: survival } }
    nearPods: { app: survival }
  creative:
    settings: { bot: { enabled: false } }
    sidecar: { volume: data }
modelKeysSecret: model-keys
workspace:
  directories:
    plugins:
      volume: { persistentVolumeClaim: { claimName: survival } }
      subPath: plugins
    config:
      volume: { persistentVolumeClaim: { claimName: survival } }
      subPath: config
  claudeCode:
    enabled: true
    tokenSecret: { name: claude, key: token }
services:
  gateway:
    autoscaling: { enabled: true }
  workspace:
    nearPods: { app: survival }
ingress: { enabled: true, className: nginx, host: lodewright.example.com, tlsSecret: ingress-tls }
nats:
  tls: { enabled: true, serverSecret: server-tls, clientSecret: client-tls }
postgres:
  tls: { enabled: true, serverSecret: server-tls, clientSecret: client-tls }
monitoring:
  serviceMonitor: { enabled: true, labels: { release: prometheus } }
  rules: { enabled: true }
  dashboard: { enabled: true }
traces: { endpoint: 'http://collector.monitoring.svc:4318', sampleRatio: 1 }
