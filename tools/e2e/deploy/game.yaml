# A team's own game server, which gets the connector as a sidecar.
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: creative }
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: creative }
  template:
    metadata:
      labels: { app.kubernetes.io/name: creative }
    spec:
      securityContext: { runAsNonRoot: true, seccompProfile: { type: RuntimeDefault } }
      containers:
        - name: game
          image: itzg/minecraft-server
          securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: [ALL] } }
          volumeMounts: [{ name: data, mountPath: /data }]
      volumes:
        - name: data
          persistentVolumeClaim: { claimName: creative }
