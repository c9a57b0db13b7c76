# For an S3 store that refuses the checksums that Amazon's client sends by default.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

patches:
  - target: {kind: ObjectStore, name: tablee-backups}
    patch: |
      - op: add
        path: /spec/instanceSidecarConfiguration
        value:
          env:
            - {name: AWS_REQUEST_CHECKSUM_CALCULATION, value: when_required}
            - {name: AWS_RESPONSE_CHECKSUM_VALIDATION, value: when_required}
