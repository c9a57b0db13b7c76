# The operator makes the secrets tablee-postgres-app and -ca, and the Service tablee-postgres-ro.
apiVersion: postgresql.cnpg.io/v1
kind: Cluster
metadata:
  name: tablee-postgres
spec:
  instances: 3
  imageName: ghcr.io/cloudnative-pg/postgresql:18-minimal-trixie
  # Read only when the Cluster is created. Never initdb: after a loss, that would serve an empty
  # database as if all were well. ../first-install has it.
  bootstrap:
    recovery:
      source: backups
      database: tablee
      owner: tablee
  externalClusters:
    - name: backups
      plugin:
        name: barman-cloud.cloudnative-pg.io
        parameters:
          barmanObjectName: tablee-backups
  postgresql:
    # A move is acknowledged once a standby has it. With no standby, commands fail instead, and a
    # standby is promoted only if it is sure to hold every acknowledged move.
    synchronous:
      method: any
      number: 1
      dataDurability: required
      failoverQuorum: true
    parameters:
      max_connections: "150"
      shared_buffers: 1GB
      hot_standby_feedback: "on"  # or replay cancels long exports on the standbys
  primaryUpdateMethod: switchover
  smartShutdownTimeout: 5  # the pooler never hangs up, so waiting for it is lost time
  affinity:
    podAntiAffinityType: required
  storage:
    size: 50Gi
  resources:
    requests: {cpu: "2", memory: 4Gi}
    limits: {memory: 4Gi}
  plugins:
    - name: barman-cloud.cloudnative-pg.io
      isWALArchiver: true
      parameters:
        barmanObjectName: tablee-backups
