VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
TARGETS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

BUILD = CGO_ENABLED=0 go build -trimpath -ldflags '-s -w -X github.com/seckill/seckill/internal/cli.version=$(VERSION)'

.PHONY: build demo test test-stores faults stores bench lint dist

build:
	$(BUILD) .

demo:
	go run . demo

test:
	go test ./...

# The same tests with the race detector, on MariaDB and then on MySQL 8.4.
test-stores: stores
	eval "$$(scripts/stores env mariadb)" && go test -race -count=1 -timeout 15m ./...
	eval "$$(scripts/stores env mysql)" && go test -race -count=1 -timeout 15m ./...

# Crashes, failovers and outages in mid-sale, on processes of its own. docs/faults.md has the flags for FAULTS.
faults:
	go test ./internal/faults -v -count=1 -timeout 30m -run Faults -faults $(FAULTS)

# Redis, MariaDB and MySQL 8.4 on loopback, until `scripts/stores down`.
stores:
	scripts/stores up

# About 25 minutes, on stores of its own. PEER names the peer's binary; BENCH takes flags, such as -rounds 1 -only 'bare|wins'.
bench:
	set -e; work=$$(mktemp -d); export STORES_DIR=$$work/stores STORES_PORT=15300; \
	trap 'scripts/stores down; rm -rf "$$work"' EXIT; trap 'exit 1' INT TERM; \
	$(BUILD) -o $$work/ . ./bench ./bench/bare; \
	scripts/stores up; \
	$$work/bench -seckill $$work/seckill -bare $$work/bare -peer '$(PEER)' -stores-dir $$STORES_DIR -stores-port $$STORES_PORT $(BENCH)

lint:
	go vet ./...
	golangci-lint run

# An archive for each of TARGETS, with the manual and all that it links to, and their checksums, in dist/.
dist:
	rm -rf dist
	set -e; for target in $(TARGETS); do \
		os=$${target%/*}; arch=$${target#*/}; name=seckill_$(VERSION)_$${os}_$$arch; \
		mkdir -p dist/$$name/handler; \
		GOOS=$$os GOARCH=$$arch $(BUILD) -o dist/$$name/ .; \
		cp -R LICENSE *.md config.yaml docs dist/$$name; \
		cp handler/openapi.yaml dist/$$name/handler; \
		if [ $$os = windows ]; then (cd dist && zip -qr $$name.zip $$name); else tar -C dist -czf dist/$$name.tar.gz $$name; fi; \
		rm -r dist/$$name; \
	done
	cd dist && shasum -a 256 seckill_* > checksums.txt
