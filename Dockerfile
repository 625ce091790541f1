FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv
WORKDIR /source
COPY . .
RUN UV_PROJECT_ENVIRONMENT=/app uv sync --frozen --no-dev --no-editable --compile-bytecode

FROM python:3.11-slim
RUN useradd --uid 1000 --create-home tabletop && install -d -o tabletop -m 700 /data
COPY --from=build /app /app
ENV PATH=/app/bin:$PATH TABLETOP_DATA_DIR=/data PYTHONUNBUFFERED=1
USER tabletop
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=20s --start-period=120s \
  CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["tabletop", "serve", "--host", "0.0.0.0"]
