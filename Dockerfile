FROM python:3.14-slim-trixie AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
WORKDIR /source
RUN python -m venv /opt/tablee
# The dependencies come first, so that a change of source reuses their layer.
COPY requirements/serve.txt requirements/
RUN /opt/tablee/bin/pip install --require-hashes --no-deps --only-binary :all: \
    --requirement requirements/serve.txt
COPY . .
RUN /opt/tablee/bin/pip install --no-index --no-deps --no-build-isolation .

FROM python:3.14-slim-trixie
COPY --from=build /opt/tablee /opt/tablee
ENV PATH=/opt/tablee/bin:$PATH
# A number, or Kubernetes cannot tell that it is not root.
USER 10001:10001
EXPOSE 8000
ENTRYPOINT ["tablee"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]
