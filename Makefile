GOLANGCI_LINT = github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
TYPESCRIPT = typescript@5.9.3
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo development)
FUZZTIME ?= 10s

.PHONY: build check test race lint types fuzz bench profile dist clean

build:
	CGO_ENABLED=0 go build -trimpath -ldflags '-X main.version=$(VERSION)' -o bin/gridwright ./cmd/gridwright

check:
	go run ./cmd/gridwright check

test:
	go test ./...

race:
	go test -race -short -timeout 40m ./...

lint:
	go run $(GOLANGCI_LINT) run ./...

types:
	for config in $$(git ls-files '*tsconfig.json'); do \
		npx --yes --package $(TYPESCRIPT) tsc --checkJs --noEmit --project $$config || exit 1; \
	done

# Go fuzzes one target a run, so each gets its turn.
fuzz:
	git grep -o '^func Fuzz[A-Za-z]*' -- '*_test.go' | sed 's/:func / /' | while read -r file target; do \
		go test -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) ./$$(dirname $$file) || exit 1; \
	done

bench:
	go test -p 1 -run '^$$' -bench . -benchmem -timeout 30m ./...

# Go optimises the program for this profile. One that is out of date costs only speed.
profile:
	CGO_ENABLED=0 go test -trimpath -run '^$$' -bench '^BenchmarkGreedy$$' -benchtime 15000x -o bin/sim.test -cpuprofile cmd/gridwright/default.pgo ./engine/sim

dist:
	rm -rf dist
	go run ./internal/release -version $(VERSION)

clean:
	rm -rf bin dist
