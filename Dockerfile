FROM node:24-trixie-slim AS pack
WORKDIR /source
COPY . .
RUN mkdir /packed && npm pack --pack-destination /packed

FROM node:24-trixie-slim
RUN apt-get update \
  && apt-get install -y --no-install-recommends ca-certificates git openssh-client \
  && rm -rf /var/lib/apt/lists/* \
  && install -d -o node -g node /data
RUN --mount=from=pack,source=/packed,target=/packed npm install --global /packed/*.tgz && npm cache clean --force
USER node
ENV HOST=0.0.0.0 PORT=3000 GROUNDPLAN_DATA_DIR=/data
VOLUME /data
WORKDIR /data
EXPOSE 3000
ENTRYPOINT ["groundplan"]
CMD ["start"]
