# Production, but with an empty database. Apply it once, and ../production ever after.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - ../production

patches:
  - target: {kind: Cluster, name: tablee-postgres}
    patch: |
      - {op: remove, path: /spec/externalClusters}
      - op: replace
        path: /spec/bootstrap
        value:
          initdb:
            database: tablee
            owner: tablee
            dataChecksums: true
            postInitSQL:
              - CREATE ROLE tablee_analyst NOLOGIN  # the owner may not create roles
