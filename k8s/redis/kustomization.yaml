# One Redis without a disk, for each overlay: it holds nothing to keep, and games go on without it.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

resources:
  - redis.yaml

patches:
  - path: connection.yaml
