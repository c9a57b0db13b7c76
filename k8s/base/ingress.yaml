# An Ingress cannot refuse a path, so this lists all but /metrics and the probes.
# Traefik passes WebSockets and event streams as it is. docs/kubernetes.md says what others need.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: tablee
spec:
  ingressClassName: traefik
  rules:
    - host: tablee.localhost
      http:
        paths:
          - path: /
            pathType: Exact
            backend: &tablee
              service:
                name: tablee
                port: {name: http}
          - {path: /graphql, pathType: Exact, backend: *tablee}
          # Never a prefix: some controllers compare letters, and /metrics begins with /me.
          - {path: /me, pathType: Exact, backend: *tablee}
          - {path: /statistics, pathType: Exact, backend: *tablee}
          - {path: /teacher, pathType: Exact, backend: *tablee}
          - {path: /classes, pathType: Prefix, backend: *tablee}
          - {path: /games/, pathType: Prefix, backend: *tablee}
          - {path: /how/, pathType: Prefix, backend: *tablee}
          - {path: /join/, pathType: Prefix, backend: *tablee}
          - {path: /lessons, pathType: Prefix, backend: *tablee}
          - {path: /match/, pathType: Prefix, backend: *tablee}
          - {path: /moderation, pathType: Prefix, backend: *tablee}
          - {path: /new/, pathType: Prefix, backend: *tablee}
          - {path: /site, pathType: Prefix, backend: *tablee}
          - {path: /static/, pathType: Prefix, backend: *tablee}
          - {path: /tournaments, pathType: Prefix, backend: *tablee}
