FROM node:22-slim AS dashboard
WORKDIR /frontend
COPY frontend/package.json frontend/package-lock.json frontend/.npmrc ./
RUN npm ci
COPY frontend .
COPY runners/pgaswatch/system/text/units.json /runners/pgaswatch/system/text/units.json
RUN npm run build

FROM python:3.12-slim AS packages
COPY . /source
COPY --from=dashboard /frontend/dist /source/frontend/dist
RUN python -m venv /opt/pgaswatch \
    && /opt/pgaswatch/bin/pip install --constraint /source/setup/constraints.txt '/source[server]'

FROM python:3.12-slim
COPY --from=packages /opt/pgaswatch /opt/pgaswatch
ENV PATH=/opt/pgaswatch/bin:$PATH OPENBLAS_NUM_THREADS=1
USER nobody
EXPOSE 8742
CMD ["python", "-m", "pgaswatch_server", "api", "--host=0.0.0.0"]
