# Packs WhichFit from source, then installs only that package, without the build's tools.
FROM node:22-slim AS build
WORKDIR /source
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN mkdir /package && npm pack --pack-destination /package

FROM node:22-slim
COPY --from=build /package /package
RUN npm install --global --no-audit --no-fund /package/*.tgz \
  && npm cache clean --force \
  && install --directory --owner node --group node /data
USER node
ENV WHICHFIT_HOST=0.0.0.0 WHICHFIT_DATA_DIR=/data
VOLUME /data
EXPOSE 3000
ENTRYPOINT ["whichfit"]
CMD ["serve"]
