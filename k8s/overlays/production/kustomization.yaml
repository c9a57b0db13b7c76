# Needs CloudNativePG 1.28 or later, and its Barman Cloud plugin.
# Replace each name that has `example` in it: they are all in this file.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

namespace: tablee

resources:
  - ../../base
  - postgres.yaml
  - pooler.yaml
  - backups.yaml
  - network-policy.yaml

components:
  - ../../redis
  # - ../../s3-checksums

images:
  - name: tablee
    newName: registry.example/tablee
    newTag: 0.1.0

configMapGenerator:
  - name: tablee
    behavior: merge
    literals:
      # The pooler shows the certificate of Postgres, which has other names: hence not verify-full.
      - DATABASE_URL=postgresql://tablee@tablee-pooler:5432/tablee?sslmode=verify-ca
      - TABLEE_ANALYTICS_DATABASE_URL=postgresql://tablee@tablee-postgres-ro:5432/tablee?sslmode=verify-ca

patches:
  - path: postgres-authority.yaml
  - target: {kind: Ingress, name: tablee}
    patch: |
      - {op: replace, path: /spec/rules/0/host, value: tablee.example}
      - {op: add, path: /spec/tls, value: [{hosts: [tablee.example], secretName: tablee-tls}]}
      # Tokens must never travel in the clear.
      - op: add
        path: /metadata/annotations
        value:
          traefik.ingress.kubernetes.io/router.entrypoints: websecure
          traefik.ingress.kubernetes.io/router.tls: "true"
  - target: {kind: ObjectStore, name: tablee-backups}
    patch: |
      - {op: add, path: /spec/configuration/endpointURL, value: "https://s3.example"}
      - {op: add, path: /spec/configuration/destinationPath, value: "s3://example-bucket/tablee"}
  # Two folders of the bucket: the one to recover from, then the one to archive to.
  # They change at each recovery: see docs/kubernetes.md.
  - target: {kind: Cluster, name: tablee-postgres}
    patch: |
      - {op: add, path: /spec/externalClusters/0/plugin/parameters/serverName, value: tablee-postgres}
      - {op: add, path: /spec/plugins/0/parameters/serverName, value: tablee-postgres}
