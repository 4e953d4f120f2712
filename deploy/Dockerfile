# From the top of the repository: docker build -f deploy/Dockerfile -t yahtzee-ui .
ARG BASE=python:3.11-slim-bookworm

FROM $BASE AS build
COPY pyproject.toml README.md /source/
COPY yahtzee_ui /source/yahtzee_ui
RUN python3 -m venv /opt/yahtzee-ui && /opt/yahtzee-ui/bin/pip install --no-cache-dir /source

FROM $BASE
COPY --from=build /opt/yahtzee-ui /opt/yahtzee-ui
RUN groupadd --gid 10001 yahtzee && useradd --uid 10001 --gid 10001 --home-dir /data --no-create-home yahtzee \
    && install -d -o yahtzee -g yahtzee -m 700 /data
ENV PATH=/opt/yahtzee-ui/bin:/usr/local/bin:/usr/bin:/bin \
    XDG_CACHE_HOME=/data/cache \
    YAHTZEE_DATA_DIR=/data \
    YAHTZEE_PORT=8080 \
    YAHTZEE_NO_BROWSER=1 \
    YAHTZEE_INVITE_ONLY=1
USER 10001:10001
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s \
    CMD ["python", "-c", "import os, urllib.request as web; web.urlopen('http://127.0.0.1:' + os.environ['YAHTZEE_PORT'] + '/health')"]
ENTRYPOINT ["yahtzee-ui"]
