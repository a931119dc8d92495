FROM python:3.11-slim AS build
WORKDIR /src
RUN python -m venv /opt/eights
COPY requirements.lock ./
RUN /opt/eights/bin/pip install --no-cache-dir --require-hashes -r requirements.lock
COPY pyproject.toml hatch_build.py README.md ./
COPY config config
COPY accounts accounts
COPY games games
RUN /opt/eights/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home eights && install -d -o eights -m 700 /data
COPY --from=build /opt/eights /opt/eights
ENV PATH=/opt/eights/bin:$PATH EIGHTS_DATA_DIR=/data
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
# http.client, because urllib would send this through any HTTP_PROXY in the environment.
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.getenv('PORT') or 8000)); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["eights", "serve", "--host", "0.0.0.0"]
