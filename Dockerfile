FROM node:24-bookworm-slim AS build
WORKDIR /app
COPY . .
RUN npm run build && npm ci --omit=dev --ignore-scripts --no-audit

FROM node:24-bookworm-slim
ENV NODE_ENV=production SPELLSTREAM_DATA=/data
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/bin bin
COPY --from=build /app/dist dist
RUN install -d -o node -g node -m 700 /data
USER node
VOLUME /data
EXPOSE 7420
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:7420/api/health').then((reply) => process.exit(reply.ok ? 0 : 1))"]
ENTRYPOINT ["node", "bin/spellstream.js"]
CMD ["serve"]
