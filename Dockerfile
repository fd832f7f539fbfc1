# Building and running this is described in docs/hosting.md.
FROM python:3.11-slim

COPY . /tmp/source
RUN pip install --no-cache-dir --constraint /tmp/source/constraints.txt /tmp/source \
    && rm -rf /tmp/source \
    && useradd --uid 10001 --home-dir /data --no-create-home --shell /usr/sbin/nologin escape \
    && install -d -o escape -g escape -m 700 /data

USER escape
ENV ESCAPE_DATA_DIR=/data PYTHONUNBUFFERED=1
WORKDIR /data
VOLUME /data
CMD ["escape-bot"]
