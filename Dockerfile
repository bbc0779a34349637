FROM --platform=$BUILDPLATFORM golang:1.26-alpine AS build
# Pass --build-arg GOPROXY=... where Go's default proxy is out of reach.
ARG GOPROXY
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH VERSION=dev
RUN CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH go build -trimpath \
    -ldflags "-s -w -X github.com/seckill/seckill/internal/cli.version=$VERSION" -o /seckill .

FROM alpine:3.22
COPY --from=build /seckill /usr/local/bin/seckill
USER 65532:65532
# A database inside a container would vanish with it, and a container's time zone is nobody's.
ENV SECKILL_HTTP_ADDR=:8081 SECKILL_DATA_DIR=none SECKILL_TIME_ZONE=none
EXPOSE 8081
HEALTHCHECK --interval=5s --timeout=3s --start-period=60s \
    CMD ["wget", "-q", "-Y", "off", "-O", "/dev/null", "http://127.0.0.1:8081/readyz"]
ENTRYPOINT ["seckill"]
